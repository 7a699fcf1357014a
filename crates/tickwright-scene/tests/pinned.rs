//! Every platform must give the hashes in `fixtures/hashes.txt`: for each built-in scene and policy, those of all its
//! ticks, with their steps and events, folded into one.
//!
//! It has no test harness, so that it runs as bare WebAssembly, where nothing can be printed: the exit status is the
//! number of the first line that differs. Elsewhere it prints the lines that it found, to pin after a wanted change.

use std::process::ExitCode;

use tickwright::Policy;
use tickwright_scene::{BuiltIn, Simulation};

const PINNED: &str = include_str!("fixtures/hashes.txt");

fn line(built_in: &BuiltIn, policy: Policy) -> String {
    let mut scene = built_in.scene();
    scene.settings.policy = policy;
    let mut simulation = Simulation::new(&scene).unwrap();
    let mut hash = 0_u64;
    // The town is cut short, for the sake of emulators.
    for _ in 0..scene.settings.length().min(40_000 / scene.bodies.len() as u64) {
        simulation.tick();
        let state = simulation.state();
        let impulses = state.events().into_iter().map(|event| event.impulse.map_or(1, f32::to_bits).into());
        let words = [state.hash(), state.steps().into()].into_iter().chain(impulses);
        hash =
            words.fold(hash, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    }
    format!("{} {policy} {hash:016x}", built_in.name())
}

/// Each policy has a thread where there are any, since an emulator takes minutes.
fn all_lines() -> Vec<String> {
    let lines = |policy| BuiltIn::all().iter().map(|scene| line(scene, policy)).collect::<Vec<_>>();
    let (local, uniform) = if cfg!(target_family = "wasm") {
        (lines(Policy::Local), lines(Policy::Uniform))
    } else {
        let uniform = std::thread::spawn(move || lines(Policy::Uniform));
        (lines(Policy::Local), uniform.join().unwrap())
    };
    local.into_iter().zip(uniform).flat_map(<[String; 2]>::from).collect()
}

fn main() -> ExitCode {
    // A test runner may ask for the list of tests.
    if std::env::args().any(|argument| argument == "--list") {
        return ExitCode::SUCCESS;
    }
    let (found, pinned): (_, Vec<_>) = (all_lines(), PINNED.lines().collect());
    match (0..found.len().max(pinned.len()))
        .find(|&i| found.get(i).map(String::as_str) != pinned.get(i).copied())
    {
        None => {
            eprintln!("{} hashes are as pinned", found.len());
            ExitCode::SUCCESS
        }
        Some(place) => {
            println!("{}", found.join("\n"));
            eprintln!("line {} of hashes.txt differs", place + 1);
            ExitCode::from(place as u8 + 1)
        }
    }
}
