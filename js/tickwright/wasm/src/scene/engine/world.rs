//! How the kernel edits and steps a rapier.js world, and reads its contacts.

use super::dim::kernel::engine::*;
use super::dim::kernel::seams::Seams;
use super::dim::kernel::toi;
use super::dim::parry::math::{Pose, Vector};
use super::mirror::Mirror;
use super::near_pairs::Nearness;
use super::queue;
use crate::exchange::Output;
use crate::imports;
use crate::layout::{Edit, Forces, write_parameters};
use tickwright_kernel::{BodyId, ColliderId, JointId, Pair, StepParameters};

/// In a substep of a world with up to this many awake bodies, every touch's impulse is read. In any other step, that of a
/// touch which goes on is read only if the game asks for it.
const FEW_BODIES: usize = 64;

impl Mirror {
    fn gap(&self, pair: Pair, within: f32) -> Option<f32> {
        let [a, b] = pair.map(|one| self.data(one).at(self.collider(one).pose()));
        (a.is_finite() && b.is_finite()).then(|| toi::gap(&a, &b, within))?
    }

    fn show(&self, pair: Pair, nearness: Nearness, visitor: &mut impl ContactVisitor) {
        let sample = (nearness != Nearness::Far).then(|| self.sample(pair)).flatten();
        match sample.filter(|(sample, _)| nearness == Nearness::Close || sample.impulse > 0.0) {
            Some((sample, point)) => visitor.see(sample, || point),
            None => visitor.see_apart(pair),
        }
    }
}

impl World for Mirror {
    type Contacts = Forces;
    /// TypeScript keeps them.
    type Multibodies = ();

    const HAS_CONTACT_HOOK: bool = false;

    fn step(&mut self, parameters: &StepParameters, options: StepOptions) {
        let mut output = Output::begin();
        let (on_seams, ghosts) = (
            || options.seams.into_iter().flat_map(Seams::on_seams),
            options.seams.map_or(&[][..], Seams::ghost_pairs),
        );
        output.words(&[on_seams().count() as u32]);
        on_seams().for_each(|collider| output.words(&[collider.index]));
        output.words(&[ghosts.len() as u32]);
        ghosts.iter().for_each(|[own, level]| output.words(&[own.index, level.index]));
        write_parameters(parameters, &mut output);
        imports::step(output.finish(), !options.is_whole_tick);
        self.last_step = *parameters;
        self.after_step(!options.is_whole_tick);
        self.take_step_events(options.event_filter);
    }

    fn step_count(&self) -> Option<u32> {
        Some(self.steps)
    }

    fn visit_disabled_by_step(&self, visit: impl FnMut(BodyId)) {
        self.disabled.iter().copied().for_each(visit);
    }

    fn edit(&mut self, body: BodyId, edit: BodyEdit) {
        self.edit_body(body, edit);
    }

    fn refresh_colliders(&mut self, body: BodyId, _: &StepParameters) {
        self.pass_on(body, Edit::RefreshColliders, [0.0; 2]);
    }

    fn set_contact_hook(&mut self, _: ColliderId, _: bool) {}

    fn forget_contacts(&mut self, _: ColliderId) {}

    fn take_stale_ghosts(&mut self) -> Vec<ColliderId> {
        Vec::new()
    }

    fn visit_edited_colliders(&self, visit: impl FnMut(ColliderId)) {
        self.edited_colliders.iter().copied().for_each(visit);
    }

    fn joints(&self) -> impl Iterator<Item = (JointId, impl Joint)> {
        self.joints.iter().map(|joint| (joint.id, joint))
    }

    fn set_joint_damping(&mut self, joint: JointId, ratio: f32) {
        self.joints[joint.place()].spring.damping_ratio = ratio;
        imports::set_joint_damping(joint.index, ratio);
    }

    fn set_joint_load(&mut self, _: JointId, _: JointLoad) {}

    fn has_soft_bodies(&self) -> bool {
        self.has_soft_bodies
    }

    fn multibody_links(&self) -> impl Iterator<Item = BodyId> {
        self.multibody_links.iter().copied()
    }

