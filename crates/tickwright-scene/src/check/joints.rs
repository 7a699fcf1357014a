use super::BodyNames;
use super::fault::{Check, require};
use super::ranges::{self, LENGTH, PLACE, STRENGTH};
use crate::{Dimensions, Joint, JointKind, Limit, Motor};

pub(super) fn joint(joint: &Joint, names: &BodyNames<'_>, dimensions: Dimensions) -> Check {
    for (key, name) in [("a", &joint.a), ("b", &joint.b)] {
        name.as_deref().map(|name| names.find(key, name)).transpose()?;
    }
    require(joint.a.is_some() || joint.b.is_some(), "a", "or `b` must name a body")?;
    require(joint.a != joint.b, "b", "names the same body as `a`")?;
    PLACE.vector("anchor", joint.anchor.unwrap_or_default(), dimensions)?;
    PLACE.vector("anchor_b", joint.anchor_b.unwrap_or_default(), dimensions)?;
    ranges::min_steps(joint.min_steps)?;
    kind(&joint.kind, dimensions)
}

fn kind(kind: &JointKind, dimensions: Dimensions) -> Check {
    match kind {
        JointKind::Fixed | JointKind::Ball => Ok(()),
        JointKind::Hinge { axis, limits, motor: drive }
        | JointKind::Slider { axis, limits, motor: drive } => {
            if dimensions == Dimensions::Three || matches!(kind, JointKind::Slider { .. }) {
                ranges::direction("axis", *axis, dimensions)?;
            }
            limits.map_or(Ok(()), |[min, max]| range("limits", min, max))?;
            drive.as_ref().map_or(Ok(()), motor).map_err(|fault| fault.under("motor"))
        }
        JointKind::Spring { length, stiffness, damping } => {
            LENGTH.all("length", *length)?;
            STRENGTH.number("stiffness", *stiffness)?;
            STRENGTH.number("damping", *damping)?;
            require(stiffness + damping > 0.0, "stiffness", "or `damping` must be above zero")
        }
        JointKind::Rope { length } => LENGTH.all("length", *length),
        JointKind::Generic { rotation, rotation_b, limits, motors } => {
            ranges::rotation("rotation", *rotation, dimensions)?;
            ranges::rotation("rotation_b", *rotation_b, dimensions)?;
            require(limits.len() <= 32, "limit", "is given more than 32 times")?;
            require(motors.len() <= 32, "motor", "is given more than 32 times")?;
            for (index, one) in limits.iter().enumerate() {
                limit(one, dimensions).map_err(|fault| fault.in_item("limit", index))?;
            }
            motors.iter().enumerate().try_for_each(|(index, (axis, drive))| {
                ranges::axes("axis", &[*axis], dimensions)
                    .and(motor(drive))
                    .map_err(|fault| fault.in_item("motor", index))
            })
        }
    }
}

fn range(key: &'static str, min: f32, max: f32) -> Check {
    if min != f32::NEG_INFINITY {
        PLACE.number(key, min)?;
    }
    PLACE.or_unlimited(key, max)?;
    require(min <= max, key, format_args!("must go from low to high, not from {min} to {max}"))
}

fn limit(Limit { axes, min, max }: &Limit, dimensions: Dimensions) -> Check {
    ranges::axes("axes", axes, dimensions)?;
    require((1..=6).contains(&axes.len()), "axes", "must name from one to six axes")?;
    require((1..axes.len()).all(|i| !axes[..i].contains(&axes[i])), "axes", "names an axis twice")?;
    range("range", *min, *max)?;
    if axes.len() == 1 || (*min <= 0.0 && *max == 0.0) {
        return Ok(());
    }
    require(*max > 0.0, "range", "must not be negative for several axes")?;
    if axes.iter().all(|axis| axis.is_linear()) {
        let cause = "must start at zero or have equal ends: Rapier can't keep a least distance";
        return require(*min <= 0.0 || min == max, "range", cause);
    }
    let is_cone = axes.len() == 2 && axes.iter().all(|axis| !axis.is_linear());
    require(is_cone, "axes", "must be linear axes or two angular ones, unless the range is zero")
}

fn motor(motor: &Motor) -> Check {
    PLACE.number("position", motor.position)?;
    PLACE.number("velocity", motor.velocity)?;
    STRENGTH.number("stiffness", motor.stiffness)?;
    STRENGTH.number("damping", motor.damping)?;
    STRENGTH.or_unlimited("max_force", motor.max_force)?;
    require(motor.position == 0.0 || motor.stiffness > 0.0, "position", "needs a `stiffness` to act")
}
