//! `TICKWRIGHT_CASES` sets the number of worlds, and `TICKWRIGHT_SEED` the first one's seed.

mod arena;
#[path = "../../common/laws/mod.rs"]
mod laws;
mod props;

use super::{about_z, api, cells, field, heading, hinge, sheet, socket, spin, v};
use arena::Arena;
use laws::{Contender, Game};
use tickwright::Policy;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

/// The laws that the ticker breaks in one world.
fn broken_laws(seed: u64) -> Vec<String> {
    broken_laws_with(seed, true)
}

fn broken_laws_with(seed: u64, smooths_seams: bool) -> Vec<String> {
    let game = || Game { smooths_seams, ..Arena::new(seed).into_game() };
    let has_limbs =
        Arena::new(seed).contents.iter().any(|prop| prop.ends_with("ragdoll") || *prop == "chain");
    let contenders: [Contender; 3] = [
        ("local", Policy::Local, &game),
        ("adaptive", Policy::Adaptive, &game),
        ("local among many joints", Policy::Local, &|| Game {
            smooths_seams,
            ..Arena::new(seed).with_many_joints().into_game()
        }),
    ];
    let broken = laws::broken(&game, &contenders[..2 + usize::from(has_limbs)]);
    broken.iter().map(|law| format!("seed {seed}, {law}")).collect()
}

#[test]
fn the_ticker_is_never_worse_than_rapiers_own_step() {
    let first = setting("TICKWRIGHT_SEED", 0);
    let seeds = first..first + setting("TICKWRIGHT_CASES", 40);
    let broken: Vec<_> = seeds.flat_map(broken_laws).inspect(|law| println!("{law}")).collect();
    assert!(broken.is_empty(), "{} laws were broken", broken.len());
}

#[test]
fn impulses_of_a_step_that_was_taken_back_are_not_given_again() {
    assert_eq!([1447, 1559, 1644, 3170].map(broken_laws).concat(), [""; 0]);
}

#[test]
fn a_sleeper_whose_motor_starts_beside_a_heap_keeps_its_joint() {
    assert_eq!(broken_laws(1833), [""; 0]);
}

#[test]
fn a_car_is_not_thrown_back_by_what_it_has_crushed() {
    assert_eq!([1714, 5607].map(broken_laws).concat(), [""; 0]);
    // With smooth seams this one's crash goes another way, and in 2D meets the limit that `docs/cuts.md` gives for 30 Hz.
    assert_eq!(broken_laws_with(2013, false), [""; 0]);
}

#[test]
fn equal_steps_do_not_tear_limbs_off() {
    assert_eq!([1327, 5281].map(broken_laws).concat(), [""; 0]);
}
