//! The built command, as a user calls it.

mod checks;
mod replays;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder of its own to run the command in.
struct Desk(TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    /// `scene` is saved as `scene.toml`, after its `format` line.
    fn with(scene: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::write(desk.0.path().join("scene.toml"), format!("format = 1\n{scene}")).unwrap();
        desk
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickwright"));
        command.args(words.split(' ')).current_dir(&self.0);
        command
    }

    fn call(&self, words: &str) -> Outcome {
        let done = self.command(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: done.status.code(), out: text(done.stdout), err: text(done.stderr) }
    }

    /// The standard output of a call that has nothing to complain of.
    fn out(&self, words: &str) -> String {
        let Outcome { status, out, err } = self.call(words);
        assert_eq!((status, &*err), (Some(0), ""), "{words}");
        out
    }

    fn json(&self, words: &str) -> Vec<Value> {
        self.out(words).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

const DRIFT: &str = "settings.gravity = [0, 0, 0]\nbody = [{ name = 'a', ball = 1, velocity = [3, 0, 0] }]";

#[test]
fn every_listed_scene_runs() {
    let desk = Desk::with("");
    let list = desk.out("scenes");
    assert!(list.lines().count() >= 15);
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(desk.out(&format!("run {name} --ticks 2")).contains("2 ticks at "), "{name}");
    }
}

#[test]
fn the_trace_has_the_start_and_a_line_for_each_tick() {
    let lines = Desk::with("").json("run head-on --ticks 30 --trace -");
    assert!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).eq(0..=30));
    assert_eq!(
        lines[0]["bodies"]["ground"],
        json!({ "position": [0.0, -0.5, 0.0], "rotation": [0.0, 0.0, 0.0, 1.0], "velocity": [0.0, 0.0, 0.0],
                "spin": [0.0, 0.0, 0.0], "asleep": false })
    );
    assert_ne!(lines[0]["hash"], lines[1]["hash"]);
    let crash = lines.iter().find(|line| line["steps"].as_u64() > Some(1)).unwrap();
    let blow = &crash["events"][0];
    assert_eq!(blow["kind"], "contact_began");
    assert!(blow["impulse"].as_f64() > Some(20_000.0), "{blow}");
}

#[test]
fn two_dimensions_have_two_numbers_and_bare_angles() {
    let desk = Desk::with(
        "settings.dimensions = 2\nbody = [{ name = 'a', ball = 1, position = [0.1, 2], spin = 3 }]",
    );
    let lines = desk.json("run scene.toml --ticks 0 --trace -");
    let wanted = json!({ "position": [0.1, 2.0], "rotation": 0.0, "velocity": [0.0, 0.0], "spin": 3.0, "asleep": false });
    assert_eq!(lines[0]["bodies"]["a"], wanted);
}

#[test]
fn the_trace_is_the_same_at_any_frame_rate() {
    let desk = Desk::with("");
    for run in ["run trailer --ticks 61 --trace -", "run pong --trace -"] {
        let wanted = desk.out(run);
        for fps in ["7", "59.94", "144", "jitter"] {
            assert!(desk.out(&format!("{run} --fps {fps}")) == wanted, "{run} --fps {fps}");
        }
    }
}

#[test]
fn frames_move_by_speed_times_frame_time() {
    for fps in [25.0, 144.0] {
        let frames = Desk::with(DRIFT).json(&format!("run scene.toml --ticks 60 --fps {fps} --frames -"));
        assert!((frames.len() as f64 - fps).abs() <= 1.0);
        assert_eq!(frames[9]["time"], 10.0 / fps);
        let x = |frame: &Value| frame["bodies"]["a"]["position"][0].as_f64().unwrap();
        assert!(frames[4..].windows(2).all(|pair| (x(&pair[1]) - x(&pair[0]) - 3.0 / fps).abs() < 1e-4));
    }
}

#[test]
fn timing_counts_the_cut_ticks_of_the_policy_in_force() {
    let desk = Desk::with(&format!("settings.policy = 'fixed:2'\n{DRIFT}"));
    for (flags, cut) in [("", 9), (" --policy plain", 0)] {
        let [timing] = &desk.json(&format!("run scene.toml --ticks 9 --timing{flags}"))[..] else { panic!() };
        assert_eq!(timing["cut_ticks"], cut);
        let [all, worst] = ["seconds", "worst_seconds"].map(|key| timing[key].as_f64().unwrap());
        assert!(0.0 < worst && worst < all);
    }
}

#[test]
fn compare_shows_the_fault_and_the_cure() {
    let desk = Desk::with("");
    let comparison = desk.json("compare head-on --policy plain,local --json").remove(0);
    let depth = |row: usize| comparison["policies"][row]["worst_overlap"]["depth"].as_f64().unwrap_or(0.0);
    assert!(depth(0) > 0.5 && depth(1) <= 0.02, "{comparison}");
    let table = desk.out("compare head-on");
    let rows: Vec<_> = table.lines().skip(3).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(rows, ["plain", "fixed:4", "uniform", "adaptive", "local"]);
    assert!(table.contains(&format!("{:.1} cm", depth(0) * 100.0)), "{table}");
}

