//! For each rule: a world that trips it, a near twin that does not, and the first with the proposed fix.

use tickwright::tuning::{Doctor, Finding, Rule, Severity};

use super::*;

fn findings(trial: Trial) -> Vec<Finding> {
    trial.doctor(&Doctor::default().without_proofs()).unwrap()
}

#[track_caller]
fn trips(bench: Bench, rule: Rule, severity: Severity, culprit: &str) -> Finding {
    let all = findings(bench.trial());
    let found = all
        .iter()
        .find(|found| (found.rule, found.severity) == (rule, severity) && found.message.contains(culprit));
    found.unwrap_or_else(|| panic!("no {severity} {rule} on {culprit} in {all:#?}")).clone()
}

#[track_caller]
fn spared(bench: Bench, rule: Rule) {
    let all = findings(bench.trial());
    assert!(all.iter().all(|found| found.rule != rule && found.severity == Severity::Note), "{all:#?}");
}

#[test]
fn tunnelling() {
    let debris = BodySettings::default().ccd(Ccd::Level);
    let passes = |bench: Bench| bench.run(10).body(0).translation().x > 5.0;
    let faulty = || Bench::range(300.0).with_body(0, debris);
    let found = trips(faulty(), Rule::Tunnelling, Severity::Warning, "body0");
    assert!(
        (found.value - 5.0).abs() < 0.01 && found.limit == 0.02 && found.fix.contains("ccd of `body0`"),
        "{found:?}"
    );
    assert!(passes(faulty()) && !passes(Bench::range(300.0)));
    spared(Bench::range(300.0), Rule::Tunnelling);
    spared(Bench::range(300.0).with_body(0, debris.max_speed(0.6)), Rule::Tunnelling);

    let mut wide = faulty();
    let shot = wide.handle(0);
    wide.world.bodies[shot].set_translation(v(-7.0, 0.6), true);
    spared(wide, Rule::Tunnelling);

    let mut by_layer = Bench::range(300.0);
    by_layer.ticker.set_layer_ccd(Group::ALL, Ccd::Off);
    assert!(trips(by_layer, Rule::Tunnelling, Severity::Warning, "body0").fix.contains("layer"));
}

#[test]
fn tunnelling_under_plain_counts_on_rapier_s_own_ccd() {
    let plain = || Bench::range(300.0).under(Policy::Plain);
    assert!(trips(plain(), Rule::Tunnelling, Severity::Warning, "body1").fix.contains("local"));
    let mut walled = plain();
    let plate = walled.handle(1);
    walled.world.bodies[plate].set_body_type(RigidBodyType::Fixed, true);
    spared(walled, Rule::Tunnelling);
}

#[test]
fn needless_ccd() {
    let flagged = |speed, flag| {
        let mut bench = Bench::space().under(Policy::Plain);
        bench.add(at(0.0, 0.0).linvel(v(speed, 0.0)).ccd_enabled(flag), ColliderBuilder::ball(0.5));
        bench
    };
    trips(flagged(1.0, true), Rule::NeedlessCcd, Severity::Note, "body0");
    spared(flagged(90.0, true), Rule::NeedlessCcd);
    spared(flagged(1.0, false), Rule::NeedlessCcd);
    trips(flagged(90.0, true).under(Policy::Local), Rule::NeedlessCcd, Severity::Note, "local");
    trips(Bench::stack(&[1.0]).under(Policy::Fixed(4)), Rule::NeedlessCcd, Severity::Note, "4 steps");
    spared(Bench::range(3.0).under(Policy::Fixed(4)), Rule::NeedlessCcd);
}

#[test]
fn mass_ratio() {
    let found =
        trips(Bench::stack(&[1.0, 500.0]), Rule::MassRatio, Severity::Warning, "`body2` rests on `body1`");
    assert!(found.value.round() == 500.0 && found.fix.contains("to 50.0"), "{found:?}");
    spared(Bench::stack(&[50.0, 500.0]), Rule::MassRatio);
    spared(Bench::stack(&[500.0, 1.0]), Rule::MassRatio);
    trips(Bench::stack(&[1.0, 12.0]), Rule::MassRatio, Severity::Note, "body2");
    trips(Bench::chain(&[1.0, 1.0, 200.0]), Rule::MassRatio, Severity::Warning, "jointed");
}

