//! The methods of a [`Scene`]. They are apart from its description, which the readers and the check depend on.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::{Body, Error, Scene, check, files, toml_format};

impl Scene {
    /// A JSON Schema of the TOML format, for editors.
    pub const JSON_SCHEMA: &str = include_str!("../scene.schema.json");

    /// A scene of these bodies, with the default settings.
    pub fn new(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self { bodies: bodies.into_iter().collect(), ..Self::default() }
    }

    /// Reads and checks a scene in the TOML format.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        toml_format::read(text)
    }

    /// The scene in the TOML format, without the keys that have their defaults.
    pub fn to_toml(&self) -> String {
        toml_format::write(self)
    }

    /// Writes the scene as a TOML file, whole or not at all. One that would be over a limit of that format is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let (path, text) = (path.as_ref(), self.to_toml());
        toml_format::size_check::check(&text)
            .map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
        let mut draft =
            tempfile::Builder::new().make_in(files::folder_of(path), |draft| File::create_new(draft))?;
        draft.write_all(text.as_bytes())?;
        draft.persist(path).map(drop).map_err(|refusal| refusal.error)
    }

    /// Finds the first value out of its range, or name that stands for nothing. Building a world does too.
    pub fn check(&self) -> Result<(), Error> {
        check::scene(self).map_err(|fault| Error::new(fault.cause))
    }
}
