//! What a scene may read from the file system.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::limits;

pub(crate) const OUTSIDE: &str =
    "it is outside the scene's folder, and no other folder that holds it was allowed";

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    // Asked before the file is opened: opening a pipe would wait for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    limits::size(metadata.len(), most).map_err(io::Error::other)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The files that one scene names, which share the limit on a file's size.
pub(crate) struct Neighbours<'a> {
    pub folder: &'a Path,
    /// Canonical paths, beside `folder`.
    pub allowed: &'a [PathBuf],
    pub bytes_read: u64,
}

impl Neighbours<'_> {
    pub fn read(&mut self, relative: &str) -> io::Result<Vec<u8>> {
        let outside = || io::Error::other(OUTSIDE);
        let is_allowed = |file: &Path| self.allowed.iter().any(|folder| file.starts_with(folder));
        let folder = self.folder.canonicalize()?;
        // Checked by its name first, so that an error never reveals whether a file outside exists.
        let named = relative.split('/').fold(folder.clone(), |path, part| match part {
            ".." => path.parent().map_or(path.clone(), Path::to_owned),
            _ => path.join(part),
        });
        let within = |file: PathBuf| Some(file).filter(|file| file.starts_with(&folder) || is_allowed(file));
        let file = within(within(named).ok_or_else(outside)?.canonicalize()?).ok_or_else(outside)?;
        self.bytes_read += fs::metadata(&file)?.len();
        limits::size(self.bytes_read, limits::FILE_BYTES)
            .map_err(|error| io::Error::other(format!("with the other buffers, {error}")))?;
        read(&file, limits::FILE_BYTES)
    }
}
