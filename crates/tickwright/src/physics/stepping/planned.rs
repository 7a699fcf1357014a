//! Steps planned one by one: up to just short of a touch, through the blow, and on to the next.

use super::assemblies::has_limb;
use super::bounce::Bounce;
use super::correction::Correction;
use super::dim::rapier::prelude::*;
use super::dominance::Dominance;
use super::events::pair_impulse;
use super::fast_pairs::{FastPair, Surroundings, find_fast};
use super::forecast::{Findings, Forecast};
use super::joint_rate::JointRate;
use super::kinematic_ccd::KinematicCcd;
use super::pushes::is_push;
use super::rules::Rules;
use super::run::{Pace, Run, Span, retry_length};
use super::soft_ccd::SoftCcd;
use super::solver::{Demands, Solver, just_under};
use super::strain::Joints;
use super::survey::{MAX_TURN, Outlook, Survey};
use super::world::{View, WorldParts};

/// The shortest step, as a share of the tick.
const SHORTEST: f32 = 1.0 / 4096.0;

/// A run that is past its allowance finishes at this many steps a tick.
const LAST_STEPS: f32 = 4.0;

/// After a step has been taken back, each may be this many times as long as the one before.
const REGROWTH: f32 = 4.0;

/// Rapier's multibodies gain energy as they whip round, unless a substep turns them this many times less than a free body.
const MULTIBODY_SPIN: f32 = 4.0;

/// A body is in a vice between two that are each this many times as heavy. The solver's passes can't hold those apart.
const VICE: f32 = 8.0;

/// What is done to the world for one step, and undone after it.
#[derive(Default)]
struct Workarounds {
    correction: Correction,
    soft_ccd: SoftCcd,
    kinematic_ccd: KinematicCcd,
    dominance: Dominance,
    joint_rate: JointRate,
    bounce: Bounce,
}

pub(super) struct Planned {
    least: u32,
    most: u32,
    /// What it may cost, in plain steps of its bodies. Past that it takes only a few more.
    allowance: f32,
    /// Whether the contacts' impulses carry over to the next tick, as in the main world.
    keeps_contacts: bool,
    solver: Solver,
    tolerance: f32,
    /// Whether the last step brought a pair near.
    neared: bool,
    ended_on_blow: bool,
    /// The longest that the next step may be, since a longer one missed an impact.
    longest: f32,
    checked: bool,
    fast: Vec<FastPair>,
    /// The pairs that a calm tick leaves to their contacts.
    pushed: Vec<[ColliderHandle; 2]>,
    /// Pairs that an impact did not stop, as at a one-way platform or the back of a one-sided face.
    passing: Vec<[ColliderHandle; 2]>,
    /// Pairs that were deep in each other in the last step, with one side in a vice.
    crushed: Vec<[ColliderHandle; 2]>,
    workarounds: Workarounds,
}

impl Planned {
    pub(super) fn for_main_world(own: &IntegrationParameters, rules: Rules, least: u32) -> Self {
        Self {
            least,
            most: rules.settings.max_steps.max(least),
            allowance: f32::INFINITY,
            keeps_contacts: true,
            solver: Solver::warm(rules.dt / (least as usize * own.num_solver_iterations.max(1)) as f32),
            tolerance: rules.limits.tolerance,
            neared: false,
            ended_on_blow: false,
            longest: f32::INFINITY,
            checked: false,
            fast: Vec::new(),
            pushed: Vec::new(),
            passing: Vec::new(),
            crushed: Vec::new(),
            workarounds: Workarounds::default(),
        }
    }

    /// The same plan for a side world, with at `most` so many steps, the first of them no longer than `first_step`.
    pub(super) fn in_side_world(self, most: u32, first_step: f32, strained: bool) -> Self {
        let solver = Solver::fresh(self.solver.usual_substep, self.least == 1, strained);
        Self { most: most.max(self.least), keeps_contacts: false, solver, longest: first_step, ..self }
    }

    pub(super) fn within(self, allowance: f32) -> Self {
        Self { allowance, ..self }
    }

    /// Half the steps are free to be as short as they like, since most blows need only a few.
    fn has_free_steps(&self, taken: u32) -> bool {
        taken * 2 + 4 < self.most
    }

