//! The flags of the finished shader, worked out from code that is not yet legalized.

mod atomics;
mod intrinsics;
mod scalars;
mod uav_loads;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use self::scalars::ScalarScan;
use self::uav_loads::UavLoads;
use super::flow::Flow;
use super::{Origin, Translation, target};
use crate::diagnostic::Result;
use crate::dxil::{ResourceClass, ResourceType, ShaderFlags, Stage, Version, records};
use crate::ir::Definitions;
use crate::shader::Target;
use crate::text::{GlobalId, GlobalKind, Module};

/// More UAVs than this need a flag.
const FEW_UAVS: u64 = 8;

pub struct FlagAnalysis<'s, 'm, 'a> {
    flow: &'s mut Flow<'m, 'a>,
    translation: &'s Translation<'a>,
    /// What every function has.
    everywhere: ShaderFlags,
    /// What the resources call for. An entry point has it all, since its record lists them all.
    of_resources: ShaderFlags,
    /// What each function has for the handles that it makes and the intrinsics that it calls.
    of_calls: FxHashMap<GlobalId, ShaderFlags>,
    scalars: ScalarScan<'m, 'a>,
    uav_loads: UavLoads<'a>,
}

/// The flags of a module as a whole, and of each function with a body, its callees' included, in text order.
pub struct FlagsByFunction {
    pub combined: ShaderFlags,
    pub functions: Vec<(GlobalId, ShaderFlags)>,
}

impl<'s, 'm, 'a> FlagAnalysis<'s, 'm, 'a> {
    pub fn new(flow: &'s mut Flow<'m, 'a>, translation: &'s Translation<'a>) -> Result<Self> {
        let (module, shader) = (flow.code.module, &translation.shader);
        let options = ModuleOptions::read(module)?;
        let of_resource = |ty: &ResourceType| resource_flags(ty, &shader.target, options.may_alias);
        let of_resources: ShaderFlags = shader.resources.iter().map(|resource| of_resource(&resource.ty)).collect();

        let mut everywhere = options.flags | uav_flags(translation);
        let listed = shader.resources.iter().zip(&translation.origins).filter(|it| matches!(it.1, Origin::List { .. }));
        everywhere.extend(listed.map(|(resource, _)| of_resource(&resource.ty)));
        if !shader.target.validator_at_least(1, 8) {
            everywhere |= of_resources & (ShaderFlags::RESOURCES_MAY_NOT_ALIAS | ShaderFlags::WRITEABLE_MSAA_TEXTURES);
        }
        for &entry in &translation.entry_functions {
            if module.function_attribute(entry, "optnone")?.is_some() {
                everywhere |= ShaderFlags::DISABLE_OPTIMIZATIONS;
            }
        }

        let scalars = ScalarScan::new(module);
        let mut of_calls = intrinsics::flags_by_function(flow, &scalars.types, translation)?;
        for calls in translation.calls.chunk_by(|a, b| a.function == b.function) {
            let flags = calls.iter().map(|call| of_resource(&shader.resources[call.resource].ty));
            of_calls.entry(calls[0].function).or_default().extend(flags);
        }
        let uav_loads = UavLoads::new(flow, translation, is_for_first_validator(module, translation)?)?;
        Ok(Self { flow, translation, everywhere, of_resources, of_calls, scalars, uav_loads })
    }

    /// Adds what `function`'s own code calls for, atomics aside. What `flags` has is not looked for again.
    fn add_own(&mut self, function: GlobalId, flags: &mut ShaderFlags) -> Result<()> {
        *flags |= self.of_calls.get(&function).copied().unwrap_or_default();
        self.scalars.add(function, flags)?;
        if !flags.contains(ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS)
            && self.uav_loads.start_in(function, &mut self.flow.code)?
        {
            *flags |= ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS;
        }
        Ok(())
    }

