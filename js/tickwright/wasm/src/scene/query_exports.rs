//! The geometry that the doctor and the predictor ask for. A function that returns an address has put a list in the output.

use super::dim::kernel::broad_phase::Horizon;
use super::dim::kernel::engine::View;
use super::dim::kernel::pairs::{asks_for_ccd, collide};
use super::dim::kernel::toi::{self, Motion, SweptShape};
use super::dim::parry::math::Vector;
use super::{Scene, dim, numbers};
use crate::exchange::{Input, Output};
use tickwright_kernel::Tolerances;

impl Scene {
    fn swept(&self, index: u32) -> Option<SweptShape<'_>> {
        self.broad_phase.swept(&self.mirror, self.mirror.collider_at(index)?)
    }
}

/// Has the queries below follow bodies for `time` on their present courses. Gives the prediction distance.
#[unsafe(export_name = exported!("lookAhead"))]
extern "C" fn look_ahead(scene: &mut Scene, time: f32, tolerance: f32) -> f32 {
    let tolerances = Tolerances::new(tolerance, scene.mirror.parameters.prediction_distance());
    scene.broad_phase.refresh(&scene.mirror, Horizon { tolerances, time, spin_cap: f32::INFINITY });
    tolerances.prediction
}

/// Lists what a collider collides with and may come within `margin` of in `time`: each index, and whether the pair is kept solid.
#[unsafe(export_name = exported!("neighbours"))]
extern "C" fn neighbours(scene: &Scene, index: u32, time: f32, margin: f32) -> *const u32 {
    let (world, mut near, mut output) = (&scene.mirror, Vec::new(), Output::begin());
    if let Some((own, shape)) = world.collider_at(index).zip(scene.swept(index)) {
        scene.broad_phase.within(
            world,
            &shape.swept_box(time, margin),
            &|other| other != own && collide(world, [own, other]),
            &mut near,
        );
        near.into_iter()
            .for_each(|other| output.words(&[other.index, asks_for_ccd(world, [own, other]).into()]));
    }
    output.finish()
}

/// The gap now, or infinity if it is over `within`.
#[unsafe(export_name = exported!("gap"))]
extern "C" fn gap(scene: &Scene, a: u32, b: u32, within: f32) -> f32 {
    scene.swept(a).zip(scene.swept(b)).and_then(|(a, b)| toi::gap(&a, &b, within)).unwrap_or(f32::INFINITY)
}

/// The speed at which two colliders meet within `time`, or -1 if they don't.
#[unsafe(export_name = exported!("impactSpeed"))]
extern "C" fn impact_speed(scene: &Scene, a: u32, b: u32, time: f32, precision: f32) -> f32 {
    let impact = scene
        .swept(a)
        .zip(scene.swept(b))
        .and_then(|(a, b)| toi::time_of_impact(&a, &b, 0.0, precision, time));
    impact.map_or(-1.0, |impact| impact.closing_speed)
}

/// Lists the radius of a ball around a collider, and half its least width.
#[unsafe(export_name = exported!("size"))]
extern "C" fn size(scene: &Scene, index: u32) -> *const u32 {
    let extent = scene.mirror.collider_at(index).map(|id| scene.mirror.data(id).extent).unwrap_or_default();
    let mut output = Output::begin();
    output.numbers(&[extent.radius, extent.thickness]);
    output.finish()
}

/// Takes two poses and a pivot in their frame from the input. Lists the pose that is `share` of the way between them, and the
/// shift and the turn of the whole way.
#[unsafe(export_name = exported!("between"))]
extern "C" fn between(share: f32) -> *const u32 {
    let (mut input, mut output) = (Input::take(), Output::begin());
    let (from, to) = (numbers::pose(input.numbers()), numbers::pose(input.numbers()));
    let motion = Motion::between(&from, &to, numbers::vector(input.numbers()), 1.0);
    output.numbers(&numbers::write_pose(&motion.carry(&from, share)));
    output.numbers(&numbers::write_vector(motion.velocity));
    output.numbers(&dim::write_spin(motion.spin));
    output.finish()
}

/// Takes a pose, a pivot in its frame, a shift and a turn from the input, and lists the pose that they make.
#[unsafe(export_name = exported!("carry"))]
extern "C" fn carry() -> *const u32 {
    let (mut input, mut output) = (Input::take(), Output::begin());
    let pose = numbers::pose(input.numbers());
    let [centre, velocity]: [Vector; 2] = std::array::from_fn(|_| numbers::vector(input.numbers()));
    let motion =
        Motion { pivot: pose * centre, velocity, spin: dim::read_spin(input.numbers()), ..Motion::default() };
    output.numbers(&numbers::write_pose(&motion.carry(&pose, 1.0)));
    output.finish()
}
