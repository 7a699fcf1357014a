//! What saving, restoring and recording cost, in time and in bytes.

use std::time::Instant;

use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{History, Ticker};

use crate::dim3::worlds::{cars_on_a_mesh, scattered, traffic};

const TICKS: usize = 20;

pub fn print(rounds: u32) {
    println!(
        "| scene | save and restore, in steps | recording, in steps | Rapier's bytes, kB | ours, as a share | without the level | packing, in steps | recording, bytes a body a tick |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    let worlds: [(_, fn() -> PhysicsWorld); 3] =
        [("town-1000", || traffic(1000, 0)), ("mesh-500", cars_on_a_mesh), ("scattered-1000", scattered)];
    for (name, build) in worlds {
        let mut least = [[f64::INFINITY; TICKS]; 4];
        for _ in 0..rounds {
            time(build, &mut least);
        }
        let [step, rollback, tick, recorded] = least.map(|times| times.iter().sum::<f64>());

        let (mut world, mut ticker) = (build(), Ticker::default());
        ticker.start_recording(&mut world).expect("the world is new").take_bytes();
        (0..60).for_each(|_| _ = ticker.tick(&mut world));
        let each = ticker.finish_recording().len() as f64 / 60.0 / world.bodies.len() as f64;
        let theirs = bincode::serialized_size(&world).expect("the shapes are Rapier's own") as f64;
        let snapshot = ticker.save(&mut world);
        let [whole, lean] = [snapshot.to_bytes(), snapshot.to_bytes_without_level()]
            .map(|bytes| bytes.expect("the shapes are Rapier's own").len() as f64 / theirs);
        let start = Instant::now();
        drop(snapshot.to_bytes_without_level());
        let packing = start.elapsed().as_secs_f64() / (step / TICKS as f64);
        let (rollback, recording) = (rollback / step, (recorded - tick) / step);
        println!(
            "| {name} | {rollback:.2} | {recording:.2} | {:.0} | {whole:.3} | {lean:.3} | {packing:.0} | {each:.1} |",
            theirs / 1e3
        );
    }
}

/// Times, tick by tick: Rapier's step, a save into a ring with a restore, a tick, and a recorded tick.
fn time(build: fn() -> PhysicsWorld, least: &mut [[f64; TICKS]; 4]) {
    let [mut bare, mut rolled, mut plain, mut recorded] = [(); 4].map(|()| (build(), Ticker::default()));
    recorded.1.start_recording(&mut recorded.0).expect("the world is new");
    let mut history = History::new(8);
    for tick in -10..TICKS as isize {
        let mut timed = |column: usize, work: &mut dyn FnMut()| {
            let start = Instant::now();
            work();
            if let Ok(tick) = usize::try_from(tick) {
                least[column][tick] = least[column][tick].min(start.elapsed().as_secs_f64());
            }
        };
        timed(0, &mut || bare.0.step());
        rolled.1.tick(&mut rolled.0);
        timed(1, &mut || {
            let snapshot = rolled.1.save(&mut rolled.0);
            rolled.1.roll_back(&mut rolled.0, &snapshot);
            history.push(snapshot, ());
        });
        timed(2, &mut || _ = plain.1.tick(&mut plain.0));
        timed(3, &mut || _ = recorded.1.tick(&mut recorded.0));
    }
}
