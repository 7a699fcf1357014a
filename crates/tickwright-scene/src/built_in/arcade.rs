//! Scenes in two dimensions, in pixels, with scripts.

use crate::{Action, Body, BodyKind, Change, Combine, Dimensions, Part, Rotation, Scene, Shape, Vector};

fn in_pixels(bodies: Vec<Body>, gravity: f32, actions: Vec<Action>) -> Scene {
    let mut scene = Scene::new(bodies);
    scene.settings.dimensions = Dimensions::Two;
    scene.settings.length_unit = 100.0;
    scene.settings.gravity = [0.0, -gravity, 0.0];
    scene.actions = actions;
    scene
}

fn xy(x: f32, y: f32) -> Vector {
    [x, y, 0.0]
}

/// A part with no friction, whose restitution holds against the ball's.
fn slick(shape: Shape, restitution: f32) -> Part {
    Part { friction: 0.0, restitution, restitution_combine: Combine::Max, ..shape.into() }
}

fn ball(radius: f32) -> Body {
    Body::new("ball", slick(Shape::Ball(radius), 0.0)).weighing(0.08)
}

fn sensor(name: &str, size: Vector) -> Body {
    Body::new(name, Part { sensor: true, ..Shape::Box(size).into() }).fixed()
}

fn driven(name: &str, part: Part) -> Body {
    Body { kind: BodyKind::Driven, ..Body::new(name, part) }
}

pub(super) fn pinball() -> Scene {
    let right_rail =
        [xy(110.0, 128.0), xy(250.0, 220.0), xy(250.0, 760.0), xy(200.0, 850.0), xy(90.0, 900.0)];
    let left_rail = right_rail.iter().rev().map(|&[x, y, _]| xy(-x, y));
    let rails = Shape::Polyline(right_rail.into_iter().chain(left_rail).collect());
    let tray = vec![xy(110.0, 128.0), xy(130.0, -40.0), xy(-130.0, -40.0), xy(-110.0, 128.0)];
    let mut bodies = vec![
        ball(10.0).at(xy(225.0, 260.0)),
        Body::new("rails", slick(rails, 0.6)).fixed(),
        Body::new("tray", Shape::Polyline(tray)).fixed(),
        sensor("drain", xy(240.0, 30.0)).at(xy(0.0, -20.0)),
    ];
    for (i, place) in [xy(-110.0, 600.0), xy(90.0, 640.0), xy(-10.0, 470.0)].into_iter().enumerate() {
        bodies.push(Body::new(format!("bumper{i}"), slick(Shape::Ball(35.0), 1.0)).fixed().at(place));
    }

    let plunger = Change::Impulse { impulse: xy(4.0, 240.0), point: None, spin_impulse: [0.0; 3] };
    let mut actions = vec![Action::new(1, "ball", plunger)];
    for (name, side) in [("left_flipper", 1.0), ("right_flipper", -1.0)] {
        let blade = Part { position: xy(48.0 * side, 0.0), ..slick(Shape::Box(xy(96.0, 12.0)), 0.3) };
        let [down, up] = [-0.45, 0.45].map(|angle| Rotation::Angle(angle * side));
        bodies.push(driven(name, blade).at(xy(-108.0 * side, 118.0)).turned(down));
        for tick in (30..600).step_by(30) {
            let turn = |to, ticks| Change::Target { position: None, rotation: Some(to), ticks };
            actions
                .extend([Action::new(tick, name, turn(up, 3)), Action::new(tick + 8, name, turn(down, 8))]);
        }
    }
    in_pixels(bodies, 500.0, actions)
}

pub(super) fn pong() -> Scene {
    // The ball's centre turns at x = ±360 and y = ±216, so it crosses the court in 12 ticks.
    const CROSSING: u64 = 12;
    const RALLY: u64 = 16;
    const VELOCITY: Vector = [3600.0, 1260.0, 0.0];
    let wall = |name, y| Body::new(name, slick(Shape::Box(xy(840.0, 8.0)), 1.0)).fixed().at(xy(0.0, y));
    let paddle = |name, x| driven(name, slick(Shape::Box(xy(8.0, 110.0)), 1.0)).at(xy(x, 0.0));
    let bodies = vec![
        ball(8.0).at(xy(-20.0, 0.0)).moving(VELOCITY),
        wall("top", 228.0),
        wall("bottom", -228.0),
        paddle("left_paddle", -372.0),
        paddle("right_paddle", 372.0),
        sensor("left_goal", xy(8.0, 448.0)).at(xy(-400.0, 0.0)),
        sensor("right_goal", xy(8.0, 448.0)).at(xy(400.0, 0.0)),
    ];

    // The paddles go to where the ball will arrive: its straight path, folded between the walls.
    let arrival = |hit: u64| {
        let unfolded = (380.0 + 720.0 * hit as f32) * VELOCITY[1] / VELOCITY[0];
        ((unfolded + 648.0) % 864.0 - 432.0).abs() - 216.0
    };
    let meet = |hit: u64, y: f32| {
        let (name, x) = if hit.is_multiple_of(2) { ("right_paddle", 372.0) } else { ("left_paddle", -372.0) };
        let (tick, ticks) = if hit == 0 { (1, 5) } else { (hit * CROSSING - 5, 10) };
        Action::new(
            tick,
            name,
            Change::Target { position: Some(xy(x, y.clamp(-165.0, 165.0))), rotation: None, ticks },
        )
    };
    let mut actions: Vec<_> = (0..RALLY).map(|hit| meet(hit, arrival(hit))).collect();
    actions.push(meet(RALLY, -165f32.copysign(arrival(RALLY))));
    let miss = RALLY * CROSSING + 12;
    let serve =
        Change::Teleport { position: None, rotation: None, velocity: Some(xy(-200.0, 90.0)), spin: None };
    actions.extend([
        Action::new(miss, "ball", Change::Remove),
        Action::new(miss + 30, "ball", Change::Spawn),
        Action::new(miss + 30, "ball", serve),
    ]);
    in_pixels(bodies, 0.0, actions)
}
