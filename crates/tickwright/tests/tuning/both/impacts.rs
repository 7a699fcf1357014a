//! Bounces that gain height, and kinematic bodies that stop a car dead.

use tickwright::tuning::{Doctor, Rule, Setting, Severity};

use super::*;

impl Bench {
    /// `body1` falls on `body0`, and the higher of their restitutions counts.
    fn drop(height: f32, ball: f32, floor: f32) -> Self {
        let mut bench = Self::default();
        bench.add(RigidBodyBuilder::fixed().translation(v(0.0, -0.5)), block(40.0, 1.0).restitution(floor));
        let shape = ColliderBuilder::ball(0.25).restitution_combine_rule(CoefficientCombineRule::Max);
        bench.add(at(0.0, height + 0.25), shape.restitution(ball));
        bench
    }

    /// How high the bottom of that ball gets in ten seconds.
    fn highest(mut self) -> f32 {
        let height = |_| {
            self.ticker.tick(&mut self.world);
            self.body(1).translation().y - 0.25
        };
        (0..600).map(height).fold(0.0, f32::max)
    }

    /// `body1` slides at kinematic bodies of this size, which stand 4 m apart.
    fn road(speed: f32, [width, height]: [f32; 2], count: u32) -> Self {
        let mut bench = Self::default();
        bench.add(RigidBodyBuilder::fixed().translation(v(0.0, -0.5)), block(600.0, 1.0).friction(0.0));
        bench.add(at(-6.0, 0.6).linvel(v(speed, 0.0)), block(4.4, 1.2).mass(1200.0).friction(0.0));
        for place in 0..count {
            let body =
                RigidBodyBuilder::kinematic_position_based().translation(v(4.0 * place as f32, height / 2.0));
            bench.add(body, block(width, height));
        }
        bench
    }
}

const PERSON: [f32; 2] = [0.5, 1.8];

#[test]
fn a_ball_that_bounces_ever_higher_gets_a_restitution_of_one() {
    // The first gains too slowly for `energy-gain`. The second has both findings.
    for restitution in [1.02, 1.2] {
        assert!(Bench::drop(3.0, restitution, restitution).highest() > 3.5);
        let mut bench = Bench::drop(3.0, restitution, restitution);
        assert_eq!(bench.mend(Rule::BounceGain), [Setting::Restitution(1.0); 2]);
        assert!(bench.highest() < 3.01);
    }
}

#[test]
fn a_bounce_that_gains_by_rapiers_step_gets_planned_steps() {
    let plain = || Bench::drop(5.0, 1.0, 1.0).with(|all| all.hz(30.0)).under(Policy::Plain);
    assert!(plain().highest() > 5.1);
    let mut bench = plain();
    assert_eq!(bench.mend(Rule::BounceGain), [Setting::Policy(Policy::Local)]);
    assert!(bench.highest() < 5.01);
}

#[test]
fn a_trampoline_is_only_noted() {
    let found = Bench::drop(3.0, 0.0, 1.02).trial().doctor(&Doctor::default()).unwrap();
    assert!(
        matches!(&found[..], [one] if (one.rule, one.severity) == (Rule::BounceGain, Severity::Note)),
        "{found:#?}"
    );
}

#[test]
fn a_bounce_that_keeps_its_energy_or_is_driven_is_no_gain() {
    #[derive(Clone)]
    struct Dribble(RigidBodyHandle);
    impl Game for Dribble {
        fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
            let ball = &mut tick.world.bodies[self.0];
            ball.set_linvel(ball.linvel() * 1.003, true);
        }
    }
    for (height, hz) in [0.3, 1.0, 3.0, 10.0].into_iter().flat_map(|height| [(height, 30.0), (height, 60.0)])
    {
        assert_eq!(Bench::drop(height, 1.0, 1.0).with(|all| all.hz(hz)).warnings(), []);
    }
    let bench = Bench::drop(1.0, 1.0, 1.0);
    let game = Dribble(bench.handle(1));
    assert_eq!(bench.trial().game(game).doctor(&Doctor::default()).unwrap(), []);

    // A ramp turns its speed into height, and a bat gives it more.
    let mut ramp = Bench::drop(0.5, 1.0, 1.0);
    ramp.world.bodies.iter_mut().for_each(|(_, body)| body.set_linvel(v(8.0, 0.0), true));
    ramp.add(RigidBodyBuilder::fixed().translation(v(6.0, 0.0)).rotation(about_z(0.6)), block(8.0, 0.2));
    let mut bat = Bench::drop(1.0, 1.0, 1.0);
    bat.add(RigidBodyBuilder::kinematic_velocity_based().linvel(v(0.0, 0.3)), block(2.0, 0.2));
    for bench in [ramp, bat] {
        let found = Trial::new(&mut { bench }.world, &Ticker::default()).doctor(&Doctor::default()).unwrap();
        assert!(found.iter().all(|found| found.rule != Rule::BounceGain), "{found:#?}");
    }
}

#[test]
fn a_pedestrian_that_stops_a_car_dead_gets_to_break() {
    for (speed, count) in [(5.0, 1), (25.0, 1), (25.0, 3)] {
        assert!(Bench::road(speed, PERSON, count).run(90).body(1).linvel().x < 0.5);
        let mut bench = Bench::road(speed, PERSON, count);
        let settings = bench.mend(Rule::StopsDead);
        assert!(
            settings.len() == count as usize && matches!(settings[0], Setting::BreaksAt(_)),
            "{settings:?}"
        );
        assert!(bench.run(90).body(1).linvel().x > 0.7 * speed);
    }
}

#[test]
fn a_gate_a_nudge_a_chosen_strength_and_a_small_lift_may_stop_a_body() {
    let bollard = Bench::road(25.0, PERSON, 1).with_body(2, BodySettings::default().breaks_at(1e9));
    let mut lift = Bench::default();
    lift.add(RigidBodyBuilder::kinematic_position_based(), block(2.0, 0.1));
    lift.add(at(0.0, 3.0), block(2.0, 2.0).mass(500.0));
    for mut bench in [Bench::road(25.0, [0.2, 4.0], 1), Bench::road(2.0, PERSON, 1), bollard, lift] {
        assert_eq!(bench.warnings(), []);
        assert!(bench.run(240).body(1).linvel().length() < 0.5);
    }
}

#[test]
fn a_pedestrian_whose_strength_is_cleared_once_it_broke_is_no_dead_stop() {
    #[derive(Clone)]
    struct Clears;
    impl Game for Clears {
        fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
            for event in
                tick.last_report().events().iter().filter(|event| event.kind == api::EventKind::Broke)
            {
                tick.set_body_settings(event.a.body.unwrap(), BodySettings::default()).unwrap();
            }
        }
    }
    let bench = || Bench::road(3.5, PERSON, 1).with_body(2, BodySettings::default().breaks_at(2400.0));
    assert!((bench().run(120).body(1).linvel().x - 1.5).abs() < 0.1);
    assert_eq!(bench().trial().game(Clears).doctor(&Doctor::default()).unwrap(), []);
}
