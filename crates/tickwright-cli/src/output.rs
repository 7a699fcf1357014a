//! Where output goes. A file appears whole, when it is finished, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tempfile::TempPath;

use crate::failure::Failure;
use crate::terminal;

pub struct Output {
    name: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
    /// The draft that is being written, and the file that it will replace.
    draft: Option<(TempPath, PathBuf)>,
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// One spelling for all paths to the same file, whether or not it exists yet.
pub fn resolved(path: &Path) -> PathBuf {
    let in_folder =
        || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

impl Output {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::try_open(path).map_err(|error| Failure::writing(path, &error))
    }

    fn try_open(path: &Path) -> io::Result<Self> {
        let new = |name: &Path, writer: Box<dyn Write>, draft| Self {
            name: name.to_owned(),
            writer: BufWriter::with_capacity(1 << 16, writer),
            draft,
        };
        if is_standard_output(path) {
            return Ok(new(Path::new("standard output"), Box::new(io::stdout().lock()), None));
        }
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A pipe or a device can't be replaced.
            return Ok(new(path, Box::new(File::create(path)?), None));
        }
        let target = resolved(path);
        let folder = target.parent().unwrap_or(Path::new("."));
        fs::metadata(folder)?;
        // Made as any new file is, where a temporary one would be for its owner's eyes only.
        let draft =
            tempfile::Builder::new().prefix(".tickwright-").make_in(folder, |path| File::create_new(path))?;
        let (file, draft) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(new(path, Box::new(file), Some((draft, target))))
    }

    pub fn whole(path: &Path, text: &str) -> Result<(), Failure> {
        Self::open(path)?.finish_with(text)
    }

    pub fn finish_with(mut self, text: &str) -> Result<(), Failure> {
        self.writer.write_all(text.as_bytes()).map_err(|error| Failure::writing(&self.name, &error))?;
        self.finish()
    }

    pub fn line(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        terminal::json_line(&mut self.writer, value).map_err(|error| Failure::writing(&self.name, &error))
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(|error| Failure::writing(&self.name, &error))?;
        drop(self.writer);
        let Some((draft, target)) = self.draft else { return Ok(()) };
        draft.persist(target).map_err(|refusal| Failure::writing(&self.name, &refusal.error))
    }
}
