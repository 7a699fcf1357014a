//! The same server for browsers, over WebSocket on loopback. Its first message to each is the number of their car.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use tickwright::dim3::Ticker;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use super::Outcome;
use super::server::{Seat, Server};

const CARS: [usize; 4] = [47, 44, 52, 29];

pub fn serve(port: u16) -> Outcome {
    let (mut server, listener) = (Server::new(), TcpListener::bind((Ipv4Addr::LOCALHOST, port))?);
    listener.set_nonblocking(true)?;
    println!("Add ?port={} to the address of the multiplayer page", listener.local_addr()?.port());
    let (mut sockets, mut due) = (Vec::new(), Instant::now());
    loop {
        let free = CARS.into_iter().find(|&car| server.seats.iter().all(|seat| seat.car != car));
        if let Some(((stream, _), car)) = listener.accept().ok().zip(free)
            && let Some(socket) = greet(stream, car)
        {
            sockets.push(socket);
            server.join(car);
        }
        for place in (0..sockets.len()).rev() {
            if !listen(&mut sockets[place], &mut server.seats[place], &server.level.ticker) {
                sockets.remove(place);
                server.seats.remove(place);
            }
        }
        // The city waits for its first player.
        if !sockets.is_empty() {
            // A packet that can't be sent is one more that is lost.
            sockets
                .iter_mut()
                .zip(server.tick()?)
                .for_each(|(socket, packet)| _ = socket.send(packet.into()));
        }
        due = (due + Duration::from_secs(1) / 60).max(Instant::now() - Duration::from_millis(100));
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

fn greet(stream: TcpStream, car: usize) -> Option<WebSocket<TcpStream>> {
    stream.set_nonblocking(false).and(stream.set_nodelay(true)).ok()?;
    stream.set_read_timeout(Some(Duration::from_secs(1))).ok()?;
    let limits = WebSocketConfig::default().max_message_size(Some(2048)).max_write_buffer_size(1 << 20);
    let mut socket = tungstenite::accept_with_config(stream, Some(limits)).ok()?;
    socket.send(car.to_string().into()).ok()?;
    socket.get_ref().set_nonblocking(true).ok().map(|()| socket)
}

/// Takes in all that has come, and gives whether the player is still there.
fn listen(socket: &mut WebSocket<TcpStream>, seat: &mut Seat, ticker: &Ticker) -> bool {
    loop {
        match socket.read() {
            Ok(message) if !message.is_binary() => {}
            Ok(Message::Binary(packet)) if seat.connection.receive(&packet, ticker).is_ok() => {}
            Err(Error::Io(error)) => return error.kind() == ErrorKind::WouldBlock,
            _ => return false,
        }
    }
}