    /// The longest step that the pairs with an important body can stand. They may take all of `max_steps`, whatever the budget.
    fn important_stride(&self, world: View, rules: Rules, left: f32, taken: u32) -> f32 {
        // Two cars stay solid when it is the ragdolls on their bonnets that have used up the allowance.
        let has_limbs = self.allowance.is_finite() && !world.impulse_joints.is_empty();
        let is_between_cars = |pair: [ColliderHandle; 2]| {
            has_limbs && pair.iter().all(|&one| world.dynamic_parent(one).is_some()) && !has_limb(world, pair)
        };
        let strides = self
            .fast
            .iter()
            .filter(|fast| rules.has_important(world, fast.pair) || is_between_cars(fast.pair));
        let share = left / rules.settings.max_steps.saturating_sub(taken).max(1) as f32;
        strides.map(|fast| fast.stride.length).fold(f32::INFINITY, f32::min).max(share)
    }

    /// The length of the next step, and whether that is longer than its pairs can stand.
    fn length(&self, world: View, rules: Rules, left: f32, taken: u32, spin_rate: f32) -> (f32, bool) {
        let strides = self.fast.iter().map(|fast| fast.stride.length);
        let needed = strides.fold(left.min(self.longest), f32::min).max(rules.dt * SHORTEST);
        let mut wanted = needed
            .min(MAX_TURN / spin_rate)
            .min(rules.dt / self.least as f32)
            .min(self.solver.longest_step());
        if !world.impulse_joints.is_empty() && self.fast.iter().any(|fast| fast.stride.blow) {
            // A joint keeps only its last substep's impulse, so an impact's step has just one.
            wanted = wanted.min(just_under(self.solver.usual_substep));
        }
        // The steps that are not free share what is left of the tick.
        let spare = self.most.saturating_sub(taken).max(1);
        let shortest = if self.has_free_steps(taken) { rules.dt * SHORTEST } else { left / spare as f32 };
        let dt = wanted.max(shortest).min(left).min(self.important_stride(world, rules, left, taken));
        (dt, dt > needed)
    }
}

impl Pace for Planned {
    fn next(
        &mut self,
        world: &mut WorldParts,
        rules: Rules,
        survey: &mut Survey,
        outlook: Outlook,
        run: &mut Run,
    ) -> IntegrationParameters {
        let (own, left, has_joints) = (world.parameters, outlook.time, !world.impulse_joints.is_empty());
        survey.refresh(world.view(), outlook);
        let Surroundings { spin_rate, custom_shape } =
            find_fast(world.view(), rules, survey, left, &self.passing, &mut self.fast);
        if run.cost > self.allowance {
            self.most =
                self.most.min(run.steps + (left / rules.dt * LAST_STEPS).ceil() as u32).max(self.least);
        }
        self.checked = self.has_free_steps(run.steps);
        let ccd = custom_shape || !self.checked;
        let is_calm = |fast: &FastPair| {
            let [a, b] = fast.pair.map(|one| survey.mover(world.view(), one));
            a.zip(b)
                .is_some_and(|(a, b)| is_push(world.view(), world.narrow_phase, rules, fast.pair, [&a, &b]))
        };
        if self.keeps_contacts && run.steps == 0 && self.least == 1 && self.fast.iter().all(is_calm) {
            self.pushed.extend(self.fast.drain(..).map(|fast| fast.pair));
            return rules.calm_step(own, ccd);
        }

        if self.fast.iter().any(|fast| fast.stride.blow && self.crushed.contains(&fast.pair)) {
            self.solver.refine_fully();
        }
        let (mut dt, capped) = self.length(world.view(), rules, left, run.steps, spin_rate);
        let blow = capped || self.fast.iter().any(|fast| fast.stride.blow);
        // A pair that the last step brought near may be struck in this one, though it closes too little to be fast.
        let impact =
            std::mem::replace(&mut self.neared, self.fast.iter().any(|fast| !fast.stride.blow)) || blow;
        let ends_on_impact = impact && self.keeps_contacts && dt >= left * 0.99 && !capped;
        if ends_on_impact && !std::mem::replace(&mut self.ended_on_blow, true) {
            // The next tick would start from this step's impulses, and give the blow again.
            dt = left * 0.95;
        }
        self.longest = self.longest.max(dt * REGROWTH);
        run.capped |= capped;
        self.fast.iter().for_each(|fast| run.note_cut(fast.pair, fast.stride.closing_speed));

        let mut parameters = IntegrationParameters {
            dt,
            normalized_prediction_distance: rules.limits.prediction / own.length_unit,
            // A recycled pair may lack a contact that the plan counts on.
            contact_recycling: false,
            max_ccd_substeps: if ccd { own.max_ccd_substeps.min(1) } else { 0 },
            ..*own
        };
        let spin_rate = spin_rate.max(MULTIBODY_SPIN * fastest_link(world));
        self.solver.configure(&mut parameters, Demands { dt, impact, capped, has_joints, spin_rate });

        let Self { fast, solver, tolerance, workarounds: around, .. } = self;
        if blow {
            // Impulses that build up from substep to substep would keep the speed that undoes an overlap.
            let sliding = if solver.is_heavily_loaded() { &[] } else { &fast[..] };
            around.correction.before_step(world, sliding, *tolerance, &mut parameters);
        }
        if capped {
            fast.iter()
                .filter(|fast| fast.stride.length < dt)
                .for_each(|fast| around.soft_ccd.want(fast.pair));
            around.soft_ccd.lend(world, &parameters);
            around.kinematic_ccd.lend(world);
        }
        around.dominance.before_step(world, fast, dt);
        around.joint_rate.before_step(
            world,
            &parameters,
            solver.usual_substep,
            solver.is_refined().then_some(*tolerance),
        );
        around.bounce.before_step(world, fast, dt, solver.usual_substep);
        parameters
    }

