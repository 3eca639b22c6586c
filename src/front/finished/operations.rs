//! Replaced by `front::code`.
