//! The bytes around a snapshot: the mark, the format, the build, the length, the deflated content and a checksum.

use crate::{Error, wire};

const MARK: &[u8; 4] = b"TWSN";
/// Raise it whenever what a snapshot holds is laid out otherwise.
const FORMAT: u32 = 1;
pub(crate) const MAX_BYTES: usize = 512 << 20;

pub(crate) fn refusal(cause: impl Into<String>) -> Error {
    Error::Unreadable { what: "snapshot", cause: cause.into() }
}

pub(crate) fn seal(build: &str, content: &[u8]) -> Result<Vec<u8>, Error> {
    if content.len() > MAX_BYTES {
        return Err(Error::Unsupported(format!("a snapshot can't be over {} MiB", MAX_BYTES >> 20)));
    }
    let mut bytes = MARK.to_vec();
    bytes.extend([FORMAT, build.len() as u32].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(build.as_bytes());
    bytes.extend((content.len() as u32).to_le_bytes());
    bytes.extend(wire::deflate(content));
    Ok(wire::seal(bytes))
}

pub(crate) fn open(build: &str, bytes: &[u8]) -> Result<Vec<u8>, Error> {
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
    if maker != build.as_bytes() {
        let maker = String::from_utf8_lossy(maker);
        return Err(refusal(format!("it was made by {maker:?}, and this build is {build:?}")));
    }
    let length = wire::take_u32(&mut rest).ok_or_else(damaged)? as usize;
    if length > MAX_BYTES {
        return Err(too_large());
    }
    wire::inflate(rest, length).ok_or_else(|| refusal("its content does not unpack"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_build_is_named() {
        let bytes = seal("one", b"content").unwrap();
        assert_eq!(open("one", &bytes).unwrap(), b"content");
        let error = open("other", &bytes).unwrap_err().to_string();
        assert!(error.contains(r#"made by "one", and this build is "other""#), "{error}");
    }

    #[test]
    fn a_false_length_is_refused_before_it_is_unpacked() {
        for (length, cause) in [(u32::MAX, "over the limit"), (3, "does not unpack")] {
            let mut bytes = wire::unseal(&seal("one", b"content").unwrap()).unwrap().to_vec();
            bytes[15..19].copy_from_slice(&length.to_le_bytes());
            assert!(open("one", &wire::seal(bytes)).unwrap_err().to_string().contains(cause));
        }
    }
}
