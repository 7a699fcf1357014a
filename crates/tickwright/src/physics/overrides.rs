//! What the game has asked for single bodies, joints and layers.

use serde::{Deserialize, Serialize};

use super::Map;
use super::dim::rapier::prelude::*;
use super::world::View;
use crate::body_settings::check_min_steps;
use crate::{BodySettings, Ccd, Error};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Overrides {
    #[serde(with = "tickwright_kernel::stored")]
    pub(crate) bodies: Map<RigidBodyHandle, BodySettings>,
    #[serde(with = "tickwright_kernel::stored")]
    pub(crate) joints: Map<ImpulseJointHandle, u32>,
    pub(crate) layers: LayerCcd,
}

/// The bits of the collision groups whose colliders are kept solid against less than everything.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LayerCcd {
    pub(crate) not_all: u32,
    pub(crate) off: u32,
}

impl LayerCcd {
    /// The most that any of a collider's groups asks for.
    pub(crate) fn of(&self, collider: &Collider) -> Ccd {
        let groups = collider.collision_groups().memberships.bits();
        if groups & !self.not_all != 0 || groups == 0 {
            Ccd::All
        } else if groups & !self.off != 0 {
            Ccd::Level
        } else {
            Ccd::Off
        }
    }
}

impl Overrides {
    pub(crate) fn set_layer_ccd(&mut self, layers: Group, ccd: Ccd) {
        let set = |bits: u32, on: bool| if on { bits | layers.bits() } else { bits & !layers.bits() };
        self.layers = LayerCcd {
            not_all: set(self.layers.not_all, ccd != Ccd::All),
            off: set(self.layers.off, ccd == Ccd::Off),
        };
    }

    #[inline]
    pub(crate) fn body(&self, body: Option<RigidBodyHandle>) -> &BodySettings {
        body.and_then(|body| self.bodies.get(&body)).unwrap_or(&BodySettings::DEFAULT)
    }

    pub(crate) fn set_body(&mut self, body: RigidBodyHandle, settings: BodySettings) -> Result<(), Error> {
        settings.check()?;
        if settings == BodySettings::DEFAULT {
            self.bodies.swap_remove(&body);
        } else {
            self.bodies.insert(body, settings);
        }
        Ok(())
    }

    pub(crate) fn set_joint(&mut self, joint: ImpulseJointHandle, steps: u32) -> Result<(), Error> {
        check_min_steps(steps)?;
        self.joints.insert(joint, steps);
        Ok(())
    }

    pub(super) fn drop_removed(&mut self, world: View) {
        self.bodies.retain(|&body, _| world.bodies.contains(body));
        self.joints.retain(|&joint, steps| *steps > 1 && world.impulse_joints.contains(joint));
    }
}
