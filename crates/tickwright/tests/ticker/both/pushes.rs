//! Pairs that close fast in every tick, and need no steps.

use super::*;

fn add_walker(world: &mut PhysicsWorld, x: f32) -> RigidBodyHandle {
    add(
        world,
        moving(v(x, 0.9), Vector::ZERO).lock_rotations(),
        ColliderBuilder::capsule_y(0.6, 0.3).mass(75.0),
    )
}

/// Sets these speeds along x in each tick. Gives how many ticks were cut, and the deepest overlap.
fn walk(policy: Policy, world: &mut PhysicsWorld, walkers: &[(RigidBodyHandle, f32)]) -> (usize, f32) {
    let (mut ticker, mut deepest) = (ticker(policy), 0.0_f32);
    let tick = |_: &u8| {
        for &(walker, speed) in walkers {
            let body = &mut world.bodies[walker];
            body.set_linvel(v(speed, body.linvel().y), true);
        }
        let is_cut = ticker.tick(world).is_cut();
        deepest = api::deepest_overlap(world).map_or(deepest, |overlap| overlap.depth.max(deepest));
        is_cut
    };
    ((0..120).filter(tick).count(), deepest)
}

#[test]
fn a_walker_who_leans_on_a_wall_is_cut_only_as_they_meet() {
    let walls = [block(1.0, 6.0).translation(v(2.0, 3.0)), sheet(&[v(1.5, -1.0), v(1.5, 6.0)])];
    for (policy, wall, speed) in PLANNED
        .into_iter()
        .flat_map(|policy| walls.iter().flat_map(move |wall| [4.0, 9.0].map(|speed| (policy, wall, speed))))
    {
        let mut world = PhysicsWorld::default();
        add_floor(&mut world);
        add_fixed(&mut world, Vector::ZERO, wall.clone());
        let walker = add_walker(&mut world, 0.0);
        let (cut, deepest) = walk(policy, &mut world, &[(walker, speed)]);
        assert!(cut <= 3 && deepest < SOLID, "{policy} at {speed}: {cut} ticks cut, {deepest} deep");
        assert!((world.bodies[walker].translation().x - 1.2).abs() < SOLID);
    }
}

#[test]
fn two_walkers_nose_to_nose_are_cut_only_as_they_meet() {
    let mut world = PhysicsWorld::default();
    add_floor(&mut world);
    let walkers = [-1.0, 1.0].map(|side| (add_walker(&mut world, side), side * -3.0));
    let (cut, deepest) = walk(Policy::Local, &mut world, &walkers);
    assert!(cut <= 3 && deepest < SOLID, "{cut} ticks cut, {deepest} deep");
}

#[test]
fn a_box_that_is_pressed_to_a_mesh_is_not_cut_until_it_slides_into_another_part_of_it() {
    for phase in PHASES {
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        add_fixed(&mut world, Vector::ZERO, sheet(&[v(-9.0, 0.0), v(6.0, 0.0), v(6.0, 5.0)]).friction(0.0));
        let sled = add(
            &mut world,
            moving(v(phase * 0.15, 0.1), v(9.0, 0.0)).lock_rotations(),
            block(0.2, 0.2).friction(0.0),
        );
        for tick in 0..60 {
            let body = &mut world.bodies[sled];
            body.set_linvel(body.linvel() + v(0.0, -3.0), true);
            let is_cut = ticker.tick(&mut world).is_cut();
            let place = world.bodies[sled].translation();
            assert!(place.x < 5.9 + SOLID && place.y > 0.1 - SOLID, "{place} in tick {tick}");
            assert!(!is_cut || tick < 2 || place.x > 5.7, "tick {tick} is cut");
        }
    }
}

struct OneWay;

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        context.update_as_oneway_platform(Vector::Y, 0.2);
    }
}

#[test]
fn a_jump_through_a_one_way_platform_is_cut_only_where_it_enters_and_lands() {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    add_fixed(&mut world, v(0.0, 2.0), block(6.0, 0.2).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS));
    let jumper = add_walker(&mut world, 0.0);
    world.bodies[jumper].set_linvel(v(0.0, 8.0), true);
    let cut = (0..120).filter(|_| ticker.tick_with(&mut world, &OneWay, &()).is_cut()).count();
    assert!(cut <= 5, "{cut} ticks cut");
    assert!((world.bodies[jumper].translation().y - 3.0).abs() < SOLID);
}
