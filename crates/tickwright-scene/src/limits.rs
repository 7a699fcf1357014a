//! How much a scene may hold. A reader counts before it builds, so that a refusal costs little. A limit may rise in
//! a later version, and never falls.

use crate::Error;

pub(crate) const FILE_BYTES: u64 = 512 << 20;
pub(crate) const TOML_BYTES: u64 = 64 << 20;

pub(crate) const BODIES: Limit = Limit(250_000, "bodies");
pub(crate) const JOINTS: Limit = Limit(250_000, "joints");
pub(crate) const ACTIONS: Limit = Limit(1_000_000, "actions");
pub(crate) const TOML_VALUES: Limit = Limit(8_000_000, "values");
pub(crate) const TOML_NESTING: Limit = Limit(16, "brackets that are open at once");
pub(crate) const GLTF_NODES: Limit = Limit(250_000, "nodes");
pub(crate) const GLTF_OBJECTS: Limit = Limit(4_000_000, "JSON objects");
pub(crate) const GLTF_GEOMETRY: Limit = Limit(30_000_000, "vertices and indices in the colliders' meshes");

/// The most that there may be, and of what.
#[derive(Clone, Copy)]
pub(crate) struct Limit(u64, &'static str);

impl Limit {
    pub fn check(self, count: u64) -> Result<(), Error> {
        let Self(most, things) = self;
        if count <= most {
            Ok(())
        } else {
            Err(Error::new(format!("it is over the limit of {most} {things}")))
        }
    }
}

pub(crate) fn size(bytes: u64, most: u64) -> Result<(), Error> {
    Limit(most >> 20, "MiB").check(bytes.div_ceil(1 << 20))
}
