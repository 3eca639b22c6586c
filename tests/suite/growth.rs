//! Time and memory grow with the input.
