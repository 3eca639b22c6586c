//! What a finished program's code tells.
