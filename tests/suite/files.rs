//! Where output goes, and signals.