#[test]
fn sinking_stack() {
    // No two neighbours are over ten to one.
    let found = trips(
        Bench::stack(&[1.0, 1.0, 10.0, 90.0]),
        Rule::SinkingStack,
        Severity::Warning,
        "`body1` and `body2`",
    );
    let mass: f32 = found.fix.split([' ', ',']).find_map(|word| word.parse().ok()).unwrap();
    let top = |masses| Bench::stack(masses).run(180).body(4).translation().y;
    let cured = [mass, mass, 10.0, 90.0];
    assert!(top(&[1.0, 1.0, 10.0, 90.0]) < 3.43 && top(&cured) > 3.47);
    spared(Bench::stack(&cured), Rule::SinkingStack);
    spared(Bench::stack(&[10.0; 6]), Rule::SinkingStack);
}

#[test]
fn joint_stretch() {
    let faulty = || Bench::chain(&[1.0, 1.0, 100.0]);
    let cured = || faulty().with_body(3, BodySettings::default().min_steps(8));
    assert!(trips(faulty(), Rule::JointStretch, Severity::Warning, "body1").fix.contains("min_steps"));
    let sag = |bench: Bench| -1.5 - bench.run(40).body(3).translation().y;
    assert!(sag(faulty()) > 0.02 && sag(cured()) < 0.005);
    spared(cured(), Rule::JointStretch);
    spared(Bench::chain(&[1.0, 1.0, 5.0]), Rule::JointStretch);
}

#[test]
fn jitter() {
    #[derive(Clone)]
    struct Hover(f32);
    impl Game for Hover {
        fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
            let (_, body) = tick.world.bodies.iter_mut().next().unwrap();
            body.set_linvel(body.translation() * -self.0, true);
        }
    }
    let shakes = |gain| {
        let mut bench = Bench::space();
        bench.add(at(0.0, 0.01), block(1.0, 1.0));
        findings(bench.trial().game(Hover(gain))).iter().any(|found| found.rule == Rule::Jitter)
    };
    assert!(shakes(120.0) && !shakes(30.0));
    trips(Bench::chain(&[1.0, 1.0, 500.0]), Rule::Jitter, Severity::Warning, "body1");
    spared(Bench::chain(&[50.0, 50.0, 500.0]), Rule::Jitter);
}

#[test]
fn never_sleeps() {
    let lying = |can_sleep, speed| {
        let mut bench = Bench::floor();
        bench.add(at(0.0, 0.5).can_sleep(can_sleep).linvel(v(speed, 0.0)), ColliderBuilder::ball(0.5));
        bench
    };
    assert!(trips(lying(false, 0.0), Rule::NeverSleeps, Severity::Note, "body1").fix.contains("can_sleep"));
    spared(lying(false, 1.0), Rule::NeverSleeps);
    spared(lying(true, 0.0), Rule::NeverSleeps);
    assert!(lying(true, 0.0).run(90).body(1).is_sleeping());
}

#[test]
fn starts_overlapping() {
    let at_height = |height| {
        let mut bench = Bench::stack(&[1.0]);
        bench.add(at(0.0, height), block(1.0, 1.0).mass(1.0));
        bench
    };
    let found = trips(at_height(1.1), Rule::StartsOverlapping, Severity::Warning, "`body1` and `body2`");
    assert!((found.value - 0.4).abs() < 1e-3);
    assert_eq!(
        findings(at_height(1.1).trial()).len(),
        1,
        "its consequences are not told as faults of their own"
    );
    spared(at_height(1.49), Rule::StartsOverlapping);
    spared(at_height(1.1 + found.value), Rule::StartsOverlapping);
}

