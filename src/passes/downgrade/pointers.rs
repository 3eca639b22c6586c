//! Gives opaque pointers their pointees. A pointer has the type that its definition suggests, and
//! each use that needs another gets a cast.

use rustc_hash::FxHashMap;

use crate::diagnostic::{ErrorKind, Result, error};
use crate::ir::{
    BlockId, Body, ConstantDef, ConstantId, Dominance, Flags, GlobalId, Instruction, InstructionId, Op, Opcode,
    Program, TypeDef, TypeId, ValueId,
};

struct Retyping<'p> {
    program: &'p mut Program,
    /// By the index of each old type. A pointer that is part of another type points to `i8`.
    types: Vec<TypeId>,
    constants: FxHashMap<ConstantId, ConstantId>,
}

pub fn give_types(program: &mut Program) -> Result<()> {
    let pointees = parameter_pointees(program);
    let types = typed_twins(program);
    program.opaque_pointers = false;
    let mut retyping = Retyping { program, types, constants: FxHashMap::default() };
    let ids = retyping.program.order.clone();
    ids.iter().try_for_each(|&id| retyping.declare(id, &pointees))?;
    for id in ids {
        if let Some(old) = retyping.program[id].value() {
            let mut value = retyping.constant(old);
            if matches!(retyping.program[id].as_str(), "llvm.global_ctors" | "llvm.global_dtors") {
                value = uncast_members(retyping.program, value);
                retyping.program[id].ty = retyping.program.constants[value].ty;
            } else if retyping.program[id].is_variable() {
                value = retyping.cast_constant(value, retyping.program[id].ty);
            }
            if let Some(slot) = retyping.program[id].value_mut() {
                *slot = value;
            }
        }
        if let Some(mut body) = retyping.program[id].function_mut().and_then(|function| function.body.take()) {
            retyping.body(id, &mut body);
            if let Some(function) = retyping.program[id].function_mut() {
                function.body = Some(body);
            }
        }
    }
    let held = (0..retyping.program.metadata.count() as u32).map(crate::ir::MetadataId);
    for constant in Vec::from_iter(held.filter_map(|id| retyping.program.metadata.as_constant(id))) {
        retyping.constant(constant);
    }
    retyping.program.map_metadata_constants(|_, old| retyping.constants.get(&old).copied());
    Ok(())
}

/// LLVM's DXIL back end leaves `dx.Layout` and `dx.Padding` in the types of resources' symbols.
fn typed_twins(program: &mut Program) -> Vec<TypeId> {
    let (types, mut twins) = (&mut program.types, Vec::<TypeId>::new());
    for old in (0..types.count() as u32).map(TypeId) {
        let def = match types[old].map(|part| twins[part.index()]) {
            TypeDef::Pointer(None, space) => TypeDef::Pointer(Some(TypeId::I8), space),
            TypeDef::Target { name, types: inner, .. } if &*name == "dx.Layout" && !inner.is_empty() => {
                types[inner[0]].clone()
            }
            TypeDef::Target { name, numbers, .. } if &*name == "dx.Padding" && !numbers.is_empty() => {
                TypeDef::Array(numbers[0].into(), TypeId::I8)
            }
            def => def,
        };
        if def != types[old] {
            types.release_name(old);
        }
        twins.push(types.add(def));
    }
    twins
}

/// A list of constructors, with each function as itself: LLVM 3.7 takes no `i8*` there.
fn uncast_members(program: &mut Program, whole: ConstantId) -> ConstantId {
    let constant = program.constants[whole].clone();
    let parts = Vec::from_iter(constant.def.parts().map(|part| uncast_members(program, part)));
    let types = Vec::from_iter(parts.iter().map(|&part| program.constants[part].ty));
    let def = match (&constant.def, &program.types[constant.ty]) {
        (ConstantDef::Expression(op), _) if op.opcode == Opcode::BitCast => return parts[0],
        (ConstantDef::Aggregate(_), &TypeDef::Array(length, _)) => TypeDef::Array(length, types[0]),
        (ConstantDef::Aggregate(_), _) => TypeDef::Struct { name: None, fields: types.into(), packed: false },
        _ => return whole,
    };
    let ty = program.types.add(def);
    program.aggregate(ty, &parts)
}

