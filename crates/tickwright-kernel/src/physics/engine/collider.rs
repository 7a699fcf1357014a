//! A collider.

use super::dim::parry::math::Pose;
use super::dim::parry::shape::Shape;
use crate::BodyId;

/// A borrowed collider.
pub trait Collider<'a>: Copy {
    /// Its shape.
    fn shape(self) -> &'a dyn Shape;
    /// The body that it is on.
    fn parent(self) -> Option<BodyId>;
    /// Its pose in that body's frame.
    fn offset(self) -> Option<Pose>;
    /// Where it is, even if the game has just moved its body.
    fn pose(self) -> Pose;
    /// Whether it took part in the last step, unless the game has disabled the collider itself since.
    fn is_enabled(self) -> bool;
    /// Whether it will take part in the next step. This differs when the game has just enabled or disabled its body.
    fn is_live(self) -> bool;
    /// Whether it only detects what is inside it.
    fn is_sensor(self) -> bool;
    /// Its contact skin, which makes it this much larger all round.
    fn skin(self) -> f32;
    /// Its coefficient of friction.
    fn friction(self) -> f32;
    /// Its coefficient of restitution.
    fn restitution(self) -> f32;
    /// The bits of the collision groups that it is in. All are set for one that was given no groups.
    fn layers(self) -> u32;
    /// Whether the two's collision groups let them make contacts.
    fn collision_groups_match(self, other: Self) -> bool;
    /// Whether their solver groups let those contacts give impulses.
    fn solver_groups_match(self, other: Self) -> bool;
    /// Whether it asks for contacts between bodies of which neither is dynamic.
    fn has_unusual_collision_types(self) -> bool;
    /// Whether it asks for the hook that modifies contacts.
    fn has_contact_hook(self) -> bool;
    /// Whether it asks for the engine's collision events.
    fn wants_collision_events(self) -> bool;
    /// The force over which it asks for the engine's contact force events, if it does.
    fn force_threshold(self) -> Option<f32>;
}
