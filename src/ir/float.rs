//! Floating-point literals, bit for bit.

use super::FloatKind;

impl FloatKind {
    fn fraction_bits(self) -> u32 {
        [10, 23, 52][self as usize]
    }

    fn exponent_mask(self) -> u64 {
        (1 << (self.bits() - 1)) - (1 << self.fraction_bits())
    }

    /// Rounds `significand * 2^exponent` to the nearest value, ties to even. Also says whether it was exact.
    fn round(self, significand: u128, exponent: i64) -> (u64, bool) {
        if significand == 0 {
            return (0, true);
        }
        let fraction_bits = i64::from(self.fraction_bits());
        let bias = (self.exponent_mask() >> (fraction_bits + 1)) as i64;
        let top = i64::from(significand.ilog2()) + exponent;
        if top > bias {
            return (self.exponent_mask(), false);
        }
        let scale = top.max(1 - bias);
        let dropped = scale - fraction_bits - exponent;
        let (kept, exact) = match dropped {
            ..=0 => (significand << -dropped, true),
            1..128 => {
                let (kept, rest, half) =
                    (significand >> dropped, significand & ((1 << dropped) - 1), 1 << (dropped - 1));
                (kept + u128::from(rest > half || rest == half && kept & 1 == 1), rest == 0)
            }
            _ => (0, false),
        };
        // The leading bit of `kept` carries into the exponent field.
        ((((scale + bias - 1) as u64) << fraction_bits) + kept as u64, exact)
    }

    /// Converts a double's bits. A NaN keeps the top of its payload, as in LLVM.
    fn narrow(self, double: u64) -> (u64, bool) {
        let sign = double >> 63 << (self.bits() - 1);
        let (exponent, fraction) = ((double >> 52 & 0x7FF) as i64, double & ((1 << 52) - 1));
        let lost = 52 - self.fraction_bits();
        let (magnitude, exact) = match exponent {
            0x7FF => (self.exponent_mask() | fraction >> lost, fraction >> lost << lost == fraction),
            0 => self.round(fraction.into(), -1074),
            _ => self.round((fraction | 1 << 52).into(), exponent - 1075),
        };
        (sign | magnitude, exact)
    }

    /// The bits of a literal of this kind, or why it has none.
    pub fn read(self, literal: &str) -> Result<u64, &'static str> {
        const MALFORMED: &str = "is not a literal";
        let hex = |digits: &str, bits: u32| {
            u64::from_str_radix(digits, 16).ok().filter(|value| bits == 64 || value >> bits == 0).ok_or(MALFORMED)
        };
        if let Some(digits) = literal.strip_prefix("f0x") {
            return hex(digits, self.bits());
        }
        if let Some(digits) = literal.strip_prefix("0xH") {
            return if self == Self::Half { hex(digits, 16) } else { Err(MALFORMED) };
        }
        if let Some(digits) = literal.strip_prefix("0x").filter(|digits| !digits.contains('.')) {
            let (bits, exact) = self.narrow(hex(digits, 64)?);
            return if exact { Ok(bits) } else { Err("has more precision or range than a value") };
        }
        let unsigned = literal.trim_start_matches(['-', '+']);
        let quiet = 1 << (self.fraction_bits() - 1);
        let payload = |prefix| Some(hex(unsigned.strip_prefix(prefix)?.strip_suffix(')')?, self.fraction_bits() - 1));
        let magnitude = match unsigned {
            "inf" => self.exponent_mask(),
            "qnan" => self.exponent_mask() | quiet,
            _ if let Some(payload) = payload("nan(0x") => self.exponent_mask() | quiet | payload?,
            _ if let Some(payload) = payload("snan(0x") => {
                self.exponent_mask() | Some(payload?).filter(|&it| it != 0).ok_or(MALFORMED)?
            }
            _ => match self.read_finite(unsigned).ok_or(MALFORMED)? {
                infinite if infinite == self.exponent_mask() => return Err("is too large for a value"),
                finite => finite,
            },
        };
        Ok(u64::from(literal.starts_with('-')) << (self.bits() - 1) | magnitude)
    }

    /// The literal that LLVM 3.7 prints: seven digits where they are exact, or else the bits.
    pub fn spell(self, bits: u64) -> String {
        let double = match self {
            Self::Half => return format!("0xH{bits:04X}"),
            // A cast could change a NaN's payload.
            Self::Float if f32::from_bits(bits as u32).is_nan() => {
                bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29
            }
            Self::Float => f64::from(f32::from_bits(bits as u32)).to_bits(),
            Self::Double => bits,
        };
        let decimal = format!("{:.6e}", f64::from_bits(double));
        match decimal.split_once('e').filter(|_| decimal.parse().map(f64::to_bits) == Ok(double)) {
            Some((digits, exponent)) => format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default()),
            None => format!("0x{double:X}"),
        }
    }

    fn read_finite(self, literal: &str) -> Option<u64> {
        let (whole, rest) = literal.split_once('.')?;
        if let Some(whole) = whole.strip_prefix("0x") {
            let (fraction, exponent) = rest.split_once(['p', 'P'])?;
            let fraction = fraction.trim_end_matches('0');
            let significand = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
            return Some(
                self.round(significand, i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64).0,
            );
        }
        Some(match self {
            Self::Float => literal.parse::<f32>().ok()?.to_bits().into(),
            _ => self.narrow(literal.parse::<f64>().ok()?.to_bits()).0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::FloatKind::{Double, Float, Half};

    #[test]
    fn every_spelling_gives_its_bits() {
        for (kind, literal, bits) in [
            (Float, "1.000000e+00", 0x3F80_0000),
            (Float, "-0.000000e+00", 0x8000_0000),
            (Float, "0.1", 0x3DCC_CCCD),
            (Float, "0x3FB99999A0000000", 0x3DCC_CCCD),
            (Float, "0x36A0000000000000", 1),
            (Float, "0x7FF4000000000000", 0x7FA0_0000),
            (Float, "0xFFF0000000000000", 0xFF80_0000),
            (Float, "f0x7FA00001", 0x7FA0_0001),
            (Float, "0x1.8p1", 0x4040_0000),
            (Float, "-inf", 0xFF80_0000),
            (Float, "+qnan", 0x7FC0_0000),
            (Float, "+nan(0x5)", 0x7FC0_0005),
            (Float, "-snan(0x1)", 0xFF80_0001),
            (Half, "0xH3C00", 0x3C00),
            (Half, "6.550400e+04", 0x7BFF),
            (Half, "5.960460e-08", 1),
            (Half, "2.049000e+03", 0x6800),
            (Double, "f0x3FDBD37A6F4DE9BE", 0x3FDB_D37A_6F4D_E9BE),
            (Double, "4.940656e-324", 1),
            (Double, "0x7FF0000000000001", 0x7FF0_0000_0000_0001),
        ] {
            assert_eq!(kind.read(literal), Ok(bits), "{kind} {literal}");
        }
    }

    #[test]
    fn a_literal_that_does_not_fit_is_refused() {
        for (kind, literal) in
            [(Float, "0x3FB999999999999A"), (Half, "1.0e5"), (Float, "0xH3C00"), (Float, "1"), (Half, "f0x12345")]
        {
            assert!(kind.read(literal).is_err(), "{kind} {literal}");
        }
    }
}
