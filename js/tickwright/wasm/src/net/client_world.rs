//! A rapier.js world and its past, as the kernel's tracker sees them.

use super::dim::parry::math::{Pose, Vector};
use super::{
    BodyFacts, ClientWorld, State, StateNumbers, Timing, numbers, read_body, read_state, write_state,
};
use crate::exchange::Input;
use crate::imports::net as host;
use tickwright_kernel::net::Journal;
use tickwright_kernel::{BodyId, Map};

/// A state, and then the body's type, its force and its torque.
pub(super) type Saved = [f32; 22];

pub(super) struct World {
    pub(super) timing: Timing,
    pub(super) past: Journal<BodyId, Saved>,
    /// The proxies' centres of mass, which are needed several times in a frame.
    pub(super) centres: Map<BodyId, Vector>,
}

fn state_in(saved: &Saved) -> State {
    read_state(std::array::from_fn(|place| saved[place]))
}

/// `None` for a body that is not in the world.
pub(super) fn read<const N: usize>(body: BodyId) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    host::read_body(body.index, body.generation, numbers.as_mut_ptr(), N).then_some(numbers)
}

pub(super) fn write(body: BodyId, numbers: &[f32]) {
    host::write_body(body.index, body.generation, numbers.as_ptr(), numbers.len());
}

impl ClientWorld for World {
    fn timing(&self) -> Timing {
        self.timing
    }

    fn state(&self, body: BodyId) -> Option<State> {
        read(body).map(read_state)
    }

    fn predicted(&self, body: BodyId, tick: u64) -> Option<State> {
        self.past.at(body, tick).map(state_in)
    }

    fn facts(&self, body: BodyId) -> Option<BodyFacts> {
        let bits = u32::try_from(host::facts(body.index, body.generation)).ok()?;
        Some(BodyFacts { is_dynamic: bits & 1 != 0, is_driven: bits & 2 != 0, may_be_proxy: bits & 4 != 0 })
    }

    fn centre_of_mass(&self, body: BodyId) -> Option<Vector> {
        if let Some(&centre) = self.centres.get(&body) {
            return Some(centre);
        }
        let mut centre = [0.0; 3];
        host::centre_of_mass(body.index, body.generation, centre.as_mut_ptr())
            .then(|| numbers::vector(centre))
    }

    fn reach(&self, body: BodyId) -> f32 {
        host::reach(body.index, body.generation)
    }

    fn jointed(&self, body: BodyId, found: &mut Vec<BodyId>) {
        host::jointed(body.index, body.generation);
        found.extend(Input::take().list(read_body));
    }

    fn make_proxy(&mut self, body: BodyId) {
        host::set_proxy(body.index, body.generation, true);
        self.past.remove(body);
        self.centres.extend(self.centre_of_mass(body).map(|centre| (body, centre)));
    }

    fn make_simulated(&mut self, body: BodyId, state: &State) {
        host::set_proxy(body.index, body.generation, false);
        self.centres.swap_remove(&body);
        self.put(body, state);
        read(body).into_iter().for_each(|saved| self.past.reset(body, saved));
    }

    fn put(&mut self, body: BodyId, state: &State) {
        let numbers: StateNumbers = write_state(state);
        write(body, &numbers);
    }

    fn pause(&mut self, body: BodyId) {
        host::pause(body.index, body.generation);
    }

    fn set_target(&mut self, body: BodyId, pose: Pose) {
        host::set_target(body.index, body.generation, numbers::write_pose(&pose).as_ptr());
    }

    fn is_news(&mut self, tick: u64, id: Option<u64>, data: &[u8]) -> bool {
        host::give_data(tick as f64, id.map_or(-1.0, |id| id as f64), data.as_ptr(), data.len())
    }

    fn deliver(&mut self, id: Option<u64>, data: &[u8]) {
        host::give_data(-1.0, id.map_or(-1.0, |id| id as f64), data.as_ptr(), data.len());
    }

    fn drawn(&self, body: BodyId) -> Option<Pose> {
        let mut pose = [0.0; 7];
        host::drawn(body.index, body.generation, pose.as_mut_ptr()).then(|| numbers::pose(pose))
    }

    fn draw(&mut self, body: BodyId, pose: Pose) {
        host::draw(body.index, body.generation, numbers::write_pose(&pose).as_ptr());
    }
}
