//! The parts of a glTF file that physics needs. Materials, images and cameras are not even parsed, so a fault
//! in them stops nothing.

use std::borrow::Cow;

use gltf::json;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::physics::{Definitions, ImplicitShapes, NodePhysics};
use crate::{Error, limits, text};

type Chunk<'a> = Cow<'a, [u8]>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    asset: Asset,
    extensions_used: Vec<String>,
    extensions_required: Vec<String>,
    pub extensions: RootExtensions,
    pub scene: Option<usize>,
    pub scenes: Vec<SceneRoots>,
    pub nodes: Vec<Node>,
    pub shapes: Unread,
    pub animations: Vec<Animation>,
    pub meshes: Vec<json::Mesh>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
}

#[derive(Default, Deserialize)]
struct Asset {
    version: String,
    #[serde(default)]
    generator: serde_json::Value,
}

/// A part of the file that is parsed only if it is needed, so that a fault in it stops nothing otherwise.
#[derive(Default, Deserialize)]
pub(super) struct Unread(Option<Box<serde_json::Value>>);

impl Unread {
    pub fn is_some(&self) -> bool {
        self.0.is_some()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.as_ref().is_some_and(|value| value.get(key).is_some())
    }

    /// `place` is what an error calls this part.
    pub fn read<T: DeserializeOwned>(&self, place: &str) -> Result<Option<T>, Error> {
        let read = self.0.as_deref().map(serde_path_to_error::deserialize).transpose();
        read.map_err(|error| Error::new(format!("`{place}` is not valid: {error}")))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct RootExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    pub physics: Definitions,
    #[serde(rename = "KHR_implicit_shapes")]
    pub implicit: ImplicitShapes,
    #[serde(rename = "OMI_physics_body")]
    pub omi_body: Unread,
    #[serde(rename = "OMI_physics_shape")]
    pub omi_shape: Unread,
    #[serde(rename = "OMI_physics_joint")]
    pub omi_joint: Unread,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SceneRoots {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub matrix: Option<[f32; 16]>,
    pub translation: [f32; 3],
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub weights: Option<Vec<f32>>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NodeExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    pub physics: NodePhysics,
    #[serde(rename = "OMI_physics_body")]
    pub omi_body: Unread,
    #[serde(rename = "OMI_physics_joint")]
    pub omi_joint: Unread,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Animation {
    pub channels: Vec<Channel>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub node: Option<usize>,
    #[serde(default)]
    pub extensions: serde_json::Value,
}

/// Other ways to store physics in glTF, whose nodes would be read wrongly or not at all.
const OTHER_PHYSICS: [&str; 5] = [
    "KHR_rigid_bodies",
    "KHR_collision_shapes",
    "MSFT_rigid_bodies",
    "MSFT_collision_primitives",
    "OMI_collider",
];
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// The starts of the names of the extensions that are read, warned of where they matter, or only for drawing.
const UNDERSTOOD: [&str; 13] = [
    "KHR_physics_rigid_bodies",
    "KHR_implicit_shapes",
    "OMI_physics_body",
    "OMI_physics_shape",
    "OMI_physics_joint",
    "KHR_mesh_quantization",
    "KHR_animation_pointer",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "EXT_lights_",
];

impl Document {
    /// The document, and the binary chunk of a GLB.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<Chunk<'_>>), Error> {
        let (document, binary) = if bytes.starts_with(b"glTF") {
            let (json, binary) = container(bytes)?;
            (Self::from_json(&json).map_err(|error| Error::new(error.cause()))?, binary)
        } else if bytes.starts_with(b"version https://git-lfs") {
            return Err(Error::new("this is a Git LFS pointer, not the file itself: run `git lfs pull`"));
        } else {
            (Self::from_json(bytes)?, None)
        };
        if !document.asset.version.starts_with("2.") {
            return Err(Error::new(format!("not glTF 2: `asset.version` is {:?}", document.asset.version)));
        }
        let has_both = document.uses(&["KHR_implicit_shapes", "OMI_physics_shape"]).is_some();
        if let Some(other) = document.uses(&OTHER_PHYSICS).filter(|_| !has_both) {
            return Err(Error::new(format!(
                "the physics is stored as {other}: export it with KHR_physics_rigid_bodies, or from a current Godot"
            )));
        }
        Ok((document, binary))
    }

    fn from_json(bytes: &[u8]) -> Result<Self, Error> {
        // Some exporters pad the chunk with zeros instead of spaces.
        let json = text::decode(bytes)?.trim_end_matches('\0');
        check_size(json)?;
        parse_json(json)
    }

    pub fn generator(&self) -> &str {
        self.asset.generator.as_str().unwrap_or_default()
    }

    /// Whether it has the `shapes` that glTF 2.1 adds.
    pub fn has_core_shapes(&self) -> bool {
        self.asset.version != "2.0" && self.shapes.is_some()
    }

    fn uses(&self, extensions: &[&'static str]) -> Option<&'static str> {
        extensions.iter().copied().find(|extension| self.extensions_used.iter().any(|used| used == extension))
    }

    pub fn unknown_requirements(&self) -> impl Iterator<Item = &String> {
        let is_known =
            |name: &str| UNDERSTOOD.iter().chain(&COMPRESSIONS).any(|start| name.starts_with(start));
        self.extensions_required.iter().filter(move |name| !is_known(name))
    }

    pub fn is_compressed(&self) -> bool {
        self.uses(&COMPRESSIONS).is_some()
    }

    /// The error for a mesh whose data is not where plain glTF keeps it.
    pub fn no_data(&self, what: &str) -> Error {
        Error::new(match self.uses(&COMPRESSIONS) {
            Some(extension) => {
                format!("the mesh is compressed with {extension}: export it without compression")
            }
            None => format!("{what} has no data"),
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeCount {
    nodes: Vec<IgnoredAny>,
}

/// Holds a file's JSON to the limits, before any of it is kept.
fn check_size(json: &str) -> Result<(), Error> {
    limits::GLTF_OBJECTS.check(json.bytes().filter(|&byte| byte == b'{').count() as u64)?;
    limits::GLTF_NODES.check(parse_json::<NodeCount>(json)?.nodes.len() as u64)
}

fn parse_json<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let invalid =
        |cause: &dyn std::fmt::Display, line| Error::new(format!("not valid glTF: {cause}")).on_line(line);
    let value = serde_path_to_error::deserialize(&mut parser)
        .map_err(|error| invalid(&error, error.inner().line()))?;
    parser.end().map_err(|error| invalid(&error, error.line()))?;
    Ok(value)
}

/// The JSON chunk, and the binary one.
fn container(bytes: &[u8]) -> Result<(Chunk<'_>, Option<Chunk<'_>>), Error> {
    let word = |at: usize| bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
    // The crate subtracts its header's size from this length unchecked.
    let Some(length) = word(8).map(|length| length as usize).filter(|&length| length >= 12) else {
        return Err(Error::new("the GLB's header is damaged"));
    };
    let cut_off = || Error::new(format!("the GLB is cut off: it has {} of its {length} bytes", bytes.len()));
    let bytes = bytes.get(..length).ok_or_else(cut_off)?;
    // A chunk of an unknown type must be ignored, and the crate would refuse one in place of the binary chunk.
    let json_end = word(12).and_then(|length| (length as usize).checked_add(20));
    let unknown = json_end
        .filter(|&end| word(end.saturating_add(4)).is_some_and(|kind| kind.to_le_bytes() != *b"BIN\0"));
    if let Some(json) = unknown.and_then(|end| bytes.get(20..end)) {
        return Ok((json.into(), None));
    }
    let glb =
        gltf::Glb::from_slice(bytes).map_err(|error| Error::new(format!("not a valid GLB: {error}")))?;
    Ok((glb.json, glb.bin))
}
