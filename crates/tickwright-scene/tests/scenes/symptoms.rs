//! Each scene of the troubleshooting page shows its symptom, and the page's change cures it.

use tickwright::tuning::{Doctor, Rule, Setting, Severity};
use tickwright::{Ccd, Drawing, Policy};
use tickwright_scene::{BuiltIn, Combine, Scene, Simulation, Trial};

use crate::support::{after, position, track};

#[track_caller]
fn cured(name: &str, shows: impl Fn(&Scene) -> bool, cure: impl FnOnce(&mut Scene)) {
    let mut scene = BuiltIn::named(name).unwrap().scene();
    assert!(shows(&scene), "{name} does not show it");
    cure(&mut scene);
    assert!(!shows(&scene), "{name} is not cured");
}

fn trips(rule: Rule) -> impl Fn(&Scene) -> bool {
    move |scene| {
        Trial::new(scene).unwrap().doctor(&Doctor::default()).unwrap().iter().any(|found| found.rule == rule)
    }
}

fn seconds(scene: &Scene, seconds: f64) -> Simulation {
    after(scene, (seconds * scene.settings.hz) as u64)
}

#[test]
fn the_sound_scenes_are_clean() {
    // The busy ones are past the budget on purpose, and have a test of their own.
    for built_in in
        BuiltIn::all().iter().filter(|built_in| built_in.is_sound() && !built_in.about().starts_with("busy"))
    {
        let scene = if built_in.name() == "town" { tickwright_scene::town(40, 3) } else { built_in.scene() };
        let found = Trial::new(&scene).unwrap().doctor(&Doctor::default()).unwrap();
        assert!(
            found.iter().all(|found| found.severity == Severity::Note),
            "{}: {found:#?}",
            built_in.name()
        );
    }
}

