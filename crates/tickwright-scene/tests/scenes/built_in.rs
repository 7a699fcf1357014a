//! Each built-in scene shows what its line says, and the fault that it is there for.

use tickwright::{Ccd, Policy, Reason};
use tickwright_scene::{BuiltIn, Scene, Simulation, Trial, dim3, town};

use crate::support::{after, position, track};

fn under(name: &str, policy: Policy) -> Scene {
    let mut scene = BuiltIn::named(name).unwrap().scene();
    scene.settings.policy = policy;
    scene
}

fn whole_run<T>(scene: &Scene, measure: impl FnMut(&Simulation) -> T) -> Vec<T> {
    track(scene, scene.settings.length(), measure)
}

fn worst_overlap(scene: &Scene) -> f32 {
    let depth = |now: &Simulation| now.state().deepest_overlap().map_or(0.0, |overlap| overlap.depth);
    whole_run(scene, depth).into_iter().fold(0.0, f32::max)
}

/// How many touches and sensings began with a body whose name has this ending.
fn met(scene: &Scene, ending: &str) -> usize {
    let count = |now: &Simulation| {
        let begun = now
            .state()
            .events()
            .into_iter()
            .filter(|event| ["contact_began", "sensor_entered"].contains(&event.kind));
        begun.filter(|event| event.a.ends_with(ending) || event.b.ends_with(ending)).count()
    };
    whole_run(scene, count).into_iter().sum()
}

#[test]
fn crashes_sink_in_under_plain_and_not_under_local() {
    for name in ["head-on", "rear-end", "t-bone", "pedestrian", "trailer"] {
        let [plain, local] = [Policy::Plain, Policy::Local].map(|policy| worst_overlap(&under(name, policy)));
        assert!(plain > 0.2 && local <= 0.02, "{name}: {plain} under plain, {local} under local");
    }
}

#[test]
fn the_thin_wall_holds_only_a_car_that_is_kept_solid() {
    let mut scene = under("thin-wall", Policy::Local);
    assert!(worst_overlap(&scene) <= 0.02);
    scene.bodies[0].ccd = Ccd::Off;
    assert!(worst_overlap(&scene) > 0.1);
}

#[test]
fn calm_scenes_take_one_step_and_keep_plain_s_bits() {
    for name in ["queue", "scrape", "chase", "crowd", "stack"] {
        let run = |policy| {
            whole_run(&under(name, policy), |now| {
                (now.state().steps(), format!("{:?}", now.state().bodies()))
            })
        };
        assert!(run(Policy::Local) == run(Policy::Plain), "{name}");
    }
}

#[test]
fn the_stack_stands_and_sleeps() {
    let end = after(&under("stack", Policy::Local), 240);
    assert!(end.state().body("crate9").unwrap().asleep);
    assert!((position(&end, "crate9")[1] - 9.5).abs() < 0.05);
}

#[test]
fn the_chain_stretches_under_plain_and_not_under_local() {
    let stretch = |policy| {
        let mut stage = dim3::Stage::new(&under("chain", policy)).unwrap();
        let gaps = (0..240).map(|_| {
            stage.tick();
            let bodies = &stage.world.bodies;
            (stage.world.impulse_joints.iter())
                .map(|(_, joint)| {
                    let a = bodies[joint.body1()].position() * joint.data.local_anchor1();
                    a.distance(bodies[joint.body2()].position() * joint.data.local_anchor2())
                })
                .sum::<f32>()
        });
        gaps.fold(0.0, f32::max) / 5.0
    };
    let [plain, local] = [Policy::Plain, Policy::Local].map(stretch);
    assert!(plain > 0.03 && local < 0.01, "{plain} under plain, {local} under local");
}

#[test]
fn only_a_town_s_crashes_cut_its_ticks() {
    let cut = |scene: &Scene| {
        whole_run(scene, |now| now.state().steps()).into_iter().filter(|&steps| steps > 1).count()
    };
    assert_eq!(cut(&town(50, 0)), 0);
    assert!(cut(&town(50, 6)) >= 6);
    assert!(worst_overlap(&town(0, 6)) <= 0.02);
}

#[test]
fn pong_s_rally_needs_cut_ticks() {
    let [plain, local] = [Policy::Plain, Policy::Local].map(|policy| under("pong", policy));
    assert_eq!((met(&local, "paddle"), met(&local, "goal")), (16, 1));
    assert!(met(&plain, "paddle") < 16);
}

#[test]
fn the_pinball_stays_on_its_table() {
    let scene = under("pinball", Policy::Local);
    for place in whole_run(&scene, |now| position(now, "ball")) {
        assert!(place[0].abs() < 250.0 && (-40.0..900.0).contains(&place[1]), "at {place:?}");
    }
    assert!(met(&scene, "rails") > 3);
}

#[test]
fn busy_scenes_keep_to_the_budget_and_neither_leak_nor_gain_energy() {
    for built_in in BuiltIn::all().iter().filter(|built_in| built_in.about().starts_with("busy")) {
        let (name, scene) = (built_in.name(), built_in.scene());
        let unstepped = Simulation::new(&scene).unwrap();
        let at_first = unstepped.state().deepest_overlap().map_or(0.0, |overlap| overlap.depth);
        assert!(at_first < 0.02, "{name} starts {at_first} m deep");
        let (trial, ticks) = (Trial::new(&scene).unwrap(), scene.settings.length());
        let (profile, audit) = (trial.profile(ticks).unwrap(), trial.audit(ticks).unwrap());
        assert!(
            profile.reasons.contains_key(&Reason::WorldBudget) && profile.cost < 4.0,
            "{name}: {profile:?}"
        );
        assert!(audit.leaks.is_empty() && audit.energy_gain.is_none(), "{name}: {audit:?}");
    }
}
