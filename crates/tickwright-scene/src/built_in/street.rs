//! Cars, people and ground. Traffic is laid out along z, and then turned off the axes: faults that cancel on
//! an axis show at other headings.

use crate::{Body, Combine, Rotation, Scene, Shape, Vector};

pub(super) const HEADING: f32 = 0.4;

pub(super) struct Model {
    pub size: Vector,
    mass: f32,
}

pub(super) const CAR: Model = Model { size: [1.8, 1.2, 4.4], mass: 1200.0 };
pub(super) const PERSON: Model = Model { size: [0.5, 1.8, 0.4], mass: 75.0 };

impl Model {
    /// One that stands on the ground at `[x, z]` of the street, and moves along it at `speed`.
    pub fn on_street(&self, name: impl Into<String>, place: [f32; 2], speed: f32) -> Body {
        self.askew(name, place, speed, 0.0)
    }

    /// As [`on_street`](Self::on_street), turned by `yaw` from the way that it moves.
    pub fn askew(&self, name: impl Into<String>, [x, z]: [f32; 2], speed: f32, yaw: f32) -> Body {
        Body::new(name, Shape::Box(self.size))
            .weighing(self.mass)
            .at(turned([x, self.size[1] / 2.0, z]))
            .turned(Rotation::yaw(HEADING + yaw))
            .moving(turned([0.0, 0.0, speed]))
    }
}

/// From the street's axes to the world's.
pub(super) fn turned([x, y, z]: Vector) -> Vector {
    let (sin, cos) = libm::sincosf(HEADING);
    [x * cos + z * sin, y, z * cos - x * sin]
}

/// A square of ground whose top is at zero.
pub(super) fn ground(size: f32) -> Body {
    Body::new("ground", Shape::Box([size, 1.0, size])).fixed().at([0.0, -0.5, 0.0])
}

/// Ground with no friction, on which a box keeps its speed as a car on wheels would.
pub(super) fn ice(size: f32) -> Body {
    let mut ice = ground(size);
    ice.parts[0].friction = 0.0;
    ice.parts[0].friction_combine = Combine::Min;
    ice
}

pub(super) fn on_ice(bodies: impl IntoIterator<Item = Body>) -> Scene {
    Scene::new(bodies.into_iter().chain([ice(600.0)]))
}
