//! The shapes of `KHR_implicit_shapes`, under a node's scale. What Rapier has no shape for becomes a hull.

use std::f32::consts::{PI, TAU};

use super::frame::{Frame, nearly_equal};
use super::math::{Mat3, Vec3};
use super::physics::{ImplicitShape, Measures};
use crate::check::SMALLEST;
use crate::{Error, Shape};

/// Points around a hull that stands for a round shape: it is at most half a percent too narrow.
const SEGMENTS: u8 = 32;
const RINGS: u8 = 16;
/// The size of a plane that has none but can't be a half-space.
const WIDE: f32 = 2000.0;

/// A shape, and how it differs from the file's if it does.
type Reading = (Shape, Option<String>);

pub(super) fn read(shape: &ImplicitShape, frame: &Frame) -> Result<Reading, Error> {
    type Reader = fn(Measures, &Frame) -> Result<Reading, Error>;
    let kinds: [(&str, _, Reader); 5] = [
        ("sphere", shape.sphere, sphere),
        ("box", shape.cuboid, cuboid),
        ("capsule", shape.capsule, capsule),
        ("cylinder", shape.cylinder, cylinder),
        ("plane", shape.plane, plane),
    ];
    let kind = &shape.kind;
    let Some((_, measures, read)) = kinds.iter().find(|(name, ..)| name == kind) else {
        return Err(Error::new(format!(
            "its shape's type, `{kind}`, is not a sphere, box, capsule, cylinder or plane"
        )));
    };
    if let Some((other, ..)) = kinds.iter().find(|(name, measures, _)| name != kind && measures.is_some()) {
        return Err(Error::new(format!("its shape has the type `{kind}` but the measures of a `{other}`")));
    }
    read(measures.unwrap_or_default(), frame)
}

fn positive(name: &str, value: f32) -> Result<f32, Error> {
    if value > 0.0 {
        Ok(value)
    } else {
        Err(Error::new(format!("its shape's `{name}` must be above zero, not {value}")))
    }
}

fn radii(measures: &Measures) -> Result<[f32; 2], Error> {
    let [bottom, top] = [measures.radius_bottom, measures.radius_top];
    if bottom.min(top) < 0.0 || bottom.max(top) == 0.0 {
        return Err(Error::new(
            "its shape's `radiusBottom` and `radiusTop` must not be negative or both zero",
        ));
    }
    Ok([bottom, top])
}

fn sphere(measures: Measures, frame: &Frame) -> Result<Reading, Error> {
    let radius = positive("radius", measures.radius)?;
    Ok(match uniform_scale(frame) {
        Some(scale) => (Shape::Ball(radius * scale), None),
        None => round_hull("unevenly scaled sphere", globe(radius, 0.0), frame),
    })
}

fn cuboid(measures: Measures, frame: &Frame) -> Result<Reading, Error> {
    let size = Vec3::from(measures.size);
    let is_flat = size.cmpeq(Vec3::ZERO).bitmask().count_ones() == 1 && size.min_element() == 0.0;
    if !is_flat {
        positive("size", size.min_element())?;
    }
    let corner = |bits: u8| size * Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -0.5 } else { 0.5 }));
    let scaled = frame.scale().map(|scale| size * scale).filter(|size| size.min_element() >= SMALLEST);
    let shape = scaled.map_or_else(|| hull((0..8).map(corner), frame), |size| Shape::Box(size.to_array()));
    Ok((shape, is_flat.then(|| forbidden_zero("box", "size"))))
}

fn forbidden_zero(shape: &str, key: &str) -> String {
    format!("its {shape} has a `{key}` of zero, which glTF forbids, and is taken as a sheet")
}

fn capsule(measures: Measures, frame: &Frame) -> Result<Reading, Error> {
    let [bottom, top] = radii(&measures)?;
    // Exporters write a height of zero for a capsule that is as wide as it is tall.
    let height = if measures.height == 0.0 { 0.0 } else { positive("height", measures.height)? };
    Ok(match uniform_scale(frame) {
        Some(scale) if nearly_equal(bottom, top) => {
            (Shape::Capsule { radius: top * scale, length: height * scale }, None)
        }
        _ => {
            let points = globe(bottom, -height / 2.0).chain(globe(top, height / 2.0));
            round_hull("tapered or unevenly scaled capsule", points, frame)
        }
    })
}

