//! What the server alone does to keep people and cars from leaving the town for good.

use tickwright::dim3::rapier::prelude::*;

use super::level::{CARS, PEOPLE, SPEED, TRAILERS, heading, lane, trailer_of};

const MIDDLE: Vector = Vector::new(110.0, 0.0, 110.0);
/// A car is brought back from `EXIT` metres past the town's middle to `ENTRY` metres before it.
const EXIT: f32 = 330.0;
const ENTRY: f32 = 170.0;
/// The room that a car and its trailer need.
const ROOM: f32 = 12.0;

/// People turn round each minute.
pub fn walk(set: &mut RigidBodySet, bodies: &[RigidBodyHandle], tick: u64) {
    let speed = if tick % 7200 < 3600 { 1.4 } else { -1.4 };
    for (id, &person) in PEOPLE.zip(&bodies[PEOPLE]) {
        let (body, way) = (&mut set[person], if id % 5 < 2 { Vector::Z } else { Vector::X });
        body.set_next_kinematic_translation(body.translation() + way * speed / 60.0);
    }
}

/// Teleports each car that nears the ground's edge, with its trailer, to the first free place on its lane.
pub fn bring_back(set: &mut RigidBodySet, bodies: &[RigidBodyHandle]) {
    for car in CARS {
        if (set[bodies[car]].translation() - MIDDLE).abs().max_element() < EXIT {
            continue;
        }
        let (start, way) = lane(car);
        let mut place = start + (MIDDLE - start).project_onto(way) - way * ENTRY;
        while bodies[..TRAILERS.end].iter().any(|&other| set[other].translation().distance(place) < ROOM) {
            place += way * ROOM;
        }
        for (id, behind) in [car].into_iter().chain(trailer_of(car)).zip([0.0, 5.0]) {
            let body = &mut set[bodies[id]];
            body.set_position(Pose::new(place - way * behind, heading(way)), true);
            body.set_linvel(way * SPEED, true);
            body.set_angvel(Vector::ZERO, true);
        }
    }
}
