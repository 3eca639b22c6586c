//! x
#![allow(dead_code, unused_imports)]
mod diagnostic;
pub mod dxil;
mod emit;
mod front;
pub mod shader;
mod ir;
mod limits;
