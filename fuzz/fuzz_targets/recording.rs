//! Whole files, and bare entries that get a right checksum. What is accepted must play.

#![no_main]

use tickwright::Recording;
use tickwright_scene::Simulation;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if bytes.starts_with(b"TWRC") { bytes.to_vec() } else { tickwright_fuzz::recording_of(bytes) };
    let Ok(recording) = Recording::recover(file) else { return };
    let whole = Recording::from_bytes(recording.to_bytes()).expect("what was recovered is whole");
    assert_eq!(whole.ticks(), recording.ticks());
    let mut simulation = Simulation::replay(&recording).expect("a recording that was accepted starts");
    for _ in 0..recording.ticks().min(4) {
        simulation.tick();
        simulation.divergence();
    }
});
