use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use tickwright::tuning::{Check, StressTest, Verdict};

use super::*;

fn checks(trial: &Trial, seed: u64) -> Vec<Check> {
    trial.stress(&StressTest::default().seconds(1.0).seed(seed)).unwrap()
}

fn failures(trial: Trial) -> Vec<&'static str> {
    checks(&trial, 1)
        .iter()
        .filter(|check| check.verdict == Verdict::Failed)
        .map(|check| check.name)
        .collect()
}

#[test]
fn a_sound_stack_passes_all_and_the_seed_decides_the_run() {
    let trial = Bench::stack(&[10.0; 3]).trial();
    let first = checks(&trial, 1);
    assert!(first.len() == 8 && first.iter().all(|check| check.verdict == Verdict::Passed), "{first:#?}");
    assert!(first == checks(&trial, 1) && first != checks(&trial, 2));
}

#[test]
fn energy_from_nowhere_and_leaks_fail_the_run() {
    for (bench, words) in
        [(Bench::launched_sleeper(30.0), "from nowhere"), (Bench::shot_at_a_wall(Ccd::Off), "goes through")]
    {
        let first = checks(&bench.trial(), 1).remove(0);
        assert!(first.verdict == Verdict::Failed && first.observed.contains(words), "{first:?}");
    }
    for bench in [Bench::launched_sleeper(0.5), Bench::shot_at_a_wall(Ccd::All)] {
        assert_eq!(checks(&bench.trial(), 1)[0].verdict, Verdict::Passed);
    }
}

#[test]
fn shots_pass_through_under_plain_and_not_under_local() {
    let plain = checks(&Bench::range(0.0).under(Policy::Plain).without_shot().trial(), 1);
    assert!(plain[6].verdict == Verdict::Failed && plain[6].observed.contains("`body1`"), "{plain:#?}");
    assert_eq!(failures(Bench::range(0.0).without_shot().trial()), [""; 0]);
}

impl Bench {
    fn without_shot(mut self) -> Self {
        self.world.remove_body(self.handle(0));
        self
    }
}

#[test]
fn a_shove_opens_a_weak_joint() {
    assert!(failures(Bench::chain(&[1.0, 1.0, 30.0]).trial()).contains(&"shoves"));
    let braced = Bench::chain(&[1.0, 1.0, 30.0]).with_body(3, BodySettings::default().min_steps(8));
    assert_eq!(failures(braced.trial()), [""; 0]);
}

#[test]
fn a_loop_that_can_t_keep_up_fails() {
    assert_eq!(failures(Bench::floor().with(|all| all.hz(110.0)).trial()), ["low-fps"]);
    assert_eq!(
        failures(Bench::floor().with(|all| all.max_ticks_per_frame(1000).hz(120.0)).trial()),
        ["load"]
    );
}

#[test]
fn a_game_that_differs_from_run_to_run_fails() {
    #[derive(Clone, Default)]
    struct Shared(Arc<AtomicU32>);
    impl Game for Shared {
        fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
            let speed = self.0.fetch_add(1, Ordering::Relaxed) as f32 / 1e3;
            tick.world.bodies.iter_mut().for_each(|(_, body)| body.set_linvel(v(speed, 0.0), true));
        }
    }
    assert!(failures(Bench::stack(&[1.0]).trial().game(Shared::default())).contains(&"high-fps"));
}
