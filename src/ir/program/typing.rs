//! The typing rules of operations. The readers, the passes and the verifier all go by these.

use super::{ConstantDef, Op, Program, TypeDef, TypeId, ValueId};
use crate::ir::{AtomicOrdering, Flags, Opcode};

/// Says why not, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err(format!($($message)+)),
        }
    };
}

type Typed<T> = Result<T, String>;

/// The type of a result, which the table may not have yet.
enum Produced {
    Known(TypeId),
    Made(TypeDef),
}

impl Program {
    /// The type of what `op` gives when its operands have `types`, or why they do not fit.
    pub fn result_type(&mut self, op: &Op, types: &[TypeId]) -> Typed<TypeId> {
        Ok(match self.produced(op, types)? {
            Produced::Known(id) => id,
            Produced::Made(def) => self.types.add(def),
        })
    }

    pub(in crate::ir) fn check_result(&self, op: &Op, types: &[TypeId], result: TypeId) -> Typed<()> {
        let agrees = match self.produced(op, types)? {
            Produced::Known(id) => id == result,
            Produced::Made(def) => def == self.types[result],
        };
        require!(agrees, "this `{}` does not give `{}`", op.opcode, self.types.tree(result));
        Ok(())
    }

    pub fn expect_type(&self, found: TypeId, wanted: TypeId) -> Typed<()> {
        let spell = |id| self.types.tree(id);
        require!(found == wanted, "this has type `{}`, but `{}` is expected", spell(found), spell(wanted));
        Ok(())
    }

    fn same(&self, op: &Op, found: TypeId, wanted: TypeId) -> Typed<()> {
        let (opcode, spell) = (op.opcode, |id| self.types.tree(id));
        require!(found == wanted, "`{opcode}` is given `{}` where `{}` is expected", spell(found), spell(wanted));
        Ok(())
    }

    fn is_integer(&self, ty: TypeId) -> bool {
        matches!(self.types[ty], TypeDef::Int(_))
    }

