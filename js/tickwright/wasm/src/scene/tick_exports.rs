//! What `src/core.ts` calls to run ticks, to read their results and to go back in time. A function that returns an address
//! has put a list in the output.

use super::Scene;
use super::dim::kernel::Memory;
use super::dim::kernel::engine::{Body, View};
use super::dim::kernel::events::Touch;
use super::dim::kernel::toi::Motion;
use super::numbers::{write_pose, write_vector};
use crate::exchange::{Input, Output};
use crate::layout::read_settings;
use tickwright_kernel::{BodyId, Party};

/// Runs a tick with the settings in the input, and lists what `src/report.ts` reads. A `number` of zero is for a tick that the
/// game does not get.
#[unsafe(export_name = exported!("tick"))]
extern "C" fn tick(scene: &mut Scene, number: f64) -> *const u32 {
    let (settings, dt) = (read_settings(&mut Input::take()), scene.mirror.parameters.dt);
    scene.ticks_run += 1;
    let report = scene.stepper.tick(&mut scene.mirror, &settings, dt, scene.ticks_run);
    let mut output = Output::begin();
    output.words(&[
        report.steps,
        report.capped.into(),
        report.whole_world.into(),
        report.reasons.bits().into(),
    ]);
    output.words(&[report.not_finite.len() as u32]);
    report.not_finite.iter().for_each(|body| output.words(&[body.index]));
    output.words(&[report.cuts.len() as u32]);
    for cut in &report.cuts {
        cut.pair.into_iter().for_each(|party| output.party(party));
        output.numbers(&[cut.closing_speed]);
    }
    let mut unmarked = Default::default();
    let replayed_events = if number == 0.0 { &mut unmarked } else { &mut scene.replayed_events };
    for event in replayed_events.mark(number as u64, dt, scene.stepper.take_events()) {
        output.words(&[event.kind as u32, event.replayed.into()]);
        [event.a, event.b].into_iter().for_each(|party| output.party(party));
        [event.point, event.normal].into_iter().for_each(|vector| output.numbers(&write_vector(vector)));
        output.numbers(&[event.impulse]);
    }
    output.finish()
}

impl Scene {
    /// An impulse that the tick left unread is read now, from its last step.
    fn write_touch(&self, Touch { a, b, mut normal, mut impulse }: Touch, output: &mut Output) {
        let mirror = &self.mirror;
        if impulse.is_nan() {
            impulse = 0.0;
            let colliders = |party: Party| {
                party.body.map_or(vec![party.collider], |body| mirror.body(body).colliders().collect())
            };
            let (own, others, mut strongest) = (colliders(a), colliders(b), 0.0);
            let pairs = own.iter().flat_map(|&one| others.iter().map(move |&other| [one, other]));
            for (sample, _) in pairs
                .filter(|pair| pair.iter().all(|&one| mirror.has_collider(one)))
                .filter_map(|pair| mirror.sample(pair))
            {
                impulse += sample.impulse * (mirror.parameters.dt / mirror.last_step.dt).max(1.0);
                if sample.impulse > strongest {
                    (strongest, normal) = (sample.impulse, sample.normal);
                }
            }
        }
        [a, b].into_iter().for_each(|party| output.party(party));
        output.numbers(&write_vector(normal));
        output.numbers(&[impulse]);
    }
}

/// Lists each touch's sides, normal and impulse: all of them, or the one between the two bodies whose ids are in the input.
#[unsafe(export_name = exported!("touches"))]
extern "C" fn touches(scene: &Scene, all: bool) -> *const u32 {
    let mut output = Output::begin();
    if all {
        scene.stepper.touches().iter().for_each(|touch| scene.write_touch(touch, &mut output));
    } else {
        let mut input = Input::take();
        let [a, b] = [(); 2].map(|()| BodyId { index: input.word(), generation: input.word() });
        scene
            .stepper
            .touches()
            .between(a, b)
            .into_iter()
            .for_each(|touch| scene.write_touch(touch, &mut output));
    }
    output.finish()
}

/// Lists the indices of each two bodies that touch.
#[unsafe(export_name = exported!("touchingBodies"))]
extern "C" fn touching_bodies(scene: &Scene) -> *const u32 {
    let mut output = Output::begin();
    let pairs = scene.stepper.touches().iter().filter_map(|touch| touch.a.body.zip(touch.b.body));
    pairs.for_each(|(a, b)| output.words(&[a.index, b.index]));
    output.finish()
}

#[unsafe(export_name = exported!("forgetTouches"))]
extern "C" fn forget_touches(scene: &mut Scene) {
    scene.stepper.forget_touches();
}

/// Lists the pose that is `blend` of the way through the last tick.
#[unsafe(export_name = exported!("drawn"))]
extern "C" fn drawn(scene: &Scene, body: usize, blend: f32) -> *const u32 {
    let body = scene.mirror.body_ref(BodyId::at(body));
    let (from, to) = (body.data.before_tick, body.data.pose);
    let motion = if from == to {
        Motion::default()
    } else {
        Motion::between(&from, &to, body.local_center_of_mass(), 1.0)
    };
    let mut output = Output::begin();
    output.numbers(&write_pose(&motion.carry(&from, blend)));
    output.finish()
}

/// Lists what the kernel remembers, for `restore`. From then on events are remembered for `rollBack` too.
#[unsafe(export_name = exported!("save"))]
extern "C" fn save(scene: &mut Scene) -> *const u32 {
    scene.replayed_events.is_on = true;
    let mut output = Output::begin();
    output.bytes(&postcard::to_extend(&scene.stepper.memory(), Vec::new()).unwrap_or_default());
    output.finish()
}

/// Takes from the input what `save` gave, and then a list of pairs that are to go on touching as they do now.
#[unsafe(export_name = exported!("restore"))]
extern "C" fn restore(scene: &mut Scene) {
    let mut input = Input::take();
    let mut memory: Memory = postcard::from_bytes(&input.bytes()).unwrap_or_default();
    let pairs = input.list(|input| [input.party().owner(), input.party().owner()]);
    if !pairs.is_empty() {
        memory.touches.copy_pairs(scene.stepper.touches().clone(), &pairs);
    }
    scene.stepper.restore(&memory);
}

/// Notes that the ticks after this one will run again. With a negative one, all later events are new.
#[unsafe(export_name = exported!("rollBack"))]
extern "C" fn roll_back(scene: &mut Scene, tick: f64) {
    if tick < 0.0 { scene.replayed_events.forget() } else { scene.replayed_events.roll_back(tick as u64) }
}
