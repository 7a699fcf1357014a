//! Edits a body in the mirror, and passes that on to rapier.js.

use super::dim::kernel::engine::{Body, BodyEdit, BodyKind};
use super::mirror::Mirror;
use crate::imports;
use crate::layout::Edit;
use tickwright_kernel::BodyId;

impl Mirror {
    #[inline(never)]
    pub(super) fn edit_body(&mut self, id: BodyId, edit: BodyEdit) {
        let inverse_mass = self.body_ref(id).inverse_mass();
        let (body, row) = (&mut self.bodies[id.place()], &mut self.rows[id.place()]);
        if body.frozen && matches!(edit, BodyEdit::Pose(_) | BodyEdit::Velocity(_)) {
            return;
        }
        let set = |field: &mut f32, value: f32, edit: Edit| {
            *field = value;
            (edit, [value, 0.0])
        };
        let (edit, values) = match edit {
            BodyEdit::Kind(kind) => {
                set(&mut row.kind, if kind == BodyKind::Dynamic { 0.0 } else { 3.0 }, Edit::Kind)
            }
            BodyEdit::Dominance(group) => set(&mut row.dominance, group.into(), Edit::Dominance),
            BodyEdit::SoftCcd(distance) => set(&mut row.soft_ccd, distance, Edit::SoftCcd),
            BodyEdit::Ccd(on) => set(&mut row.has_ccd, on.into(), Edit::Ccd),
            BodyEdit::Damping(damping) => {
                row.damping = damping;
                (Edit::Damping, damping)
            }
            // rapier.js can only start a body's time at rest again, by waking it.
            BodyEdit::Wake | BodyEdit::RestTime(_) => {
                body.awake = true;
                set(&mut row.awake, 1.0, Edit::Wake)
            }
            BodyEdit::Sleep | BodyEdit::Disable => {
                (body.awake, body.velocity) = Default::default();
                self.active.retain(|&one| one != id);
                let is_disabled = matches!(edit, BodyEdit::Disable);
                row.enabled *= f32::from(!is_disabled);
                self.stale.extend(&self.links[id.place()].colliders);
                set(&mut row.awake, 0.0, if is_disabled { Edit::Disable } else { Edit::Sleep })
            }
            BodyEdit::FastRotation(_) => return,
            motion => {
                let mut edit = Edit::Velocity;
                match motion {
                    BodyEdit::Velocity(velocity) => body.velocity = velocity,
                    BodyEdit::LinearVelocity(linear) => body.velocity.linear = linear,
                    BodyEdit::Spin(angular) => body.velocity.angular = angular,
                    // What a torque does in one impact's step is left out, since the mirror has no inertia in the world's frame.
                    BodyEdit::Impulse(linear, _) => body.velocity.linear += linear * inverse_mass,
                    BodyEdit::Target(target) => (body.target, edit) = (target, Edit::Target),
                    BodyEdit::Rotation(rotation) => (body.pose.rotation, edit) = (rotation, Edit::Pose),
                    BodyEdit::Pose(pose) => {
                        (body.pose, body.target, edit) = (pose, pose, Edit::Pose);
                        self.stale.extend(&self.links[id.place()].colliders);
                    }
                    _ => {}
                }
                body.write(row);
                (edit, [0.0; 2])
            }
        };
        self.pass_on(id, edit, values);
    }

    pub(super) fn pass_on(&self, body: BodyId, edit: Edit, [first, second]: [f32; 2]) {
        if !self.is_scratch {
            imports::edit(body.index, edit as u32, first, second);
        }
    }
}
