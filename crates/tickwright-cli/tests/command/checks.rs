//! `doctor`, `stress`, `tune` and `report`.

use serde_json::Value;

use super::Desk;

const NAME: &str = r#""<script>alert('&')</script>\u001b[2J""#;

fn sunk() -> Desk {
    Desk::with(&format!(
        "layer = [{{ name = {NAME}, collides_with = ['b'] }}, {{ name = 'b', collides_with = [] }}]
        body = [{{ name = {NAME}, ball = 1 }}, {{ name = 'b', ball = 1, position = [1, 0, 0] }}]"
    ))
}

fn answer(desk: &Desk, words: &str, status: i32) -> Value {
    let outcome = desk.call(words);
    assert_eq!((outcome.status, &*outcome.err), (Some(status), ""), "{words}");
    serde_json::from_str(&outcome.out).unwrap()
}

#[test]
fn the_doctor_fails_on_warnings_and_not_on_notes() {
    let desk = sunk();
    let found = &answer(&desk, "doctor scene.toml --json", 1)["findings"][0];
    assert!(
        found["rule"] == "starts-overlapping" && found["severity"] == "warning" && found["bodies"][1] == "b"
    );
    assert_eq!(
        answer(&desk, "doctor scene.toml --json --silence starts-overlapping", 0)["findings"][0]["severity"],
        "note"
    );
    let text = desk.call("doctor scene.toml").out;
    assert!(text.contains("warning[starts-overlapping]") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn each_failure_of_stress_is_saved_as_a_scene_that_shows_it() {
    let desk = Desk::with("");
    answer(&desk, "stress trailer --json", 0);
    assert_eq!(desk.files(), 1);
    let mut shown = Vec::new();
    for subject in ["trailer --policy plain", "chain --policy plain --max-stretch 0.015", "slow-frames"] {
        let checks = answer(&desk, &format!("stress {subject} --json --out failed"), 1)["checks"].clone();
        for check in checks.as_array().unwrap().iter().filter(|check| check["verdict"] == "failed") {
            let (file, observed) = (check["scene"].as_str().unwrap(), check["observed"].as_str().unwrap());
            if check["provocation"]["kind"] == "frames" {
                let pace = desk.read(file).lines().nth(1).unwrap().rsplit(' ').next().unwrap().to_owned();
                assert!(
                    answer(&desk, &format!("run {file} --json --fps {pace}"), 0)["dropped"].as_f64().unwrap()
                        > 0.0
                );
            } else if observed.contains("passed through") {
                let last =
                    desk.json(&format!("run {file} --ticks {} --trace -", check["ticks"])).pop().unwrap();
                let speeds =
                    [&last["bodies"]["stress_shot"]["velocity"][0], &check["provocation"]["velocity"][0]];
                assert_eq!(speeds[0], speeds[1]);
            } else {
                let again =
                    answer(&desk, &format!("stress {file} --json --max-stretch 0.015 --out again"), 1);
                assert_eq!(again["checks"][0]["verdict"], "failed", "{observed}");
            }
            shown.push(check["name"].as_str().unwrap().to_owned());
        }
    }
    assert!(
        ["as-it-is", "shots", "shoves", "low-fps"].iter().all(|name| shown.iter().any(|shown| shown == name)),
        "{shown:?}"
    );
}

#[test]
fn tune_writes_only_on_request_and_only_what_meets_the_limits() {
    let desk = Desk::with("[settings]\nhz = 240 # lavish\nticks = 240\n[[body]]\nname = 'a'\nball = 1\n");
    let original = desk.read("scene.toml");
    assert!(
        desk.out("tune scene.toml").contains("[settings]\nhz = 30\n") && desk.read("scene.toml") == original
    );
    let tuned = answer(&desk, "tune scene.toml --write --json", 0);
    assert!(desk.read("scene.toml").contains("hz = 30 # lavish\nticks = 30\n"));
    assert_eq!(answer(&desk, "tune scene.toml --json", 0)["before"], tuned["after"]);
    let hopeless = desk.call("tune tunnelling --policy plain");
    assert!(hopeless.status == Some(1) && hopeless.out.contains("None of the"));
    assert_eq!(answer(&desk, "tune pong --json --ticks 30", 0)["after"]["hz"], 60.0);
}

#[test]
fn the_report_stands_alone_and_names_stay_text() {
    let desk = sunk();
    assert_eq!(answer(&desk, "report scene.toml --out a.html --json", 0)["policies"][0]["policy"], "plain");
    let page = desk.read("a.html");
    assert!(
        page.contains("&lt;script&gt;alert(&#39;&amp;&#39;)")
            && page.contains("not listed back")
            && page.contains("starts-overlapping")
    );
    for alien in ["<script", "\u{1b}", "src=", "href=", "url(", "NaN"] {
        assert!(!page.contains(alien), "{alien}");
    }
    for scene in ["head-on", "pinball", "laggy"] {
        let page = desk.out(&format!("report {scene} --ticks 40 --out -"));
        assert_eq!([page.matches("<figure").count(), page.matches("<polyline").count()], [12, 6]);
        assert!(page.split("<figure").skip(1).all(|figure| figure.contains("<polygon")), "{scene}");
    }
}

#[test]
fn bad_requests_are_named() {
    let desk = sunk();
    for (words, cause) in [
        ("doctor stack --silence mass", "mass-ratio"),
        ("doctor stack --seconds -1", "seconds"),
        ("stress stack --max-overlap NaN", "max_overlap"),
        ("stress head-on --policy plain --out scene.toml", "scene.toml"),
        ("tune stack --write", ".toml"),
        ("tune stack --min-hz 0", "min_hz"),
        ("report scene.toml --out scene.toml", "replace"),
        ("report stack --out none/a.html", "none/a.html"),
    ] {
        let outcome = desk.call(words);
        assert!(outcome.status == Some(2) && outcome.err.contains(cause), "{words}: {}", outcome.err);
    }
    assert_eq!(desk.files(), 1);
}

#[test]
fn a_built_in_scene_prints_as_a_file_to_edit() {
    let desk = Desk::with("");
    let copy = Desk::with(desk.out("scenes sticky").trim_start_matches("format = 1\n"));
    assert_eq!(answer(&copy, "run scene.toml --json", 0), answer(&desk, "run sticky --json", 0));
    assert_eq!(answer(&desk, "scenes --json", 0)["scenes"][0]["name"], "head-on");
}

#[test]
fn the_profile_names_the_pairs_that_cause_the_work() {
    let desk = Desk::with(&format!(
        "layer = [{{ name = {NAME} }}]
        body = [{{ name = 'shot', ball = 0.1, velocity = [50, 0, 0], layer = {NAME} }},
                {{ name = 'wall', kind = 'fixed', box = [0.1, 9, 9], position = [2, 0, 0] }}]"
    ));
    let profile = answer(&desk, "profile scene.toml --ticks 10 --json", 0);
    assert!(profile["ticks"] == 10 && profile["cut_ticks"] == 1 && profile["layers"][0]["b"] == "(level)");
    assert!(
        profile["bodies"][0]["a"] == "shot"
            && profile["bodies"][0]["b"] == "wall"
            && profile["bodies"][0]["share"] == 1.0
    );
    let text = desk.call("profile scene.toml").out;
    assert!(text.contains("shot against wall") && !text.contains('\u{1b}'), "{text}");
    assert!(answer(&desk, "profile avalanche --ticks 90 --json", 0)["reasons"]["world_budget"].is_u64());
}

#[test]
fn fix_writes_the_proved_fixes_and_keeps_the_comments() {
    let desk = Desk::with(
        "settings.gravity = [0, 0, 0]\n\n# The shot.\n[[body]]\nname = 'shot'\nball = 0.02\nposition = [-7, 0, 0]\n\
        velocity = [300, 0, 0]\nccd = 'off' # for speed\n\n[[body]]\nname = 'plate'\nbox = [0.02, 1, 1]\n",
    );
    let proof = &answer(&desk, "doctor scene.toml --json --fix mended.toml", 1)["findings"][0]["proof"];
    assert_eq!(proof["fixes"], serde_json::json!([{ "body": "shot", "key": "ccd", "value": "all" }]));
    assert_eq!(desk.read("mended.toml"), desk.read("scene.toml").replace("'off'", "\"all\""));
    assert!(desk.out("doctor mended.toml --fix again.toml").contains("wrote again.toml with 0 fixes"));
    assert_eq!(desk.read("again.toml"), desk.read("mended.toml"));
    assert!(answer(&desk, "doctor scene.toml --json --no-proofs", 1)["findings"][0]["proof"].is_null());
    assert_eq!(desk.call("doctor scene.toml --fix mended.glb").status, Some(2));
}

#[test]
fn a_built_in_scene_is_mended_under_the_policy_that_was_asked_for() {
    let desk = Desk::with("");
    let found = &answer(&desk, "doctor rear-end --policy plain --json --fix mended.toml", 1)["findings"][0];
    assert!(found["rule"] == "deep-overlap" && found["proof"]["after"].as_f64() < Some(0.02), "{found}");
    assert!(desk.out("doctor mended.toml").contains("policy local"));
}
