//! Runs a scene or a recording, and reads its world. This source is compiled once for each dimension.

mod figures;
mod play;
mod recorded;
mod recorded_figures;
mod scripted;

use std::collections::HashSet;

use tickwright::tuning::Finding;
use tickwright_scene::Scene;

use super::library::rapier::prelude::{AngVector, Pose, Vector};
use super::library::{self, Party};
use super::space;
use crate::Failure;
use crate::looks::Looks;
use crate::run::{ASLEEP, BODY_NUMBERS, CUT, JUMPED, PRESENT, Pairs, Run, TickData};
use crate::source::Source;
use crate::tweaks::Tweaks;
use play::{Owner, Play};

struct Runner {
    play: Box<dyn Play>,
    /// For each figure, whether it was put somewhere before the last tick.
    jumped: Vec<bool>,
}

pub fn start(source: Source, tweaks: Tweaks) -> Result<Box<dyn Run>, Failure> {
    let play: Box<dyn Play> = match source {
        Source::Scene(scene) => Box::new(scripted::Scripted::new(*scene, &tweaks)?),
        Source::Recording(recording) => Box::new(recorded::Recorded::new(recording, tweaks)?),
    };
    Ok(Box::new(Runner { jumped: vec![false; play.figures()], play }))
}

impl Runner {
    fn owners(&self) -> impl Iterator<Item = Option<Owner>> {
        (0..self.play.figures()).map(|place| self.play.owner(place))
    }

    fn poses(&self) -> Vec<Option<Pose>> {
        self.owners().map(|owner| owner?.pose(self.play.world())).collect()
    }

    /// `measured` is in the world's units.
    fn pairs(&self, measured: impl Iterator<Item = (Party, Party, f32)>) -> Pairs {
        let place = |party: Party| self.play.place(Owner::new(party.body, party.collider));
        let metre = self.play.world().integration_parameters.length_unit;
        Pairs::new(measured.filter_map(|(a, b, value)| Some(([place(a)?, place(b)?], value / metre))))
    }
}

impl Run for Runner {
    fn scene(&self) -> &Scene {
        self.play.scene()
    }

    fn figures(&self) -> usize {
        self.play.figures()
    }

    fn tick(&mut self) {
        let before = self.poses();
        self.play.prepare_tick();
        self.jumped = before.into_iter().zip(self.poses()).map(|(before, now)| before != now).collect();
        self.play.tick();
    }

    fn state(&self, numbers: &mut Vec<f32>) -> TickData {
        let (world, report) = (self.play.world(), self.play.report());
        let grouped: HashSet<_> = report.grouped().iter().copied().map(Owner::Body).collect();
        for (owner, &jumped) in self.owners().zip(&self.jumped) {
            let Some((owner, pose)) = owner.and_then(|owner| Some((owner, owner.pose(world)?))) else {
                numbers.extend([0.0; BODY_NUMBERS]);
                continue;
            };
            let body = owner.body(world);
            let asleep = body.filter(|body| body.is_dynamic()).map(|body| body.is_sleeping());
            let flags = [
                (PRESENT, body.is_none_or(|body| body.is_enabled())),
                (ASLEEP, asleep == Some(true)),
                (CUT, (report.whole_world() && asleep == Some(false)) || grouped.contains(&owner)),
                (JUMPED, jumped),
            ];
            numbers.extend(space::point(pose.translation));
            numbers.extend(space::quaternion(pose.rotation));
            numbers.extend(space::point(body.map_or(Vector::ZERO, |body| body.linvel())));
            numbers.extend(space::spin(body.map_or(AngVector::default(), |body| body.angvel())));
            numbers.push(flags.into_iter().filter(|&(_, set)| set).map(|(flag, _)| f32::from(flag)).sum());
        }
        TickData {
            steps: if report.tick() == 0 { 0 } else { report.steps() },
            capped: report.capped(),
            whole_world: report.whole_world(),
            hash: format!("{:016x}", library::state_hash(&world.bodies)),
            overlaps: self.pairs(library::overlaps(world).into_iter().map(|one| (one.a, one.b, one.depth))),
            cuts: self.pairs(report.cuts().iter().map(|cut| (cut.a, cut.b, cut.closing_speed))),
            verdict: self.play.verdict(),
        }
    }

    fn looks(&mut self) -> Result<Looks, Failure> {
        self.play.looks()
    }

    fn doctor(&self) -> Result<Vec<Finding>, Failure> {
        self.play.doctor()
    }
}
