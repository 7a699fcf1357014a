//! What prediction costs a client, and how well it does.

mod city;
mod scale;

/// The example's game, without its sockets.
#[path = "../../../tickwright/examples/prediction"]
mod example {
    pub mod client;
    pub mod level;
    pub mod rules;
    pub mod server;
    mod traffic;
}

pub fn print(rounds: u32) {
    city::print(rounds);
    println!();
    scale::print(rounds);
}

/// The value that this share of them do not exceed.
fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(((sorted.len() as f64 - 1.0) * share) as usize).copied().unwrap_or(0.0)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Each round does the same work in each place, so the least time counts.
fn least(rounds: impl Iterator<Item = Vec<f64>>) -> Vec<f64> {
    rounds.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.min(b)).collect()).unwrap_or_default()
}
