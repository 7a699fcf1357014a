//! Reads a pair's contacts from rapier.js.

use super::dim::kernel::engine::{Body, Collider, ContactSample, View};
use super::dim::kernel::pairs;
use super::dim::parry::math::Vector;
use super::mirror::Mirror;
use super::numbers::vector;
use crate::imports;
use crate::layout::Contacts;
use tickwright_kernel::Pair;

impl Mirror {
    /// `None` if the pair had none in its last step.
    pub(super) fn contacts(&self, [a, b]: Pair) -> Option<Contacts> {
        let mut found = Contacts::default();
        imports::contacts(a.index, b.index, self.last_step.prediction_distance(), &raw mut found)
            .then_some(found)
    }

    /// The pair in its last step, and the centre of its pressure.
    pub(in super::super) fn sample(&self, pair: Pair) -> Option<(ContactSample, Vector)> {
        let Contacts { mut impulse, gap, normal, point, is_hidden } = self.contacts(pair)?;
        let (normal, mut point) = (vector(normal), vector(point));
        if is_hidden != 0.0 {
            (impulse, point) = (self.momentum_given(pair, normal), self.collider(pair[0]).pose() * point);
        }
        // A contact that the solver left out keeps its impulse from some earlier step.
        if impulse > 0.0 && !pairs::collide(self, pair) {
            impulse = 0.0;
        }
        let parties = pair.map(|one| self.party(one));
        Some((ContactSample { parties, touching: impulse > 0.0 || gap <= 0.0, impulse, normal }, point))
    }

    /// An estimate of a pair's impulse, from the change in its bodies' momentum along the normal. Of two bodies, one may be
    /// held by something else, so the greater counts.
    fn momentum_given(&self, pair: Pair, normal: Vector) -> f32 {
        let given = |(collider, away): (_, Vector)| {
            let id = self.dynamic_parent(collider)?;
            imports::read_velocity(id.index);
            let body = self.body_ref(id);
            let acceleration = (body.force() + body.weight(self.gravity)) * body.inverse_mass();
            let unpushed = body.data.before_step.1.linear + acceleration * self.last_step.dt;
            Some((body.velocity_in_row().linear - unpushed).dot(away) * body.mass())
        };
        pair.into_iter().zip([-normal, normal]).filter_map(given).fold(0.0, f32::max)
    }
}
