//! The ways into a scene: a path, a built-in name, or bytes.

use std::io;
use std::path::{Path, PathBuf};

use crate::files::{self, Neighbours};
use crate::{BuiltIn, Error, Loaded, gltf_format, limits, spelling, text, toml_format};

enum Format {
    Toml,
    Gltf,
}

impl Format {
    fn of(name: &str) -> Result<Self, Error> {
        match Path::new(name).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => Ok(Self::Toml),
            Some("gltf" | "glb") => Ok(Self::Gltf),
            _ => Err(Error::new("a scene's file name must end in .toml, .gltf or .glb").in_file(name)),
        }
    }

    fn max_bytes(&self) -> u64 {
        match self {
            Self::Toml => limits::TOML_BYTES,
            Self::Gltf => limits::FILE_BYTES,
        }
    }
}

/// Opens a `.toml`, `.gltf` or `.glb` file, or the built-in scene of that name.
///
/// A glTF file may read buffers in or below its own folder. A [`Loader`] can allow more.
pub fn load(scene: impl AsRef<Path>) -> Result<Loaded, Error> {
    Loader::default().load(scene)
}

/// Opens scenes as [`load`] does, with options.
///
/// ```no_run
/// let level = tickwright_scene::Loader::default().allow_folder("assets/meshes").load("assets/levels/one.gltf")?;
/// # Ok::<(), tickwright_scene::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    allowed: Vec<PathBuf>,
}

impl Loader {
    /// Lets a glTF file also read buffers in or below this folder, by relative paths or links.
    pub fn allow_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.allowed.push(folder.into());
        self
    }

    /// Opens a file, or the built-in scene of that name.
    pub fn load(&self, scene: impl AsRef<Path>) -> Result<Loaded, Error> {
        let unreadable = |path: &Path, error: io::Error| {
            Error::new(format!("can't be read: {error}")).in_file(path.to_string_lossy())
        };
        let allowed =
            self.allowed.iter().map(|path| path.canonicalize().map_err(|error| unreadable(path, error)));
        let allowed: Vec<_> = allowed.collect::<Result<_, _>>()?;
        let path = scene.as_ref();
        let name = path.to_string_lossy();
        if let Some(built_in) = BuiltIn::named(&name) {
            return Ok(built_in.scene().into());
        }
        if Format::of(&name).is_err() && !path.exists() {
            let names: Vec<_> = BuiltIn::all().iter().map(BuiltIn::name).collect();
            let hint = spelling::suggestion_or_list(&name, &names);
            return Err(Error::new(format!("no such file or built-in scene{hint}")).in_file(name));
        }
        let bytes =
            files::read(path, Format::of(&name)?.max_bytes()).map_err(|error| unreadable(path, error))?;
        let mut neighbours = Neighbours { folder: files::folder_of(path), allowed: &allowed, bytes_read: 0 };
        read(&name, &bytes, |relative| neighbours.read(relative))
    }
}

/// Reads a scene from memory, with no use of the file system. The ending of `name` gives the format.
///
/// `beside` supplies the buffers that a `.gltf` file names. It is given unescaped paths with `/` between
/// their parts, all of them in or below the scene's folder.
///
/// ```
/// let text = b"format = 1\n[[body]]\nname = 'crate'\nbox = [1, 1, 1]";
/// let loaded = tickwright_scene::load_bytes("a.toml", text, |_| Err(std::io::ErrorKind::NotFound.into()))?;
/// assert_eq!(loaded.scene.bodies[0].name, "crate");
/// # Ok::<(), tickwright_scene::Error>(())
/// ```
pub fn load_bytes(
    name: &str,
    bytes: &[u8],
    mut beside: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Loaded, Error> {
    read(name, bytes, |relative| match relative.split('/').next() {
        Some("..") => Err(io::Error::other(files::OUTSIDE)),
        _ => beside(relative),
    })
}

fn read(
    name: &str,
    bytes: &[u8],
    mut beside: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Loaded, Error> {
    let format = Format::of(name)?;
    let loaded = limits::size(bytes.len() as u64, format.max_bytes()).and_then(|()| match format {
        Format::Toml => text::decode(bytes).and_then(toml_format::read).map(Loaded::from),
        Format::Gltf => gltf_format::read(bytes, &mut beside),
    });
    loaded.map_err(|error| error.in_file(name))
}
