//! A world of 2,000 creatures, replicated to a page over a WebSocket and to any engine over UDP.
//!
//! ```text
//! cargo run --example arena              # prints the address to open
//! cargo run --example arena -- 90        # the world stops 90 ticks after the first client joins
//! cargo run --example arena -- export DIR   # writes arena.ts and arena.gd
//! ```
//!
//! The page runs `web/page.js` and `web/arena.js`. `tsc` makes those from `web/page.ts` and the
//! exported `arena.ts`, as `tests/engines/arena/run` shows.
//!
//! To use it in a crate of your own, copy this folder as `src`. With the URL that you cloned in place
//! of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! flagpack-export = { git = "URL" }
//! tungstenite = "0.28"
//! ```

mod protocol;
mod world;

use std::collections::HashMap;
use std::error::Error;
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use flagpack::delta::Replicator;
use flagpack_export::Lang;
use tungstenite::{Message, WebSocket};

use self::protocol::{Creature, Report};
use self::world::World;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const TICK: Duration = Duration::from_micros(33_333);
const MAX_DATAGRAM: usize = 1200;

/// A client that has been silent for this long is dropped.
const PATIENCE: Duration = Duration::from_secs(30);

const FILES: [(&str, &str, &str); 3] = [
    ("/", "text/html", include_str!("web/index.html")),
    ("/page.js", "text/javascript", include_str!("web/page.js")),
    ("/arena.js", "text/javascript", include_str!("web/arena.js")),
];

/// What the server keeps for one client, whatever carries its packets.
struct Client {
    replicator: Replicator<u32, Creature>,
    budget: usize,
    last_heard: Instant,
}

impl Client {
    fn new() -> Self {
        Self { replicator: Replicator::new(), budget: MAX_DATAGRAM, last_heard: Instant::now() }
    }

    fn hear(&mut self, report: Report) {
        self.replicator.acknowledge(report.ack);
        self.budget = usize::from(report.budget).clamp(32, MAX_DATAGRAM);
        self.last_heard = Instant::now();
    }

    fn next_packet(&mut self, world: &World) -> Outcome<Vec<u8>> {
        let mut packet = Vec::new();
        let sent = self.replicator.send(world.visible(), self.budget, &mut packet)?;
        sent.failed().for_each(|(id, error)| eprintln!("creature {id}: {error}"));
        Ok(packet)
    }
}

/// Answers a request for a file, or returns the WebSocket that it asks for.
fn greet(stream: TcpStream) -> Outcome<Option<WebSocket<TcpStream>>> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut start = [0; 11];
    stream.peek(&mut start)?;
    if &start == b"GET /socket" {
        let socket = tungstenite::accept(stream)?;
        socket.get_ref().set_nonblocking(true)?;
        socket.get_ref().set_nodelay(true)?;
        return Ok(Some(socket));
    }
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let path = request.first().and_then(|line| line.split(' ').nth(1));
    match FILES.iter().find(|file| Some(file.0) == path) {
        Some((_, kind, text)) => {
            write!(&stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n{text}")?
        }
        None => write!(&stream, "HTTP/1.0 404 Not Found\r\n\r\n")?,
    }
    Ok(None)
}

/// One tick for one page. An error ends its connection.
fn serve_page(socket: &mut WebSocket<TcpStream>, client: &mut Client, world: &World) -> Outcome {
    loop {
        match socket.read() {
            Ok(Message::Binary(report)) => client.hear(flagpack::from_slice(&report)?),
            Ok(_) => {}
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(socket.send(Message::binary(client.next_packet(world)?))?)
}

/// One tick for all the clients that use UDP.
fn serve_engines(
    socket: &UdpSocket,
    clients: &mut HashMap<SocketAddr, Client>,
    world: &World,
) -> Outcome {
    let mut buffer = [0; MAX_DATAGRAM];
    while let Ok((len, address)) = socket.recv_from(&mut buffer) {
        match flagpack::from_slice(&buffer[..len]) {
            Ok(report) => clients.entry(address).or_insert_with(Client::new).hear(report),
            Err(error) => eprintln!("{address}: {error}"),
        }
    }
    clients.retain(|_, client| client.last_heard.elapsed() < PATIENCE);
    for (address, client) in clients {
        // A datagram that cannot be sent is one more that is lost.
        _ = socket.send_to(&client.next_packet(world)?, address);
    }
    Ok(())
}

fn serve(mut ticks_left: u64) -> Outcome {
    let (listener, udp) =
        (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
    udp.set_nonblocking(true)?;
    println!("open http://{}/\nengines send to udp {}", listener.local_addr()?, udp.local_addr()?);
    let (joined, joins) = mpsc::channel();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let joined = joined.clone();
            thread::spawn(move || {
                greet(stream).ok().flatten().map(|socket| joined.send(socket).is_ok())
            });
        }
    });

    let (mut world, mut pages, mut engines) = (World::new(), Vec::new(), HashMap::new());
    loop {
        thread::sleep(TICK);
        pages.extend(joins.try_iter().map(|socket| (socket, Client::new())));
        pages.retain_mut(|(socket, client)| serve_page(socket, client, &world).is_ok());
        serve_engines(&udp, &mut engines, &world)?;
        if ticks_left > 0 && pages.len() + engines.len() > 0 {
            world.step();
            ticks_left -= 1;
            if ticks_left == 0 {
                let steps = |(id, it, _): (u32, &Creature, f32)| {
                    format!("{id}:{}:{:?}", it.team, it.at.map(|x| (x * 64.0).round() as i32))
                };
                println!("stopped at {}", Vec::from_iter(world.visible().map(steps)).join(";"));
            }
        }
    }
}

fn main() -> Outcome {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => serve(u64::MAX),
        [ticks] => serve(ticks.parse().map_err(|_| "usage: arena [TICKS | export DIR]")?),
        [verb, dir] if verb == "export" => {
            for (file, lang) in [("arena.ts", Lang::TypeScript), ("arena.gd", Lang::GdScript)] {
                fs::write(Path::new(dir).join(file), protocol::export().generate(lang)?)?;
            }
            Ok(())
        }
        _ => Err("usage: arena [TICKS | export DIR]".into()),
    }
}
