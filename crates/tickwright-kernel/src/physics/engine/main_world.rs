//! The game's own world, parts of which can be copied to side worlds.

use super::body::BodyState;
use super::world::World;
use crate::{BodyId, ColliderId, JointId};

/// What a side world is made of, by the main world's ids. The copy of each item has the id `at` its place in its list.
#[derive(Clone, Default)]
pub struct CopyList {
    /// The group's members, and then the bodies of its other colliders and joints.
    pub bodies: Vec<BodyId>,
    /// In order, since the engine puts the lower id first in a pair and the game's callbacks see that. Each has its body's copy.
    pub colliders: Vec<(ColliderId, Option<BodyId>)>,
    /// Each with its bodies' copies.
    pub joints: Vec<(JointId, [BodyId; 2])>,
}

/// What is done in a side world.
pub trait SideTask<Contacts> {
    /// What comes of it.
    type Output;

    /// Does it.
    fn run(self, side: &mut impl World<Contacts = Contacts>) -> Self::Output;
}

/// The game's own world.
pub trait MainWorld: World {
    /// Does now what the engine would do for the game's edits only as its next step begins: wakes the bodies of edited joints.
    fn wake_jointed_bodies(&mut self);
    /// The same for the mass and the centre of mass of edited bodies.
    fn update_masses(&mut self);
    /// Visits the bodies whose numbers the game may have set since the last step.
    fn visit_edited_bodies(&self, visit: impl FnMut(BodyId));
    /// Whether a collider has been given another shape since the last step.
    fn is_reshaped(&self, collider: ColliderId) -> bool;

    /// Disables bodies, and clears their forces and velocities.
    fn quarantine(&mut self, bodies: &[BodyId]);
    /// Called at the end of the tick, so that those bodies can be enabled again with their joints.
    fn end_quarantine(&mut self);
    /// Takes a collider out of the world's steps.
    fn disable_collider(&mut self, collider: ColliderId);

    /// The most that any of a collider's pairs would be warm started with.
    fn warm_start_impulse(&self, collider: ColliderId) -> f32;

    /// Keeps a body's contacts out of the solver for a tick of `dt` whose result, `end`, is known. They stay in the narrow
    /// phase, so that islands and the engine's events go on.
    fn exclude_from_solver(&mut self, end: &BodyState, dt: f32);
    /// Undoes all such calls.
    fn include_in_solver(&mut self);
    /// Stops a body, and locks it where it is. Gives the locks that it had. A host that can't lock it lets it move in
    /// the engine, and shows it to the kernel as standing still.
    fn freeze(&mut self, body: BodyId) -> u8;
    /// Gives it those locks again.
    fn thaw(&mut self, body: BodyId, locks: u8);

    /// Whether a soft body is attached to any of these bodies, which are in order.
    fn holds_a_soft_body(&self, bodies: &[BodyId]) -> bool;
    /// Runs `work`, and then undoes all that it did to bodies, bit for bit.
    fn with_scratch_bodies<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T;
    /// Runs `work`, which may call `in_side_world`, and reads no contacts of this world.
    fn with_side_worlds<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T;
    /// Makes a side world from this one's state alone, and runs a task in it. Its hooks are the game's, with this world's ids.
    fn in_side_world<T: SideTask<Self::Contacts>>(&self, list: &CopyList, task: T) -> T::Output;
}
