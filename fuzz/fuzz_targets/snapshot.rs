//! A snapshot's envelope, with a right checksum and with a wrong one. A forged world is not stepped: the sender of a
//! snapshot must be trusted.

#![no_main]

use tickwright::dim3::Snapshot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for bytes in [bytes, &tickwright_fuzz::resealed(bytes)] {
        if let Ok(snapshot) = Snapshot::from_bytes(bytes) {
            snapshot.hash();
        }
    }
});
