//! A body on flush pieces moves as it would on one slab, and what is not flush still stops it.

use super::seam_shapes::{cuboid, field, heading, hull, meshes, places, wheels};
use super::*;

const LENGTH: f32 = 12.0;
const RADIUS: f32 = 0.25;

type Floor = Vec<(Pose, SharedShape)>;

fn slab() -> Floor {
    vec![(Pose::from_translation(v(0.0, -40.0)), cuboid(Vector::splat(40.0)))]
}

fn tiles_of(size: f32, shape: fn(Vector) -> SharedShape) -> Floor {
    let shape = shape(Vector::splat(size / 2.0));
    places(LENGTH + 2.0, size)
        .into_iter()
        .map(|place| (Pose::from_translation(place - v(0.0, size / 2.0)), shape.clone()))
        .collect()
}

fn tiles() -> Floor {
    tiles_of(1.0, cuboid)
}

fn floors(size: f32) -> Vec<(&'static str, Floor)> {
    let (one, places) = (|shape| vec![(Pose::IDENTITY, shape)], places(LENGTH + 2.0, size));
    let chunks = places.chunks(places.len() / 3).flat_map(|chunk| one(meshes(chunk, size).remove(0)));
    let mut floors = vec![
        ("tiles", tiles_of(size, cuboid)),
        ("hulls", tiles_of(size, hull)),
        ("compound", one(SharedShape::compound(tiles_of(size, cuboid)))),
        ("field", one(field(LENGTH + 2.0, size))),
        ("chunks", chunks.collect()),
    ];
    floors.extend(meshes(&places, size).into_iter().map(|mesh| ("mesh", one(mesh))));
    floors
}

#[derive(Clone)]
struct Mover {
    name: &'static str,
    collider: ColliderBuilder,
    height: f32,
    rolls: bool,
    is_upright: bool,
}

fn movers() -> Vec<Mover> {
    let sliding = |name, collider: ColliderBuilder, height, is_upright| Mover {
        name,
        collider: collider.friction(0.0),
        height,
        rolls: false,
        is_upright,
    };
    let rolling = |(name, collider)| Mover { name, collider, height: RADIUS, rolls: true, is_upright: false };
    let legs = [-0.6, 0.6].map(|x| (Pose::from_translation(v(x, 0.0)), cuboid(Vector::splat(0.2))));
    let sliders = [
        sliding("player", block(0.8, 0.8), 0.4, true),
        sliding("crate", block(0.8, 0.8), 0.4, false),
        sliding("capsule", ColliderBuilder::capsule_y(0.5, 0.3), 0.8, true),
        sliding("hull", ColliderBuilder::new(hull(Vector::splat(0.3))), 0.3, false),
        sliding("sledge", ColliderBuilder::compound(legs.into()), 0.2, false),
    ];
    sliders
        .into_iter()
        .chain([("ball", ColliderBuilder::ball(RADIUS))].into_iter().chain(wheels(RADIUS)).map(rolling))
        .collect()
}

fn lay(world: &mut PhysicsWorld, frame: Pose, floor: &Floor) -> Vec<ColliderHandle> {
    let piece = |(pose, shape): &(Pose, SharedShape)| {
        ColliderBuilder::new(shape.clone())
            .position(frame * pose)
            .friction_combine_rule(CoefficientCombineRule::Min)
    };
    floor.iter().map(|one| world.insert_collider(piece(one), None)).collect()
}

fn launch(world: &mut PhysicsWorld, frame: Pose, mover: &Mover, speed: f32) -> RigidBodyHandle {
    let mut body = RigidBodyBuilder::dynamic().pose(frame.prepend_translation(v(-0.37, mover.height)));
    body = body.linvel(frame.transform_vector(v(speed, 0.0)));
    if mover.rolls {
        body = body.angvel(super::super::turned_spin(frame, -speed / RADIUS));
    }
    add(world, if mover.is_upright { body.lock_rotations() } else { body }, mover.collider.clone())
}

/// How a body went, in its own frame.
#[derive(Debug, Default)]
struct Ride {
    highest: f32,
    lowest: f32,
    end: Vector,
    speed: f32,
    cuts: usize,
}

