//! Any text or part gives an error, or a root signature whose text and bytes give it back.
#![no_main]

use dxmeta::root_signature::RootSignature;
use dxmeta::{Input, RootSignatureOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(signature) = RootSignature::parse(&Input::binary("fuzz", bytes)).map_err(|error| error.to_string()) else {
        return;
    };
    assert_eq!(RootSignature::parse(&Input::binary("part", signature.to_part().unwrap())).unwrap(), signature);
    let (text, mut options) = (signature.to_string(), RootSignatureOptions::default());
    options.version = Some(signature.version);
    // Text has no infinity, so the bytes of a part may differ.
    assert_eq!(RootSignature::parse_with(&Input::new("text", text.as_bytes()), &options).unwrap().to_string(), text);
    signature.to_json();
});
