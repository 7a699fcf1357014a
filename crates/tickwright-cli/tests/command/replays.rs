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
fn the_last_seconds_give_the_end_of_the_trace() {
    let desk = Desk::with("");
    for run in ["run head-on --ticks 40", "run pong --ticks 290 --fps 13"] {
        let trace = desk.json(&format!("{run} --trace - --record a.twr --last 0.5"));
        let end = desk.json("replay a.twr --trace -");
        assert!((31..=61).contains(&end.len()), "{}", end.len());
        assert_eq!(end, trace[trace.len() - end.len()..]);
        let from = trace.len() - 5;
        assert_eq!(desk.json(&format!("replay a.twr --from {from} --trace -")), trace[from..]);
        let watched = desk.json("replay a.twr --watch --trace -");
        for (name, body) in end.last().unwrap()["bodies"].as_object().unwrap() {
            assert_eq!(watched.last().unwrap()["bodies"][name]["position"], body["position"]);
        }
    }
}

#[test]
fn the_checks_take_a_recording() {
    let desk = Desk::with("");
    desk.out("run head-on --ticks 40 --record a.twr --last 0.45");
    let rows = &desk.json("compare a.twr --policy plain,local --json")[0]["policies"];
    let depths = [0, 1].map(|row| rows[row]["worst_overlap"]["depth"].as_f64().unwrap());
    assert!(depths[0] > 0.5 && depths[1] < 0.02, "{depths:?}");
    assert!(desk.json("profile a.twr --json")[0]["cut_ticks"].as_u64() > Some(0));
    let found = desk.call("doctor a.twr --policy plain --fix mended.toml");
    assert!(found.status == Some(1) && found.out.contains("`a` meets `b`"), "{}", found.out);
    assert!(desk.read("mended.toml").contains("name = \"a\""));
    desk.out("report a.twr --out a.html");
}

#[test]
fn a_replay_that_diverges_names_the_tick_and_the_body() {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    let (post, _) = world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::ball(0.1));
    let (ghost, _) =
        world.insert(RigidBodyBuilder::dynamic().translation(Vector::X), ColliderBuilder::ball(0.5));
    world.multibody_joints.insert(
        post,
        ghost,
        SphericalJointBuilder::new().local_anchor2(Vector::NEG_X),
        true,
    );
    ticker.start_recording(&mut world).unwrap().name(ghost, "gh\u{1b}ost");
    (0..9).for_each(|_| _ = ticker.tick(&mut world));

    let desk = Desk::with("");
    fs::write(desk.0.path().join("game.twr"), ticker.finish_recording()).unwrap();
    let done = desk.call("replay game.twr");
    assert_eq!(done.status, Some(1));
    assert!(
        done.out.contains("diverges at tick 1, first in `gh") && done.out.contains("multibodies"),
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
        ("run scene.toml --record b.twr --last 0", "--last: `seconds` must be above zero"),
        ("replay a.twr --watch", "a.twr: it does not hold how the bodies moved"),
        ("replay a.twr --from 7", "a.twr: it has ticks 0 to 1"),
        ("doctor huge.twr", "huge.twr: it is over the limit of 1 GiB"),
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
