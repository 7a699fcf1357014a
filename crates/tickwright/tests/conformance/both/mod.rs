//! Runs the cases of one dimension.

mod build;
mod expectations;
#[path = "../../common/laws/mod.rs"]
mod laws;

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{DIMENSIONS, api, space};
use crate::scene::Scene;
use tickwright::Policy;

#[test]
fn every_case_holds() {
    let wanted = std::env::var("TICKWRIGHT_CASE").unwrap_or_default();
    let mut cases = crate::cases::all();
    cases.retain(|(name, _)| name.contains(&wanted));
    assert!(!cases.is_empty(), "no case has `{wanted}` in its name");
    cases.retain(|(_, scene)| scene.settings.dimensions == DIMENSIONS);
    let mut failed = 0;
    for (name, scene) in &cases {
        let faults = catch_unwind(AssertUnwindSafe(|| faults(scene))).unwrap_or(vec!["a panic".to_owned()]);
        faults.iter().for_each(|fault| println!("{name}: {fault}"));
        failed += usize::from(!faults.is_empty());
    }
    assert!(failed == 0, "{failed} of {} cases fail", cases.len());
}

fn faults(scene: &Scene) -> Vec<String> {
    assert!(!(scene.expectations.is_empty() && scene.laws.is_empty()), "the case checks nothing");
    let named = std::env::var("TICKWRIGHT_POLICY").ok().or(scene.settings.policy.clone());
    let policy = named.map_or(Policy::default(), |name| name.parse().unwrap());
    let mut faults = Vec::new();
    if !scene.expectations.is_empty() {
        faults = expectations::unmet(scene, policy);
    }
    if let Some(item) = scene.laws.first() {
        assert_same_numbers(&item["laws"]);
        let game = || build::game(scene);
        faults.extend(laws::broken(&game, &[(&policy.to_string(), policy, &game)]));
    }
    faults
}

/// Other hosts read the laws' numbers from the case, so those must be the differential test's own.
fn assert_same_numbers(given: &serde_json::Value) {
    for (key, own) in [
        ("wall", laws::WALL),
        ("reach", laws::REACH),
        ("small_steps", laws::SMALL_STEPS as f32),
        ("solid", laws::SOLID),
        ("undisturbed", laws::UNDISTURBED),
        ("chaos", laws::CHAOS),
    ] {
        assert_eq!(given[key].as_f64().map(|number| number as f32), Some(own), "the laws' `{key}`");
    }
}
