//! The Rust and C that `reflect` writes.
