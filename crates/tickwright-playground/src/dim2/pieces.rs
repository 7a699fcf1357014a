//! Parry's shapes as slabs of triangles.

use super::library::rapier::parry::shape::SupportMap;
use super::library::rapier::prelude::{Ball, Cuboid, Pose, Rotation, Segment, Shape, TypedShape, Vector};
use crate::looks::{Form, Piece};

/// A circle gets this many corners.
const ROUND: u32 = 32;
/// How far a plane is drawn, in metres.
const HORIZON: f32 = 500.0;
/// Half the width that a line is drawn with, in metres.
const PEN: f32 = 0.015;
/// Half a slab's thickness, in metres.
const DEPTH: f32 = 0.05;

pub(super) fn of(shape: &dyn Shape, pose: Pose, metre: f32) -> Vec<Piece> {
    let slab = |form, outline: &[Vector]| slab(form, outline, pose, DEPTH * metre);
    let stroke = |Segment { a, b }| {
        let aside = (b - a).normalize_or_zero().perp() * PEN * metre;
        slab(Form::Convex, &[a - aside, b - aside, b + aside, a + aside])
    };
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => vec![slab(Form::Ball, &ball.to_polyline(ROUND))],
        TypedShape::Cuboid(cuboid) => vec![slab(Form::Convex, &cuboid.to_polyline())],
        TypedShape::Capsule(capsule) => vec![slab(Form::Convex, &capsule.to_polyline(ROUND / 2))],
        TypedShape::ConvexPolygon(hull) => vec![slab(Form::Convex, hull.points())],
        TypedShape::Triangle(triangle) => vec![slab(Form::Convex, triangle.vertices())],
        TypedShape::TriMesh(mesh) => mesh.triangles().map(|one| slab(Form::Convex, one.vertices())).collect(),
        TypedShape::Voxels(voxels) => {
            let cell = Cuboid::new(voxels.voxel_size() / 2.0);
            let filled = voxels.voxels().filter(|voxel| !voxel.state.is_empty());
            filled.flat_map(|voxel| of(&cell, pose * Pose::from_translation(voxel.center), metre)).collect()
        }
        TypedShape::Segment(line) => vec![stroke(*line)],
        TypedShape::Polyline(line) => line.segments().map(stroke).collect(),
        TypedShape::HeightField(field) => field.segments().map(stroke).collect(),
        TypedShape::HalfSpace(plane) => {
            let reach = HORIZON * metre;
            let behind =
                Pose::from_parts(-plane.normal * reach, Rotation::from_rotation_arc(Vector::Y, plane.normal));
            of(&Cuboid::new(Vector::splat(reach)), pose * behind, metre)
        }
        _ => shape.as_support_map().map(|convex| slab(Form::Convex, &wrap(convex))).into_iter().collect(),
    }
}

/// An outline around any convex shape, such as one with rounded borders.
fn wrap(shape: &dyn SupportMap) -> Vec<Vector> {
    // Each way is taken from just either side of it, which finds both ends of a flat side.
    let ways = Ball::new(1.0).to_polyline(ROUND).into_iter();
    let mut outline: Vec<_> = ways
        .flat_map(|way| [-0.01, 0.01].map(|aside| shape.local_support_point(way + way.perp() * aside)))
        .collect();
    outline.dedup();
    outline
}

/// A convex outline, from `-depth` to `depth` along z. Its faces are fans around its middle.
fn slab(form: Form, outline: &[Vector], pose: Pose, depth: f32) -> Piece {
    let middle = outline.iter().sum::<Vector>() / outline.len() as f32;
    let [front, back] = [depth, -depth].map(|z| {
        move |point: Vector| {
            let placed = pose * point;
            [placed.x, placed.y, z]
        }
    });
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let triangles = sides.flat_map(|(&a, &b)| {
        [
            [front(middle), front(a), front(b)],
            [back(middle), back(b), back(a)],
            [front(a), back(a), back(b)],
            [front(a), back(b), front(b)],
        ]
    });
    Piece { form, triangles: triangles.collect() }
}
