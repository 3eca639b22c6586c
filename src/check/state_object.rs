//! What D3D12 would find only when it makes a state object of a library.
//!
//! A name that the library does not define may come from another, so it is no fault.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostics, ErrorKind, Result, both, ensure, error};
use crate::dxil::{HitGroupType, Stage, SubobjectKind};
use crate::root_signature::{Coverage, RootSignature};
use crate::shader::{LibraryFunction, Shader, Subobject, SubobjectValue};

/// A local root signature that host code adds to a state object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LocalRootSignature {
    /// The root signature. It need not have the flag that marks it as local.
    pub signature: RootSignature,
    /// The shaders and hit groups that it is for; none makes it the default.
    pub exports: Vec<String>,
}

impl LocalRootSignature {
    /// One for these shaders and hit groups, or else for all that have no other.
    pub fn new(signature: RootSignature, exports: Vec<String>) -> Self {
        Self { signature, exports }
    }
}

/// What applies to a function.
#[derive(Clone, Copy)]
enum Applied<'s> {
    One(&'s Subobject),
    /// Several could, or one from another library.
    Unknown,
}

/// The subobjects of one kind, by what they apply to.
#[derive(Default)]
struct Associations<'s> {
    /// By the function's index.
    explicit: FxHashMap<usize, Applied<'s>>,
    default: Option<Applied<'s>>,
}

impl<'s> Associations<'s> {
    fn of(&self, function: usize) -> Option<Applied<'s>> {
        self.explicit.get(&function).copied().or(self.default)
    }
}

struct Library<'s> {
    shader: &'s Shader,
    /// Functions by both of their names. Overloads, which are no shaders, share one.
    functions: FxHashMap<&'s str, usize>,
    subobjects: FxHashMap<&'s str, &'s Subobject>,
}

/// The library's functions must be known. `global` and `locals` take the place of its own root signatures.
pub fn check(shader: &Shader, global: Option<&RootSignature>, locals: &[LocalRootSignature]) -> Result<()> {
    let mut faults = Diagnostics::default();
    let library = Library::new(shader, &mut faults);
    let mut signatures = FxHashMap::default();
    for subobject in &shader.subobjects {
        let result = library.subobject(subobject).map_err(|faults| faults.within(&format!("`{}`", subobject.name)));
        signatures.extend(faults.keep(result).flatten().map(|it| (subobject.name.as_str(), it)));
    }
    let kinds = [SubobjectKind::GlobalRootSignature, SubobjectKind::LocalRootSignature, SubobjectKind::ShaderConfig];
    let [globals, own_locals, configs] = kinds.map(|kind| library.associations(kind, &mut faults));
    let given_default = locals.iter().find(|it| it.exports.is_empty()).map(|it| &it.signature);
    let mut given = FxHashMap::default();
    for local in locals {
        given.extend(local.exports.iter().flat_map(|it| library.exported(it)).map(|it| (it, &local.signature)));
    }
    let mut coverages = Coverages::default();
    for (index, function) in shader.functions.iter().enumerate().filter(|it| is_in_state_object(it.1.stage)) {
        // `None` where it cannot be known.
        let own = |associations: &Associations| match associations.of(index) {
            Some(Applied::One(subobject)) => signatures.get(subobject.name.as_str()).map(Some),
            Some(Applied::Unknown) => None,
            None => Some(None),
        };
        let local = given.get(&index).copied().or(given_default).map(Some).or_else(|| own(&own_locals));
        if let (Some(global), Some(local)) = (global.or(own(&globals).flatten()), local) {
            let result = both(
                coverages.check(global, local, function, shader),
                global.check_heaps(function.features, function.span),
            );
            faults.keep(result.map_err(|faults| faults.within(&format!("`{}`", function.name))));
        }
        if let Some(Applied::One(config)) = configs.of(index) {
            sizes(function, config, &mut faults);
        }
    }
    faults.finish()
}

/// Works out each root signature's registers once, however many functions have it.
#[derive(Default)]
struct Coverages {
    known: FxHashMap<(*const RootSignature, u32), Coverage>,
    pairs: FxHashSet<[*const RootSignature; 2]>,
}

