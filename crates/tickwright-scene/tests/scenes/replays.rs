//! Every built-in scene, and the scenes that use each key of the format, under rollback and replay.

use tickwright::Recording;
use tickwright_scene::{BuiltIn, Scene, Simulation, Trial};

fn all() -> impl Iterator<Item = (&'static str, Scene, u64)> {
    let fixtures = [include_str!("../fixtures/format-1.toml"), include_str!("../fixtures/format-1-2d.toml")];
    let fixtures = fixtures.into_iter().map(|text| ("a fixture", Scene::from_toml(text).unwrap()));
    BuiltIn::all().iter().map(|one| (one.name(), one.scene())).chain(fixtures).map(|(name, scene)| {
        let ticks = (20_000 / scene.bodies.len() as u64).min(150);
        (name, scene, ticks)
    })
}

#[test]
fn each_stays_in_sync_through_rollbacks() {
    for (name, scene, ticks) in all() {
        let mut unbroken = Simulation::new(&scene).unwrap();
        (0..ticks).for_each(|_| unbroken.tick());
        let verdict = Trial::new(&scene).unwrap().sync_test(ticks, 3).unwrap();
        assert_eq!((verdict.desync, verdict.hash), (None, unbroken.state().hash()), "{name}");
    }
}

#[test]
fn each_replays_with_its_names_and_events() {
    for (name, scene, ticks) in all() {
        let mut live = Simulation::new(&scene).unwrap();
        live.start_recording().unwrap();
        (0..ticks).for_each(|_| live.tick());
        let recording = Recording::from_bytes(live.finish_recording()).unwrap();

        let (mut live, mut replay) =
            (Simulation::new(&scene).unwrap(), Simulation::replay(&recording).unwrap());
        let mut by_frames = Simulation::replay(&recording).unwrap();
        while live.state().tick() < ticks {
            assert_eq!(replay.divergence(), None, "{name}");
            assert_eq!(replay.state().bodies(), live.state().bodies(), "{name}");
            assert_eq!(replay.state().events(), live.state().events(), "{name}");
            live.tick();
            replay.tick();
            by_frames.advance(1.0 / scene.settings.hz, |_| {});
            assert_eq!(by_frames.state().hash(), live.state().hash(), "{name}");
        }
    }
}

#[test]
fn the_end_of_each_replays_from_a_flight_recorder() {
    for (name, scene, ticks) in all() {
        let mut live = Simulation::new(&scene).unwrap();
        live.start_flight_recorder(ticks as f64 / 2.0 / scene.settings.hz).unwrap();
        (0..ticks).for_each(|_| live.tick());
        let mut replay =
            Simulation::replay(&Recording::from_bytes(live.clip_bytes().unwrap()).unwrap()).unwrap();
        assert!(replay.state().tick() > 0, "{name}");
        while replay.state().tick() < ticks {
            replay.tick();
            assert_eq!(replay.divergence(), None, "{name}");
        }
        assert_eq!(replay.state().bodies(), live.state().bodies(), "{name}");
    }
}
