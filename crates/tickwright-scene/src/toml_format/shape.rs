use super::table::Table;
use super::value::Value;
use crate::{Error, Shape};

type Reader = fn(Value<'_>) -> Result<Shape, Error>;

const SHAPES: [(&str, Reader); 10] = [
    ("box", |value| value.vector().map(Shape::Box)),
    ("ball", |value| value.number().map(Shape::Ball)),
    ("capsule", |value| value.numbers().map(|[radius, length]| Shape::Capsule { radius, length })),
    ("cylinder", |value| value.numbers().map(|[radius, height]| Shape::Cylinder { radius, height })),
    ("cone", |value| value.numbers().map(|[radius, height]| Shape::Cone { radius, height })),
    ("hull", |value| value.points().map(Shape::Hull)),
    ("mesh", mesh),
    ("heightfield", height_field),
    ("polyline", |value| value.points().map(Shape::Polyline)),
    ("plane", |value| value.vector().map(Shape::Plane)),
];

pub(super) fn keys() -> [&'static str; SHAPES.len()] {
    SHAPES.map(|(key, _)| key)
}

/// The one shape of a body or part, if it has any.
pub(super) fn find(table: &Table<'_>) -> Result<Option<Shape>, Error> {
    let mut given = SHAPES.iter().filter_map(|&(key, read)| Some((table.find(key)?, read)));
    match (given.next(), given.next()) {
        (Some((first, _)), Some((second, _))) => Err(second.error(format_args!(
            "is a second shape beside `{}`: give each its own [[body.part]]",
            first.key
        ))),
        (only, _) => only.map(|(value, read)| read(value)).transpose(),
    }
}

pub(super) fn missing(table: &Table<'_>) -> Error {
    table.value.error(format_args!("needs a shape: one of {}", keys().join(", ")))
}

fn mesh(value: Value<'_>) -> Result<Shape, Error> {
    let table = value.table(&[&["vertices", "triangles"]])?;
    let triangles = table.need("triangles", |all| all.list(|triangle| triangle.array(Value::whole)))?;
    Ok(Shape::mesh(table.need("vertices", Value::points)?, triangles))
}

fn height_field(value: Value<'_>) -> Result<Shape, Error> {
    let table = value.table(&[&["size", "heights"]])?;
    let row = |row: Value<'_>| row.list(Value::number);
    let (size, heights) = if value.is_planar() {
        ([table.need("size", Value::number)?, 0.0], vec![table.need("heights", row)?])
    } else {
        (table.need("size", Value::numbers)?, table.need("heights", |rows| rows.list(row))?)
    };
    Ok(Shape::HeightField { size, heights })
}
