//! What `src/online/client.ts` calls. A function that returns an address has put a list in the output.

use super::client_world::{Saved, World, read, write};
use super::{Link, Plan, Timing, Tracker, list_bytes, list_fault, read_body, read_bytes};
use crate::exchange::{Input, Output};
use tickwright_kernel::net::Journal;
use tickwright_kernel::{BodyId, Map};

struct Client {
    tracker: Tracker,
    link: Link,
    world: World,
    /// Of the last reconciling, and the proxies that take part in its replay.
    plan: Plan,
    bystanders: Vec<u64>,
}

/// A tick, or -1 for none.
fn tick_or_none(tick: Option<u64>) -> f64 {
    tick.map_or(-1.0, |tick| tick as f64)
}

fn list_bodies(bodies: impl Iterator<Item = BodyId>) -> *const u32 {
    let mut output = Output::begin();
    bodies.for_each(|body| output.words(&[body.index, body.generation]));
    output.finish()
}

#[unsafe(export_name = exported!("newClient"))]
extern "C" fn new_client(radius: f32, tolerance: f32) -> Box<Client> {
    let mut tracker = Tracker::default();
    (tracker.radius, tracker.tolerance) = (radius, tolerance);
    let world = World {
        timing: Timing { dt: 0.0, metre: 1.0, max_speed: 0.0 },
        past: Journal::default(),
        centres: Map::default(),
    };
    Box::new(Client { tracker, link: Link::default(), world, plan: Plan::default(), bystanders: Vec::new() })
}

#[unsafe(export_name = exported!("freeClient"))]
extern "C" fn free_client(_: Box<Client>) {}

/// Starts a frame. The players' bodies are in the input.
#[unsafe(export_name = exported!("prepare"))]
extern "C" fn prepare(client: &mut Client, dt: f32, metre: f32, max_speed: f32) {
    client.world.timing = Timing { dt, metre, max_speed };
    client.tracker.players = Input::take().list(read_body);
}

/// With `places`, the body takes the server's state of the tick `now`, if there is one.
#[unsafe(export_name = exported!("track"))]
extern "C" fn track(client: &mut Client, id: f64, now: f64, places: bool) {
    let body = read_body(&mut Input::take());
    client.tracker.track(id as u64, body, now as u64);
    if places {
        client.tracker.place(&mut client.world, body, now as u64);
    }
}

#[unsafe(export_name = exported!("trackSpawn"))]
extern "C" fn track_spawn(client: &mut Client, id: f64, tick: f64) {
    client.tracker.track_spawn(id as u64, read_body(&mut Input::take()), tick as u64);
}

#[unsafe(export_name = exported!("untrack"))]
extern "C" fn untrack(client: &mut Client, id: f64, forgets: bool) {
    if forgets { client.tracker.forget(id as u64) } else { client.tracker.untrack(id as u64) }
}

/// Lists the body that an id stands for, if any.
#[unsafe(export_name = exported!("body"))]
extern "C" fn body(client: &Client, id: f64) -> *const u32 {
    list_bodies(client.tracker.body(id as u64).into_iter())
}

/// A negative id stands for the whole game.
#[unsafe(export_name = exported!("data"))]
extern "C" fn data(client: &Client, id: f64) -> *const u32 {
    list_bytes(client.tracker.data((id >= 0.0).then_some(id as u64)))
}

#[unsafe(export_name = exported!("view"))]
extern "C" fn view(client: &Client) -> *const u32 {
    list_bytes(Some(&client.tracker.view().to_bytes()))
}

#[unsafe(export_name = exported!("serverTick"))]
extern "C" fn server_tick(client: &Client) -> f64 {
    tick_or_none(client.tracker.server_tick())
}

/// Takes the packet in the input, and lists its fault.
#[unsafe(export_name = exported!("receiveStates"))]
extern "C" fn receive_states(client: &mut Client, present: f64) -> *const u32 {
    let packet = read_bytes(&mut Input::take());
    list_fault(client.link.receive(&packet, &mut client.tracker, present as u64))
}

#[unsafe(export_name = exported!("pushInput"))]
extern "C" fn push_input(client: &mut Client, tick: f64) {
    client.link.push_input(tick as u64, read_bytes(&mut Input::take()));
}

#[unsafe(export_name = exported!("writeInputs"))]
extern "C" fn write_inputs(client: &Client) -> *const u32 {
    list_bytes(client.link.write(&client.tracker).as_deref())
}

