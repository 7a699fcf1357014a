use bevy::diagnostic::{DiagnosticPath, DiagnosticsStore};
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tickwright::diagnostics;
use bevy_tickwright::dim3::Tickers;
use bevy_tickwright::tickwright::dim3::{Replay, state_hash};
use bevy_tickwright::tickwright::tuning::{Doctor, Rule};
use bevy_tickwright::tickwright::{BodySettings, Recording};

use crate::support::*;

#[test]
fn cost_and_cuts_are_in_bevys_diagnostics() {
    let mut app = ticked(64.0);
    let cars = [-5.0, 5.0].map(|x| app.spawn(car(x, 50.0)));
    deepest(&mut app, cars);
    let store = app.world().resource::<DiagnosticsStore>();
    let values = |path: DiagnosticPath| store.get(&path).unwrap().values().copied().collect::<Vec<_>>();
    let (steps, cuts) = (values(diagnostics::STEPS), values(diagnostics::CUTS));
    assert_eq!((steps[0], cuts[0], steps[31], cuts[31]), (1.0, 0.0, 1.0, 0.0));
    assert!(steps[3] > 1.0 && cuts[3] > 0.0, "{steps:?} and {cuts:?}");
    assert_eq!(values(diagnostics::CAPPED), [0.0; 32]);
    assert_eq!(values(diagnostics::TICK_TIME).len(), 32);
}

#[test]
fn the_doctor_names_bodies_as_the_game_does() {
    let mut app = ticked(64.0);
    app.spawn(floor());
    app.spawn((ball(Vec3::Y * 0.5), Name::new("feather"), ColliderMassProperties::Mass(0.01)));
    let anvil = app.spawn((ball(Vec3::Y * 1.5), ColliderMassProperties::Mass(500.0)));
    app.frames(1);
    let examine = |mut tickers: Tickers| {
        tickers.single().unwrap().doctor(&Doctor::default().seconds(1.0).without_proofs())
    };
    let findings = app.world_mut().run_system_once(examine).unwrap().unwrap();
    let finding = findings.iter().find(|one| one.rule == Rule::MassRatio).unwrap();
    assert!(
        finding.bodies.contains(&"feather".into()) && finding.bodies.contains(&anvil.to_string()),
        "{finding:?}"
    );
}

#[test]
fn a_clip_replays_the_game_without_bevy() {
    let mut app = ticked(144.0);
    app.spawn((car(-9.0, 50.0), Name::new("before")));
    app.frames(5);
    let start = |mut tickers: Tickers| tickers.single().unwrap().start_flight_recorder(5.0).unwrap();
    app.world_mut().run_system_once(start).unwrap();
    let important = bevy_tickwright::BodyTickSettings(BodySettings::default().important(true));
    app.spawn((car(9.0, 50.0), Name::new("after"), important));
    app.frames(60);
    let take = |mut tickers: Tickers| {
        let context = tickers.single().unwrap();
        (context.clip().unwrap().to_bytes(), context.state_hash())
    };
    let (bytes, hash) = app.world_mut().run_system_once(take).unwrap();

    let recording = Recording::from_bytes(bytes).unwrap();
    let (mut replay, mut world, mut ticker) = Replay::start(&recording).unwrap();
    while replay.prepare(&mut world, &mut ticker) {
        ticker.tick(&mut world);
    }
    assert_eq!(state_hash(&world.bodies), hash);
    assert_eq!(
        world.bodies.iter().filter_map(|(body, _)| replay.name(body)).collect::<Vec<_>>(),
        ["before", "after"]
    );
}
