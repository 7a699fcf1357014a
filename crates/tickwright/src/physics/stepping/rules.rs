//! The settings that a tick is run by.

use serde::{Deserialize, Serialize};

use super::Map;
use super::assemblies::are_parts_of_one;
use super::dim::rapier::prelude::*;
use super::planner::Limits;
use super::survey::{MAX_TURN, Outlook, collide};
use super::world::View;
use crate::body_settings::check_min_steps;
use crate::{BodySettings, Ccd, Error, Settings};

/// How many times the tolerance a limb may sink, past the budget. It is still kept to a share of its own width.
const LIMB_TOLERANCE: f32 = 4.0;

/// What the game has asked for single bodies and joints.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Overrides {
    #[serde(with = "crate::wire::pairs")]
    pub(crate) bodies: Map<RigidBodyHandle, BodySettings>,
    #[serde(with = "crate::wire::pairs")]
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

    pub(crate) fn body(&self, body: Option<RigidBodyHandle>) -> &BodySettings {
        body.and_then(|body| self.bodies.get(&body)).unwrap_or(&BodySettings::DEFAULT)
    }

    pub(in super::super) fn is_important(
        &self,
        world: View,
        settings: &Settings,
        body: RigidBodyHandle,
    ) -> bool {
        let layers = settings.important_layers;
        let is_in_a_layer = |&one: &ColliderHandle| {
            let groups = world.colliders[one].collision_groups().memberships;
            groups.bits() & layers != 0 && !groups.is_all()
        };
        self.body(Some(body)).important
            || (layers != 0 && world.bodies[body].colliders().iter().any(is_in_a_layer))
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

    /// The dynamic bodies that ask for more than one step, or whose joints do, with the number.
    pub(super) fn stiff<'a>(&'a self, world: View<'a>) -> impl Iterator<Item = (RigidBodyHandle, u32)> + 'a {
        let bodies = self.bodies.iter().map(|(&body, settings)| (body, settings.min_steps));
        let joints = self.joints.iter().filter_map(move |(&joint, &steps)| {
            let joint = world.impulse_joints.get(joint).filter(|joint| world.is_joint_live(joint))?;
            Some([(joint.body1(), steps), (joint.body2(), steps)])
        });
        bodies.chain(joints.flatten()).filter(move |&(body, steps)| {
            steps > 1 && world.bodies.get(body).is_some_and(|body| body.is_dynamic() && body.is_enabled())
        })
    }

    /// The most steps that any awake body asks for.
    pub(super) fn least_steps(&self, world: View) -> u32 {
        self.stiff(world)
            .filter(|&(body, _)| !world.bodies[body].is_sleeping())
            .map(|(_, steps)| steps)
            .max()
            .unwrap_or(1)
    }
}

/// The game's own Rapier callbacks, where it gave any.
#[derive(Clone, Copy, Default)]
pub(crate) struct Callbacks<'a> {
    pub(crate) hooks: Option<&'a dyn PhysicsHooks>,
    pub(crate) handler: Option<&'a dyn EventHandler>,
}

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) settings: &'a Settings,
    pub(super) overrides: &'a Overrides,
    pub(super) hooks: Option<&'a dyn PhysicsHooks>,
    pub(super) handler: Option<&'a dyn EventHandler>,
    pub(super) dt: f32,
    pub(super) limits: Limits,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        parameters: &IntegrationParameters,
        settings: &'a Settings,
        overrides: &'a Overrides,
        Callbacks { hooks, handler }: Callbacks<'a>,
        dt: f32,
    ) -> Self {
        let limits =
            Limits::new(settings.tolerance * parameters.length_unit, parameters.prediction_distance());
        Self { settings, overrides, hooks, handler, dt, limits }
    }

    /// The looser limits of a pair with a limb, where the world's budget does not cover those.
    pub(super) fn limb_limits(&self) -> Limits {
        Limits::new(self.limits.tolerance * LIMB_TOLERANCE, self.limits.prediction)
    }

    /// The fastest spin that a calm tick leaves a body.
    pub(super) fn spin_cap(&self) -> f32 {
        MAX_TURN / self.dt
    }

    /// The outlook from the start of the tick to its end.
    pub(super) fn whole_tick(&self) -> Outlook {
        Outlook { limits: self.limits, time: self.dt, spin_cap: self.spin_cap() }
    }

    /// The parameters of a calm tick's one step. Rapier's own CCD is on only where the check after the step can't stand
    /// in for it: it stops a body in mid-step, for the one behind to drive into.
    pub(super) fn calm_step(&self, own: &IntegrationParameters, ccd: bool) -> IntegrationParameters {
        IntegrationParameters {
            dt: self.dt,
            max_ccd_substeps: if ccd { own.max_ccd_substeps } else { 0 },
            ..*own
        }
    }

    /// Whether the ticker keeps a pair solid. Soft bodies are left to Rapier.
    pub(super) fn is_solid(&self, world: View, pair: [ColliderHandle; 2]) -> bool {
        !pair.iter().any(|&one| world.is_soft(one)) && self.asks_for_ccd(world, pair)
    }

    /// Whether a pair may cause a cut. A ragdoll's or a vehicle's own parts do not, unless one is important.
    pub(super) fn may_cut(&self, world: View, pair: [ColliderHandle; 2]) -> bool {
        let is_own = |(a, b)| are_parts_of_one(world, [a, b]) && !self.has_important(world, pair);
        self.is_solid(world, pair)
            && !world.dynamic_parent(pair[0]).zip(world.dynamic_parent(pair[1])).is_some_and(is_own)
    }

    pub(super) fn is_important(&self, world: View, body: RigidBodyHandle) -> bool {
        self.overrides.is_important(world, self.settings, body)
    }

    pub(super) fn has_important(&self, world: View, pair: [ColliderHandle; 2]) -> bool {
        pair.into_iter()
            .filter_map(|one| world.colliders[one].parent())
            .any(|body| self.is_important(world, body))
    }

    /// Whether a pair collides and both of its bodies ask to be kept solid against the other.
    pub(super) fn asks_for_ccd(&self, world: View, pair: [ColliderHandle; 2]) -> bool {
        let allows = |own: usize| {
            let collider = &world.colliders[pair[own]];
            [self.overrides.body(collider.parent()).ccd, self.overrides.layers.of(collider)].into_iter().all(
                |ccd| match ccd {
                    Ccd::All => true,
                    Ccd::Level => world.is_level(pair[1 - own]),
                    Ccd::Off => false,
                },
            )
        };
        allows(0) && allows(1) && collide(world, self.hooks, pair)
    }
}
