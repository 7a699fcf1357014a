//! Sends requests to a session as the page does.

use serde_json::{Value, json};
use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::*;
use tickwright_scene::{BuiltIn, Scene, Simulation};

use crate::run::{BODY_NUMBERS, CUT, JUMPED, PRESENT};
use crate::session::Session;

fn try_ask(session: &mut Session, request: Value, bytes: &[u8]) -> Result<(Value, Vec<f32>), String> {
    let mut numbers = Vec::new();
    let reply = session.answer(request.to_string().as_bytes(), bytes.to_vec(), &mut numbers);
    Ok((serde_json::from_str(&reply.map_err(|failure| failure.to_string())?).unwrap(), numbers))
}

fn ask(session: &mut Session, what: &str) -> (Value, Vec<f32>) {
    try_ask(session, json!({ "ask": what }), &[]).unwrap()
}

fn tick(session: &mut Session) -> (Value, Vec<f32>) {
    let [.., state] = ["prepare", "tick", "state"].map(|what| ask(session, what));
    state
}

fn open(name: &str, text: Option<impl AsRef<[u8]>>, tweaks: Value) -> Result<Session, String> {
    let mut session = Session::default();
    if let Some(text) = text {
        try_ask(&mut session, json!({ "ask": "addFile", "name": name }), text.as_ref())?;
    }
    try_ask(&mut session, json!({ "ask": "open", "name": name, "tweaks": tweaks }), &[])?;
    Ok(session)
}

fn flagged(numbers: &[f32], flag: u8) -> Vec<bool> {
    numbers.chunks(BODY_NUMBERS).map(|body| body[BODY_NUMBERS - 1] as u8 & flag != 0).collect()
}

/// Two balls that meet in the second tick, and one far away.
const CRASH: &str = "format = 1
settings = { gravity = [0, 0, 0] }
body = [
    { name = 'a', ball = 0.5, position = [-1.2, 0, 0], velocity = [30, 0, 0] },
    { name = 'bystander', ball = 0.5, position = [0, 50, 0], velocity = [1, 0, 0] },
    { name = 'b', ball = 0.5, position = [1.2, 0, 0], velocity = [-30, 0, 0] },
]";

#[test]
fn a_cut_tick_names_its_pair_and_marks_the_bodies_that_took_the_steps() {
    for (policy, marked) in [("local", [true, false, true]), ("adaptive", [true; 3])] {
        let mut session = open("crash.toml", Some(CRASH), json!({ "policy": policy })).unwrap();
        assert_eq!(flagged(&tick(&mut session).1, CUT), [false; 3]);
        let (data, numbers) = tick(&mut session);
        assert_eq!(flagged(&numbers, CUT), marked, "{policy}");
        let pair = &data["cuts"]["worst"][0];
        assert_eq!((&pair["a"], &pair["b"]), (&json!(0), &json!(2)));
        assert!((pair["value"].as_f64().unwrap() - 60.0).abs() < 0.1);
        let later = [(); 5].map(|()| tick(&mut session).1);
        assert_eq!(flagged(&later[4], CUT), [false; 3]);
    }
}

#[test]
fn every_overlap_is_told_in_metres_and_the_deepest_first() {
    let scene = "format = 1
settings = { dimensions = 2, length_unit = 100 }
body = [
    { name = 'a', ball = 50 },
    { name = 'b', ball = 50, position = [90, 0] },
    { name = 'c', position = [-70, 0], part = [{ ball = 50 }, { ball = 40 }] },
]";
    let (data, _) = ask(&mut open("three.toml", Some(scene), json!({})).unwrap(), "state");
    assert_eq!(data["overlaps"]["count"], 2);
    for (pair, (other, depth)) in
        data["overlaps"]["worst"].as_array().unwrap().iter().zip([(2, 0.3), (1, 0.1)])
    {
        assert_eq!(pair["b"], other);
        assert!((pair["value"].as_f64().unwrap() - depth).abs() < 1e-3, "{pair}");
    }
}

