//! Moves the registers of a shader.
