#[path = "../both/mod.rs"]
mod both;
mod seam_shapes;

use tickwright::dim2 as api;

use api::rapier::prelude::*;

fn v(x: f32, y: f32) -> Vector {
    Vector::new(x, y)
}

fn about_z(angle: f32) -> AngVector {
    angle
}

fn z_of(spin: AngVector) -> f32 {
    spin
}

fn block(width: f32, height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(width / 2.0, height / 2.0)
}

fn sheet(points: &[Vector]) -> ColliderBuilder {
    ColliderBuilder::polyline(points.to_vec(), None)
}

fn flat_field(size: f32) -> ColliderBuilder {
    ColliderBuilder::heightfield(vec![0.0; 9], Vector::new(size, 1.0))
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}

fn random_spin(random: &mut fastrand::Rng, most: f32) -> AngVector {
    (random.f32() * 2.0 - 1.0) * most
}

fn one_sided_walls(faces: &[(f32, f32)]) -> ColliderBuilder {
    let vertices = faces.iter().flat_map(|&(x, facing)| [v(x, -9.0 * facing), v(x, 9.0 * facing)]).collect();
    let segments = (0..faces.len() as u32).map(|i| [2 * i, 2 * i + 1]).collect();
    let flags = api::rapier::parry::shape::PolylineFlags::ORIENTED;
    ColliderBuilder::new(SharedShape::new(Polyline::with_flags(vertices, Some(segments), flags)))
}

fn jelly(centre: Vector) -> SoftBodyBuilder {
    SoftBodyBuilder::grid(centre, Vector::splat(0.5), 3, 3).mass(10.0)
}

fn turned_spin(_frame: Pose, rate: f32) -> AngVector {
    rate
}
