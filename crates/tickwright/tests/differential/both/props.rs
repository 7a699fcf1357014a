//! The things that stand in an arena.

use super::api::rapier::prelude::*;
use super::arena::{Arena, ONE_WAY, block, dynamic};
use super::laws::WALL;
use super::{about_z, hinge, socket, v};

/// For how many seconds a motor or a kinematic body moves.
const STROKE: f32 = 0.1;

pub(super) fn in_the_open(arena: &mut Arena, x: f32) {
    let kinds = [
        "stack", "stack", "pallet", "chain", "ragdoll", "flipper", "door", "table", "balls", "platform",
        "arm", "rubble",
    ];
    match arena.pick(&kinds) {
        "stack" => stack(arena, x),
        "pallet" => {
            let load = arena.scale(100.0, 600.0);
            arena.add(dynamic(v(x, 0.075, 0.0)), block(v(1.2, 0.15, 1.0)).mass(20.0));
            arena.add(dynamic(v(x, 0.65, 0.0)), block(v(0.9, 1.0, 0.9)).mass(load));
        }
        "chain" => chain(arena, x),
        "ragdoll" => _ = ragdoll(arena, x),
        "flipper" => flipper(arena, x),
        "door" => door(arena, x),
        "table" => {
            let part = |x, y, size| (Pose::from_translation(v(x, y, 0.0)), block(size).shape);
            let leg = |x| part(x, -0.35, v(0.08, 0.7, 0.8));
            let table =
                ColliderBuilder::compound(vec![part(0.0, 0.025, v(1.4, 0.05, 0.8)), leg(-0.6), leg(0.6)]);
            arena.add(dynamic(v(x, 0.7, 0.0)), table.mass(25.0));
            arena.add(dynamic(v(x + 0.2, 0.85, 0.0)), block(Vector::splat(0.2)).mass(1.0));
        }
        "balls" => {
            for i in 0..4_u8 {
                let (radius, bounce) = (arena.between(0.05, 0.2), arena.between(0.0, 1.0));
                let ball = ColliderBuilder::ball(radius).mass(arena.scale(0.3, 5.0)).restitution(bounce);
                arena.add(
                    dynamic(v(x - 0.7 + 0.45 * f32::from(i), radius + f32::from(i % 2) * 2.5, 0.0)),
                    ball,
                );
            }
        }
        "rubble" => {
            // Too many to plan: a heap.
            let (size, mass) = (arena.between(0.12, 0.22), arena.scale(1.0, 20.0));
            for (column, row) in (0..8_u8).flat_map(|column| (0..7_u8).map(move |row| (column, row))) {
                let place =
                    v(x + (f32::from(column) - 3.5) * (size + 0.002), size * (0.5 + f32::from(row)), 0.0);
                arena.add(dynamic(place), block(v(size, size, 0.5)).mass(mass));
            }
        }
        "platform" => {
            let platform =
                block(v(1.6, 0.1, 2.0)).user_data(ONE_WAY).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
            arena.add(RigidBodyBuilder::fixed().translation(v(x, 1.55, 0.0)), platform);
            for y in [0.2, 1.8] {
                arena.add(dynamic(v(x, y, 0.0)), block(Vector::splat(0.4)).mass(8.0));
            }
        }
        _ => {
            let mut above = arena.anchor(v(x, 1.7, 0.0));
            for (y, drop) in [(1.35, 0.0), (0.65, -0.35)] {
                let link = arena.add(dynamic(v(x, y, 0.0)), block(v(0.2, 0.6, 0.3)).mass(15.0));
                let joint = hinge().local_anchor1(v(0.0, drop, 0.0)).local_anchor2(v(0.0, 0.35, 0.0));
                arena.world.insert_multibody_joint(above, link, joint.contacts_enabled(false));
                above = link;
            }
        }
    }
}

