//! How our own time and memory grow with the number of bodies.

use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::*;
use tickwright::{Policy, Settings};

use crate::dim3::Rig;
use crate::dim3::worlds::{line, pit, traffic};
use crate::measure::{Contender, Plan, measure};

const SIZES: [u32; 2] = [1000, 10_000];

pub fn print(rounds: u32) {
    let layouts: [(&str, &dyn Fn(u32) -> PhysicsWorld); 4] = [
        ("town", &|count| traffic(count, 0)),
        ("line along x", &|count| line(count, Vector::X)),
        ("line along y", &|count| line(count, Vector::Y)),
        ("line along z", &|count| line(count, Vector::Z)),
    ];
    println!(
        "| layout | our ns a body: 1,000 | 10,000 | growth in time | our bytes a body: 1,000 | 10,000 | growth in memory | bytes a body with drawing |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (name, build) in layouts {
        let [few, many] = SIZES.map(|count| own_time(&|| build(count), rounds) / f64::from(count) * 1e9);
        let [small, large] = SIZES.map(|count| own_bytes(build(count), false) / f64::from(count));
        let drawn = own_bytes(build(SIZES[1]), true) / f64::from(SIZES[1]);
        let (time, memory) = (many / few * 10.0, large / small * 10.0);
        println!(
            "| {name} | {few:.0} | {many:.0} | {time:.1} | {small:.0} | {large:.0} | {memory:.1} | {drawn:.0} |"
        );
    }
    print_heaps(rounds);
}

/// In a heap our time is mostly Rapier's own steps, so it is the whole tick that is timed, beside Rapier's.
fn print_heaps(rounds: u32) {
    const TICKS: usize = 120;
    println!(
        "\n| balls in a pit | mean ms | Rapier's | most bytes a body, beyond Rapier's |\n| ---: | ---: | ---: | ---: |"
    );
    for across in [6, 19] {
        let plan = Plan {
            build: &|| Rig::of_game(pit(across), ()),
            warm_up: 2,
            ticks: TICKS,
            rounds,
            overlap: false,
        };
        let measured = measure(&plan, &[Contender::Ticker(Policy::Local), Contender::Bare]);
        let (mut ours, mut rapiers, mut ticker) = (pit(across), pit(across), Ticker::default());
        let ours =
            allocation_counter::measure(|| (0..TICKS).for_each(|_| _ = ticker.tick(&mut ours))).bytes_max;
        let rapiers = allocation_counter::measure(|| (0..TICKS).for_each(|_| rapiers.step())).bytes_max;
        let count = 20 * across * across;
        let bytes = (ours as f64 - rapiers as f64) / f64::from(count);
        println!(
            "| {count} | {:.2} | {:.2} | {bytes:.0} |",
            measured[0].mean() * 1e3,
            measured[1].mean() * 1e3
        );
    }
}

/// What a calm tick takes beyond the very same step of Rapier's.
fn own_time(build: &dyn Fn() -> PhysicsWorld, rounds: u32) -> f64 {
    let build = &|| Rig::of_game(build(), ());
    let plan = Plan { build, warm_up: 4, ticks: 16, rounds: rounds * 4, overlap: false };
    let measured = measure(&plan, &[Contender::Ticker(Policy::Local), Contender::BareWithoutCcd]);
    measured[0].mean() - measured[1].mean()
}

/// The heap that dropping a warm ticker frees.
fn own_bytes(mut world: PhysicsWorld, drawing: bool) -> f64 {
    let mut ticker = Ticker::new(Settings::default());
    for _ in 0..40 {
        if drawing {
            ticker.advance(&mut world, 1.0 / 60.0, |_| {});
        } else {
            ticker.tick(&mut world);
        }
    }
    -allocation_counter::measure(move || drop(ticker)).bytes_current as f64
}
