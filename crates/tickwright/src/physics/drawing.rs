//! The poses to draw. Nothing here writes to the world.

use super::dim::{self, rapier::prelude::*};
use super::planner::Motion;
use super::stepping::Overrides;
use crate::Drawing;

#[derive(Clone, Copy)]
struct Entry {
    handle: RigidBodyHandle,
    /// Before the last tick's steps, but after its callback: so a teleport is never part of the way.
    before: Pose,
    /// After the last tick's steps.
    after: Pose,
    drawn: Pose,
}

/// Each body's poses, by the index in its handle.
#[derive(Clone, Default)]
pub(super) struct Poses(Vec<Option<Entry>>);

impl Poses {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn before_tick(&mut self, bodies: &RigidBodySet) {
        self.update(bodies, |entry, body| entry.before = *body.position());
    }

    pub(super) fn after_tick(&mut self, bodies: &RigidBodySet) {
        self.update(bodies, |entry, body| entry.after = *body.position());
    }

    /// Works out the poses for a frame that is `blend` of the way to the next tick of `dt`.
    pub(super) fn draw(&mut self, bodies: &RigidBodySet, overrides: &Overrides, blend: f32, dt: f32) {
        self.update(bodies, |entry, body| {
            let (now, centre) = (*body.position(), body.local_center_of_mass());
            if entry.after != now {
                // The game has moved it since the tick.
                (entry.before, entry.after) = (now, now);
            }
            entry.drawn = match overrides.body(Some(entry.handle)).drawing {
                _ if entry.before == now => now,
                Drawing::Interpolate => {
                    Motion::between(&entry.before, &now, centre, 1.0).carry(&entry.before, blend)
                }
                Drawing::Extrapolate if body.is_enabled() => {
                    let turn = dim::rotation(body.angvel() * (blend * dt));
                    let pivot = now * centre + body.linvel() * (blend * dt);
                    let rotation = turn * now.rotation;
                    Pose::from_parts(pivot - rotation * centre, rotation)
                }
                _ => now,
            };
        });
    }

    pub(super) fn drawn(&self, handle: RigidBodyHandle) -> Option<Pose> {
        let entry = self.0.get(handle.into_raw_parts().0 as usize)?.as_ref()?;
        (entry.handle == handle).then_some(entry.drawn)
    }

    /// Visits each body's entry, making those of new bodies and dropping those of removed ones.
    fn update(&mut self, bodies: &RigidBodySet, mut visit: impl FnMut(&mut Entry, &RigidBody)) {
        let mut next = 0;
        for (handle, body) in bodies.iter() {
            let index = handle.into_raw_parts().0 as usize;
            if self.0.len() <= index {
                self.0.resize(index + 1, None);
            }
            self.0[next..index].fill(None);
            next = index + 1;
            let slot = &mut self.0[index];
            slot.take_if(|entry| entry.handle != handle);
            let pose = *body.position();
            visit(slot.get_or_insert(Entry { handle, before: pose, after: pose, drawn: pose }), body);
        }
        self.0.truncate(next);
    }
}