impl Coverages {
    fn check(
        &mut self,
        global: &RootSignature,
        local: Option<&RootSignature>,
        function: &LibraryFunction,
        shader: &Shader,
    ) -> Result<()> {
        let key = |signature| (ptr::from_ref(signature), function.stage as u32);
        for signature in [global].into_iter().chain(local) {
            self.known.entry(key(signature)).or_insert_with(|| Coverage::of(signature, function.stage));
        }
        let (outer, resources) =
            (&self.known[&key(global)], function.resources.iter().map(|&it| &shader.resources[it]));
        let Some(local) = local else { return outer.check(resources) };
        let inner = &self.known[&key(local)];
        if self.pairs.insert([global, local].map(ptr::from_ref)) {
            outer.check_disjoint(inner, function.span)?;
        }
        let (own, others): (Vec<_>, Vec<_>) = resources.partition(|it| inner.holds(it));
        both(inner.check(own.into_iter()), outer.check(others.into_iter())).map(drop)
    }
}

/// The library's local root signatures, as far as they are valid.
pub fn own_locals(shader: &Shader) -> Vec<RootSignature> {
    let read = |subobject: &Subobject| match &subobject.value {
        SubobjectValue::LocalRootSignature(bytes) => RootSignature::read_embedded(bytes, subobject.span).ok(),
        _ => None,
    };
    shader.subobjects.iter().filter_map(read).collect()
}

pub fn is_in_state_object(stage: Stage) -> bool {
    use Stage::*;
    matches!(stage, RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable | Node)
}

fn sizes(function: &LibraryFunction, config: &Subobject, faults: &mut Diagnostics) {
    let SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } = config.value else { return };
    // The parameter of a callable shader is no payload.
    let payload = function.payload_size.filter(|_| function.stage != Stage::Callable);
    let limits = [("payload", payload, max_payload_size), ("attributes", function.attribute_size, max_attribute_size)];
    for (what, size, most) in limits {
        if let Some(size) = size.filter(|&size| size > most) {
            let message =
                format!("`{}` has {size} bytes of {what}, but `{}` allows {most}", function.name, config.name);
            faults.add(error(function.span, message).also(config.span, "the limit").kind(ErrorKind::Mismatch));
        }
    }
}

impl<'s> Library<'s> {
    fn new(shader: &'s Shader, faults: &mut Diagnostics) -> Self {
        let mut functions = FxHashMap::default();
        for (index, function) in shader.functions.iter().enumerate() {
            functions.insert(function.mangled_name.as_str(), index);
            let known = functions.entry(function.name.as_str()).or_insert(index);
            *known = if function.stage == Stage::Library { *known } else { index };
        }
        let mut subobjects = FxHashMap::default();
        for subobject in &shader.subobjects {
            if let Some(first) = subobjects.insert(subobject.name.as_str(), subobject) {
                let message = format!("two subobjects are called `{}`", subobject.name);
                faults.add(error(subobject.span, message).also(first.span, "the first"));
            }
        }
        Self { shader, functions, subobjects }
    }

