//! The `llvm.*` intrinsics that clang emits for HLSL.
