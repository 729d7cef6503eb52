use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::UdpSocket;

use flagpack::FlagPack;
use flagpack::delta::{Receiver, Rejected, Sender};

#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Ship {
    #[flag(bits = 0..=1)]
    at: [i16; 2],
}

#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct World {
    #[flag(bit = 0, delta)]
    #[wire(max = 1000)]
    ships: Vec<Ship>,
}

/// Small enough to cross most networks in one piece.
const MAX_DATAGRAM: usize = 1200;

/// The next datagram, if one is waiting. A peer that has gone shows here, as `ConnectionRefused`.
fn next_datagram(socket: &UdpSocket) -> io::Result<Option<Vec<u8>>> {
    // `recv` may cut a datagram short without saying so. The spare byte shows when it has.
    let mut buffer = [0; MAX_DATAGRAM + 1];
    match socket.recv(&mut buffer) {
        Ok(len) if len > MAX_DATAGRAM => Err(io::Error::other("the datagram is too large")),
        Ok(len) => Ok(Some(buffer[..len].to_vec())),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        Err(error) => Err(error),
    }
}

/// One tick of the server, for one client. Both sockets are connected and non-blocking.
fn serve(socket: &UdpSocket, sender: &mut Sender<World>, world: &World) -> Result<(), Box<dyn Error>> {
    while let Some(ack) = next_datagram(socket)? {
        sender.acknowledge(flagpack::from_slice(&ack)?); // exactly four bytes, or an error
    }
    let mut packet = Vec::new();
    sender.send(world, &mut packet)?;
    if packet.len() > MAX_DATAGRAM {
        return Err(format!("a packet of {} bytes does not fit a datagram", packet.len()).into());
    }
    socket.send(&packet)?;
    Ok(())
}

/// One frame of the client, which then draws `receiver.latest()`.
fn follow(socket: &UdpSocket, receiver: &mut Receiver<World>) -> Result<(), Box<dyn Error>> {
    while let Some(packet) = next_datagram(socket)? {
        match receiver.receive(&packet) {
            Ok((sequence, _)) => _ = socket.send(&sequence.to_le_bytes())?,
            Err(Rejected::Invalid(error)) => return Err(error.into()),
            Err(_) => {} // late, repeated, or against a lost baseline: a later packet mends it
        }
    }
    Ok(())
}
