//! Bitcode that comes ready-made, which must say what the module says.

use super::assemble::Assembled;
use crate::container::{Part, Parts};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::front::finished;
use crate::ir::Program;
use crate::jobs::input::Input;
use crate::jobs::load::Binary;
use crate::shader::{EntryPoint, Resource, Shader};
use crate::text::{self, Module};
use crate::{bitcode, check};

#[derive(Clone)]
pub struct Supplied {
    bitcode: Vec<u8>,
    /// LLVM's back end writes bitcode that no reader takes for some shaders. It can be wrapped, but not signed.
    decoded: Option<(Program, Shader)>,
}

impl Supplied {
    pub fn read(file: &Input, is_to_be_signed: bool) -> Result<Self> {
        Self::decode(Binary::open(file.binary_bytes("bitcode")?)?.program()?, is_to_be_signed)
    }

    /// Reads `@dx.dxil`.
    pub fn embedded(part: &Part, is_to_be_signed: bool) -> Result<Self> {
        let decoded = Self::decode(Cursor::new(&part.data, 0), is_to_be_signed);
        decoded.map_err(|faults| faults.relocated(|_| part.span).within("the module's DXIL part"))
    }

    fn decode(cursor: Cursor, is_to_be_signed: bool) -> Result<Self> {
        let decoded = match bitcode::read(cursor).and_then(|program| Ok((finished::read(&program)?, program))) {
            Err(faults) if is_to_be_signed => return Err(faults.within("it cannot be signed unread")),
            decoded => decoded.ok().map(|(shader, program)| (program, shader)),
        };
        Ok(Self { bitcode: cursor.rest().into(), decoded })
    }

    /// The parts follow from the bitcode, or from the module where that cannot be read.
    pub fn held_against(self, module: &Module, shader: &Shader) -> Result<Assembled> {
        let (program, shader) = match self.decoded {
            Some(decoded) => compare(&decoded.1, shader, super::place_of(module)).map(|()| decoded)?,
            None => (text::resolve(module)?, shader.clone()),
        };
        Ok(Assembled { program, shader, bitcode: self.bitcode, debug_bitcode: None, reflection: None })
    }
}

fn compare(bitcode: &Shader, module: &Shader, at: Span) -> Result<()> {
    let mut faults = Diagnostics::default();
    let mut differ = |at, message: String| {
        faults.add(error(at, message).help("assemble the module again").kind(ErrorKind::Mismatch));
    };
    if (bitcode.target.profile(), bitcode.target.dxil) != (module.target.profile(), module.target.dxil) {
        differ(
            at,
            format!("the module is for {}, but its bitcode for {}", module.target.profile(), bitcode.target.profile()),
        );
    }
    let key = |it: &Resource| (it.ty.class, it.binding, it.ty.kind, it.ty.has_counter);
    let [ours, theirs] =
        [module, bitcode].map(|shader| rustc_hash::FxHashSet::from_iter(shader.resources.iter().map(key)));
    for resource in module.resources.iter().filter(|it| !theirs.contains(&key(it))) {
        differ(resource.span, format!("the bitcode has no resource like {}", resource.label_with_registers()));
    }
    for resource in bitcode.resources.iter().filter(|it| !ours.contains(&key(it))) {
        differ(at, format!("the module has no resource like the bitcode's {}", resource.label_with_registers()));
    }
    let same = |a: &EntryPoint, b: &EntryPoint| {
        (&a.name, a.stage, a.threads, a.wave_size, &a.signatures, &a.state)
            == (&b.name, b.stage, b.threads, b.wave_size, &b.signatures, &b.state)
    };
    let by_name: rustc_hash::FxHashMap<_, _> = bitcode.entry_points.iter().map(|it| (&it.name, it)).collect();
    for entry in
        module.entry_points.iter().filter(|entry| !by_name.get(&entry.name).is_some_and(|twin| same(entry, twin)))
    {
        differ(entry.span, format!("the bitcode has no entry point like `{}`", entry.source_name()));
    }
    if bitcode.entry_points.len() > module.entry_points.len() {
        differ(at, "the bitcode has more entry points than the module".into());
    }
    faults.finish()
}

/// What was supplied has not been through the checks of assembling.
pub fn check_signable(container: &Parts, Assembled { program, shader, .. }: &Assembled) -> Result<()> {
    let mut faults = Diagnostics::default();
    faults.keep(check::parts::check(container, program, shader));
    faults.keep(check::handles::check_program(program, shader));
    faults.finish().map_err(|faults| faults.within("the container cannot be signed"))
}
