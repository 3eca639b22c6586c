//! Any data in place of a shader's part gives an error or is dumped, checked and rebound, and any
//! PDB gives an error or its container. It takes containers, so that the fixtures are its seeds.
#![no_main]

use dxmeta::dxil::ResourceClass;
use dxmeta::report::Format;
use dxmeta::{Container, Input, PartName, RebindOptions, RootSignatureChange};

const LIBRARY: &[u8] = include_bytes!("../../tests/inputs/libraries/rays.dxil");
const SHADER: &[u8] = include_bytes!("../../tests/inputs/compiled/hull.dxil");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::binary("fuzz", bytes);
    let Ok(inner) = dxmeta::container_in_pdb(&input) else { return };
    let Ok(container) = Container::parse(inner.as_ref().unwrap_or(&input)) else { return };
    container.dump(Format::Json).unwrap();
    for (name, data) in container.parts().take(4) {
        match name {
            PartName::RDAT | PartName::VERS => graft(LIBRARY, name, data),
            PartName::PSV0 | PartName::ISG1 | PartName::PSG1 => graft(SHADER, name, data),
            _ => {}
        }
    }
});

fn graft(host: &[u8], name: PartName, data: &[u8]) {
    let (host, data) = (Input::binary("host", host), Input::binary("part", data));
    let mut container = Container::parse(&host).unwrap();
    if container.set(name, &data).is_err() {
        return;
    }
    let grafted = Input::binary("grafted", container.to_bytes().unwrap());
    _ = dxmeta::check(&grafted, None).map_err(|error| error.to_string());
    _ = dxmeta::reflect(&grafted);
    let mut options = RebindOptions::default();
    options.moves.shift(ResourceClass::Srv, 1);
    options.root_signature = RootSignatureChange::Drop;
    _ = dxmeta::rebind(&grafted, &options);
}
