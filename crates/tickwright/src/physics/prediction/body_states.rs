//! The states of some bodies, as a server sends them to its clients.

use super::dim::kernel::net::State;
use super::dim::rapier::prelude::*;
use super::states::state_of;
use crate::{Error, wire};
use tickwright_kernel::net::constants::MAX_TICK;

const MARK: &[u8; 4] = b"TWBS";
const FORMAT: u8 = 1;
/// The mark, the format, the dimensions, the tick and the checksum.
const FRAMING: usize = 4 + 1 + 1 + 8 + 4;
/// The id, the flags and the numbers.
const BODY: usize = 8 + 1 + 4 * State::NUMBERS;
const MAX_BODIES: usize = 1 << 18;

/// One body after a tick, bit for bit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// The game's own number for the body, which is the same on every machine.
    pub id: u64,
    /// Where its origin is, and how it is turned.
    pub pose: Pose,
    /// The velocity of its centre of mass.
    pub velocity: Vector,
    /// Radians a second.
    pub spin: AngVector,
    /// Whether it sleeps.
    pub asleep: bool,
    /// Whether it takes part in steps.
    pub enabled: bool,
}

impl BodyState {
    fn new(id: u64, State { pose, velocity, spin, asleep, enabled }: State) -> Self {
        Self { id, pose, velocity, spin, asleep, enabled }
    }

    pub(super) fn state(&self) -> State {
        let Self { pose, velocity, spin, asleep, enabled, .. } = *self;
        State { pose, velocity, spin, asleep, enabled }
    }

    fn read(bytes: &[u8; BODY]) -> Option<Self> {
        let (id, rest) = bytes.split_first_chunk()?;
        let (&flags, rest) = rest.split_first().filter(|&(&flags, _)| flags < 4)?;
        let numbers = std::array::from_fn(|place| f32::from_le_bytes(rest.as_chunks().0[place]));
        Some(Self::new(
            u64::from_le_bytes(*id),
            State::from_numbers(&numbers, flags & 1 != 0, flags & 2 != 0),
        ))
    }
}

/// The states of some bodies after one tick. The transport is the game's.
///
/// ```
/// use tickwright::dim3::{BodyStates, rapier::prelude::*};
///
/// let mut world = PhysicsWorld::default();
/// let (car, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0));
/// let sent = BodyStates::new(120, &world.bodies, [(7, car)]);
/// for packet in sent.to_packets(1200) {
///     assert_eq!(BodyStates::from_bytes(&packet)?, sent);
/// }
/// # Ok::<(), tickwright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct BodyStates {
    tick: u64,
    /// In the order of their ids, each once.
    bodies: Vec<BodyState>,
}

impl BodyStates {
    /// Reads the bodies that are `named`, each by the game's number for it. It leaves out one that was removed, and
    /// one that a client would refuse, as when it is not finite.
    pub fn new(
        tick: u64,
        bodies: &RigidBodySet,
        named: impl IntoIterator<Item = (u64, RigidBodyHandle)>,
    ) -> Self {
        let states = named
            .into_iter()
            .filter_map(|(id, handle)| Some(BodyState::new(id, state_of(bodies.get(handle)?))));
        let mut bodies: Vec<_> = states.filter(|body| body.state().fault().is_none()).collect();
        bodies.sort_by_key(|state| state.id);
        bodies.dedup_by_key(|state| state.id);
        Self { tick: tick.min(MAX_TICK), bodies }
    }

    /// The tick after which the bodies were read.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The bodies, in the order of their ids.
    pub fn bodies(&self) -> &[BodyState] {
        &self.bodies
    }

    /// Packets of at most `max_bytes`, or of one body if that is too few. Each can be read without the others.
    pub fn to_packets(&self, max_bytes: usize) -> Vec<Vec<u8>> {
        let each = (max_bytes.saturating_sub(FRAMING) / BODY).clamp(1, MAX_BODIES);
        let parts = self.bodies.chunks(each).chain(self.bodies.is_empty().then_some(&[][..]));
        let packet = |bodies: &[BodyState]| {
            let mut bytes = [&MARK[..], &[FORMAT, DIM as u8], &self.tick.to_le_bytes()].concat();
            for state in bodies {
                bytes.extend(state.id.to_le_bytes());
                bytes.push(u8::from(state.asleep) | u8::from(state.enabled) << 1);
                bytes.extend(state.state().numbers().into_iter().flat_map(f32::to_le_bytes));
            }
            wire::seal(bytes)
        };
        parts.map(packet).collect()
    }

    /// Reads a packet from any sender. What it accepts can't harm the engine.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(bytes).map_err(|cause| Error::Unreadable { what: "packet of body states", cause })
    }

    fn read(bytes: &[u8]) -> Result<Self, String> {
        const DAMAGED: &str = "it is damaged or cut off";
        if bytes.len() > FRAMING + MAX_BODIES * BODY {
            return Err(format!("it is over the limit of {MAX_BODIES} bodies"));
        }
        let rest =
            wire::unseal(bytes).ok_or(DAMAGED)?.strip_prefix(MARK).ok_or("it does not start as one does")?;
        let (&[format, dimensions], rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        if format != FORMAT {
            return Err(format!("it is of format {format}, and this version reads format {FORMAT}"));
        }
        if usize::from(dimensions) != DIM {
            return Err(format!("it has {dimensions} dimensions, not {DIM}"));
        }
        let (tick, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let tick = Some(u64::from_le_bytes(*tick))
            .filter(|&tick| tick <= MAX_TICK)
            .ok_or("its tick is out of range")?;
        let (each, []) = rest.as_chunks() else { return Err(DAMAGED.into()) };
        let bodies: Vec<_> =
            each.iter().map(BodyState::read).collect::<Option<_>>().ok_or("a body has unknown flags")?;
        if let Some((id, fault)) = bodies.iter().find_map(|state| Some((state.id, state.state().fault()?))) {
            return Err(format!("body {id} has {fault}"));
        }
        match bodies.windows(2).find(|pair| pair[0].id >= pair[1].id) {
            Some(pair) => Err(format!("body {} is repeated or out of order", pair[1].id)),
            None => Ok(Self { tick, bodies }),
        }
    }
}
