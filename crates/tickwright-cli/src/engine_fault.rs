//! Rapier and Parry panic on some worlds that no check foresees. That is reported as an error of the input.

use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

use crate::failure::Failure;

static FAULT: OnceLock<String> = OnceLock::new();

/// A panic in our own code stays a panic.
pub fn guard(command: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        match ["rapier2d-", "rapier3d-", "parry2d-", "parry3d-"].iter().find_map(|name| place.rfind(name)) {
            Some(start) => {
                _ = FAULT.set(format!("{} ({})", panic.payload_as_str().unwrap_or_default(), &place[start..]))
            }
            None => usual(panic),
        }
    }));
    panic::catch_unwind(AssertUnwindSafe(command)).unwrap_or_else(|panic| match FAULT.get() {
        Some(fault) => Err(Failure::Refused(format!("the engine can't step this world: {fault}"))),
        None => panic::resume_unwind(panic),
    })
}

#[cfg(test)]
mod tests {
    use tickwright::dim3::rapier::prelude::*;

    use super::*;

    #[test]
    fn a_panic_of_the_engine_is_an_error_and_ours_is_not() {
        assert!(panic::catch_unwind(|| guard(|| panic!("ours"))).is_err());
        let result = guard(|| {
            let mut world = PhysicsWorld::default();
            world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0).contact_skin(-1.0));
            world.step();
            Ok(())
        });
        assert!(matches!(&result, Err(Failure::Refused(cause)) if cause.contains("margin")), "{result:?}");
    }
}
