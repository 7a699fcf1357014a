use tickwright::dim3::rapier::prelude::SharedShape;
use tickwright_scene::{Body, Layer, Scene, Shape, Simulation, dim3};

use crate::support::{SPACE, after, assert_near, position, scene, spin, track, velocity};

const FLOOR: &str = "{ name = 'floor', kind = 'fixed', box = [40, 1, 40], position = [0, -0.5, 0] }";

#[test]
fn each_shape_rests_at_its_own_height() {
    for (shape, height) in [
        ("box = [2, 1, 2]", 0.5),
        ("ball = 0.3", 0.3),
        ("capsule = [0.25, 1], lock = ['turn_x', 'turn_z']", 0.75),
        ("cylinder = [1, 0.6]", 0.3),
        ("cone = [1, 0.8]", 0.4),
        ("hull = [[-1, -0.2, -1], [1, -0.2, -1], [0, -0.2, 1], [0, 1, 0]]", 0.2),
        ("box = [2, 1, 2], contact_skin = 0.1", 0.6),
        ("part = [{ box = [2, 1, 2], position = [0, -1, 0] }, { ball = 3, sensor = true }]", 1.5),
    ] {
        let scene = scene(&format!("body = [{FLOOR}, {{ name = 'a', position = [0, 2, 0], {shape} }}]"));
        assert_near(&position(&after(&scene, 120), "a"), &[0.0, height, 0.0], 0.02);
    }
}

#[test]
fn each_kind_of_level_stops_a_fast_ball() {
    for level in [
        "plane = [0, 2, 0], position = [0, 3, 0]",
        "mesh = { vertices = [[-9, 3, -9], [9, 3, -9], [0, 3, 9]], triangles = [[0, 1, 2]] }",
        "mesh = { vertices = [[-9, 3, -9], [9, 3, -9], [0, 3, 9]], triangles = [[0, 2, 1]] }",
        // Only the cell at +x and -z is high.
        "heightfield = { size = [9, 6], heights = [[0, 0, 3, 3], [0, 0, 3, 3], [0, 0, 0, 0]] }",
    ] {
        let scene = scene(&format!(
            "body = [{{ name = 'level', kind = 'fixed', {level} }},
                     {{ name = 'ball', ball = 0.1, position = [3, 9, -1.2], velocity = [0, -90, 0] }}]"
        ));
        assert_near(&position(&after(&scene, 60), "ball"), &[3.0, 3.1, -1.2], 0.03);
    }
}

#[test]
fn mass_comes_from_solid_parts_unless_it_is_given() {
    let parts = "part = [{ box = [1, 1, 1], density = 300, position = [1, 0, 0] },
                         { box = [1, 1, 1], density = 100, position = [-1, 0, 0] }, { ball = 9, sensor = true }]";
    for (keys, mass, centre) in
        [("", 400.0, 0.5), ("mass = 8", 8.0, 0.5), ("center_of_mass = [-0.25, 0, 0]", 400.0, -0.25)]
    {
        let stage = dim3::Stage::new(&scene(&format!("[[body]]\nname = 'a'\n{parts}\n{keys}"))).unwrap();
        let body = &stage.world.bodies[stage.handle("a").unwrap()];
        assert_near(&[body.mass(), body.local_center_of_mass().x], &[mass, centre], 1e-3);
    }
}

#[test]
fn an_infinite_moment_holds_whatever_the_parts() {
    for parts in [
        "{ ball = 1 }",
        "{ ball = 1, position = [1, 2, 3] }",
        "{ ball = 1, position = [1, 2, 3] }, { ball = 2 }",
        "",
    ] {
        let scene = scene(&format!(
            "{SPACE}body = [{{ name = 'a', mass = 1, inertia = [2, inf, 4], part = [{parts}] }}]
             action = [{{ tick = 1, kind = 'impulse', body = 'a', spin_impulse = [0.02, 0.02, 0.02] }}]"
        ));
        assert_near(&spin(&after(&scene, 1), "a"), &[0.01, 0.0, 0.005], 1e-5);
    }
}

#[test]
fn a_kinematic_body_turns_about_its_origin() {
    let door = "{ name = 'door', kind = 'kinematic', spin = [0, 2, 0], part = [{ box = [1, 2, 0.1], position = [0.5, 0, 0] }] }";
    assert_near(&position(&after(&scene(&format!("body = [{door}]")), 40), "door"), &[0.0; 3], 1e-4);
}

