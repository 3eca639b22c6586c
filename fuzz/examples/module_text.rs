//! Any text gives an error or a module, and translating that module again changes nothing.
#![no_main]

use dxmeta::{Filter, Input, Pass};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::new("fuzz", bytes);
    let printers = Filter { passes: vec![Pass::PrintShaderFlags, Pass::PrintResources], ..Filter::default() };
    _ = printers.run(&input).map_err(|error| error.to_string());
    _ = dxmeta::check(&input, None).map_err(|error| error.to_string());
    if let Ok(once) = dxmeta::translate(&input) {
        assert_eq!(dxmeta::translate(&Input::new("again", once.as_str())).unwrap(), once);
    }
});