#[unsafe(export_name = exported!("pass"))]
extern "C" fn pass(client: &mut Client, ticks: f64, present: f64) -> f64 {
    client.tracker.pace.pass(ticks, present)
}

#[unsafe(export_name = exported!("skip"))]
extern "C" fn skip(client: &mut Client, present: f64) -> f64 {
    tick_or_none(client.tracker.skip(present as u64))
}

#[unsafe(export_name = exported!("hasNews"))]
extern "C" fn has_news(client: &Client) -> bool {
    client.tracker.has_news()
}

/// Gives the tick to go back to.
#[unsafe(export_name = exported!("reconcile"))]
extern "C" fn reconcile(client: &mut Client, oldest: f64, present: f64) -> f64 {
    client.plan = client.tracker.reconcile(&mut client.world, oldest as u64, present as u64);
    tick_or_none(client.plan.start)
}

/// Lists what the last reconciling found: the ids that entered, those that left, and each body with its error.
#[unsafe(export_name = exported!("findings"))]
extern "C" fn findings(Client { plan, .. }: &Client) -> *const u32 {
    let mut output = Output::begin();
    for ids in [&plan.entered, &plan.left] {
        output.words(&[ids.len() as u32]);
        ids.iter().for_each(|&id| output.words(&[id as u32, (id >> 32) as u32]));
    }
    for &(body, error) in &plan.errors {
        output.words(&[body.index, body.generation]);
        output.numbers(&[error]);
    }
    output.finish()
}

/// Lists the bodies that a replay may move, but for proxies. Some may come twice.
#[unsafe(export_name = exported!("simulated"))]
extern "C" fn simulated(client: &Client) -> *const u32 {
    list_bodies(client.world.past.recent().chain(client.tracker.simulated_bodies()))
}

/// Takes the bodies back to a tick.
#[unsafe(export_name = exported!("rewind"))]
extern "C" fn rewind(Client { tracker, world, plan, bystanders, .. }: &mut Client, start: f64, present: f64) {
    world.past.rewind(start as u64, |body, saved| write(body, saved));
    *bystanders = tracker.begin_replay(world, plan, start as u64, present as u64);
}

#[unsafe(export_name = exported!("correct"))]
extern "C" fn correct(client: &mut Client, tick: f64) {
    client.tracker.correct(&mut client.world, tick as u64);
}

#[unsafe(export_name = exported!("steer"))]
extern "C" fn steer(Client { tracker, world, bystanders, .. }: &mut Client, tick: f64, is_replay: bool) {
    if is_replay {
        tracker.steer_in_replay(world, tick as u64, bystanders)
    } else {
        tracker.steer(world, tick as u64)
    }
}

#[unsafe(export_name = exported!("draw"))]
extern "C" fn draw(client: &mut Client, present: f64, seconds: f32) {
    client.tracker.draw(&mut client.world, present, seconds);
}

/// Keeps the states after a tick of the bodies in the input, and of those that changed shortly before.
#[unsafe(export_name = exported!("record"))]
extern "C" fn record(client: &mut Client, tick: f64) {
    let (past, given) = (&mut client.world.past, Input::take().list(read_body));
    let bodies: Map<BodyId, ()> = given.into_iter().chain(past.recent()).map(|body| (body, ())).collect();
    for (body, saved) in bodies.into_keys().filter_map(|body| Some((body, read::<22>(body)?))) {
        past.record(body, tick as u64, saved, || Some(saved));
    }
}

/// Takes all the bodies that are neither fixed nor proxies. A new one has always been as it is, and so has any with `afresh`.
#[unsafe(export_name = exported!("enrol"))]
extern "C" fn enrol(client: &mut Client, afresh: bool) {
    let (past, given) = (&mut client.world.past, Input::take().list(read_body));
    let bodies: Map<BodyId, ()> = given.into_iter().map(|body| (body, ())).collect();
    client.world.centres.retain(|&body, _| read::<15>(body).is_some());
    past.retain(|body| !afresh && bodies.contains_key(&body));
    for body in bodies.into_keys() {
        if past.at(body, u64::MAX).is_none() {
            read::<22>(body).into_iter().for_each(|saved: Saved| past.reset(body, saved));
        }
    }
}

/// Drops the past before a tick, or for a negative one all that no state can correct any more. Gives that tick.
#[unsafe(export_name = exported!("forgetBefore"))]
extern "C" fn forget_before(client: &mut Client, tick: f64) -> f64 {
    let tick = if tick < 0.0 { client.tracker.oldest_needed() } else { tick as u64 };
    client.world.past.forget_before(tick);
    tick as f64
}
