//! The functions and subobjects of a library.
