use tickwright::{Ccd, Drawing, Material};

use super::shape;
use super::table::Table;
use super::value::Value;
use crate::{Body, BodyKind, Combine, Error, Part};

const POSE: &[&str] = &["position", "rotation"];
const BODY: &[&str] = &[
    "name",
    "kind",
    "part",
    "velocity",
    "spin",
    "mass",
    "center_of_mass",
    "inertia",
    "inertia_rotation",
    "drag",
    "spin_drag",
    "gravity_scale",
    "force",
    "torque",
    "lock",
    "dominance",
    "can_sleep",
    "ccd",
    "drawing",
    "min_steps",
    "important",
    "ends_at_first_hit",
    "breaks_at",
    "max_speed",
    "max_spin",
];
/// A part's keys that its body may give for all its parts.
const SURFACE: &[&str] = &[
    "material",
    "density",
    "friction",
    "friction_combine",
    "restitution",
    "restitution_combine",
    "sensor",
    "layer",
    "collides_with",
    "contact_skin",
];

pub(super) const KINDS: &[(&str, BodyKind)] = &[
    ("dynamic", BodyKind::Dynamic),
    ("fixed", BodyKind::Fixed),
    ("kinematic", BodyKind::Kinematic),
    ("driven", BodyKind::Driven),
];
pub(super) const COMBINES: &[(&str, Combine)] = &[
    ("average", Combine::Average),
    ("min", Combine::Min),
    ("multiply", Combine::Multiply),
    ("max", Combine::Max),
];
pub(super) const CCDS: &[(&str, Ccd)] = &[("all", Ccd::All), ("fixed", Ccd::Level), ("off", Ccd::Off)];
pub(super) const DRAWINGS: &[(&str, Drawing)] =
    &[("interpolate", Drawing::Interpolate), ("extrapolate", Drawing::Extrapolate), ("none", Drawing::None)];

pub(super) fn read(value: Value<'_>) -> Result<Body, Error> {
    let table = value.table(&[BODY, &shape::keys(), POSE, SURFACE])?;
    let name = table.need("name", Value::string)?;
    body(&name, &table).map_err(|error| error.within(format_args!("body `{name}`")))
}

fn body(name: &str, table: &Table<'_>) -> Result<Body, Error> {
    let mut body = Body::compound(name, parts(table)?);
    table.set("kind", &mut body.kind, |value| value.word(KINDS))?;
    table.set("position", &mut body.position, Value::vector)?;
    table.set("rotation", &mut body.rotation, Value::rotation)?;
    table.set("velocity", &mut body.velocity, Value::vector)?;
    table.set("spin", &mut body.spin, Value::turning)?;
    body.mass = table.get("mass", Value::number)?;
    body.center_of_mass = table.get("center_of_mass", Value::vector)?;
    body.inertia = table.get("inertia", Value::turning)?;
    table.set("inertia_rotation", &mut body.inertia_rotation, Value::rotation)?;
    table.set("drag", &mut body.drag, Value::number)?;
    table.set("spin_drag", &mut body.spin_drag, Value::number)?;
    table.set("gravity_scale", &mut body.gravity_scale, Value::number)?;
    table.set("force", &mut body.force, Value::vector)?;
    table.set("torque", &mut body.torque, Value::turning)?;
    table.set("lock", &mut body.lock, Value::axes)?;
    table.set("dominance", &mut body.dominance, Value::whole)?;
    table.set("can_sleep", &mut body.can_sleep, Value::flag)?;
    table.set("ccd", &mut body.ccd, |value| value.word(CCDS))?;
    table.set("drawing", &mut body.drawing, |value| value.word(DRAWINGS))?;
    table.set("min_steps", &mut body.min_steps, Value::whole)?;
    table.set("important", &mut body.important, Value::flag)?;
    table.set("ends_at_first_hit", &mut body.ends_at_first_hit, Value::flag)?;
    table.set("breaks_at", &mut body.breaks_at, Value::number)?;
    body.max_speed = table.get("max_speed", Value::number)?;
    body.max_spin = table.get("max_spin", Value::number)?;
    Ok(body)
}

fn parts(body: &Table<'_>) -> Result<Vec<Part>, Error> {
    match (shape::find(body)?, body.find("part")) {
        (Some(shape), None) => Ok(vec![with_surface(shape.into(), body)?]),
        (None, Some(_)) => body.each("part", |value| part(value, body)),
        (None, None) => Err(shape::missing(body)),
        (Some(shape), Some(parts)) => {
            Err(parts.error(format_args!("can't stand beside `{}`: make that shape a part too", shape.key())))
        }
    }
}

fn part(value: Value<'_>, body: &Table<'_>) -> Result<Part, Error> {
    let table = value.table(&[&shape::keys(), POSE, SURFACE])?;
    let mut part = Part::from(shape::find(&table)?.ok_or_else(|| shape::missing(&table))?);
    table.set("position", &mut part.position, Value::vector)?;
    table.set("rotation", &mut part.rotation, Value::rotation)?;
    with_surface(with_surface(part, body)?, &table)
}

fn with_surface(mut part: Part, table: &Table<'_>) -> Result<Part, Error> {
    if let Some(material) = table.get("material", |value| value.word(&Material::all().collect::<Vec<_>>()))? {
        (part.density, part.friction, part.restitution) =
            (material.density(), material.friction(), material.restitution());
    }
    table.set("density", &mut part.density, Value::number)?;
    table.set("friction", &mut part.friction, Value::number)?;
    table.set("friction_combine", &mut part.friction_combine, |value| value.word(COMBINES))?;
    table.set("restitution", &mut part.restitution, Value::number)?;
    table.set("restitution_combine", &mut part.restitution_combine, |value| value.word(COMBINES))?;
    table.set("sensor", &mut part.sensor, Value::flag)?;
    table.set("layer", &mut part.layers, Value::names)?;
    table.set("collides_with", &mut part.collides_with, |value| value.names().map(Some))?;
    table.set("contact_skin", &mut part.contact_skin, Value::number)?;
    Ok(part)
}
