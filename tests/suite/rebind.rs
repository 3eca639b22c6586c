//! `rebind`.
