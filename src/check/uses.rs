//! Holds what the code does against what the records declare.

use rustc_hash::FxHashMap;

use super::Sizes;
use super::signatures::label;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, ensure, error};
use crate::dxil::operations::DxilOp;
use crate::dxil::{InputPrimitive, ShaderFlags, Stage};
use crate::front::code::{self, Handles, OperationCall, Records};
use crate::ir::{Program, TypeDef};
use crate::shader::{EntryPoint, Shader, StageState};

pub fn check(program: &Program, sizes: &Sizes, shader: &Shader, faults: &mut Diagnostics) {
    let mut entries = FxHashMap::default();
    for entry in &shader.entry_points {
        let names = [&entry.symbol, &entry.patch_constant_function].into_iter().flatten();
        names.filter_map(|name| program.find_global(name)).for_each(|id| _ = entries.entry(id).or_insert(entry));
    }
    let records = Records::new(program, shader);
    for (function, body) in program.bodies() {
        let (entry, handles) = (entries.get(&function).copied(), Handles::read(program, body).ok());
        for call in body.iter().filter_map(|instruction| OperationCall::of(program, instruction)) {
            faults.keep(is_available(call, entry, shader));
            faults.keep(handles.as_ref().map_or(Ok(()), |handles| cbuffer_row(program, call, handles, &records)));
            if let Some(entry) = entry {
                faults.keep(element(program, call, entry).and_then(|()| settings(program, sizes, call, entry)));
            }
        }
    }
}

fn is_available(call: OperationCall, entry: Option<&EntryPoint>, shader: &Shader) -> Result<()> {
    let (op, at, model) = (call.op, call.instruction.span, shader.target.shader_model);
    let is_library = shader.target.stage == Stage::Library;
    let first = if is_library { op.linked_shader_model().min(op.shader_model()) } else { op.shader_model() };
    ensure!(model >= first, at, "`{op:?}` needs shader model {first}, not {model}");
    let stage = entry.map_or(shader.target.stage, |entry| entry.stage);
    ensure!(stage == Stage::Library || op.stages().contains(stage), at, "a {stage} shader cannot use `{op:?}`");
    Ok(())
}

fn cbuffer_row(program: &Program, call: OperationCall, handles: &Handles, records: &Records) -> Result<()> {
    let find = || {
        let unit =
            [(DxilOp::CBufferLoad, 1), (DxilOp::CBufferLoadLegacy, 16)].into_iter().find(|it| it.0 == call.op)?.1;
        let offset = program.unsigned(call.argument(2)?)?.saturating_mul(unit);
        let buffer = &records.all[records.position(handles.all[handles.of(call.argument(1)?)?.root].action)?];
        let size = buffer.ty.size.filter(|&size| size > 0 && offset >= size.into())?;
        Some(format!("this reads byte {offset} of {}, which has {size}", buffer.label()))
    };
    find().map_or(Ok(()), |message| Err(error(call.instruction.span, message)))
}

fn element(program: &Program, call: OperationCall, entry: &EntryPoint) -> Result<()> {
    let (Some(signature), at) = (code::signature_of(call.op), call.instruction.span) else { return Ok(()) };
    let [id, row, column] = [1, 2, 3].map(|position| program.unsigned(call.argument(position)?));
    let (Some(id), elements) = (id, entry.signatures.all()[signature]) else { return Ok(()) };
    let missing = || error(at, format!("this uses element {id} of a signature that has {}", elements.len()));
    let element = elements.get(id as usize).ok_or_else(missing)?;
    let (rows, columns) = (element.indices.len() as u64, u64::from(element.columns));
    let fault = match (row, column) {
        (Some(row), _) if row >= rows => format!("this uses row {row} of {}, which has {rows}", label(element)),
        // The validator lets the first column past the end through.
        (_, Some(column)) if column > columns => {
            format!("this uses column {column} of {}, which has {columns}", label(element))
        }
        _ => return Ok(()),
    };
    Err(error(at, fault).also(element.span, "its declaration"))
}

fn vertices(primitive: InputPrimitive) -> u32 {
    match primitive {
        InputPrimitive::Undefined => 0,
        InputPrimitive::Point => 1,
        InputPrimitive::Line => 2,
        InputPrimitive::Triangle => 3,
        InputPrimitive::LineWithAdjacency => 4,
        InputPrimitive::TriangleWithAdjacency => 6,
        InputPrimitive::Patch(points) => points.into(),
    }
}

fn settings(program: &Program, sizes: &Sizes, call: OperationCall, entry: &EntryPoint) -> Result<()> {
    use DxilOp::*;
    let (at, number) = (call.instruction.span, |position| program.unsigned(call.argument(position)?));
    let has_vertex = |count: u32| {
        let vertex = number(4).filter(|&it| it >= count.into());
        vertex.map_or(Ok(()), |it| Err(error(at, format!("this reads vertex {it}, but the input has {count}"))))
    };
    let holds_payload = |pointer: Option<&TypeDef>, stated: u32| {
        let Some(&TypeDef::Pointer(Some(payload), _)) = pointer else { return Ok(()) };
        let size = sizes.of(payload, at)?;
        ensure!(size <= stated.into(), at, "the payload has {size} bytes, but the entry point's record says {stated}");
        Ok(())
    };
    match (call.op, entry.state) {
        (LoadInput, Some(StageState::Geometry { input_primitive, .. })) => has_vertex(vertices(input_primitive)),
        (LoadInput, Some(StageState::Hull { input_control_points: count, .. }))
        | (LoadInput, Some(StageState::Domain { input_control_points: count, .. })) => has_vertex(count),
        (EmitStream | CutStream | EmitThenCutStream, Some(StageState::Geometry { stream_mask, .. })) => {
            let stream = number(1).filter(|&it| it >= 4 || stream_mask >> it & 1 == 0);
            stream.map_or(Ok(()), |it| Err(error(at, format!("the entry point's record has no stream {it}"))))
        }
        (GetMeshPayload, Some(StageState::Mesh { payload_size, .. })) => {
            holds_payload(Some(&program.types[call.instruction.ty]), payload_size)
        }
        (DispatchMesh, Some(StageState::Amplification { payload_size })) => {
            let function = program.callee(&call.instruction.op).and_then(|it| program.types.signature(program[it].ty));
            holds_payload(function.and_then(|it| it.1.last()).map(|&it| &program.types[it]), payload_size)
        }
        _ => Ok(()),
    }
}

/// Fails if the flags of the records are not those that the code calls for.
pub fn check_flags(program: &Program, shader: &Shader) -> Result<()> {
    // The validator does not look at this one.
    let [stated, needed] = [shader.flags, code::shader_flags(program, shader)?].map(|it| it - ShaderFlags::ROVS);
    let names = |flags: ShaderFlags| flags.iter_names().map(|it| it.0.to_lowercase()).collect::<Vec<_>>().join(", ");
    let differences = [(needed - stated, "lack", "needs"), (stated - needed, "have", "does not need")];
    let (at, mut faults) = (shader.entry_points.first().map(|it| it.span).unwrap_or_default(), Diagnostics::default());
    for (flags, verb, need) in differences.into_iter().filter(|it| !it.0.is_empty()) {
        let fault = error(at, format!("the shader's flags {verb} {}, which its code {need}", names(flags)));
        faults.add(fault.help("building the module works them out").kind(ErrorKind::Mismatch));
    }
    faults.finish()
}
