//! A file's buffers. Each is fetched only if a collider's mesh lies in it.

use std::borrow::Cow;
use std::io;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::document::Document;
use super::item;
use crate::Error;

/// Fetches a file by its path from the scene's folder.
pub(super) type Beside<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(super) struct Buffers<'a> {
    document: &'a Document,
    binary_chunk: Option<&'a [u8]>,
    beside: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    fetched: Vec<Option<Cow<'a, [u8]>>>,
}

impl<'a> Buffers<'a> {
    pub fn new<'b: 'a>(document: &'a Document, binary_chunk: Option<&'a [u8]>, beside: Beside<'b>) -> Self {
        Self { document, binary_chunk, beside, fetched: vec![None; document.buffers.len()] }
    }

    /// Makes sure that [`get`](Self::get) has the buffer, and gives its length.
    pub fn fetch(&mut self, index: usize) -> Result<usize, Error> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        if let Some(bytes) = self.get(index) {
            return Ok(bytes.len());
        }
        let bytes: Cow<'_, [u8]> = match (&buffer.uri, self.binary_chunk) {
            (Some(uri), _) => {
                self.resolve(uri).map_err(|error| error.within(format_args!("buffer {index}")))?.into()
            }
            (None, Some(chunk)) if index == 0 => chunk.into(),
            (None, _) => return Err(self.document.no_data(&format!("buffer {index}"))),
        };
        let (found, stated) = (bytes.len() as u64, buffer.byte_length.0);
        if found < stated {
            return Err(Error::new(format!(
                "buffer {index} is cut off: it has {found} of its {stated} bytes"
            )));
        }
        Ok(self.fetched[index].insert(bytes).len())
    }

    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.fetched.get(index)?.as_deref()
    }

    fn resolve(&mut self, uri: &str) -> Result<Vec<u8>, Error> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return embedded(uri);
        }
        let path = relative_path(uri)?;
        (self.beside)(&path).map_err(|error| Error::new(format!("`{path}` can't be read: {error}")))
    }
}

fn embedded(uri: &str) -> Result<Vec<u8>, Error> {
    let (_, data) = uri.split_once(";base64,").ok_or_else(|| Error::new("its data URI is not in base64"))?;
    let data = percent_decode_str(data).decode_utf8_lossy();
    STANDARD_NO_PAD
        .decode(data.trim_end_matches('='))
        .map_err(|error| Error::new(format!("its data URI is damaged: {error}")))
}

/// The unescaped path of a relative URI, with `..` at its start alone.
fn relative_path(uri: &str) -> Result<String, Error> {
    let path = percent_decode_str(uri).decode_utf8_lossy();
    // A colon is a scheme's or a drive's.
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(Error::new(format!(
            "`{uri}` is outside the scene's folder: only relative paths are read"
        )));
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