#[test]
fn a_kinematic_body_turns_about_its_origin_or_its_given_centre_whatever_the_parts() {
    let (post, panel) = ("{ box = [0.1, 2, 0.1] }", "{ box = [1, 2, 0.1], position = [0.5, 0, 0] }");
    let handle = "{ ball = 0.05, position = [0.9, 0, 0.1], rotation = [0, 1, 0, 1] }";
    for parts in [vec![], vec![panel], vec![post, panel], vec![panel, post], vec![post, panel, handle]] {
        // It makes half a turn.
        for (centre, end) in [("", 0.0), ("center_of_mass = [1, 0, 0]", 2.0)] {
            let parts = parts.join(", ");
            let door = format!("name = 'door'\nkind = 'kinematic'\nspin = [0, 3.1416, 0]\npart = [{parts}]");
            let scene = scene(&format!("[[body]]\n{door}\n{centre}"));
            assert_near(&position(&after(&scene, 60), "door"), &[end, 0.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_finely_rounded_hull_keeps_its_volume() {
    let rim = |i: u16| (f32::from(i) / 720.0 * std::f32::consts::TAU).sin_cos();
    let points: Vec<_> = (0..720).map(rim).flat_map(|(x, z)| [[x, -0.5, z], [x, 0.5, z]]).collect();
    let direct =
        SharedShape::convex_hull(&points.iter().map(|&point| point.into()).collect::<Vec<_>>()).unwrap();
    assert!(direct.mass_properties(1.0).mass() < 3.0, "Parry no longer loses the faces of such a hull");

    let stage = dim3::Stage::new(&Scene::new([Body::new("drum", Shape::Hull(points))])).unwrap();
    let volume = stage.world.bodies[stage.handle("drum").unwrap()].mass() / 1000.0;
    assert_near(&[volume], &[std::f32::consts::PI], 0.03);
}

/// A floor of small triangles, whose vertices rise and fall by `bump`.
fn tiled_floor(bump: f32) -> Body {
    const SIDE: u32 = 40;
    let vertex = |i: u32| {
        [(i % SIDE) as f32 * 0.7 - 5.0, bump * (i * i % 7) as f32 / 6.0, (i / SIDE) as f32 * 0.7 - 5.0]
    };
    let cells = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE < SIDE - 1);
    let triangles = cells.flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]]);
    Body::new("floor", Shape::mesh((0..SIDE * SIDE).map(vertex).collect(), triangles.collect())).fixed()
}

#[test]
fn a_box_slides_over_a_mesh_s_inner_edges() {
    let car = Body::new("car", Shape::Box([1.8, 1.2, 4.4])).at([0.0, 0.6, 0.0]).moving([12.0, 0.0, 27.0]);
    let mut scene = Scene::new([tiled_floor(0.0), car]);
    scene.bodies.iter_mut().for_each(|body| body.parts[0].friction = 0.0);
    assert_near(&velocity(&after(&scene, 30), "car"), &[12.0, 0.0, 27.0], 0.05);
}

#[test]
fn a_drum_stays_out_of_a_bumpy_mesh_braced_or_bare() {
    let rim = |i: u8| (f32::from(i) / 32.0 * std::f32::consts::TAU).sin_cos();
    let drum = Shape::Hull((0..32).map(rim).flat_map(|(x, z)| [[x, -0.5, z], [x, 0.5, z]]).collect());
    let scene =
        Scene::new([tiled_floor(0.05), Body::new("drum", drum).at([0.0, 1.0, 0.0]).moving([3.0, 0.0, 4.0])]);
    let [bare, braced] = [true, false].map(|strip| {
        let mut stage = dim3::Stage::new(&scene).unwrap();
        let collider = stage.world.bodies[stage.handle("drum").unwrap()].colliders()[0];
        if strip {
            let hull = stage.world.colliders[collider].shape().as_compound().unwrap().shapes()[0].1.clone();
            stage.world.colliders[collider].set_shape(hull);
        }
        let depths = (0..90).map(|_| {
            stage.tick();
            stage.state().deepest_overlap().map_or(0.0, |overlap| overlap.depth)
        });
        depths.fold(0.0, f32::max)
    });
    assert!(bare < 0.02 && braced < 0.02, "{bare} bare, {braced} braced");
}

/// An open box of single triangles, as a modeller would export a bucket.
fn bucket() -> Shape {
    let corner = |i: u32| [1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 });
    let faces = [[0, 1, 5, 4], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
    Shape::mesh(
        (0..8).map(corner).collect(),
        faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    )
}

#[test]
fn a_dynamic_mesh_keeps_its_hollow_and_is_the_same_every_time() {
    let mut scene =
        scene(&format!("body = [{FLOOR}, {{ name = 'ball', ball = 0.1, mass = 1, position = [0, 3, 0] }}]"));
    scene.bodies.push(Body::new("bucket", bucket()).weighing(20.0).at([0.0, 1.2, 0.0]));
    let end = after(&scene, 120);
    assert_near(&position(&end, "bucket"), &[0.0, 1.0, 0.0], 0.05);
    let ball = position(&end, "ball");
    assert!(ball[1] < 1.0 && ball[0].abs().max(ball[2].abs()) < 1.0, "the ball is at {ball:?}, not inside");
    assert_eq!(end.state().hash(), after(&scene, 120).state().hash());
}

#[test]
fn a_flat_dynamic_mesh_has_a_mass_and_lands() {
    let sheet = "mesh = { vertices = [[-1, 0, -1], [1, 0, -1], [0, 0, 1]], triangles = [[0, 1, 2]] }";
    let scene = scene(&format!("body = [{FLOOR}, {{ name = 'sheet', position = [0, 1, 0], {sheet} }}]"));
    assert_near(&position(&after(&scene, 120), "sheet"), &[0.0; 3], 0.03);
}

#[test]
fn a_pair_collides_only_if_each_layer_lists_the_other() {
    for (a, b, collide) in [
        ("layer = 'red'", "layer = 'red'", true),
        ("layer = 'red'", "layer = 'blue'", false),
        ("layer = 'blue'", "layer = 'any'", true),
        ("layer = 'loner'", "layer = 'any'", false),
        ("layer = 'loner'", "mass = 1", true),
        ("layer = ['red', 'any']", "layer = 'blue'", true),
        ("layer = 'red', collides_with = ['blue']", "layer = 'blue'", true),
    ] {
        let scene = scene(&format!(
            "{SPACE}layer = [{{ name = 'red', collides_with = ['red'] }}, {{ name = 'any' }},
                     {{ name = 'blue', collides_with = ['red', 'any'] }}, {{ name = 'loner', collides_with = [] }}]
             body = [{{ name = 'a', ball = 0.5, velocity = [3, 0, 0], {a} }},
                     {{ name = 'b', ball = 0.5, position = [1.5, 0, 0], {b} }}]"
        ));
        assert_eq!(velocity(&after(&scene, 30), "b")[0] > 0.0, collide, "{a} against {b}");
    }
}

