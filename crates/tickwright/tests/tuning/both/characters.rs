//! `Character`, against Rapier's controller alone, and what the doctor says of each.

use api::rapier::control::CharacterAutostep;
use tickwright::tuning::{Doctor, Finding, Rule};

use super::course::*;
use super::*;

const SECONDS: f64 = 2.5;

/// Lengths of frames, which are repeated.
const FRAMES: [&[f64]; 4] =
    [&[1.0 / 30.0], &[1.0 / 60.0], &[1.0 / 144.0], &[0.002, 0.04, 0.011, 0.023, 0.005]];

/// The worst of a run, in metres and in the ground's own axes.
#[derive(Debug, Default)]
struct Errors {
    /// How far a move from one pose to the next is from the walk that was asked for.
    jitter: f32,
    /// How far the feet are from the height that they started at.
    height: f32,
}

impl Errors {
    /// Of poses, each with its time.
    fn of(feet: &[(f64, Vector)], walk: Vector) -> Self {
        let jitter =
            |pair: &[(f64, Vector)]| (pair[1].1 - pair[0].1).distance(walk * (pair[1].0 - pair[0].0) as f32);
        Self {
            jitter: feet.windows(2).map(jitter).fold(0.0, f32::max),
            height: feet.iter().map(|(_, feet)| (feet.y - HOVER).abs()).fold(0.0, f32::max),
        }
    }
}

/// The feet before each tick, and in each frame.
fn play((mut bench, mut course): (Bench, Course), frames: &[f64]) -> [Vec<(f64, Vector)>; 2] {
    let (mut ticked, mut drawn, mut time) = (Vec::new(), Vec::new(), 0.0);
    for &seconds in frames.iter().cycle() {
        bench.ticker.advance(&mut bench.world, seconds, |tick| {
            ticked
                .push((tick.number() as f64 / 60.0, course.feet(|body| *tick.world.bodies[body].position())));
            course.play(tick);
        });
        time += seconds;
        // The picture is a tick late, and so stands still until the first.
        if time > 0.02 {
            drawn.push((time, course.feet(|body| bench.ticker.pose(body).unwrap())));
        }
        if time > SECONDS {
            break;
        }
    }
    ticked.truncate((SECONDS * 60.0) as usize - 1);
    [ticked, drawn]
}

fn walking() -> Vector {
    Vector::from_slice(&[2.0, 0.0, 1.1])
}

/// Holds `Character` to a limit at each frame rate, standing and walking. Rapier's controller alone must be far past it.
#[track_caller]
fn is_steady(kind: RigidBodyType, shapes: &[ColliderBuilder], path: Path, limit: f32) {
    let course = |walk, is_bare| {
        let (bench, course) = Course::new(kind, shapes.to_vec(), path);
        (bench, Course { walk, is_bare, ..course })
    };
    for walk in [Vector::ZERO, walking()] {
        let runs = FRAMES.map(|frames| play(course(walk, false), frames));
        assert!(runs.iter().all(|[ticked, _]| *ticked == runs[0][0]));
        for errors in runs.iter().flatten().map(|feet| Errors::of(feet, walk)) {
            assert!(errors.jitter < limit && errors.height < limit, "{kind:?} at {walk}: {errors:?}");
        }
    }
    let bare = Errors::of(&play(course(walking(), true), FRAMES[1])[0], walking());
    assert!(bare.jitter > 0.02, "{kind:?}: {bare:?}");
}

#[test]
fn a_character_rides_lifts_at_any_frame_rate() {
    for kind in KINEMATIC {
        is_steady(kind, &[slab()], UP, 0.0005);
        is_steady(kind, &[slab()], DOWN, 0.0005);
        is_steady(kind, &[slab()], SWING, 0.0005);
    }
}

#[test]
fn a_character_rides_a_turning_platform_at_any_frame_rate() {
    for kind in KINEMATIC {
        is_steady(kind, &[slab()], TURN, 0.003);
    }
}

