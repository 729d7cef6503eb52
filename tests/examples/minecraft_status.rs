//! The `minecraft_status` example on loopback, with a real client and with bad ones.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::{assert_lines, example, fails};

/// For protocol -1, which asks the server for its own, at `localhost:25565`. The intent follows.
const HANDSHAKE: &[u8] = b"\x13\x00\xff\xff\xff\xff\x0f\x09localhost\x63\xdd";
const STATUS: &[u8] = b"\x01\x00";

/// A pong has the same bytes.
const PING: &[u8] = b"\x09\x01\x01\x02\x03\x04\x05\x06\x07\x08";

struct Server {
    process: Child,
    address: SocketAddr,
    log: BufReader<ChildStderr>,
}

impl Server {
    fn start() -> Self {
        let mut command = example("minecraft_status");
        command.arg("127.0.0.1:0").stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap());
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{:?}", std::io::read_to_string(&mut log)));
        let address = line.unwrap().trim_start_matches("listening on ").parse().unwrap();
        Self { process, address, log }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// All that the server answers to a client that sends `parts` and nothing more.
    fn answer(&self, parts: &[&[u8]]) -> Vec<u8> {
        let mut stream = self.connect();
        stream.write_all(&parts.concat()).unwrap();
        // This fails if the server has dropped the client already.
        let _ = stream.shutdown(Shutdown::Write);
        read_until_closed(stream)
    }

    #[track_caller]
    fn assert_logs(&mut self, message: &str) {
        let mut line = String::new();
        self.log.read_line(&mut line).unwrap();
        assert!(line.contains(message), "{line}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn read_until_closed(mut stream: TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    bytes
}

/// The packet with the id 0 that holds `json`, which is short enough for one-byte lengths.
fn json_packet(json: &str) -> Vec<u8> {
    let len = u8::try_from(json.len()).unwrap();
    [&[len + 2, 0, len], json.as_bytes()].concat()
}

#[test]
#[ignore = "needs mcstatus on PATH, which the `examples` stage installs"]
fn mcstatus_reads_the_status_and_pings() {
    let server = Server::start();
    let mcstatus = |action: &str| {
        // Given an IP address and a port, it looks nothing up.
        let address = format!("127.0.0.1:{}", server.address.port());
        let output = Command::new("mcstatus").args([address.as_str(), action]).output().unwrap();
        // If a ping fails, it only warns, and times a status request instead.
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let status = mcstatus("status");
    assert_lines(&status, &["version: Java flagpack (protocol 47)", "players: 0/20"]);
    assert!(status.contains("Served by flagpack"), "{status}");
    assert!(mcstatus("ping").trim().parse::<f64>().unwrap() > 0.0);
}

#[test]
fn packets_may_come_together_or_a_byte_at_a_time() {
    let server = Server::start();
    let request = [HANDSHAKE, &[1], STATUS, PING];
    let answer = server.answer(&request);
    assert!(answer.ends_with(PING), "{}", answer.escape_ascii());
    assert!(String::from_utf8_lossy(&answer).contains(r#""protocol":-1"#));

    let mut stream = server.connect();
    for byte in request.concat() {
        stream.write_all(&[byte]).unwrap();
        sleep(Duration::from_millis(2));
    }
    assert_eq!(read_until_closed(stream), answer);
}

#[test]
fn a_player_is_told_that_there_is_no_world() {
    let answer = Server::start().answer(&[HANDSHAKE, &[2], b"\x16\x00\x04Alex", &[7; 16]]);
    assert_eq!(answer, json_packet(r#"{"text":"Sorry, Alex: there is no world here."}"#));
}

#[test]
fn a_bad_client_is_dropped_with_the_reason() {
    let mut server = Server::start();
    for (request, reason) in [
        (&[HANDSHAKE, &[9]][..], "Opening.Handshake.intent"),
        (&[HANDSHAKE, &[1], b"\x01\x07"], "StatusRequest"),
        (&[HANDSHAKE, &[1], b"\x02\x01\x00"], "StatusRequest.Ping"),
        (&[&HANDSHAKE[..9]], "Opening"),
        (&[b"\xff\xff\xff\x07\x00"], "1024"),
        (&[b"GET / HTTP/1.1\r\n\r\n"], "Opening"),
    ] {
        assert_eq!(server.answer(request), b"", "{reason}");
        server.assert_logs(reason);
    }
    assert_eq!(server.answer(&[HANDSHAKE, &[1], PING]), PING);
}

#[test]
fn a_slow_client_holds_up_nobody_and_is_dropped() {
    let mut server = Server::start();
    let (silent, mut stalled) = (server.connect(), server.connect());
    stalled.write_all(HANDSHAKE).unwrap();
    assert_eq!(server.answer(&[HANDSHAKE, &[1], PING]), PING);

    // The first line of the log shows that this was served before those two were dropped.
    server.answer(&[HANDSHAKE, &[9]]);
    server.assert_logs("intent");
    for stream in [silent, stalled] {
        assert_eq!(read_until_closed(stream), b"");
        server.assert_logs("too slow");
    }
}

#[test]
fn an_address_that_cannot_be_used_is_one_line_of_error() {
    fails("minecraft_status", &["25565"], "usage");
    fails("minecraft_status", &["127.0.0.1:0", "more"], "usage");
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    fails("minecraft_status", &[taken.local_addr().unwrap().to_string()], "cannot listen on");
}
