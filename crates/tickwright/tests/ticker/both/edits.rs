//! What the game changes between ticks.

use super::*;
use std::sync::mpsc::channel;

#[test]
fn a_box_falls_when_its_support_shrinks_and_the_handler_hears_only_that() {
    for (policy, drop) in CUTTING.into_iter().flat_map(|policy| [(policy, 1.0), (policy, 0.0)]) {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        let floor = world.insert_collider(block(60.0, 4.0).translation(v(0.0, -2.0)), None);
        let rider = block(1.0, 1.0).active_events(ActiveEvents::COLLISION_EVENTS);
        let rider = add(&mut world, moving(v(0.0, 0.5), Vector::ZERO), rider);
        let (sender, heard) = channel();
        let handler = ChannelEventCollector::new(sender, channel().0, channel().0);
        let mut run =
            |world: &mut PhysicsWorld| (0..90).for_each(|_| _ = ticker.tick_with(world, &(), &handler));
        run(&mut world);
        world.colliders[floor].set_shape(block(50.0, 4.0 - 2.0 * drop).shape);
        run(&mut world);
        assert!((world.bodies[rider].translation().y - 0.5 + drop).abs() < SOLID);
        let started: Vec<_> = heard.try_iter().map(CollisionEvent::started).collect();
        assert_eq!(started, if drop > 0.0 { &[true, false, true][..] } else { &[true] }, "{policy}");
    }
}
