//! Gives mutated bytes the checksums that let them past a reader's first test.

/// A snapshot or a packet, with its last four bytes made right.
pub fn resealed(bytes: &[u8]) -> Vec<u8> {
    let message = &bytes[..bytes.len().saturating_sub(4)];
    [message, &crc32fast::hash(message).to_le_bytes()].concat()
}

/// A recording of one block, which holds these entries.
pub fn recording_of(entries: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(entries, 0);
    let length = (entries.len() as u32).to_le_bytes();
    let sum = crc32fast::hash(&[&length[..], &packed].concat());
    let head =
        [*b"TWRC", 1_u32.to_le_bytes(), (packed.len() as u32).to_le_bytes(), length, sum.to_le_bytes()];
    [head.as_flattened(), &packed].concat()
}
