use tickwright_scene::{Body, Error, Scene, Shape, Simulation, load, load_bytes};

use crate::support::no_files;

fn error(bytes: &[u8]) -> Error {
    load_bytes("scene.toml", bytes, no_files).unwrap_err()
}

/// Each case is the text after `start`, whose last line is the one at fault, and words of the message.
fn assert_named(start: &str, cases: &[(&str, &str)]) {
    for (rest, words) in cases {
        let text = format!("format = 1\n{start}\n{rest}");
        let error = error(text.as_bytes());
        assert!(error.cause().contains(words), "{rest}: {error}");
        assert!(
            error.to_string().starts_with(&format!("scene.toml:{}: ", text.lines().count())),
            "{rest}: {error}"
        );
    }
}

#[test]
fn faults_of_a_body() {
    assert_named(
        "[[body]]\nname = 'crate'\nbox = [1, 1, 1]",
        &[
            ("velocty = [1, 0, 0]", "no key `velocty`; did you mean `velocity`?"),
            ("Mass = 1", "did you mean `mass`?"),
            ("mass = -1", "body `crate`: `mass` must be above zero"),
            ("mass = 1e50", "a smaller number"),
            ("mass = 1,5", "decimal point"),
            ("mass =\u{a0}1", "non-breaking space"),
            ("kind = \u{201c}fixed\u{201d}", "curly quotes"),
            ("mass = '1'", "`mass` needs a number, not '1'"),
            ("position = [0, nan, 0]", "`position` must be a finite number"),
            ("position = [0, 1e20, 0]", "at most 1e7"),
            ("position = [0, 1]", "a list of 3 numbers, not a list of 2"),
            ("rotation = [0, 0, 0, 0]", "`rotation` must not be all zeros"),
            ("kind = 'fixd'", "did you mean `fixed`?"),
            ("friction = -0.1", "zero or more"),
            ("dominance = 200", "out of range"),
            ("min_steps = 0", "from 1 to 1024"),
            ("layer = 'ghosts'", "no [[layer]] has that name"),
            ("ball = 1", "second shape"),
            ("kind = 'fixed'\nvelocity = [1, 0, 0]", "needs a dynamic or kinematic body"),
            ("[[body]]\nball = 1\nname = 'crate'", "already taken"),
            ("[[body]]", "needs the key `name`"),
        ],
    );
}

#[test]
fn faults_of_a_shape() {
    assert_named(
        "[[body]]\nname = 'a'",
        &[
            ("box = [1, 0, 1]", "`box` must be above zero"),
            ("hull = [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]", "flat"),
            ("hull = []", "flat"),
            ("mesh = { vertices = [[0, 0, 0]], triangles = [[0, 1, 2]] }", "uses vertex 1, but there are 1"),
            ("mesh = { vertices = [[0, 0, 0]], triangles = [[0, 0, -1]] }", "out of range"),
            ("mesh = { vertices = [[0, 0, 0]], triangles = [[0, 0, 0]] }", "no triangle with an area"),
            ("plane = [0, 1, 0]", "kind = \"fixed\""),
            ("kind = 'fixed'\nheightfield = { size = [1, 1], heights = [[0, 0], [0]] }", "different lengths"),
            ("kind = 'fixed'\npolyline = [[0, 0, 0], [1, 0, 0]]", "needs two dimensions"),
            ("[[body.part]]\nball = 1\n[[body.part]]\nball = 0", "part 2: `ball`"),
            ("part = [{ ball = 1 }]\nposition = [0, 0, 0]\ndensity = 0", "`density` must be above zero"),
        ],
    );
    assert_named(
        "settings.dimensions = 2\n[[body]]\nname = 'a'",
        &[
            ("cylinder = [1, 1]", "needs three dimensions"),
            ("box = [1, 1, 1]", "a list of 2 numbers"),
            ("hull = [[0, 0], [1, 1], [2, 2]]", "one line"),
            ("ball = 1\nlock = ['z']", "two dimensions"),
        ],
    );
}

#[test]
fn faults_of_settings_joints_and_actions() {
    assert_named(
        "body = [{ name = 'cart', ball = 1 }]",
        &[
            ("[settings]\nhz = 0", "`hz` must be from 1 to 10000"),
            ("[settings]\npolicy = 'fast'", "not a policy"),
            ("[settings]\ndimensions = 4", "2 or 3"),
            ("[joint]", "double brackets"),
            ("[[joint]]\nknid = 'ball'", "did you mean `kind`?"),
            ("[[joint]]\nkind = 'ball'\nb = 'kart'", "did you mean `cart`?"),
            ("[[joint]]\nkind = 'ball'\na = 'cart'\nb = 'cart'", "same body"),
            ("[[joint]]\nkind = 'rope'\nb = 'cart'\nstiffness = 1", "kind rope has no key `stiffness`"),
            ("[[joint]]\nkind = 'hinge'\nb = 'cart'\nlimits = [1, -1]", "from low to high"),
            ("[[joint]]\nkind = 'hinge'\nb = 'cart'\nmotor.position = 1", "needs a `stiffness`"),
            ("[[action]]\nkind = 'remove'\nbody = 'cart'\ntick = 0", "1 or more"),
            ("[[action]]\nkind = 'target'\nposition = [0, 0, 0]\ntick = 1\nbody = 'cart'", "a driven body"),
            (
                "action = [{ tick = 5, kind = 'spawn', body = 'cart' },\n\
             { tick = 4, kind = 'impulse', impulse = [1, 0, 0], body = 'cart' }]",
                "not there at tick 4",
            ),
        ],
    );
}

#[test]
fn a_33rd_layer_is_refused() {
    let layers: String = (0..32).map(|i| format!("[[layer]]\nname = 'layer{i}'\n")).collect();
    assert_named(&layers, &[("[[layer]]\nname = 'last'", "33rd layer")]);
}

#[test]
fn faults_of_the_file() {
    let utf16: Vec<_> = "format = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let deep = format!("format = {}", "[".repeat(100_000));
    for (bytes, words) in [
        (&utf16[..], "UTF-16"),
        (&[&[0xff, 0xfe], &utf16[..]].concat(), "UTF-16"),
        (b"format = 1\n# caf\xe9", "scene.toml:2: the text is not UTF-8"),
        (b"", "format = 1"),
        (b"format = 1\r[settings]\r", "bare carriage return"),
        (b"format = 2\nnovelty = 1", "this version reads format 1"),
        (b"[[body", "scene.toml:1: not valid TOML"),
        (deep.as_bytes(), "16 brackets"),
    ] {
        assert!(error(bytes).to_string().contains(words), "{}", error(bytes));
    }
    assert!(load("head_on").unwrap_err().cause().contains("did you mean `head-on`?"));
    assert_eq!(load("missing.toml").unwrap_err().file(), Some("missing.toml"));
}

#[test]
fn a_scene_made_in_code_is_checked_too() {
    let scene = Scene::new([Body::new("a", Shape::Ball(f32::NAN))]);
    assert_eq!(
        Simulation::new(&scene).err().unwrap().cause(),
        "body `a`: `ball` must be a finite number, not NaN"
    );
    let mut speck = Body::new("speck", Shape::Ball(1e-6));
    speck.parts[0].density = 1e-12;
    assert!(
        Simulation::new(&Scene::new([speck])).err().unwrap().cause().contains("mass or inertia out of range")
    );
}
