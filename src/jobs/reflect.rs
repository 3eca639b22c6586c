//! Reads the shader in any input: a module in text, a container, a PDB, reflection data or bitcode.

use std::borrow::Cow;

use super::build::{BuildOptions, build};
use super::input::Input;
use super::load::{self, Binary};
use crate::container::rdat::RuntimeData;
use crate::container::{PartName, Parts};
use crate::diagnostic::{Diagnostics, Error, ErrorKind, Result, Span, error, limits};
use crate::dxil::{ShaderFlags, Stage};
use crate::front::code;
use crate::front::finished::{self, clang_members};
use crate::ir::{Definitions, Name, Program};
use crate::passes::lower;
use crate::report::listing;
use crate::shader::{Extent, LibraryFunction, Member, Resource, Shader};
use crate::{bitcode, front, text};

const FROM_HEAP: &str = "dx.op.createHandleFromHeap";

/// All that a module in any dialect, or a shader in any binary form, tells about itself.
///
/// It fails only where it cannot read the bindings or the entry points. Details that it cannot read
/// are left out and named in [`Shader::passed_over`]. Finding faults is the job of [`check`](crate::check()).
pub fn reflect(input: &Input) -> std::result::Result<Shader, Error> {
    let mut passed_over = Diagnostics::default();
    let shader = input.attempt(|| match input.bytes() {
        Some(bytes) => of_binary(&Binary::open(bytes)?, None, &mut passed_over),
        None => of_text(input, &mut passed_over),
    })?;
    Ok(Shader { passed_over: input.attempt(|| passed_over.finish()).err(), ..shader })
}

fn of_text(input: &Input, passed_over: &mut Diagnostics) -> Result<Shader> {
    let module = &text::Module::parse(input.source()?)?;
    let is_finished = front::is_finished(module)?;
    let mut shader = if is_finished { finished::read_leniently(module, passed_over)? } else { front::shader(module)? };
    add_metadata(&mut shader, module, passed_over);
    if let Some(signature) = passed_over.keep(listing::root_signature(module.source)).flatten() {
        shader.root_signature.get_or_insert(signature.write());
    }
    let uses_heaps = module.find_global(&Name::new(FROM_HEAP)).is_some();
    add_code(&mut shader, uses_heaps, || text::resolve(module).map(Cow::Owned), passed_over)?;
    if shader.target.stage == Stage::Library && shader.functions.is_empty() && !finished::is_from_dxc(module) {
        shader.functions = functions_when_built(input, &shader).unwrap_or_default();
    }
    passed_over.keep(clang_members::add(module, &mut shader.resources));
    check_extent(&shader).map(|()| shader)
}

/// The functions of a library from clang, if that can be lowered. Only DXIL tells what each of them needs.
fn functions_when_built(input: &Input, shader: &Shader) -> Option<Vec<LibraryFunction>> {
    let container = build(input, &BuildOptions::default()).ok()?;
    let parts = Parts::read(&container).ok()?;
    let mut functions =
        RuntimeData::read(parts.find(PartName::RDAT)?.cursor()).ok()?.library_functions(&shader.resources);
    functions.iter_mut().for_each(|function| function.span = Span::default());
    Some(functions)
}

/// `decoded` is the program of `binary`, if the caller has read it.
pub(super) fn of_binary(binary: &Binary, decoded: Option<&Program>, passed_over: &mut Diagnostics) -> Result<Shader> {
    let module = bitcode::read_declarations(binary.program()?)?;
    let mut shader = finished::read_leniently(&*module, passed_over)?;
    add_metadata(&mut shader, &*module, passed_over);
    if let Some(part) = binary.parts.find(PartName::RTS0) {
        shader.root_signature = Some(part.data.to_vec());
    }
    let runtime_data = binary.parts.find(PartName::RDAT).map(|part| RuntimeData::read(part.cursor()));
    if let Some(data) = runtime_data.and_then(|data| passed_over.keep(data)) {
        (shader.functions, shader.subobjects) = (data.library_functions(&shader.resources), data.subobjects);
    }
    // STAT has no code, and says all that it can by itself.
    if binary.best_part().is_none_or(|part| part.name != PartName::STAT) {
        passed_over.keep(load::add_reflection(&mut shader, &binary.parts));
    }
    // STAT declares no operations, so there the flags tell that something is not known.
    let uses_heaps = module.find_global(FROM_HEAP).is_some()
        || shader.flags.intersects(ShaderFlags::RESOURCE_HEAP_INDEXING | ShaderFlags::SAMPLER_HEAP_INDEXING);
    let decode = || decoded.map_or_else(|| module.with_bodies().map(Cow::Owned), |it| Ok(Cow::Borrowed(it)));
    add_code(&mut shader, uses_heaps, decode, passed_over)?;
    check_extent(&shader).map(|()| shader)
}