#[test]
fn the_one_arrangement_of_layers_that_rapier_cannot_hold_is_refused() {
    let mut scene = Scene::new([Body::new("free", Shape::Ball(1.0)), Body::new("loner", Shape::Ball(1.0))]);
    scene.layers = (0..32).map(|i| Layer::new(i.to_string())).collect();
    scene.bodies[1].parts[0].layers = vec!["31".into()];
    assert!(Simulation::new(&scene).is_ok());
    scene.layers[31].collides_with = Some(Vec::new());
    assert!(Simulation::new(&scene).err().unwrap().cause().contains("all 32 in use"));
}

#[test]
fn a_body_s_own_settings_reach_the_ticker_also_when_it_is_spawned() {
    let scene = scene(&format!(
        "{SPACE}body = [{{ name = 'wall', kind = 'fixed', box = [0.1, 9, 9], position = [3, 0, 0] }},
                 {{ name = 'shot', ball = 0.05, velocity = [100, 0, 0], ends_at_first_hit = true }}]
         action = [{{ tick = 3, kind = 'spawn', body = 'shot' }}]"
    ));
    let kinds =
        track(&scene, 9, |now| now.state().events().iter().map(|event| event.kind).collect::<Vec<_>>());
    assert!(kinds.concat().contains(&"spent"), "{kinds:?}");
    let mut framed = after(&scene, 0);
    (0..3).for_each(|_| assert_eq!(framed.advance(0.05, |_| ()), 0.0));
    assert!(framed.state().body("shot").unwrap().disabled);
}