/// The operand that an operation takes for an address, and what it takes to be there.
fn access(program: &Program, body: &Body, op: &Op) -> Option<(usize, TypeId)> {
    match op.opcode {
        Opcode::Load | Opcode::GetElementPtr => Some((0, op.ty)),
        Opcode::Store => Some((1, program.type_of(body, op.operands[0]))),
        Opcode::AtomicRmw | Opcode::CmpXchg => Some((0, program.type_of(body, op.operands[1]))),
        _ => None,
    }
}

/// What a function takes a parameter to point at, or else what a call passes for it.
fn parameter_pointees(program: &Program) -> FxHashMap<(GlobalId, u32), TypeId> {
    let (mut accessed, mut passed) = (FxHashMap::default(), FxHashMap::default());
    for (id, body) in program.bodies() {
        for op in body.iter().map(|instruction| &instruction.op) {
            if let Some((index, ty)) = access(program, body, op)
                && let ValueId::Parameter(position) = op.operands[index]
            {
                accessed.entry((id, position)).or_insert(ty);
            }
            let Some(callee) = program.callee(op) else { continue };
            for (position, &argument) in (0..).zip(op.arguments()) {
                let allocated = argument.instruction().map(|id| &body[id].op).filter(|op| op.opcode == Opcode::Alloca);
                if let Some(ty) = allocated.map(|op| op.ty).or_else(|| Some(program[program.global_of(argument)?].ty)) {
                    passed.entry((callee, position)).or_insert(ty);
                }
            }
        }
    }
    passed.extend(accessed);
    passed
}

