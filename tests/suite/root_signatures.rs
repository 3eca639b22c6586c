//! Root signatures.
