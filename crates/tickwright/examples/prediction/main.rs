//! A server and two predicting clients, as three processes over UDP. They drive, crash, and stop by themselves.

mod client;
#[path = "../derby/mod.rs"]
mod derby;
mod server;

use std::process::Command;

use serde::{Deserialize, Serialize};

use derby::game::Throttle;
use derby::link::Link;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const LAST_TICK: u64 = 420;

/// What a client sends each tick. It repeats its recent inputs, so that a lost packet costs nothing.
#[derive(Serialize, Deserialize)]
struct Inputs {
    player: usize,
    recent: Vec<(u64, Throttle)>,
}

fn main() -> Outcome {
    if let [_, player, server] = &std::env::args().collect::<Vec<_>>()[..] {
        return client::run(player.parse::<usize>()?.min(1), server.parse()?);
    }
    let link = Link::open(9)?;
    let (program, address) = (std::env::current_exe()?, link.address()?.to_string());
    let clients = ["0", "1"].map(|player| Command::new(&program).args([player, &address]).spawn());
    let served = server::run(link);
    for client in clients {
        if !client?.wait()?.success() {
            return Err("a client failed".into());
        }
    }
    served
}
