//! The registers that a root signature binds, held against each other and against a shader's.

use super::generate::heap_flags;
use super::{ParameterKind, RootFlags, RootSignature, Visibility, flags_text};
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::dxil::{FeatureFlags, ResourceClass, ResourceKind, ResourceType, Stage};
use crate::shader::{Binding, Resource};

#[derive(Clone, Copy)]
struct Claim {
    class: ResourceClass,
    binding: Binding,
    visibility: Visibility,
    is_root_descriptor: bool,
    span: Span,
}

impl Claim {
    fn start(&self) -> (ResourceClass, u32, u32) {
        (self.class, self.binding.space, self.binding.register)
    }

    fn end(&self) -> (ResourceClass, u32, u32) {
        (self.class, self.binding.space, self.binding.last_register())
    }

    fn registers(&self) -> String {
        self.binding.describe(self.class)
    }
}

impl RootSignature {
    /// Sorted by their first registers.
    fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        let mut claim = |class, [space, register, count]: [u32; 3], visibility, is_root_descriptor, span| {
            claims.push(Claim {
                class,
                binding: Binding { space, register, count },
                visibility,
                is_root_descriptor,
                span,
            });
        };
        for parameter in &self.parameters {
            let (visibility, span) = (parameter.visibility, parameter.span);
            match &parameter.kind {
                ParameterKind::Constants(it) => {
                    claim(ResourceClass::CBuffer, [it.space, it.register, 1], visibility, false, span)
                }
                &ParameterKind::Descriptor(it) => {
                    claim(it.ty.class(), [it.space, it.register, 1], visibility, true, span)
                }
                ParameterKind::Table(ranges) => {
                    for it in ranges {
                        claim(it.class, [it.space, it.register, it.count], visibility, false, it.span);
                    }
                }
            }
        }
        for it in &self.samplers {
            claim(ResourceClass::Sampler, [it.space, it.register, 1], it.visibility, false, it.span);
        }
        claims.sort_by_key(Claim::start);
        claims
    }

    pub(super) fn check_overlaps(&self) -> Result<()> {
        let mut faults = Diagnostics::default();
        let mut furthest: [Option<Claim>; Visibility::Mesh as usize + 1] = Default::default();
        for claim in self.claims() {
            let mut rivals = furthest.iter().flatten().filter(|other| other.visibility.meets(claim.visibility));
            if let Some(other) = rivals.find(|other| other.end() >= claim.start()) {
                let (first, second) = if other.span <= claim.span { (other, &claim) } else { (&claim, other) };
                faults.add(
                    error(second.span, format!("{} overlaps {}", second.registers(), first.registers()))
                        .also(first.span, "bound here too")
                        .help("bind each register once for each stage"),
                );
            }
            let own = &mut furthest[claim.visibility as usize];
            *own = own.filter(|own| own.end() > claim.end()).or(Some(claim));
        }
        faults.finish()
    }

    /// Fails for each of a shader's resources that this valid root signature does not bind. The
    /// errors point at the resources.
    pub(crate) fn check_covers(&self, stage: Stage, resources: &[Resource]) -> Result<()> {
        Coverage::of(self, stage).check(resources.iter())
    }

    /// Fails if a shader with these features indexes a heap that this does not allow. The error points `at`.
    pub(crate) fn check_heaps(&self, features: FeatureFlags, at: Span) -> Result<()> {
        let missing = heap_flags(features) - self.flags;
        if missing.is_empty() {
            return Ok(());
        }
        let message =
            format!("the shader indexes a descriptor heap, but the root signature lacks {}", flags_text(missing));
        Err(error(at, message).help("add it to `RootFlags`").kind(ErrorKind::Binding))
    }
}

/// The registers that a stage has from a valid root signature.
pub(crate) struct Coverage {
    stage: Stage,
    /// The flag that denies the stage access, if it is set.
    denial: RootFlags,
    visible: Vec<Claim>,
    hidden: Vec<Claim>,
}

impl Coverage {
    pub fn of(signature: &RootSignature, stage: Stage) -> Self {
        let own = Visibility::of(stage);
        let is_visible = |claim: &Claim| [own, Visibility::All].contains(&claim.visibility);
        let (visible, hidden) = signature.claims().into_iter().partition(is_visible);
        Self { stage, denial: signature.flags & own.denial(), visible, hidden }
    }

    /// Fails if a global and a local root signature both bind a register. The error points `at`.
    pub fn check_disjoint(&self, other: &Self, at: Span) -> Result<()> {
        let mut both = [&self.visible, &other.visible];
        both.sort_by_key(|claims| claims.len());
        let [few, many] = both;
        let is_met = |claim: &&Claim| {
            many.get(many.partition_point(|it| it.end() < claim.start())).is_some_and(|it| it.start() <= claim.end())
        };
        let Some(claim) = few.iter().find(is_met) else { return Ok(()) };
        let message = format!("the global and the local root signature overlap at {}", claim.registers());
        Err(error(at, message).kind(ErrorKind::Binding))
    }

    pub fn holds(&self, resource: &Resource) -> bool {
        covering(&self.visible, resource).is_some()
    }

    /// Fails for each resource that the stage cannot reach. The errors point at the resources.
    pub fn check<'r>(&self, resources: impl Iterator<Item = &'r Resource>) -> Result<()> {
        let mut faults = Diagnostics::default();
        for resource in resources.filter(|resource| resource.binding.register != Binding::UNASSIGNED) {
            let refuse = |why: String| error(resource.span, format!("{} {why}", resource.label_with_registers()));
            faults.add(match (covering(&self.visible, resource), covering(&self.hidden, resource)) {
                (None, None) => refuse("is not covered by the root signature".into())
                    .help("one parameter, range or static sampler must hold all of its registers"),
                (None, Some(claim)) => {
                    refuse(format!("is bound with {}, which a {} shader cannot see", claim.visibility, self.stage))
                }
                _ if !self.denial.is_empty() => {
                    refuse(format!("cannot be bound: the root signature has {}", flags_text(self.denial)))
                }
                (Some(claim), _) if claim.is_root_descriptor && needs_table(&resource.ty) => {
                    refuse("is bound by a root descriptor".into())
                        .help("textures, typed buffers and buffers with counters need a descriptor table")
                }
                _ => continue,
            });
        }
        faults.finish().map_err(|faults| faults.kind(ErrorKind::Binding))
    }
}

/// Whether a root descriptor, which is only an address, cannot bind it.
pub(super) fn needs_table(ty: &ResourceType) -> bool {
    ty.kind.is_typed()
        || ty.kind.is_feedback()
        || matches!(ty.kind, ResourceKind::TBuffer | ResourceKind::Sampler)
        || ty.has_counter
}

/// The claim that holds all of a resource's registers; the first one, of an unbounded array.
fn covering<'c>(claims: &'c [Claim], resource: &Resource) -> Option<&'c Claim> {
    let (class, Binding { space, register, count }) = (resource.ty.class, resource.binding);
    let last = if count == Binding::UNBOUNDED { register } else { resource.binding.last_register() };
    let before = &claims[..claims.partition_point(|claim| claim.start() <= (class, space, register))];
    before.last().filter(|claim| claim.end() >= (class, space, last))
}
