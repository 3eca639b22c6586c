//! Whatever changes code, as a pass from one `Program` to the next.

pub mod lower;
pub mod rebind;