#[test]
fn the_scene_that_is_copied_out_runs_as_the_page_showed() {
    let tweaks = json!({ "hz": 90, "tolerance": 0.03, "iterations": 7, "drawing": "extrapolate" });
    let mut session = open("head-on", None::<&str>, tweaks).unwrap();
    let scene = Scene::from_toml(ask(&mut session, "toml").0["text"].as_str().unwrap()).unwrap();
    let settings = &scene.settings;
    assert_eq!(
        (settings.ticks, settings.tolerance, settings.solver_iterations),
        (Some(180), Some(0.03), Some(7))
    );
    let mut simulation = Simulation::new(&scene).unwrap();
    for _ in 0..60 {
        simulation.tick();
        assert_eq!(tick(&mut session).0["hash"], format!("{:016x}", simulation.state().hash()));
    }
}

#[test]
fn every_body_of_every_built_in_scene_has_a_look() {
    for built_in in BuiltIn::all() {
        let (reply, numbers) = ask(&mut open(built_in.name(), None::<&str>, json!({})).unwrap(), "looks");
        let figures = reply["figures"].as_array().unwrap();
        assert_eq!(figures.len(), built_in.scene().bodies.len());
        assert!(figures.iter().all(|figure| figure["solid"].is_u64() || figure["sensor"].is_u64()));
        assert!(!numbers.is_empty() && numbers.iter().all(|number| number.is_finite()));
        assert!(reply["looks"].as_array().unwrap().len() < 10, "{} shares no looks", built_in.name());
    }
}

#[test]
fn a_body_that_is_spawned_later_has_a_look_and_jumps_in() {
    let scene = "format = 1
body = [{ name = 'late', box = [1, 2, 3] }]
action = [{ tick = 2, kind = 'spawn', body = 'late' }]";
    let mut session = open("late.toml", Some(scene), json!({})).unwrap();
    assert_eq!(ask(&mut session, "looks").1.into_iter().fold(0.0, f32::max), 1.5);
    let flags = [(); 3].map(|()| tick(&mut session).1[BODY_NUMBERS - 1] as u8);
    assert_eq!(flags, [0, PRESENT | JUMPED, PRESENT]);
}

#[test]
fn bad_input_names_its_place_and_cause() {
    let cause = |name, text: Option<&str>, tweaks| open(name, text, tweaks).err().unwrap();
    assert!(cause("bad.toml", Some("format = 1\nbodies = 3"), json!({})).starts_with("bad.toml:2: "));
    assert_eq!(cause("nowhere", None, json!({})), "no built-in scene is named `nowhere`");
    assert!(cause("head-on", None, json!({ "hz": 0 })).contains("hz"));
    assert!(cause("head-on", None, json!({ "policy": "best" })).contains("best"));
    assert_eq!(
        try_ask(&mut Session::default(), json!({ "ask": "tick" }), &[]),
        Err("no scene is open".into())
    );
}

#[test]
fn the_clock_drops_what_a_hitch_brings_past_its_cap() {
    let frame = json!({ "ask": "frame", "seconds": 0.205, "hz": 100, "maxTicks": 5 });
    let (due, _) = try_ask(&mut Session::default(), frame, &[]).unwrap();
    assert_eq!(due, json!({ "ticks": 5, "blend": 0.5, "dropped": 0.15 }));
}

/// A game with a floor that has no body, which throws a rounded crate at it in tick 5.
fn recorded_game() -> Vec<u8> {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    world.colliders.insert(ColliderBuilder::cuboid(5.0, 0.5, 5.0));
    ticker.start_recording(&mut world).unwrap();
    for tick in 1..=40 {
        if tick == 5 {
            let thrown = RigidBodyBuilder::dynamic().translation(Vector::Y * 3.0).linvel(Vector::Y * -40.0);
            let (body, _) = world.insert(thrown, ColliderBuilder::round_cuboid(0.4, 0.4, 0.4, 0.1));
            ticker.recorder().unwrap().name(body, "crate");
        }
        ticker.tick(&mut world);
    }
    ticker.finish_recording()
}

