//! The header for C and C++ that a [`SourcePlan`] stands for.

use std::io::{self, Write};

use md5::{Digest, Md5};
use rustc_hash::FxHashSet;

use super::names::{Namespace, upper_snake_case};
use super::plan::SourcePlan;
use super::records::{SourceRecord, Unit};
use super::{NOTICE, comment};
use crate::report::written;

/// The keywords of both languages, then what compilers, the standard headers and `windows.h` define as macros.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await \
    co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert decltype \
    default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long \
    mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch template \
    this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void \
    volatile while xor xor_eq \
    DXMETA_ASSERT NULL complex errno i386 linux noreturn offsetof stderr stdin stdout sun unix unreachable \
    CONST DELETE ERROR FALSE IN INFINITE INFINITY NAN OPAQUE OPTIONAL OUT TRANSPARENT TRUE VOID WIN32 far hyper \
    interface near pascal small";

const PREAMBLE: &str = "
#include <stddef.h>
#include <stdint.h>

#ifndef DXMETA_ASSERT
#ifdef __cplusplus
#define DXMETA_ASSERT(holds) static_assert(holds, #holds)
#else
#define DXMETA_ASSERT(holds) _Static_assert(holds, #holds)
#endif
#endif
";

fn is_reserved(name: &str) -> bool {
    let limits = ["INT", "UINT", "SIZE_", "PTRDIFF_", "SIG_ATOMIC_", "WCHAR_", "WINT_"];
    let is_limit =
        limits.iter().any(|it| name.starts_with(it)) && ["_MIN", "_MAX", "_WIDTH"].iter().any(|it| name.ends_with(it));
    // POSIX keeps `_t` for types.
    is_limit || name.ends_with("_t") || RESERVED.split_ascii_whitespace().any(|word| word == name)
}

pub fn write(output: &mut dyn Write, plans: &[SourcePlan]) -> io::Result<()> {
    writeln!(output, "/* {NOTICE} */")?;
    output.write_all(PREAMBLE.as_bytes())?;
    let prefixes = Namespace::new(&|_| false).name_all(plans.iter().map(|plan| upper_snake_case(&plan.name)));
    // A macro hides every other use of its name, so they are named first.
    let mut scope = Namespace::new(&is_reserved);
    let constants = plans
        .iter()
        .zip(&prefixes)
        .map(|(plan, prefix)| scope.name_all(plan.constants.iter().map(|(name, _)| format!("{prefix}_{name}"))));
    let constants: Vec<_> = constants.collect();
    let macros: FxHashSet<_> = constants.iter().flatten().map(String::as_str).collect();
    let is_taken = |name: &str| macros.contains(name) || is_reserved(name);
    for ((plan, prefix), constants) in plans.iter().zip(&prefixes).zip(&constants) {
        let types = scope.name_all(plan.records.iter().map(|it| format!("{}_{}", prefix.to_lowercase(), it.name)));
        let body = written(|body| {
            constants
                .iter()
                .zip(&plan.constants)
                .try_for_each(|(name, (_, value))| writeln!(body, "#define {name} {value}u"))?;
            plan.records.iter().zip(&types).try_for_each(|(it, name)| record(body, it, name, &types, &is_taken))
        });
        // Shaders in other headers may have the same name. Then they must clash, not hide one another.
        let digest: String = Md5::digest(&body)[..4].iter().map(|byte| format!("{byte:02X}")).collect();
        writeln!(output, "\n/* {}, for {} */", comment(&plan.name), plan.profile)?;
        writeln!(output, "#ifndef DXMETA_{prefix}_{digest}\n#define DXMETA_{prefix}_{digest}\n\n{body}\n#endif")?;
    }
    Ok(())
}

fn record(
    output: &mut dyn Write,
    record: &SourceRecord,
    name: &str,
    types: &[String],
    is_taken: &dyn Fn(&str) -> bool,
) -> io::Result<()> {
    let names =
        Namespace::new(&|field| field == name || is_taken(field)).name_all(record.fields.iter().map(|it| &it.name));
    if record.is_packed {
        write!(output, "\n#pragma pack(push, {})", record.alignment)?;
    }
    writeln!(output, "\ntypedef struct {name} {{")?;
    for (field, name) in record.fields.iter().zip(&names) {
        let unit = match field.unit {
            Unit::Unsigned(size) => format!("uint{}_t", 8 * size),
            Unit::Signed(size) => format!("int{}_t", 8 * size),
            Unit::Float(size) => if size == 8 { "double" } else { "float" }.into(),
            Unit::Record(index) => format!("struct {}", types[index]),
        };
        let lengths: String = field.dimensions.iter().map(|length| format!("[{length}]")).collect();
        let description = field.description().map_or(String::new(), |text| format!(" /* {text} */"));
        writeln!(output, "    {unit} {name}{lengths};{description}")?;
    }
    writeln!(output, "}} {name};{}", if record.is_packed { "\n#pragma pack(pop)" } else { "" })?;
    writeln!(output, "DXMETA_ASSERT(sizeof({name}) == {});", record.size)?;
    let mut fields = record.fields.iter().zip(&names);
    fields.try_for_each(|(field, field_name)| {
        writeln!(output, "DXMETA_ASSERT(offsetof({name}, {field_name}) == {});", field.offset)
    })
}
