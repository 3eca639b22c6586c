//! The calls that make handles in a listing. The pass says what must change, and this spells it.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Result, Span, error};
use crate::dxil::operations::DxilOp;
use crate::front::code::Records;
use crate::ir::{InstructionId, Name};
use crate::passes::rebind::{INSERTED_NAME, IndexChange, Site, range_members, sites};
use crate::shader::{Plan, Shader};
use crate::text::{self, Edits, Instruction, Module};

pub fn move_handles(module: &Module, shader: &Shader, plan: &Plan, edits: &mut Edits) -> Result<()> {
    let is_declared = |op: DxilOp| module.find_global(&Name::owned(op.function_name(""))).is_some();
    if !is_declared(DxilOp::CreateHandle) && !is_declared(DxilOp::CreateHandleFromBinding) {
        return Ok(());
    }
    let (program, spelled) = (text::resolve(module)?, |span: Span| &module.code()[span.range()]);
    let records = Records::new(&program, shader);
    for (function, body) in program.bodies() {
        let written = |id: InstructionId| {
            let at = body[id].span;
            module.body(function).instruction_at(at.start())?.ok_or_else(|| error(at, "this is not an instruction"))
        };
        let taken: FxHashSet<_> = {
            let blocks = body.blocks.iter().map(|block| &block.name);
            let values = body.parameters.iter().map(|it| &it.1).chain(body.iter().map(|it| &it.name));
            blocks
                .chain(values)
                .flatten()
                .map(|name| &**name)
                .filter(|it| it.starts_with(INSERTED_NAME.as_bytes()))
                .collect()
        };
        let mut free_names =
            (0u32..).map(|n| format!("{INSERTED_NAME}{n}")).filter(|it| !taken.contains(it.as_bytes()));
        let mut adjusted = FxHashSet::default();
        for site in sites(&program, body, &records, plan)? {
            let call = written(site.call)?;
            if let Some((class, binding)) = site.range {
                let text = match range_members(class, binding) {
                    [0, 0, 0, 0] => "zeroinitializer".into(),
                    [first, last, space, class] => format!("{{ i32 {first}, i32 {last}, i32 {space}, i8 {class} }}"),
                };
                edits.replace(call.operation.operands[Site::RANGE_OPERAND].span, text);
            }
            let index = call.operation.operands[site.index_operand()].span;
            match site.index {
                None => {}
                Some(IndexChange::Constant(register)) => edits.replace(index, register.to_string()),
                Some(IndexChange::Adjust { add, .. }) if !adjusted.insert(add) => {}
                Some(IndexChange::Adjust { add, operand, constant }) => {
                    edits.replace(written(add)?.operation.operands[operand].span, constant.to_string());
                }
                Some(IndexChange::Insert(distance)) => {
                    let name = format!("%{}", free_names.next().unwrap_or_default());
                    insert_before(module, &call, &format!("{name} = add i32 {}, {distance}", spelled(index)), edits);
                    edits.replace(index, name);
                }
                Some(IndexChange::Remove { add }) => {
                    let add = written(add)?;
                    edits.remove(add.span);
                    edits.replace(index, spelled(add.operation.operands[0].span).into());
                }
            }
        }
    }
    Ok(())
}

/// Puts an instruction on a line before the call, indented as that is and at its source location.
fn insert_before(module: &Module, call: &Instruction, instruction: &str, edits: &mut Edits) {
    let (code, at) = (module.code(), call.span.start());
    let indent = &code[code[..at].trim_end_matches([' ', '\t']).len()..at];
    let location = call.attachments.iter().find(|attachment| *attachment.name == *b"dbg");
    let location = location.map_or_else(String::new, |it| format!(", !dbg {}", &code[it.node.span.range()]));
    edits.insert(at, [instruction, &location, module.source.newline(), indent].concat());
}
