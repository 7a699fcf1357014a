//! How the kernel edits and steps a Rapier world, and reads its narrow phase.

use std::sync::atomic::Ordering;

use super::changes::{changed_colliders, step_count};
use super::contacts::{self, contact_point, pair_impulse};
use super::dim::kernel::engine::{self, BodyEdit, ContactVisitor, HandlerEvent, JointLoad, StepOptions};
use super::dim::kernel::engine::{Collider as _, View as _};
use super::dim::kernel::seams::Seams;
use super::dim::{parry, rapier::prelude::*};
use super::handler::{self, FilteredHandler, is_pressing};
use super::hooks::StepHooks;
use super::ids::{Handle, Id};
use super::items::{self, JointRef};
use super::parameters;
use super::parts::WorldParts;
use super::sets::{Engine, Live};
use tickwright_kernel::{BodyId, ColliderId, JointId, Pair, StepParameters};

impl Engine<'_, Live<'_>> {
    fn contacts(&self, [a, b]: Pair) -> Option<&ContactPair> {
        self.sets.world.narrow_phase.contact_pair(a.handle(), b.handle())
    }

    fn shapes(&self, pair: Pair) -> [&dyn Shape; 2] {
        pair.map(Id::handle).map(|one: ColliderHandle| self.sets.world.colliders[one].shape())
    }

    #[inline]
    fn show(&self, pair: &ContactPair, slop: f32, visitor: &mut impl ContactVisitor) {
        let (ids, bodies) = (contacts::ids(pair), &*self.sets.world.bodies);
        match (!visitor.skips(ids)).then(|| contacts::sample(pair, bodies, slop)).flatten() {
            Some(sample) => visitor.see(sample, || contact_point(pair, bodies)),
            None => visitor.see_apart(ids),
        }
    }
}

impl engine::World for Engine<'_, Live<'_>> {
    type Contacts = PairContacts;
    type Multibodies = MultibodyJointSet;

    const HAS_CONTACT_HOOK: bool = true;

    fn step(&mut self, parameters: &StepParameters, options: StepOptions) {
        let on_seams = options.seams.into_iter().flat_map(Seams::on_seams);
        let mut hooked: Vec<_> = on_seams.filter(|&one| !self.collider(one).has_contact_hook()).collect();
        hooked.sort_unstable();
        hooked.iter().for_each(|&collider| self.set_contact_hook(collider, true));

        let Live { world, handler, voxels, has_stepped, stale_ghosts, .. } = &mut self.sets;
        if !options.is_plain {
            voxels.before_step(world);
        }
        let seams = options.seams.map(|seams| (seams, &hooked[..]));
        let hooks =
            StepHooks { seams, game: self.hooks, scale: options.overlap_scale, stale: Default::default() };
        let filtered =
            handler.zip(options.event_filter).map(|(game, filter)| FilteredHandler { game, filter });
        world.step(
            &parameters::for_step(world.parameters, parameters),
            if seams.is_some() || hooks.scale.is_some() { &hooks } else { self.hooks.unwrap_or(&()) },
            filtered.as_ref().map_or(&(), |handler| handler),
        );
        *stale_ghosts = hooks.stale.into_inner().unwrap_or_default();
        has_stepped.iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
        hooked.iter().for_each(|&collider| self.set_contact_hook(collider, false));
    }

    fn step_count(&self) -> Option<u32> {
        step_count(&self.sets.world)
    }

    fn visit_disabled_by_step(&self, visit: impl FnMut(BodyId)) {
        self.sets.world.quarantined().map(Handle::id).for_each(visit);
    }

    fn edit(&mut self, body: BodyId, edit: BodyEdit) {
        let handle: RigidBodyHandle = body.handle();
        items::edit(&mut self.sets.world.bodies[handle], edit);
    }

    fn refresh_colliders(&mut self, body: BodyId, parameters: &StepParameters) {
        let world = &mut self.sets.world;
        world.refresh_colliders(body.handle(), &parameters::for_step(world.parameters, parameters));
    }

