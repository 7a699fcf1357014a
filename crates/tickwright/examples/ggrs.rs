//! Two peers in a GGRS session over UDP. Each predicts the other's input, and rolls back when it was wrong.

mod derby;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, Message, PlayerType, SessionBuilder, SessionState,
};
use tickwright::dim3::{EventKind, Snapshot, Ticker};

use derby::game::{Derby, Throttle, derby, drive, throttle};
use derby::link::Link;

type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const LAST_TICK: u64 = 330;

struct Config;

impl ggrs::Config for Config {
    type Input = Throttle;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot;
    type Address = SocketAddr;
}

impl ggrs::NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        if let Ok(packet) = postcard::to_slice(message, &mut [0; 2048]) {
            self.send(*to, packet);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.poll()
            .into_iter()
            .filter_map(|(from, packet)| Some((from, postcard::from_bytes(&packet).ok()?)))
            .collect()
    }
}

struct Peer {
    derby: Derby,
    ticker: Ticker,
    rollbacks: u32,
    bangs: usize,
    last_hash: u64,
}

impl Peer {
    fn new() -> Self {
        Self { derby: derby(), ticker: Ticker::default(), rollbacks: 0, bangs: 0, last_hash: 0 }
    }

    /// All that GGRS asks of a game.
    fn serve(&mut self, request: GgrsRequest<Config>) {
        let Derby { world, cars } = &mut self.derby;
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let snapshot = self.ticker.save(world);
                let hash = snapshot.hash();
                self.last_hash = if snapshot.tick() == LAST_TICK { hash } else { self.last_hash };
                cell.save(frame, Some(snapshot), Some(hash.into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.ticker.roll_back(world, &cell.load().expect("GGRS loads only what it has saved"));
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let dt = world.integration_parameters.dt;
                for (player, (throttle, _)) in inputs.into_iter().enumerate() {
                    drive(&mut world.bodies[cars[player]], player, throttle, dt);
                }
                let report = self.ticker.tick(world);
                let heard = report.events().iter().filter(|event| !event.replayed);
                self.bangs += heard
                    .filter(|event| event.kind == EventKind::ContactBegan && event.impulse > 5000.0)
                    .count();
            }
        }
    }
}

fn play(player: usize, link: Link, other: SocketAddr) -> Outcome<Peer> {
    let mut session = SessionBuilder::<Config>::new()
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(Duration::from_secs(10))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), 1 - player)?
        .start_p2p_session(link)?;
    let (mut peer, start, mut last_frame, mut due) = (Peer::new(), Instant::now(), Instant::now(), 0.0);
    peer.ticker.set_smoothing(0.1, 3.0)?;
    // It goes on for a while, so that both peers have every input up to the last tick.
    while peer.ticker.ticks() < LAST_TICK + 30 && start.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(4));
        session.poll_remote_clients();
        for event in session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("desync at tick {frame}").into());
                }
                GgrsEvent::Disconnected { .. } if peer.ticker.ticks() <= LAST_TICK => {
                    return Err("the other left".into());
                }
                _ => {}
            }
        }
        let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f64();
        due = f64::min(due + seconds * 60.0, 5.0);
        while due >= 1.0 && session.current_state() == SessionState::Running {
            due -= 1.0;
            session.add_local_input(player, throttle(player, peer.ticker.ticks() + 1))?;
            match session.advance_frame() {
                Ok(requests) => requests.into_iter().for_each(|request| peer.serve(request)),
                Err(GgrsError::PredictionThreshold) => {}
                Err(error) => return Err(error.into()),
            }
        }
        // After this, a game draws each car at `ticker.pose(car)`.
        peer.ticker.draw(&mut peer.derby.world, seconds, due as f32);
    }
    Ok(peer)
}

fn main() -> Outcome<()> {
    let (first, second) = (Link::open(1, 100)?, Link::open(2, 100)?);
    let addresses = [first.address()?, second.address()?];
    let other = std::thread::spawn(move || play(1, second, addresses[0]));
    let peers = [play(0, first, addresses[1])?, other.join().map_err(|_| "a peer panicked")??];
    for (player, Peer { rollbacks, bangs, last_hash, .. }) in peers.iter().enumerate() {
        println!(
            "peer {player}: {rollbacks} rollbacks, {bangs} crashes heard, hash {last_hash:016x} at tick {LAST_TICK}"
        );
    }
    if peers[0].last_hash == peers[1].last_hash && peers[0].last_hash != 0 {
        Ok(())
    } else {
        Err("the peers differ".into())
    }
}

#[cfg(test)]
fn sync_test(mut hidden: impl FnMut(&mut Peer)) -> Result<Peer, GgrsError> {
    let mut session = SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session()?;
    let mut peer = Peer::new();
    for tick in 1..=LAST_TICK {
        (0..2).try_for_each(|player| session.add_local_input(player, throttle(player, tick)))?;
        for request in session.advance_frame()? {
            if matches!(request, GgrsRequest::AdvanceFrame { .. }) {
                hidden(&mut peer);
            }
            peer.serve(request);
        }
    }
    Ok(peer)
}

#[test]
fn the_game_passes_the_sync_test_of_ggrs_and_each_crash_is_heard_once() {
    let peer = sync_test(|_| {}).unwrap();
    assert!(peer.rollbacks > 300);
    assert_eq!(peer.bangs, 2);
}

#[test]
fn a_game_with_hidden_state_fails_it() {
    let mut count = 0_i8;
    let outcome = sync_test(|peer| {
        count = count.wrapping_add(1);
        drive(&mut peer.derby.world.bodies[peer.derby.cars[0]], 0, count, 0.01);
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}