/// Something that gets its speed within a step, a hand's breadth from the wall.
pub(super) fn by_the_wall(arena: &mut Arena) {
    let (gap, time) = (arena.between(0.03, 0.3), arena.between(0.0, 0.3));
    match arena.pick(&["plunger", "spring", "shoved ragdoll", "stack by the wall", "nothing"]) {
        "plunger" => {
            let (radius, speed) = (arena.between(0.015, 0.08), arena.between(5.0, 30.0));
            let x = WALL - gap - 0.05 - radius;
            arena.add(dynamic(v(x, radius, 0.0)), ColliderBuilder::ball(radius).mass(0.1));
            let place = v(x - radius - 0.055, radius + 0.005, 0.0);
            let (base, ram) =
                (arena.anchor(place), arena.add(dynamic(place), block(v(0.1, radius, 0.1)).mass(1.0)));
            let joint = arena.world.insert_impulse_joint(
                base,
                ram,
                PrismaticJointBuilder::new(Vector::X).limits([0.0, 0.04]),
            );
            drive(arena, time, joint, JointAxis::LinX, speed);
        }
        "spring" => {
            let (size, pull) = (arena.between(0.1, 0.4), arena.between(0.5, 3.0));
            let place = v(WALL - gap - size / 2.0, size / 2.0, 0.0);
            let crate_ = arena.add(dynamic(place), block(Vector::splat(size)).mass(1.0));
            let (hand, stiffness) = (arena.anchor(place + v(pull, 0.2, 0.0)), arena.scale(300.0, 5000.0));
            arena.at(time, move |world| {
                world.insert_impulse_joint(
                    hand,
                    crate_,
                    SpringJointBuilder::new(0.0, stiffness, stiffness / 50.0),
                );
            });
            arena.driven.push((time, f32::INFINITY));
        }
        "shoved ragdoll" => {
            let torso = ragdoll(arena, WALL - gap - 0.75);
            let velocity = arena.frame.transform_vector(Vector::X) * arena.between(5.0, 40.0);
            arena.at(time, move |world| world.bodies[torso].set_linvel(velocity, true));
        }
        "stack by the wall" => stack(arena, WALL - gap - 0.45),
        _ => {}
    }
}

/// The hull of a car.
pub(super) fn chassis() -> ColliderBuilder {
    let outline =
        [(2.1, -0.4, 0.75), (1.7, -0.6, 0.9), (-1.8, -0.6, 0.9), (-2.1, -0.35, 0.8), (2.1, 0.0, 0.7)];
    let roof = [(-2.1, 0.1, 0.75), (0.3, 0.6, 0.65), (-1.2, 0.6, 0.65)];
    let points: Vec<_> =
        outline.into_iter().chain(roof).flat_map(|(x, y, z)| [v(x, y, z), v(x, y, -z)]).collect();
    ColliderBuilder::convex_hull(&points).unwrap()
}

fn stack(arena: &mut Arena, x: f32) {
    let (can_sleep, size) = (arena.random.bool(), arena.between(0.3, 0.8));
    for level in 0..arena.random.u8(2..7) {
        let collider = block(Vector::splat(size)).mass(arena.scale(5.0, 100.0));
        let place = v(x + arena.between(-0.02, 0.02), size * (0.5 + f32::from(level)), 0.0);
        arena.add(dynamic(place).can_sleep(can_sleep), collider);
    }
}

fn chain(arena: &mut Arena, x: f32) {
    let (links, load) = (arena.random.u8(3..9), arena.scale(2.0, 40.0));
    let top = 0.5 + 0.3 * f32::from(links);
    let mut above = arena.anchor(v(x, top + 0.15, 0.0));
    for i in 0..links {
        let shape = if i + 1 < links {
            ColliderBuilder::capsule_y(0.08, 0.05).mass(1.0)
        } else {
            ColliderBuilder::ball(0.14).mass(load)
        };
        let link = arena.add(dynamic(v(x, top - 0.15 - 0.3 * f32::from(i), 0.0)), shape);
        let mut joint = socket();
        joint
            .set_local_anchor1(v(0.0, -0.15, 0.0))
            .set_local_anchor2(v(0.0, 0.15, 0.0))
            .set_contacts_enabled(false);
        arena.world.insert_impulse_joint(above, link, joint);
        above = link;
    }
}

