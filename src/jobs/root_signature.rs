//! Compiles, shows and generates root signatures.
