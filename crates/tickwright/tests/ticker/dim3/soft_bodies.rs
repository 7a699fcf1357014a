//! Soft bodies can't be copied to a side world.

use super::api::Ticker;
use super::*;

#[test]
fn a_crash_with_a_soft_body_steps_the_whole_world_and_one_elsewhere_does_not() {
    for (height, whole_world) in [(0.1, true), (30.0, false)] {
        let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
        world
            .insert_soft_body(SoftBodyBuilder::cuboid(Vector::ZERO, Vector::splat(0.5), 3, 3, 3).mass(200.0));
        world.insert_collider(block(0.1, 1.0).translation(v(0.0, 30.0)), None);
        let shot =
            RigidBodyBuilder::dynamic().translation(Vector::new(-4.0, height, 0.1)).linvel(v(60.0, 0.0));
        let (shot, _) = world.insert(shot, ColliderBuilder::ball(0.15).mass(1.0));
        let mut ticker = Ticker::default();
        let reports: Vec<_> = (0..8).map(|_| ticker.tick(&mut world)).collect();
        assert_eq!(reports.iter().find(|report| report.is_cut()).unwrap().whole_world(), whole_world);
        assert!(world.bodies[shot].translation().x < 0.0 && world.bodies[shot].linvel().x < 10.0);
    }
}