fn follow(ticker: &mut Ticker, world: &mut PhysicsWorld, body: RigidBodyHandle, ticks: usize) -> Ride {
    let (start, mut ride) = (*world.bodies[body].position(), Ride::default());
    for _ in 0..ticks {
        ride.cuts += usize::from(ticker.tick(world).is_cut());
        ride.end = start.inverse_transform_point(world.bodies[body].translation());
        (ride.highest, ride.lowest) = (ride.highest.max(ride.end.y), ride.lowest.min(ride.end.y));
    }
    Ride { speed: world.bodies[body].linvel().length(), ..ride }
}

/// A run along x, or a little off it, over a floor in a frame whose y is up.
fn ride(mut ticker: Ticker, frame: Pose, floor: &Floor, mover: &Mover, speed: f32) -> Ride {
    let mut world =
        PhysicsWorld { gravity: frame.transform_vector(v(0.0, -9.81)), ..PhysicsWorld::default() };
    lay(&mut world, frame, floor);
    let body = launch(&mut world, frame * heading(0.07), mover, speed);
    follow(&mut ticker, &mut world, body, ((LENGTH / speed).min(2.5) / DT) as usize)
}

impl Ride {
    fn is_like(&self, slab: &Self) -> bool {
        self.highest < slab.highest + 0.003
            && self.lowest > slab.lowest - 0.003
            && (self.speed - slab.speed).abs() < 0.01 * slab.speed
            && self.end.distance(slab.end) < 0.01 * slab.end.length()
            && self.cuts <= slab.cuts + 1
    }
}

