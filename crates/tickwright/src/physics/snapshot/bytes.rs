//! A snapshot as bytes: Rapier's own layout, with holes where meshes are left out.
//!
//! Serde for all of Rapier takes minutes to compile. `#[inline]` leaves that to the programs that use it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::dim::rapier::prelude::*;
use super::{Saved, Snapshot};
use crate::version::ENGINE;
use crate::{Error, envelope, wire};

/// A mesh, by the length and the checksum of its bytes.
type MeshId = (u32, u32);

fn engine() -> String {
    format!("rapier{DIM}d {ENGINE}")
}

fn mesh_id(bytes: &[u8]) -> MeshId {
    (bytes.len() as u32, crc32fast::hash(bytes))
}

/// The bytes of each mesh, line, height field and set of voxels that `is_wanted`.
fn meshes(colliders: &ColliderSet, is_wanted: impl Fn(&Collider) -> bool) -> impl Iterator<Item = Vec<u8>> {
    colliders.iter().filter_map(move |(_, collider)| {
        use ShapeType::{HeightField, Polyline, TriMesh, Voxels};
        let is_mesh = matches!(collider.shape().shape_type(), TriMesh | Polyline | HeightField | Voxels);
        let mut bytes = Vec::new();
        (is_mesh && is_wanted(collider) && wire::try_write(collider.shared_shape(), &mut bytes).is_ok())
            .then_some(bytes)
    })
}

impl Snapshot {
    /// The snapshot as compressed and checksummed bytes, to send or to keep. Later releases open them, on the same
    /// version of Rapier. A world with a custom shape has none.
    ///
    /// Save it straight after a tick, or before the first. Rapier's layout lacks edits to joints that no step has seen.
    #[inline]
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.pack(|_| false)
    }

    /// As [`to_bytes`](Self::to_bytes), without the level's meshes and height fields. The receiver has loaded the same
    /// level, and reads it with [`from_bytes_in_level`](Self::from_bytes_in_level).
    #[inline]
    pub fn to_bytes_without_level(&self) -> Result<Vec<u8>, Error> {
        self.pack(|collider| {
            collider.parent().and_then(|body| self.bodies().get(body)).is_none_or(RigidBody::is_fixed)
        })
    }

    /// Reads a snapshot. Damaged bytes, and those of another version of Rapier or a later format, are refused.
    ///
    /// The sender must be trusted: bytes that were forged, checksum and all, can make Rapier panic later.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_in_level(bytes, &ColliderSet::new())
    }

    /// As [`from_bytes`](Self::from_bytes), taking the meshes that were left out from these colliders.
    #[inline]
    pub fn from_bytes_in_level(bytes: &[u8], level: &ColliderSet) -> Result<Self, Error> {
        let malformed = || envelope::refusal("its content is not laid out as this build's");
        let content = envelope::open(&engine(), bytes)?;
        let (holes, mut rest): (Vec<(u32, MeshId)>, _) =
            postcard::take_from_bytes(&content).map_err(|_| malformed())?;
        if holes.iter().map(|&(_, (length, _))| u64::from(length)).sum::<u64>() > envelope::MAX_BYTES as u64 {
            return Err(malformed());
        }
        let wanted: HashSet<MeshId> = holes.iter().map(|&(_, mesh_id)| mesh_id).collect();
        let found = meshes(level, |_| !holes.is_empty()).map(|bytes| (mesh_id(&bytes), bytes));
        let found: HashMap<_, _> = found.filter(|(mesh_id, _)| wanted.contains(mesh_id)).collect();
        let mut whole = Vec::new();
        for (before, mesh_id) in holes {
            whole.extend_from_slice(rest.split_off(..before as usize).ok_or_else(malformed)?);
            let mesh = found.get(&mesh_id);
            whole.extend_from_slice(
                mesh.ok_or_else(|| envelope::refusal("it needs a mesh that this level lacks"))?,
            );
        }
        whole.extend_from_slice(rest);
        wire::read::<Saved>(&whole).map(|saved| Self(Arc::new(saved))).ok_or_else(malformed)
    }

    #[inline]
    fn pack(&self, is_left_out: impl Fn(&Collider) -> bool) -> Result<Vec<u8>, Error> {
        let mut whole = Vec::new();
        wire::try_write(&*self.0, &mut whole).map_err(|_| {
            Error::Unsupported("a world with a custom shape can't be turned into bytes".into())
        })?;
        let (mut holes, mut kept, mut rest) = (Vec::new(), Vec::new(), &whole[..]);
        for mesh in meshes(self.colliders(), is_left_out) {
            if let Some(before) = memchr::memmem::find(rest, &mesh) {
                holes.push((before as u32, mesh_id(&mesh)));
                kept.extend_from_slice(&rest[..before]);
                rest = &rest[before + mesh.len()..];
            }
        }
        let mut content = Vec::new();
        wire::write(&holes, &mut content);
        content.extend(kept.iter().chain(rest));
        envelope::seal(&engine(), &content)
    }
}
