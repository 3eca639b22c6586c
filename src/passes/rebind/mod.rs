//! Moves registers in a program.
