//! A fingerprint of a world's state.

use super::dim::{self, rapier::prelude::*};

/// A hash of every body's handle, pose, velocity and sleep, bit for bit, and the same on every platform.
///
/// Two machines that get different hashes for a tick have diverged. It is no defence against cheating.
pub fn state_hash(world: &PhysicsWorld) -> u64 {
    // FNV-1a on whole words, with a shift so that high bits reach low ones.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    let mut add = |word: u32| {
        hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        hash ^= hash >> 29;
    };
    for (handle, body) in world.bodies.iter() {
        let (index, generation) = handle.into_raw_parts();
        [index, generation, u32::from(body.is_sleeping()) | u32::from(body.is_enabled()) << 1]
            .into_iter()
            .for_each(&mut add);
        let numbers = (body.translation().to_array().into_iter())
            .chain(dim::rotation_numbers(*body.rotation()))
            .chain(body.linvel().to_array())
            .chain(dim::spin_numbers(body.angvel()));
        // Platforms differ on the sign of a zero, and adding zero drops it.
        numbers.for_each(|number| add((number + 0.0).to_bits()));
    }
    hash
}
