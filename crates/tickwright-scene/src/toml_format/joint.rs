use super::table::{Kind, Table};
use super::value::Value;
use crate::{Axis, Error, Joint, JointKind, Limit, Motor, Vector};

const COMMON: &[&str] = &["kind", "name", "a", "b", "anchor", "anchor_b", "collide", "min_steps"];
const ONE_AXIS: &[&str] = &["axis", "limits", "motor"];
const MOTOR: &[&str] = &["position", "velocity", "stiffness", "damping", "max_force", "mode"];

const KINDS: &[(&str, Kind<JointKind>)] = &[
    ("ball", (&[], |_| Ok(JointKind::Ball))),
    ("fixed", (&[], |_| Ok(JointKind::Fixed))),
    ("hinge", (ONE_AXIS, hinge)),
    ("slider", (ONE_AXIS, slider)),
    ("spring", (&["length", "stiffness", "damping"], spring)),
    ("rope", (&["length"], |table| Ok(JointKind::Rope { length: table.get("length", Value::number)? }))),
    ("generic", (&["rotation", "rotation_b", "limit", "motor"], generic)),
];

pub(super) fn read(value: Value<'_>) -> Result<Joint, Error> {
    let (table, kind) = value.table_of_kind(COMMON, KINDS)?;
    let mut joint = Joint::between(kind, table.get("a", Value::string)?, table.get("b", Value::string)?);
    joint.name = table.get("name", Value::string)?;
    joint.anchor = table.get("anchor", Value::vector)?;
    joint.anchor_b = table.get("anchor_b", Value::vector)?;
    table.set("collide", &mut joint.collide, Value::flag)?;
    table.set("min_steps", &mut joint.min_steps, Value::whole)?;
    Ok(joint)
}

fn hinge(table: &Table<'_>) -> Result<JointKind, Error> {
    Ok(JointKind::Hinge {
        axis: axis(table)?,
        limits: table.get("limits", Value::numbers)?,
        motor: only_motor(table)?,
    })
}

fn slider(table: &Table<'_>) -> Result<JointKind, Error> {
    Ok(JointKind::Slider {
        axis: axis(table)?,
        limits: table.get("limits", Value::numbers)?,
        motor: only_motor(table)?,
    })
}

fn axis(table: &Table<'_>) -> Result<Vector, Error> {
    Ok(table.get("axis", Value::vector)?.unwrap_or([0.0, 1.0, 0.0]))
}

fn spring(table: &Table<'_>) -> Result<JointKind, Error> {
    Ok(JointKind::Spring {
        length: table.get("length", Value::number)?,
        stiffness: table.get("stiffness", Value::number)?.unwrap_or(1000.0),
        damping: table.get("damping", Value::number)?.unwrap_or(0.0),
    })
}

fn generic(table: &Table<'_>) -> Result<JointKind, Error> {
    let rotation = table.get("rotation", Value::rotation)?.unwrap_or_default();
    Ok(JointKind::Generic {
        rotation,
        rotation_b: table.get("rotation_b", Value::rotation)?.unwrap_or(rotation),
        limits: table.each("limit", limit)?,
        motors: table.each("motor", motor_on_axis)?,
    })
}

fn limit(value: Value<'_>) -> Result<Limit, Error> {
    let table = value.table(&[&["axes", "range"]])?;
    let [min, max] = table.get("range", Value::numbers)?.unwrap_or_default();
    Ok(Limit::new(table.need("axes", Value::axes)?, min, max))
}

fn only_motor(joint: &Table<'_>) -> Result<Option<Motor>, Error> {
    joint.get("motor", |value| motor(&value.table(&[MOTOR])?))
}

fn motor_on_axis(value: Value<'_>) -> Result<(Axis, Motor), Error> {
    let table = value.table(&[&["axis"], MOTOR])?;
    Ok((table.need("axis", Value::axis)?, motor(&table)?))
}

fn motor(table: &Table<'_>) -> Result<Motor, Error> {
    let mut motor = Motor::default();
    table.set("position", &mut motor.position, Value::number)?;
    table.set("velocity", &mut motor.velocity, Value::number)?;
    table.set("stiffness", &mut motor.stiffness, Value::number)?;
    table.set("damping", &mut motor.damping, Value::number)?;
    table.set("max_force", &mut motor.max_force, Value::number)?;
    table.set("mode", &mut motor.acceleration, |mode| {
        mode.word(&[("force", false), ("acceleration", true)])
    })?;
    Ok(motor)
}