#[test]
fn a_recording_plays_as_recorded_and_diverges_under_another_policy() {
    let mut session = open("game.rec", Some(recorded_game()), json!({})).unwrap();
    let (looks, corners) = ask(&mut session, "looks");
    assert_eq!([0, 1].map(|place| &looks["figures"][place]["name"]), ["collider0", "crate"]);
    let piece = &looks["looks"][1][0];
    let [start, end] = ["start", "end"].map(|key| piece[key].as_u64().unwrap() as usize);
    assert!((corners[start..end].iter().copied().fold(0.0, f32::max) - 0.5).abs() < 0.01);
    let ticks: Vec<_> = (0..40).map(|_| tick(&mut session)).collect();
    assert_eq!([3, 4].map(|place| flagged(&ticks[place].1, PRESENT)), [[true, false], [true, true]]);
    assert!(ticks.iter().all(|(data, _)| data["verdict"] == "as recorded"));
    assert!(ticks.iter().any(|(data, _)| data["cuts"]["count"] == 1));
    assert_eq!(tick(&mut session).0["verdict"], "past the end of the recording");

    let mut plain = open("game.rec", Some(recorded_game()), json!({ "policy": "plain" })).unwrap();
    let [.., data] = [(); 40].map(|()| tick(&mut plain).0);
    assert!(data["verdict"].as_str().unwrap().ends_with("first in `crate`"), "{data}");
    assert!(open("cut.twr", Some(&recorded_game()[..20]), json!({})).err().unwrap().starts_with("cut.twr: "));
}

/// The last second of a game of four, in which a hook lets a ball fall through the floor from tick 200 on.
fn flight() -> Vec<u8> {
    struct Trapdoor(bool);
    impl PhysicsHooks for Trapdoor {
        fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
            (!self.0).then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
        }
    }
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    world
        .colliders
        .insert(ColliderBuilder::cuboid(5.0, 0.5, 5.0).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS));
    let ball = RigidBodyBuilder::dynamic().translation(Vector::Y).ccd_enabled(true).can_sleep(false);
    let (ball, _) = world.insert(ball, ColliderBuilder::ball(0.5));
    ticker.start_flight_recorder(&mut world, 1.0).unwrap().name(ball, "ball");
    (1..=240).for_each(|number| _ = ticker.tick_with(&mut world, &Trapdoor(number >= 200), &()));
    ticker.clip().unwrap().to_bytes()
}

#[test]
fn a_flight_recording_is_shown_as_it_happened_and_its_scene_says_what_it_lacks() {
    let ends = [json!({}), json!({ "policy": "recorded" })].map(|tweaks| {
        let mut session = open("game.twr", Some(flight()), tweaks).unwrap();
        assert!(ask(&mut session, "toml").0["text"].as_str().unwrap().starts_with("# "));
        let [.., (data, numbers)] = [(); 60].map(|()| tick(&mut session));
        (data["verdict"].clone(), data["cost"].is_number(), numbers[BODY_NUMBERS + 1])
    });
    assert_eq!((&ends[0].0, &ends[1].0), (&json!("as recorded"), &json!("as it happened")));
    assert!(ends[0].1 && !ends[1].1 && ends[0].2 == ends[1].2 && ends[0].2 < 0.9, "{ends:?}");
}

#[test]
fn a_fix_goes_into_a_scene_and_into_a_recording() {
    let fixes = |body: &str| json!({ "fixes": [{ "body": body, "key": "min_steps", "value": 3 }] });
    let mut scene = open("crash.toml", Some(CRASH), fixes("bystander")).unwrap();
    assert!(ask(&mut scene, "toml").0["text"].as_str().unwrap().contains("min_steps = 3"));
    for mut session in [scene, open("game.twr", Some(flight()), fixes("ball")).unwrap()] {
        let (data, _) = tick(&mut session);
        assert!(data["steps"] == 3 && data["cost"].as_f64() > Some(1.0), "{data}");
    }
    assert!(open("crash.toml", Some(CRASH), fixes("nobody")).err().unwrap().contains("nobody"));
}

#[test]
fn joints_are_told_when_they_change() {
    let mut session = open("trailer", None::<&str>, json!({})).unwrap();
    assert_eq!(ask(&mut session, "state").0["joints"].as_array().unwrap().len(), 1);
    assert!(tick(&mut session).0["joints"].is_null());
}
