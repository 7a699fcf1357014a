//! `not-finite`, `no-mass` and `scale`.

use super::super::Map;
use super::dim::{self, rapier::prelude::*};
use super::trial::{length, size};
use super::{Finding, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// The sizes in metres, of the middle one of the dynamic bodies, that Rapier's tolerances suit.
const SUITABLE_SIZES: [f32; 2] = [0.005, 20.0];

pub(super) struct Numbers {
    /// Each body that went wrong: what of it, and in which tick.
    broken: Map<RigidBodyHandle, (&'static str, u64)>,
    scale: Option<Finding>,
}

impl Numbers {
    pub(super) fn new(run: &TrialRun) -> Self {
        let mut numbers = Self { broken: Map::default(), scale: scale(run) };
        numbers.before_tick(run);
        numbers
    }
}

impl RuleCheck for Numbers {
    fn before_tick(&mut self, run: &TrialRun) {
        for (handle, body) in run.world.bodies.iter() {
            let parts = [
                ("pose", body.position().is_finite()),
                ("velocity", body.linvel().is_finite() && dim::spin_rate(body.angvel()).is_finite()),
                ("force", body.user_force().is_finite() && dim::spin_rate(body.user_torque()).is_finite()),
                ("mass", body.mass().is_finite()),
            ];
            if let Some((part, _)) = parts.into_iter().find(|(_, finite)| !finite) {
                self.broken.entry(handle).or_insert((part, run.ticks));
            }
        }
    }

    fn after_tick(&mut self, run: &TrialRun, report: &Report, _: &mut Readings) {
        for &body in report.not_finite() {
            let has_motion = run.world.bodies.get(body).is_some_and(RigidBody::is_enabled);
            self.broken.entry(body).or_insert((if has_motion { "collider" } else { "motion" }, run.ticks));
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let broken = self.broken.iter().map(|(&body, &(part, tick))| {
            let name = run.name(body);
            let source = if run.world.gravity.is_finite() {
                "what the game writes to it"
            } else {
                "the world's gravity"
            };
            Finding {
                proof: None,
                rule: Rule::NotFinite,
                severity: Severity::Error,
                message: format!("the {part} of `{name}` is not finite after {tick} ticks"),
                fix: format!(
                    "check {source}: a division by zero, a zero vector that was normalized, or a huge force"
                ),
                bodies: vec![name],
                value: 1.0,
                limit: 0.0,
                unit: "bodies",
            }
        });
        broken.chain(self.scale.clone()).chain(massless(run)).collect()
    }
}

/// Rapier weighs a new body in its first step.
fn massless(run: &TrialRun) -> impl Iterator<Item = Finding> {
    let is_massless = |&(handle, body): &(RigidBodyHandle, &RigidBody)| {
        let is_free =
            body.soft_body().is_none() && run.world.multibody_joints.rigid_body_link(handle).is_none();
        run.ticks > 0 && body.is_dynamic() && body.is_enabled() && body.mass() == 0.0 && is_free
    };
    run.world.bodies.iter().filter(is_massless).map(|(body, _)| Finding {
        proof: None,
        rule: Rule::NoMass,
        severity: Severity::Warning,
        message: format!(
            "`{}` is dynamic and has no mass, so it neither falls nor gives way",
            run.name(body)
        ),
        fix: "give it a collider with a density or an `additional_mass`, or make it fixed".into(),
        bodies: vec![run.name(body)],
        value: 0.0,
        limit: 0.0,
        unit: "kg",
    })
}

fn scale(run: &TrialRun) -> Option<Finding> {
    let dynamic = run.world.bodies.iter().filter(|(_, body)| body.is_dynamic());
    let mut sizes: Vec<_> = dynamic.map(|(handle, body)| (handle, size(&run.world, body))).collect();
    sizes.retain(|(_, size)| size.is_finite() && *size > 0.0);
    sizes.sort_by(|a, b| a.1.total_cmp(&b.1));
    let &(body, size) = sizes.get(sizes.len() / 2)?;
    let (metres, name) = (size / run.unit(), run.name(body));
    let limit = metres.clamp(SUITABLE_SIZES[0], SUITABLE_SIZES[1]);
    let gravity = run.world.gravity.length();
    // Ships are that large in earnest, and a bullet that small.
    let plausible = if metres > limit {
        DIM == 3 && gravity < 30.0 * run.unit()
    } else {
        run.world.bodies[body].linvel().length() > 10.0 * run.unit()
    };
    let unit = if metres > limit { size.round() } else { size * 10.0 };
    (metres != limit).then(|| Finding {
        proof: None,
        rule: Rule::Scale,
        severity: Severity::warning_if(!plausible),
        message: format!(
            "a typical body, `{name}`, is {} across, and the tolerances suit {} to {}",
            length(metres),
            length(SUITABLE_SIZES[0]),
            length(SUITABLE_SIZES[1])
        ),
        fix: if metres > limit {
            format!("if these are pixels, set length_unit to the pixels in a metre, such as {unit}, and gravity to {:.0}", unit * 9.81)
        } else {
            format!("set length_unit to {unit:.4}, so that the tolerances shrink with the bodies")
        },
        bodies: vec![name],
        value: metres,
        limit,
        unit: "m",
    })
}
