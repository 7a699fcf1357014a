//! A Rapier body as the kernel's state, and back.

use super::dim::kernel::net::State;
use super::dim::rapier::prelude::*;

pub(super) fn state_of(body: &RigidBody) -> State {
    let (asleep, enabled) = (body.is_sleeping(), body.is_enabled());
    State { pose: *body.position(), velocity: body.linvel(), spin: body.angvel(), asleep, enabled }
}

pub(super) fn put_state(body: &mut RigidBody, state: &State) {
    // Rapier can panic if a jointed body is put to sleep as it is enabled.
    let may_sleep = body.is_enabled() || !state.enabled;
    body.set_enabled(state.enabled);
    body.set_position(state.pose, false);
    body.set_linvel(state.velocity, false);
    body.set_angvel(state.spin, false);
    if state.asleep && may_sleep {
        body.sleep();
    } else if body.is_sleeping() {
        body.wake_up(true);
    }
}
