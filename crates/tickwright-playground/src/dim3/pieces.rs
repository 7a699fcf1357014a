//! Parry's shapes as triangles.

use super::library::rapier::parry::shape::{ConvexPolyhedron, SupportMap};
use super::library::rapier::prelude::{Ball, Cuboid, Pose, Rotation, Shape, TypedShape, Vector};
use crate::looks::{Form, Piece};

/// A circle gets this many corners.
const ROUND: u32 = 24;
/// How far a plane is drawn, in metres.
const HORIZON: f32 = 500.0;

/// A line has no surface, and gives no piece.
pub(super) fn of(shape: &dyn Shape, pose: Pose, metre: f32) -> Vec<Piece> {
    let (form, (corners, triangles)) = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => (Form::Ball, ball.to_trimesh(ROUND, ROUND / 2)),
        TypedShape::Cuboid(cuboid) => (Form::Convex, cuboid.to_trimesh()),
        TypedShape::Capsule(capsule) => (Form::Convex, capsule.to_trimesh(ROUND, ROUND / 2)),
        TypedShape::Cylinder(cylinder) => (Form::Convex, cylinder.to_trimesh(ROUND)),
        TypedShape::Cone(cone) => (Form::Convex, cone.to_trimesh(ROUND)),
        TypedShape::ConvexPolyhedron(hull) => (Form::Convex, hull.to_trimesh()),
        TypedShape::Triangle(triangle) => (Form::Sheet, (triangle.vertices().to_vec(), vec![[0, 1, 2]])),
        TypedShape::TriMesh(mesh) => (Form::Sheet, (mesh.vertices().to_vec(), mesh.indices().to_vec())),
        TypedShape::HeightField(field) => (Form::Sheet, field.to_trimesh()),
        TypedShape::Voxels(voxels) => (Form::Sheet, voxels.to_trimesh()),
        TypedShape::HalfSpace(plane) => {
            let half = Vector::new(1.0, 0.1, 1.0) * HORIZON * metre;
            let behind = Pose::from_parts(
                -plane.normal * half.y,
                Rotation::from_rotation_arc(Vector::Y, plane.normal),
            );
            return of(&Cuboid::new(half), pose * behind, metre);
        }
        _ => match shape.as_support_map().and_then(wrap) {
            Some(hull) => (Form::Convex, hull.to_trimesh()),
            None => return Vec::new(),
        },
    };
    let place = |index: u32| (pose * corners[index as usize]).into();
    vec![Piece { form, triangles: triangles.into_iter().map(|triangle| triangle.map(place)).collect() }]
}

/// A hull around any convex shape, such as one with rounded borders.
fn wrap(shape: &dyn SupportMap) -> Option<ConvexPolyhedron> {
    let (directions, _) = Ball::new(1.0).to_trimesh(ROUND, ROUND / 2);
    // Turned a little, so that none points straight at a face or an edge.
    let askew = Rotation::from_scaled_axis(Vector::new(0.01, 0.02, 0.03));
    let points: Vec<_> = directions.into_iter().map(|way| shape.local_support_point(askew * way)).collect();
    ConvexPolyhedron::from_convex_hull(&points)
}
