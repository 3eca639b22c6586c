//! Any bitcode gives an error or a shader that can be shown and checked.
#![no_main]

use dxmeta::{Input, report};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::binary("fuzz", bytes);
    if let Ok(shader) = dxmeta::reflect(&input).map_err(|error| error.to_string()) {
        _ = (report::table(&shader), report::json_entry("fuzz", &shader));
        _ = dxmeta::check(&input, None).map_err(|error| error.to_string());
    }
});
