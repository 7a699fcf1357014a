//! A crash adds no energy to what rests, and takes none from what bounces.

use super::*;

/// The fastest that the top of a settled stack of `(height, mass)` goes up, when a bullet flies along `y` at what stands at `x`.
fn rise(policy: Policy, crates: &[(f32, f32)], x: f32, y: f32) -> f32 {
    let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
    add_floor(&mut world);
    add_fixed(&mut world, v(x + 0.5, 0.5), block(0.05, 1.0));
    let mut below = 0.0;
    let stack = crates.iter().map(|&(height, mass)| {
        below += height;
        add(
            &mut world,
            moving(v(0.0, below - height / 2.0), Vector::ZERO).can_sleep(false),
            block(0.8, height).mass(mass),
        )
    });
    let top = stack.last().unwrap();
    run(&mut ticker, &mut world, 60);
    add(&mut world, moving(v(x - 3.0, y), v(300.0, 0.0)).gravity_scale(0.0), ball(0.01).mass(0.01));
    assert!(ticker.tick(&mut world).is_cut());
    let speeds = (0..30).map(|_| (world.bodies[top].linvel().y, ticker.tick(&mut world)).0);
    speeds.fold(0.0, f32::max)
}

#[test]
fn a_bullet_launches_no_stack_near_or_far() {
    for (policy, x) in PLANNED.into_iter().flat_map(|policy| [(policy, 0.0), (policy, 50.0)]) {
        for crates in [&[(0.8, 20.0); 5][..], &[(0.15, 20.0), (1.0, 500.0)]] {
            let rise = rise(policy, crates, x, 0.45);
            assert!(rise < 0.2, "{policy}, shot at {x}: {crates:?} goes up at {rise}");
        }
    }
}

#[test]
fn a_lossless_ball_keeps_its_height() {
    for (policy, drop) in PLANNED.into_iter().flat_map(|policy| [(policy, 1.0), (policy, 3.0), (policy, 7.3)])
    {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        add_fixed(&mut world, v(0.0, -0.5), block(40.0, 1.0).restitution(1.0));
        let ball = add(&mut world, moving(v(0.0, drop + 0.25), Vector::ZERO), ball(0.25).restitution(1.0));
        run(&mut ticker, &mut world, 1800);
        let heights =
            (0..180).map(|_| (ticker.tick(&mut world), world.bodies[ball].translation().y - 0.25).1);
        let kept = heights.fold(0.0, f32::max) / drop;
        assert!((0.97..1.03).contains(&kept), "{policy}: {kept} of {drop} m");
    }
}
