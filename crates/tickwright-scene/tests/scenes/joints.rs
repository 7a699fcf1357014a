//! Each joint holds a bob to the world. Where a test names no dimension it runs in both.

use tickwright_scene::Scene;

use crate::support::{after, assert_near, distance, position, scene, spin, track};

/// A bob of 1 kg, a metre along x from the origin. `/z` in `joint` stands for a vector's third number.
fn bobs(joint: &str) -> [Scene; 2] {
    [(2, ""), (3, ", 0")].map(|(dimensions, z)| {
        let text = format!(
            "settings = {{ dimensions = {dimensions}, gravity = [0, -10/z] }}
             body = [{{ name = 'bob', ball = 0.2, mass = 1, position = [1, 0/z], drag = 1, can_sleep = false }}]
             joint = [{{ b = 'bob', {joint} }}]"
        );
        scene(&text.replace("/z", z))
    })
}

#[track_caller]
fn assert_settles(joint: &str, wanted: [f32; 2]) {
    for scene in bobs(joint) {
        assert_near(&position(&after(&scene, 900), "bob")[..2], &wanted, 0.02);
    }
}

#[test]
fn fixed_ball_and_rope() {
    assert_settles("kind = 'fixed', anchor = [0, 0/z]", [1.0, 0.0]);
    assert_settles("kind = 'ball', anchor = [0, 0/z]", [0.0, -1.0]);
    assert_settles("kind = 'rope', anchor = [0, 0/z], anchor_b = [1, 0/z]", [0.0, -1.0]);
    assert_settles("kind = 'rope', anchor = [0, 0/z], anchor_b = [1, 0/z], length = 2", [0.0, -2.0]);
}

#[test]
fn a_spring_stretches_by_weight_over_stiffness() {
    assert_settles("kind = 'spring', anchor = [0, 0/z], anchor_b = [1, 0/z], stiffness = 20", [0.0, -1.5]);
    assert_settles("kind = 'spring', length = 0.5, stiffness = 100, damping = 1", [1.0, -0.6]);
}

#[test]
fn a_slider_keeps_to_its_axis_limits_and_motor() {
    assert_settles("kind = 'slider', axis = [3, 4/z], limits = [-1, 2]", [0.4, -0.8]);
    assert_settles(
        "kind = 'slider', axis = [-1, 0.0005/z], motor = { position = 100, stiffness = 9, damping = 5 }",
        [-99.0, 0.05],
    );
    assert_settles("kind = 'slider', motor = { position = 2, stiffness = 50, damping = 5 }", [1.0, 1.8]);
    assert_settles("kind = 'slider', limits = [-3, 3], motor = { velocity = 1, max_force = 9 }", [1.0, -3.0]);
    assert_settles("kind = 'slider', limits = [-3, 3], motor = { velocity = 1, max_force = 12 }", [1.0, 3.0]);
}

#[test]
fn a_hinge_keeps_to_its_limits_and_motor() {
    let hinge = |more: &str| {
        let [planar, mut spatial] = bobs(&format!("kind = 'hinge', {more}"));
        if let tickwright_scene::JointKind::Hinge { axis, .. } = &mut spatial.joints[0].kind {
            *axis = [0.0, 0.0, 1.0];
        }
        [planar, spatial]
    };
    for scene in hinge("anchor = [0, 0/z], limits = [-0.5, inf]") {
        assert_near(&position(&after(&scene, 300), "bob")[..2], &[0.5f32.cos(), -0.5f32.sin()], 0.02);
    }
    for scene in hinge("motor = { velocity = 2 }") {
        assert_near(&[*spin(&after(&scene, 100), "bob").last().unwrap()], &[2.0], 0.01);
    }
}

#[test]
fn a_generic_joint_can_be_a_rod_where_a_rope_goes_slack() {
    let between = "anchor = [1.1, -1/z], anchor_b = [1, 0/z]";
    let nearest = |joint: String| {
        bobs(&joint).map(|scene| {
            let lengths = track(&scene, 120, |now| distance(&position(now, "bob")[..2], &[1.1, -1.0]));
            lengths.into_iter().fold(f32::MAX, f32::min)
        })
    };
    let generic = |min| {
        format!("kind = 'generic', {between}, limit = [{{ axes = ['x', 'y'], range = [{min}, 1.005] }}]")
    };
    assert_near(&nearest(generic(1.005)), &[1.005; 2], 0.01);
    assert!(nearest(generic(0.0)).iter().all(|&length| length < 0.2));
}

#[test]
fn an_axis_can_be_limited_both_alone_and_with_others() {
    let limits = "{ axes = ['x', 'y'], range = [0, 1] }, { axes = ['x'], range = [0.6, 2] }";
    assert_settles(&format!("kind = 'generic', limit = [{limits}]"), [1.6, -0.8]);
}

#[test]
fn a_cone_limits_the_swing_in_three_dimensions() {
    let limits = "{ axes = ['x', 'y', 'z'] }, { axes = ['turn_y', 'turn_z'], range = [0, 0.5] }";
    let scene = scene(&format!(
        "body = [{{ name = 'bob', ball = 0.2, position = [1, 0, 0], drag = 1 }}]
         joint = [{{ kind = 'generic', b = 'bob', anchor = [0, 0, 0], limit = [{limits}] }}]"
    ));
    assert_near(&position(&after(&scene, 300), "bob"), &[0.5f32.cos(), -0.5f32.sin(), 0.0], 0.02);
}

#[test]
fn jointed_bodies_collide_only_on_request() {
    for (collide, height) in [(false, -1.0), (true, 1.0)] {
        let scene = scene(&format!(
            "body = [{{ name = 'post', kind = 'fixed', box = [1, 1, 1] }}, {{ name = 'a', box = [1, 1, 1], position = [0, 2, 0] }}]
             joint = [{{ kind = 'slider', a = 'post', b = 'a', limits = [-3, 0], collide = {collide} }}]"
        ));
        assert_near(&position(&after(&scene, 120), "a"), &[0.0, height, 0.0], 0.02);
    }
}
