//! The passes over variables: those of a function, static ones and `groupshared` ones.

mod cells;
mod constants;
pub mod copies;
pub mod flatten;
pub mod localize;
mod objects;
pub mod split;

pub use self::copies::copy;
