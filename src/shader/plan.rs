//! Which registers `rebind` moves, and where to.
