//! Values on which Rapier would panic or never end. A game that had one could not have finished its recording.
//!
//! Numbers that are not finite pass: a game can have those, and the body is disabled.

use super::entry::{BodyField, ColliderField, Entry, JointField, WorldField};
use super::shape::Shape;
use super::values::{Place, Real};
use crate::policy::STEP_LIMIT;

pub(super) fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

pub(super) fn check(entry: &Entry, dimensions: u8) -> Result<(), String> {
    match entry {
        Entry::World(fields) => fields.iter().try_for_each(world),
        Entry::Body(_, fields) => fields.iter().try_for_each(|field| match field {
            BodyField::AddedIterations(counts) => few_enough(counts),
            BodyField::Pose(own) | BodyField::Target(Some(own)) => place(own),
            _ => Ok(()),
        }),
        Entry::Collider(_, shape, fields) => {
            require(
                shape.as_ref().is_none_or(Shape::is_sound),
                "a shape has a number or an index out of range",
            )?;
            if let Some(Shape::Compound { parts, .. }) = shape {
                parts.iter().try_for_each(|part| place(&part.0))?;
            }
            fields.iter().try_for_each(|field| match field {
                ColliderField::Pose(own) => place(own)
                    .and(require(is_within(&own.position, 1e12), "a collider's place is out of range")),
                ColliderField::Skin(skin) => require(
                    skin.0.is_nan() || (-0.01..=1e12).contains(&skin.0),
                    "a contact skin is out of range",
                ),
                _ => Ok(()),
            })
        }
        Entry::Motions(motions) => motions.iter().try_for_each(|motion| place(&motion.place)),
        Entry::Joint { fields, .. } => fields.iter().try_for_each(|field| match *field {
            JointField::Axes([locked, limited, _, coupled]) if dimensions == 3 => {
                let (turns, limited) = (coupled >> 3 & 7, (limited & !locked) >> 3);
                require(
                    turns & limited == 0 || turns.count_ones() == 2,
                    "a joint's cone does not have two axes",
                )
            }
            _ => Ok(()),
        }),
        _ => Ok(()),
    }
}

fn world(field: &WorldField) -> Result<(), String> {
    match *field {
        WorldField::Iterations(counts) => {
            few_enough(&counts).and(require(counts[0] > 0, "it asks for no iterations"))
        }
        WorldField::Ccd { substeps, .. } => few_enough(&[substeps]),
        WorldField::LengthUnit(unit) => {
            require((1e-6..=1e6).contains(&unit.0), "its length unit is out of range")
        }
        WorldField::Prediction(distance) => {
            require((0.0..=1e6).contains(&distance.0), "its prediction distance is out of range")
        }
        _ => Ok(()),
    }
}

fn few_enough(iterations: &[u32]) -> Result<(), String> {
    require(iterations.iter().all(|&count| count <= STEP_LIMIT), "it asks for over 1,024 iterations")
}

fn place(place: &Place) -> Result<(), String> {
    require(is_within(&place.rotation, 10.0), "a rotation is far from unit length")
}

fn is_within(numbers: &[Real], most: f32) -> bool {
    numbers.iter().all(|number| !number.0.is_finite() || number.0.abs() < most)
}
