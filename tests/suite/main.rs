//! The tests, in one binary so that they link once. Snapshots are in `snapshots/`, inputs in `tests/inputs/`.

#[macro_use]
mod support;

mod assemble;
mod bindings;
mod build;
mod check;
mod code;
mod command;
mod containers;
mod declarations;
mod diagnostics;
mod diff;
mod files;
mod flags;
mod growth;
mod handles;
mod layers;
mod libraries;
mod limits;
mod lists;
mod lower;
mod pipeline;
mod printers;
mod properties;
mod rebind;
mod recipes;
mod reflect;
mod root_signatures;
mod spelling;
mod state_objects;
