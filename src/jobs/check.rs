//! Checks any input.

use super::input::Input;
use super::load;
use crate::bitcode;
use crate::check::{check_model, check_module, parts};
use crate::container::digest::{self, DigestState};
use crate::container::{self, PartName, Parts};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, Error, Result};
use crate::front::{self, finished};
use crate::root_signature::RootSignature;
use crate::text::Module;

/// Checks a module in any dialect, or a container.
///
/// Its bindings are held against `root_signature`, or else against its own.
pub fn check(input: &Input, root_signature: Option<&RootSignature>) -> std::result::Result<(), Error> {
    let given = root_signature;
    input.attempt(|| match input.bytes() {
        Some(bytes) if bytes.starts_with(&container::MAGIC) => check_container(bytes, given),
        Some(bytes) => check_model(&finished::read(&bitcode::Module::read(Cursor::new(bytes, 0))?)?, given),
        None => {
            let module = Module::parse(input.source()?)?;
            check_module(&module, &front::shader(&module)?, given)
        }
    })
}

fn check_container(bytes: &[u8], given: Option<&RootSignature>) -> Result<()> {
    let container = Parts::read(bytes)?;
    let mut faults = Diagnostics::default();
    if digest::state(bytes) == DigestState::Wrong {
        faults.add(digest::mismatch());
    }
    let own = container.find(PartName::RTS0).and_then(|part| faults.keep(RootSignature::read_valid(part.cursor())));
    let is_lone_root_signature = matches!(container.parts.as_slice(), [only] if only.name == PartName::RTS0);
    if !is_lone_root_signature {
        let module = load::program_module(load::program_part(&container)?)?;
        let mut shader = finished::read(&module)?;
        faults.keep(parts::check(&container, &module, &shader));
        faults.keep(load::add_reflection(&mut shader, &container));
        faults.keep(check_model(&shader, given.or(own.as_ref())));
    }
    faults.finish()
}
