//! The ways into a scene: a path, a built-in name, or bytes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{BuiltIn, Error, Scene, gltf_format, spelling, toml_format};

const MAX_FILE_BYTES: u64 = 512 << 20;

/// A scene, and what its file held that the scene can't express.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The scene, already checked.
    pub scene: Scene,
    /// One sentence for each thing that was left out or approximated. Each names its node.
    pub warnings: Vec<String>,
}

impl From<Scene> for Loaded {
    fn from(scene: Scene) -> Self {
        Self { scene, warnings: Vec::new() }
    }
}

enum Format {
    Toml,
    Gltf,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "gltf" | "glb" => Some(Self::Gltf),
            _ => None,
        }
    }
}

/// Opens a `.toml`, `.gltf` or `.glb` file, or the built-in scene of that name.
///
/// A glTF file may read buffers in or below its own folder, and nowhere else.
pub fn load(scene: impl AsRef<Path>) -> Result<Loaded, Error> {
    let path = scene.as_ref();
    let name = path.to_string_lossy();
    if let Some(built_in) = BuiltIn::named(&name) {
        return Ok(built_in.scene().into());
    }
    if Format::of(path).is_none() && !path.exists() {
        let names: Vec<_> = BuiltIn::all().iter().map(BuiltIn::name).collect();
        let hint = spelling::suggestion_or_list(&name, &names);
        return Err(Error::new(format!("no such file or built-in scene{hint}")).in_file(name));
    }
    let bytes = read(path).map_err(|error| Error::new(format!("can't be read: {error}")).in_file(&*name))?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    load_bytes(&name, &bytes, |relative| read_below(folder, relative))
}

/// Reads a scene from memory, with no use of the file system. The ending of `name` tells the format.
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
    match Format::of(Path::new(name)) {
        Some(Format::Toml) => text(bytes).and_then(toml_format::read).map(Loaded::from),
        Some(Format::Gltf) => gltf_format::read(bytes, &mut beside),
        None => Err(Error::new("a scene's file name must end in .toml, .gltf or .glb")),
    }
    .map_err(|error| error.in_file(name))
}

/// The text of a UTF-8 file, without its byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<&str, Error> {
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

fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Asked before the file is opened: opening a pipe would wait for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_below(folder: &Path, relative: &str) -> io::Result<Vec<u8>> {
    let file = folder.join(relative).canonicalize()?;
    if !file.starts_with(folder.canonicalize()?) {
        return Err(io::Error::other("it links to a file outside the scene's folder"));
    }
    read(&file)
}
