use serde::Deserialize;
use tickwright::{Ccd, Drawing};

use super::super::rapier::prelude::*;
use super::{Layering, Losses, Ticker, parts, space, stored};
use crate::{Body, BodyKind};

#[derive(Deserialize)]
struct Own {
    ccd: Ccd,
    drawing: Drawing,
    min_steps: u32,
    #[serde(default)]
    important: bool,
    ends_at_first_hit: bool,
    breaks_at: Option<f32>,
    max_speed: Option<f32>,
    max_spin: Option<f32>,
}

pub(super) fn posed(body: Body, pose: &Pose) -> Body {
    body.at(space::from_vector(pose.translation)).turned(space::from_rotation(pose.rotation))
}

pub(super) fn describe(
    name: &str,
    world: &PhysicsWorld,
    handle: RigidBodyHandle,
    ticker: &Ticker,
    layering: &Layering,
    losses: &mut Losses,
) -> Body {
    let live = &world.bodies[handle];
    let mut parts = Vec::new();
    for collider in live
        .colliders()
        .iter()
        .map(|&collider| &world.colliders[collider])
        .filter(|collider| collider.is_enabled())
    {
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        if ticker.layer_ccd(collider) != Ccd::All {
            losses.note("the CCD mode of a layer is left out", name);
        }
        parts.extend(parts::describe(name, collider, &offset, layering, losses));
    }
    let own: Own = stored(&ticker.body_settings(handle));
    let mut body = Body {
        ccd: own.ccd,
        drawing: own.drawing,
        min_steps: own.min_steps,
        important: own.important,
        ends_at_first_hit: own.ends_at_first_hit,
        breaks_at: own.breaks_at.unwrap_or(f32::INFINITY),
        max_speed: own.max_speed,
        max_spin: own.max_spin,
        ..posed(Body::compound(name, parts), live.position())
    };
    if live.is_fixed() {
        return body.fixed();
    }
    // Rapier would wait for the next step to weigh a new body.
    let mut weighed = live.clone();
    weighed.recompute_mass_properties_from_colliders(&world.colliders);
    let mass = weighed.mass_properties().local_mprops;
    (body.velocity, body.spin) = (space::from_vector(live.linvel()), space::from_turning(live.angvel()));
    body.center_of_mass = Some(space::from_vector(mass.local_com));
    if live.body_type() == RigidBodyType::KinematicPositionBased {
        losses.note("bodies that the game moves by position keep their last velocity", name);
    }
    if !live.is_dynamic() || mass.inv_mass == 0.0 {
        if live.is_dynamic() {
            losses.note("dynamic bodies with no mass become kinematic", name);
        }
        return Body { kind: BodyKind::Kinematic, ..body };
    }
    let (activation, fresh) = (live.activation(), RigidBodyActivation::active());
    let can_sleep = activation.normalized_linear_threshold >= 0.0;
    let sleeps_as_usual = activation.normalized_linear_threshold == fresh.normalized_linear_threshold
        && activation.time_until_sleep == fresh.time_until_sleep;
    let has_spin_cap = || own.max_spin.is_some() || super::settings::max_spin(ticker).is_some();
    for (lost, kind) in [
        (live.is_ccd_enabled() || live.soft_ccd_prediction() > 0.0, "Rapier's own CCD settings are left out"),
        (
            live.additional_solver_iterations() + live.additional_pgs_iterations() > 0,
            "a body's extra iterations are left out",
        ),
        (live.is_fast_rotation_allowed() && !has_spin_cap(), "leave to spin fast is left out"),
        (can_sleep && !sleeps_as_usual, "sleep thresholds are those of the settings, not a body's own"),
    ] {
        if lost {
            losses.note(kind, name);
        }
    }
    let (inertia, inertia_rotation) = space::inertia(&mass);
    let axes = space::SLIDES.iter().chain(space::TURNS).copied();
    Body {
        mass: Some(mass.mass()),
        inertia: Some(inertia),
        inertia_rotation,
        drag: live.linear_damping(),
        spin_drag: live.angular_damping(),
        gravity_scale: live.gravity_scale(),
        force: space::from_vector(live.user_force()),
        torque: space::from_turning(live.user_torque()),
        lock: axes.filter(|&axis| live.locked_axes().contains(super::super::bodies::locked(axis))).collect(),
        dominance: live.dominance_group(),
        can_sleep,
        ..body
    }
}