    /// Checks one by itself, and gives the root signature that it is, if it is one.
    fn subobject(&self, subobject: &Subobject) -> Result<Option<RootSignature>> {
        let at = subobject.span;
        match &subobject.value {
            SubobjectValue::GlobalRootSignature(bytes) | SubobjectValue::LocalRootSignature(bytes) => {
                let signature = RootSignature::read_embedded(bytes, at)?;
                let is_local = subobject.value.kind() == SubobjectKind::LocalRootSignature;
                let verb =
                    if is_local { "a local root signature needs" } else { "a global root signature cannot have" };
                ensure!(signature.is_local() == is_local, at, "{verb} the flag LOCAL_ROOT_SIGNATURE");
                return signature.check_size(at).map(|()| Some(signature));
            }
            SubobjectValue::HitGroup { ty, any_hit, closest_hit, intersection } => {
                let slots =
                    [(any_hit, Stage::AnyHit), (closest_hit, Stage::ClosestHit), (intersection, Stage::Intersection)];
                for (name, wanted) in slots.into_iter().filter_map(|(name, stage)| Some((name.as_ref()?, stage))) {
                    let stage = self.stage_of(name).unwrap_or(wanted);
                    ensure!(stage == wanted, at, "its {wanted} shader is `{name}`, which is {}", describe(stage));
                }
                let is_procedural = *ty == HitGroupType::ProceduralPrimitive;
                let verb = if is_procedural { "procedural primitives needs" } else { "triangles cannot have" };
                ensure!(intersection.is_some() == is_procedural, at, "a hit group of {verb} an intersection shader");
            }
            SubobjectValue::Association { subobject, exports } => {
                use SubobjectKind::*;
                let kind = self.subobjects.get(subobject.as_str()).map(|it| it.value.kind());
                ensure!(!matches!(kind, Some(HitGroup | Association)), at, "`{subobject}` cannot be associated");
                for (name, stage) in exports.iter().filter_map(|name| Some((name, self.stage_of(name)?))) {
                    // A function that is no shader takes part in the state object through its callers.
                    let fits =
                        is_in_state_object(stage) || stage == Stage::Library || kind == Some(GlobalRootSignature);
                    ensure!(fits, at, "it applies `{subobject}` to `{name}`, which is {}", describe(stage));
                }
            }
            // Host code can override these, so a value past D3D12's limits does no sure harm.
            _ => {}
        }
        Ok(None)
    }

    fn stage_of(&self, name: &str) -> Option<Stage> {
        self.functions.get(name).map(|&index| self.shader.functions[index].stage)
    }

    /// The functions that a name stands for: itself, or the shaders of a hit group.
    fn exported(&self, name: &str) -> Vec<usize> {
        let names = match self.subobjects.get(name).map(|it| &it.value) {
            Some(SubobjectValue::HitGroup { any_hit, closest_hit, intersection, .. }) => {
                [any_hit, closest_hit, intersection].map(Option::as_deref)
            }
            _ => [Some(name), None, None],
        };
        names.into_iter().filter_map(|name| self.functions.get(name?).copied()).collect()
    }

    fn associations(&self, kind: SubobjectKind, faults: &mut Diagnostics) -> Associations<'s> {
        let (mut found, mut named, mut defaults) = (Associations::default(), FxHashSet::default(), Vec::new());
        for association in &self.shader.subobjects {
            let SubobjectValue::Association { subobject: name, exports } = &association.value else { continue };
            named.insert(name.as_str());
            let applied = match self.subobjects.get(name.as_str()) {
                Some(subobject) if subobject.value.kind() == kind => Applied::One(subobject),
                Some(_) => continue,
                None => Applied::Unknown,
            };
            defaults.extend(exports.is_empty().then_some(applied));
            for function in exports.iter().flat_map(|it| self.exported(it)) {
                let known = found.explicit.entry(function).or_insert(applied);
                match (*known, applied) {
                    (Applied::One(old), Applied::One(new)) if old.value != new.value => {
                        let name = &self.shader.functions[function].name;
                        let message = format!("`{name}` is associated with both `{}` and `{}`", old.name, new.name);
                        faults.add(error(association.span, message).kind(ErrorKind::Mismatch));
                        *known = Applied::Unknown;
                    }
                    (Applied::Unknown, _) => *known = applied,
                    _ => {}
                }
            }
        }
        // One that no association names is a default too.
        let unnamed = self.shader.subobjects.iter().filter(|it| !named.contains(it.name.as_str()));
        defaults.extend(unnamed.filter(|it| it.value.kind() == kind).map(Applied::One));
        found.default = defaults.into_iter().reduce(|first, next| match (first, next) {
            (Applied::One(old), Applied::One(new)) if old.value == new.value => first,
            _ => Applied::Unknown,
        });
        found
    }
}

fn describe(stage: Stage) -> String {
    if stage == Stage::Library { "no shader".into() } else { format!("of stage {stage}") }
}
