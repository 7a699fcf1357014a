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

/// Refuses outputs, each with its flag, that would mix with each other or replace the `input`. With `prints`, the
/// command has something of its own for standard output. Returns whether an output is standard output.
pub fn check(outputs: &[(&str, &Option<PathBuf>)], input: &Path, prints: bool) -> Result<bool, Failure> {
    let given = outputs.iter().filter_map(|&(flag, path)| Some((flag, path.as_deref()?)));
    let (streams, files): (Vec<_>, Vec<_>) = given.partition(|(_, path)| is_standard_output(path));
    if streams.len() + usize::from(prints) > 1 {
        return Err(Failure::Refused(format!(
            "only one of the outputs can have standard output: name a file for {}",
            streams[0].0
        )));
    }
    for (place, (flag, path)) in files.iter().enumerate() {
        if let Some((other, _)) = files[..place].iter().find(|(_, other)| resolved(other) == resolved(path)) {
            return Err(Failure::Refused(format!("{other} and {flag} name the same file")));
        }
        if input.is_file() && resolved(input) == resolved(path) {
            return Err(Failure::Refused(format!("{flag} would replace the input, {}", input.display())));
        }
    }
    Ok(!streams.is_empty())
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

    pub fn whole(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Failure> {
        Self::open(path)?.finish_with(text)
    }

    pub fn finish_with(mut self, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), Failure> {
        self.writer.write_all(text.as_ref()).map_err(|error| Failure::writing(&self.name, &error))?;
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
