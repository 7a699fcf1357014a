//! A fingerprint of a world's state, and where two states differ.

use std::fmt;

use super::dim::{self, rapier::prelude::*};

/// A hash of every body's handle, pose, velocity and sleep, bit for bit, and the same on every platform.
///
/// Two machines that get different hashes for a tick have diverged. It is no defence against cheating.
pub fn state_hash(bodies: &RigidBodySet) -> u64 {
    of_all(bodies.iter().map(|(handle, body)| Motion::of(handle, body)))
}

/// All of a body that goes into the hash.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) body: RigidBodyHandle,
    pub(super) pose: Pose,
    pub(super) velocity: Vector,
    pub(super) spin: AngVector,
    pub(super) asleep: bool,
    pub(super) enabled: bool,
}

impl Motion {
    #[inline]
    pub(super) fn of(handle: RigidBodyHandle, body: &RigidBody) -> Self {
        Self {
            body: handle,
            pose: *body.position(),
            velocity: body.linvel(),
            spin: body.angvel(),
            asleep: body.is_sleeping(),
            enabled: body.is_enabled(),
        }
    }
}

pub(super) fn of_all(bodies: impl Iterator<Item = Motion>) -> u64 {
    bodies.fold(START, with_body)
}

/// A short hash of one body.
pub(super) fn mark(body: Motion) -> [u8; 2] {
    ((with_body(START, body).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16).to_le_bytes()
}

const START: u64 = 0xcbf2_9ce4_8422_2325;

/// Recordings hold these hashes, so what goes into them can't change.
fn with_body(hash: u64, motion: Motion) -> u64 {
    let (index, generation) = motion.body.into_raw_parts();
    let flags = u32::from(motion.asleep) | u32::from(motion.enabled) << 1;
    let numbers = (motion.pose.translation.to_array().into_iter())
        .chain(dim::rotation_numbers(motion.pose.rotation))
        .chain(motion.velocity.to_array())
        .chain(dim::spin_numbers(motion.spin));
    // FNV-1a on whole words, with a shift so that high bits reach low ones.
    [index, generation, flags].into_iter().chain(numbers.map(bits)).fold(hash, |hash, word| {
        let hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        hash ^ hash >> 29
    })
}

/// Platforms differ on the sign of a zero, which adding zero drops, and on the bits of a NaN.
fn bits(number: f32) -> u32 {
    if number.is_nan() { 0x7fc0_0000 } else { (number + 0.0).to_bits() }
}

/// The first thing in which two states differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The body.
    pub body: RigidBodyHandle,
    /// `present`, `position`, `rotation`, `velocity`, `spin`, `asleep` or `enabled`.
    pub field: &'static str,
    /// The field in the first state and in the second, with as many digits as tell them apart.
    pub values: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { body, field, values: [first, second] } = self;
        write!(f, "body {}: `{field}` is {first} in one and {second} in the other", body.into_raw_parts().0)
    }
}

/// The first body, in the order of their handles, and its first field that would make two hashes differ.
///
/// ```
/// use tickwright::dim3::{first_difference, rapier::prelude::*};
///
/// let mut ours = RigidBodySet::new();
/// let ball = ours.insert(RigidBodyBuilder::dynamic());
/// let mut theirs = ours.clone();
/// assert_eq!(first_difference(&ours, &theirs), None);
///
/// theirs[ball].set_linvel(Vector::X, true);
/// let difference = first_difference(&ours, &theirs).expect("one has been kicked");
/// assert_eq!((difference.body, difference.field), (ball, "velocity"));
/// ```
pub fn first_difference(first: &RigidBodySet, second: &RigidBodySet) -> Option<Difference> {
    let [in_first, in_second] = [first, second].map(|set| {
        set.iter().find_map(|(body, _)| {
            let (field, values) = match [first, second].map(|set| set.get(body)) {
                [Some(a), Some(b)] => field_difference([a, b])?,
                found => ("present", found.map(|body| body.is_some().to_string())),
            };
            Some(Difference { body, field, values })
        })
    });
    in_first.into_iter().chain(in_second).min_by_key(|difference| difference.body.into_raw_parts().0)
}

fn field_difference(bodies: [&RigidBody; 2]) -> Option<(&'static str, [String; 2])> {
    fn numbers<const N: usize>(
        field: &'static str,
        [a, b]: [[f32; N]; 2],
    ) -> Option<(&'static str, [String; 2])> {
        (a.map(bits) != b.map(bits)).then(|| (field, [a, b].map(|numbers| format!("{numbers:?}"))))
    }
    let flag = |field, [a, b]: [bool; 2]| (a != b).then(|| (field, [a, b].map(|flag| flag.to_string())));
    numbers("position", bodies.map(|body| body.translation().to_array()))
        .or_else(|| numbers("rotation", bodies.map(|body| dim::rotation_numbers(*body.rotation()))))
        .or_else(|| numbers("velocity", bodies.map(|body| body.linvel().to_array())))
        .or_else(|| numbers("spin", bodies.map(|body| dim::spin_numbers(body.angvel()))))
        .or_else(|| flag("asleep", bodies.map(RigidBody::is_sleeping)))
        .or_else(|| flag("enabled", bodies.map(RigidBody::is_enabled)))
}
