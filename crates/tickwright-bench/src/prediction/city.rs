//! The prediction example's city, over a simulated network.

use std::time::Instant;

use tickwright::Error;
use tickwright::dim3::rapier::prelude::*;

use super::example::client::Client;
use super::example::level::{CARS, Level};
use super::example::server::Server;
use super::{least, mean, percentile};

const TICKS: u64 = 720;
/// The ticks in which the client joins, which are not measured.
const JOINING: u64 = 120;
/// The players' cars, each in a run of its own: on an avenue, on a street, and with a trailer.
const PLAYERS: [usize; 3] = [47, 52, 44];
const LOSS: f64 = 0.05;
/// Seconds, to either side.
const JITTER: f64 = 0.01;

struct Way {
    random: fastrand::Rng,
    delay: f64,
    packets: Vec<(f64, Vec<u8>)>,
    bytes: usize,
}

impl Way {
    fn send(&mut self, now: f64, packet: Vec<u8>) {
        self.bytes += packet.len();
        let due = now + self.delay + (self.random.f64() * 2.0 - 1.0) * JITTER;
        self.packets.extend((self.random.f64() >= LOSS).then_some((due, packet)));
    }

    fn poll(&mut self, now: f64) -> Vec<Vec<u8>> {
        self.packets.extract_if(.., |(due, _)| *due <= now).map(|(_, packet)| packet).collect()
    }
}

/// Times are in seconds, and distances in metres.
#[derive(Default)]
struct Figures {
    frames: Vec<f64>,
    bytes: [usize; 2],
    missed: u64,
    shots: [u32; 2],
    /// Of the player, of the other simulated cars at the predicted tick, and of the proxies as they are drawn.
    errors: [Vec<f64>; 3],
    /// How much a car's drawn step differs from its last: in the frame in which it changes mode, and in any.
    jumps: [Vec<f64>; 2],
}

/// A car as the last frames drew it.
#[derive(Clone, Copy, Default)]
struct Trail {
    places: [Option<Vector>; 2],
    was_proxy: bool,
}

fn run(car: usize, round_trip: f64, figures: &mut Figures) -> Result<(), Error> {
    let (mut server, mut client) = (Server::new(), Client::new(car)?);
    server.join(car);
    let way = |seed| Way {
        random: fastrand::Rng::with_seed(seed),
        delay: round_trip / 2.0,
        packets: Vec::new(),
        bytes: 0,
    };
    let (mut down, mut up, mut trails) = (way(1), way(2), [Trail::default(); CARS.end]);
    let (mut predicted, mut views, mut missed) = (Vec::new(), Vec::new(), 0);
    for tick in 1..=TICKS {
        // The client's frames fall between the server's ticks.
        let [now, later] = [0.0, 0.5].map(|part| (tick as f64 + part) / 60.0);
        up.poll(now)
            .iter()
            .try_for_each(|packet| server.seats[0].connection.receive(packet, &server.level.ticker))?;
        server.tick()?.into_iter().for_each(|packet| down.send(now, packet));
        let packets = down.poll(later);
        let start = Instant::now();
        packets.iter().try_for_each(|packet| client.predictor.receive_packet(packet))?;
        client.frame(1.0 / 60.0);
        let packet = client.predictor.packet()?;
        let time = start.elapsed().as_secs_f64();
        up.send(later, packet);
        if tick <= JOINING {
            (down.bytes, up.bytes, missed) = (0, 0, server.seats[0].connection.missed_inputs());
            continue;
        }
        figures.frames.push(time);

        let (Level { world, ticker, bodies, .. }, view) = (&client.level, client.predictor.view());
        for (id, trail) in trails.iter_mut().enumerate() {
            let (body, is_proxy) = (bodies[id], client.predictor.is_proxy(bodies[id]));
            let drawn =
                ticker.pose(body).filter(|_| world.bodies[body].is_enabled()).map(|pose| pose.translation);
            if let ([Some(first), Some(second)], Some(third)) = (trail.places, drawn) {
                let jump = f64::from((third - second).distance(second - first));
                figures.jumps[0].extend((is_proxy != trail.was_proxy).then_some(jump));
                figures.jumps[1].push(jump);
            }
            *trail = Trail { places: [trail.places[1], drawn], was_proxy: is_proxy };
            match drawn {
                Some(drawn) if is_proxy => views.push((ticker.ticks(), view, body, drawn)),
                Some(_) => predicted.push((ticker.ticks(), id, world.bodies[body].translation())),
                None => {}
            }
        }
        for (_, id, place) in predicted.extract_if(.., |(own, ..)| *own <= tick) {
            let error = place.distance(server.level.world.bodies[bodies[id]].translation());
            figures.errors[usize::from(id != car)].push(error.into());
        }
        for (_, view, body, place) in views.extract_if(.., |(own, ..)| *own <= tick) {
            figures.errors[2].extend(
                server.history.pose(body, &view).map(|pose| f64::from(pose.translation.distance(place))),
            );
        }
    }
    figures.bytes = [figures.bytes[0] + down.bytes, figures.bytes[1] + up.bytes];
    figures.missed += server.seats[0].connection.missed_inputs() - missed;
    let hits = client.predictor.data(None).and_then(<[u8]>::first).map_or(0, |&hits| hits.into());
    figures.shots = [figures.shots[0] + hits, figures.shots[1] + client.shots];
    Ok(())
}