#[test]
fn compare_shows_leaks_and_energy_from_nowhere() {
    let wall = "[[body]]\nname = 'wall'\nkind = 'fixed'\nbox = [0.05, 9, 9]\nrestitution = 1.5\n";
    let ball = |name, more| format!("[[body]]\nname = '{name}'\nball = 0.05\ngravity_scale = 0\n{more}\n");
    let loose = ball("loose", "position = [-1.5, 2, 0]\nvelocity = [60, 0, 0]\nccd = 'off'");
    let lively = ball("lively", "position = [-1, 0, 0]\nvelocity = [5, 0, 0]\nrestitution = 1.5");
    let desk = Desk::with(&format!("{wall}{loose}{lively}"));
    let comparison = desk.json("compare scene.toml --ticks 30 --policy plain,local --json").remove(0);
    let [plain, local] = [0, 1].map(|row| &comparison["policies"][row]);
    assert_eq!(plain["leaks"].as_array().unwrap().len(), 0);
    assert_eq!([&local["leaks"][0]["body"], &local["leaks"][0]["through"]], ["loose", "wall"]);
    assert_eq!(local["energy_gain"]["body"], "lively");
    assert!(desk.out("compare scene.toml --ticks 30 --policy local").contains(" J      1"));
}

#[test]
fn bad_input_exits_2_with_the_cause() {
    let desk = Desk::with("[[body]]\nname = 'a'\nball = 1\nvelocty = [1, 0, 0]");
    for (words, cause) in [
        ("run scene.toml", "scene.toml:5: `body` has no key `velocty`; did you mean `velocity`?"),
        ("compare missing.glb", "missing.glb: can't be read"),
        ("run headon", "did you mean `head-on`?"),
        ("run stack --policy fixed:0", "not a policy"),
        ("run stack --ticks -1", "--ticks"),
        ("run stack --fps nan", "or `jitter`"),
        ("run stack --frames -", "--fps"),
        ("run stack --timing --trace -", "only one of"),
        ("run stack --fps 9 --trace a --frames ./a", "the same file"),
        ("run scene.toml --trace ./scene.toml", "replace the input"),
        ("run stack --trace nowhere/a", "nowhere/a: can't be written"),
    ] {
        let Outcome { status, out, err } = desk.call(words);
        assert!(status == Some(2) && out.is_empty() && err.contains(cause), "{words}: {status:?} {err}");
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let desk = Desk::with(DRIFT);
    assert!(desk.out("run scene.toml --trace trace.jsonl").contains("final hash"));
    let trace = desk.read("trace.jsonl");
    assert!(trace == desk.out("run scene.toml --trace -"));
    assert_eq!(desk.call("run stack --fps 9 --frames trace.jsonl --trace nowhere/a").status, Some(2));
    assert!(desk.read("trace.jsonl") == trace);
    assert_eq!(desk.files(), 2);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_leaves_no_half_file() {
    let desk = Desk::with(DRIFT);
    let mut command =
        desk.command("run scene.toml --ticks 1000000000 --trace - --fps 60 --frames frames.jsonl");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &b""[..]));
    assert_eq!(desk.files(), 1);
}

#[test]
fn names_stay_text() {
    let pair = |more: &str| {
        Desk::with(&format!(
            r#"body = [{{ name = "a\u001b[2J\u009b\n", ball = 1, {more} }}, {{ name = "b", ball = 1, position = [1, 0, 0] }}]"#
        ))
    };
    let desk = pair("mass = 1");
    let trace = "run scene.toml --ticks 1 --trace -";
    for text in [desk.out("run scene.toml"), desk.out(trace), pair("mass = 0").call("run scene.toml").err] {
        assert!(text.contains("[2J") && !text.contains(['\u{1b}', '\u{9b}']), "{text:?}");
    }
    assert!(desk.json(trace)[0]["bodies"].get("a\u{1b}[2J\u{9b}\n").is_some());
}

#[test]
fn warnings_go_to_standard_error_and_stop_nothing() {
    let desk = Desk::with("");
    let physics = json!({ "KHR_physics_rigid_bodies": { "collider": { "geometry": { "shape": 0 } } } });
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "name": "egg", "scale": [1, 2, 1], "extensions": physics }],
        "extensions": { "KHR_implicit_shapes": { "shapes": [{ "type": "sphere" }] } },
    });
    fs::write(desk.0.path().join("egg.gltf"), file.to_string()).unwrap();
    let Outcome { status, out, err } = desk.call("run egg.gltf --ticks 1 --trace -");
    assert_eq!((status, out.lines().count()), (Some(0), 2));
    assert!(err.starts_with("warning: egg.gltf: node 0 `egg`: "), "{err}");
}

#[test]
fn shells_and_editors_are_served() {
    let desk = Desk::with("");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = desk.out(&format!("completions {shell}"));
        assert!(script.contains("sync-test") && script.contains("allow-folder"), "{shell}");
    }
    let schema: Value = serde_json::from_str(&desk.out("schema")).unwrap();
    assert_eq!(schema["required"], json!(["format"]));
    assert_eq!(desk.json("schema --json"), [schema]);
}

#[test]
fn limits_and_folders_are_checked() {
    let desk = Desk::with(DRIFT);
    for (words, cause) in [
        ("run scene.toml --ticks 1000000001", "--ticks"),
        ("doctor scene.toml --allow-folder nowhere", "nowhere: can't be read"),
    ] {
        let Outcome { status, err, .. } = desk.call(words);
        assert!(status == Some(2) && err.contains(cause), "{err}");
    }
}
