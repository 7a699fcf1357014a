//! A connection's packets from any sender, each after its length. Whatever is accepted must harm neither end.

#![no_main]

/// With the checksum that it should have.
fn resealed(packet: &[u8]) -> Vec<u8> {
    let body = &packet[..packet.len().saturating_sub(4)];
    let hash =
        body.iter().fold(0x811c_9dc5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    [body, &hash.to_le_bytes()].concat()
}

macro_rules! receive {
    ($dimension:ident, $packets:expr) => {{
        use tickwright::$dimension::rapier::prelude::*;
        use tickwright::$dimension::{Connection, Predicted, Predictor, Replica, Tick, Ticker};

        #[derive(Clone)]
        struct Idle;

        impl Predicted for Idle {
            type World = PhysicsWorld;
            type Input = ();

            fn on_tick(&mut self, _: &mut Tick<'_, PhysicsWorld>, (): &()) {}
        }

        let [(mut served, _), (mut world, bodies)] = [(); 2].map(|()| {
            let mut world = PhysicsWorld::default();
            let place = |x: f32| RigidBodyBuilder::dynamic().translation(Vector::X * x);
            let bodies = [0.0, 9.0, 99.0].map(|x| world.insert(place(x), ColliderBuilder::ball(0.5)).0);
            (world, bodies)
        });
        let (mut server, mut ticker) = (Ticker::default(), Ticker::default());
        let (mut connection, mut client) = (Connection::default(), Predictor::new(Idle));
        (0..).zip(bodies).for_each(|(id, body)| client.track(id, body));
        client.simulate_near([bodies[0]], 30.0).expect("the distance is valid");
        for packet in $packets {
            _ = (client.receive_packet(packet), connection.receive(packet, &server));
            client.reconcile(&mut world, &mut ticker);
            let frame = client.advance(&mut world, &mut ticker, 0.02, |_| ());
            assert!(frame.reports().iter().all(|report| report.not_finite().is_empty()));
            let mut poses = bodies.iter().filter_map(|&body| ticker.pose(body));
            assert!(poses.all(|pose| pose.translation.is_finite()));
            client.packet().expect("the inputs are empty");

            connection.input(server.ticks() + 1);
            server.tick(&mut served);
            let replicas = (0..).zip(bodies).map(|(id, body)| Replica::new(id, body));
            connection.packet(&mut served, &server, Vector::ZERO, replicas).expect("the arguments are valid");
        }
    }};
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut rest, mut packets) = (bytes, Vec::new());
    while let Some((packet, tail)) =
        rest.split_first().and_then(|(&length, tail)| tail.split_at_checked(length.into()))
    {
        packets.push(resealed(packet));
        rest = tail;
    }
    receive!(dim2, packets.iter().take(12));
    receive!(dim3, packets.iter().take(12));
});
