//! Runs a scene or a recording, and reads its world. This source is compiled once for each dimension.

mod figures;
mod play;
mod recorded;
mod recorded_figures;
mod scripted;

use std::collections::HashSet;

use tickwright::tuning::Finding;
use tickwright_scene::Scene;

use super::library::rapier::prelude::{AngVector, PhysicsWorld, Pose, RigidBodyHandle, Vector};
use super::library::{self, Party, Profiler};
use super::{Stage, space};
use crate::Failure;
use crate::looks::Looks;
use crate::run::{ASLEEP, BODY_NUMBERS, CUT, JUMPED, JointEnd, MAX_JOINTS, PRESENT, Pairs, Run, TickData};
use crate::source::Source;
use crate::tweaks::Tweaks;
use play::{Owner, Play};

struct Runner {
    play: Box<dyn Play>,
    /// For each figure, whether it was put somewhere before the last tick.
    jumped: Vec<bool>,
    first_tick: u64,
    /// As they were last told.
    joints: Vec<[JointEnd; 2]>,
}

pub fn start(source: Source, tweaks: Tweaks) -> Result<Box<dyn Run>, Failure> {
    let play: Box<dyn Play> = match source {
        Source::Scene(scene) => Box::new(scripted::Scripted::new(*scene, &tweaks)?),
        Source::Recording(recording) => Box::new(recorded::Recorded::new(recording, tweaks)?),
    };
    let first_tick = play.seen().ticker.ticks();
    Ok(Box::new(Runner { jumped: vec![false; play.figures()], first_tick, joints: Vec::new(), play }))
}

impl Runner {
    fn world(&self) -> &PhysicsWorld {
        &self.play.seen().world
    }

    /// A tick that is only shown has no counted work.
    fn cost(&mut self) -> Option<f64> {
        if self.play.is_shown() {
            return None;
        }
        let (Stage { world, ticker, .. }, mut profiler) = (self.play.stage(), Profiler::default());
        profiler.add(world, ticker.last_report());
        Some(profiler.profile(&[""; 0], |_| String::new()).cost.into())
    }

    fn changed_joints(&mut self) -> Option<Vec<[JointEnd; 2]>> {
        let world = self.world();
        let end = |body: RigidBodyHandle, anchor: Vector| match self.play.place(Owner::Body(body)) {
            Some(place) => JointEnd { body: Some(place), anchor: space::point(anchor) },
            None => JointEnd { body: None, anchor: space::point(world.bodies[body].position() * anchor) },
        };
        let enabled = world.impulse_joints.iter().filter(|(_, joint)| joint.data.is_enabled());
        let ends = enabled.map(|(_, joint)| {
            [end(joint.body1(), joint.data.local_anchor1()), end(joint.body2(), joint.data.local_anchor2())]
        });
        let is_finite = |ends: &[JointEnd; 2]| ends.iter().flat_map(|end| end.anchor).all(f32::is_finite);
        let now: Vec<_> = ends.filter(is_finite).take(MAX_JOINTS).collect();
        (now != self.joints).then(|| {
            self.joints.clone_from(&now);
            now
        })
    }

    fn owners(&self) -> impl Iterator<Item = Option<Owner>> {
        (0..self.play.figures()).map(|place| self.play.owner(place))
    }

    fn poses(&self) -> Vec<Option<Pose>> {
        self.owners().map(|owner| owner?.pose(self.world())).collect()
    }

    /// `measured` is in the world's units.
    fn pairs(&self, measured: impl Iterator<Item = (Party, Party, f32)>) -> Pairs {
        let place = |party: Party| self.play.place(Owner::new(party.body, party.collider));
        let metre = self.world().integration_parameters.length_unit;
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

    fn losses(&self) -> &[String] {
        self.play.losses()
    }

    fn ticks(&self) -> u64 {
        self.play.seen().ticker.ticks()
    }

    fn is_shown(&self) -> bool {
        self.play.is_shown()
    }

    fn prepare_tick(&mut self) -> Result<(), Failure> {
        let before = self.poses();
        self.play.prepare_tick()?;
        self.jumped = before.into_iter().zip(self.poses()).map(|(before, now)| before != now).collect();
        Ok(())
    }

    fn tick(&mut self) {
        self.play.stage().tick();
    }

    fn state(&mut self, numbers: &mut Vec<f32>) -> TickData {
        let (verdict, cost, joints) = (self.play.verdict(), self.cost(), self.changed_joints());
        let (world, report) = (self.world(), self.play.seen().ticker.last_report());
        let is_start = report.tick() == self.first_tick;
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
            steps: if is_start { 0 } else { report.steps() },
            capped: report.capped(),
            whole_world: report.whole_world(),
            hash: format!("{:016x}", library::state_hash(&world.bodies)),
            overlaps: self.pairs(library::overlaps(world).into_iter().map(|one| (one.a, one.b, one.depth))),
            cuts: self.pairs(report.cuts().iter().map(|cut| (cut.a, cut.b, cut.closing_speed))),
            cost: cost.filter(|_| !is_start),
            joints,
            verdict,
        }
    }

    fn looks(&mut self) -> Result<Looks, Failure> {
        self.play.looks()
    }

    fn doctor(&self) -> Result<Vec<Finding>, Failure> {
        self.play.doctor()
    }
}
