//! What `src/wasm/scene.ts` calls. A function that returns an address has put a list in the exchange.

use std::rc::Rc;

use super::body::{Caps, Row};
use super::collider::{Collider, Traits};
use super::dim::{self, parry};
use super::planner::{self, Limits, Motion};
use super::{Scene, numbers, shapes, survey};
use crate::exchange::Exchange;
use parry::math::Vector;
use parry::shape::Shape;

#[unsafe(export_name = exported!("create"))]
extern "C" fn create() -> Box<Scene> {
    Box::default()
}

#[unsafe(export_name = exported!("free"))]
extern "C" fn free(_: Box<Scene>) {}

/// Makes room for this many bodies, and gives the address of their rows.
#[unsafe(export_name = exported!("rows"))]
extern "C" fn rows(scene: &mut Scene, count: usize) -> *mut Row {
    scene.rows.resize(count.max(scene.rows.len()), Row::default());
    scene.bodies.resize(scene.rows.len(), Default::default());
    scene.rows.as_mut_ptr()
}

impl Scene {
    fn replace(&mut self, id: u32, shape: Option<Rc<dyn Shape>>) {
        self.colliders.resize_with(self.colliders.len().max(id as usize + 1), || None);
        if self.colliders[id as usize].is_some() {
            self.gaps.clear();
        }
        self.colliders[id as usize] = shape.map(|shape| Collider::new(shape, self.listings));
    }
}

/// Gives a collider the shape in the input, and says whether that is one that can be planned for.
#[unsafe(export_name = exported!("setShape"))]
extern "C" fn set_shape(scene: &mut Scene, exchange: &Exchange, id: u32) -> bool {
    scene.replace(id, shapes::read(&mut exchange.reader()));
    scene.collider(id).is_some()
}

#[unsafe(export_name = exported!("shareShape"))]
extern "C" fn share_shape(scene: &mut Scene, id: u32, from: &Scene, original: u32) {
    scene.replace(id, from.collider(original).map(|collider| collider.shape.clone()));
}

#[unsafe(export_name = exported!("remove"))]
extern "C" fn remove(scene: &mut Scene, id: u32) {
    scene.replace(id, None);
}

#[unsafe(export_name = exported!("setTraits"))]
extern "C" fn set_traits(scene: &mut Scene, exchange: &Exchange, id: u32) {
    if let Some(Some(collider)) = scene.colliders.get_mut(id as usize) {
        let traits = Traits::read(&mut exchange.reader(), &scene.rows);
        if traits.skin != collider.traits.skin {
            scene.gaps.clear();
        }
        (collider.traits, collider.changed) = (traits, true);
    }
}

#[unsafe(export_name = exported!("setExcused"))]
extern "C" fn set_excused(scene: &mut Scene, exchange: &Exchange) {
    scene.excused = exchange.reader().list(|input| [input.word(), input.word()]);
    survey::sort(&mut scene.excused);
}

/// Gives the prediction distance that the planner will count on.
#[unsafe(export_name = exported!("prediction"))]
extern "C" fn prediction(tolerance: f32, engines: f32) -> f32 {
    Limits::new(tolerance, engines).prediction
}

#[unsafe(export_name = exported!("survey"))]
extern "C" fn survey(scene: &mut Scene, time: f32, tolerance: f32, prediction: f32, speed: f32, spin: f32) {
    (scene.time, scene.limits) = (time, Limits { tolerance, prediction });
    scene.survey(Caps { speed, spin });
}

#[unsafe(export_name = exported!("fastPairs"))]
extern "C" fn fast_pairs(scene: &Scene, exchange: &mut Exchange, turn: f32) -> *const f32 {
    exchange.answer(&mut |out| scene.fast_pairs(turn, out))
}

#[unsafe(export_name = exported!("uniformPairs"))]
extern "C" fn uniform_pairs(scene: &Scene, exchange: &mut Exchange) -> *const f32 {
    exchange.answer(&mut |out| scene.uniform_pairs(out))
}

#[unsafe(export_name = exported!("nearPairs"))]
extern "C" fn near_pairs(scene: &mut Scene, exchange: &mut Exchange, slop: f32) -> *const f32 {
    exchange.answer(&mut |out| scene.near_pairs(slop, out))
}

#[unsafe(export_name = exported!("keepChanges"))]
extern "C" fn keep_changes(scene: &mut Scene) {
    scene.keep_changes();
}

#[unsafe(export_name = exported!("sensedPairs"))]
extern "C" fn sensed_pairs(scene: &Scene, exchange: &mut Exchange) -> *const f32 {
    exchange.answer(&mut |out| scene.sensed_pairs(out))
}

/// What a collider collides with and may come within `margin` of, on its course or on its trail: each id, and
/// whether the pair is kept solid.
#[unsafe(export_name = exported!("neighbours"))]
extern "C" fn neighbours(
    scene: &Scene,
    exchange: &mut Exchange,
    id: u32,
    margin: f32,
    trails: bool,
) -> *const f32 {
    let aabb = if trails {
        scene.measure_trail(id).map(|trail| trail.0)
    } else {
        scene.collider(id).map(|own| own.aabb)
    };
    exchange.answer(&mut |out| {
        let Some(aabb) = aabb.filter(|aabb| aabb.mins.x <= aabb.maxs.x) else { return };
        for ids in scene.around(id, &aabb, margin, trails) {
            if let Some(pair) = scene.both(ids).filter(|&pair| scene.collide(pair)) {
                out.put(&[ids[1] as f32, scene.ask_to_be_solid(pair).into()]);
            }
        }
    })
}

