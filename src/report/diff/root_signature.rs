//! Changes in a root signature. Host code sets its parameters by index, so every one of them breaks it.

use super::pairing::{Paired, Pairing};
use super::{Changes, Or, heading};
use crate::dxil::ResourceClass;
use crate::report::facts::{Breaks, FactValue};
use crate::report::snapshot::EmbeddedRootSignature;
use crate::root_signature::schema::{ParameterData, RangeData, RootSignatureData, StaticSamplerData};

impl Changes<'_> {
    pub(super) fn root_signatures(
        &mut self,
        owner: &str,
        old: &Option<EmbeddedRootSignature>,
        new: &Option<EmbeddedRootSignature>,
    ) {
        use EmbeddedRootSignature::Decoded;
        let what = match (old, new) {
            _ if old == new => return,
            (Some(Decoded(old)), Some(Decoded(new))) => return self.root_signature(owner, old, new),
            (None, _) => "was added",
            (_, None) => "was removed",
            _ => "changed, and cannot be read",
        };
        self.add(true, format!("{}the root signature {what}", heading(owner)));
    }

    fn root_signature(&mut self, owner: &str, old: &RootSignatureData, new: &RootSignatureData) {
        let RootSignatureData { version, flags, dwords, parameters, static_samplers } = new;
        self.value(owner, "root signature version", &old.version, version, true);
        self.fact(owner, "root flags", &FactValue::Set(&old.flags), &FactValue::Set(flags), Breaks::Always);
        if !self.any(|changes| changes.parameters(owner, &old.parameters, parameters)) {
            self.value(owner, "root signature size in DWORDs", old.dwords, *dwords, true);
        }
        let label = |it: &StaticSamplerData| {
            let space = if it.space == 0 { String::new() } else { format!(", space{}", it.space) };
            format!("{}static sampler s{}{space}", heading(owner), it.register)
        };
        let pairs = Pairing::new(&old.static_samplers, static_samplers)
            .by(|it| (it.space, it.register, &it.visibility))
            .by(|it| (it.space, it.register));
        for pair in pairs.pairs() {
            match pair {
                Paired::Both(old, new) => self.facts(&label(new), old, new),
                Paired::Added(it) => self.add(true, format!("{} was added", label(it))),
                Paired::Removed(it) => self.add(true, format!("{} was removed", label(it))),
            }
        }
    }

    fn parameters(&mut self, owner: &str, old: &[ParameterData], new: &[ParameterData]) {
        let [old, new] = [old, new].map(|all| all.iter().map(|it| (spelling(it), it)).enumerate().collect::<Vec<_>>());
        let pairs =
            Pairing::new(&old, &new).by(|(index, it)| (index, &it.0)).by(|(_, it)| &it.0).by(|(index, _)| index);
        for pair in pairs.pairs() {
            let message = match pair {
                Paired::Both((from, old), (to, _)) if from != to => {
                    format!("{} moved from index {from} to {to}", old.0)
                }
                Paired::Both((_, old), (_, new)) if old.1 == new.1 => continue,
                Paired::Both((index, old), (_, new)) => format!("{index} changed from {} to {}", old.0, new.0),
                Paired::Added((index, it)) => format!("{} was added at index {index}", it.0),
                Paired::Removed((index, it)) => format!("{} was removed from index {index}", it.0),
            };
            self.add(true, format!("{}root parameter {message}", heading(owner)));
        }
    }
}

/// Much as in HLSL, without what is the default there.
fn spelling(parameter: &ParameterData) -> String {
    let (keyword, mut arguments, visibility) = match parameter {
        ParameterData::Table { visibility, ranges } => {
            ("DescriptorTable", ranges.iter().map(range).collect(), visibility)
        }
        ParameterData::Constants { visibility, register, space, count } => {
            let place = registers("CBV", *register, *space, &[]);
            ("RootConstants", [vec![format!("num32BitConstants={count}")], place].concat(), visibility)
        }
        ParameterData::Descriptor { visibility, class, register, space, flags } => {
            (class.as_str(), registers(class, *register, *space, flags), visibility)
        }
    };
    arguments.extend((!visibility.ends_with("_ALL")).then(|| format!("visibility={visibility}")));
    format!("{keyword}({})", arguments.join(", "))
}

fn range(RangeData { class, register, space, count, offset, flags }: &RangeData) -> String {
    let mut arguments = registers(class, *register, *space, flags);
    arguments.extend((*count != Some(1)).then(|| format!("numDescriptors={}", Or(*count, "unbounded"))));
    arguments.extend((*offset != Some(0)).then(|| format!("offset={}", Or(*offset, "none"))));
    format!("{class}({})", arguments.join(", "))
}

fn registers(class: &str, register: u32, space: u32, flags: &[String]) -> Vec<String> {
    // Root signatures call a cbuffer a CBV.
    let letter = class.parse().unwrap_or(ResourceClass::CBuffer).register_letter();
    let space = (space != 0).then(|| format!("space={space}"));
    let flags = (!flags.is_empty()).then(|| format!("flags={}", flags.join(" | ")));
    [format!("{letter}{register}")].into_iter().chain(space).chain(flags).collect()
}
