//! Sound worlds that the tools must pass.

use tickwright::tuning::{Doctor, Rule, Severity, StressTest, Tuner, Verdict};

use super::*;

#[track_caller]
fn passes_stress(trial: &Trial) {
    for seed in 0..4 {
        let checks = trial.stress(&StressTest::default().seconds(2.0).seed(seed)).unwrap();
        assert!(checks.iter().all(|check| check.verdict != Verdict::Failed), "{checks:#?}");
    }
}

#[derive(Clone)]
struct OneWay;

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let is_first =
            context.colliders[context.collider1].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        context.update_as_oneway_platform(if is_first { Vector::Y } else { -Vector::Y }, 0.1);
    }
}

impl Game for OneWay {
    fn hooks(&self) -> Option<&dyn PhysicsHooks> {
        Some(self)
    }
}

#[test]
fn a_player_jumps_up_through_a_one_way_platform() {
    let mut bench = Bench::floor();
    let platform = block(4.0, 0.2).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    bench.add(RigidBodyBuilder::fixed().translation(v(0.0, 2.0)), platform);
    bench.add(at(0.0, 0.5).linvel(v(0.0, 7.5)).lock_rotations(), block(0.6, 1.0).mass(70.0));
    let trial = bench.trial().game(OneWay);
    passes_stress(&trial);
    assert!(trial.tune(&Tuner::default().seconds(2.0).keep_hz()).unwrap().before.meets_limits);
    let found = trial.doctor(&Doctor::default()).unwrap();
    assert!(found.iter().all(|found| found.severity == Severity::Note), "{found:#?}");
}

#[test]
fn one_sided_ground_is_not_shot_from_below() {
    let mut bench = Bench::default();
    bench.add(RigidBodyBuilder::fixed(), super::super::one_sided_ground());
    passes_stress(&bench.trial());
}

#[test]
fn a_load_that_passes_over_a_light_body_is_no_mass_ratio() {
    let mut bench = Bench::floor();
    bench.add(at(0.0, 0.05), block(0.4, 0.1).mass(5.0).friction(1.0));
    bench.add(at(-0.1, 0.6).linvel(v(1.5, 0.0)), ColliderBuilder::ball(0.5).mass(80.0).friction(0.0));
    let found = bench.trial().doctor(&Doctor::default()).unwrap();
    assert!(found.iter().all(|found| found.rule != Rule::MassRatio), "{found:#?}");
}
