use super::rapier::prelude::{Collider, MassProperties};
use super::space;
use crate::{Body, BodyKind, Error};

/// A body's mass, centre and inertia: what it states, and the rest from its parts.
pub(super) fn properties(
    body: &Body,
    colliders: &[Collider],
    length_unit: f32,
) -> Result<MassProperties, Error> {
    let mut whole = MassProperties::default();
    if body.kind == BodyKind::Dynamic {
        whole = if colliders.is_empty() { stand_in(length_unit) } else { of_parts(body, colliders) };
        if let Some(mass) = body.mass {
            whole.set_mass(mass, true);
        }
        if !(whole.inv_mass > 0.0 && whole.local_com.is_finite() && space::has_inertia(&whole)) {
            return Err(Error::new("its size and `mass` or `density` give a mass or inertia out of range"));
        }
        if let Some(moments) = body.inertia {
            space::set_inertia(&mut whole, moments, body.inertia_rotation);
        }
    }
    if let Some(centre) = body.center_of_mass {
        whole.local_com = space::vector(centre);
    }
    Ok(whole)
}

fn of_parts(body: &Body, colliders: &[Collider]) -> MassProperties {
    let only_sensors = body.parts.iter().all(|part| part.sensor);
    (body.parts.iter().zip(colliders))
        .filter(|(part, _)| only_sensors || !part.sensor)
        .map(|(part, collider)| {
            collider.shape().mass_properties(part.density).transform_by(collider.position())
        })
        .fold(MassProperties::default(), |sum, part| sum + part)
}

/// A body with no parts turns as a ball of one metre across would.
fn stand_in(length_unit: f32) -> MassProperties {
    let mut ball = MassProperties { inv_mass: 1.0, ..MassProperties::default() };
    let moment = space::BALL_INERTIA * length_unit * length_unit / 4.0;
    space::set_inertia(&mut ball, [moment; 3], crate::Rotation::default());
    ball
}