    fn produced(&self, op: &Op, types: &[TypeId]) -> Typed<Produced> {
        use Opcode::*;
        let (opcode, table) = (op.opcode, &self.types);
        if !op.flags.is_empty() {
            let (old, later) = opcode.flags();
            let stray = (op.flags - old - later).keywords().next();
            require!(stray.is_none(), "`{opcode}` cannot be `{}`", stray.unwrap_or_default());
        }
        let works_on = |ty: TypeId, fits: bool| -> Typed<()> {
            require!(fits, "`{opcode}` cannot work on `{}`", table.tree(ty));
            Ok(())
        };
        let scalar = |ty| &table[table.lanes(ty).0];
        let ty = match (opcode, types) {
            (Call, _) => self.call(op, types)?,
            (_, &[left, right]) if opcode.is_binary() => {
                let is_float = matches!(scalar(left), TypeDef::Float(_));
                works_on(left, if opcode.takes_floats() { is_float } else { matches!(scalar(left), TypeDef::Int(_)) })?;
                self.same(op, right, left).map(|()| left)?
            }
            (_, &[from]) if opcode.is_cast() => self.cast(op, from)?,
            (FNeg, &[ty]) => works_on(ty, matches!(scalar(ty), TypeDef::Float(_))).map(|()| ty)?,
            (Freeze, &[ty]) => works_on(ty, table.has_size(ty)).map(|()| ty)?,
            (ICmp | FCmp, &[left, right]) => {
                require!(op.predicate.is_some_and(|it| it.opcode() == opcode), "`{opcode}` needs a predicate");
                let fits = matches!(
                    (opcode, scalar(left)),
                    (FCmp, TypeDef::Float(_)) | (ICmp, TypeDef::Int(_) | TypeDef::Pointer(..))
                );
                works_on(left, fits).and(self.same(op, right, left))?;
                let Some(lanes) = table.lanes(left).1 else { return Ok(Produced::Known(TypeId::I1)) };
                return Ok(Produced::Made(TypeDef::Vector(lanes, TypeId::I1)));
            }
            (Select, &[condition, chosen, other]) => {
                let (truth, lanes) = table.lanes(condition);
                let fits = truth == TypeId::I1 && (lanes.is_none() || lanes == table.lanes(chosen).1);
                require!(fits, "a condition cannot have type `{}`", table.tree(condition));
                works_on(chosen, table.has_size(chosen)).and(self.same(op, other, chosen)).map(|()| chosen)?
            }
            (Phi, _) if types.len().is_multiple_of(2) => {
                works_on(op.ty, table.has_size(op.ty))?;
                let wanted = [op.ty, TypeId::LABEL].into_iter().cycle();
                types
                    .iter()
                    .zip(wanted)
                    .try_for_each(|(&found, wanted)| self.same(op, found, wanted))
                    .map(|()| op.ty)?
            }
            (ExtractElement | InsertElement | ShuffleVector, _) => return self.on_lanes(op, types),
            (ExtractValue, &[whole]) => self.selected(op, whole)?,
            (InsertValue, &[whole, member]) => self.same(op, member, self.selected(op, whole)?).map(|()| whole)?,
            (Alloca | Load | Store | GetElementPtr | Fence | CmpXchg | AtomicRmw, _) => {
                return self.on_memory(op, types);
            }
            (Unreachable | Ret, [])
            | (Ret, [_])
            | (Br, [TypeId::LABEL] | [TypeId::I1, TypeId::LABEL, TypeId::LABEL]) => TypeId::VOID,
            (Br, &[condition, TypeId::LABEL, TypeId::LABEL]) => {
                self.same(op, condition, TypeId::I1).map(|()| TypeId::VOID)?
            }
            (Switch, &[ty, _, ..]) if types.len().is_multiple_of(2) => {
                works_on(ty, self.is_integer(ty))?;
                let wanted = [ty, TypeId::LABEL].into_iter().cycle();
                types.iter().zip(wanted).try_for_each(|(&found, wanted)| self.same(op, found, wanted))?;
                let mut seen = rustc_hash::FxHashSet::default();
                let are_distinct =
                    op.operands[2..].iter().step_by(2).all(|&case| self.signed(case).is_some_and(|it| seen.insert(it)));
                require!(are_distinct, "a case must be an integer that no other case has");
                TypeId::VOID
            }
            _ => return Err(wrong_operands(op)),
        };
        Ok(Produced::Known(ty))
    }

    fn call(&self, op: &Op, types: &[TypeId]) -> Typed<TypeId> {
        let callee = &self[self.callee(op).ok_or("DXIL can call a function only by its name")?];
        let (name, spell) = (|| callee.as_str(), |id| self.types.tree(id));
        let TypeDef::Function { result, ref parameters, variadic } = self.types[callee.ty] else {
            return Err(format!("`@{}` is not a function", name()));
        };
        require!(op.ty == result, "`@{}` returns `{}`, not `{}`", name(), spell(result), spell(op.ty));
        let (given, taken) = (types.len() - 1, parameters.len());
        require!(given == taken || variadic && given > taken, "`@{}` takes {taken} arguments, not {given}", name());
        for (n, &found) in types[1..].iter().enumerate() {
            let wanted = parameters.get(n).copied().filter(|&wanted| wanted != TypeId::METADATA);
            let is_value = self.types.has_size(found) || found == TypeId::METADATA && n < taken;
            let wanted = wanted.unwrap_or(if is_value { found } else { TypeId::METADATA });
            require!(
                found == wanted,
                "argument {} of `@{}` has type `{}`, but `{}` is expected",
                n + 1,
                name(),
                spell(found),
                spell(wanted)
            );
        }
        Ok(result)
    }

