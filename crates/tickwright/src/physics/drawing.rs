//! The poses to draw. Nothing here writes to the world.

use super::Map;
use super::dim::kernel::toi::{Motion, ahead};
use super::dim::{self, rapier::prelude::*};
use super::overrides::Overrides;
use crate::Drawing;
use tickwright_kernel::buffers;

#[derive(Clone, Copy)]
struct Entry {
    /// Of the body's handle; `VACANT` where there is no body.
    generation: u32,
    /// Before the last tick's steps, but after its callback: so a teleport is never part of the way.
    before: Pose,
    /// A fingerprint of the pose after the last tick's steps.
    after: u32,
    drawn: Pose,
}

const VACANT: Entry = Entry { generation: u32::MAX, before: Pose::IDENTITY, after: 0, drawn: Pose::IDENTITY };

fn fingerprint(pose: &Pose) -> u32 {
    let numbers = pose.translation.to_array().into_iter().chain(dim::rotation_numbers(pose.rotation));
    numbers.fold(0, |hash: u32, number| (hash.rotate_left(13) ^ number.to_bits()).wrapping_mul(0x9e37_79b1))
}

/// Each body's poses, by the index in its handle.
#[derive(Clone, Default)]
pub(super) struct Poses {
    entries: Vec<Entry>,
    /// The bodies that a predictor draws elsewhere in this frame.
    pub(super) elsewhere: Map<RigidBodyHandle, Pose>,
    /// Whether the game has ever drawn, so that a tick outside a frame is worth following.
    pub(super) in_use: bool,
    /// Whether a tick has run since the poses to draw were worked out.
    pub(super) stale: bool,
}

impl Poses {
    pub(super) fn forget(&mut self) {
        self.entries.clear();
    }

    pub(super) fn before_tick(&mut self, bodies: &RigidBodySet) {
        self.update(bodies, |entry, _, body| entry.before = *body.position());
    }

    pub(super) fn after_tick(&mut self, bodies: &RigidBodySet) {
        self.update(bodies, |entry, _, body| entry.after = fingerprint(body.position()));
    }

    /// Works out the poses for a frame that is `blend` of the way to the next tick of `dt`.
    pub(super) fn draw(&mut self, bodies: &RigidBodySet, overrides: &Overrides, blend: f32, dt: f32) {
        (self.in_use, self.stale) = (true, false);
        self.elsewhere.clear();
        self.update(bodies, |entry, handle, body| {
            let (now, centre) = (*body.position(), body.local_center_of_mass());
            if entry.after != fingerprint(&now) {
                // The game has moved it since the tick.
                (entry.before, entry.after) = (now, fingerprint(&now));
            }
            entry.drawn = match overrides.body(Some(handle)).drawing {
                _ if entry.before == now => now,
                Drawing::Interpolate => {
                    Motion::between(&entry.before, &now, centre, 1.0).carry(&entry.before, blend)
                }
                Drawing::Extrapolate if body.is_enabled() => {
                    ahead(&now, centre, body.linvel(), body.angvel(), blend * dt)
                }
                _ => now,
            };
        });
    }

    pub(super) fn drawn(&self, handle: RigidBodyHandle) -> Option<Pose> {
        let (index, generation) = handle.into_raw_parts();
        self.entries
            .get(index as usize)
            .filter(|entry| entry.generation == generation && !self.stale)
            .map(|entry| entry.drawn)
    }

    /// Visits each body's entry, making those of new bodies and dropping those of removed ones.
    fn update(
        &mut self,
        bodies: &RigidBodySet,
        mut visit: impl FnMut(&mut Entry, RigidBodyHandle, &RigidBody),
    ) {
        let mut next = 0;
        for (handle, body) in bodies.iter() {
            let (index, generation) = handle.into_raw_parts();
            let index = index as usize;
            if self.entries.len() <= index {
                buffers::grow(&mut self.entries, bodies.len().max(index + 1));
                self.entries.resize(index + 1, VACANT);
            }
            self.entries[next..index].fill(VACANT);
            next = index + 1;
            let (entry, pose) = (&mut self.entries[index], *body.position());
            if entry.generation != generation {
                *entry = Entry { generation, before: pose, after: fingerprint(&pose), drawn: pose };
            }
            visit(entry, handle, body);
        }
        self.entries.truncate(next);
    }
}
