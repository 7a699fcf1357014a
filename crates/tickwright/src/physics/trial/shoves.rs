//! The stress test's blows on stacks and joints.

use super::super::dim::rapier::prelude::*;
use super::stress::{Strain, held, unfailed};
use super::{Take, Trial, padded, random_vector};
use crate::tuning::{Check, Provocation, StressTest, Verdict};

/// How many stacked bodies are shoved, and how many jointed ones, each in a run of its own.
const VICTIMS: usize = 3;
/// The speed that a shove gives, in metres a second.
const SPEED: f32 = 4.0;
/// Seconds before it, in which stacks come to touch.
const SETTLING: f64 = 0.25;

pub(super) fn check(trial: &Trial, test: &StressTest, random: &mut fastrand::Rng) -> Check {
    let settled = || {
        let mut take = trial.take();
        let strain = Strain::new(&take, test);
        (0..take.ticks_in(SETTLING).max(1)).for_each(|_| drop(take.tick()));
        (take, strain)
    };
    let victims = victims(&settled().0, random);
    let (mut overlap, mut stretch) = (0.0_f32, 0.0_f32);
    for &victim in &victims {
        let (mut take, mut strain) = settled();
        take.play();
        let sideways = random_vector(random);
        let down = take.world.gravity.normalize_or_zero();
        let direction = (sideways - down * sideways.dot(down)).normalize_or(Vector::X);
        let (speed, name, tick) = (SPEED * take.unit(), take.name(victim), take.ticks + 1);
        let Some(body) = take.world.bodies.get_mut(victim) else { continue };
        let impulse = direction * speed * body.mass();
        body.apply_impulse(impulse, true);
        strain.step(&mut take);
        for _ in 1..take.ticks_in(test.seconds) {
            take.play();
            strain.step(&mut take);
        }
        let lead = format!("after `{name}` is shoved to {SPEED} m/s, ");
        let check = strain.check(
            "shoves",
            lead,
            Some(Provocation::Shove { body: name, tick, impulse: padded(impulse) }),
        );
        if check.verdict == Verdict::Failed {
            return check;
        }
        (overlap, stretch) = (overlap.max(strain.overlap), stretch.max(strain.stretch));
    }
    match victims.len() {
        0 => unfailed("shoves", Verdict::Skipped, "there is no stack or joint"),
        count => unfailed("shoves", Verdict::Passed, format!("{count} shoved: {}", held(overlap, stretch))),
    }
}

/// Of each sort the heaviest, whose shove strains the most, and others by chance.
fn victims(take: &Take, random: &mut fastrand::Rng) -> Vec<RigidBodyHandle> {
    let bodies = &take.world.bodies;
    let touching =
        take.ticker.touches().filter_map(|touch| Some([take.dynamic(touch.a)?.0, take.dynamic(touch.b)?.0]));
    let jointed = (take.world.impulse_joints.iter().flat_map(|(_, joint)| [joint.body1(), joint.body2()]))
        .chain(
            bodies
                .iter()
                .map(|(body, _)| body)
                .filter(|&body| take.world.multibody_joints.rigid_body_link(body).is_some()),
        );
    let mut chosen = Vec::new();
    for mut sort in [touching.flatten().collect::<Vec<_>>(), jointed.collect()] {
        sort.retain(|body| bodies[*body].is_dynamic() && !chosen.contains(body));
        sort.sort_by(|&a, &b| {
            bodies[b].mass().total_cmp(&bodies[a].mass()).then(a.into_raw_parts().cmp(&b.into_raw_parts()))
        });
        sort.dedup();
        for pick in 0..VICTIMS.min(sort.len()) {
            chosen.push(sort.remove(if pick == 0 { 0 } else { random.u32(..sort.len() as u32) as usize }));
        }
    }
    chosen
}