    fn cast(&self, op: &Op, from: TypeId) -> Typed<TypeId> {
        use Opcode::*;
        use TypeDef::{Float, Int, Pointer};
        let table = &self.types;
        let ((source, source_lanes), (result, result_lanes)) = (table.lanes(from), table.lanes(op.ty));
        let width = |scalar, lanes: Option<u32>| Some(u64::from(table.bits(scalar)?) * u64::from(lanes.unwrap_or(1)));
        let (before, after) = (width(source, source_lanes), width(result, result_lanes));
        let fits = match (op.opcode, &table[source], &table[result]) {
            (BitCast, Pointer(_, from), Pointer(_, to)) => from == to,
            (BitCast, ..) => before.is_some() && before == after,
            _ if source_lanes != result_lanes => false,
            (Trunc, Int(_), Int(_)) | (FPTrunc, Float(_), Float(_)) => before > after,
            (ZExt | SExt, Int(_), Int(_)) | (FPExt, Float(_), Float(_)) => before < after,
            (FPToUI | FPToSI, Float(_), Int(_)) | (UIToFP | SIToFP, Int(_), Float(_)) => true,
            (PtrToInt, Pointer(..), Int(_)) | (IntToPtr, Int(_), Pointer(..)) => true,
            (AddrSpaceCast, Pointer(_, from), Pointer(_, to)) => from != to,
            _ => false,
        };
        require!(fits, "`{}` cannot turn `{}` into `{}`", op.opcode, table.tree(from), table.tree(op.ty));
        Ok(op.ty)
    }

    fn on_lanes(&self, op: &Op, types: &[TypeId]) -> Typed<Produced> {
        let &[vector, .., last] = types else { return Err(wrong_operands(op)) };
        let TypeDef::Vector(lanes, element) = self.types[vector] else {
            return Err(format!("`{}` works on a vector, not on `{}`", op.opcode, self.types.tree(vector)));
        };
        if op.opcode != Opcode::ShuffleVector {
            require!(self.is_integer(last), "an index cannot have type `{}`", self.types.tree(last));
        }
        Ok(match (op.opcode, types) {
            (Opcode::ExtractElement, [_, _]) => Produced::Known(element),
            (Opcode::InsertElement, &[_, value, _]) => {
                self.same(op, value, element).map(|()| Produced::Known(vector))?
            }
            (Opcode::ShuffleVector, &[_, second, _]) => {
                self.same(op, second, vector)?;
                let is_lane = |lane| {
                    self.constants[lane].def == ConstantDef::Undefined
                        || self.unsigned(lane).is_some_and(|it| it < 2 * u64::from(lanes))
                };
                let mask = op.operands[2].constant().map(|mask| &self.constants[mask].def);
                match (mask, &self.types[last]) {
                    (Some(mask), &TypeDef::Vector(length, TypeId::I32))
                        if !matches!(mask, ConstantDef::Expression(_)) && mask.parts().all(is_lane) =>
                    {
                        Produced::Made(TypeDef::Vector(length, element))
                    }
                    _ => return Err("a mask is a constant vector of `i32` lane numbers".into()),
                }
            }
            _ => return Err(wrong_operands(op)),
        })
    }

    /// The type of the member that the indices of `extractvalue` or `insertvalue` select.
    fn selected(&self, op: &Op, whole: TypeId) -> Typed<TypeId> {
        require!(!op.indices.is_empty(), "`{}` needs an index", op.opcode);
        op.indices.iter().try_fold(whole, |ty, &index| {
            let has_it = self.types.lanes(ty).1.is_none() && self.types.member_count(ty) > Some(index.into());
            let member = self.types.member(ty, Some(index.into())).filter(|_| has_it);
            member.ok_or_else(|| format!("`{}` has no member {index}", self.types.tree(ty)))
        })
    }

    /// Checks that `pointer` can point at a `pointee`, and gives its address space.
    fn access(&self, op: &Op, pointer: TypeId, pointee: TypeId) -> Typed<u32> {
        let spell = |id| self.types.tree(id);
        require!(self.types.has_size(pointee), "type `{}` has no size", spell(pointee));
        match self.types[pointer] {
            TypeDef::Pointer(own, space) if own.is_none_or(|own| own == pointee) => Ok(space),
            _ => Err(format!(
                "`{}` is given `{}` where a pointer to `{}` is expected",
                op.opcode,
                spell(pointer),
                spell(pointee)
            )),
        }
    }

