//! Each step of lowering gives an error or a module, whatever the input and the steps before it.
#![no_main]

use dxmeta::{BuildOptions, Filter, Input, Pass};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = Input::new("fuzz", bytes);
    _ = dxmeta::build(&input, &BuildOptions::default()).map_err(|error| error.to_string());
    // As in `tests/inputs/lower`, the first line names the steps, which can then come in any order.
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let Some(names) = str::from_utf8(first_line).ok().and_then(|line| line.strip_prefix("; passes: ")) else { return };
    let passes: Vec<Pass> = names.split(',').filter_map(|name| name.parse().ok()).take(8).collect();
    _ = Filter { passes, ..Filter::default() }.run(&input).map_err(|error| error.to_string());
});
