//! Any listing gives an error or a container whose bitcode reads back.
#![no_main]

use dxmeta::{BuildOptions, Container, Input, PartName};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A global with a section can supply any bytes as a part, up to 4 GiB of them.
    if bytes.windows(7).any(|word| word == b"section") {
        return;
    }
    if let Ok(built) =
        dxmeta::build(&Input::new("fuzz", bytes), &BuildOptions::default()).map_err(|error| error.to_string())
    {
        let built = Input::new("built", built);
        // A root signature alone has no program.
        if Container::parse(&built).unwrap().part(PartName::DXIL).is_ok() {
            dxmeta::disassemble(&built).unwrap();
        }
    }
});