impl Retyping<'_> {
    /// A pointer to `pointee` in the space of `pointer`.
    fn pointer_like(&mut self, pointer: TypeId, pointee: TypeId) -> TypeId {
        let TypeDef::Pointer(_, space) = self.program.types[pointer] else { return pointer };
        self.program.types.add(TypeDef::Pointer(Some(pointee), space))
    }

    fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        if let TypeDef::Pointer(pointee, _) = self.program.types[ty] { pointee } else { None }
    }

    fn declare(&mut self, id: GlobalId, pointees: &FxHashMap<(GlobalId, u32), TypeId>) -> Result<()> {
        let mut def = self.program.types[self.types[self.program[id].ty.index()]].clone();
        if let TypeDef::Function { parameters, .. } = &mut def {
            for (position, parameter) in (0..).zip(std::rc::Rc::make_mut(parameters)) {
                if self.pointee(*parameter).is_some() && self.program[id].as_str().starts_with("llvm.") {
                    let message = format!("DXIL has no intrinsic `@{}`", self.program[id].as_str());
                    return Err(error(self.program[id].span, message).kind(ErrorKind::Unsupported));
                }
                if let Some(pointee) = pointees.get(&(id, position)) {
                    *parameter = self.pointer_like(*parameter, self.types[pointee.index()]);
                }
            }
        }
        self.program[id].ty = self.program.types.add(def);
        Ok(())
    }

    /// The constant with the type that it has by itself.
    fn constant(&mut self, old: ConstantId) -> ConstantId {
        if let Some(&known) = self.constants.get(&old) {
            return known;
        }
        let constant = self.program.constants[old].clone();
        let ty = self.types[constant.ty.index()];
        let new = match constant.def.map(|part| self.constant(part)) {
            ConstantDef::Global(global) => self.program.address_of(global),
            ConstantDef::Aggregate(members) => {
                let fit = |(index, &member)| {
                    self.cast_constant(member, self.program.types.member(ty, Some(index)).unwrap_or(ty))
                };
                let members: Vec<_> = (0..).zip(members.iter()).map(fit).collect();
                self.program.aggregate(ty, &members)
            }
            ConstantDef::Expression(op) => {
                let (mut op, body) = (Op::clone(&op), Body::default());
                op.flags = super::instructions::flags(&op);
                self.retype(&mut op, &body);
                for index in 0..op.operands.len() {
                    if let Some((wanted, operand)) =
                        self.wanted(&op, index, &body, TypeId::VOID).zip(op.operands[index].constant())
                    {
                        op.operands[index] = self.cast_constant(operand, wanted).into();
                    }
                }
                // If this fails, the writer refuses the old one where it is used.
                self.program.expression(op).unwrap_or(old)
            }
            def => self.program.constant(ty, def),
        };
        *self.constants.entry(old).or_insert(new)
    }

    fn cast_constant(&mut self, constant: ConstantId, wanted: TypeId) -> ConstantId {
        match self.program.constants[constant].clone() {
            found if found.ty == wanted => constant,
            crate::ir::Constant { def: def @ (ConstantDef::Zero | ConstantDef::Undefined), .. } => {
                self.program.constant(wanted, def)
            }
            found => {
                let cast = self.cast(constant.into(), found.ty, wanted);
                self.program.expression(cast).unwrap_or(constant)
            }
        }
    }

    /// The address of a first member is a `getelementptr`, which the validator and drivers prefer to a cast.
    fn cast(&mut self, pointer: ValueId, found: TypeId, wanted: TypeId) -> Op {
        let first_members = std::iter::successors(self.pointee(found), |&ty| self.program.types.member(ty, Some(0)));
        let Some(depth) = { first_members }.position(|ty| Some(ty) == self.pointee(wanted)) else {
            return Op::typed(Opcode::BitCast, wanted, [pointer]);
        };
        let mut operands = vec![self.program.int(TypeId::I32, 0).into(); depth + 2];
        operands[0] = pointer;
        Op {
            flags: Flags::INBOUNDS,
            ..Op::typed(Opcode::GetElementPtr, self.pointee(found).unwrap_or_default(), operands)
        }
    }

    /// Sets the type that stands alone. A cast or a phi keeps the pointee of its first operand that has one.
    fn retype(&mut self, op: &mut Op, body: &Body) {
        op.ty = self.types[op.ty.index()];
        if self.pointee(op.ty).is_some() && matches!(op.opcode, Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Phi) {
            let pointee = self.first_pointee(&op.operands, body);
            op.ty = pointee.map_or(op.ty, |pointee| self.pointer_like(op.ty, pointee));
        }
    }

    fn first_pointee(&self, values: &[ValueId], body: &Body) -> Option<TypeId> {
        let is_any = |id| matches!(self.program.constants[id].def, ConstantDef::Zero | ConstantDef::Undefined);
        values
            .iter()
            .filter(|value| !value.constant().is_some_and(is_any))
            .find_map(|&value| self.pointee(self.program.type_of(body, value)))
    }

    /// The type that operand `index` must have, if it is a pointer. `returned` is the function's result.
    fn wanted(&mut self, op: &Op, index: usize, body: &Body, returned: TypeId) -> Option<TypeId> {
        let own = self.program.type_of(body, op.operands[index]);
        self.pointee(own)?;
        let pointee = match op.opcode {
            Opcode::Ret => return Some(returned),
            Opcode::Phi => return Some(op.ty),
            Opcode::Call => {
                let (_, parameters) = self.program.types.signature(self.program[self.program.callee(op)?].ty)?;
                return parameters.get(index.checked_sub(1)?).copied().filter(|&ty| ty != TypeId::METADATA);
            }
            Opcode::Select | Opcode::ICmp => self.first_pointee(&op.operands, body).unwrap_or(TypeId::I8),
            Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::PtrToInt => return None,
            // A pointer that is put in memory or in a struct points to `i8` there.
            _ => match access(self.program, body, op).filter(|it| it.0 == index) {
                Some((_, ty)) if self.pointee(ty).is_some() => self.pointer_like(ty, TypeId::I8),
                access => access.map_or(TypeId::I8, |it| it.1),
            },
        };
        Some(self.pointer_like(own, pointee))
    }

    fn result(&mut self, op: &Op, old: TypeId, body: &Body) -> TypeId {
        let ty = self.types[old.index()];
        let pointee = match op.opcode {
            _ if self.pointee(ty).is_none() => None,
            Opcode::Alloca => Some(op.ty),
            Opcode::GetElementPtr => self.program.indexed_type(op.ty, op.arguments()).ok(),
            Opcode::Select => self.first_pointee(&op.operands, body),
            Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Phi => self.pointee(op.ty),
            _ => None,
        };
        pointee.map_or(ty, |pointee| self.pointer_like(ty, pointee))
    }

    fn body(&mut self, id: GlobalId, body: &mut Body) {
        let (returned, parameters) = self.program.types.signature(self.program[id].ty).unwrap_or_default();
        body.parameters.iter_mut().zip(parameters).for_each(|(parameter, &ty)| parameter.0 = ty);
        // Definitions come before their uses in this order, but for phis and code that cannot run.
        let dominance = Dominance::new(body.order[0], &body.predecessors());
        let unreachable = body.order.iter().copied().filter(|&block| !dominance.is_reachable(block));
        let ids: Vec<_> = dominance
            .preorder()
            .into_iter()
            .chain(unreachable)
            .flat_map(|block| &body[block].instructions)
            .copied()
            .collect();
        for &id in &ids {
            let mut op = std::mem::take(&mut body[id].op);
            for operand in &mut op.operands {
                *operand = operand.constant().map_or(*operand, |constant| self.constant(constant).into());
            }
            self.retype(&mut op, body);
            (body[id].ty, body[id].op) = (self.result(&op, body[id].ty, body), op);
        }
        let mut casts = Casts::default();
        ids.into_iter().for_each(|id| self.fit_operands(id, body, returned, &mut casts));
        if !casts.before.is_empty() {
            for block in body.order.clone() {
                let with_casts = |id| casts.before.remove(&id).into_iter().flatten().chain([id]);
                body[block].instructions =
                    std::mem::take(&mut body[block].instructions).into_iter().flat_map(with_casts).collect();
            }
        }
    }

    fn fit_operands(&mut self, id: InstructionId, body: &mut Body, returned: TypeId, casts: &mut Casts) {
        for index in 0..body[id].op.operands.len() {
            let (op, span) = (&body[id].op, body[id].span);
            let (operand, found) = (op.operands[index], self.program.type_of(body, op.operands[index]));
            let Some(wanted) = self.wanted(op, index, body, returned).filter(|&wanted| wanted != found) else {
                continue;
            };
            if let Some(constant) = operand.constant() {
                body[id].op.operands[index] = self.cast_constant(constant, wanted).into();
                continue;
            }
            // A phi needs its value at the end of the block that it comes from.
            let source: Option<BlockId> = op.operands.get(index + 1).and_then(|it| it.block());
            let user = source.and_then(|block| body[block].instructions.last().copied()).unwrap_or(id);
            let cast = *casts.known.entry((user, operand, wanted)).or_insert_with(|| {
                let cast = body.add(Instruction::new(self.cast(operand, found, wanted), wanted, span));
                casts.before.entry(user).or_default().push(cast);
                cast
            });
            body[id].op.operands[index] = cast.into();
        }
    }
}

#[derive(Default)]
struct Casts {
    /// Those that go before each instruction.
    before: FxHashMap<InstructionId, Vec<InstructionId>>,
    known: FxHashMap<(InstructionId, ValueId, TypeId), InstructionId>,
}
