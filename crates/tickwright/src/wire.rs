//! Values as bytes, through postcard, and a CRC-32 to detect damage.

use serde::Serialize;

/// Appends a value. It fails only where the value refuses to be serialized, as a custom shape does.
pub(crate) fn try_write(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), postcard::Error> {
    postcard::to_extend(value, Sink(out)).map(drop)
}

/// Appends one of our own values, none of which refuses.
pub(crate) fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    try_write(value, out).expect("plain data serializes");
}

struct Sink<'a>(&'a mut Vec<u8>);

impl Extend<u8> for Sink<'_> {
    fn extend<T: IntoIterator<Item = u8>>(&mut self, bytes: T) {
        self.0.extend(bytes);
    }
}

/// Reads a value that takes all of `bytes`.
pub(crate) fn read<'a, T: serde::Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

/// Takes a little-endian number off the front.
pub(crate) fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u32::from_le_bytes(*number))
}

/// Ends a message with its checksum.
pub(crate) fn seal(mut message: Vec<u8>) -> Vec<u8> {
    message.extend(crc32fast::hash(&message).to_le_bytes());
    message
}

/// A message without its checksum, if that is right.
pub(crate) fn unseal(sealed: &[u8]) -> Option<&[u8]> {
    let (message, sum) = sealed.split_last_chunk()?;
    (crc32fast::hash(message) == u32::from_le_bytes(*sum)).then_some(message)
}