    fn save_multibodies(&self) {
        imports::save_multibodies();
    }

    fn restore_multibodies(&mut self, (): ()) {
        imports::restore_multibodies();
    }

    fn visit_contacts(&self, visitor: &mut impl ContactVisitor) {
        let reads_all = self.last_step.dt < self.parameters.dt && self.active.len() <= FEW_BODIES;
        for (pair, nearness) in self.near_pairs(&|pair| visitor.skips(pair)) {
            if reads_all
                || nearness != Nearness::Close
                || !visitor.see_lasting(pair.map(|one| self.party(one)))
            {
                self.show(pair, nearness, visitor);
            }
        }
    }

    fn is_touching(&self, pair: Pair) -> bool {
        pair.iter().all(|&one| self.collider(one).is_enabled())
            && self.makes_contacts(pair)
            && self.nearness(pair, None, &mut Vec::new()) != Nearness::Far
    }

    /// These are the pairs whose boxes are near enough for contacts, which is quicker to find than those that have them.
    fn contact_pairs_of(&self, own: ColliderId) -> impl Iterator<Item = Pair> {
        let others = self.neighbours(own, self.parameters.prediction_distance());
        others.map(move |other| [own.min(other), own.max(other)]).filter(|&pair| self.makes_contacts(pair))
    }

    fn visit_contacts_of(&self, collider: ColliderId, visitor: &mut impl ContactVisitor) {
        self.contact_pairs_of(collider).for_each(|pair| self.show(pair, Nearness::Close, visitor));
    }

    fn contact_impulse(&self, pair: Pair) -> f32 {
        self.sample(pair).map_or(0.0, |(sample, _)| sample.impulse)
    }

    fn any_contact(&self, pair: Pair, test: impl Fn(Vector, f32) -> bool) -> bool {
        let normal = self.contacts(pair).map(|contacts| super::numbers::vector(contacts.normal));
        let gap = || self.gap(pair, self.parameters.prediction_distance());
        normal.is_some_and(|normal| test(normal, 0.0) && gap().is_some_and(|gap| test(normal, gap)))
    }

    fn has_dropped_contacts(&self, _: Pair) -> bool {
        false
    }

    fn contact_at(&self, pair: Pair, poses: [Pose; 2], within: f32) -> Option<(Vector, Vector)> {
        toi::contact(&self.data(pair[0]).at(poses[0]), &self.data(pair[1]).at(poses[1]), within)
    }

    fn sensor_pairs(&self) -> impl Iterator<Item = Pair> {
        self.sensors.iter().flat_map(|&sensor| self.neighbours(sensor, 0.0).map(move |other| [sensor, other]))
    }

    fn has_sensors(&self) -> bool {
        !self.sensors.is_empty()
    }

    fn is_intersecting(&self, pair: Pair) -> bool {
        let skins = pair.iter().map(|&one| self.collider(one).skin()).sum::<f32>();
        pair.iter().all(|&one| self.collider(one).is_enabled()) && self.gap(pair, -skins).is_some()
    }

    fn intersects_at(&self, _: Pair, _: [Pose; 2]) -> Option<bool> {
        None
    }

    fn has_event_handler(&self) -> bool {
        self.has_queue && !self.is_side_world
    }

    fn send_event(&self, event: HandlerEvent<Forces>) {
        queue::send(event);
    }

    fn has_started(&self, pair: Pair) -> bool {
        pair.iter().all(|&one| self.has_collider(one)) && self.contacts(pair).is_some()
    }

    fn prepare_force_events(&mut self) {}

    fn visit_force_events(&self, visit: impl FnMut(Pair)) {
        self.forces.iter().map(|&(pair, _)| pair).for_each(visit);
    }

    /// These come from the step's force events. In a side world, each collider that asks for any event gives them at any force.
    fn visit_event_impulses(&self, mut visit: impl FnMut(Pair, f32, &dyn Fn() -> Forces)) {
        for &(pair, forces) in &self.forces {
            if forces.magnitude > 0.0 && pair.iter().all(|&one| self.has_collider(one)) {
                visit(pair, forces.magnitude * self.last_step.dt, &|| forces);
            }
        }
    }
}