fn cylinder(measures: Measures, frame: &Frame) -> Result<Reading, Error> {
    let [bottom, top] = radii(&measures)?;
    let height = measures.height;
    if height != 0.0 {
        positive("height", height)?;
    }
    Ok(match frame.scale().filter(|scale| nearly_equal(scale.x, scale.z)) {
        scale if height * scale.map_or(1.0, |scale| scale.y) < SMALLEST => {
            let warning = (height == 0.0).then(|| forbidden_zero("cylinder", "height"));
            (hull(ring(bottom.max(top), 0.0), frame), warning)
        }
        Some(scale) if nearly_equal(bottom, top) => {
            (Shape::Cylinder { radius: top * scale.x, height: height * scale.y }, None)
        }
        Some(scale) if top == 0.0 => {
            (Shape::Cone { radius: bottom * scale.x, height: height * scale.y }, None)
        }
        _ => {
            let points = ring(bottom, -height / 2.0).chain(ring(top, height / 2.0));
            round_hull("tapered or unevenly scaled cylinder", points, frame)
        }
    })
}

fn plane(measures: Measures, frame: &Frame) -> Result<Reading, Error> {
    let Measures { size_x, size_z, double_sided, .. } = measures;
    let stretch = shape_stretch(frame);
    if size_x.is_none() && size_z.is_none() && !double_sided {
        return Ok((
            Shape::Plane(stretch.z_axis.cross(stretch.x_axis).normalize_or(Vec3::Y).to_array()),
            None,
        ));
    }
    let x = positive("sizeX", size_x.unwrap_or(WIDE))? / 2.0;
    let z = positive("sizeZ", size_z.unwrap_or(WIDE))? / 2.0;
    let corners =
        [(-x, -z), (-x, z), (x, z), (x, -z)].map(|(x, z)| (stretch * Vec3::new(x, 0.0, z)).to_array());
    let differences: Vec<_> = [
        (!double_sided).then(|| "is solid from both sides".to_owned()),
        size_x.and(size_z).is_none().then(|| format!("is {WIDE} m across, not endless")),
    ]
    .into_iter()
    .flatten()
    .collect();
    let warning = (!differences.is_empty()).then(|| format!("its plane {}", differences.join(" and ")));
    Ok((Shape::mesh(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]), warning))
}

fn uniform_scale(frame: &Frame) -> Option<f32> {
    frame.scale().filter(|scale| nearly_equal(scale.min_element(), scale.max_element())).map(|scale| scale.x)
}

/// A negative scale does not mirror an implicit shape.
fn shape_stretch(frame: &Frame) -> Mat3 {
    frame.scale().map_or(frame.stretch, Mat3::from_diagonal)
}

fn hull(points: impl Iterator<Item = Vec3>, frame: &Frame) -> Shape {
    let stretch = shape_stretch(frame);
    Shape::Hull(points.map(|point| (stretch * point).to_array()).collect())
}

fn round_hull(what: &str, points: impl Iterator<Item = Vec3>, frame: &Frame) -> Reading {
    (hull(points, frame), Some(format!("Rapier has no {what}, so a hull of {SEGMENTS} sides stands for it")))
}

fn ring(radius: f32, y: f32) -> impl Iterator<Item = Vec3> {
    (0..if radius > 0.0 { SEGMENTS } else { 1 }).map(move |segment| {
        let (sin, cos) = libm::sincosf(TAU * f32::from(segment) / f32::from(SEGMENTS));
        Vec3::new(radius * cos, y, radius * sin)
    })
}

fn globe(radius: f32, y: f32) -> impl Iterator<Item = Vec3> {
    (0..=RINGS).flat_map(move |level| {
        let (sin, cos) = libm::sincosf(PI * f32::from(level) / f32::from(RINGS));
        ring(if level % RINGS == 0 { 0.0 } else { radius * sin }, y + radius * cos)
    })
}
