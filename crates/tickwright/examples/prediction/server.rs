//! The server runs the one true game, and tells of it every third tick.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use tickwright::dim3::{BodyStates, Ticker};

use crate::derby::game::{Derby, derby, drive};
use crate::derby::link::Link;
use crate::{Inputs, LAST_TICK, Outcome};

pub fn run(mut link: Link) -> Outcome {
    let (Derby { mut world, cars }, mut ticker) = (derby(), Ticker::default());
    let (mut clients, mut queues, mut held) = ([None; 2], [BTreeMap::new(), BTreeMap::new()], [0; 2]);
    let (start, mut last_frame, mut missed) = (Instant::now(), Instant::now(), 0);
    // It goes on for a while, so that the last states get through.
    while ticker.ticks() < LAST_TICK + 30 {
        std::thread::sleep(Duration::from_millis(2));
        for (from, packet) in link.poll() {
            if let Ok(Inputs { player: player @ 0..2, recent }) = postcard::from_bytes(&packet) {
                clients[player] = Some(from);
                let soon = ticker.ticks() + 1..ticker.ticks() + 120;
                queues[player].extend(recent.into_iter().filter(|(tick, _)| soon.contains(tick)));
            }
        }
        ticker.set_paused(clients.contains(&None));
        if ticker.is_paused() && start.elapsed() > Duration::from_secs(20) {
            return Err("the clients did not join".into());
        }
        let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        let frame = ticker.advance(&mut world, seconds, |tick| {
            let dt = tick.dt();
            for player in 0..2 {
                let input = queues[player].remove(&tick.number());
                missed += u32::from(input.is_none() && (60..300).contains(&tick.number()));
                held[player] = input.unwrap_or(held[player]);
                drive(&mut tick.world.bodies[cars[player]], player, held[player], dt);
            }
        });
        if frame.reports().iter().any(|report| report.tick() % 3 == 0) {
            let states = BodyStates::new(ticker.ticks(), &world.bodies, (0..).zip(cars.iter().copied()));
            for packet in states.to_packets(1200) {
                clients.iter().flatten().for_each(|&client| link.send(client, &packet));
            }
        }
    }
    println!("server: {missed} inputs came too late");
    Ok(())
}
