//! Prints the code of a compiled shader.
