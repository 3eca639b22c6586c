//! Moves a program's registers: in its records, and in the calls that make handles.

mod sites;

use rustc_hash::FxHashMap;

pub use self::sites::{INSERTED_NAME, IndexChange, Site, sites};
use super::records::{position, resource_records, set_operand};
use crate::diagnostic::Result;
use crate::dxil::ResourceClass;
use crate::dxil::records::ResourceField;
use crate::front::code::Records;
use crate::ir::{Body, Instruction, Op, Opcode, Program, TypeId};
use crate::shader::{Binding, Plan, Shader};

/// `shader` is the program's own, which may be a twin of the one that the plan was made for.
pub fn rebind(program: &mut Program, shader: &Shader, plan: &Plan) -> Result<()> {
    let records = Records::new(program, shader);
    program.try_edit_bodies(|program, _, body| {
        let sites = sites(program, body, &records, plan)?;
        change_calls(program, body, &sites);
        Result::Ok(())
    })?;
    change_records(program, shader, plan);
    Ok(())
}

/// The operands of a resource's record that say where it is, with their positions.
pub fn record_operands(binding: Binding) -> [(usize, i32); 2] {
    [(ResourceField::Space, binding.space), (ResourceField::LowerBound, binding.register)]
        .map(|(field, number)| (position(field), number as i32))
}

/// The members of a `%dx.types.ResBind`.
pub fn range_members(class: ResourceClass, binding: Binding) -> [i32; 4] {
    [binding.register, binding.last_register(), binding.space, class as u32].map(|member| member as i32)
}

fn change_records(program: &mut Program, shader: &Shader, plan: &Plan) {
    for (record, resource) in resource_records(program).into_iter().zip(&shader.resources) {
        for (at, number) in plan.move_of(resource).into_iter().flat_map(record_operands) {
            let number = program.metadata_int(TypeId::I32, number);
            set_operand(program, record, at, Some(number));
        }
    }
}

fn change_calls(program: &mut Program, body: &mut Body, sites: &[Site]) {
    // What stands in place of an instruction: nothing, or a new one and then itself.
    let mut replaced = FxHashMap::default();
    for site in sites {
        if let Some((class, binding)) = site.range {
            let ty = program.type_of(body, body[site.call].op.operands[Site::RANGE_OPERAND]);
            let fields = Vec::from_iter(program.types[ty].parts().zip(range_members(class, binding)));
            let members = Vec::from_iter(fields.into_iter().map(|(ty, number)| program.int(ty, number)));
            body[site.call].op.operands[Site::RANGE_OPERAND] = program.aggregate(ty, &members).into();
        }
        let index = body[site.call].op.operands[site.index_operand()];
        body[site.call].op.operands[site.index_operand()] = match site.index {
            None => index,
            Some(IndexChange::Constant(register)) => program.int(TypeId::I32, register).into(),
            Some(IndexChange::Adjust { add, operand, constant }) => {
                body[add].op.operands[operand] = program.int(TypeId::I32, constant).into();
                index
            }
            Some(IndexChange::Insert(distance)) => {
                let sum = Op::new(Opcode::Add, [index, program.int(TypeId::I32, distance).into()]);
                let name = Some(INSERTED_NAME.as_bytes().into());
                let (location, span) = (body[site.call].location, body[site.call].span);
                let add = body.add(Instruction { name, location, ..Instruction::new(sum, TypeId::I32, span) });
                replaced.insert(site.call, [Some(add), Some(site.call)]);
                add.into()
            }
            Some(IndexChange::Remove { add }) => {
                replaced.insert(add, [None; 2]);
                body[add].op.operands[0]
            }
        };
    }
    if !replaced.is_empty() {
        for block in &mut body.blocks {
            let new = block.instructions.iter().flat_map(|id| replaced.get(id).copied().unwrap_or([Some(*id), None]));
            block.instructions = new.flatten().collect();
        }
    }
}
