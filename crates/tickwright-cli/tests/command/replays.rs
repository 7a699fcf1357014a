//! `run --record`, `replay` and `sync-test`.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::*;

use crate::{DRIFT, Desk};

#[test]
fn a_replay_gives_the_trace_of_the_run_at_any_frame_rate() {
    let desk = Desk::with("");
    for run in ["run head-on --ticks 50", "run pinball --ticks 50 --fps 13"] {
        let trace = desk.out(&format!("{run} --trace - --record a.twr"));
        assert_eq!(desk.out("replay a.twr --trace -"), trace);
        assert!(desk.out("replay a.twr").contains("50 ticks as recorded"));
    }
    assert_eq!(desk.files(), 2);
}

#[test]
fn a_replay_that_diverges_names_the_tick_and_the_body() {
    struct Ghosts;
    impl PhysicsHooks for Ghosts {
        fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
            None
        }
    }
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    let floor = ColliderBuilder::cuboid(5.0, 0.5, 5.0).translation(Vector::NEG_Y);
    world.insert_collider(floor.active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS), None);
    let (ghost, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
    ticker.start_recording(&mut world).unwrap().name(ghost, "gh\u{1b}ost");
    (0..9).for_each(|_| _ = ticker.tick_with(&mut world, &Ghosts, &()));

    let desk = Desk::with("");
    fs::write(desk.0.path().join("game.twr"), ticker.finish_recording()).unwrap();
    let done = desk.call("replay game.twr");
    assert_eq!(done.status, Some(1));
    assert!(
        done.out.contains("diverges at tick 1, first in `gh") && done.out.contains("hooks"),
        "{}",
        done.out
    );
    assert!(!done.out.contains('\u{1b}'));
}

#[test]
fn a_killed_recorder_leaves_what_can_be_recovered_on_request() {
    let desk = Desk::with(DRIFT);
    let mut run = desk
        .command("run scene.toml --ticks 1000000000 --record a.twr")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let written = || fs::metadata(desk.0.path().join("a.twr.partial")).map_or(0, |file| file.len());
    while written() < 5000 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    run.kill().unwrap();
    run.wait().unwrap();

    for words in ["replay a.twr", "replay a.twr.partial", "run scene.toml --record a.twr"] {
        let refused = desk.call(words);
        assert!(refused.status == Some(2) && refused.err.contains("--recover"), "{}", refused.err);
    }
    let recovered = desk.call("replay a.twr --recover --out saved.twr");
    assert!(recovered.status == Some(0) && recovered.err.contains("cut off"), "{}", recovered.err);
    assert!(desk.json("replay saved.twr --json")[0]["ticks"].as_u64() >= Some(30));
}

#[test]
fn bad_recordings_and_outputs_are_refused_with_the_cause() {
    let desk = Desk::with(DRIFT);
    fs::File::create(desk.0.path().join("huge.twr")).unwrap().set_len(2 << 30).unwrap();
    desk.out("run scene.toml --ticks 1 --record a.twr");
    for (words, cause) in [
        ("replay scene.toml", "scene.toml: the recording can't be read: it does not start as"),
        ("replay huge.twr", "huge.twr: it is over the limit of 1 GiB"),
        ("replay none.twr", "none.twr: can't be read"),
        ("replay a.twr --trace a.twr", "would replace the input"),
        ("run scene.toml --record scene.toml", "would replace the input"),
        ("run scene.toml --record b --trace b", "name the same file"),
        ("sync-test scene.toml --depth 0", "`depth` must be from 1 to 600"),
    ] {
        let refused = desk.call(words);
        assert!(refused.status == Some(2) && refused.err.contains(cause), "{words}: {}", refused.err);
    }
}

#[test]
fn the_sync_test_ends_on_the_hash_of_the_unbroken_run() {
    let desk = Desk::with("");
    let verdict = &desk.json("sync-test t-bone --ticks 60 --depth 5 --json")[0];
    assert_eq!(verdict["hash"], desk.json("run t-bone --ticks 60 --json")[0]["hash"]);
    assert!(verdict["rollbacks"] == 60 && verdict["desync"].is_null());
}
