//! What `src/mirror` calls to fill in the mirror.

use super::dim::kernel::toi::Extent;
use super::dim::parry::bounding_volume::Aabb;
use super::mirror::{BodyData, ColliderData, JointData};
use super::{Scene, shapes};
use crate::exchange::Input;
use crate::layout::Row;
use tickwright_kernel::{BodyId, ColliderId};

#[unsafe(export_name = exported!("create"))]
extern "C" fn create() -> Box<Scene> {
    Box::default()
}

#[unsafe(export_name = exported!("free"))]
extern "C" fn free(_: Box<Scene>) {}

/// Makes room for this many bodies, and gives the address of their rows.
#[unsafe(export_name = exported!("rows"))]
extern "C" fn rows(scene: &mut Scene, count: usize) -> *mut Row {
    scene.mirror.reserve_bodies(count);
    scene.mirror.rows.as_mut_ptr()
}

/// Puts a body at an index in place of what was there, or none. Its row is written next.
#[unsafe(export_name = exported!("setBody"))]
extern "C" fn set_body(scene: &mut Scene, index: u32, generation: u32, exists: bool) {
    let id = exists.then_some(BodyId { index, generation });
    scene.mirror.bodies[index as usize] = BodyData { id, ..BodyData::default() };
    scene.mirror.rows[index as usize] = Row::default();
}

/// Puts a collider with the shape in the input at an index. One whose shape is empty or not finite is left to Rapier.
#[unsafe(export_name = exported!("setShape"))]
extern "C" fn set_shape(scene: &mut Scene, index: u32, generation: u32) {
    let collider = shapes::read(&mut Input::take()).map(|shape| ColliderData {
        id: ColliderId { index, generation },
        extent: Extent::of(&*shape),
        shape,
        traits: Default::default(),
        aabb: Aabb::new_invalid(),
    });
    scene.mirror.replace_collider(index as usize, collider);
}

#[unsafe(export_name = exported!("removeCollider"))]
extern "C" fn remove_collider(scene: &mut Scene, index: usize) {
    scene.mirror.replace_collider(index, None);
}

#[unsafe(export_name = exported!("setTraits"))]
extern "C" fn set_traits(scene: &mut Scene, index: usize) {
    scene.mirror.set_traits(index, &mut Input::take());
}

/// Takes all impulse joints from the input, and then all links of multibodies.
#[unsafe(export_name = exported!("setJoints"))]
extern "C" fn set_joints(scene: &mut Scene) {
    let mut input = Input::take();
    scene
        .mirror
        .set_joints((0..input.word() as usize).map(|place| JointData::read(&mut input, place)).collect());
    scene.mirror.set_multibodies(&mut input);
}

/// Ends a reading of the world.
#[unsafe(export_name = exported!("refresh"))]
extern "C" fn refresh(scene: &mut Scene) {
    scene.mirror.refresh(&mut Input::take());
}