#[test]
fn a_character_crosses_seams_at_any_frame_rate() {
    for shapes in seams() {
        is_steady(RigidBodyType::Fixed, &shapes, STILL, 0.0005);
        is_steady(KINEMATIC[0], &shapes, SWING, 0.0005);
    }
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() {
    let paths: [Path; 3] = [
        |seconds| (v(5.0, 6.0) * seconds, about_z(0.0)),
        |seconds| (v(5.0, -6.0) * seconds, about_z(0.0)),
        STILL,
    ];
    for path in paths {
        let (mut bench, course) = Course::new(KINEMATIC[0], vec![slab()], path);
        let mut course = Course { jumps: Some(70), ..course };
        let feet = course.run(&mut bench, 135);
        let top = feet.iter().map(|feet| feet.y).fold(0.0, f32::max);
        assert!((0.7..0.95).contains(&top), "{top}");
        assert!(feet.iter().all(|feet| feet.y > 0.01), "{feet:?}");
        assert!(course.character.ground.is_some() && feet[134].distance(feet[0]) < 0.002, "{feet:?}");
    }
}

#[test]
fn a_character_that_walks_off_a_crate_keeps_its_platforms_velocity() {
    let load = block(1.0, 1.0).translation(Vector::from_slice(&[-3.0, -0.5, -1.3]));
    let deck = slab().translation(v(0.0, -1.25));
    let (mut bench, course) =
        Course::new(KINEMATIC[0], vec![load, deck], |seconds| (v(-5.0, -3.0) * seconds, about_z(0.0)));
    let mut course = Course { walk: v(2.0, 0.0), ..course };
    let feet = course.run(&mut bench, 60)[59];
    // As it falls past the crate's edge, it meets that where it was a tick ago.
    assert!((feet.x + 1.0).abs() < 5.0 / 60.0 && (feet.y + 1.0 - HOVER).abs() < 0.001, "{feet}");
}

#[test]
fn a_character_stays_inside_a_moving_cabin_and_can_leave_its_wall() {
    let wall = block(0.2, 3.0).translation(Vector::from_slice(&[-2.0, 1.5, -1.3]));
    let (mut bench, course) = Course::new(KINEMATIC[0], vec![slab(), wall], SWING);
    let mut course = Course { walk: v(2.0, 0.0), ..course };
    let feet = course.run(&mut bench, 150);
    assert!(feet[30..].iter().all(|feet| (feet.x + 2.418).abs() < 0.003), "{feet:?}");
    course.walk = v(-2.0, 0.0);
    assert!((course.run(&mut bench, 30)[29].x + 3.418).abs() < 0.003);
}

#[test]
fn a_platform_does_not_carry_a_character_through_a_wall() {
    let (mut bench, mut course) =
        Course::new(KINEMATIC[1], vec![slab()], |seconds| (v(seconds, 0.0), about_z(0.0)));
    bench.add(RigidBodyBuilder::fixed().translation(Vector::from_slice(&[-2.0, 1.6, -1.3])), block(0.2, 3.0));
    for _ in 0..120 {
        course.run(&mut bench, 1);
        assert!(bench.body(1).translation().x < -2.41);
    }
    assert!(bench.body(1).translation().x > -2.43);
}

#[test]
fn a_moving_wall_pushes_a_character() {
    let (mut bench, mut course) = Course::new(RigidBodyType::Fixed, vec![slab()], STILL);
    let wall =
        RigidBodyBuilder::kinematic_velocity_based().translation(Vector::from_slice(&[-4.0, 1.6, -1.3]));
    bench.add(wall.linvel(v(1.0, 0.0)), block(0.2, 3.0));
    let feet = course.run(&mut bench, 120)[119];
    assert!((feet.x + 1.6).abs() < 0.04 && (feet.y - HOVER).abs() < 0.001, "{feet}");
}

#[test]
fn a_character_climbs_what_its_controller_allows() {
    let ramp = |degrees: f32| vec![slab().rotation(about_z(degrees.to_radians()))];
    let stairs = (0..4).map(|up| slab().translation(v(12.0 + 0.6 * up as f32, 0.18 * up as f32 - 0.07)));
    for (shapes, height) in [(ramp(30.0), 1.0..3.0), (ramp(55.0), 0.0..0.05), (stairs.collect(), 0.74..0.75)]
    {
        let (mut bench, course) = Course::new(KINEMATIC[0], [vec![slab()], shapes].concat(), UP);
        let mut course = Course { walk: v(3.0, 0.0), ..course };
        course.character.controller.autostep = Some(CharacterAutostep::default());
        for _ in 0..120 {
            course.run(&mut bench, 1);
            assert!(course.character.ground.is_some(), "{height:?}");
        }
        let feet = course.run(&mut bench, 1)[0];
        assert!(height.contains(&feet.y), "{feet} for {height:?}");
    }
}

#[test]
fn a_ceiling_ends_a_jump_and_a_ledge_begins_a_fall() {
    let (mut bench, course) =
        Course::new(RigidBodyType::Fixed, vec![slab(), slab().translation(v(0.0, 2.25))], STILL);
    let mut course = Course { jumps: Some(40), ..course };
    let feet = course.run(&mut bench, 60);
    assert!(feet[43].y > 0.1 && course.character.ground.is_some(), "{feet:?}");
    (course.jumps, course.walk) = (None, v(-6.0, 0.0));
    assert!(course.run(&mut bench, 150)[149].y < -3.0 && course.character.ground.is_none());
}

#[test]
fn a_bad_walk_or_a_removed_body_changes_nothing() {
    let (mut bench, course) = Course::new(RigidBodyType::Fixed, vec![slab()], STILL);
    let (mut character, start) = (course.character, bench.body(1).translation());
    character.walk(&mut bench.ticker.next_tick(&mut bench.world), course.body, Vector::NAN);
    assert!(bench.body(1).next_position().translation.distance(start) < 1e-4);
    bench.world.remove_body(course.body);
    assert!(character.walk(&mut bench.ticker.next_tick(&mut bench.world), course.body, Vector::X).is_empty());
}

fn findings(bench: Bench, game: impl Game + Clone, seconds: f64) -> Vec<Finding> {
    bench.trial().game(game).doctor(&Doctor::default().seconds(seconds)).unwrap()
}

#[test]
fn the_doctor_finds_the_jitter_of_the_bare_controller() {
    let [tiles, ..] = seams();
    for (kind, shapes, path, walk, words) in [
        (KINEMATIC[0], vec![slab()], UP, Vector::ZERO, "deep in `body0`"),
        (KINEMATIC[1], vec![slab()], DOWN, Vector::ZERO, "above `body0`"),
        (RigidBodyType::Fixed, tiles, STILL, walking() / 4.0, "halts"),
    ] {
        let (bench, course) = Course::new(kind, shapes, path);
        let found = findings(bench, Course { walk, is_bare: true, ..course }, 10.0);
        let is_it = |found: &Finding| found.rule == Rule::CharacterJitter && found.message.contains(words);
        assert!(found.iter().any(is_it), "{words}: {found:#?}");
    }
}

#[test]
fn the_doctor_passes_a_character_that_walks_and_jumps_on_any_platform() {
    for (kind, path) in
        KINEMATIC.into_iter().flat_map(|kind| [UP, DOWN, SWING, TURN].map(|path| (kind, path)))
    {
        for jumps in [None, Some(29), Some(31), Some(50)] {
            let (bench, course) = Course::new(kind, vec![slab()], path);
            assert_eq!(findings(bench, Course { walk: walking(), jumps, ..course }, 4.0), []);
        }
    }
}

#[test]
fn a_post_that_a_lift_passes_is_no_character() {
    #[derive(Clone)]
    struct LiftOnly(Course);
    impl Game for LiftOnly {
        fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
            self.0.play(tick);
            let post = &mut tick.world.bodies[self.0.body];
            post.set_next_kinematic_translation(post.translation());
        }
    }
    for path in [UP, DOWN] {
        let (bench, course) = Course::new(KINEMATIC[0], vec![slab()], path);
        assert_eq!(findings(bench, LiftOnly(course), 3.0), []);
    }
}
