//! The DXIL operations.
