use tickwright::tuning::Tuner;

use super::*;

fn tuner() -> Tuner {
    Tuner::default().seconds(1.5)
}

#[test]
fn lavish_settings_get_cheaper_and_the_stack_still_stands() {
    let lavish = || Bench::stack(&[10.0; 4]).with(|all| all.hz(240.0).solver_iterations(16));
    let tuned = lavish().trial().tune(&tuner()).unwrap();
    let after = tuned.after.unwrap();
    assert!(tuned.before.meets_limits && after.work * 4 < tuned.before.work, "{tuned:#?}");
    assert_eq!(lavish().trial().tune(&tuner()).unwrap(), tuned);
    let mut bench = lavish();
    bench.ticker.set_settings(after.apply_to(bench.ticker.settings()).unwrap());
    assert!((bench.run(200).body(4).translation() - v(0.0, 3.5)).length() < 0.1);
    assert_eq!(lavish().trial().tune(&tuner().keep_hz()).unwrap().after.unwrap().hz, 240.0);
    assert_eq!(lavish().trial().tune(&tuner().min_hz(90.0)).unwrap().after.unwrap().hz, 90.0);
}

#[test]
fn a_stretching_chain_gets_what_it_needs() {
    let chain = || Bench::chain(&[1.0, 1.0, 100.0]);
    let tuned = chain().trial().tune(&tuner()).unwrap();
    assert!(!tuned.before.meets_limits && tuned.before.stretch > 0.02, "{tuned:#?}");
    let mut bench = chain();
    bench.ticker.set_settings(tuned.after.unwrap().apply_to(&Settings::default()).unwrap());
    for _ in 0..45 {
        bench = bench.run(1);
        assert!(bench.body(3).translation().y > -1.53);
    }
}

#[test]
fn it_says_when_nothing_meets_the_limits() {
    assert_eq!(
        Bench::chain(&[1.0, 1.0, 1000.0]).trial().tune(&tuner().max_stretch(1e-6)).unwrap().after,
        None
    );
    let through = Bench::range(300.0).under(Policy::Plain).trial().tune(&tuner()).unwrap();
    assert!(
        through.before.broke && through.after.is_none(),
        "a clean pass leaves no overlap, and is no success"
    );
    assert!(Bench::floor().trial().tune(&tuner().max_overlap(-1.0)).is_err());
}

#[test]
fn the_world_budget_is_lifted_where_it_is_what_lets_bodies_sink() {
    let mut bench = Bench::space();
    for (row, side) in (0..40_u8).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
        let body =
            at(side * (1.0 + f32::from(row) * 0.01), f32::from(row) * 3.0).linvel(v(side * -40.0, 0.0));
        bench.add(body.angvel(about_z(30.0)), block(1.0, 0.5));
    }
    let tuned = bench.trial().tune(&Tuner::default().seconds(0.1).keep_hz()).unwrap();
    assert!(
        !tuned.before.meets_limits && tuned.after.is_some_and(|after| after.world_budget > Some(4)),
        "{tuned:#?}"
    );
}
