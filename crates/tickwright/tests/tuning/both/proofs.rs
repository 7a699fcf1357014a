//! The doctor's fixes, made in the live world and judged there.

use tickwright::tuning::{Doctor, Finding, Rule, Setting, Severity, Tuner};

use super::api::apply_fix;
use super::*;

impl Bench {
    pub(super) fn warnings(&mut self) -> Vec<Finding> {
        let all = Trial::new(&mut self.world, &self.ticker).doctor(&Doctor::default()).unwrap();
        all.into_iter().filter(|found| found.severity > Severity::Note).collect()
    }

    /// Makes every fix, after which there must be no warning. Gives the settings of the first finding of a rule.
    #[track_caller]
    pub(super) fn mend(&mut self, rule: Rule) -> Vec<Setting> {
        let found = self.warnings();
        for finding in &found {
            let proof = finding.proof.as_ref().unwrap_or_else(|| panic!("{finding}"));
            assert!(proof.after < proof.before && proof.cost > 0.0, "{finding}");
            proof.fixes.iter().for_each(|fix| apply_fix(fix, &mut self.world, &mut self.ticker).unwrap());
        }
        assert_eq!(self.warnings(), []);
        let first = found.iter().find(|found| found.rule == rule).unwrap_or_else(|| panic!("{found:#?}"));
        first.proof.iter().flat_map(|proof| &proof.fixes).map(|fix| fix.setting).collect()
    }

    /// `body1` is turned by a motor.
    fn wheel(speed: f32) -> Self {
        let mut bench = Self::space();
        let base = bench.world.bodies.insert(RigidBodyBuilder::fixed());
        let wheel = bench.add(at(0.0, 0.0), ColliderBuilder::ball(0.3).mass(10.0));
        let axle =
            GenericJointBuilder::new(JointAxesMask::LIN_AXES).motor_velocity(JointAxis::AngX, speed, 50.0);
        bench.world.impulse_joints.insert(base, wheel, axle, true);
        bench
    }
}

#[test]
fn a_stretching_chain_gets_steps_for_one_body_and_keeps_its_masses() {
    let mut bench = Bench::chain(&[1.0, 1.0, 500.0]);
    assert!(matches!(bench.mend(Rule::JointStretch)[..], [Setting::MinSteps(_)]));
    assert!(bench.run(300).body(3).translation().length() < 1.515);
}

#[test]
fn a_sinking_stack_gets_a_mass_since_nothing_else_helps() {
    let mut bench = Bench::stack(&[1.0, 400.0]);
    let [Setting::Mass(mass)] = bench.mend(Rule::SinkingStack)[..] else { panic!() };
    let bench = bench.run(120);
    assert!((bench.body(1).mass() / mass - 1.0).abs() < 1e-4 && bench.body(2).translation().y > 1.48);
}

#[test]
fn a_driven_wheel_is_freed_from_the_cap_on_spin() {
    let spin = |bench: Bench| spin_rate(bench.run(120).body(1));
    assert!(spin(Bench::wheel(100.0)) < 50.0);
    let mut bench = Bench::wheel(100.0);
    assert!(matches!(bench.mend(Rule::SpinCap)[..], [Setting::MaxSpin(_)]));
    assert!(spin(bench) > 99.0);
    assert!((spin(Bench::wheel(100.0).with(|all| all.max_spin(80.0))) - 80.0).abs() < 0.1);
    assert_eq!(Bench::wheel(40.0).warnings(), []);
    assert_eq!(Bench::wheel(100.0).with(|all| all.max_spin(20.0)).warnings(), []);
}

/// A ball's rate of spin, in either dimension.
fn spin_rate(body: &RigidBody) -> f32 {
    let speed = |arm: Vector| body.velocity_at_point(body.translation() + arm).length();
    speed(Vector::X).max(speed(Vector::Y))
}

#[test]
fn a_fast_shot_is_freed_from_the_cap_on_speed() {
    let mut bench = Bench::space();
    bench.add(at(0.0, 0.0).linvel(v(900.0, 0.0)), ColliderBuilder::ball(0.1));
    assert!(matches!(bench.mend(Rule::SpeedCap)[..], [Setting::MaxSpeed(_)]));
    assert!(bench.run(60).body(0).translation().x > 899.0);
}