/// A figure that stands with its arms out, and falls. Gives its torso.
fn ragdoll(arena: &mut Arena, x: f32) -> RigidBodyHandle {
    let centre = v(x, 1.15, 0.0);
    let torso = arena.add(dynamic(centre), block(v(0.36, 0.55, 0.22)).mass(30.0));
    let mut limb = |(parent, origin): (RigidBodyHandle, Vector), pivot: Vector, offset: Vector, shape| {
        let place = origin + pivot + offset;
        let body = arena.add(dynamic(place), shape);
        let mut joint = socket();
        joint.set_local_anchor1(pivot).set_local_anchor2(-offset).set_contacts_enabled(false);
        arena.world.insert_impulse_joint(parent, body, joint);
        (body, place)
    };
    limb((torso, centre), v(0.0, 0.3, 0.0), v(0.0, 0.13, 0.0), ColliderBuilder::ball(0.11).mass(5.0));
    for side in [-1.0, 1.0] {
        let (out, down) = (v(side * 0.14, 0.0, 0.0), v(0.0, -0.215, 0.0));
        let (arm, leg) =
            (|| ColliderBuilder::capsule_x(0.08, 0.045), || ColliderBuilder::capsule_y(0.14, 0.065));
        let upper = limb((torso, centre), v(side * 0.19, 0.2, 0.0), out, arm().mass(2.5));
        limb(upper, out, out, arm().mass(1.5));
        let thigh = limb((torso, centre), v(side * 0.1, -0.29, 0.0), down, leg().mass(8.0));
        limb(thigh, down, down, leg().mass(4.0));
    }
    torso
}

fn flipper(arena: &mut Arena, x: f32) {
    let pivot = v(x - 0.5, 0.15, 0.0);
    let blade = block(v(1.0, 0.06, 0.3)).translation(v(0.5, 0.0, 0.0)).mass(5.0);
    let (base, blade) = (arena.anchor(pivot), arena.add(dynamic(pivot), blade));
    let joint = arena.world.insert_impulse_joint(base, blade, hinge().limits([0.0, 1.0]));
    let above = arena.between(0.04, 0.15);
    arena.add(
        dynamic(pivot + v(0.8, 0.08 + above, 0.0)).gravity_scale(0.0),
        ColliderBuilder::ball(0.05).mass(0.1),
    );
    let (time, speed) = (arena.between(0.0, 0.3), arena.between(10.0, 40.0));
    drive(arena, time, joint, JointAxis::AngX, speed);
}

fn drive(arena: &mut Arena, time: f32, joint: ImpulseJointHandle, axis: JointAxis, speed: f32) {
    for (time, force) in [(time, 5000.0), (time + STROKE, 0.0)] {
        arena.at(time, move |world| {
            let joint = &mut world.impulse_joints.get_mut(joint, true).unwrap().data;
            joint.set_motor_velocity(axis, speed, 1e4).set_motor_max_force(axis, force);
        });
    }
    arena.driven.push((time, time + STROKE));
}

/// A kinematic door that hangs from its top edge, and swings into a crate.
fn door(arena: &mut Arena, x: f32) {
    let pivot = v(x - 0.4, 1.3, 0.0);
    let leaf = block(v(0.06, 1.2, 0.9)).translation(v(0.0, -0.6, 0.0)).density(if arena.random.bool() {
        0.0
    } else {
        1.0
    });
    let door = arena.add(RigidBodyBuilder::kinematic_position_based().translation(pivot), leaf);
    arena.add(dynamic(v(x, 0.25, 0.0)), block(Vector::splat(0.5)).mass(6.0));
    let (time, rate) = (arena.between(0.0, 0.3), arena.between(4.0, 15.0));
    for tick in 1..=(STROKE * arena.hz as f32) as u32 {
        let since = tick as f32 / arena.hz as f32;
        let pose = arena.frame * Pose::new(pivot, about_z(rate * since));
        arena.at(time + since, move |world| world.bodies[door].set_next_kinematic_position(pose));
    }
    arena.driven.push((time, time + STROKE));
}