#[test]
fn every_kind_of_body_crosses_every_kind_of_seam_as_it_crosses_a_slab() {
    let far_and_tilted = Pose::new(v(130.0, -40.0), about_z(0.6)) * heading(1.0);
    let mut faults = Vec::new();
    for (frame, size, speed) in [
        (Pose::IDENTITY, 1.0, 0.4),
        (Pose::IDENTITY, 1.0, 3.0),
        (far_and_tilted, 0.4, 5.0),
        (heading(2.0), 2.0, 11.0),
    ] {
        for mover in movers() {
            let wanted = ride(Ticker::default(), frame, &slab(), &mover, speed);
            assert!(wanted.highest < 0.002 && wanted.speed > 0.98 * speed, "{}: {wanted:?}", mover.name);
            for (name, floor) in floors(size) {
                let found = ride(Ticker::default(), frame, &floor, &mover, speed);
                if !found.is_like(&wanted) {
                    faults.push(format!(
                        "{} on {name} at {speed}: {found:.3?}, and on a slab {wanted:.3?}",
                        mover.name
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn named(name: &str) -> Mover {
    movers().into_iter().find(|mover| mover.name == name).unwrap()
}

fn on_tiles() -> (PhysicsWorld, Vec<ColliderHandle>) {
    let mut world = PhysicsWorld::default();
    let tiles = lay(&mut world, Pose::IDENTITY, &tiles());
    (world, tiles)
}

#[test]
fn the_setting_gives_rapiers_own_contacts_back_and_every_policy_but_plain_heeds_it() {
    let player = named("player");
    let end = |settings: tickwright::SettingsBuilder| {
        ride(Ticker::new(settings.build().unwrap()), Pose::IDENTITY, &tiles_of(0.4, cuboid), &player, 0.4)
            .end
            .length()
    };
    assert!(end(Settings::builder().policy(Policy::Plain)) < 0.9);
    for policy in CUTTING {
        assert!(end(Settings::builder().policy(policy)) > 0.99, "{policy}");
        assert!(end(Settings::builder().policy(policy).smooth_seams(false)) < 0.9, "{policy}");
    }
}

#[test]
fn a_step_stops_a_box_unless_it_is_too_low_to_be_meant() {
    for (height, stops) in
        [(-0.0015, false), (0.0005, false), (0.0015, false), (0.004, true), (0.01, true), (0.15, true)]
    {
        for as_one in [false, true] {
            let mut floor = tiles();
            floor
                .iter_mut()
                .filter(|(pose, _)| pose.translation.x > 2.0)
                .for_each(|(pose, _)| pose.translation.y += height);
            let floor = if as_one { vec![(Pose::IDENTITY, SharedShape::compound(floor))] } else { floor };
            let ride = ride(Ticker::default(), Pose::IDENTITY, &floor, &named("player"), 2.0);
            assert_eq!(ride.end.x < 2.1, stops, "{height}: {ride:?}");
            assert!(ride.end.x > 1.9 && (stops || ride.speed > 1.98), "{height}: {ride:?}");
        }
    }
}

#[test]
fn a_ball_drops_into_a_gap_and_off_a_ledge() {
    let shifted = |gap: f32| -> Floor {
        let shift = |(pose, shape): (Pose, SharedShape)| {
            (pose.append_translation(v(if pose.translation.x > 1.0 { gap } else { 0.0 }, 0.0)), shape)
        };
        tiles().into_iter().map(shift).collect()
    };
    let roll = |gap| ride(Ticker::default(), Pose::IDENTITY, &shifted(gap), &named("ball"), 0.8);
    let [crack, gap, ledge] = [0.001, 0.3, 9.0].map(roll);
    assert!(crack.lowest > -0.002 && crack.speed > 0.79, "{crack:?}");
    assert!((-0.06..-0.04).contains(&gap.lowest) && gap.speed < 0.5, "{gap:?}");
    assert!(ledge.lowest < -1.0, "{ledge:?}");
}

#[test]
fn a_wall_of_tiles_on_a_floor_of_tiles_stops_what_slides_into_the_corner() {
    for (mover, speed) in movers().into_iter().flat_map(|mover| [(mover.clone(), 1.5), (mover, 11.0)]) {
        let mut floor = tiles();
        let wall = tiles().into_iter().filter(|(pose, _)| pose.translation.x == 2.5);
        floor.extend(wall.flat_map(|(pose, shape)| {
            [1.0, 2.0].map(|up| (pose.append_translation(v(0.0, up)), shape.clone()))
        }));
        let mut world = PhysicsWorld::default();
        let level = lay(&mut world, Pose::IDENTITY, &floor);
        let (body, mut ticker) = (launch(&mut world, Pose::IDENTITY, &mover, speed), Ticker::default());
        for _ in 0..120 {
            ticker.tick(&mut world);
            let deepest = api::overlaps(&world).iter().map(|overlap| overlap.depth).fold(0.0, f32::max);
            assert!(
                deepest < SOLID && world.bodies[body].translation().x < 2.0,
                "{} at {speed}: {deepest}",
                mover.name
            );
        }
        assert!(
            level
                .iter()
                .chain(world.bodies[body].colliders())
                .all(|&one| world.colliders[one].active_hooks().is_empty())
        );
    }
}

#[test]
fn a_ball_rebounds_from_a_seam_as_from_a_face() {
    for (speed, start) in
        [2.0, 10.0, 60.0].into_iter().flat_map(|speed| (0..20).map(move |start| (speed, start)))
    {
        let (mut world, velocity) = (space(), v(0.94, -0.342) * speed);
        lay(&mut world, Pose::IDENTITY, &tiles_of(0.5, cuboid));
        let place = v(0.85 + start as f32 * 0.01, RADIUS) - velocity * (2.0 + start as f32 * 0.37 % 1.0) * DT;
        let bouncy = ball(RADIUS).restitution(1.0).restitution_combine_rule(CoefficientCombineRule::Max);
        let body = add(&mut world, moving(place, velocity), bouncy);
        run(&mut Ticker::default(), &mut world, 8);
        assert_near(world.bodies[body].linvel().normalize(), v(0.94, 0.342), 0.015);
    }
}

/// Its front is exactly at a seam in some tick, which makes a ghost that Parry would keep.
#[test]
fn a_box_that_meets_each_seam_exactly_is_not_thrown_back_later() {
    for (size, speed, is_upright) in
        [(0.8, 3.0, true), (0.8, 3.0, false), (1.0, 7.5, true), (0.125, 15.0, true)]
    {
        let (mut world, _) = on_tiles();
        let body = moving(v(0.5 - size / 2.0, size / 2.0), v(speed, 0.0));
        let body = add(
            &mut world,
            if is_upright { body.lock_rotations() } else { body },
            block(size, size).friction(0.0),
        );
        let ride = follow(&mut Ticker::default(), &mut world, body, (LENGTH / speed / DT) as usize);
        assert!(
            ride.speed > 0.99 * speed && ride.end.x > 0.98 * LENGTH && ride.lowest > -0.004,
            "{size}: {ride:?}"
        );
    }
}

#[test]
fn a_crate_that_has_settled_on_the_grid_can_be_pushed_off_it() {
    for (wait, speed) in [(20, 0.3), (200, 0.3), (200, 4.0)] {
        let ((mut world, _), mut ticker) = (on_tiles(), Ticker::default());
        let body = add(&mut world, moving(v(0.5, 0.5), Vector::ZERO), block(1.0, 1.0).friction(0.0));
        run(&mut ticker, &mut world, wait);
        let pusher =
            RigidBodyBuilder::kinematic_velocity_based().translation(v(-0.6, 0.5)).linvel(v(speed, 0.0));
        let pusher = add(&mut world, pusher, block(1.0, 0.6).friction(0.0));
        let deepest = worst_depth(&mut ticker, &mut world, &[body, pusher], (1.5 / speed / DT) as usize);
        let end = world.bodies[body].translation();
        assert!(
            deepest < 0.012 && end.x > 1.85 && (end.y - 0.5).abs() < 0.003,
            "{wait}, {speed}: {deepest}, {end}"
        );
    }
}

#[test]
fn tiles_that_stream_in_and_out_have_no_seams() {
    let (mut world, mut ticker, mut laid) = (PhysicsWorld::default(), Ticker::default(), Vec::new());
    let (body, mut coming) = (launch(&mut world, Pose::IDENTITY, &named("crate"), 2.0), tiles());
    for _ in 0..300 {
        let x = world.bodies[body].translation().x;
        let due = coming.extract_if(.., |(pose, _)| pose.translation.x < x + 0.95).collect();
        laid.extend(lay(&mut world, Pose::IDENTITY, &due));
        let behind: Vec<_> =
            laid.extract_if(.., |&mut tile| world.colliders[tile].translation().x < x - 1.0).collect();
        behind.into_iter().for_each(|tile| _ = world.remove_collider(tile));
        ticker.tick(&mut world);
    }
    assert_near(world.bodies[body].translation(), v(9.63, 0.4), 0.01);
}

#[test]
fn a_box_slides_along_a_beam_that_is_narrower_than_it_and_onto_a_lift() {
    let mut world = PhysicsWorld::default();
    let piece = |i: u8| {
        (v(f32::from(i) * 0.4 - 1.0, -0.2), ColliderBuilder::new(cuboid(Vector::splat(0.2))).friction(0.0))
    };
    for (i, (place, collider)) in (0..20).map(piece).enumerate() {
        let body =
            if i < 10 { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::kinematic_velocity_based() };
        add(&mut world, body.translation(place), collider);
    }
    let body = launch(&mut world, Pose::IDENTITY, &named("crate"), 2.0);
    let ride = follow(&mut Ticker::default(), &mut world, body, 180);
    assert!(ride.speed > 1.98 && ride.highest < 0.002, "{ride:?}");
}

#[test]
fn a_floor_that_tilts_takes_no_more_steps_and_is_as_solid_as_a_slab_that_does() {
    let land = |floor: &Floor, mover: &Mover| {
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        let pivot = MassProperties::new(Vector::ZERO, 1.0, Default::default());
        let table = RigidBodyBuilder::kinematic_velocity_based().angvel(about_z(-0.2));
        let table = world.insert_body(table.additional_mass_properties(pivot));
        for (pose, shape) in floor {
            world.insert_collider(
                ColliderBuilder::new(shape.clone()).position(*pose).density(0.0),
                Some(table),
            );
        }
        let body = launch(&mut world, Pose::from_translation(v(1.0, 1.0)), mover, 1.0);
        world.bodies[body].set_linvel(v(1.0, -40.0), true);
        let (mut steps, mut lowest) = (0, f32::MAX);
        for _ in 0..90 {
            steps += ticker.tick(&mut world).steps();
            let place =
                world.bodies[table].position().inverse_transform_point(world.bodies[body].translation());
            lowest = lowest.min(place.y);
        }
        (steps, lowest)
    };
    let half_space = ("half-space", vec![(Pose::IDENTITY, SharedShape::halfspace(Vector::Y))]);
    for mover in ["ball", "crate"].map(named) {
        let (on_a_slab, _) = land(&slab(), &mover);
        for (name, floor) in floors(1.0).into_iter().chain([half_space.clone()]) {
            let (steps, lowest) = land(&floor, &mover);
            assert!(steps <= on_a_slab + 2, "{} on {name}: {steps} steps, against {on_a_slab}", mover.name);
            assert!(lowest > mover.height - SOLID, "{} on {name}: {lowest}", mover.name);
        }
    }
}

struct OneWay;

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let is_first = context.colliders[context.collider1].parent().is_none();
        context.update_as_oneway_platform(if is_first { Vector::Y } else { -Vector::Y }, 0.1);
    }
}

#[test]
fn one_way_tiles_hold_a_box_at_their_seams_and_the_hook_sees_only_what_asked_for_it() {
    let slide = |hooked: bool, hooks: &dyn PhysicsHooks| {
        let ((mut world, tiles), mut ticker) = (on_tiles(), Ticker::default());
        for &tile in tiles.iter().filter(|_| hooked) {
            world.colliders[tile].set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        }
        let body = launch(&mut world, Pose::IDENTITY, &named("player"), 1.0);
        (0..240).for_each(|_| _ = ticker.tick_with(&mut world, hooks, &()));
        assert_near(world.bodies[body].translation(), v(3.63, 0.4), 0.01);
    };
    struct Never;
    impl PhysicsHooks for Never {
        fn modify_solver_contacts(&self, _: &mut ContactModificationContext) {
            panic!("no collider asked for it");
        }
    }
    slide(true, &OneWay);
    slide(false, &Never);
}

#[test]
fn a_rollback_on_tiles_gives_the_same_bits() {
    let ((mut world, _), mut ticker) = (on_tiles(), Ticker::default());
    for (i, mover) in movers().iter().enumerate() {
        launch(&mut world, Pose::from_translation(v(i as f32 * 1.5, 0.0)), mover, 2.0 - i as f32 * 0.4);
    }
    for _ in 0..12 {
        let snapshot = ticker.save(&mut world);
        run(&mut ticker, &mut world, 9);
        let (hash, mut fresh) = (api::state_hash(&world.bodies), Ticker::default());
        fresh.restore(&mut world, &snapshot);
        run(&mut fresh, &mut world, 9);
        assert_eq!(api::state_hash(&world.bodies), hash);
    }
}

#[test]
fn a_falling_ball_that_clears_a_corner_by_half_a_millimetre_is_not_kicked() {
    for (radius, start) in
        [0.0135, 0.1, 0.5].into_iter().flat_map(|radius| (0..8).map(move |start| (radius, start)))
    {
        let mut world = PhysicsWorld::default();
        add_fixed(&mut world, v(-0.5, -0.5), block(1.0, 1.0));
        let body = add(
            &mut world,
            moving(v(radius + 0.0005, 0.9 + start as f32 * 0.009), Vector::ZERO),
            ball(radius),
        );
        run(&mut Ticker::default(), &mut world, 36);
        assert!(
            world.bodies[body].linvel().x.abs() < 0.02,
            "{radius}, {start}: {}",
            world.bodies[body].linvel()
        );
    }
}

#[test]
fn welding_makes_a_lip_a_slope_and_refuses_to_fill_a_gap_or_a_corner() {
    let tile = |x, y| block(1.0, 1.0).translation(v(x, y)).friction(0.0).build();
    let row: Vec<_> = (0..8_u8).map(|i| tile(f32::from(i), f32::from(i % 2) * 0.004 - 0.5)).collect();
    let pieces: Floor = row.iter().map(|tile| (*tile.position(), tile.shared_shape().clone())).collect();
    let welded = vec![(*row[0].position(), api::weld(&row, 0.01).unwrap())];
    let [rough, smooth] =
        [pieces, welded].map(|floor| ride(Ticker::default(), Pose::IDENTITY, &floor, &named("player"), 2.0));
    assert!(rough.end.x < 0.5 && smooth.end.x > 4.8, "{rough:?}, {smooth:?}");

    let refusal =
        |colliders: &[Collider], tolerance| api::weld(colliders, tolerance).err().unwrap().to_string();
    assert!(refusal(&[tile(0.0, 0.0), tile(1.05, 0.0)], 0.01).contains("gap or a corner beside collider 0"));
    assert!(refusal(&[tile(0.0, 0.0), tile(1.0, 0.0), tile(1.0, 1.0)], 0.01).contains("corner"));
    assert!(refusal(&[tile(0.0, 0.0), tile(1.0, 0.1)], 0.01).contains("corner"));
    assert!(refusal(&[tile(0.0, 0.0), ball(1.0).build()], 0.01).contains("collider 1 is not"));
    assert!(refusal(&[tile(0.0, 0.0), tile(f32::NAN, 0.0)], 0.01).contains("collider 1 is not"));
    assert!(refusal(&[], 0.01).contains("none") && refusal(&row, f32::NAN).contains("tolerance"));
}
