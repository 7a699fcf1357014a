use super::*;
use api::BodyStates;

pub fn sample() -> BodyStates {
    let mut world = space();
    let bodies: Vec<_> =
        (0..40).map(|i| add_ball(&mut world, v(i as f32 * 2.0, 0.1), v(-0.3, i as f32))).collect();
    world.bodies[bodies[1]].sleep();
    world.bodies[bodies[2]].set_angvel(about_z(3.0), true);
    BodyStates::new(77, &world.bodies, (100..).zip(bodies))
}

/// A packet with these bytes in it, and the right checksum.
pub fn forged(packet: &[u8], place: usize, bytes: &[u8]) -> Vec<u8> {
    let mut forged = packet[..packet.len() - 4].to_vec();
    forged[place..][..bytes.len()].copy_from_slice(bytes);
    forged.extend(crc32fast::hash(&forged).to_le_bytes());
    forged
}

#[test]
fn packets_keep_to_their_size_and_every_bit() {
    let packets = sample().to_packets(500);
    assert!(packets.len() > 2 && packets.iter().all(|packet| packet.len() <= 500));
    let read = packets.iter().flat_map(|packet| BodyStates::from_bytes(packet).unwrap().bodies().to_vec());
    assert_eq!(read.collect::<Vec<_>>(), sample().bodies());
}

#[test]
fn format_1_opens() {
    assert_eq!(BodyStates::from_bytes(STATES_1).unwrap(), sample());
}

#[test]
fn bad_packets_are_refused_with_the_cause() {
    let packet = sample().to_packets(usize::MAX).remove(0);
    let rotation = 23 + 4 * if DIM == 3 { 9 } else { 5 };
    for (bytes, cause) in [
        (Vec::new(), "damaged or cut off"),
        (packet[..100].to_vec(), "damaged or cut off"),
        (vec![0; 20 << 20], "over the limit"),
        (forged(&packet, 4, &[9]), "format 9"),
        (forged(&packet, 5, &[5 - DIM as u8]), "dimensions"),
        (forged(&packet, 6, &[255; 8]), "tick is out of range"),
        (forged(&packet, 14, &[101]), "body 101 is repeated"),
        (forged(&packet, 22, &[4]), "unknown flags"),
        (forged(&packet, 23, &f32::NAN.to_le_bytes()), "body 100 has a number that is not finite"),
        (forged(&packet, rotation, &2.0_f32.to_le_bytes()), "not of unit length"),
    ] {
        let error = BodyStates::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
