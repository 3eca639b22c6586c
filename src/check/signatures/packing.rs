//! Which elements may share a register.

use std::ops::Range;

use super::{Declared, SystemValueRole, label};
use crate::diagnostic::{Result, error};
use crate::dxil::Interpolation;
use crate::shader::SignatureElement;

pub fn rows(element: &SignatureElement) -> Range<u32> {
    element.position.map_or(0..0, |(row, _)| row..row + element.indices.len() as u32)
}

/// The bits of a register's components that it sets, if it does. Minimum precision takes 32.
fn width(element: &SignatureElement, is_native: bool) -> Option<u32> {
    match element.component.bits() {
        64 => None,
        16 if is_native => Some(16),
        _ => Some(32),
    }
}

pub fn check(old: Declared, new: Declared, is_native: bool) -> Result<()> {
    let (first, second) = (old.element, new.element);
    let shared = rows(first).start.max(rows(second).start)..rows(first).end.min(rows(second).end);
    if shared.is_empty() {
        return Ok(());
    }
    // The rows of an array can be indexed, which those of a system value cannot.
    let sticks_out = |fixed: Declared, other: &SignatureElement| {
        matches!(fixed.role, SystemValueRole::System | SystemValueRole::Generated | SystemValueRole::Factor)
            && rows(other) != shared
    };
    let (left, right) = if first.mask() < second.mask() { (old, new) } else { (new, old) };
    let fault = if first.mask() & second.mask() != 0 {
        "overlaps"
    } else if sticks_out(old, second) || sticks_out(new, first) {
        "shares a register but not its indexing with"
    } else if first.interpolation != Interpolation::Undefined && first.interpolation != second.interpolation {
        "shares a register but not its interpolation with"
    } else if width(first, is_native).is_some_and(|it| Some(it) != width(second, is_native)) {
        "shares a register but not its width with"
    } else if left.role.rank() > right.role.rank() {
        let fault = error(second.span, format!("it must change places with {}", label(first)));
        return Err(fault.help("a register has data first, then system values, then generated values"));
    } else {
        return Ok(());
    };
    Err(error(second.span, format!("it {fault} {}", label(first)))
        .also(first.span, format!("in register {}", shared.start)))
}
