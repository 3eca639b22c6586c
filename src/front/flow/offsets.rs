//! The offsets into a variable that a pointer can have.

use std::ops::RangeInclusive;

/// Those from `low` to `high` that differ from `anchor` by a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offsets {
    anchor: i64,
    /// 0 if there is only one.
    step: u64,
    low: i64,
    high: i64,
}

/// Past any variable, yet far from overflow.
const FAR: i64 = 1 << 48;

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl Offsets {
    pub const ZERO: Self = Self { anchor: 0, step: 0, low: 0, high: 0 };
    pub const ANY: Self = Self { anchor: 0, step: 1, low: -FAR, high: FAR };

    pub fn exactly(offset: i64) -> Self {
        if (-FAR..=FAR).contains(&offset) {
            Self { anchor: offset, step: 0, low: offset, high: offset }
        } else {
            Self::ANY
        }
    }

    /// Those of the elements of an array. Without a `length`, it goes on both ways.
    pub fn of_elements(size: u64, length: Option<u64>) -> Self {
        let step = size.min(FAR as u64);
        match length.map(|length| (length.saturating_sub(1).saturating_mul(step)).min(FAR as u64) as i64) {
            _ if step == 0 => Self::ZERO,
            Some(0) => Self::ZERO,
            Some(high) => Self { anchor: 0, step, low: 0, high },
            None => Self { step, ..Self::ANY },
        }
    }

    pub fn exact(self) -> Option<i64> {
        (self.step == 0).then_some(self.anchor)
    }

    /// Each sum of one of these and one of `other`.
    pub fn plus(self, other: Self) -> Self {
        let (anchor, step) = (self.anchor + other.anchor, common_divisor(self.step, other.step));
        let sum = |a: i64, b: i64| (a + b).clamp(-FAR, FAR);
        match step {
            0 => Self::exactly(anchor),
            _ => Self { anchor, step, low: sum(self.low, other.low), high: sum(self.high, other.high) }.normalized(),
        }
    }

    /// The fewest that hold both.
    pub fn or(self, other: Self) -> Self {
        let step = common_divisor(common_divisor(self.step, other.step), self.anchor.abs_diff(other.anchor));
        Self { step, low: self.low.min(other.low), high: self.high.max(other.high), ..self }.normalized()
    }

    /// Without bounds, so that a pointer that a loop moves on comes to rest.
    pub fn unbounded(self) -> Self {
        Self { low: -FAR, high: FAR, ..self }
    }

    fn normalized(self) -> Self {
        Self { anchor: self.anchor.checked_rem_euclid(self.step as i64).unwrap_or(self.anchor), ..self }
    }

    pub fn within(self, window: RangeInclusive<i64>) -> impl Iterator<Item = i64> + Clone {
        let (low, high, step) = (self.low.max(*window.start()), self.high.min(*window.end()), self.step.max(1) as i64);
        let low = low.min(2 * FAR);
        (low + (self.anchor - low).rem_euclid(step)..=high).step_by(step as usize)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Offsets;

    fn offsets() -> impl Strategy<Value = Offsets> {
        (-20..20i64, 0..9u64, 1..5u64)
            .prop_map(|(start, size, length)| Offsets::exactly(start).plus(Offsets::of_elements(size, Some(length))))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_offset_is_lost(a in offsets(), b in offsets()) {
            let all = |offsets: Offsets| offsets.within(-200..=200);
            let holds = |offsets: Offsets, offset| offsets.within(offset..=offset).eq([offset]);
            prop_assert!(all(a).count() > 0);
            prop_assert!(all(a).chain(all(b)).all(|offset| holds(a.or(b), offset)));
            prop_assert!(all(a).all(|x| all(b).all(|y| holds(a.plus(b), x + y))));
            prop_assert_eq!(a.or(b).or(b), a.or(b));
        }
    }
}
