//! Holds the shaders of one pipeline against each other.

use rustc_hash::FxHashMap;

use super::signatures::label;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, ensure, error};
use crate::dxil::{ResourceKind, Stage, SystemValue};
use crate::shader::{EntryPoint, Member, Resource, Shader, SignatureElement, StageState};

/// The stages of a pipeline, in the order in which they run.
const ORDER: [Stage; 7] =
    [Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry, Stage::Amplification, Stage::Mesh, Stage::Pixel];

/// A shader, with the name of its file.
#[derive(Clone, Copy)]
pub struct Participant<'s> {
    pub file: &'s str,
    pub shader: &'s Shader,
}

/// What is wrong with each of `all`, in its own places. A fault between two is the later stage's.
pub fn check(all: &[Participant]) -> Vec<Result<()>> {
    let mut order: Vec<_> = (0..all.len()).collect();
    order.sort_by_key(|&index| ORDER.iter().position(|&it| it == all[index].shader.target.stage));
    // The libraries of a state object share their cbuffers, and nothing else.
    let has_stages = all.len() > 1 && all.iter().any(|it| it.shader.target.stage != Stage::Library);
    let (mut results, mut previous, mut first_layouts) = (vec![Ok(()); all.len()], None, FxHashMap::default());
    for index in order {
        let (own, mut faults) = (all[index], Diagnostics::default());
        for resource in named_cbuffers(own.shader) {
            let (file, twin) = *first_layouts.entry(resource.source_name()).or_insert((own.file, resource));
            faults.keep(same_layout(resource, twin, file));
        }
        if has_stages && faults.keep(fits(own, previous)).is_some() {
            link(previous, own).inspect(|link| link.check(&mut faults));
        }
        previous = Some(own).filter(|it| ORDER.contains(&it.shader.target.stage));
        results[index] = faults.finish().map_err(|faults| faults.kind(ErrorKind::Mismatch));
    }
    results
}

fn link<'s>(previous: Option<Participant<'s>>, own: Participant<'s>) -> Option<Link<'s>> {
    Some(Link { file: previous?.file, writer: previous?.shader.sole_entry()?, reader: own.shader.sole_entry()? })
}

/// Whether the stage can follow the one before it. Stages may be left out at either end.
fn fits(own: Participant, previous: Option<Participant>) -> Result<()> {
    use Stage::*;
    let (stage, at) = (own.shader.target.stage, own.shader.entry_points.first().map_or(Span::at(0), |it| it.span));
    ensure!(ORDER.contains(&stage), at, "a {stage} shader is no stage of a pipeline with these others");
    let Some(previous) = previous else { return Ok(()) };
    let (before, file) = (previous.shader.target.stage, previous.file);
    ensure!(before != stage, at, "the pipeline has another {stage} shader, in {file}");
    let follows = matches!(
        (before, stage),
        (Vertex, Hull)
            | (Hull, Domain)
            | (Vertex | Domain, Geometry)
            | (Amplification, Mesh)
            | (Vertex | Domain | Geometry | Mesh, Pixel)
    );
    ensure!(follows, at, "a {stage} shader cannot follow the {before} shader in {file}");
    Ok(())
}

/// Two stages that run one after the other.
struct Link<'s> {
    /// The writer's.
    file: &'s str,
    writer: &'s EntryPoint,
    reader: &'s EntryPoint,
}

