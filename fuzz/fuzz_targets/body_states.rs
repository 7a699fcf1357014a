//! Packets from any sender. What is accepted must be sent again alike, and must not harm a client.

#![no_main]

macro_rules! receive {
    ($dimension:ident, $packet:expr) => {{
        use tickwright::$dimension::rapier::prelude::*;
        use tickwright::$dimension::{BodyStates, Predicted, Predictor, Tick, Ticker};

        #[derive(Clone)]
        struct Idle;

        impl Predicted for Idle {
            type World = PhysicsWorld;
            type Input = ();

            fn on_tick(&mut self, _: &mut Tick<'_, PhysicsWorld>, (): &()) {}
        }

        if let Ok(states) = BodyStates::from_bytes($packet) {
            assert_eq!(states.to_packets(usize::MAX), [$packet.to_vec()]);
            let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
            let mut client = Predictor::new(Idle);
            let cube = || ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(0.5))));
            world.insert_collider(cube().translation(Vector::NEG_Y), None);
            for (place, state) in states.bodies().iter().take(4).enumerate() {
                let body = RigidBodyBuilder::dynamic().translation(Vector::X * place as f32 * 3.0);
                let (body, _) =
                    world.insert(body, if place % 2 == 0 { cube() } else { ColliderBuilder::ball(0.5) });
                client.track(state.id, body);
                if place == 0 {
                    client.simulate_near([body], 5.0).expect("the distance is valid");
                }
            }
            for tick in 0..4 {
                if tick == 2 {
                    client.receive(&states);
                    client.reconcile(&mut world, &mut ticker);
                }
                assert_eq!(client.tick(&mut world, &mut ticker, ()).not_finite(), []);
            }
        }
    }};
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for packet in [bytes, &tickwright_fuzz::resealed(bytes)] {
        receive!(dim2, packet);
        receive!(dim3, packet);
    }
});
