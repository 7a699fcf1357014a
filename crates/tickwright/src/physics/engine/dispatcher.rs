//! Lends the game's query dispatcher to side worlds.

use std::sync::Arc;

use super::dim::{parry, rapier::prelude::*};
use parry::query::details::NormalConstraints;
use parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
    QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};

/// The main world's narrow phase, shared. A narrow phase must own its dispatcher and gives out only a borrow of it,
/// so a side world's dispatcher is the whole main narrow phase, which passes each query on.
#[derive(Clone)]
pub(crate) struct SharedNarrowPhase(pub(super) Arc<NarrowPhase>);

macro_rules! pass_on {
    ($($query:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {
        $(fn $query(&self, $($argument: $kind),*) -> Result<$answer, Unsupported> {
            self.0.query_dispatcher().$query($($argument),*)
        })*
    };
}

impl QueryDispatcher for SharedNarrowPhase {
    pass_on! {
        intersection_test(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        distance(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        contact(pose: &Pose, a: &dyn Shape, b: &dyn Shape, prediction: f32) -> Option<Contact>;
        closest_points(pose: &Pose, a: &dyn Shape, b: &dyn Shape, within: f32) -> ClosestPoints;
        cast_shapes(
            pose: &Pose, velocity: Vector, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            motion_a: &NonlinearRigidMotion, a: &dyn Shape, motion_b: &NonlinearRigidMotion, b: &dyn Shape,
            start: f32, end: f32, stop_at_overlap: bool
        ) -> Option<ShapeCastHit>;
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for SharedNarrowPhase {
    pass_on! {
        contact_manifolds(
            pose: &Pose, a: &dyn Shape, b: &dyn Shape, prediction: f32, manifolds: &mut Vec<ContactManifold>,
            workspace: &mut Option<ContactManifoldsWorkspace>
        ) -> ();
        contact_manifold_convex_convex(
            pose: &Pose, a: &dyn Shape, b: &dyn Shape, normals_a: Option<&dyn NormalConstraints>,
            normals_b: Option<&dyn NormalConstraints>, prediction: f32, manifold: &mut ContactManifold
        ) -> ();
    }
}
