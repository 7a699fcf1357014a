use tickwright::tuning::Candidate;
use tickwright_scene::{Body, BuiltIn, Scene, Shape, with_tuned_settings};

use crate::support::{after, scene};

#[test]
fn what_is_written_reads_back_the_same() {
    for fixture in [include_str!("../fixtures/format-1.toml"), include_str!("../fixtures/format-1-2d.toml")] {
        let scene = Scene::from_toml(fixture).unwrap();
        assert_eq!(Scene::from_toml(&scene.to_toml()).unwrap(), scene);
    }
    for built_in in BuiltIn::all() {
        let scene = built_in.scene();
        let again = Scene::from_toml(&scene.to_toml()).unwrap();
        assert_eq!(after(&again, 3).state().hash(), after(&scene, 3).state().hash(), "{}", built_in.name());
    }
    let odd = Scene::new([Body::new("\"'\\\n\u{1b}[0m]] é", Shape::Ball(1e-5))]);
    let folder = tempfile::tempdir().unwrap();
    odd.save(folder.path().join("odd.toml")).unwrap();
    assert_eq!(tickwright_scene::load(folder.path().join("odd.toml")).unwrap().scene, odd);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn materials_caps_and_sleep_have_keys() {
    let scene = scene(
        "settings = { max_spin = 2, sleep_speed = 0.2, sleep_time = 3 }
        body = [{ name = 'a', ball = 1, material = 'ice', restitution = 0, max_speed = 5, spin = [9, 0, 0] },
                { name = 'b', ball = 1, position = [5, 0, 0], max_spin = 4, spin = [9, 0, 0] }]",
    );
    let part = &scene.bodies[0].parts[0];
    assert_eq!((part.density, part.friction, part.restitution), (920.0, 0.02, 0.0));
    let end = after(&scene, 90);
    let [a, b] = ["a", "b"].map(|name| end.state().body(name).unwrap());
    assert_eq!([a.velocity[1], a.spin[0], b.spin[0]].map(f32::round), [-5.0, 2.0, 4.0]);
    assert_eq!(Scene::from_toml(&scene.to_toml()).unwrap(), scene);
}

#[test]
fn tuned_settings_go_into_any_layout_with_its_comments() {
    let mut tuned = Candidate::default();
    (tuned.hz, tuned.solver_iterations, tuned.tolerance, tuned.budget) = (30.0, 2, 0.02, 512);
    for settings in [
        "",
        "[settings]\nhz = 60 # rate\nticks = 90\n",
        "settings = { hz = 60 } # rate\n",
        "settings.hz = 60 # rate\n",
    ] {
        let text = format!(
            "\u{feff}# top\nformat = 1\n{settings}\n# the crate\n[[body]]\nname = 'a'   # why\nball = 1\n"
        );
        let text = text.replace('\n', "\r\n");
        let edited = with_tuned_settings(&text, &tuned).unwrap();
        assert!(
            edited.starts_with("\u{feff}# top\r\n")
                && edited.contains("# the crate\r\n[[body]]\r\nname = 'a'   # why\r\n"),
            "{edited}"
        );
        assert_eq!(edited.matches('#').count(), text.matches('#').count(), "{edited}");
        let read = Scene::from_toml(&edited[3..]).unwrap().settings;
        assert_eq!(
            (read.hz, read.solver_iterations, read.tolerance, read.budget),
            (30.0, Some(2), Some(0.02), Some(512))
        );
        assert_eq!(read.ticks, settings.contains("ticks").then_some(45));
    }
}
