//! Plays a game in one way, and measures what its bodies do.

use super::api::{Report, Snapshot, Ticker, rapier::prelude::*};
use super::{Game, REACH, SMALL_STEPS, WALL};
use tickwright::{Policy, Settings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Runner {
    Rapier,
    RapierWithCcdFlags,
    SmallSteps,
    Ticker(Policy),
}

#[derive(Default)]
pub(super) struct Outcome {
    /// The most that the energy rose from any earlier low, leaving out what the game put in.
    pub(super) energy_gained: f32,
    /// Of all the bodies but the bystanders, in newtons.
    pub(super) weight: f32,
    /// The widest gap between a joint's anchors.
    pub(super) stretch: f32,
    /// The first body that went through the floor or a wall.
    pub(super) leak: Option<String>,
    /// Each bystander's place and velocity after each tick.
    bystanders: Vec<(Vector, Vector)>,
}

impl Outcome {
    /// The most that the bystanders' places, and their velocities, differ from those in another run.
    pub(super) fn bystanders_apart_from(&self, other: &Self) -> (f32, f32) {
        let apart = self
            .bystanders
            .iter()
            .zip(&other.bystanders)
            .map(|(a, b)| (a.0.distance(b.0), a.1.distance(b.1)));
        apart.fold((0.0, 0.0), |most, one| (most.0.max(one.0), most.1.max(one.1)))
    }
}

pub(super) fn run(mut game: Game, runner: Runner) -> Outcome {
    let policy = match runner {
        Runner::Ticker(policy) => Some(policy),
        Runner::SmallSteps => Some(Policy::Fixed(SMALL_STEPS / game.hz)),
        // Rapier's own step panics when a ball rolls on voxels. This is that step, with the panic avoided.
        _ => game.has_voxels.then_some(Policy::Fixed(1)),
    };
    let settings =
        Settings::builder().smooth_seams(game.smooths_seams && matches!(runner, Runner::Ticker(_)));
    let mut ticker = policy.map(|policy| Ticker::new(settings.policy(policy).build().unwrap()));
    let (mut outcome, mut surplus, hooks) = (Outcome::default(), 0.0_f32, game.hooks);
    // The bodies whose centres are past a surface, and those that no longer count: over a wall, or let through by Rapier.
    let (mut out, mut gone) = (Vec::new(), Vec::new());
    let is_out = |body: &RigidBody, by: f32| {
        let place = game.frame.inverse_transform_point(body.center_of_mass());
        place.x.abs() > WALL + by || place.y < -by
    };
    for tick in 0..game.ticks {
        let world = &mut game.world;
        game.script.iter().filter(|(due, _)| *due == tick).for_each(|(_, action)| action(world));
        if runner == Runner::RapierWithCcdFlags {
            world.bodies.iter_mut().for_each(|(_, body)| body.enable_ccd(true));
        }
        let (before, gap_before) = (energies(world, &game.bystanders), stretch(world));
        let last_report = ticker.as_ref().map(|ticker| ticker.last_report().clone());
        let start = matches!(runner, Runner::Ticker(_)).then(|| Ticker::default().save(world));
        match &mut ticker {
            Some(ticker) => _ = ticker.tick_with(world, hooks, &()),
            None => world.step_with_events(hooks, &()),
        }
        let reports = [last_report, ticker.as_ref().map(|ticker| ticker.last_report().clone())];
        let was_cut =
            |body| reports.iter().flatten().any(|one| one.whole_world() || one.grouped().contains(&body));
        // For the bodies that were cut and for the rest apart: Rapier's step may add to one what it takes from the other.
        let gains = |world: &PhysicsWorld| {
            let mut gains = [0.0; 2];
            for ((body, after), (_, before)) in energies(world, &game.bystanders).into_iter().zip(&before) {
                gains[usize::from(was_cut(body))] += after - before;
            }
            gains
        };
        let mut gain: f32 = gains(world).iter().sum();
        if let Some(start) = start.as_ref().filter(|_| gain > 0.05) {
            let rapiers = |fresh| gains(&after_rapiers_step(start, hooks, fresh)).map(|gain| gain.max(0.0));
            let [rest, cut] = rapiers(false);
            let fresh =
                if reports[0].as_ref().is_some_and(Report::is_cut) { rapiers(true)[1] } else { f32::MAX };
            gain -= (rest + cut.min(fresh)).min(gain);
        }
        let is_driven = game.driven.iter().any(|&(from, to)| (from..=to + 1).contains(&tick));
        surplus = if is_driven { 0.0 } else { (surplus + gain).max(0.0) };
        outcome.energy_gained = outcome.energy_gained.max(surplus);
        let gap = stretch(world);
        let is_ours = |start| gap > stretch(&after_rapiers_step(start, hooks, false)) * 1.001;
        if gap > outcome.stretch.max(gap_before) && start.as_ref().is_none_or(is_ours) {
            outcome.stretch = gap;
        }
        let state = |&body: &RigidBodyHandle| (world.bodies[body].translation(), world.bodies[body].linvel());
        outcome.bystanders.extend(game.bystanders.iter().map(state));
        for (handle, body) in players(world, &game.bystanders) {
            let place = game.frame.inverse_transform_point(body.center_of_mass());
            if place.abs().max_element() > REACH - 6.0 {
                gone.push(handle);
            } else if is_out(body, 0.0) && !out.contains(&handle) {
                out.push(handle);
                let is_cut = |ticker: &Ticker| {
                    ticker
                        .last_report()
                        .cuts()
                        .iter()
                        .any(|cut| [cut.a.body, cut.b.body].contains(&Some(handle)))
                };
                let by_rapier = |start| is_out(&after_rapiers_step(start, hooks, false).bodies[handle], 0.0);
                if !ticker.as_ref().is_some_and(is_cut) && start.as_ref().is_some_and(by_rapier) {
                    gone.push(handle);
                }
            }
            if !is_out(body, 0.0) {
                out.retain(|&other| other != handle);
            } else if is_out(body, 0.1) && !gone.contains(&handle) {
                let contents = &game.contents;
                outcome.leak.get_or_insert_with(|| {
                    format!("{handle:?} is at {place} in tick {tick}, among {contents}")
                });
            }
        }
    }
    outcome.weight = players(&game.world, &game.bystanders).map(|(_, body)| body.mass() * 9.81).sum();
    outcome
}

/// The world after Rapier's own step from the start of one of the ticker's ticks. That step has faults of its own in some
/// states, as when a multibody whips round or a heavy body rests on a bullet, and a crash that Rapier misses can lead to one.
/// With `fresh` contacts, bad impulses that the ticker has left on them are no excuse.
fn after_rapiers_step(start: &Snapshot, hooks: &dyn PhysicsHooks, fresh: bool) -> PhysicsWorld {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    ticker.restore(&mut world, start);
    let mut ticker =
        Ticker::new(Settings::builder().policy(Policy::Fixed(1)).smooth_seams(false).build().unwrap());
    if fresh {
        let dt = std::mem::take(&mut world.integration_parameters.dt);
        world.colliders.iter_mut().for_each(|(_, collider)| collider.set_sensor(true));
        world.step();
        world.colliders.iter_mut().for_each(|(_, collider)| collider.set_sensor(false));
        world.integration_parameters.dt = dt;
    }
    ticker.tick_with(&mut world, hooks, &());
    world
}

fn players<'a>(
    world: &'a PhysicsWorld,
    bystanders: &'a [RigidBodyHandle],
) -> impl Iterator<Item = (RigidBodyHandle, &'a RigidBody)> {
    world.bodies.iter().filter(|(handle, body)| body.is_dynamic() && !bystanders.contains(handle))
}