    fn set_contact_hook(&mut self, collider: ColliderId, on: bool) {
        let handle: ColliderHandle = collider.handle();
        let mut hooks = self.sets.world.colliders[handle].active_hooks();
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, on);
        self.sets.world.colliders[handle].set_active_hooks(hooks);
    }

    /// Rapier has no call for this, but does it for a collider that has been a sensor.
    fn forget_contacts(&mut self, collider: ColliderId) {
        let (WorldParts { narrow_phase, islands, colliders, bodies, .. }, handle): (_, ColliderHandle) =
            (&mut self.sets.world, collider.handle());
        colliders[handle].set_sensor(true);
        narrow_phase.handle_user_changes(Some(islands), &[handle], &[], colliders, bodies, &());
        colliders[handle].set_sensor(false);
    }

    fn take_stale_ghosts(&mut self) -> Vec<ColliderId> {
        std::mem::take(&mut self.sets.stale_ghosts)
    }

    fn visit_edited_colliders(&self, mut visit: impl FnMut(ColliderId)) {
        changed_colliders(self.sets.world.view(), |handle| visit(handle.id()));
    }

    fn joints(&self) -> impl Iterator<Item = (JointId, impl engine::Joint)> {
        self.sets.world.impulse_joints.iter().map(|(handle, joint)| (handle.id(), JointRef(joint)))
    }

    fn set_joint_damping(&mut self, joint: JointId, ratio: f32) {
        if let Some(joint) = self.sets.world.impulse_joints.get_mut(joint.handle(), false) {
            joint.data.softness.damping_ratio = ratio;
        }
    }

    fn set_joint_load(&mut self, joint: JointId, load: JointLoad) {
        items::write_load(self.sets.world.impulse_joints, joint.handle(), load);
    }

    fn has_soft_bodies(&self) -> bool {
        !self.sets.world.soft_bodies.is_empty()
    }

    fn multibody_links(&self) -> impl Iterator<Item = BodyId> {
        self.sets
            .world
            .multibody_joints
            .multibodies()
            .flat_map(Multibody::links)
            .map(|link| link.rigid_body_handle().id())
    }

    fn save_multibodies(&self) -> MultibodyJointSet {
        self.sets.world.multibody_joints.clone()
    }

    fn restore_multibodies(&mut self, saved: MultibodyJointSet) {
        *self.sets.world.multibody_joints = saved;
    }

    fn visit_contacts(&self, visitor: &mut impl ContactVisitor) {
        let (WorldParts { islands, bodies, narrow_phase, .. }, view) =
            (&self.sets.world, self.sets.world.view());
        let mut show = |pair| self.show(pair, self.parameters.slop(), visitor);
        // Where a third of the bodies are awake, it is quicker to read all pairs than to find each body's.
        if islands.num_active_bodies() * 3 > bodies.len() || self.sets.has_stepped.is_some() {
            return narrow_phase.contact_pairs().for_each(show);
        }
        let is_awake = |one: ColliderHandle| {
            view.body_of(&view.colliders[one]).is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
        };
        for &own in
            islands.active_bodies().flat_map(|body| bodies[body].colliders()).filter(|&&own| is_awake(own))
        {
            let pairs = narrow_phase.contact_pairs_with(own);
            pairs.filter(|pair| pair.collider1 == own || !is_awake(pair.collider1)).for_each(&mut show);
        }
    }

    fn is_touching(&self, pair: Pair) -> bool {
        self.contacts(pair)
            .and_then(|pair| contacts::sample(pair, self.sets.world.bodies, self.parameters.slop()))
            .is_some()
    }

    fn contact_pairs_of(&self, collider: ColliderId) -> impl Iterator<Item = Pair> {
        contacts::touching(&self.sets.world, collider.handle()).map(contacts::ids)
    }

    fn paired_with(&self, collider: ColliderId) -> impl Iterator<Item = ColliderId> {
        let pairs =
            self.sets.world.narrow_phase.contact_pairs_with(collider.handle()).flat_map(contacts::ids);
        pairs.filter(move |&other| other != collider && self.has_collider(other))
    }

    fn visit_contacts_of(&self, collider: ColliderId, visitor: &mut impl ContactVisitor) {
        self.sets
            .world
            .narrow_phase
            .contact_pairs_with(collider.handle())
            .for_each(|pair| self.show(pair, 0.0, visitor));
    }

    fn contact_impulse(&self, pair: Pair) -> f32 {
        self.contacts(pair).map_or(0.0, pair_impulse)
    }

    fn any_contact(&self, pair: Pair, test: impl Fn(Vector, f32) -> bool) -> bool {
        let Some(contacts) = self.contacts(pair) else { return false };
        let sign = if contacts.collider1.id() == pair[0] { 1.0 } else { -1.0 };
        contacts.solver_manifolds().iter().any(|ContactManifold { data, .. }| {
            data.solver_contacts.iter().any(|contact| {
                let (first, second) = data.solver_contact_world_points(contact, self.sets.world.bodies);
                test(data.normal * sign, (second - first).dot(data.normal))
            })
        })
    }

    fn has_dropped_contacts(&self, pair: Pair) -> bool {
        self.contacts(pair).is_some_and(|contacts| {
            let mut points = contacts.manifolds().iter().flat_map(|manifold| &manifold.points);
            !contacts.has_any_active_contact() && points.any(|point| point.dist < 0.0)
        })
    }

    fn contact_at(&self, pair: Pair, poses: [Pose; 2], within: f32) -> Option<(Vector, Vector)> {
        let [a, b] = self.shapes(pair);
        let contact = parry::query::contact(&poses[0], a, &poses[1], b, within).ok()??;
        Some((contact.point1.midpoint(contact.point2), contact.normal1))
    }

    fn sensor_pairs(&self) -> impl Iterator<Item = Pair> {
        self.sets.world.narrow_phase.intersection_pairs().map(|(a, b, _)| [a.id(), b.id()])
    }

    fn has_sensors(&self) -> bool {
        self.sets.world.colliders.iter().any(|(_, collider)| collider.is_sensor())
    }

    fn is_intersecting(&self, [a, b]: Pair) -> bool {
        self.sets.world.narrow_phase.intersection_pair(a.handle(), b.handle()) == Some(true)
    }

    fn intersects_at(&self, pair: Pair, poses: [Pose; 2]) -> Option<bool> {
        let [a, b] = self.shapes(pair);
        Some(parry::query::intersection_test(&poses[0], a, &poses[1], b).ok()?.intersecting)
    }

    fn has_event_handler(&self) -> bool {
        self.sets.handler.is_some()
    }

    fn send_event(&self, event: HandlerEvent<PairContacts>) {
        if let Some(game) = self.sets.handler {
            handler::send(game, self.sets.world.view(), &self.sets.pressing, event);
        }
    }

    fn has_started(&self, pair: Pair) -> bool {
        self.contacts(pair).is_some_and(ContactPair::has_any_active_contact)
    }

    fn prepare_force_events(&mut self) {
        let pairs = self.sets.world.narrow_phase.contact_pairs().filter(|pair| is_pressing(pair));
        self.sets.pressing.extend(pairs.map(|pair| (handler::key(pair), pair.clone())));
    }

    fn visit_force_events(&self, visit: impl FnMut(Pair)) {
        let pairs = self.sets.world.narrow_phase.contact_pairs();
        pairs.filter(|pair| pair_impulse(pair) > 0.0 && is_pressing(pair)).map(contacts::ids).for_each(visit);
    }

    fn visit_event_impulses(&self, mut visit: impl FnMut(Pair, f32, &dyn Fn() -> PairContacts)) {
        let world = self.sets.world.view();
        let asks =
            |handle| world.colliders.get(handle).is_some_and(|collider| !collider.active_events().is_empty());
        let is_awake =
            |handle| world.dynamic_parent(handle).is_some_and(|body| !world.bodies[body].is_sleeping());
        for pair in self.sets.world.narrow_phase.contact_pairs() {
            let (impulse, handles) = (pair_impulse(pair), [pair.collider1, pair.collider2]);
            if impulse > 0.0 && handles.into_iter().any(asks) && handles.into_iter().any(is_awake) {
                visit(contacts::ids(pair), impulse, &|| pair.contacts.clone());
            }
        }
    }
}