/// The surveyed gap, or infinity if it is over `within`.
#[unsafe(export_name = exported!("gap"))]
extern "C" fn gap(scene: &Scene, a: u32, b: u32, within: f32) -> f32 {
    let gap = scene.both([a, b]).and_then(|[a, b]| planner::gap(&scene.mover(a), &scene.mover(b), within));
    gap.unwrap_or(f32::INFINITY)
}

/// The speed at which two colliders come within `distance` on their courses, or -1 if they don't.
#[unsafe(export_name = exported!("meetingSpeed"))]
extern "C" fn meeting_speed(scene: &Scene, a: u32, b: u32, distance: f32) -> f32 {
    let precision = scene.limits.tolerance / 4.0;
    let meet = |[a, b]: [&Collider; 2]| {
        planner::meeting(&scene.mover(a), &scene.mover(b), distance, precision, scene.time)
    };
    scene.both([a, b]).and_then(meet).map_or(-1.0, |meeting| meeting.closing_speed)
}

/// A collider's surveyed pose, the radius of a ball around it, and half its least width.
#[unsafe(export_name = exported!("describe"))]
extern "C" fn describe(scene: &Scene, exchange: &mut Exchange, id: u32) -> *const f32 {
    let (pose, extent) =
        scene.collider(id).map(|collider| (collider.pose, collider.extent)).unwrap_or_default();
    exchange.answer(&mut |out| {
        numbers::write_pose(&pose, out);
        out.put(&[extent.radius, extent.thickness]);
    })
}

#[unsafe(export_name = exported!("toWorld"))]
extern "C" fn to_world(
    scene: &Scene,
    exchange: &mut Exchange,
    id: u32,
    x: f32,
    y: f32,
    z: f32,
) -> *const f32 {
    let pose = scene.collider(id).map(|collider| scene.pose_now(collider)).unwrap_or_default();
    exchange.answer(&mut |out| out.put(&numbers::write_vector(pose * numbers::vector([x, y, z]))))
}

/// Takes a body's times and poses from the input, and then the ids of its colliders.
#[unsafe(export_name = exported!("setTrail"))]
extern "C" fn set_trail(scene: &mut Scene, exchange: &Exchange, body: usize) {
    let mut input = exchange.reader();
    let trail = input.list(|input| (input.number(), numbers::pose(input.numbers())));
    // Marking it active has the next survey clear its trail.
    (scene.bodies[body].trail, scene.bodies[body].active) = (trail, true);
    input.list(|input| scene.note_trail(input.word()));
}

#[unsafe(export_name = exported!("trailLength"))]
extern "C" fn trail_length(scene: &Scene, id: u32) -> f32 {
    scene.measure_trail(id).map_or(0.0, |trail| trail.1)
}

#[unsafe(export_name = exported!("trailsMeet"))]
extern "C" fn trails_meet(scene: &Scene, a: u32, b: u32, distance: f32) -> bool {
    scene.both([a, b]).is_some_and(|pair| scene.trails_meet(pair, distance))
}

/// Notes where each body starts the tick.
#[unsafe(export_name = exported!("beginTick"))]
extern "C" fn begin_tick(scene: &mut Scene) {
    scene.rows.iter_mut().for_each(|row| row.before = row.pose);
}

#[unsafe(export_name = exported!("drawn"))]
extern "C" fn drawn(scene: &Scene, exchange: &mut Exchange, body: usize, blend: f32) -> *const f32 {
    exchange.answer(&mut |out| numbers::write_pose(&scene.rows[body].drawn(blend), out))
}

/// Takes two poses and a pivot in their frame from the input. Gives the pose that is `share` of the way between
/// them, and the shift and the turn of the whole way.
#[unsafe(export_name = exported!("between"))]
extern "C" fn between(exchange: &mut Exchange, share: f32) -> *const f32 {
    let mut input = exchange.reader();
    let (from, to) = (numbers::pose(input.numbers()), numbers::pose(input.numbers()));
    let motion = Motion::between(&from, &to, numbers::vector(input.numbers()), 1.0);
    exchange.answer(&mut |out| {
        numbers::write_pose(&motion.carry(&from, share), out);
        out.put(&numbers::write_vector(motion.velocity));
        out.put(&dim::write_spin(motion.spin));
    })
}

/// Takes a pose, a pivot in its frame, a shift and a turn from the input, and gives the pose that they make.
#[unsafe(export_name = exported!("carry"))]
extern "C" fn carry(exchange: &mut Exchange) -> *const f32 {
    let mut input = exchange.reader();
    let pose = numbers::pose(input.numbers());
    let [centre, velocity]: [Vector; 2] = std::array::from_fn(|_| numbers::vector(input.numbers()));
    let motion =
        Motion { pivot: pose * centre, velocity, spin: dim::read_spin(input.numbers()), ..Motion::default() };
    exchange.answer(&mut |out| numbers::write_pose(&motion.carry(&pose, 1.0), out))
}