fn energies(world: &PhysicsWorld, bystanders: &[RigidBodyHandle]) -> Vec<(RigidBodyHandle, f32)> {
    let of = |(handle, body): (_, &RigidBody)| {
        // The velocity on a multibody's rigid body is a step old.
        let velocity = world.multibody_joints.rigid_body_link(handle).and_then(|link| {
            let multibody = world.multibody_joints.get_multibody(link.multibody)?;
            let (jacobian, speeds) = (multibody.body_jacobian(link.id), multibody.generalized_velocity());
            (jacobian.ncols() == speeds.len())
                .then(|| RigidBodyVelocity::from_slice((jacobian * speeds).as_slice()))
        });
        velocity.unwrap_or(*body.vels()).kinetic_energy(body.mass_properties())
            - body.mass() * body.gravity_scale() * world.gravity.dot(body.center_of_mass())
    };
    players(world, bystanders).map(|player| (player.0, of(player))).collect()
}

fn stretch(world: &PhysicsWorld) -> f32 {
    let joints = world.impulse_joints.iter().map(|(_, joint)| joint);
    let gap = |joint: &ImpulseJoint| {
        let anchor = |body: RigidBodyHandle, frame: Pose| world.bodies[body].position() * frame.translation;
        anchor(joint.body1(), joint.data.local_frame1)
            .distance(anchor(joint.body2(), joint.data.local_frame2))
    };
    joints
        .filter(|joint| joint.data.locked_axes.contains(JointAxesMask::LIN_AXES))
        .map(gap)
        .fold(0.0, f32::max)
}
