//! Packets over TCP: opcode enums through the tokio codec, with no framing around them. A client
//! and a server hold a short conversation on loopback.
//!
//! ```text
//! cargo run --example tcp_packets
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL", features = ["tokio"] }
//! futures-util = { version = "0.3", default-features = false, features = ["sink"] }
//! tokio = { version = "1", features = ["macros", "net", "rt", "time"] }
//! tokio-util = { version = "0.7", features = ["codec"] }
//! ```

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use flagpack::{Codec, FlagPack};
use futures_util::{SinkExt, TryStreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::codec::Framed;

const MAX_FRAME: usize = 1024;

/// The discriminant is the opcode, and a variant can have a flags word of its own.
#[derive(FlagPack, Debug)]
#[repr(u8)]
enum Request {
    Login {
        #[wire(len = u8, max = 16)]
        name: String,
    } = 1,
    Move {
        #[flag(bit = 0)]
        dx: i8,
        #[flag(bit = 1)]
        dy: i8,
        #[flag(bit = 2)]
        running: bool,
    } = 2,
    Quit = 255,
}

#[derive(FlagPack, Debug)]
#[repr(u8)]
enum Reply {
    Welcome(String) = 1,
    Position { x: i32, y: i32 } = 2,
    Goodbye = 255,
}

async fn serve(listener: TcpListener) -> io::Result<()> {
    let (socket, _) = listener.accept().await?;
    let mut client = Framed::new(socket, Codec::<Request>::new().max_frame(MAX_FRAME));
    let (mut x, mut y) = (0i32, 0i32);
    while let Some(request) = client.try_next().await? {
        match request {
            Request::Login { name } => client.send(Reply::Welcome(name)).await?,
            Request::Move { dx, dy, running } => {
                let speed = if running { 2 } else { 1 };
                x = x.saturating_add(i32::from(dx) * speed);
                y = y.saturating_add(i32::from(dy) * speed);
                client.send(Reply::Position { x, y }).await?;
            }
            Request::Quit => return client.send(Reply::Goodbye).await,
        }
    }
    Ok(())
}

async fn play(address: SocketAddr) -> io::Result<()> {
    let socket = TcpStream::connect(address).await?;
    let mut server = Framed::new(socket, Codec::<Reply>::new().max_frame(MAX_FRAME));
    let mut out = io::stdout();
    for request in [
        Request::Login { name: "Ranger".into() },
        Request::Move { dx: 3, dy: 0, running: false },
        Request::Move { dx: -1, dy: 4, running: true },
        Request::Quit,
    ] {
        writeln!(out, "-> {request:?} as {:02x?}", flagpack::to_vec(&request)?)?;
        // `feed` only buffers, so the server finds the packets back to back.
        server.feed(request).await?;
    }
    SinkExt::<Request>::flush(&mut server).await?;
    while let Some(reply) = server.try_next().await? {
        writeln!(out, "<- {reply:?}")?;
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = listener.local_addr()?;
    let both = async { tokio::try_join!(serve(listener), play(address)) };
    tokio::time::timeout(Duration::from_secs(10), both).await??;
    Ok(())
}
