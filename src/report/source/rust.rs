//! The Rust that a [`SourcePlan`] stands for.

use std::io::{self, Write};

use super::names::{Namespace, upper_snake_case};
use super::plan::SourcePlan;
use super::records::{DeclaredField, SourceRecord, Unit};
use super::{NOTICE, comment};

const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// What the code below refers to, and what a module beside it would hide from its user.
const PRELUDE: &str = "core std f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 bool isize usize str";

fn is_keyword(name: &str) -> bool {
    KEYWORDS.split_ascii_whitespace().any(|keyword| keyword == name)
}

fn is_reserved_item(name: &str) -> bool {
    is_keyword(name) || PRELUDE.split(' ').any(|item| item == name)
}

pub fn write(output: &mut dyn Write, plans: &[SourcePlan]) -> io::Result<()> {
    writeln!(output, "// {NOTICE}")?;
    let modules = Namespace::new(&is_reserved_item)
        .name_all(plans.iter().map(|plan| upper_snake_case(&plan.name).to_lowercase()));
    for (plan, module) in plans.iter().zip(modules) {
        writeln!(output, "\n/// `{}`, for {}.", comment(&plan.name), plan.profile)?;
        writeln!(output, "#[allow(dead_code, missing_docs, nonstandard_style, clippy::all, clippy::pedantic)]")?;
        writeln!(output, "pub mod {module} {{")?;
        let constants = Namespace::new(&is_reserved_item).name_all(plan.constants.iter().map(|it| &it.0));
        for (name, (_, value)) in constants.iter().zip(&plan.constants) {
            writeln!(output, "    pub const {name}: u32 = {value};")?;
        }
        let types = Namespace::new(&is_reserved_item).name_all(plan.records.iter().map(|it| &it.name));
        plan.records.iter().zip(&types).try_for_each(|(it, name)| record(output, it, name, &types))?;
        writeln!(output, "}}")?;
    }
    Ok(())
}

fn record(output: &mut dyn Write, record: &SourceRecord, name: &str, types: &[String]) -> io::Result<()> {
    let names = Namespace::new(&is_keyword).name_all(record.fields.iter().map(|it| &it.name));
    let fields = || record.fields.iter().zip(&names);
    let packing = if record.is_packed { format!(", packed({})", record.alignment) } else { String::new() };
    writeln!(
        output,
        "\n    #[derive(Clone, Copy, Debug, PartialEq)]\n    #[repr(C{packing})]\n    pub struct {name} {{"
    )?;
    for (field, name) in fields() {
        field.description().map_or(Ok(()), |text| writeln!(output, "        /// `{text}`"))?;
        let unit = match field.unit {
            Unit::Unsigned(size) => format!("u{}", 8 * size),
            Unit::Signed(size) => format!("i{}", 8 * size),
            Unit::Float(size) => format!("f{}", 8 * size),
            Unit::Record(index) => types[index].clone(),
        };
        writeln!(output, "        pub {name}: {},", arrays(&unit, field))?;
    }
    writeln!(output, "    }}\n\n    impl {name} {{\n        pub const ZERO: Self = Self {{")?;
    for (field, name) in fields() {
        let zero = match field.unit {
            Unit::Unsigned(_) | Unit::Signed(_) => "0".into(),
            Unit::Float(_) => "0.0".into(),
            Unit::Record(index) => format!("{}::ZERO", types[index]),
        };
        writeln!(output, "            {name}: {},", arrays(&zero, field))?;
    }
    writeln!(output, "        }};\n    }}\n\n    impl core::default::Default for {name} {{")?;
    writeln!(output, "        fn default() -> Self {{\n            Self::ZERO\n        }}\n    }}\n")?;
    writeln!(output, "    const _: () = {{\n        assert!(core::mem::size_of::<{name}>() == {});", record.size)?;
    for (field, field_name) in fields() {
        writeln!(output, "        assert!(core::mem::offset_of!({name}, {field_name}) == {});", field.offset)?;
    }
    writeln!(output, "    }};")
}

/// A type and a value nest alike.
fn arrays(unit: &str, field: &DeclaredField) -> String {
    let closing: String = field.dimensions.iter().rev().map(|length| format!("; {length}]")).collect();
    format!("{}{unit}{closing}", "[".repeat(field.dimensions.len()))
}