/// The seconds of each of Rapier's own steps of the server's whole world.
fn plain_steps() -> Vec<f64> {
    let mut server = Server::new();
    let step = |_| {
        server.play();
        let start = Instant::now();
        server.level.world.step();
        start.elapsed().as_secs_f64()
    };
    (0..TICKS).map(step).skip(JOINING as usize).collect()
}

pub fn print(rounds: u32) {
    let step = mean(&least((0..rounds).map(|_| plain_steps())));
    let columns = [0.1, 0.2].map(|round_trip| {
        let round = |_| {
            let mut figures = Figures::default();
            PLAYERS
                .iter()
                .for_each(|&car| run(car, round_trip, &mut figures).expect("the packets are valid"));
            figures
        };
        let mut all: Vec<Figures> = (0..rounds).map(round).collect();
        let frames = least(all.iter().map(|figures| figures.frames.clone()));
        rows(Figures { frames, ..all.remove(0) }, step)
    });
    println!(
        "A plain step of the server's world takes {:.2} ms.\n\n| | 100 ms | 200 ms |\n| --- | ---: | ---: |",
        step * 1e3
    );
    for ((name, first), (_, second)) in columns[0].iter().zip(&columns[1]) {
        println!("| {name} | {first} | {second} |");
    }
}

fn rows(figures: Figures, step: f64) -> Vec<(&'static str, String)> {
    let Figures { frames, bytes, missed, shots, errors, jumps } = figures;
    let spread = |values: &[f64], unit: f64| {
        format!(
            "{:.1} / {:.1} / {:.1}",
            mean(values) / unit,
            percentile(values, 0.95) / unit,
            percentile(values, 1.0) / unit
        )
    };
    let [down, up] = bytes.map(|bytes| bytes as f64 * 60.0 / frames.len() as f64 / 1000.0);
    vec![
        ("a frame, in plain steps", spread(&frames, step)),
        ("kB/s, down and up", format!("{down:.1}, {up:.1}")),
        ("ticks without their own input", format!("{missed} of {}", frames.len())),
        ("the player's error, cm", spread(&errors[0], 0.01)),
        ("a simulated rival's error, cm", spread(&errors[1], 0.01)),
        ("a drawn proxy's error, cm", spread(&errors[2], 0.01)),
        ("a car's jump as it changes mode, cm", spread(&jumps[0], 0.01)),
        ("a car's jump in any frame, cm", spread(&jumps[1], 0.01)),
        ("shots that hit a distant car", format!("{} of {}", shots[0], shots[1])),
    ]
}
