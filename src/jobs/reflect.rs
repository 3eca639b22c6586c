//! Reads the shader in any input: a module in text, a container or bitcode.

use super::input::Input;
use super::load::{add_reflection, program_module, program_part};
use crate::container::{self, Parts};
use crate::diagnostic::Error;
use crate::diagnostic::cursor::Cursor;
use crate::front::finished::{self, operations};
use crate::shader::Shader;
use crate::{bitcode, front, text};

/// The bindings, entry points and flags of a module in any dialect, or of a container.
pub fn reflect(input: &Input) -> std::result::Result<Shader, Error> {
    input.attempt(|| match input.bytes() {
        Some(bytes) if bytes.starts_with(&container::MAGIC) => {
            let parts = Parts::read(bytes)?;
            let mut shader = finished::read(&program_module(program_part(&parts)?)?)?;
            add_reflection(&mut shader, &parts)?;
            Ok(shader)
        }
        Some(bytes) => finished::read(&bitcode::Module::read(Cursor::new(bytes, 0))?),
        None => {
            let module = text::Module::parse(input.source()?)?;
            let shader = front::shader(&module)?;
            Ok(Shader { heap_resources: Some(operations::heap_resources(&module)?), ..shader })
        }
    })
}
