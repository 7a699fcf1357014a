//! Makes contacts hard for an impact's step, and undoes the overlap of the pairs that are struck, and of no others.

use super::Map;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::survey::stirred_bodies;
use super::world::WorldParts;

/// The share of a contact's impulse that its spring may give way by in an impact's step.
const IMPACT_COMPLIANCE: f32 = 1e-3;

/// An overlap of less than this many tolerances is left to the world's own contact springs.
const SHALLOW: f32 = 0.25;

/// A pair that slides while it turns sinks a little in each step, since a contact's normal does not turn with it. Its
/// overlap must be undone as fast as that. Rapier has one rate for all contacts, and every loaded contact sags: a stack
/// whose sag is undone within an impact's step is thrown into the air. So the rate is raised, and a hook shows the solver
/// only so much of each pair's overlap as gives that pair its own rate.
#[derive(Default)]
pub(super) struct Correction {
    /// The share of its overlap that is shown, for each struck pair and for all others.
    struck: Map<[ColliderHandle; 2], f32>,
    others: f32,
    /// The colliders that were given the hook's flag.
    lent: Map<ColliderHandle, ()>,
}

impl Correction {
    pub(super) fn before_step(
        &mut self,
        world: &mut WorldParts,
        fast: &[FastPair],
        tolerance: f32,
        parameters: &mut IntegrationParameters,
    ) {
        let dt = parameters.dt;
        let sunk = fast.iter().filter(|fast| fast.stride.blow && fast.stride.gap < -SHALLOW * tolerance);
        self.struck.extend(sunk.map(|fast| (fast.pair, (dt / fast.stride.length).min(1.0))));
        if self.struck.is_empty() {
            return harden(parameters);
        }
        let substep = dt / parameters.num_solver_iterations as f32;
        let own_rate = parameters.contact_softness.erp_inv_dt(substep);
        for spring in [&mut parameters.contact_softness, &mut parameters.static_contact_softness] {
            // This undoes half of an overlap in each substep. The solver's last passes take that speed off again.
            spring.natural_frequency =
                spring.natural_frequency.max(spring.damping_ratio / (std::f32::consts::PI * substep));
        }
        self.others = own_rate / parameters.contact_softness.erp_inv_dt(substep);
        let speed = tolerance / dt / parameters.length_unit;
        parameters.normalized_max_corrective_velocity =
            parameters.normalized_max_corrective_velocity.max(speed);
        // No later step may recycle these contacts. None is recycled now, since each has a hook.
        (parameters.contact_recycling, parameters.normalized_contact_recycle_distance) =
            (true, f32::MIN_POSITIVE);

        let view = world.view();
        stirred_bodies(view, |_, body| {
            let lacks = |&&one: &&ColliderHandle| {
                !view.colliders[one].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
            };
            self.lent.extend(
                body.colliders().iter().filter(|_| !body.is_fixed()).filter(lacks).map(|&one| (one, ())),
            );
        });
        self.flag(world, true);
    }

    pub(super) fn after_step(&mut self, world: &mut WorldParts) {
        self.flag(world, false);
        self.lent.clear();
        self.struck.clear();
    }

    pub(super) fn is_active(&self) -> bool {
        !self.struck.is_empty()
    }

    /// The hooks for the step: the game's, and then this.
    pub(super) fn around<'a>(&'a self, game: &'a dyn PhysicsHooks) -> CorrectedHooks<'a> {
        CorrectedHooks { correction: self, game }
    }

    fn flag(&self, world: &mut WorldParts, on: bool) {
        for &collider in self.lent.keys() {
            let mut hooks = world.colliders[collider].active_hooks();
            hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, on);
            world.colliders[collider].set_active_hooks(hooks);
        }
    }
}

pub(super) struct CorrectedHooks<'a> {
    correction: &'a Correction,
    game: &'a dyn PhysicsHooks,
}

impl PhysicsHooks for CorrectedHooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        self.game.filter_contact_pair(context)
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        self.game.filter_intersection_pair(context)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (Correction { struck, others, lent }, pair) =
            (self.correction, [context.collider1, context.collider2]);
        let asks = |one: &ColliderHandle| {
            context.colliders[*one].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
                && !lent.contains_key(one)
        };
        if pair.iter().any(asks) {
            self.game.modify_solver_contacts(context);
        }
        let shown = struck.get(&pair).map_or(*others, |share| share.max(*others));
        for contact in context.rigid_mut().into_iter().flat_map(|rigid| rigid.solver_contacts.iter_mut()) {
            contact.dist = contact.dist.max(contact.dist * shown);
        }
    }
}

/// Contacts are springs, which give way in a short step. Raising a spring's frequency and its damping ratio alike makes
/// it hard, and leaves the speed at which it undoes an overlap as it was.
fn harden(parameters: &mut IntegrationParameters) {
    let substep = parameters.dt / parameters.num_solver_iterations as f32;
    for spring in [&mut parameters.contact_softness, &mut parameters.static_contact_softness] {
        let scale = (spring.cfm_coeff(substep) / IMPACT_COMPLIANCE).sqrt().max(1.0);
        spring.natural_frequency *= scale;
        spring.damping_ratio *= scale;
    }
}
