//! The stress test's impulses on stacks and joints.

use super::super::dim::rapier::prelude::*;
use super::monitor::{LimitMonitor, describe_worst, without_failure};
use super::{Trial, TrialRun, padded, random_vector};
use crate::tuning::{Check, Provocation, StressTest, Verdict};

/// How many stacked bodies are shoved, and how many jointed ones, each in a run of its own.
const TARGETS: usize = 3;
/// The speed that a shove gives, in metres a second.
const SPEED: f32 = 4.0;
/// Seconds before it, in which stacks come to touch.
const SETTLING: f64 = 0.25;

pub(super) fn check(trial: &Trial, test: &StressTest, random: &mut fastrand::Rng) -> Check {
    let settled = || {
        let mut run = trial.start_run();
        let monitor = LimitMonitor::new(&run, test);
        (0..run.ticks_in(SETTLING).max(1)).for_each(|_| drop(run.tick()));
        (run, monitor)
    };
    let targets = targets(&settled().0, random);
    let (mut overlap, mut stretch) = (0.0_f32, 0.0_f32);
    for &target in &targets {
        let (mut run, mut monitor) = settled();
        run.play();
        let sideways = random_vector(random);
        let down = run.world.gravity.normalize_or_zero();
        let direction = (sideways - down * sideways.dot(down)).normalize_or(Vector::X);
        let (speed, name, tick) = (SPEED * run.unit(), run.name(target), run.ticks + 1);
        let Some(body) = run.world.bodies.get_mut(target) else { continue };
        let impulse = direction * speed * body.mass();
        body.apply_impulse(impulse, true);
        monitor.step(&mut run);
        for _ in 1..run.ticks_in(test.seconds) {
            run.play();
            monitor.step(&mut run);
        }
        let lead = format!("after `{name}` is shoved to {SPEED} m/s, ");
        let check = monitor.check(
            "shoves",
            lead,
            Some(Provocation::Shove { body: name, tick, impulse: padded(impulse) }),
        );
        if check.verdict == Verdict::Failed {
            return check;
        }
        (overlap, stretch) = (overlap.max(monitor.overlap), stretch.max(monitor.stretch));
    }
    match targets.len() {
        0 => without_failure("shoves", Verdict::Skipped, "there is no stack or joint"),
        count => without_failure(
            "shoves",
            Verdict::Passed,
            format!("{count} shoved: {}", describe_worst(overlap, stretch)),
        ),
    }
}

/// Of each sort the heaviest, whose shove strains the most, and others by chance.
fn targets(run: &TrialRun, random: &mut fastrand::Rng) -> Vec<RigidBodyHandle> {
    let bodies = &run.world.bodies;
    let touching =
        run.ticker.touches().filter_map(|touch| Some([run.dynamic(touch.a)?.0, run.dynamic(touch.b)?.0]));
    let jointed = (run.world.impulse_joints.iter().flat_map(|(_, joint)| [joint.body1(), joint.body2()]))
        .chain(
            bodies
                .iter()
                .map(|(body, _)| body)
                .filter(|&body| run.world.multibody_joints.rigid_body_link(body).is_some()),
        );
    let mut chosen = Vec::new();
    for mut sort in [touching.flatten().collect::<Vec<_>>(), jointed.collect()] {
        sort.retain(|body| bodies[*body].is_dynamic() && !chosen.contains(body));
        sort.sort_by(|&a, &b| {
            bodies[b].mass().total_cmp(&bodies[a].mass()).then(a.into_raw_parts().cmp(&b.into_raw_parts()))
        });
        sort.dedup();
        for pick in 0..TARGETS.min(sort.len()) {
            chosen.push(sort.remove(if pick == 0 { 0 } else { random.u32(..sort.len() as u32) as usize }));
        }
    }
    chosen
}