/// Adds what other jobs have no use for, or read for themselves.
fn add_metadata(shader: &mut Shader, module: &dyn Definitions, passed_over: &mut Diagnostics) {
    shader.compiler = finished::compiler(module);
    shader.root_signature =
        passed_over.keep(front::root_signature::read(module, shader)).flatten().map(|it| it.write());
}

/// Adds what only the code tells. Most shaders need none of that, and their code is not decoded.
fn add_code<'p>(
    shader: &mut Shader,
    uses_heaps: bool,
    decode: impl FnOnce() -> Result<Cow<'p, Program>>,
    passed_over: &mut Diagnostics,
) -> Result<()> {
    let has_elements = shader.entry_points.iter().flat_map(|it| it.signatures.all()).any(|it| !it.is_empty());
    let lacks_masks = !shader.knows_usage && has_elements;
    let is_unmarked = |it: &Resource| it.members.as_deref().and_then(<[_]>::first).is_some_and(|it| it.used.is_none());
    let lacks_marks = shader.resources.iter().any(|it| it.ty.size.is_some() && is_unmarked(it));
    let lacks_functions = shader.target.stage == Stage::Library && shader.functions.is_empty();
    shader.heap_resources = (!uses_heaps).then(Vec::new);
    let is_needed = uses_heaps || lacks_masks || lacks_marks || lacks_functions;
    let Some(program) = is_needed.then(|| passed_over.keep(decode())).flatten() else { return Ok(()) };
    // A part that was taken out of its container may be a STAT.
    if program.bodies().next().is_none() {
        return Ok(());
    }
    if uses_heaps {
        shader.heap_resources = passed_over.keep(code::heap_resources(&program));
    }
    if lacks_functions && !lower::is_needed(&program) {
        shader.functions = passed_over.keep(code::functions(&program, shader)).unwrap_or_default();
    }
    if lacks_masks {
        code::mark_signature_usage(&program, shader);
    }
    if lacks_marks {
        // Buffers that shared their members are about to have their own.
        check_extent(shader)?;
        passed_over.keep(code::cbuffer_reads(&program, shader)).inspect(|reads| mark_members(shader, reads));
    }
    Ok(())
}

/// `reads` are sorted, each a resource's index and an offset in it.
fn mark_members(shader: &mut Shader, reads: &[(usize, u32)]) {
    for (index, resource) in shader.resources.iter_mut().enumerate().filter(|(_, it)| it.ty.size.is_some()) {
        let marked = |member: &Member| {
            let next = reads.get(reads.partition_point(|&read| read < (index, member.offset)));
            let used = next.is_some_and(|&(owner, offset)| owner == index && offset - member.offset < member.size);
            Member { used: Some(used), ..member.clone() }
        };
        resource.members = resource.members.as_deref().map(|members| members.iter().map(marked).collect());
    }
}

/// Every report writes a struct or a name out at each use, so this bounds them all.
fn check_extent(shader: &Shader) -> Result<()> {
    let lengths: Vec<_> = shader.resources.iter().map(|it| it.source_name().len() + 1).collect();
    let members = shader.resources.iter().map(|it| {
        let element = Extent { members: 0, bytes: it.element_name.as_deref().map_or(0, str::len) };
        ("the buffers' members", it.span, Extent::of(it.members.as_deref().unwrap_or_default()).plus(element))
    });
    let names = shader.functions.iter().map(|it| {
        (
            "the functions' resources",
            it.span,
            Extent { members: 0, bytes: it.resources.iter().map(|&index| lengths[index]).sum() },
        )
    });
    let mut total = Extent::default();
    for (what, span, extent) in members.chain(names) {
        total = total.plus(extent);
        let message = if total.members > limits::MEMBERS {
            format!("the buffers have more members than the limit of {}", limits::MEMBERS)
        } else if total.bytes > limits::MEMBER_TEXT_BYTES {
            format!("{what}, written out, are past the limit of {} MiB", limits::MEMBER_TEXT_BYTES >> 20)
        } else {
            continue;
        };
        return Err(error(span, message).kind(ErrorKind::Limit));
    }
    Ok(())
}
