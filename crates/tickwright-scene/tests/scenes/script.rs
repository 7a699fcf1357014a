use tickwright_scene::{BuiltIn, Scene, dim3};

use crate::support::{SPACE, after, assert_near, position, scene, spin, track, velocity};

fn scripted(body: &str, actions: &str) -> Scene {
    scene(&format!("{SPACE}body = [{{ name = 'a', ball = 0.5, {body} }}]\naction = [{actions}]"))
}

#[test]
fn forces_add_up_for_their_ticks_and_leave_the_constant_one() {
    let scene = scripted(
        "mass = 2, force = [0, 120, 0]",
        "{ tick = 2, kind = 'force', body = 'a', force = [120, 0, 0], ticks = 3 },
         { tick = 3, kind = 'force', body = 'a', force = [1200, 0, 0] }",
    );
    let speeds = track(&scene, 6, |now| velocity(now, "a")[0]);
    assert_near(&speeds, &[0.0, 1.0, 12.0, 13.0, 13.0, 13.0], 1e-4);
    assert_near(&velocity(&after(&scene, 6), "a"), &[13.0, 6.0, 0.0], 1e-4);
}

#[test]
fn an_impulse_acts_in_the_first_tick_and_wakes_a_sleeper() {
    for tick in [1, 200] {
        let blow = format!(
            "{{ tick = {tick}, kind = 'impulse', body = 'a', impulse = [4, 0, 0], point = [0, 0.1, 0] }}"
        );
        let scene = scripted("mass = 2", &blow);
        assert_eq!(after(&scene, tick - 1).state().body("a").unwrap().asleep, tick > 1);
        let end = after(&scene, tick);
        assert_near(&velocity(&end, "a"), &[2.0, 0.0, 0.0], 1e-5);
        assert_near(&spin(&end, "a"), &[0.0, 0.0, -2.0], 1e-4);
    }
}

#[test]
fn a_teleport_keeps_what_it_does_not_name_and_is_not_drawn_on_the_way() {
    let scene = scripted(
        "velocity = [6, 0, 0]",
        "{ tick = 3, kind = 'teleport', body = 'a', position = [0, 50, 0] }",
    );
    assert_near(&position(&after(&scene, 3), "a"), &[0.1, 50.0, 0.0], 1e-5);
    let mut simulation = after(&scene, 0);
    for _ in 0..20 {
        simulation.advance(1.0 / 250.0, |_| ());
        let height = simulation.drawn()[0].position[1];
        assert!(height == 0.0 || height == 50.0, "drawn at {height}");
    }
}

#[test]
fn a_driven_body_goes_evenly_to_its_latest_target_and_stays() {
    let scene = scripted(
        "kind = 'driven'",
        "{ tick = 1, kind = 'target', body = 'a', position = [10, 0, 0], ticks = 10 },
         { tick = 3, kind = 'target', body = 'a', position = [0.5, 0, 0], rotation = [0, 1, 0, 1], ticks = 3 }",
    );
    assert_near(&track(&scene, 7, |now| position(now, "a")[0]), &[1.0, 2.0, 1.5, 1.0, 0.5, 0.5, 0.5], 1e-5);
    let turned = track(&scene, 6, |now| 2.0 * now.state().body("a").unwrap().rotation[1].asin().to_degrees());
    assert_near(&turned, &[0.0, 0.0, 30.0, 60.0, 90.0, 90.0], 0.01);
}

#[test]
fn a_body_and_its_joints_come_and_go() {
    let scene = scene(
        "body = [{ name = 'a', ball = 0.5, position = [0, 5, 0] }]
         joint = [{ kind = 'fixed', b = 'a', min_steps = 3 }]
         action = [{ tick = 4, kind = 'remove', body = 'a' }, { tick = 2, kind = 'spawn', body = 'a' },
                   { tick = 5, kind = 'spawn', body = 'a' }]",
    );
    let seen = track(&scene, 6, |now| (now.state().bodies().len(), now.state().steps()));
    assert_eq!(seen, [(0, 1), (1, 3), (1, 3), (0, 1), (1, 3), (1, 3)]);
    assert_near(&position(&after(&scene, 30), "a"), &[0.0, 5.0, 0.0], 1e-3);
}

#[test]
fn a_removed_body_is_still_named_in_events() {
    let scene = scene(
        "body = [{ name = 'floor', kind = 'fixed', box = [9, 1, 9] }, { name = 'a', ball = 0.5, position = [0, 1, 0] }]
         action = [{ tick = 9, kind = 'remove', body = 'a' }]",
    );
    let end = after(&scene, 9);
    let [event] = &end.state().events()[..] else { panic!("not one event") };
    assert_eq!(event.kind, "contact_ended");
    assert!([event.a, event.b].contains(&"a"));
}

#[test]
fn preparing_a_tick_does_not_play_it_twice() {
    let scene = scripted("mass = 1", "{ tick = 1, kind = 'impulse', body = 'a', impulse = [1, 0, 0] }");
    let mut stage = dim3::Stage::new(&scene).unwrap();
    stage.prepare_tick();
    stage.tick();
    assert_near(&stage.state().body("a").unwrap().velocity, &[1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn scripts_give_the_same_game_at_any_frame_rate() {
    let fixture = Scene::from_toml(include_str!("../fixtures/format-1.toml")).unwrap();
    for scene in
        [fixture, BuiltIn::named("pong").unwrap().scene(), BuiltIn::named("pinball").unwrap().scene()]
    {
        let ticks = scene.settings.length();
        let wanted =
            track(&scene, ticks, |now| (now.state().tick(), now.state().hash(), now.state().events().len()));
        for fps in [7.0, 59.94, 500.0] {
            let (mut simulation, mut seen) = (after(&scene, 0), Vec::new());
            while seen.len() < wanted.len() {
                simulation.advance(1.0 / fps, |state| {
                    seen.push((state.tick(), state.hash(), state.events().len()))
                });
            }
            assert_eq!(seen[..wanted.len()], wanted, "at {fps} frames a second");
        }
    }
}
