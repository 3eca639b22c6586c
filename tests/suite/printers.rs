//! The filter's printers, and the spellings of `opt`.
