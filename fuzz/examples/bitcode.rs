//! Any bitcode gives an error or a listing, and a listing that builds comes back as it was.
#![no_main]

use dxmeta::{BuildOptions, Input, report};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::binary("fuzz", bytes);
    if let Ok(shader) = dxmeta::reflect(&input).map_err(|error| error.to_string()) {
        let snapshot = report::Snapshot::new([report::ShaderData::new("fuzz", &shader)]);
        _ = (report::table(&shader), snapshot.write_json(std::io::sink()));
        _ = dxmeta::check(&input, None).map_err(|error| error.to_string());
    }
    let build = |listing: String| dxmeta::build(&Input::new("listing", listing), &BuildOptions::default());
    // A global with a section can supply any bytes as a part, up to 4 GiB of them.
    let listing = dxmeta::disassemble(&input).ok().filter(|listing| !listing.contains("section"));
    if let Some(built) = listing.and_then(|listing| build(listing).ok()) {
        let listing = dxmeta::disassemble(&Input::new("built", built.clone())).unwrap();
        assert!(build(listing).unwrap() == built);
    }
});
