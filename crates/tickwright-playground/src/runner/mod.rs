//! Runs a scene and reads its world. This source is compiled once for each dimension.

mod figures;

use std::collections::{HashMap, HashSet};

use tickwright_scene::{Error, Scene};

use super::library::rapier::prelude::{Pose, RigidBody, RigidBodyHandle};
use super::library::{self, Party};
use super::{Stage, space};
use crate::looks::Looks;
use crate::run::{ASLEEP, BODY_NUMBERS, CUT, JUMPED, PRESENT, Pairs, Run, TickFacts};

struct Runner {
    stage: Stage,
    names: Vec<String>,
    places: HashMap<String, usize>,
    /// For each body, whether the last tick's actions put it somewhere.
    jumped: Vec<bool>,
}

pub fn start(scene: &Scene) -> Result<Box<dyn Run>, Error> {
    let names: Vec<_> = scene.bodies.iter().map(|body| body.name.clone()).collect();
    let (places, jumped) = (names.iter().cloned().zip(0..).collect(), vec![false; names.len()]);
    Ok(Box::new(Runner { stage: Stage::new(scene)?, names, places, jumped }))
}

impl Runner {
    fn bodies(&self) -> impl Iterator<Item = Option<(RigidBodyHandle, &RigidBody)>> {
        self.names.iter().map(|name| {
            let handle = self.stage.handle(name)?;
            Some((handle, self.stage.world.bodies.get(handle)?))
        })
    }

    fn poses(&self) -> Vec<Option<Pose>> {
        self.bodies().map(|body| body.map(|(_, body)| *body.position())).collect()
    }

    /// `measured` is in the scene's units.
    fn pairs(&self, measured: impl Iterator<Item = (Party, Party, f32)>) -> Pairs {
        let place = |party: Party| self.places.get(self.stage.name(party.body?)?).copied();
        let metre = self.stage.world.integration_parameters.length_unit;
        Pairs::new(measured.filter_map(|(a, b, value)| Some(([place(a)?, place(b)?], value / metre))))
    }
}

impl Run for Runner {
    fn tick(&mut self) {
        let before = self.poses();
        self.stage.prepare_tick();
        self.jumped = before.into_iter().zip(self.poses()).map(|(before, now)| before != now).collect();
        self.stage.tick();
    }

    fn state(&self, numbers: &mut Vec<f32>) -> TickFacts {
        let (world, report) = (&self.stage.world, self.stage.ticker.last_report());
        let grouped: HashSet<_> = report.grouped().iter().collect();
        for (body, &jumped) in self.bodies().zip(&self.jumped) {
            let Some((handle, body)) = body else {
                numbers.extend([0.0; BODY_NUMBERS]);
                continue;
            };
            let with_all = report.whole_world() && body.is_dynamic() && !body.is_sleeping();
            let flags = [
                (PRESENT, body.is_enabled()),
                (ASLEEP, body.is_dynamic() && body.is_sleeping()),
                (CUT, with_all || grouped.contains(&handle)),
                (JUMPED, jumped),
            ];
            numbers.extend(space::point(body.translation()));
            numbers.extend(space::quaternion(*body.rotation()));
            numbers.extend(space::point(body.linvel()));
            numbers.extend(space::spin(body.angvel()));
            numbers.push(flags.into_iter().filter(|&(_, set)| set).map(|(flag, _)| f32::from(flag)).sum());
        }
        let state = self.stage.state();
        TickFacts {
            steps: state.steps(),
            capped: state.capped(),
            whole_world: report.whole_world(),
            hash: format!("{:016x}", state.hash()),
            overlaps: self.pairs(library::overlaps(world).into_iter().map(|one| (one.a, one.b, one.depth))),
            cuts: self.pairs(report.cuts().iter().map(|cut| (cut.a, cut.b, cut.closing_speed))),
        }
    }

    fn looks(&self, scene: &Scene) -> Result<Looks, Error> {
        figures::looks(scene, &self.stage)
    }
}
