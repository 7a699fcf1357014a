//! What the kernel does only to the game's own rapier.js world.

use super::dim::kernel::engine::*;
use super::dim::kernel::toi::Motion;
use super::mirror::{BodyData, ColliderData, JointData, Mirror};
use super::numbers::write_pose;
use crate::exchange::Output;
use crate::imports;
use crate::layout::{Edit, Forces};
use tickwright_kernel::{BodyId, ColliderId, JointId};

impl MainWorld for Mirror {
    /// TypeScript has done it, as it read the joints.
    fn wake_jointed_bodies(&mut self) {}

    /// rapier.js does not show which masses are out of date, so a plan may have the last tick's. A side world has the new ones.
    fn update_masses(&mut self) {}

    /// A controller sets velocities unseen, so any awake body may have been edited.
    fn visit_edited_bodies(&self, visit: impl FnMut(BodyId)) {
        self.active.iter().chain(&self.edited_sleepers).copied().for_each(visit);
    }

    fn quarantine(&mut self, bodies: &[BodyId]) {
        bodies.iter().for_each(|&body| self.edit_body(body, BodyEdit::Disable));
    }

    fn end_quarantine(&mut self) {}

    fn disable_collider(&mut self, collider: ColliderId) {
        self.colliders[collider.place()].iter_mut().for_each(|collider| collider.traits.enabled = false);
        self.stale.push(collider);
        imports::disable_collider(collider.index);
    }

    // rapier.js has no way to drop a collider's contacts between steps, so none is offered as needing it.

    fn is_reshaped(&self, _: ColliderId) -> bool {
        false
    }

    fn warm_start_impulse(&self, _: ColliderId) -> f32 {
        0.0
    }

    /// rapier.js refreshes the boxes that scene queries use only in a step. So the body is sent straight to its `end`, while
    /// the mirror keeps its true velocity.
    fn exclude_from_solver(&mut self, end: &BodyState, dt: f32) {
        let body = self.body_ref(end.body);
        let Motion { velocity, spin, .. } =
            Motion::between(&body.pose(), &end.pose, body.local_center_of_mass(), dt);
        let on_its_way = BodyData { velocity: Velocity { linear: velocity, angular: spin }, ..*body.data };
        on_its_way.write(&mut self.rows[end.body.place()]);
        self.pass_on(end.body, Edit::ExcludeFromSolver, [0.0; 2]);
        self.excluded.push(end.body);
    }

    fn include_in_solver(&mut self) {
        for body in std::mem::take(&mut self.excluded) {
            self.pass_on(body, Edit::IncludeInSolver, [0.0; 2]);
        }
    }

    /// It stands still in the mirror alone, for the same reason.
    fn freeze(&mut self, body: BodyId) -> u8 {
        (self.bodies[body.place()].frozen, self.bodies[body.place()].velocity) = (true, Velocity::default());
        0
    }

    fn thaw(&mut self, body: BodyId, _: u8) {
        self.bodies[body.place()].frozen = false;
    }

    fn holds_a_soft_body(&self, bodies: &[BodyId]) -> bool {
        self.has_soft_bodies && bodies.iter().any(|body| imports::holds_a_soft_body(body.index))
    }

    fn with_scratch_bodies<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (bodies, rows, stale) = (self.bodies.clone(), self.rows.clone(), self.stale.len());
        self.is_scratch = true;
        let result = work(self);
        (self.is_scratch, self.bodies) = (false, bodies);
        // TypeScript has the address of the rows.
        self.rows.copy_from_slice(&rows);
        self.stale.truncate(stale);
        result
    }

    fn with_side_worlds<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        work(self)
    }

    fn in_side_world<T: SideTask<Forces>>(&self, list: &CopyList, task: T) -> T::Output {
        let mut side = self.copy(list);
        let mut output = Output::begin();
        output.words(&[list.bodies.len(), list.colliders.len(), list.joints.len()].map(|count| count as u32));
        list.bodies.iter().for_each(|body| output.words(&[body.index]));
        for &(collider, parent) in &list.colliders {
            output.words(&[collider.index, parent.unwrap_or(BodyId::INVALID).index]);
            output.numbers(&write_pose(&self.data(collider).traits.offset));
        }
        list.joints.iter().for_each(|(joint, [a, b])| output.words(&[joint.index, a.index, b.index]));
        imports::open_side_world(output.finish(), side.rows.as_mut_ptr());
        let result = task.run(&mut side);
        imports::close_side_world();
        result
    }
}

impl Mirror {
    /// The mirror of a side world, in which all that can move is awake.
    fn copy(&self, list: &CopyList) -> Self {
        let Self { gravity, parameters, has_hooks, has_queue, .. } = *self;
        let mut side = Self {
            gravity,
            parameters,
            last_step: parameters,
            has_hooks,
            has_queue,
            is_side_world: true,
            ..Self::default()
        };
        side.reserve_bodies(list.bodies.len());
        for (place, &original) in list.bodies.iter().enumerate() {
            let (body, id) = (self.body_ref(original), BodyId::at(place));
            (side.rows[place], side.bodies[place]) =
                (*body.row, BodyData { id: Some(id), awake: !body.is_fixed(), ..*body.data });
            side.bodies[place].write(&mut side.rows[place]);
            side.rows[place].awake = f32::from(!body.is_fixed());
            side.active.extend((!body.is_fixed()).then_some(id));
        }
        for (place, &(original, parent)) in list.colliders.iter().enumerate() {
            let mut copy = ColliderData { id: ColliderId::at(place), ..self.data(original).clone() };
            copy.traits.parent = parent;
            side.replace_collider(place, Some(copy));
            side.attach(ColliderId::at(place));
        }
        let joint = |(place, &(original, bodies)): (usize, &(JointId, _))| {
            let mut copy: JointData = self.joints[original.place()];
            (copy.id, copy.bodies) = (JointId::at(place), bodies);
            copy
        };
        side.set_joints(list.joints.iter().enumerate().map(joint).collect());
        side.update_tree();
        side
    }
}