#[test]
fn a_raised_cap_that_still_holds_a_body_is_no_cure() {
    let mut bench = Bench::space();
    bench.add(at(0.0, 0.0).linvel(v(9000.0, 0.0)), ColliderBuilder::ball(0.1));
    let found = bench.warnings().remove(0);
    assert!(found.rule == Rule::SpeedCap && found.proof.is_none(), "{found}");
}

#[test]
fn a_fix_is_not_credited_with_what_it_only_hides() {
    let found = Bench::range(900.0).with_body(0, BodySettings::default().ccd(Ccd::Off)).warnings();
    let capped = found.iter().find(|found| found.rule == Rule::SpeedCap).unwrap();
    assert!(capped.fix.contains("max_speed"), "{capped}");
}

#[test]
fn a_ball_that_stops_by_drag_on_level_ground_may_sleep() {
    let mut bench = Bench::floor();
    bench.add(at(0.0, 0.5).linvel(v(0.1, 0.0)).linear_damping(0.4), ColliderBuilder::ball(0.5));
    assert_eq!(bench.warnings(), []);
    assert!(bench.run(600).body(1).is_sleeping());
}

#[test]
fn each_of_many_chains_gets_its_fix() {
    let mut bench = Bench::default();
    let ceiling = bench.world.bodies.insert(RigidBodyBuilder::fixed());
    for x in (0..7).map(|place| place as f32 * 3.0) {
        let [link, load] = [(-0.5, 1.0), (-1.0, 300.0)]
            .map(|(y, mass)| bench.add(at(x, y), ColliderBuilder::ball(0.1).mass(mass)));
        for (above, below, anchor) in [(ceiling, link, v(x, -0.25)), (link, load, v(0.0, -0.25))] {
            let joint = GenericJointBuilder::new(JointAxesMask::LIN_AXES)
                .local_anchor1(anchor)
                .local_anchor2(v(0.0, 0.25));
            bench.world.impulse_joints.insert(above, below, joint, true);
        }
    }
    bench.mend(Rule::JointStretch);
}

#[test]
fn what_no_setting_cures_is_marked_as_not_proved() {
    let mut bench = Bench::range(300.0);
    bench.ticker.set_layer_ccd(Group::ALL, Ccd::Off);
    let found = bench.warnings().remove(0);
    assert!(found.proof.is_none() && found.to_string().ends_with("(not proved)"), "{found}");
}

#[test]
fn a_fix_prints_as_code_and_is_refused_for_a_body_that_is_gone() {
    let mut bench = Bench::range(300.0).with_body(0, BodySettings::default().ccd(Ccd::Level));
    let fix = bench.warnings().remove(0).proof.unwrap().fixes.remove(0);
    let code = "ticker.set_body_settings(body, ticker.body_settings(body).ccd(tickwright::Ccd::All))?;";
    assert_eq!(fix.code(), format!("{code} // for \"body0\""));
    bench.world.remove_body(bench.handle(0));
    let error = apply_fix(&fix, &mut bench.world, &mut bench.ticker).unwrap_err();
    assert!(error.to_string().contains("not in the world"), "{error}");
}

#[test]
fn the_tuner_stiffens_one_chain_and_not_the_crowd_around_it() {
    let mut bench = Bench::chain(&[1.0, 1.0, 100.0]);
    for place in 0..150 {
        bench.add(
            at(place as f32 + 5.0, 0.0).linvel(v(0.0, 1.0)).gravity_scale(0.0),
            ColliderBuilder::ball(0.2),
        );
    }
    let (trial, tuner) = (bench.trial(), Tuner::default().seconds(1.0).keep_hz());
    let [whole, local] = [tuner.clone(), tuner.fix_bodies()].map(|tuner| trial.tune(&tuner).unwrap());
    assert!(whole.fixes.is_empty() && local.fixes.len() == 1, "{local:?}");
    assert!(local.after.unwrap().work * 3 < whole.after.unwrap().work * 2, "{local:?} {whole:?}");
}
