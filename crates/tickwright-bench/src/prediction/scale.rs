//! One simulated ball in a world of things that have nothing to do with it.

use std::collections::VecDeque;
use std::time::Instant;

use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{BodyStates, Predicted, Predictor, Tick, Ticker};

use super::{least, mean};

const LAG: u64 = 8;

#[derive(Clone)]
struct Idle;

impl Predicted for Idle {
    type World = PhysicsWorld;
    type Input = ();

    fn on_tick(&mut self, _: &mut Tick<'_, PhysicsWorld>, (): &()) {}
}

fn build(fixed: u16, sleeping: u16) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
    let place = |i: u16, y: f32| Vector::new(f32::from(i % 250) * 8.0, y, 100.0 + f32::from(i / 250) * 8.0);
    let mut bodies =
        vec![world.insert(RigidBodyBuilder::dynamic().linvel(Vector::X), ColliderBuilder::ball(0.5)).0];
    for i in 0..fixed {
        world.insert_collider(ColliderBuilder::cylinder(3.0, 0.1).translation(place(i, 0.0)), None);
    }
    let crates = (0..sleeping).map(|i| RigidBodyBuilder::dynamic().translation(place(i, 20.0)));
    bodies.extend(crates.map(|body| world.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5)).0));
    (world, bodies)
}

/// The seconds of each predicted tick, and of each correction.
fn run(fixed: u16, sleeping: u16) -> [Vec<f64>; 2] {
    let [(mut served, _), (mut world, bodies)] = [(); 2].map(|()| build(fixed, sleeping));
    let (mut server, mut ticker, mut predictor) =
        (Ticker::default(), Ticker::default(), Predictor::new(Idle));
    (0..).zip(&bodies).for_each(|(id, &body)| predictor.track(id, body));
    predictor.simulate_near([bodies[0]], 50.0).expect("the distance is valid");
    let (mut on_the_way, mut ticks, mut corrections) = (VecDeque::new(), Vec::new(), Vec::new());
    for tick in 1..=240_u64 {
        served.bodies[bodies[0]].apply_impulse(Vector::Y * 0.001, true);
        server.tick(&mut served);
        if tick.is_multiple_of(3) {
            on_the_way.push_back(BodyStates::new(tick, &served.bodies, (0..).zip(bodies.iter().copied())));
        }
        on_the_way
            .pop_front_if(|states| states.tick() + LAG <= tick)
            .inspect(|states| predictor.receive(states));
        let start = Instant::now();
        let has_replayed = !predictor.reconcile(&mut world, &mut ticker).reports.is_empty();
        let reconciled = Instant::now();
        predictor.tick(&mut world, &mut ticker, ());
        if tick > 120 {
            ticks.push(reconciled.elapsed().as_secs_f64());
            corrections.extend(has_replayed.then_some((reconciled - start).as_secs_f64()));
        }
    }
    [ticks, corrections]
}

pub fn print(rounds: u32) {
    println!("| fixed colliders | sleeping proxies | tick, µs | ratio | correction, µs | ratio |");
    println!("| ---: | ---: | ---: | ---: | ---: | ---: |");
    let mut first = None;
    for (fixed, sleeping) in [(0, 0), (50_000, 0), (0, 2000), (50_000, 2000)] {
        let runs: Vec<_> = (0..rounds).map(|_| run(fixed, sleeping)).collect();
        let [tick, correction] =
            [0, 1].map(|kind| mean(&least(runs.iter().map(|run| run[kind].clone()))) * 1e6);
        let [a, b] = *first.get_or_insert([tick, correction]);
        println!(
            "| {fixed} | {sleeping} | {tick:.1} | {:.2} | {correction:.1} | {:.2} |",
            tick / a,
            correction / b
        );
    }
}
