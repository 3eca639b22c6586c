//! The registers that a root signature binds, held against each other and against a shader's.

use super::generate::heap_flags;
use super::{ParameterKind, RootSignature, Visibility, flags_text};
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType, ShaderFlags, Stage};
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
            let meets = |other: &&Claim| other.visibility.meets(claim.visibility);
            if let Some(other) = furthest.iter().flatten().filter(meets).find(|other| other.end() >= claim.start()) {
                faults.add(
                    error(claim.span, format!("{} overlaps {}", claim.registers(), other.registers()))
                        .also(other.span, "bound here too")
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
        let (own, denial) = (Visibility::of(stage), Visibility::of(stage).denial());
        let (visible, hidden): (Vec<_>, Vec<_>) =
            self.claims().into_iter().partition(|it| [own, Visibility::All].contains(&it.visibility));
        let mut faults = Diagnostics::default();
        for resource in resources.iter().filter(|resource| resource.binding.register != Binding::UNASSIGNED) {
            let refuse = |why: String| error(resource.span, format!("{} {why}", resource.label_with_registers()));
            let needs_table = needs_table(&resource.ty);
            faults.add(match (covering(&visible, resource), covering(&hidden, resource)) {
                (None, None) => refuse("is not covered by the root signature".into())
                    .help("one parameter, range or static sampler must hold all of its registers"),
                (None, Some(claim)) => {
                    let visibility = claim.visibility;
                    refuse(format!("is bound with {visibility}, which a {stage} shader cannot see"))
                }
                _ if self.flags.intersects(denial) => {
                    refuse(format!("cannot be bound: the root signature has {}", flags_text(denial)))
                }
                (Some(claim), _) if claim.is_root_descriptor && needs_table => {
                    refuse("is bound by a root descriptor".into())
                        .help("textures, typed buffers and buffers with counters need a descriptor table")
                }
                _ => continue,
            });
        }
        faults.finish().map_err(|faults| faults.kind(ErrorKind::Binding))
    }

    /// Fails if a shader with these flags indexes a heap that this does not allow. The error points `at`.
    pub(crate) fn check_heaps(&self, flags: ShaderFlags, at: Span) -> Result<()> {
        let missing = heap_flags(flags) - self.flags;
        if missing.is_empty() {
            return Ok(());
        }
        let message =
            format!("the shader indexes a descriptor heap, but the root signature lacks {}", flags_text(missing));
        Err(error(at, message).help("add it to `RootFlags`").kind(ErrorKind::Binding))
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
