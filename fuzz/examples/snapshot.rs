//! Any text gives an error or a snapshot, which can be compared, written and read again.
#![no_main]

use dxmeta::Input;
use dxmeta::report::Snapshot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(snapshot) = Snapshot::read(&Input::new("fuzz", bytes)).map_err(|error| error.to_string()) else { return };
    assert_eq!(snapshot.diff(&snapshot), []);
    for pair in snapshot.shaders.windows(2) {
        Snapshot::new([pair[0].clone()]).diff(&Snapshot::new([pair[1].clone()]));
    }
    snapshot.write_json(std::io::sink()).unwrap();
});
