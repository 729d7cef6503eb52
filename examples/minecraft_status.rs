//! A server that answers Minecraft's server list ping, through the tokio codec. Add `127.0.0.1` to
//! the game's list of servers to see it, or run `mcstatus 127.0.0.1:25565 status`.
//!
//! ```text
//! cargo run --example minecraft_status                  # on 127.0.0.1:25565
//! cargo run --example minecraft_status -- 127.0.0.1:0   # or another address; port 0 is any
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL", features = ["tokio"] }
//! futures-util = { version = "0.3", default-features = false, features = ["sink"] }
//! serde_json = "1"
//! tokio = { version = "1", features = ["macros", "net", "rt", "time"] }
//! tokio-util = { version = "0.7", features = ["codec"] }
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::time::Duration;

use flagpack::{Codec, Encode, FlagPack};
use futures_util::{SinkExt, TryStreamExt};
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::codec::Framed;

const DEFAULT_PORT: u16 = 25565;

/// Enough for a handshake with the longest host name.
const MAX_FRAME: usize = 1024;

/// For a whole conversation, so that a client cannot stay by sending a byte now and then.
const PATIENCE: Duration = Duration::from_secs(5);

// A packet is its size, its id and its fields. The ids depend on the state of the connection, so
// each state has an enum. The game's `VarInt` is a `uvarint`.

#[derive(FlagPack)]
#[flagpack(size = varint, tag = uvarint, endian = big)]
#[repr(i32)]
enum Opening {
    Handshake {
        #[wire(as = uvarint)]
        protocol: i32,
        host: String,
        port: u16,
        intent: Intent,
    } = 0,
}

#[derive(FlagPack)]
#[flagpack(tag = uvarint, endian = big)]
enum Intent {
    Status = 1,
    Login = 2,
    Transfer = 3,
}

#[derive(FlagPack)]
#[flagpack(size = varint, tag = uvarint, endian = big)]
#[repr(i32)]
enum StatusRequest {
    Status = 0,
    Ping(i64) = 1,
}

#[derive(FlagPack)]
#[flagpack(size = varint, tag = uvarint, endian = big)]
#[repr(i32)]
enum StatusReply {
    Status { json: String } = 0,
    Pong(i64) = 1,
}

#[derive(FlagPack)]
#[flagpack(size = varint, tag = uvarint)]
#[repr(i32)]
enum LoginRequest {
    Start {
        #[wire(max = 16)]
        name: String,
        /// It differs between versions of the game. The packet's size says where it ends.
        #[wire(len = rest)]
        identity: Vec<u8>,
    } = 0,
}

#[derive(FlagPack)]
#[flagpack(size = varint, tag = uvarint)]
#[repr(i32)]
enum LoginReply {
    Disconnect { json: String } = 0,
}

/// A client that is expected to send packets of type `T`.
type Client<T> = Framed<TcpStream, Codec<T>>;

fn codec<T: Encode>() -> Codec<T> {
    Codec::new().max_frame(MAX_FRAME)
}

async fn converse(socket: TcpStream) -> io::Result<()> {
    let mut client: Client<Opening> = Framed::new(socket, codec());
    let Some(Opening::Handshake { protocol, intent, .. }) = client.try_next().await? else {
        return Ok(());
    };
    // `map_codec` keeps the bytes that arrived along with the handshake.
    match intent {
        Intent::Status => report_status(client.map_codec(|_| codec()), protocol).await,
        Intent::Login | Intent::Transfer => turn_away(client.map_codec(|_| codec())).await,
    }
}

async fn report_status(mut client: Client<StatusRequest>, protocol: i32) -> io::Result<()> {
    while let Some(request) = client.try_next().await? {
        match request {
            StatusRequest::Status => {
                // With the client's own protocol number, any version lists the server as usable.
                let status = json!({
                    "version": { "name": "flagpack", "protocol": protocol },
                    "players": { "online": 0, "max": 20 },
                    "description": { "text": "Served by flagpack" },
                });
                client.send(StatusReply::Status { json: status.to_string() }).await?;
            }
            StatusRequest::Ping(token) => return client.send(StatusReply::Pong(token)).await,
        }
    }
    Ok(())
}

async fn turn_away(mut client: Client<LoginRequest>) -> io::Result<()> {
    if let Some(LoginRequest::Start { name, .. }) = client.try_next().await? {
        let reason = json!({ "text": format!("Sorry, {name}: there is no world here.") });
        client.send(LoginReply::Disconnect { json: reason.to_string() }).await?;
    }
    Ok(())
}

/// Unlike `eprintln!`, this does not panic if nobody reads the log.
fn log(message: &str) {
    let _ = writeln!(io::stderr(), "minecraft_status: {message}");
}

async fn serve(socket: TcpStream, peer: SocketAddr) {
    match timeout(PATIENCE, converse(socket)).await {
        Ok(Ok(())) => {}
        Ok(Err(error)) => log(&format!("dropped {peer}: {error}")),
        Err(_) => log(&format!("dropped {peer}: too slow")),
    }
}

fn address() -> Result<SocketAddr, &'static str> {
    const USAGE: &str = "usage: minecraft_status [IP:PORT]";
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into()),
        [address] => address.to_string_lossy().parse().map_err(|_| USAGE),
        _ => Err(USAGE),
    }
}

async fn listen() -> Result<(), Box<dyn Error>> {
    let address = address()?;
    let listener = TcpListener::bind(address)
        .await
        .map_err(|error| format!("cannot listen on {address}: {error}"))?;
    writeln!(io::stdout(), "listening on {}", listener.local_addr()?)?;
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => _ = tokio::spawn(serve(socket, peer)),
            // Too many open files, for one. That passes as other clients leave or are dropped.
            Err(error) => {
                log(&format!("cannot accept a client: {error}"));
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match listen().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log(&error.to_string());
            ExitCode::FAILURE
        }
    }
}
