//! The bytes around a snapshot: the mark, the format, the maker, the length, the packed content and a checksum.

use std::io::{self, Read, Write};

use lzma_rust2::{Lzma2Options, Lzma2Reader, Lzma2Writer};

use crate::version::LIBRARY;
use crate::{Error, wire};

const MARK: &[u8; 4] = b"TWSN";
/// Raise it whenever what a snapshot holds is laid out otherwise, and go on reading each earlier one.
const FORMAT: u32 = 1;
const WINDOW: u32 = 4 << 20;
pub(crate) const MAX_BYTES: usize = 512 << 20;

fn build(engine: &str) -> String {
    format!("tickwright {LIBRARY} on {engine}")
}

pub(crate) fn refusal(cause: impl Into<String>) -> Error {
    Error::Unreadable { what: "snapshot", cause: cause.into() }
}

/// `engine` names the version of Rapier, in whose own layout most of the content is.
pub(crate) fn seal(engine: &str, content: &[u8]) -> Result<Vec<u8>, Error> {
    let build = build(engine);
    if content.len() > MAX_BYTES {
        return Err(Error::Unsupported(format!("a snapshot can't be over {} MiB", MAX_BYTES >> 20)));
    }
    let mut bytes = MARK.to_vec();
    bytes.extend([FORMAT, build.len() as u32].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(build.as_bytes());
    bytes.extend((content.len() as u32).to_le_bytes());
    pack(content, &mut bytes).expect("a vector takes any bytes");
    Ok(wire::seal(bytes))
}

/// Rapier repeats each pose in several of its sets, too far apart for deflate to see.
fn pack(content: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    let mut options = Lzma2Options::with_preset(2);
    options.lzma_options.dict_size = (content.len() as u32).clamp(4096, WINDOW);
    options.lzma_options.pb = 0;
    let mut writer = Lzma2Writer::new(out, options);
    writer.write_all(content)?;
    writer.finish().map(drop)
}

/// The content of what any release on this `engine` sealed.
pub(crate) fn open(engine: &str, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let too_large = || refusal(format!("it is over the limit of {} MiB", MAX_BYTES >> 20));
    let damaged = || refusal("it is damaged or cut off: its checksum is wrong");
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    if !bytes.starts_with(MARK) {
        return Err(refusal("it does not start as a snapshot does"));
    }
    let mut rest = wire::unseal(bytes).and_then(|message| message.get(MARK.len()..)).ok_or_else(damaged)?;
    let format = wire::take_u32(&mut rest).ok_or_else(damaged)?;
    if format != FORMAT {
        return Err(refusal(format!("it is of format {format}, and this build reads format {FORMAT}")));
    }
    let length = wire::take_u32(&mut rest).filter(|&length| length < 256).ok_or_else(damaged)?;
    let maker = rest.split_off(..length as usize).ok_or_else(damaged)?;
    if !maker.ends_with(format!(" on {engine}").as_bytes()) {
        let (maker, build) = (String::from_utf8_lossy(maker), build(engine));
        return Err(refusal(format!("it was made by {maker:?}, and this build is {build:?}")));
    }
    let length = wire::take_u32(&mut rest).ok_or_else(damaged)? as usize;
    if length > MAX_BYTES {
        return Err(too_large());
    }
    let mut content = Vec::new();
    let read = Lzma2Reader::new(rest, WINDOW, None).take(length as u64 + 1).read_to_end(&mut content);
    if read.is_ok_and(|read| read == length) {
        Ok(content)
    } else {
        Err(refusal("its content does not unpack"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_engine_is_named() {
        let bytes = seal("one", b"content").unwrap();
        assert_eq!(open("one", &bytes).unwrap(), b"content");
        let error = open("other", &bytes).unwrap_err().to_string();
        assert!(error.contains(" on one\", and this build is") && error.ends_with(" on other\""), "{error}");
    }

    #[test]
    fn a_false_length_is_refused_before_it_is_unpacked() {
        for (length, cause) in [(u32::MAX, "over the limit"), (3, "does not unpack")] {
            let mut bytes = wire::unseal(&seal("one", b"content").unwrap()).unwrap().to_vec();
            let place = 12 + build("one").len();
            bytes[place..place + 4].copy_from_slice(&length.to_le_bytes());
            assert!(open("one", &wire::seal(bytes)).unwrap_err().to_string().contains(cause));
        }
    }
}
