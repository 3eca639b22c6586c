//! Any source type gives an error or words that decode.
#![no_main]

use dxmeta::dxil::ResourceProperties;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for size in [None, Some(16)] {
        if let Ok(properties) = ResourceProperties::from_source_type(text, size).map_err(|error| error.to_string()) {
            assert_eq!(ResourceProperties::encode(&properties.decode().unwrap()), Some(properties));
        }
    }
});
