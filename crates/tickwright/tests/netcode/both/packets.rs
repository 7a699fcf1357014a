//! The wire format: its size, its precision, and what it does with bad bytes.

use super::sessions::*;
use super::*;
use api::{Connection, Replica};

fn crowd(count: u16, speed: f32) -> Session {
    Session::new(|world| {
        let place = |i: u16| v(f32::from(i % 10) * 4.0, f32::from(i / 10) * 3.0);
        (0..count)
            .map(|i| add_ball(world, place(i), v(speed + f32::from(i / 10) * speed * 0.01, 0.0)))
            .collect()
    })
}

/// A packet with the right checksum.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let hash =
        bytes.iter().fold(0x811c_9dc5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    bytes.extend(hash.to_le_bytes());
    bytes
}

#[test]
fn a_crowd_keeps_to_the_budget_and_nobody_is_starved() {
    for budget in [4000.0, 16_000.0] {
        let mut session = crowd(400, 10.0);
        session.connection.set_budget(budget).unwrap();
        session.idle(600);
        let bytes: usize = session.sent[0].iter().map(Vec::len).sum();
        assert!(
            bytes as f32 <= budget * 10.0 + 1200.0
                && session.sent[0].iter().all(|packet| packet.len() <= 1200)
        );
        let worst = (0..400).map(|id| session.gap(id)).fold(0.0, f32::max);
        // Each has gone 100 m. Under the small budget, the furthest are heard of every few seconds.
        assert!(worst < if budget > 5000.0 { 2.0 } else { 70.0 }, "{budget}: {worst} m");
    }
}

#[test]
fn sleepers_take_no_bytes_and_a_waker_is_seen() {
    let [alone, among_many] = [1, 300].map(|count| {
        let mut session = crowd(count, 0.0);
        session.idle(240);
        session.sent[0].last().unwrap().len()
    });
    assert_eq!(alone, among_many);

    let mut session = crowd(300, 0.0);
    session.idle(240);
    session.served.bodies[session.rules.bodies[299]].set_linvel(v(3.0, 0.0), true);
    session.idle(40);
    assert!(session.gap(299) < 0.02);
}

#[test]
fn a_world_in_pixels_and_a_body_beyond_the_steps_range_come_through() {
    for (metre, far) in [(100.0, 0.0), (1.0, 5e6)] {
        let mut session = Session::new(|world| {
            world.integration_parameters.length_unit = metre;
            [0.0, 50.0].map(|y| add_ball(world, v(far, y * metre), Vector::ZERO)).into()
        });
        session.served.bodies[session.rules.bodies[1]].set_translation(v(far, 60.0 * metre), true);
        session.idle(120);
        assert!(session.gap(1) < 0.001 * metre, "{metre}: {}", session.gap(1));
    }
}

/// Three packets of the server's, the last against an acknowledged one, and one of the client's.
fn sample() -> Vec<Vec<u8>> {
    let mut session =
        Session { loss: 0.0, delay: 0, ..balls(&[(0.0, 0.0, 1.0), (9.0, 2.0, -3.0), (99.0, 0.5, 20.0)]) };
    session.rules.pushes[1] = [7];
    (0..9).for_each(|_| drop(session.frame(|tick| tick as i8)));
    [&session.sent[0][..], &session.sent[1][..1]].concat()
}

/// The fixture is a `sample`, each packet after its length.
#[test]
fn format_1_opens() {
    let (mut rest, mut packets) = (PACKETS_1, Vec::new());
    while let Some((&length, tail)) = rest.split_first() {
        let packet;
        (packet, rest) = tail.split_at(length.into());
        packets.push(packet);
    }
    let mut session = balls(&[(0.0, 0.0, 0.0), (0.0, 9.0, 0.0), (0.0, 18.0, 0.0)]);
    packets[..3].iter().for_each(|packet| session.predictor.receive_packet(packet).unwrap());
    session.predictor.reconcile(&mut session.world, &mut session.ticker);
    session.predictor.tick(&mut session.world, &mut session.ticker, 0);
    let places = [1, 2].map(|id| session.world.bodies[session.rules.bodies[id]].translation());
    assert!(
        places[0].distance(v(8.519, 2.0)) < 0.005 && places[1].distance(v(102.333, 0.5)) < 0.01,
        "{places:?}"
    );
    assert_eq!([Some(1), None].map(|id| session.predictor.data(id)), [Some(&[7][..]), Some(&[9][..])]);
    session.connection.receive(packets[3], &session.server).unwrap();
    assert_eq!(session.connection.input(9), Some(&[9][..]));
}