#[test]
fn energy_gain() {
    let bouncing = |restitution| {
        let mut bench = Bench::floor();
        let ball = ColliderBuilder::ball(0.5)
            .restitution(restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        bench.add(at(0.0, 2.0), ball);
        bench
    };
    assert!(trips(bouncing(1.2), Rule::EnergyGain, Severity::Warning, "body1").fix.contains("from 1.2"));
    spared(bouncing(1.0), Rule::EnergyGain);
    spared(bouncing(0.9), Rule::EnergyGain);

    let mut lift = Bench::default();
    lift.add(RigidBodyBuilder::kinematic_velocity_based().linvel(v(0.0, 2.0)), block(4.0, 1.0));
    lift.add(at(0.0, 1.0), block(1.0, 1.0));
    lift.add(at(0.0, 2.0), block(1.0, 1.0));
    spared(lift, Rule::EnergyGain);
}

#[test]
fn energy_gain_that_wakes_a_sleeper_in_a_busy_world() {
    assert!(trips(Bench::launched_sleeper(30.0), Rule::EnergyGain, Severity::Warning, "body").value > 100.0);
    spared(Bench::launched_sleeper(0.5), Rule::EnergyGain);
}

#[test]
fn through_the_level() {
    let found = trips(Bench::shot_at_a_wall(Ccd::Off), Rule::ThroughTheLevel, Severity::Warning, "body0");
    assert!(found.bodies == ["body1", "body0"] && found.fix.contains("ccd of `body1`"), "{found}");
    spared(Bench::shot_at_a_wall(Ccd::All), Rule::ThroughTheLevel);

    let mut post = Bench::space();
    post.add(RigidBodyBuilder::fixed(), block(0.1, 0.1));
    let jaws = [-0.5, 0.5].map(|y| (Pose::from_translation(v(0.0, y)), block(0.2, 0.2).shape));
    post.add(at(-1.0, 0.0).linvel(v(20.0, 0.0)), ColliderBuilder::compound(jaws.to_vec()));
    spared(post, Rule::ThroughTheLevel);
}

#[test]
fn scale() {
    let sized = |size: f32, unit: f32, gravity: f32| {
        let mut bench = Bench::default();
        (bench.world.integration_parameters.length_unit, bench.world.gravity) = (unit, v(0.0, -gravity));
        bench.add(at(0.0, 0.0), ColliderBuilder::ball(size / 2.0));
        bench
    };
    assert!(
        trips(sized(64.0, 1.0, 981.0), Rule::Scale, Severity::Warning, "64.0 m").fix.contains("such as 64")
    );
    spared(sized(64.0, 64.0, 981.0), Rule::Scale);
    spared(sized(12.0, 1.0, 9.81), Rule::Scale);
    assert!(
        trips(sized(0.0005, 1.0, 9.81), Rule::Scale, Severity::Warning, "0.5 mm").fix.contains("to 0.0050")
    );
    spared(sized(0.0005, 0.005, 9.81), Rule::Scale);
}

#[test]
fn fell_out_of_world() {
    let dropped = |x, ccd| {
        let mut bench = Bench::default();
        bench.add(RigidBodyBuilder::fixed(), block(10.0, 0.02));
        bench.add(at(x, 1.5).linvel(v(0.0, -60.0)), ColliderBuilder::ball(0.05));
        bench.with_body(1, BodySettings::default().ccd(ccd))
    };
    trips(dropped(0.0, Ccd::Off), Rule::FellOutOfWorld, Severity::Warning, "`body1` went through `body0`");
    spared(dropped(0.0, Ccd::All), Rule::FellOutOfWorld);
    trips(dropped(6.0, Ccd::All), Rule::FellOutOfWorld, Severity::Note, "edge");
    spared(Bench::chain(&[1.0]), Rule::FellOutOfWorld);

    let mut under_a_roof = dropped(6.0, Ccd::All);
    under_a_roof.add(RigidBodyBuilder::fixed().translation(v(6.0, 3.0)), block(10.0, 1.0));
    trips(under_a_roof, Rule::FellOutOfWorld, Severity::Note, "edge");
}

#[test]
fn not_finite() {
    let pushed = |force: Vector| {
        let mut bench = Bench::stack(&[1.0]);
        let body = bench.handle(1);
        bench.world.bodies[body].add_force(force, true);
        bench
    };
    trips(
        pushed(Vector::ZERO.normalize_or(Vector::NAN)),
        Rule::NotFinite,
        Severity::Error,
        "force of `body1`",
    );
    spared(pushed(Vector::ZERO.normalize_or_zero()), Rule::NotFinite);
    let mut bench = Bench::stack(&[1.0]);
    bench.world.gravity = Vector::NAN;
    assert!(trips(bench, Rule::NotFinite, Severity::Error, "body1").fix.contains("gravity"));
}

#[test]
fn not_finite_after_the_body_was_disabled() {
    let mut bench = Bench::floor();
    bench.add(at(f32::NAN, 1.0), block(1.0, 1.0));
    trips(bench.run(3), Rule::NotFinite, Severity::Error, "pose of `body1`");
}

#[test]
fn no_mass() {
    let dropped = |density| {
        let mut bench = Bench::floor();
        bench.add(at(0.0, 3.0), block(1.0, 1.0).density(density));
        bench
    };
    trips(dropped(0.0), Rule::NoMass, Severity::Warning, "`body1`");
    spared(dropped(0.01), Rule::NoMass);
    let height = |density| dropped(density).run(90).body(1).translation().y;
    assert!(height(0.0) == 3.0 && height(0.01) < 0.6);
}

#[test]
fn step_cap_reached() {
    let crash = |most| {
        let mut bench = Bench::space().under(Policy::Uniform).with(|all| all.uniform_max_steps(most));
        for side in [-1.0, 1.0] {
            bench.add(at(side * 3.15, 0.0).linvel(v(side * -30.0, 0.0)), block(4.0, 2.0));
        }
        bench
    };
    assert!(
        trips(crash(2), Rule::StepCapReached, Severity::Warning, "body0")
            .fix
            .contains("uniform_max_steps from 2")
    );
    spared(crash(16), Rule::StepCapReached);
    spared(crash(2).under(Policy::Local), Rule::StepCapReached);
}

#[test]
fn layers() {
    let rules = |names: &[&str], player: Group, pickup: Group| {
        let mut bench = Bench::space();
        for (x, own, filter) in [(0.0, Group::GROUP_1, player), (3.0, Group::GROUP_2, pickup)] {
            bench.add(
                at(x, 0.0),
                block(1.0, 1.0).collision_groups(InteractionGroups::new(
                    own,
                    filter,
                    InteractionTestMode::And,
                )),
            );
        }
        let found = findings(bench.trial().layer_names(names.iter().copied()));
        found
            .into_iter()
            .map(|found| (found.rule, found.severity, found.message.contains(names[names.len() - 1])))
            .collect::<Vec<_>>()
    };
    let two = ["player", "pickup"];
    assert_eq!(rules(&two, Group::GROUP_2, Group::NONE), [(Rule::OneWayLayer, Severity::Warning, true)]);
    assert_eq!(rules(&two, Group::ALL, Group::NONE), []);
    assert_eq!(rules(&two, Group::GROUP_2, Group::GROUP_1), []);
    assert_eq!(
        rules(&["player", "pickup", "ghosts"], Group::ALL, Group::ALL),
        [(Rule::UnusedLayer, Severity::Note, true)]
    );
}

#[test]
fn rules_are_silenced_by_name() {
    let trial = Bench::stack(&[1.0, 500.0]).trial();
    let rules =
        |doctor| trial.doctor(&doctor).unwrap().iter().map(|found| found.rule.name()).collect::<Vec<_>>();
    assert!(rules(Doctor::default()).contains(&"mass-ratio"));
    let rest = rules(Doctor::default().silence("mass-ratio".parse().unwrap()));
    assert!(!rest.contains(&"mass-ratio") && rest.contains(&"sinking-stack"));
    assert!(Rule::all().all(|rule| rule.name().parse() == Ok(rule)) && "mass".parse::<Rule>().is_err());
}

#[test]
fn a_world_in_mid_game_is_left_as_it_was() {
    let [mut seen, unseen] = [(); 2].map(|()| Bench::stack(&[1.0, 500.0]).run(7));
    let trial = Trial::new(&mut api::AsWorld::parts(&mut seen.world), &seen.ticker);
    assert!(!std::thread::spawn(|| findings(trial)).join().unwrap().is_empty());
    assert_eq!(api::state_hash(&seen.run(30).world.bodies), api::state_hash(&unseen.run(30).world.bodies));
}

#[test]
fn bad_requests_are_refused() {
    assert!(Bench::floor().trial().doctor(&Doctor::default().seconds(f64::NAN)).is_err());
    let mut frozen = Bench::floor();
    frozen.world.integration_parameters.dt = 0.0;
    assert!(frozen.trial().doctor(&Doctor::default()).unwrap_err().to_string().contains("`dt`"));
}

#[test]
fn costly_cuts() {
    let brawl = |ccd| {
        let mut bench = Bench::space();
        for (row, side) in (0..60_u8).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
            let body = at(side * (1.0 + f32::from(row % 6) * 0.5), f32::from(row) * 3.0)
                .linvel(v(side * -30.0, 0.0));
            let ball = bench.add(body, ColliderBuilder::ball(0.5));
            bench.ticker.set_body_settings(ball, BodySettings::default().ccd(ccd)).unwrap();
        }
        let found = bench.trial().doctor(&Doctor::default().seconds(0.12)).unwrap();
        found.into_iter().find(|found| found.rule == Rule::CostlyCuts)
    };
    let found = brawl(Ccd::All).unwrap();
    assert!(found.value > found.limit && found.message.contains("(dynamic) against (dynamic)"), "{found}");
    assert!(found.fix.contains("solid against the level alone"), "{found}");
    assert_eq!(brawl(Ccd::Level), None);
}
