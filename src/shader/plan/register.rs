//! One register, as HLSL spells it.

use std::fmt;
use std::str::FromStr;

use crate::dxil::ResourceClass;
use crate::shader::Resource;

/// A register. It parses from, and displays as, `t3` or `t3,space1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register {
    /// What its letter stands for.
    pub class: ResourceClass,
    /// The number after the letter.
    pub number: u32,
    /// Its space, which is 0 when none is written.
    pub space: u32,
}

/// Why a text is not a [`Register`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRegisterError;

impl Register {
    /// The first of a resource's registers.
    pub(crate) fn of(resource: &Resource) -> Self {
        Self { class: resource.ty.class, number: resource.binding.register, space: resource.binding.space }
    }
}

impl FromStr for Register {
    type Err = ParseRegisterError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
        let text = text.to_ascii_lowercase();
        let (register, space) = text.split_once(',').unwrap_or((&text, "space0"));
        let read = |class: ResourceClass| {
            // Listings spell `b3` as `cb3`.
            let register =
                register.trim().strip_prefix('c').filter(|it| it.starts_with('b')).unwrap_or(register.trim());
            let digits = register.strip_prefix(class.register_letter())?;
            Some(Self { class, number: number(digits)?, space: number(space.trim().strip_prefix("space")?)? })
        };
        ResourceClass::DXC_ORDER.into_iter().find_map(read).ok_or(ParseRegisterError)
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.class.register_letter(), self.number)?;
        if self.space == 0 { Ok(()) } else { write!(f, ",space{}", self.space) }
    }
}

impl fmt::Display for ParseRegisterError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a register is `t`, `u`, `b` or `s` and a 32-bit number, as in `t3` or `t3,space1`")
    }
}

impl std::error::Error for ParseRegisterError {}
