//! A Rapier world, its past and its game, as the kernel's tracker sees them.

use super::super::Ticker;
use super::Predicted;
use super::dim::kernel::net::{BodyFacts, ClientWorld, State, Timing};
use super::dim::rapier::prelude::*;
use super::engine::{Handle, Id};
use super::past::Past;
use super::states::{put_state, state_of};
use super::world::WorldParts;
use tickwright_kernel::BodyId;

pub(super) struct Client<'a, G> {
    pub(super) world: WorldParts<'a>,
    pub(super) dt: f32,
    pub(super) ticker: &'a mut Ticker,
    pub(super) past: &'a mut Past<G>,
    pub(super) game: &'a mut G,
    /// A copy of the game at a past tick, on which the server's data is tried.
    pub(super) trial: Option<(u64, G)>,
}

impl<G> Client<'_, G> {
    fn body(&self, body: BodyId) -> Option<&RigidBody> {
        self.world.bodies.get(body.handle())
    }
}

impl<G: Predicted> ClientWorld for Client<'_, G> {
    fn timing(&self) -> Timing {
        let parameters = self.world.parameters;
        Timing {
            dt: self.dt,
            metre: parameters.length_unit,
            max_speed: parameters.max_linear_velocity().abs(),
        }
    }

    fn state(&self, body: BodyId) -> Option<State> {
        self.body(body).map(state_of)
    }

    fn predicted(&self, body: BodyId, tick: u64) -> Option<State> {
        self.past.state(body.handle(), tick)
    }

    fn facts(&self, id: BodyId) -> Option<BodyFacts> {
        let body = self.body(id)?;
        let own_type = self.past.proxy_type(id.handle()).unwrap_or(body.body_type());
        Some(BodyFacts {
            is_dynamic: own_type.is_dynamic(),
            is_driven: own_type == RigidBodyType::KinematicPositionBased,
            may_be_proxy: !body.is_fixed()
                && body.soft_body().is_none()
                && self.world.multibody_joints.rigid_body_link(id.handle()).is_none(),
        })
    }

    fn centre_of_mass(&self, body: BodyId) -> Option<Vector> {
        self.body(body).map(RigidBody::local_center_of_mass)
    }

    fn reach(&self, body: BodyId) -> f32 {
        let each = self.body(body).into_iter().flat_map(RigidBody::colliders).filter_map(|&handle| {
            let collider = self.world.colliders.get(handle)?;
            let sphere = collider.shape().compute_bounding_sphere(collider.position_wrt_parent()?);
            Some(sphere.center().length() + sphere.radius())
        });
        each.fold(0.0, f32::max)
    }

    fn jointed(&self, body: BodyId, found: &mut Vec<BodyId>) {
        let ends = self.world.impulse_joints.attached_joints(body.handle()).flat_map(|(a, b, ..)| [a, b]);
        found.extend(ends.map(Handle::id).filter(|&other| other != body));
    }

    fn make_proxy(&mut self, body: BodyId) {
        if let Some(own) = self.world.bodies.get_mut(body.handle()) {
            self.past.make_proxy(body.handle(), own);
        }
    }

    fn make_simulated(&mut self, body: BodyId, state: &State) {
        if let Some(own) = self.world.bodies.get_mut(body.handle()) {
            self.past.make_simulated(body.handle(), own, state);
            self.world.refresh_colliders(body.handle(), self.world.parameters);
        }
    }

    fn put(&mut self, body: BodyId, state: &State) {
        if let Some(own) = self.world.bodies.get_mut(body.handle()) {
            put_state(own, state);
            self.world.refresh_colliders(body.handle(), self.world.parameters);
        }
    }

    fn pause(&mut self, body: BodyId) {
        if self.body(body).is_some_and(|own| own.is_enabled() && !own.is_sleeping()) {
            self.world.bodies.get_mut(body.handle()).into_iter().for_each(RigidBody::sleep);
        }
    }

    fn set_target(&mut self, body: BodyId, pose: Pose) {
        self.world
            .bodies
            .get_mut(body.handle())
            .into_iter()
            .for_each(|own| own.set_next_kinematic_position(pose));
    }

    fn is_news(&mut self, tick: u64, id: Option<u64>, data: &[u8]) -> bool {
        if self.trial.as_ref().is_none_or(|(own, _)| *own != tick) {
            self.trial = self.past.game(tick).map(|game| (tick, game.clone()));
        }
        self.trial.as_mut().is_some_and(|(_, game)| game.on_data(id, data))
    }

    fn deliver(&mut self, id: Option<u64>, data: &[u8]) {
        self.game.on_data(id, data);
    }

    fn drawn(&self, body: BodyId) -> Option<Pose> {
        self.ticker.pose(body.handle())
    }

    fn draw(&mut self, body: BodyId, pose: Pose) {
        self.ticker.draw_at(body.handle(), pose);
    }
}
