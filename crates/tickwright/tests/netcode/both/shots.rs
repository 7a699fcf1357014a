//! Casts against the world as a client saw it.

use super::sessions::*;
use super::*;
use api::rapier::parry::query::ShapeCastOptions;
use api::{ClientView, PoseHistory};

fn hit(
    history: &PoseHistory,
    world: &mut PhysicsWorld,
    view: &ClientView,
    x: f32,
) -> Option<RigidBodyHandle> {
    let (ray, all) = (Ray::new(v(x, 20.0), -Vector::Y), QueryFilter::default());
    let by_ray = history.cast_ray(world, view, &ray, 17.0, all);
    let bullet = (&Ball::new(0.01) as &dyn Shape, &Pose::from_translation(ray.origin), ray.dir);
    let by_shape =
        history.cast_shape(world, view, bullet, ShapeCastOptions::with_max_time_of_impact(17.0), all);
    assert_eq!(by_ray.map(|hit| hit.0), by_shape.map(|hit| hit.0));
    if let Some(((_, by_ray), (_, by_shape))) = by_ray.zip(by_shape) {
        let point = ray.point_at(by_ray.time_of_impact);
        assert!(point.distance(by_shape.witness1) < 0.03, "{point}: {by_shape:?}");
    }
    world.colliders[by_ray?.0].parent()
}

#[test]
fn a_shot_at_what_was_drawn_hits_at_every_distance() {
    let mut session = Session { delay: 6, drift: 1.003, ..balls(&[(0.0, 0.0, 0.0), (200.0, 5.0, -40.0)]) };
    let (target, mut history, mut shots, mut hits) =
        (session.rules.bodies[1], PoseHistory::new(60), Vec::new(), 0);
    for tick in 0..500 {
        session.idle(1);
        history.record(&mut session.served, &session.server, [target]);
        let view = ClientView::from_bytes(&session.predictor.view().to_bytes()).unwrap();
        shots.extend(
            (tick > 120)
                .then(|| (session.ticker.ticks(), view, session.ticker.pose(target).unwrap().translation.x)),
        );
        for (_, view, x) in shots.extract_if(.., |(due, ..)| *due <= session.server.ticks()) {
            assert_eq!(hit(&history, &mut session.served, &view, x), Some(target), "at {x}");
            assert_eq!(hit(&history, &mut session.served, &view, x + 0.7), None);
            hits += 1;
        }
    }
    assert!(hits > 350);
}

#[test]
fn a_wall_stops_the_shot_and_a_view_can_go_back_only_so_far() {
    let (mut world, mut ticker, mut history) = (space(), Ticker::default(), PoseHistory::new(10));
    let target = add_ball(&mut world, v(0.0, 5.0), v(120.0, 0.0));
    let wall = world.insert(RigidBodyBuilder::fixed().translation(v(50.0, 9.0)), block(1.0, 1.0)).0;
    for _ in 0..30 {
        ticker.tick(&mut world);
        history.record(&mut world, &ticker, [target]);
    }
    for (tick, x, wanted) in [
        (22.5, 45.0, Some(target)),
        (22.5, 60.0, None),
        (25.0, 50.0, Some(wall)),
        (3.0, 6.0, None),
        (3.0, 40.0, Some(target)),
        (1e30, 60.0, Some(target)),
    ] {
        assert_eq!(hit(&history, &mut world, &ClientView::at(tick), x), wanted, "{tick}, {x}");
    }
    assert!(
        ClientView::from_bytes(&ClientView::at(f64::NAN).to_bytes()).is_err()
            && ClientView::from_bytes(&[0; 9]).is_err()
    );
}
