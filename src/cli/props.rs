//! `dxmeta props`.

use std::fmt::Write;

use clap::Subcommand;
use dxmeta::dxil::ResourceProperties;

use super::failure::{Failure, Outcome};
use super::files;

#[derive(Subcommand)]
pub enum Command {
    /// Describe the two words of an `annotateHandle`
    Decode {
        /// Two words, decimal, negative or hex; or the IR constant that holds them
        #[arg(value_name = "WORD", num_args = 1..=2, required = true, allow_hyphen_values = true)]
        words: Vec<String>,
    },
    /// Give the words for an HLSL type
    Encode {
        /// Such as 'RWTexture2D<unorm float4>'
        #[arg(value_name = "TYPE")]
        ty: String,
        /// The size of the struct that the type names
        #[arg(long, value_name = "BYTES")]
        size: Option<u32>,
    },
    /// Merge an annotation with a later one on the same handle
    Merge {
        /// The two words of the earlier annotation, then those of the later
        #[arg(value_name = "WORD", num_args = 4, required = true, allow_negative_numbers = true, value_parser = word)]
        words: Vec<u32>,
    },
}

/// A listing has commas between the words, so one may trail.
fn word(text: &str) -> Result<u32, String> {
    let digits = text.trim().trim_end_matches(',');
    let number = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or(digits.parse().ok().map(i32::cast_unsigned)),
    };
    number.ok_or_else(|| format!("`{text}` is not a 32-bit number"))
}

impl Command {
    pub fn run(self) -> Outcome {
        let properties = match self {
            Self::Decode { words } => match words.as_slice() {
                [first, second] => ResourceProperties::from_words([
                    word(first).map_err(Failure::Usage)?,
                    word(second).map_err(Failure::Usage)?,
                ]),
                [only] if word(only).is_err() => ResourceProperties::from_constant(only)?,
                _ => return Err(Failure::Usage("resource properties have two words".into())),
            },
            Self::Encode { ty, size } => ResourceProperties::from_source_type(&ty, size)?,
            Self::Merge { words } => {
                let [earlier, later] = [0, 2].map(|at| ResourceProperties::from_words([words[at], words[at + 1]]));
                earlier
                    .merge(later)
                    .map_err(|conflict| Failure::Other(format!("{earlier} and {later} cannot merge: {conflict}")))?
            }
        };
        files::print(&describe(properties))?;
        match properties.decode() {
            // `zeroinitializer` is how DXC writes that nothing is known.
            None if properties != ResourceProperties::default() => {
                Err(Failure::Other("these words describe no resource".into()))
            }
            _ => Ok(()),
        }
    }
}

fn describe(properties: ResourceProperties) -> String {
    let [first, second] = properties.words();
    let mut text = format!("{properties}\nwords: {first} {second} ({first:#010x} {second:#010x})\n");
    _ = writeln!(text, "constant: {}", properties.to_constant());
    if let Some(class) = properties.class() {
        _ = writeln!(text, "class: {class}");
        properties.fields().for_each(|field| _ = writeln!(text, "{field}: {}", properties.describe(field)));
        _ = writeln!(text, "element_stride: {}", properties.element_stride());
    }
    text
}