impl Link<'_> {
    fn writer(&self) -> String {
        format!("the {} shader in {}", self.writer.stage, self.file)
    }

    fn settings(&self) -> Result<()> {
        let (at, writer) = (self.reader.span, self.writer());
        match (self.writer.state, self.reader.state) {
            (
                Some(StageState::Hull { domain: made, output_control_points: outputs, .. }),
                Some(StageState::Domain { domain, input_control_points: inputs }),
            ) => {
                ensure!(domain == made, at, "its domain is {domain}, but that of {writer} is {made}");
                // A domain shader that declares no patch states none.
                ensure!(
                    inputs == outputs || inputs == 0,
                    at,
                    "it takes {inputs} control points, but {writer} makes {outputs}"
                );
            }
            (
                Some(StageState::Amplification { payload_size: sent }),
                Some(StageState::Mesh { payload_size: size, .. }),
            ) => {
                ensure!(size == sent || size == 0, at, "it takes a payload of {size} bytes, but {writer} sends {sent}");
            }
            _ => {}
        }
        Ok(())
    }

    fn check(&self, faults: &mut Diagnostics) {
        faults.keep(self.settings());
        let (written, read) = (&self.writer.signatures, &self.reader.signatures);
        let mut outputs: Vec<_> = written.output.iter().collect();
        if self.writer.stage == Stage::Mesh {
            outputs.extend(&written.patch);
        }
        // Any one stream of a geometry shader can be rasterized, so the one that fits best is meant.
        let stream = |stream| {
            let outputs: Vec<_> = outputs.iter().copied().filter(|it| it.stream == stream).collect();
            read.input.iter().filter_map(|input| self.element(input, &outputs).err()).collect::<Vec<_>>()
        };
        let streams = (0..4).filter(|&it| it == 0 || outputs.iter().any(|output| output.stream == it));
        streams.map(stream).min_by_key(Vec::len).into_iter().flatten().for_each(|fault| faults.add(fault));
        if self.reader.stage == Stage::Domain {
            let constants: Vec<_> = written.patch.iter().collect();
            read.patch.iter().for_each(|input| _ = faults.keep(self.element(input, &constants)));
        }
    }

    fn element(&self, input: &SignatureElement, outputs: &[&SignatureElement]) -> Result<()> {
        use SystemValue::*;
        let (Some((first_row, _)), at, writer) = (input.position, input.span, self.writer()) else { return Ok(()) };
        for (row, index) in (first_row..).zip(&input.indices) {
            let name = if input.indices.len() == 1 { label(input) } else { format!("`{}{index}`", input.semantic) };
            let found = outputs.iter().find_map(|it| {
                let offset = it.indices.iter().position(|other| other == index)?;
                it.semantic.eq_ignore_ascii_case(&input.semantic).then_some((it, it.position?.0 + offset as u32))
            });
            let Some((output, output_row)) = found else {
                let is_supplied = matches!(
                    input.system_value,
                    PrimitiveID | IsFrontFace | ShadingRate | RenderTargetArrayIndex | ViewportArrayIndex
                );
                ensure!(
                    is_supplied && self.reader.stage == Stage::Pixel,
                    at,
                    "it reads {name}, which {writer} does not write"
                );
                continue;
            };
            let column = |it: &SignatureElement| it.position.map_or(0, |position| usize::from(position.1));
            let place =
                |row, it: &SignatureElement| format!("register {row}.{}", &"xyzw"[column(it)..][..it.columns.into()]);
            // What a mesh shader writes is found by its semantic alone.
            let is_found = self.writer.stage == Stage::Mesh || (row, column(input)) == (output_row, column(output));
            if !is_found {
                let (here, there) = (place(row, input), place(output_row, output));
                return Err(error(at, format!("it reads {name} from {here}, but {writer} writes it to {there}"))
                    .help("declare the same members in the same order in both, or leave out only the last ones"));
            }
            let spelled = |it: &SignatureElement| format!("{} of `{}`", it.columns, it.component.hlsl_name());
            let fits = input.component == output.component && input.columns <= output.columns;
            ensure!(fits, at, "it reads {name} as {}, but {writer} writes {}", spelled(input), spelled(output));
            // Not every producer marks what is written, and a hull shader may pass it through without code.
            let unwritten = input.used_mask & !output.used_mask;
            let is_known = outputs.iter().any(|it| it.used_mask != 0);
            ensure!(
                unwritten == 0 || !is_known,
                at,
                "it reads components of {name} that {writer} declares but never writes"
            );
        }
        Ok(())
    }
}

/// The cbuffers that host code fills by name. Each file's loose globals are its own.
fn named_cbuffers(shader: &Shader) -> impl Iterator<Item = &Resource> {
    let is_named = |it: &Resource| !["", "$Globals", "_$Globals"].contains(&&*it.source_name());
    shader.resources.iter().filter(move |it| it.ty.kind == ResourceKind::CBuffer && is_named(it))
}

fn same_layout(own: &Resource, twin: &Resource, file: &str) -> Result<()> {
    let Some((here, there)) = difference(own, twin) else { return Ok(()) };
    Err(error(own.span, format!("{} has two layouts: here it has {here}, but in {file} {there}", own.label()))
        .help("declare it once, in a file that both include"))
}

/// The first way in which two cbuffers differ, as each has it.
fn difference(own: &Resource, twin: &Resource) -> Option<(String, String)> {
    if let (Some(members), Some(others)) = (&own.members, &twin.members) {
        return member_difference(members, others, "");
    }
    let (size, other) = own.ty.size.zip(twin.ty.size).filter(|sizes| sizes.0 != sizes.1)?;
    Some((format!("{size} bytes"), other.to_string()))
}

fn member_difference(members: &[Member], others: &[Member], path: &str) -> Option<(String, String)> {
    let is_same = |&n: &usize| members.get(n).zip(others.get(n)).is_some_and(|(a, b)| a.same_layout(b));
    let n = (0..members.len().max(others.len())).find(|n| !is_same(n))?;
    let describe = |member: Option<&Member>| {
        member.map_or("no more members".into(), |it| format!("`{} {path}{}` at offset {}", it.ty, it.name, it.offset))
    };
    let (here, there) = (describe(members.get(n)), describe(others.get(n)));
    let inner =
        || member_difference(members[n].ty.members(), others[n].ty.members(), &format!("{path}{}.", members[n].name));
    (here == there).then(inner).flatten().or(Some((here, there)))
}
