//! The tests, in one binary so that they link once. Snapshots are in `snapshots/`, inputs in `tests/inputs/`.

#[macro_use]
mod support;

mod assemble;
mod build;
mod check;
mod command;
mod containers;
mod diagnostics;
mod flags;
mod handles;
mod limits;
mod lists;
mod properties;
mod recipes;
mod reflect;
mod spelling;
