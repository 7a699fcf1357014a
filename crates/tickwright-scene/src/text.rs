//! A file's bytes as text.

use crate::Error;

/// The text of a UTF-8 file, without its byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<&str, Error> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] =
        bytes
    {
        return Err(Error::new("the file is in UTF-16: save it as UTF-8"));
    }
    let text = std::str::from_utf8(bytes).map_err(|error| {
        Error::new("the text is not UTF-8: save the file as UTF-8")
            .on_line(line_at(bytes, error.valid_up_to()))
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub(crate) fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
