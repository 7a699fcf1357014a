//! Where proxies are drawn. Whenever news or a change of mode would move a drawn pose, the difference is kept, and fades.

use super::dim::{self, parry::math::*};
use super::{ClientWorld, Entry, Tracker, View};
use crate::net::constants::{EXIT_RADII, FADE_TIME, LONGEST_FADE, NEAR};

/// How a body was drawn in the last frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    /// Without the error.
    pose: Pose,
    shift: Vector,
    turn: AngVector,
    pub(super) was_proxy: bool,
    /// Whether its timeline may now give another pose for that frame.
    pub(super) is_outdated: bool,
}

impl Look {
    fn at(pose: Pose) -> Self {
        Self { pose, shift: Vector::ZERO, turn: AngVector::default(), was_proxy: true, is_outdated: false }
    }

    pub(super) fn is_fading(&self) -> bool {
        self.is_outdated || self.shift != Vector::ZERO || self.turn != AngVector::default()
    }

    fn shown(&self) -> Pose {
        Pose::from_parts(self.pose.translation + self.shift, dim::rotation(self.turn) * self.pose.rotation)
    }

    /// Takes another pose, and goes on showing the same.
    fn rebase(&mut self, pose: Pose, metre: f32) {
        let shown = self.shown();
        let shift = shown.translation - pose.translation;
        *self = Self::at(pose);
        if shift.length() <= LONGEST_FADE * metre {
            (self.shift, self.turn) = (shift, dim::turn_between(pose.rotation, shown.rotation));
        }
    }

    fn fade(&mut self, seconds: f32, metre: f32) {
        let left = 1.0 / (1.0 + seconds / FADE_TIME);
        let is_seen = self.shift.length() > NEAR * metre || dim::spin_rate(self.turn) > NEAR;
        (self.shift, self.turn) =
            if is_seen { (self.shift * left, self.turn * left) } else { Default::default() };
    }
}

impl Entry {
    pub(super) fn start_looking_like_a_proxy(&mut self, world: &impl ClientWorld) {
        self.look = self
            .body
            .and_then(|body| world.drawn(body))
            .map(|pose| Look { is_outdated: true, ..Look::at(pose) });
    }

    fn pose_in(&self, view: &View, world: &impl ClientWorld) -> Option<Pose> {
        let present = self.state_at(view.present, world)?.pose;
        let tick = view.tick_for(present.translation);
        Some(if tick == view.present { present } else { self.state_at(tick, world)?.pose })
    }
}

impl Tracker {
    /// Works out a frame of `seconds`, which shows the tick `present`. The host has drawn all bodies where they are in the world.
    pub fn draw(&mut self, world: &mut impl ClientWorld, present: f64, seconds: f32) {
        let metre = world.timing().metre;
        let centre = self.players.first().and_then(|&player| world.drawn(player));
        let view = View {
            present,
            delay: self.pace.delay() as f32,
            centre: centre.map_or(Vector::ZERO, |pose| pose.translation),
            near: if centre.is_some() { self.radius * EXIT_RADII * metre } else { f32::INFINITY },
        };
        let last = std::mem::replace(&mut self.view, view);
        for id in self.moving.keys() {
            let (entry, is_proxy) = (&mut self.entries[id], self.proxies.contains_key(id));
            let (Some(body), None) = (entry.body, entry.left) else { continue };
            let mut look = entry.look;
            if is_proxy || look.is_some_and(|look| look.was_proxy) {
                let Some(pose) = entry.pose_in(&view, world) else { continue };
                let look = look.get_or_insert(Look::at(pose));
                if look.is_outdated {
                    look.rebase(entry.pose_in(&last, world).unwrap_or(pose), metre);
                }
                look.pose = pose;
            }
            if let Some(look) = &mut look {
                look.fade(seconds, metre);
                if let Some(pose) = world.drawn(body).filter(|_| !is_proxy) {
                    if look.was_proxy {
                        look.rebase(pose, metre);
                    }
                    *look = Look { pose, was_proxy: false, is_outdated: false, ..*look };
                }
                world.draw(body, look.shown());
            }
            entry.look = look.filter(|look| is_proxy || look.is_fading());
        }
    }

    /// What the last frame showed.
    pub fn view(&self) -> View {
        self.view
    }
}
