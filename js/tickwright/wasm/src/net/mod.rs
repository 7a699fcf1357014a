//! The kernel's `net` for `tickwright/net`. It is compiled once for each dimension. Ticks and the game's ids cross as `f64`s.

mod client_exports;
mod client_world;
mod server_exports;

use super::dim::{self, kernel::net::*};
use super::numbers;
use crate::exchange::{Input, Output};
use tickwright_kernel::BodyId;

/// A row's pose, velocity and spin, and then whether the body sleeps and is enabled.
type StateNumbers = [f32; 15];

fn read_state([x, y, z, a, b, c, d, u, v, w, i, j, k, asleep, enabled]: StateNumbers) -> State {
    State {
        pose: numbers::pose([x, y, z, a, b, c, d]),
        velocity: numbers::vector([u, v, w]),
        spin: dim::read_spin([i, j, k]),
        asleep: asleep != 0.0,
        enabled: enabled != 0.0,
    }
}

fn write_state(state: &State) -> StateNumbers {
    let [x, y, z, a, b, c, d] = numbers::write_pose(&state.pose);
    let ([u, v, w], [i, j, k]) = (numbers::write_vector(state.velocity), dim::write_spin(state.spin));
    [x, y, z, a, b, c, d, u, v, w, i, j, k, u8::from(state.asleep).into(), u8::from(state.enabled).into()]
}

fn read_body(input: &mut Input) -> BodyId {
    BodyId { index: input.word(), generation: input.word() }
}

fn read_id(input: &mut Input) -> u64 {
    u64::from(input.word()) | u64::from(input.word()) << 32
}

/// Their count, and then the bytes.
fn read_bytes(input: &mut Input) -> Vec<u8> {
    let (length, mut bytes) = (input.word(), input.bytes());
    bytes.truncate(length as usize);
    bytes
}

/// Lists bytes as `read_bytes` takes them, or gives null for none.
fn list_bytes(bytes: Option<&[u8]>) -> *const u32 {
    let Some(bytes) = bytes else { return std::ptr::null() };
    let mut output = Output::begin();
    output.words(&[bytes.len() as u32]);
    output.bytes(bytes);
    output.finish()
}

/// Lists why something was refused, or gives null.
fn list_fault<T>(result: Result<T, &str>) -> *const u32 {
    list_bytes(result.err().map(str::as_bytes))
}
