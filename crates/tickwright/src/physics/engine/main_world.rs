//! What the kernel does only to the game's own Rapier world.

use std::sync::Arc;

use super::changes::{changed_bodies, is_reshaped, reweighed_bodies};
use super::contacts::touching;
use super::dim::kernel::engine::{self, BodyState, CopyList, SideTask};
use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::ids::{Handle, Id};
use super::parts::{WorldParts, is_live};
use super::sets::{Engine, Live};
use super::side_world;
use crate::peek;
use tickwright_kernel::{BodyId, ColliderId};

impl Engine<'_, Live<'_>> {
    fn body_mut(&mut self, body: BodyId) -> &mut RigidBody {
        let handle: RigidBodyHandle = body.handle();
        &mut self.sets.world.bodies[handle]
    }
}

impl engine::MainWorld for Engine<'_, Live<'_>> {
    fn wake_jointed_bodies(&mut self) {
        let WorldParts { impulse_joints, islands, bodies, .. } = &mut self.sets.world;
        let is_listed = peek::handles(&**impulse_joints, "to_wake_up", &mut |index, generation| {
            islands.wake_up(bodies, RigidBodyHandle::from_raw_parts(index, generation), true);
        });
        if !is_listed {
            // Any joint may have been edited. Jointed bodies then never sleep, which costs time and keeps crashes solid.
            let ends = impulse_joints.iter().flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
            ends.for_each(|body| islands.wake_up(bodies, body, true));
        }
    }

    fn update_masses(&mut self) {
        let (world, mut bodies) = (&mut self.sets.world, Vec::new());
        reweighed_bodies(world.view(), |handle| {
            let Some(body) = world.bodies.get(handle) else { return };
            // The colliders of a body that has just been enabled weigh nothing yet.
            let lags = |&one: &ColliderHandle| {
                world.colliders[one].is_enabled() != is_live(&world.colliders[one], Some(body))
            };
            if !body.is_fixed() && body.soft_body().is_none() && !body.colliders().iter().any(lags) {
                bodies.push(handle);
            }
        });
        bodies.sort_unstable_by_key(|body| body.id());
        bodies.dedup();
        bodies
            .into_iter()
            .for_each(|body| world.bodies[body].recompute_mass_properties_from_colliders(world.colliders));
    }

    fn visit_edited_bodies(&self, mut visit: impl FnMut(BodyId)) {
        changed_bodies(self.sets.world.bodies, |handle, _| visit(handle.id()));
    }

    fn is_reshaped(&self, collider: ColliderId) -> bool {
        self.sets.world.colliders.get(collider.handle()).is_some_and(is_reshaped)
    }

    fn quarantine(&mut self, bodies: &[BodyId]) {
        for &id in bodies {
            let joints = self.sets.world.impulse_joints.attached_enabled_joints(id.handle());
            self.sets.held_joints.extend(joints.map(|(_, _, joint, _)| joint));
            let body = self.body_mut(id);
            body.reset_forces(false);
            body.reset_torques(false);
            body.set_vels(RigidBodyVelocity::zero(), false);
            // Rapier mends a pose as it disables the body, if that is left to it.
            body.set_enabled(!(body.position().is_finite() && body.next_position().is_finite()));
        }
        // Rapier would turn one of these on again if its other body is new, and then panic.
        for &joint in &self.sets.held_joints {
            self.sets
                .world
                .impulse_joints
                .get_mut(joint, false)
                .into_iter()
                .for_each(|joint| joint.data.set_enabled(false));
        }
    }

    fn end_quarantine(&mut self) {
        for joint in self.sets.held_joints.drain(..) {
            if let Some(joint) = self.sets.world.impulse_joints.get_mut(joint, false) {
                joint.data.enabled = JointEnabled::DisabledByAttachedBody;
            }
        }
    }

    fn disable_collider(&mut self, collider: ColliderId) {
        self.sets
            .world
            .colliders
            .get_mut(collider.handle())
            .into_iter()
            .for_each(|collider| collider.set_enabled(false));
    }

    fn warm_start_impulse(&self, collider: ColliderId) -> f32 {
        let load = |pair: &ContactPair| {
            pair.solver_manifolds()
                .iter()
                .flat_map(|manifold| &manifold.points)
                .map(|point| point.data.warmstart_impulse)
                .sum()
        };
        touching(&self.sets.world, collider.handle()).map(load).fold(0.0, f32::max)
    }

    fn exclude_from_solver(&mut self, end: &BodyState, _dt: f32) {
        let (Live { world, solver_groups, .. }, body): (_, RigidBodyHandle) =
            (&mut self.sets, end.body.handle());
        for &collider in world.bodies[body].colliders() {
            solver_groups.push((collider, world.colliders[collider].solver_groups()));
            world.colliders[collider].set_solver_groups(InteractionGroups::none());
        }
    }

    fn include_in_solver(&mut self) {
        let Live { world, solver_groups, .. } = &mut self.sets;
        solver_groups
            .drain(..)
            .for_each(|(collider, groups)| world.colliders[collider].set_solver_groups(groups));
    }

    fn freeze(&mut self, body: BodyId) -> u8 {
        let body = self.body_mut(body);
        let locks = body.locked_axes();
        body.set_locked_axes(LockedAxes::all(), false);
        body.set_vels(RigidBodyVelocity::zero(), false);
        locks.bits()
    }

    fn thaw(&mut self, body: BodyId, locks: u8) {
        self.body_mut(body).set_locked_axes(LockedAxes::from_bits_retain(locks), false);
    }

    fn holds_a_soft_body(&self, bodies: &[BodyId]) -> bool {
        let mut attachments =
            self.sets.world.soft_bodies.iter().flat_map(|(_, soft)| soft.particle_attachments());
        attachments.any(|held| bodies.binary_search(&held.body.id()).is_ok())
    }

    fn with_scratch_bodies<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scratch = self.sets.world.bodies.clone();
        let own = std::mem::replace(self.sets.world.bodies, scratch);
        let result = work(self);
        *self.sets.world.bodies = own;
        result
    }

    fn with_side_worlds<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        self.sets.shared = Some(SharedNarrowPhase(Arc::new(std::mem::take(self.sets.world.narrow_phase))));
        let result = work(self);
        self.sets
            .shared
            .take()
            .into_iter()
            .for_each(|shared| *self.sets.world.narrow_phase = Arc::unwrap_or_clone(shared.0));
        result
    }

    fn in_side_world<T: SideTask<PairContacts>>(&self, list: &CopyList, task: T) -> T::Output {
        side_world::run(self, list, task)
    }
}