#[test]
fn bad_packets_are_refused_with_the_cause() {
    let (sample, mut session) = (sample(), crowd(1, 0.0));
    let open = |packet: &[u8]| packet[..packet.len() - 4].to_vec();
    let with = |place: usize, byte: u8| {
        let mut bytes = open(&sample[0]);
        bytes[place] = byte;
        sealed(bytes)
    };
    for (packet, cause) in [
        (Vec::new(), "cut off"),
        (sample[0][..40].to_vec(), "damaged"),
        (sealed(open(&sample[0])[..40].to_vec()), "cut off"),
        (sealed([open(&sample[0]), vec![0]].concat()), "past its end"),
        (vec![0; 1 << 20], "over 64 KiB"),
        (with(0, b'5' - DIM as u8), "dimensions"),
        (with(1, 2), "later format"),
        (sample[3].clone(), "not from a server"),
    ] {
        let error = session.predictor.receive_packet(&packet).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(session.predictor.server_tick(), None);
    assert!(
        session
            .connection
            .receive(&sample[0], &session.server)
            .unwrap_err()
            .to_string()
            .contains("not from a client")
    );
}

#[test]
fn bad_arguments_are_refused() {
    let (Session { mut served, server, rules, .. }, mut connection) = (crowd(1, 0.0), Connection::default());
    assert!(connection.set_budget(0.0).is_err() && connection.set_radius(f32::NAN).is_err());
    assert!(connection.set_packet_size(100).is_err() && connection.set_data(&[0; 900]).is_err());
    let plain = Replica::new(0, rules.bodies[0]);
    for (replica, centre) in [(plain.data(&[0; 256]), 0.0), (plain.priority(-1.0), 0.0), (plain, f32::NAN)] {
        assert!(connection.packet(&mut served, &server, v(centre, 0.0), [replica]).is_err());
    }
    assert!(connection.packet(&mut served, &server, Vector::ZERO, [plain]).is_ok());
    assert!(connection.packet(&mut served, &server, Vector::ZERO, [plain]).is_err());
}

#[test]
fn no_forged_packet_harms_either_end() {
    for seed in seeds(30) {
        let (mut random, mut session) = (fastrand::Rng::with_seed(seed), crowd(12, 5.0));
        session.sends_pushes = false;
        session.idle(9);
        let (mut predictor, mut accepted) =
            (api::Predictor::new(super::matches::Pusher(session.rules.bodies[0])), 0);
        let (mut world, mut ticker, mut connection) =
            (crowd(12, 5.0).world, Ticker::default(), session.connection.clone());
        (0..).zip(&session.rules.bodies).for_each(|(id, &body)| predictor.track(id, body));
        predictor.simulate_near([session.rules.bodies[0]], 9.0).unwrap();
        for _ in 0..90 {
            session.idle(1);
            let [down, up] = [0, 1].map(|way| {
                let mut bytes = session.sent[way].last().unwrap().clone();
                bytes.truncate(bytes.len() - 4);
                for _ in 0..random.usize(..3) {
                    let place = random.usize(2..bytes.len());
                    bytes[place] ^= 1 << random.u8(..8);
                }
                sealed(bytes)
            });
            accepted += usize::from(predictor.receive_packet(&down).is_ok());
            predictor.reconcile(&mut world, &mut ticker);
            let frame = predictor.advance(&mut world, &mut ticker, 1.0 / 60.0, |_| 0.0);
            assert!(frame.reports().iter().all(|report| report.not_finite().is_empty()), "seed {seed}");
            assert!(
                session.rules.bodies.iter().all(|&body| ticker.pose(body).unwrap().translation.is_finite()),
                "seed {seed}"
            );
            drop(connection.receive(&up, &session.server));
            let replicas = (0..).zip(&session.rules.bodies).map(|(id, &body)| Replica::new(id, body));
            connection.packet(&mut session.served, &session.server, Vector::ZERO, replicas).unwrap();
        }
        assert!(accepted > 30);
    }
}

#[test]
fn a_body_with_much_data_gets_its_turn_and_a_silent_client_is_given_up() {
    let Session { mut served, mut server, mut connection, mut predictor, rules, .. } = crowd(100, 10.0);
    connection.set_budget(8000.0).unwrap();
    for tick in 0..120_u8 {
        server.tick(&mut served);
        let data = [tick; 250];
        let replicas = (0..)
            .zip(&rules.bodies)
            .map(|(id, &body)| Replica::new(id, body).data(&data[..if id == 50 { 250 } else { 0 }]));
        predictor
            .receive_packet(&connection.packet(&mut served, &server, Vector::ZERO, replicas).unwrap())
            .unwrap();
    }
    assert!(predictor.data(Some(50)).is_some_and(|data| data[0] > 60));

    connection.set_budget(1e9).unwrap();
    connection.set_packet_size(60_000).unwrap();
    let refusal = (1..200).find_map(|round| {
        server.tick(&mut served);
        let replicas = (0..500).map(|id| Replica::new(round * 500 + id, rules.bodies[0]).owned(true));
        connection.packet(&mut served, &server, Vector::ZERO, replicas).err()
    });
    assert!(refusal.is_some_and(|error| error.to_string().contains("drop it")));
}
