use toml_edit::Value;

use super::{AXES, Keys, Pen, axes, list, number, word};
use crate::{Joint, JointKind, Limit, Motor};

pub(super) fn joint(pen: Pen, joint: &Joint) -> Keys {
    let mut keys = Keys::default();
    keys.some("name", joint.name.as_ref(), Value::from)
        .some("a", joint.a.as_ref(), Value::from)
        .some("b", joint.b.as_ref(), Value::from)
        .some("anchor", joint.anchor, pen.vector())
        .some("anchor_b", joint.anchor_b, pen.vector())
        .unless("collide", joint.collide, false, Value::from)
        .unless("min_steps", joint.min_steps, 1, i64::from);
    match &joint.kind {
        JointKind::Fixed => keys.put("kind", "fixed"),
        JointKind::Ball => keys.put("kind", "ball"),
        JointKind::Hinge { axis, limits, motor: drive }
        | JointKind::Slider { axis, limits, motor: drive } => {
            let hinge = matches!(joint.kind, JointKind::Hinge { .. });
            keys.put("kind", if hinge { "hinge" } else { "slider" })
                .some("axis", Some(*axis).filter(|_| !(hinge && pen.planar)), pen.vector())
                .some("limits", *limits, |limits| list(limits, number))
                .some("motor", drive.as_ref(), |drive| motor(drive).inline())
        }
        JointKind::Spring { length, stiffness, damping } => keys
            .put("kind", "spring")
            .some("length", *length, number)
            .put("stiffness", number(*stiffness))
            .put("damping", number(*damping)),
        JointKind::Rope { length } => keys.put("kind", "rope").some("length", *length, number),
        JointKind::Generic { rotation, rotation_b, limits, motors } => keys
            .put("kind", "generic")
            .unless("rotation", *rotation, Default::default(), pen.rotation())
            .unless("rotation_b", *rotation_b, *rotation, pen.rotation())
            .unless("limit", &limits[..], &[], |limits| list(limits, limit))
            .unless("motor", &motors[..], &[], |motors| {
                list(motors, |(axis, drive)| {
                    let mut keys = motor(drive);
                    keys.put("axis", word(AXES)(*axis));
                    keys.inline()
                })
            }),
    };
    keys
}

fn limit(limit: &Limit) -> Value {
    let mut keys = Keys::default();
    keys.put("axes", axes(&limit.axes))
        .unless("range", [limit.min, limit.max], [0.0; 2], |range| list(range, number));
    keys.inline()
}

fn motor(motor: &Motor) -> Keys {
    let mut keys = Keys::default();
    keys.unless("position", motor.position, 0.0, number)
        .unless("velocity", motor.velocity, 0.0, number)
        .unless("stiffness", motor.stiffness, 0.0, number)
        .unless("damping", motor.damping, 0.0, number)
        .unless("max_force", motor.max_force, f32::INFINITY, number)
        .unless("mode", motor.acceleration, false, |_| "acceleration");
    keys
}
