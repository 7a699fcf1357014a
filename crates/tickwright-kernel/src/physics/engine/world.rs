//! A world that can be edited and stepped.

use super::body::BodyEdit;
use super::contacts::{ContactVisitor, EventFilter, HandlerEvent, OverlapScale};
use super::dim::parry::math::{Pose, Vector};
use super::joint::{Joint, JointLoad};
use super::seams::Seams;
use super::view::View;
use crate::{BodyId, ColliderId, JointId, Pair, StepParameters};

/// What a step takes besides its parameters.
#[derive(Clone, Copy, Default)]
pub struct StepOptions<'a> {
    /// For a hook that is to run after the game's.
    pub overlap_scale: Option<&'a OverlapScale>,
    /// Present if any collider is on a seam. Its contacts are to be mended before the game's hook sees them.
    pub seams: Option<&'a Seams>,
    /// Present if the world has an event handler.
    pub event_filter: Option<&'a dyn EventFilter>,
    /// Whether it is the tick's only step, after which velocities are not read.
    pub is_whole_tick: bool,
    /// Whether it is the engine's own step, with no workaround.
    pub is_plain: bool,
}

/// The main world or a side world.
pub trait World: View {
    /// A copy of a pair's contacts, to be given to the game's handler later.
    type Contacts: Clone + Send + Sync;
    /// A copy of the multibodies' state.
    type Multibodies;

    /// Whether a hook can modify contacts, and so apply an [`OverlapScale`].
    const HAS_CONTACT_HOOK: bool;

    /// One call of the engine. The world's own parameters stay as they are.
    fn step(&mut self, parameters: &StepParameters, options: StepOptions);
    /// A count that goes up by one with each step, whoever took it, if the engine has one.
    fn step_count(&self) -> Option<u32>;
    /// Visits the bodies that the last step disabled, in whole or in part, for a number that is not finite.
    fn visit_disabled_by_step(&self, visit: impl FnMut(BodyId));

    /// Changes a body.
    fn edit(&mut self, body: BodyId, edit: BodyEdit);
    /// Brings a body's colliders, and their boxes in the broad phase, up to date with its pose and its soft CCD.
    fn refresh_colliders(&mut self, body: BodyId, parameters: &StepParameters);
    /// Sets whether a collider asks for the hook that modifies contacts.
    fn set_contact_hook(&mut self, collider: ColliderId, on: bool);
    /// Makes the next step find a collider's contacts anew, with no impulses and no event for their end.
    fn forget_contacts(&mut self, collider: ColliderId);
    /// The colliders that [`Seams::mend`] called stale in the last step, some perhaps twice. They can be taken once.
    fn take_stale_ghosts(&mut self) -> Vec<ColliderId>;
    /// Visits the colliders that were added, edited, moved or removed since the last step.
    fn visit_edited_colliders(&self, visit: impl FnMut(ColliderId));

    /// All impulse joints.
    fn joints(&self) -> impl Iterator<Item = (JointId, impl Joint)>;
    /// Sets the damping ratio of a joint's spring.
    fn set_joint_damping(&mut self, joint: JointId, ratio: f32);
    /// Sets the impulses that the game reads on a joint.
    fn set_joint_load(&mut self, joint: JointId, load: JointLoad);

    /// Whether there is any soft body.
    fn has_soft_bodies(&self) -> bool;
    /// The links of all multibodies.
    fn multibody_links(&self) -> impl Iterator<Item = BodyId>;
    /// Copies what multibodies keep apart from their bodies.
    fn save_multibodies(&self) -> Self::Multibodies;
    /// Puts that back.
    fn restore_multibodies(&mut self, saved: Self::Multibodies);

    /// Gives the visitor the last step's contacts: all those with an awake body, and perhaps others.
    fn visit_contacts(&self, visitor: &mut impl ContactVisitor);
    /// Whether a pair had an impulse in its last step, or is within the slop.
    fn is_touching(&self, pair: Pair) -> bool;
    /// The pairs of a collider that have contacts for the solver.
    fn contact_pairs_of(&self, collider: ColliderId) -> impl Iterator<Item = Pair>;
    /// The colliders whose boxes met one's in the last step, with contacts or without. A host that can't tell cheaply gives none.
    fn paired_with(&self, _collider: ColliderId) -> impl Iterator<Item = ColliderId> {
        std::iter::empty()
    }
    /// Gives the visitor the contacts of one collider that had an impulse or have no gap.
    fn visit_contacts_of(&self, collider: ColliderId, visitor: &mut impl ContactVisitor);
    /// A pair's impulse in the last step.
    fn contact_impulse(&self, pair: Pair) -> f32;
    /// Whether any of a pair's contacts passes a test of its normal, from the first side to the second, and of its gap now.
    fn any_contact(&self, pair: Pair, test: impl Fn(Vector, f32) -> bool) -> bool;
    /// Whether a pair overlaps, and a hook has dropped all of its contacts.
    fn has_dropped_contacts(&self, pair: Pair) -> bool;
    /// The point where two colliders at these poses touch, and the normal from the first to the second.
    fn contact_at(&self, pair: Pair, poses: [Pose; 2], within: f32) -> Option<(Vector, Vector)>;

    /// The pairs with a sensor whose boxes overlap.
    fn sensor_pairs(&self) -> impl Iterator<Item = Pair>;
    /// Whether there is any sensor.
    fn has_sensors(&self) -> bool;
    /// Whether such a pair overlapped in the last step.
    fn is_intersecting(&self, pair: Pair) -> bool;
    /// Whether two colliders at these poses overlap. `None` if the host has no quick test for their shapes.
    fn intersects_at(&self, pair: Pair, poses: [Pose; 2]) -> Option<bool>;

    /// Whether the game has given an event handler. A side world has none.
    fn has_event_handler(&self) -> bool;
    /// Gives that handler an event.
    fn send_event(&self, event: HandlerEvent<Self::Contacts>);
    /// Whether the engine has reported a pair's start, and not yet its end.
    fn has_started(&self, pair: Pair) -> bool;
    /// Called before the first step of a tick whose force events will be held back.
    fn prepare_force_events(&mut self);
    /// Visits the pairs for which the last step gave a force event.
    fn visit_force_events(&self, visit: impl FnMut(Pair));
    /// Visits each awake pair that asks for events and had an impulse in the last step, with a way to copy its contacts.
    fn visit_event_impulses(&self, visit: impl FnMut(Pair, f32, &dyn Fn() -> Self::Contacts));
}
