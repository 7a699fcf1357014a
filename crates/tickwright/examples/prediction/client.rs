//! A client runs ahead of the server, and is put right by it.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{BodyStates, Event, EventKind, Predicted, Predictor, Tick, Ticker};

use crate::derby::game::{Derby, Throttle, derby, drive, throttle};
use crate::derby::link::Link;
use crate::{Inputs, LAST_TICK, Outcome};

/// How many ticks to be ahead of the newest state: the way there and back, and room for jitter.
const LEAD: f64 = 12.0;

#[derive(Clone)]
struct Driver {
    player: usize,
    car: RigidBodyHandle,
}

impl Predicted for Driver {
    type World = PhysicsWorld;
    type Input = Throttle;

    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>, throttle: &Throttle) {
        let dt = tick.dt();
        drive(&mut tick.world.bodies[self.car], self.player, *throttle, dt);
    }
}

pub fn run(player: usize, server: SocketAddr) -> Outcome {
    let (Derby { mut world, cars }, mut ticker) = (derby(), Ticker::default());
    let (car, rival) = (cars[player], cars[1 - player]);
    let mut predictor = Predictor::new(Driver { player, car });
    (0..).zip(&cars).for_each(|(id, &body)| predictor.track(id, body));
    predictor.simulate_near([car], 40.0)?;
    ticker.set_smoothing(0.1, 3.0)?;

    let mut link = Link::open(player as u64)?;
    let (mut recent, mut last_frame, mut last_heard) = (VecDeque::new(), Instant::now(), Instant::now());
    let (mut corrections, mut worst, mut bangs) = (0, 0.0_f32, 0);
    while predictor.server_tick() < Some(LAST_TICK) {
        std::thread::sleep(Duration::from_millis(8));
        for (_, packet) in link.poll().into_iter().filter(|&(from, _)| from == server) {
            if let Ok(states) = BodyStates::from_bytes(&packet) {
                predictor.receive(&states);
                last_heard = Instant::now();
            }
        }
        if last_heard.elapsed() > Duration::from_secs(20) {
            return Err("the server is silent".into());
        }

        let correction = predictor.reconcile(&mut world, &mut ticker);
        if let Some(&(_, error)) = correction.errors.iter().find(|(body, _)| *body == car) {
            (corrections, worst) = (corrections + 1, worst.max(error));
            if error > 0.01 {
                let (tick, replayed) = (ticker.ticks(), correction.reports.len());
                println!(
                    "client {player}, tick {tick}: {:.1} cm off, replayed {replayed} ticks",
                    error * 100.0
                );
            }
        }

        // Time runs a little fast or slow, to keep the lead.
        let lead = predictor.server_tick().map(|told| ticker.ticks() as f64 - told as f64);
        ticker.set_time_scale(lead.map_or(0.0, |lead| (1.0 + (LEAD - lead) * 0.05).clamp(0.5, 2.0)))?;
        let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        let frame = predictor.advance(&mut world, &mut ticker, seconds, |tick| {
            recent.push_front((tick, throttle(player, tick)));
            recent.truncate(16);
            throttle(player, tick)
        });
        let inputs = Inputs { player, recent: recent.iter().copied().collect() };
        link.send(server, postcard::to_slice(&inputs, &mut [0; 256])?);

        // This is where a game plays its sounds, and draws each car at `ticker.pose(car)`.
        let is_bang = |event: &&Event| {
            let mut bodies = [event.a.body, event.b.body].into_iter();
            event.kind == EventKind::ContactBegan
                && bodies.all(|body| body == Some(car) || body == Some(rival))
        };
        let heard = frame.events().filter(|event| !event.replayed).chain(correction.new_events());
        for event in heard.filter(is_bang) {
            bangs += 1;
            println!("client {player}, tick {}: bang, {:.0} N s", event.tick, event.impulse);
        }
    }
    let proxies = cars.iter().filter(|&&car| predictor.is_proxy(car)).count();
    println!(
        "client {player}: {corrections} corrections, the largest {:.1} cm; {proxies} cars are proxies",
        worst * 100.0
    );
    if bangs == 0 { Err("the cars never met".into()) } else { Ok(()) }
}
