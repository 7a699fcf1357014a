//! Brings the bodies of side worlds to the main world.

use super::dim::{self, parry::math::Pose};
use super::engine::{Body, BodyEdit, BodyState, MainWorld, View};
use super::events::Relay;
use super::groups::Groups;
use super::outcome::JournalEntry;
use super::workarounds::hold_out::HoldOut;
use super::workarounds::stale_contacts::forget_loads;
use crate::StepParameters;
use crate::constants::{AT_REST_SPEED, STALE_KICK, UNDISTURBED};
use crate::settings::TickContext;

/// The bodies that side worlds moved: each one's state after the tick, and for how long it has then been at rest.
pub(crate) struct Results(Vec<(BodyState, f32)>);

impl Results {
    /// `world` is as it was at the start of the tick.
    pub(crate) fn of<C>(world: &impl View, tick: TickContext, groups: &Groups<C>) -> Self {
        let mut moved = Vec::new();
        for (group, outcome) in groups.finished() {
            for end in &outcome.bodies {
                let body = world.body(end.body);
                let (moved_by, rest) = (distance(body, &end.pose), body.rest());
                // A side world wakes all that it holds. A sleeper that nothing moved there is left as it was.
                if body.is_sleeping()
                    && moved_by.max(distance(body, &a_tick_later(body, end, tick.dt)))
                        < tick.tolerance() / UNDISTURBED
                {
                    continue;
                }
                let is_still =
                    moved_by < AT_REST_SPEED * rest.speed * world.parameters().length_unit * tick.dt;
                moved.push((*end, if is_still && !group.crashing { rest.time + tick.dt } else { 0.0 }));
            }
        }
        Self(moved)
    }

    /// Readies the main world for its own steps, in which the groups take no part.
    pub(crate) fn hold_out<C>(
        &self,
        world: &mut impl MainWorld,
        dt: f32,
        groups: &Groups<C>,
        relay: &mut Relay,
        many_steps: bool,
    ) -> HoldOut {
        let ends = self.0.iter().map(|&(end, _)| end);
        let changes: Vec<_> =
            ends.clone().map(|end| (end.body, end.velocity - world.body(end.body).velocity())).collect();
        forget_loads(world, relay, &changes, STALE_KICK);
        let not_run = groups.all.iter().zip(&groups.outcomes).filter(|(_, outcome)| outcome.is_none());
        HoldOut::apply(
            world,
            not_run.flat_map(|(group, _)| group.members.iter().copied()),
            ends,
            dt,
            many_steps,
        )
    }

    pub(crate) fn write_back<C>(
        self,
        world: &mut impl MainWorld,
        parameters: &StepParameters,
        groups: &Groups<C>,
    ) {
        for (BodyState { body, pose, velocity }, rested) in self.0 {
            world.edit(body, BodyEdit::Pose(pose));
            world.edit(body, BodyEdit::Velocity(velocity));
            world.edit(body, BodyEdit::RestTime(rested));
            world.edit(body, BodyEdit::Wake);
            world.refresh_colliders(body, parameters);
        }
        for (_, outcome) in groups.finished() {
            outcome.joints.iter().for_each(|&(joint, load)| world.set_joint_load(joint, load));
            for entry in &outcome.journal {
                if let JournalEntry::Ending { event, .. } = entry
                    && let Some(body) = event.a.body
                {
                    world.edit(body, BodyEdit::Disable);
                }
            }
        }
    }
}

/// How far any point of a body is from where `pose` would put it.
fn distance(body: impl Body, pose: &Pose) -> f32 {
    let turn = dim::spin_rate(dim::turn_between(body.pose().rotation, pose.rotation));
    pose.translation.distance(body.pose().translation) + turn * body.radius()
}

fn a_tick_later(body: impl Body, BodyState { pose, velocity, .. }: &BodyState, dt: f32) -> Pose {
    let (centre, turn) = (pose * body.local_center_of_mass(), dim::rotation(velocity.angular * dt));
    Pose::from_parts(
        turn * (pose.translation - centre) + (centre + velocity.linear * dt),
        turn * pose.rotation,
    )
}
