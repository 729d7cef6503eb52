//! State sync over lossy UDP. A server moves 100 entities and sends each tick as a delta against
//! the last state that the client acknowledged. It prints the bytes a tick, full against delta.
//!
//! ```text
//! cargo run --example udp_sync
//! ```
//!
//! Both ends run in turn in one thread, on loopback. A quarter of the datagrams in each direction
//! are dropped on purpose.
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

use flagpack::FlagPack;
use flagpack::delta::{Receiver, Rejected, Sender};

const ENTITIES: u16 = 100;
const TICKS: usize = 120;
const LOSS_PERCENT: u32 = 25;
/// Small enough to cross most networks in one piece.
const MAX_DATAGRAM: usize = 1200;

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
struct World {
    #[flag(delta)]
    #[wire(max = 1000)]
    entities: Vec<Entity>,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
#[rustfmt::skip]
struct Entity {
    #[flag(bit = 0)]                                         model: u16,
    #[flag(bit = 1)] #[wire(as = i24, scale = 0.01)]         x: f32,
    #[flag(bit = 2)] #[wire(as = i24, scale = 0.01)]         y: f32,
    #[flag(bit = 3)] #[wire(as = u8, scale = 1.40625, wrap)] heading: f32,
    #[flag(bit = 4)]                                         health: u8,
}

impl World {
    fn new() -> Self {
        let entity = |i: u16| Entity {
            model: 1 + i % 7,
            x: f32::from(1 + i % 10) * 20.0,
            y: f32::from(1 + i / 10) * 20.0,
            heading: f32::from(i) * 3.6,
            health: 100,
        };
        Self { entities: (0..ENTITIES).map(entity).collect() }
    }

    /// A fifth of the entities walk in circles, taking turns, and one is hurt.
    fn step(&mut self, tick: usize) {
        for entity in self.entities.iter_mut().skip(tick / 24 % 5).step_by(5) {
            entity.heading += 3.0;
            entity.x += 0.4 * entity.heading.to_radians().cos();
            entity.y += 0.4 * entity.heading.to_radians().sin();
        }
        let hurt = &mut self.entities[tick * 37 % usize::from(ENTITIES)];
        hurt.health = hurt.health.saturating_sub(10);
    }
}

/// Two sockets that hear only each other, and a seeded generator that decides what is lost.
struct Link {
    server: UdpSocket,
    client: UdpSocket,
    random: u32,
}

enum Direction {
    ToClient,
    ToServer,
}

impl Link {
    fn new() -> io::Result<Self> {
        let bind = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
        let (server, client) = (bind()?, bind()?);
        for (socket, peer) in [(&server, &client), (&client, &server)] {
            socket.connect(peer.local_addr()?)?;
            socket.set_read_timeout(Some(Duration::from_millis(100)))?;
        }
        Ok(Self { server, client, random: 1 })
    }

    /// Sends a datagram, and returns what arrives at the other end.
    fn carry(&mut self, direction: Direction, datagram: &[u8]) -> io::Result<Option<Vec<u8>>> {
        if datagram.len() > MAX_DATAGRAM {
            let len = datagram.len();
            return Err(io::Error::other(format!("{len} bytes do not fit a datagram")));
        }
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        if (self.random >> 16) % 100 < LOSS_PERCENT {
            return Ok(None);
        }
        let (from, to) = match direction {
            Direction::ToClient => (&self.server, &self.client),
            Direction::ToServer => (&self.client, &self.server),
        };
        from.send(datagram)?;
        // `recv` may cut a datagram short without saying so. The spare byte shows when it has.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        match to.recv(&mut buffer) {
            Ok(len) if len > MAX_DATAGRAM => Err(io::Error::other("the datagram is too large")),
            Ok(len) => Ok(Some(buffer[..len].to_vec())),
            Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut out, mut link, mut world) = (io::stdout(), Link::new()?, World::new());
    let (mut sender, mut receiver) = (Sender::new(), Receiver::<World>::new());
    let (mut full_bytes, mut delta_bytes, mut arrived) = (0, 0, 0);
    // What the client should see at each tick: the world, rounded as the wire rounds it.
    let mut expected: Vec<World> = Vec::new();

    writeln!(out, "tick  full  delta")?;
    for tick in 0..TICKS {
        // The server moves the world and sends it.
        world.step(tick);
        let mut packet = Vec::new();
        sender.send(&world, &mut packet)?;

        let full = flagpack::to_vec(&world)?;
        expected.push(flagpack::from_slice(&full)?);
        full_bytes += full.len();
        delta_bytes += packet.len();
        if tick % 10 == 0 {
            writeln!(out, "{tick:4}  {:4}  {:5}", full.len(), packet.len())?;
        }

        // The client applies what arrives. A rejected packet changes nothing, and is not answered.
        let Some(packet) = link.carry(Direction::ToClient, &packet)? else { continue };
        let (sequence, state) = match receiver.receive(&packet) {
            Ok(accepted) => accepted,
            Err(Rejected::Invalid(error)) => return Err(error.into()),
            Err(_) => continue,
        };
        if expected.get(sequence as usize) != Some(state) {
            return Err(format!("the client's state for tick {sequence} is wrong").into());
        }
        arrived += 1;

        // Once the server hears of it, that state is the baseline.
        if let Some(ack) = link.carry(Direction::ToServer, &flagpack::to_vec(&sequence)?)? {
            sender.acknowledge(flagpack::from_slice(&ack)?);
        }
    }

    writeln!(out, "{arrived} of {TICKS} states arrived, each as the server sent it")?;
    writeln!(out, "bytes a tick: {} full, {} delta", full_bytes / TICKS, delta_bytes / TICKS)?;
    Ok(())
}
