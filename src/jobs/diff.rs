//! Compares shaders and snapshots.