    fn after_step(&mut self, world: &mut WorldParts) {
        let around = &mut self.workarounds;
        around.bounce.after_step(world);
        around.joint_rate.after_step(world);
        around.dominance.after_step(world);
        around.kinematic_ccd.take_back(world);
        around.soft_ccd.take_back(world);
        around.correction.after_step(world);

        self.crushed.clear();
        for &FastPair { pair, stride } in self.fast.iter().filter(|fast| fast.stride.gap < -self.tolerance) {
            let contacts = world.narrow_phase.contact_pair(pair[0], pair[1]);
            if contacts.is_some_and(|contacts| pair_impulse(contacts) > 0.0) {
                self.crushed.extend(pair.iter().any(|&one| is_in_a_vice(world, one)).then_some(pair));
            } else if stride.gap < -2.0 * self.tolerance && !self.passing.contains(&pair) {
                self.passing.push(pair);
            }
        }
    }

    fn is_planned(&self) -> bool {
        true
    }

    fn is_checked(&self) -> bool {
        self.checked
    }

    fn check(&self, world: &WorldParts, rules: Rules, forecast: &mut Forecast, span: Span) -> Findings {
        let joints = if span.whole && self.keeps_contacts { Joints::Flung } else { Joints::All };
        forecast.doubt(world.view(), &self.pushed);
        forecast.check(world, rules, span.end - span.start, joints, |_| false)
    }

    fn correction(&self) -> Option<&Correction> {
        Some(&self.workarounds.correction).filter(|correction| correction.is_active())
    }

    fn retries(&mut self, findings: &Findings, length: f32) -> bool {
        let refined = !findings.strained.is_empty() && self.solver.refine();
        self.longest = retry_length(&findings.missed, length).unwrap_or(self.longest);
        let retries = refined || !findings.missed.is_empty();
        if retries {
            self.solver.forget();
        }
        retries
    }
}

fn fastest_link(world: &WorldParts) -> f32 {
    let spin = |link: &MultibodyLink| super::dim::spin_rate(world.bodies[link.rigid_body_handle()].angvel());
    world.multibody_joints.multibodies().flat_map(Multibody::links).map(spin).fold(0.0, f32::max)
}

/// Whether the last step pushed on a collider's body from two that are much heavier, or immovable.
fn is_in_a_vice(world: &WorldParts, collider: ColliderHandle) -> bool {
    let view = world.view();
    let Some(body) = view.dynamic_parent(collider).map(|body| &view.bodies[body]) else { return false };
    let is_heavy =
        |one| view.dynamic_parent(one).is_none_or(|other| view.bodies[other].mass() > VICE * body.mass());
    let pairs = body.colliders().iter().flat_map(|&own| world.narrow_phase.contact_pairs_with(own));
    let jaws = pairs
        .filter(|pair| pair_impulse(pair) > 0.0 && (is_heavy(pair.collider1) || is_heavy(pair.collider2)));
    jaws.count() >= 2
}
