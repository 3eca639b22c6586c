//! Any container gives an error or can be dumped, edited and read again.
#![no_main]

use dxmeta::report::Format;
use dxmeta::{Container, Input, PartName};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::binary("fuzz", bytes);
    let Ok(mut container) = Container::parse(&input).map_err(|error| error.to_string()) else { return };
    _ = container.dump(Format::Text).map_err(|error| error.to_string());
    _ = dxmeta::check(&input, None).map_err(|error| error.to_string());
    _ = container.set(PartName::RTS0, &input);
    _ = container.strip_debug_info().and_then(|()| container.strip_reflection());
    container.sign();
    let edited = Input::binary("edited", container.to_bytes().unwrap());
    let edited = Container::parse(&edited).unwrap();
    assert!(edited.verify().is_ok() && edited.parts().eq(container.parts()));
});
