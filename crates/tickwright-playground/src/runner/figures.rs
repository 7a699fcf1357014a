//! Reads the bodies' looks from their colliders, so that what is drawn is what collides.

use tickwright_scene::{Error, Scene};

use super::super::library::rapier::prelude::{Pose, Shape};
use super::super::{Stage, pieces, space};
use crate::looks::{Figure, Looks, Piece};

pub(super) fn looks(scene: &Scene, stage: &Stage) -> Result<Looks, Error> {
    // Bodies that the script spawns later are not in the world, so they get one of their own.
    let mut absent =
        Scene::new(scene.bodies.iter().filter(|body| stage.handle(&body.name).is_none()).cloned());
    (absent.settings, absent.layers) = (scene.settings.clone(), scene.layers.clone());
    let wings = Stage::new(&absent)?;

    let mut looks = Looks::default();
    for described in &scene.bodies {
        let (world, body) = [stage, &wings]
            .into_iter()
            .find_map(|stage| Some((&stage.world, &stage.world.bodies[stage.handle(&described.name)?])))
            .expect("each body is on one of the two stages");
        let [solid, sensor] = [false, true].map(|sensor| {
            let mut found = Vec::new();
            let colliders = body.colliders().iter().map(|&collider| &world.colliders[collider]);
            for collider in colliders.filter(|collider| collider.is_sensor() == sensor) {
                let pose = collider.position_wrt_parent().copied().unwrap_or_default();
                gather(collider.shape(), pose, scene.settings.length_unit, &mut found);
            }
            looks.number(found)
        });
        looks.figures.push(Figure {
            name: described.name.clone(),
            fixed: body.is_fixed(),
            centre: space::point(body.local_center_of_mass()),
            drawing: described.drawing,
            solid,
            sensor,
        });
    }
    Ok(looks)
}

fn gather(shape: &dyn Shape, pose: Pose, metre: f32, found: &mut Vec<Piece>) {
    match shape.as_compound() {
        Some(compound) => {
            for (offset, part) in compound.shapes() {
                gather(&**part, pose * offset, metre, found);
            }
        }
        None => found.extend(pieces::of(shape, pose, metre)),
    }
}
