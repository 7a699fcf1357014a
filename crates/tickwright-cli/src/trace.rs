//! The lines of `--trace` and `--frames`.

use serde::{Serialize, Serializer};
use tickwright_scene::{BodyState, DrawnBody, NamedEvent, Numbers, State};

#[derive(Serialize)]
pub struct TickLine<'a> {
    tick: u64,
    steps: u32,
    hash: String,
    #[serde(serialize_with = "states")]
    bodies: Vec<BodyState<'a>>,
    #[serde(serialize_with = "events")]
    events: Vec<NamedEvent<'a>>,
}

impl<'a> TickLine<'a> {
    pub fn new(state: &State<'a>) -> Self {
        Self {
            tick: state.tick(),
            steps: state.steps(),
            hash: hash(state),
            bodies: state.bodies(),
            events: state.events(),
        }
    }
}

#[derive(Serialize)]
pub struct FrameLine<'a> {
    pub time: f64,
    #[serde(serialize_with = "poses")]
    pub bodies: Vec<DrawnBody<'a>>,
}

pub fn hash(state: &State<'_>) -> String {
    format!("{:016x}", state.hash())
}

fn states<S: Serializer>(bodies: &[BodyState<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry {
        position: Numbers,
        rotation: Numbers,
        velocity: Numbers,
        spin: Numbers,
        asleep: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        disabled: bool,
    }
    serializer.collect_map(bodies.iter().map(|body| {
        let BodyState { name, position, rotation, velocity, spin, asleep, disabled, .. } = *body;
        (name, Entry { position, rotation, velocity, spin, asleep, disabled })
    }))
}

fn poses<S: Serializer>(bodies: &[DrawnBody<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry {
        position: Numbers,
        rotation: Numbers,
    }
    serializer.collect_map(
        bodies.iter().map(|body| (body.name, Entry { position: body.position, rotation: body.rotation })),
    )
}

fn events<S: Serializer>(events: &[NamedEvent<'_>], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Entry<'a> {
        kind: &'a str,
        a: &'a str,
        b: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        impulse: Option<f32>,
    }
    serializer.collect_seq(events.iter().map(|&NamedEvent { kind, a, b, impulse, .. }| Entry {
        kind,
        a,
        b,
        impulse,
    }))
}
