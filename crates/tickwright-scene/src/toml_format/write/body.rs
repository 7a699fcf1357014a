use toml_edit::Value;

use super::super::body::{CCDS, COMBINES, DRAWINGS, KINDS};
use super::{Keys, Pen, axes, list, names, number, word};
use crate::{Body, Part, Shape};

/// Writes each field, under its own name, unless it is as in `usual`.
macro_rules! fields {
    ($keys:expr, $own:expr, $usual:expr; $($field:ident: $write:expr),* $(,)?) => {
        $($keys.unless(stringify!($field), $own.$field, $usual.$field, $write);)*
    };
}

pub(super) fn body(pen: Pen, body: &Body) -> Keys {
    let (mut keys, usual) = (Keys::default(), Body::compound("", Vec::new()));
    keys.put("name", &body.name);
    fields!(keys, body, usual; kind: word(KINDS));
    match &body.parts[..] {
        [] => drop(keys.put("part", names(&[]))),
        [only] if (only.position, only.rotation) == (usual.position, usual.rotation) => {
            part(pen, only, &mut keys)
        }
        several => keys.tables(
            "part",
            several.iter().map(|one| {
                let mut keys = Keys::default();
                part(pen, one, &mut keys);
                keys
            }),
        ),
    }
    fields!(keys, body, usual;
        position: pen.vector(), rotation: pen.rotation(), velocity: pen.vector(), spin: pen.turning());
    keys.some("mass", body.mass, number)
        .some("center_of_mass", body.center_of_mass, pen.vector())
        .some("inertia", body.inertia, pen.turning())
        .unless("lock", &body.lock[..], &[], axes)
        .some("max_speed", body.max_speed, number)
        .some("max_spin", body.max_spin, number);
    fields!(keys, body, usual;
        inertia_rotation: pen.rotation(), drag: number, spin_drag: number, gravity_scale: number,
        force: pen.vector(), torque: pen.turning(), dominance: i64::from, can_sleep: Value::from,
        ccd: word(CCDS), drawing: word(DRAWINGS), min_steps: i64::from, important: Value::from,
        ends_at_first_hit: Value::from,
        breaks_at: number);
    keys
}

fn part(pen: Pen, part: &Part, keys: &mut Keys) {
    let usual = Part::from(Shape::Ball(1.0));
    keys.put(part.shape.key(), shape(pen, &part.shape));
    fields!(keys, part, usual;
        position: pen.vector(), rotation: pen.rotation(), density: number,
        friction: number, friction_combine: word(COMBINES),
        restitution: number, restitution_combine: word(COMBINES),
        sensor: Value::from, contact_skin: number);
    keys.unless("layer", &part.layers[..], &[], names).some(
        "collides_with",
        part.collides_with.as_deref(),
        names,
    );
}

fn shape(pen: Pen, shape: &Shape) -> Value {
    let points = |points: &[_]| list(points.iter().copied(), pen.vector());
    let row = |row: &Vec<f32>| list(row.iter().copied(), number);
    let mut keys = Keys::default();
    match shape {
        Shape::Box(vector) | Shape::Plane(vector) => return pen.vector()(*vector),
        Shape::Ball(radius) => return number(*radius),
        Shape::Capsule { radius, length: height }
        | Shape::Cylinder { radius, height }
        | Shape::Cone { radius, height } => {
            return list([*radius, *height], number);
        }
        Shape::Hull(corners) | Shape::Polyline(corners) => return points(corners),
        Shape::Mesh(mesh) => keys
            .put("vertices", points(&mesh.vertices))
            .put("triangles", list(&mesh.triangles, |triangle| list(*triangle, i64::from))),
        Shape::HeightField { size, heights } if pen.planar => {
            keys.put("size", number(size[0])).some("heights", heights.first(), row)
        }
        Shape::HeightField { size, heights } => {
            keys.put("size", list(*size, number)).put("heights", list(heights, row))
        }
    };
    keys.inline()
}