    /// The flags of all code that can run, and the resources on which it uses 64-bit atomics.
    pub fn of_shader(mut self) -> Result<(ShaderFlags, BTreeSet<usize>)> {
        let (module, reach) = (self.flow.code.module, self.flow.code.reach);
        let functions: Vec<_> = module.globals(GlobalKind::Definition).filter(|&it| reach.runs(it)).collect();
        let mut flags = self.everywhere | self.of_resources;
        self.scalars.types.widens_arithmetic = !flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE);
        functions.iter().try_for_each(|&function| self.add_own(function, &mut flags))?;
        if !flags.contains(ShaderFlags::INT64_OPS) {
            return Ok((flags, BTreeSet::new()));
        }
        let atomics = atomics::find(self.flow, self.translation, &functions)?;
        flags.extend(atomics.flags.into_values());
        Ok((flags, atomics.resources))
    }

    pub fn of_each_function(mut self) -> Result<FlagsByFunction> {
        let (module, reach) = (self.flow.code.module, self.flow.code.reach);
        let functions: Vec<_> = module.globals(GlobalKind::Definition).collect();
        let mut flags = vec![self.everywhere; module.global_count()];
        for &function in &functions {
            match reach.keeps(function) {
                true => self.add_own(function, &mut flags[function.index()])?,
                false => _ = self.scalars.add(function, &mut flags[function.index()]),
            }
        }
        let may_be_atomic = |it: &GlobalId| reach.keeps(*it) && flags[it.index()].contains(ShaderFlags::INT64_OPS);
        let with_wide_integers: Vec<_> = functions.iter().copied().filter(may_be_atomic).collect();
        for (function, gained) in atomics::find(self.flow, self.translation, &with_wide_integers)?.flags {
            flags[function.index()] |= gained;
        }
        if self.translation.shader.target.stage != Stage::Library {
            self.translation.entry_functions.iter().for_each(|entry| flags[entry.index()] |= self.of_resources);
        }
        // A function returns to the list only when it gains a flag, so recursion does no harm.
        let mut pending = functions.clone();
        while let Some(callee) = pending.pop() {
            let gained = flags[callee.index()];
            for caller in module.uses_of(callee)?.iter().map(|reference| reference.function) {
                if !flags[caller.index()].contains(gained) {
                    flags[caller.index()] |= gained;
                    pending.push(caller);
                }
            }
        }
        let mut combined = self.everywhere | self.of_resources | self.translation.shader.flags;
        combined.extend(functions.iter().filter(|&&it| reach.keeps(it)).map(|it| flags[it.index()]));
        Ok(FlagsByFunction { combined, functions: functions.into_iter().map(|it| (it, flags[it.index()])).collect() })
    }
}

/// Whether the module itself asks for validator 1.0. Translating writes that version where none is
/// stated, so in a finished module only the recorded flags tell.
fn is_for_first_validator(module: &Module, translation: &Translation) -> Result<bool> {
    let stated = target::version(module, records::VALIDATOR_VERSION)?.map(|version| version.0);
    let is_recorded = translation.shader.flags.contains(ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS);
    Ok(stated == Some(Version::new(1, 0)) && (is_recorded || !super::is_finished(module)?))
}

fn resource_flags(ty: &ResourceType, target: &Target, may_alias: bool) -> ShaderFlags {
    let (mut flags, is_uav) = (ShaderFlags::empty(), ty.class == ResourceClass::Uav);
    flags.set(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, ty.kind.is_raw_or_structured());
    flags.set(ShaderFlags::ROVS, is_uav && ty.rasterizer_ordered);
    flags.set(ShaderFlags::WRITEABLE_MSAA_TEXTURES, is_uav && ty.kind.is_multisampled());
    flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, is_uav && !may_alias && target.dxil >= Version::new(1, 7));
    flags
}

/// The flags that depend on how many UAVs there are.
fn uav_flags(translation: &Translation) -> ShaderFlags {
    let target = &translation.shader.target;
    let slots = |count: u32| if target.validator_at_least(1, 6) { count.into() } else { 1 };
    let uavs: u64 = translation.shader.resources_of(ResourceClass::Uav).map(|uav| slots(uav.binding.count)).sum();
    let stage_needs_flag = match target.stage {
        Stage::Compute | Stage::Pixel => false,
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry => true,
        _ => !target.validator_at_least(1, 8),
    };
    let mut flags = ShaderFlags::empty();
    flags.set(ShaderFlags::MAX_64_UAVS, uavs > FEW_UAVS);
    flags.set(ShaderFlags::UAVS_AT_EVERY_STAGE, uavs > 0 && stage_needs_flag);
    flags
}

/// The compiler options that clang records in `!llvm.module.flags`.
#[derive(Default)]
struct ModuleOptions {
    flags: ShaderFlags,
    may_alias: bool,
}

impl ModuleOptions {
    fn read(module: &Module) -> Result<Self> {
        let mut options = Self::default();
        for entry in module.named_metadata("llvm.module.flags")?.iter().flat_map(|list| list.iter()) {
            let entry = module.tuple(entry, "a module flag")?;
            let [_, key, value] = entry.exactly("a module flag")?;
            let key = key.string("the key of a module flag")?;
            let is_set = || Ok::<_, crate::diagnostic::Diagnostics>(value.u64(&format!("`{key}`"))? != 0);
            match key {
                "dx.disable_optimizations" => options.flags.set(ShaderFlags::DISABLE_OPTIMIZATIONS, is_set()?),
                "dx.nativelowprec" => options.flags.set(ShaderFlags::NATIVE_LOW_PRECISION_MODE, is_set()?),
                "dx.allresourcesbound" => options.flags.set(ShaderFlags::ALL_RESOURCES_BOUND, is_set()?),
                "dx.resmayalias" => options.may_alias = is_set()?,
                _ => {}
            }
        }
        Ok(options)
    }
}
