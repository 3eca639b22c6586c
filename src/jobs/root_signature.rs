//! Reads, compiles and generates root signatures.

use super::input::Input;
use crate::container::{MAGIC, Part, PartName, Parts};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Error, Result};
use crate::root_signature::RootSignature;

impl RootSignature {
    /// Reads and validates the one in a container, or a bare RTS0 part.
    pub fn parse(input: &Input) -> std::result::Result<Self, Error> {
        input.attempt(|| {
            let bytes = input.binary_bytes("a compiled root signature")?;
            match bytes.starts_with(&MAGIC) {
                true => Self::read_valid(Parts::read(bytes)?.require(PartName::RTS0)?.cursor()),
                false => Self::read_valid(Cursor::new(bytes, 0)),
            }
        })
    }

    /// The signed container that holds it alone.
    pub(crate) fn lone_container(&self) -> Result<Vec<u8>> {
        Parts::new(vec![Part::new(PartName::RTS0, self.write(), self.span)]).write(true)
    }
}