#[test]
fn the_manual_has_each_symptom_and_each_rule() {
    let page = |name| {
        std::fs::read_to_string(format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    for built_in in BuiltIn::all().iter().filter(|built_in| !built_in.is_sound()) {
        assert!(
            page("troubleshooting").contains(&format!("Scene `{}`", built_in.name())),
            "{}",
            built_in.name()
        );
    }
    Rule::all().for_each(|rule| assert!(page("doctor").contains(&format!("`{rule}`")), "{rule}"));
}

#[test]
fn jitter() {
    cured("jitter", trips(Rule::Jitter), |scene| {
        scene.bodies[..2].iter_mut().for_each(|link| link.mass = Some(50.0))
    });
}

#[test]
fn tunnelling() {
    cured(
        "tunnelling",
        |scene| position(&after(scene, 10), "shot")[0] > 5.0,
        |scene| scene.bodies[0].ccd = Ccd::All,
    );
}

#[test]
fn exploding() {
    let flies = |scene: &Scene| {
        track(scene, 60, |now| now.state().body("crate5").unwrap().velocity[1]).iter().any(|&up| up > 3.0)
    };
    cured("exploding", flies, |scene| {
        (0..6).for_each(|level| scene.bodies[level].position[1] = level as f32 + 0.5)
    });
}

#[test]
fn floaty() {
    let hangs =
        |scene: &Scene| position(&seconds(scene, 1.5), "crate")[1] > 250.0 && trips(Rule::Scale)(scene);
    cured("floaty", hangs, |scene| (scene.settings.length_unit, scene.settings.gravity[1]) = (64.0, -628.0));
}

#[test]
fn sticky() {
    cured(
        "sticky",
        |scene| position(&seconds(scene, 1.0), "player")[1] > 3.5,
        |scene| {
            let part = &mut scene.bodies[0].parts[0];
            (part.friction, part.friction_combine) = (0.0, Combine::Min);
        },
    );
}

/// Where the runner is drawn after a second of frames. It runs at 6 m/s.
fn drawn_at(scene: &Scene, fps: u32) -> f32 {
    let mut simulation = Simulation::new(scene).unwrap();
    for _ in 0..fps {
        simulation.advance(1.0 / f64::from(fps), |_| {});
    }
    simulation.drawn()[0].position[0]
}

#[test]
fn laggy() {
    cured("laggy", |scene| drawn_at(scene, 60) < 5.61, |scene| scene.settings.hz = 60.0);
    cured(
        "laggy",
        |scene| drawn_at(scene, 60) < 5.99,
        |scene| scene.bodies[0].drawing = Drawing::Extrapolate,
    );
}

#[test]
fn slow_frames() {
    let depends = |scene: &Scene| drawn_at(scene, 144) - drawn_at(scene, 30) > 0.1;
    cured("slow-frames", depends, |scene| scene.settings.max_ticks_per_frame = Some(16));
}

#[test]
fn feather() {
    let level = |scene: &Scene| {
        let end = seconds(scene, 1.0);
        position(&end, "feather")[1] - position(&end, "anvil")[1] < 1.0
    };
    cured("feather", level, |scene| scene.bodies[0].drag = 5.0);
}

#[test]
fn restless() {
    cured(
        "restless",
        |scene| !seconds(scene, 10.0).state().body("ball").unwrap().asleep,
        |scene| scene.bodies[0].spin_drag = 2.0,
    );
}

/// The scene has the finding, and the text with the doctor's fixes has none and no longer `shows` the symptom.
#[track_caller]
fn cured_by_the_doctor(name: &str, rule: Rule, shows: impl Fn(&Scene) -> bool) {
    let warnings = |scene: &Scene| {
        let all = Trial::new(scene).unwrap().doctor(&Doctor::default()).unwrap();
        all.into_iter().filter(|found| found.severity > Severity::Note).collect::<Vec<_>>()
    };
    cured(name, shows, |scene| {
        let found = warnings(scene);
        assert!(found.iter().any(|found| found.rule == rule), "{found:#?}");
        let fixes: Vec<_> = found.iter().flat_map(|found| &found.proof.as_ref().unwrap().fixes).collect();
        *scene = Scene::from_toml(&tickwright_scene::with_fixes(&scene.to_toml(), &fixes).unwrap()).unwrap();
        assert_eq!(warnings(scene), []);
    });
}

#[test]
fn slow_wheel() {
    cured_by_the_doctor("slow-wheel", Rule::SpinCap, |scene| {
        seconds(scene, 4.0).state().body("wheel").unwrap().spin[2].abs() < 105.0
    });
}

#[test]
fn bending() {
    cured_by_the_doctor("bending", Rule::JointBend, |scene| {
        track(scene, 300, |now| position(now, "block4")[0]).iter().any(|x| (x - 0.5).abs() > 0.02)
    });
}

#[test]
fn tumbling() {
    cured_by_the_doctor("tumbling", Rule::SpinLoss, |scene| {
        seconds(scene, 5.0).state().body("plank").unwrap().spin.iter().map(|part| part * part).sum::<f32>()
            < 19.0 * 19.0
    });
}

#[test]
fn dozing() {
    cured_by_the_doctor("dozing", Rule::SleepsTooSoon, |scene| {
        position(&seconds(scene, 10.0), "ball")[0] > 0.0
    });
}

#[test]
fn tiles() {
    let mut scene = BuiltIn::named("tiles").unwrap().scene();
    scene.settings.policy = Policy::Plain;
    let found = Trial::new(&scene).unwrap().doctor(&Doctor::default()).unwrap();
    let seam = found.iter().find(|found| found.rule == Rule::Seam).unwrap();
    assert!(seam.message.contains("at the seam between `tile"), "{}", seam.message);
    assert_eq!(seam.proof.as_ref().unwrap().fixes[0].setting, Setting::Policy(Policy::Local));
}

#[test]
fn lip() {
    let mut scene = BuiltIn::named("lip").unwrap().scene();
    let found = Trial::new(&scene).unwrap().doctor(&Doctor::default()).unwrap();
    let message = &found.iter().find(|found| found.rule == Rule::Seam).unwrap().message;
    assert!(message.contains("between `tile4` and `tile5`") && message.contains("lip of 5"), "{message}");
    // Neither a flush tile nor a kerb is a seam.
    for height in [0.0, 0.1] {
        scene.bodies[6].position[1] = height - 0.2;
        assert!(!trips(Rule::Seam)(&scene), "{height}");
    }
}

#[test]
fn bouncy() {
    cured_by_the_doctor("bouncy", Rule::BounceGain, |scene| {
        track(scene, 600, |now| position(now, "ball")[1]).iter().any(|&height| height > 3.3)
    });
}

#[test]
fn dead_stop() {
    cured_by_the_doctor("dead-stop", Rule::StopsDead, |scene| {
        let velocity = seconds(scene, 2.0).state().body("car").unwrap().velocity;
        velocity[0].hypot(velocity[2]) < 12.5
    });
}

#[test]
fn a_fixed_restitution_reaches_every_part() {
    for parts in [
        "part = [{ ball = 1, restitution = 2 }, { ball = 2, material = 'rubber' }, { ball = 3 }]",
        "[[body.part]]\nball = 1\nrestitution = 2\n[[body.part]]\nball = 2",
    ] {
        let text = format!("format = 1\n[[body]]\nname = 'a'\nrestitution = 3\n{parts}\n");
        let mended = tickwright_scene::with_setting(&text, Some("a"), Setting::Restitution(0.25)).unwrap();
        let scene = Scene::from_toml(&mended).unwrap();
        assert!(scene.bodies[0].parts.iter().all(|part| part.restitution == 0.25), "{mended}");
    }
}

#[test]
fn a_fix_in_an_inline_table_is_spaced_as_its_other_keys() {
    let text = "format = 1\nbody = [{ name = 'a', ball = 1 }]\n";
    let mended = tickwright_scene::with_setting(text, Some("a"), Setting::MinSteps(4)).unwrap();
    assert_eq!(mended, "format = 1\nbody = [{ name = 'a', ball = 1, min_steps = 4 }]\n");
}

#[test]
fn a_fixed_mass_scales_a_stated_inertia() {
    let text = "format = 1\n[[body]]\nname = 'a'\nball = 1\nmass = 2 # light\ninertia = [1, 2.5, inf]\n";
    let mended = tickwright_scene::with_setting(text, Some("a"), Setting::Mass(8.0)).unwrap();
    let body = &Scene::from_toml(&mended).unwrap().bodies[0];
    assert_eq!((body.mass, body.inertia), (Some(8.0), Some([4.0, 10.0, f32::INFINITY])));
    assert!(mended.contains("# light"));
}

#[test]
fn hitch() {
    let bursts = |scene: &Scene| {
        let heights = track(scene, (5.0 * scene.settings.hz) as u64, |now| position(now, "load")[1]);
        heights.iter().any(|&height| height < -2.0)
    };
    cured("hitch", bursts, |scene| (scene.settings.hz, scene.settings.policy) = (60.0, Policy::Plain));
}
