//! The game's hooks, in a crash.

use super::*;

/// A one-way platform, known by its handle.
struct Platform(ColliderHandle);

impl PhysicsHooks for Platform {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        assert!(context.collider1 == self.0 && context.colliders[self.0].user_data == 7);
        assert_eq!(context.colliders[context.collider2].parent(), context.rigid_body2);
        context.update_as_oneway_platform(Vector::Y, 0.1);
    }
}

/// The height of a box of 40 cm, some ticks after it leaves `start` at `speed` upwards. The platform's top is at zero.
fn height_after(policy: Policy, start: f32, speed: f32, ticks: u32, shot_at: Option<u32>) -> f32 {
    let (mut world, mut ticker) = (space(), ticker(policy));
    add_crash(&mut world, v(50.0, 0.0));
    let platform = block(4.0, 0.1)
        .translation(v(0.0, -0.05))
        .user_data(7)
        .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    let hooks = Platform(world.insert_collider(platform, None));
    let body =
        add(&mut world, moving(v(0.0, start), v(0.0, speed)).lock_rotations(), block(0.4, 0.4).mass(50.0));
    for tick in 0..ticks {
        if shot_at == Some(tick) {
            let beside = world.bodies[body].translation() + v(-0.6, 0.15);
            add(&mut world, moving(beside, v(60.0, 0.0)), ball(0.02).mass(0.001));
        }
        assert!(!ticker.tick_with(&mut world, &hooks, &()).whole_world() || policy == Policy::Adaptive);
    }
    world.bodies[body].translation().y
}

#[test]
fn a_one_way_platform_holds_from_above_and_not_from_below_with_no_step_of_the_whole_world() {
    for (policy, phase) in PLANNED.into_iter().flat_map(|policy| PHASES.map(|phase| (policy, phase))) {
        assert!((height_after(policy, 1.0 + phase, -40.0, 6, None) - 0.2).abs() < SOLID);
        assert!((height_after(policy, -1.0 - phase, 40.0, 6, None) - (3.0 - phase)).abs() < 1e-3);
    }
}

#[test]
fn a_body_that_is_shot_on_its_way_through_a_platform_is_not_pushed_on_top() {
    let [calm, shot] = [None, Some(50)].map(|shot_at| height_after(Policy::Local, -0.4, 0.5, 52, shot_at));
    assert!((0.0..0.1).contains(&calm) && (shot - calm).abs() < 1e-4, "{calm} and {shot}");
}