    /// The type that a `getelementptr` reaches.
    pub fn indexed_type(&self, source: TypeId, indices: &[ValueId]) -> Typed<TypeId> {
        indices.iter().skip(1).try_fold(source, |ty, &index| {
            let number =
                index.constant().filter(|&it| self.constants[it].ty == TypeId::I32).and_then(|it| self.unsigned(it));
            self.types
                .member(ty, number)
                .ok_or_else(|| format!("an index selects no member of `{}`", self.types.tree(ty)))
        })
    }

    fn on_memory(&self, op: &Op, types: &[TypeId]) -> Typed<Produced> {
        check_atomicity(op)?;
        let atomic = |pointer, value| {
            let fits = [TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64].contains(&value);
            require!(fits, "DXIL has no atomics on `{}`", self.types.tree(value));
            self.access(op, pointer, value)
        };
        Ok(Produced::Known(match (op.opcode, types) {
            (Opcode::Alloca, &[count]) => {
                require!(op.indices.iter().all(|&space| space == 0), "DXIL allocates in address space 0 only");
                require!(self.is_integer(count), "the number of elements must be an integer");
                require!(self.types.has_size(op.ty), "type `{}` has no size", self.types.tree(op.ty));
                return Ok(Produced::Made(self.pointer_to(op.ty, 0)));
            }
            (Opcode::GetElementPtr, &[pointer, ref indices @ ..]) => {
                let space = self.access(op, pointer, op.ty)?;
                if let Some(&index) = indices.iter().find(|&&index| !self.is_integer(index)) {
                    return Err(format!("an index cannot have type `{}`", self.types.tree(index)));
                }
                let reached = self.indexed_type(op.ty, op.arguments())?;
                let is_opaque = matches!(self.types[pointer], TypeDef::Pointer(None, _));
                return Ok(Produced::Made(TypeDef::Pointer((!is_opaque).then_some(reached), space)));
            }
            (Opcode::Load, &[pointer]) => self.access(op, pointer, op.ty).map(|_| op.ty)?,
            (Opcode::Store, &[value, pointer]) => self.access(op, pointer, value).map(|_| TypeId::VOID)?,
            (Opcode::Fence, []) => TypeId::VOID,
            (Opcode::AtomicRmw, &[pointer, value]) => {
                require!(op.update.is_some(), "`atomicrmw` needs an operation, such as `add`");
                atomic(pointer, value).map(|_| value)?
            }
            (Opcode::CmpXchg, &[pointer, expected, new]) => {
                atomic(pointer, expected).and(self.same(op, new, expected))?;
                let fields = [expected, TypeId::I1].into();
                return Ok(Produced::Made(TypeDef::Struct { name: None, fields, packed: false }));
            }
            _ => return Err(wrong_operands(op)),
        }))
    }
}

fn check_atomicity(op: &Op) -> Typed<()> {
    use AtomicOrdering::*;
    let opcode = op.opcode;
    let is_ordered = match (opcode, op.orderings) {
        (Opcode::Load | Opcode::Store, _) if op.flags.contains(Flags::ATOMIC) && op.alignment.is_none() => {
            return Err(format!("an atomic `{opcode}` needs an alignment"));
        }
        (Opcode::Alloca | Opcode::GetElementPtr | Opcode::Load | Opcode::Store, orderings)
            if !op.flags.contains(Flags::ATOMIC) =>
        {
            require!(orderings == [None; 2], "only an atomic `{opcode}` has an ordering");
            true
        }
        (Opcode::Load, [Some(only), None]) => !matches!(only, Release | AcqRel),
        (Opcode::Store, [Some(only), None]) => !matches!(only, Acquire | AcqRel),
        (Opcode::Fence, [Some(only), None]) => !matches!(only, Unordered | Monotonic),
        (Opcode::AtomicRmw, [Some(only), None]) => only != Unordered,
        (Opcode::CmpXchg, [Some(success), Some(failure)]) => {
            success != Unordered && !matches!(failure, Unordered | Release | AcqRel)
        }
        _ => false,
    };
    require!(is_ordered, "this `{opcode}` lacks an ordering that it can have");
    Ok(())
}

fn wrong_operands(op: &Op) -> String {
    format!("`{}` cannot have these operands", op.opcode)
}
