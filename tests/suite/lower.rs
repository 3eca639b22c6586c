//! Lowering clang's output.
