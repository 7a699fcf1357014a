//! An open city: a server and two predicting clients, as three processes over UDP. The second client joins late. They drive,
//! crash, shoot at distant cars, and stop by themselves. The argument is the round trip in milliseconds, 100 by default.
//!
//! With `--browser PORT`, the server waits for the npm package's multiplayer page instead.

mod browser;
mod client;
mod level;
#[path = "../derby/link.rs"]
mod link;
mod rules;
mod server;
mod traffic;

use std::net::SocketAddr;
use std::process::Command;
use std::time::{Duration, Instant};

use client::Client;
use link::Link;
use server::Server;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const LAST_TICK: u64 = 600;
/// Each player's car, and the seconds after which they join.
const PLAYERS: [(usize, u64); 2] = [(47, 0), (44, 3)];
const PATIENCE: Duration = Duration::from_secs(30);

fn main() -> Outcome {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, port] = &arguments[..]
        && flag == "--browser"
    {
        return browser::serve(port.parse()?);
    }
    let round_trip = arguments.first().map_or(Ok(100), |text| text.parse::<u16>())?;
    if let [_, player, server] = &arguments[..] {
        return play(player.parse::<u8>()?.min(1), round_trip.into(), server.parse()?);
    }
    let link = Link::open(9, round_trip.into())?;
    let (program, address) = (std::env::current_exe()?, link.address()?.to_string());
    let clients = ["0", "1"]
        .map(|player| Command::new(&program).args([&round_trip.to_string(), player, &address]).spawn());
    let served = serve(link);
    for client in clients {
        if !client?.wait()?.success() {
            return Err("a client failed".into());
        }
    }
    served
}

/// A client's datagram is its player's number, and then the predictor's packet. A real game would authenticate it.
fn serve(mut link: Link) -> Outcome {
    let (mut server, mut addresses, mut start) = (Server::new(), Vec::new(), Instant::now());
    // It goes on for a while, so that the last states get through.
    while server.level.ticker.ticks() < LAST_TICK + 60 {
        std::thread::sleep(Duration::from_millis(1));
        for (from, datagram) in link.poll() {
            let Some((&player @ 0..2, packet)) = datagram.split_first() else { continue };
            if addresses.is_empty() {
                start = Instant::now();
            }
            if !addresses.contains(&from) && addresses.len() < PLAYERS.len() {
                addresses.push(from);
                server.join(PLAYERS[usize::from(player)].0);
            }
            if let Some(seat) = addresses.iter().position(|&address| address == from)
                && let Err(error) = server.seats[seat].connection.receive(packet, &server.level.ticker)
            {
                eprintln!("server: {error}");
            }
        }
        if addresses.is_empty() && start.elapsed() > PATIENCE {
            return Err("no client joined".into());
        }
        if !addresses.is_empty()
            && (server.level.ticker.ticks() as f64) < start.elapsed().as_secs_f64() * 60.0
        {
            addresses.iter().zip(server.tick()?).for_each(|(&to, packet)| link.send(to, &packet));
        }
    }
    for seat in &server.seats {
        println!(
            "server: car {} had {} ticks without its own input",
            seat.car,
            seat.connection.missed_inputs()
        );
    }
    Ok(())
}

fn play(player: u8, round_trip: u64, server: SocketAddr) -> Outcome {
    let (car, wait) = PLAYERS[usize::from(player)];
    let (mut client, mut link) = (Client::new(car)?, Link::open(player.into(), round_trip)?);
    std::thread::sleep(Duration::from_secs(wait));
    let (start, mut last_frame, mut last_heard) = (Instant::now(), Instant::now(), Instant::now());
    let (mut bytes, mut replays, mut bangs) = (0, 0, 0);
    while client.predictor.server_tick() < Some(LAST_TICK) {
        std::thread::sleep(Duration::from_millis(4));
        for (_, packet) in link.poll().into_iter().filter(|&(from, _)| from == server) {
            client.predictor.receive_packet(&packet)?;
            (bytes, last_heard) = (bytes + packet.len(), Instant::now());
        }
        if last_heard.elapsed() > PATIENCE {
            return Err("the server is silent".into());
        }
        let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        let (correction, frame) = client.frame(seconds);
        if frame.ticks() > 0 || client.predictor.server_tick().is_none() {
            link.send(server, &[&[player][..], &client.predictor.packet()?].concat());
        }
        let heard = frame.events().filter(|event| !event.replayed).chain(correction.new_events());
        bangs += heard.filter(|event| event.impulse > 2000.0).count();
        replays += usize::from(!correction.reports.is_empty());
    }
    let hits = client.predictor.data(None).and_then(<[u8]>::first).copied().unwrap_or(0);
    println!(
        "car {car}: {:.1} kB/s, {replays} replays, {bangs} bangs heard, {hits} hits in {} shots",
        bytes as f64 / start.elapsed().as_secs_f64() / 1000.0,
        client.shots,
    );
    if hits == 0 { Err("no shot hit".into()) } else { Ok(()) }
}
