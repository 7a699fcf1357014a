//! What `src/online/connection.ts` and `pose-history.ts` call. A function that returns an address has put a list in the output.

use super::dim::parry::math::Pose;
use super::{Connection, Limits, Replica, Rewind, View};
use super::{list_bytes, list_fault, numbers, read_body, read_bytes, read_id, read_state};
use crate::exchange::{Input, Output};

#[unsafe(export_name = exported!("newConnection"))]
extern "C" fn new_connection(bytes_per_second: f32, packet_size: usize, radius: f32) -> Box<Connection> {
    let mut connection = Box::<Connection>::default();
    connection.limits = Limits { bytes_per_second, packet_size, radius };
    connection
}

#[unsafe(export_name = exported!("freeConnection"))]
extern "C" fn free_connection(_: Box<Connection>) {}

/// Takes the packet in the input, and lists its fault.
#[unsafe(export_name = exported!("receiveInputs"))]
extern "C" fn receive_inputs(connection: &mut Connection, now: f64) -> *const u32 {
    list_fault(connection.receive(&read_bytes(&mut Input::take()), now as u64))
}

#[unsafe(export_name = exported!("input"))]
extern "C" fn input(connection: &mut Connection, tick: f64) -> *const u32 {
    list_bytes(connection.inputs.take(tick as u64))
}

#[unsafe(export_name = exported!("missedInputs"))]
extern "C" fn missed_inputs(connection: &Connection) -> f64 {
    connection.inputs.missed() as f64
}

/// The input has the centre, the game's data, and each body's id, state, priority, ownership and data.
#[unsafe(export_name = exported!("writeStates"))]
extern "C" fn write_states(connection: &mut Connection, tick: f64, dt: f32, metre: f32) -> *const u32 {
    if connection.is_abandoned() {
        return list_bytes(None);
    }
    let mut input = Input::take();
    let (centre, data) = (numbers::vector(input.numbers()), read_bytes(&mut input));
    let all = input
        .list(|one| (read_id(one), read_state(one.numbers()), one.number(), one.flag(), read_bytes(one)));
    let replicas: Vec<_> = all
        .iter()
        .map(|&(id, state, priority, is_owned, ref data)| Replica { id, state, data, priority, is_owned })
        .collect();
    list_bytes(Some(&connection.write((tick as u64, dt, metre), centre, &data, &replicas)))
}

/// The record, and the view that it is being asked about.
struct History(Rewind, View);

#[unsafe(export_name = exported!("newHistory"))]
extern "C" fn new_history(ticks: u32) -> Box<History> {
    Box::new(History(Rewind::new(ticks.into()), View::default()))
}

#[unsafe(export_name = exported!("freeHistory"))]
extern "C" fn free_history(_: Box<History>) {}

/// The input has each body with its pose, and whether it is enabled.
#[unsafe(export_name = exported!("recordPoses"))]
extern "C" fn record_poses(history: &mut History, tick: f64, metre: f32) {
    let poses =
        Input::take().list(|one| (read_body(one), Some(numbers::pose(one.numbers())).filter(|_| one.flag())));
    history.0.record(tick as u64, metre, poses.into_iter());
}

/// Takes the view in the input, and lists its fault.
#[unsafe(export_name = exported!("setView"))]
extern "C" fn set_view(history: &mut History) -> *const u32 {
    list_fault(View::from_bytes(&read_bytes(&mut Input::take())).map(|view| history.1 = view))
}

/// Lists where the view had the body in the input, if anywhere.
#[unsafe(export_name = exported!("seenPose"))]
extern "C" fn seen_pose(History(rewind, view): &History) -> *const u32 {
    let mut output = Output::begin();
    let pose = rewind.pose(read_body(&mut Input::take()), view);
    pose.iter().for_each(|pose| output.numbers(&numbers::write_pose(pose)));
    output.finish()
}

/// The input has two poses of a body, and then a pose and a direction beside the first. Lists those two as they are beside the second.
#[unsafe(export_name = exported!("carryOver"))]
extern "C" fn carry_over() -> *const u32 {
    let (mut input, mut output) = (Input::take(), Output::begin());
    let [from, to, pose]: [Pose; 3] = [(); 3].map(|()| numbers::pose(input.numbers()));
    let way = to * from.inverse();
    output.numbers(&numbers::write_pose(&(way * pose)));
    output.numbers(&numbers::write_vector(way.transform_vector(numbers::vector(input.numbers()))));
    output.finish()
}
