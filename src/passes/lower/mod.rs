//! Lowers clang's output to DXIL operations.
