//! The server runs the one true game, and tells each client of its part of it every third tick.

use tickwright::Error;
use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{Connection, PoseHistory, Replica};

use super::level::{self, CARS, Level, trailer_of};
use super::rules::{Input, Rules, driver};
use super::traffic;

pub struct Seat {
    pub car: usize,
    pub connection: Connection,
    /// The tick of the last shot's view, since a lost input repeats the one before it.
    last_shot: f64,
    hits: u8,
}

pub struct Server {
    pub level: Level,
    rules: Rules,
    pub seats: Vec<Seat>,
    pub history: PoseHistory,
}

impl Server {
    pub fn new() -> Self {
        let level = level::load();
        Self { rules: Rules::new(&level, 0), level, seats: Vec::new(), history: PoseHistory::new(60) }
    }

    /// A player takes over a car, at any time.
    pub fn join(&mut self, car: usize) {
        self.seats.push(Seat { car, connection: Connection::default(), last_shot: 0.0, hits: 0 });
    }

    /// The game's own work before a tick.
    pub fn play(&mut self) {
        let (Level { world, ticker, bodies, .. }, rules) = (&mut self.level, &mut self.rules);
        let tick = ticker.ticks() + 1;
        CARS.for_each(|car| rules.controls[car] = driver(car, &world.bodies[bodies[car]], tick));
        for seat in &mut self.seats {
            // Until a player's inputs come, the server goes on driving.
            let Some(input) = seat.connection.input(tick).and_then(Input::from_bytes) else { continue };
            rules.controls[seat.car] = input.controls;
            if let Some(([x, z], view)) = input.shot.filter(|(_, view)| view.tick() > seat.last_shot) {
                let ray = Ray::new(Vector::new(x, 9.0, z), -Vector::Y);
                let hit = self.history.cast_ray(world, &view, &ray, 20.0, QueryFilter::default());
                let target = hit.and_then(|(collider, _)| world.colliders[collider].parent());
                seat.hits =
                    seat.hits.wrapping_add(target.is_some_and(|body| bodies[CARS].contains(&body)).into());
                seat.last_shot = view.tick();
            }
        }
        traffic::walk(&mut world.bodies, bodies, tick);
        traffic::bring_back(&mut world.bodies, bodies);
        rules.play(&mut ticker.next_tick(world));
    }

    /// Runs a tick, and gives a packet for each seat or for none.
    pub fn tick(&mut self) -> Result<Vec<Vec<u8>>, Error> {
        self.play();
        let Level { world, ticker, bodies, .. } = &mut self.level;
        ticker.tick(world);
        self.history.record(world, ticker, bodies.iter().copied());
        let packet = |seat: &mut Seat| {
            let is_owned = |id: usize| id == seat.car || Some(id) == trailer_of(seat.car);
            let replica =
                |(id, &body)| Replica::new(id as u64, body).owned(is_owned(id)).data(self.rules.data(id));
            let centre = world.bodies[bodies[seat.car]].translation();
            seat.connection.set_data(&[seat.hits])?;
            seat.connection.packet(world, ticker, centre, bodies.iter().enumerate().map(replica))
        };
        self.seats.iter_mut().filter(|_| ticker.ticks().is_multiple_of(3)).map(packet).collect()
    }
}

#[test]
fn the_traffic_stays_in_town() {
    let mut server = Server::new();
    for _ in 0..2400 {
        server.tick().unwrap();
    }
    let places: Vec<_> =
        server.level.bodies[CARS].iter().map(|&car| server.level.world.bodies[car].translation()).collect();
    assert!(places.iter().all(|place| place.y > 0.0));
    let in_town = places.iter().filter(|place| place.distance(Vector::new(110.0, 0.0, 110.0)) < 200.0);
    assert!(in_town.count() > CARS.len() / 2);
}
