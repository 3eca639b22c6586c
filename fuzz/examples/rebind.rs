//! Any file gives an error, or has its registers moved to where they were asked to go.
#![no_main]

use dxmeta::dxil::ResourceClass;
use dxmeta::shader::Binding;
use dxmeta::{Input, RebindOptions, RootSignatureChange};

const SHIFT: u32 = 3;

fn registers(input: &Input, shift: u32) -> Option<Vec<(ResourceClass, u32, u32)>> {
    let resources = dxmeta::reflect(input).ok()?.resources;
    let placed = resources.iter().filter(|it| it.binding.register != Binding::UNASSIGNED);
    let mut all = Vec::from_iter(placed.map(|it| (it.ty.class, it.binding.space, it.binding.register + shift)));
    all.sort();
    Some(all)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = RebindOptions::default();
    options.root_signature = RootSignatureChange::Drop;
    for class in [ResourceClass::Srv, ResourceClass::Uav, ResourceClass::CBuffer, ResourceClass::Sampler] {
        options.moves.shift(class, SHIFT.into());
    }
    let input = Input::new("fuzz", bytes);
    let Ok(moved) = dxmeta::rebind(&input, &options).map_err(|error| error.to_string()) else { return };
    if let Some(wanted) = registers(&input, SHIFT) {
        assert_eq!(registers(&Input::new("moved", moved), 0), Some(wanted));
    }
});
