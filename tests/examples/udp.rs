//! The UDP code of `docs/netcode.md`, on loopback.

include!("udp_snippet.rs");

#[test]
fn the_snippet_is_the_code_on_the_page() {
    assert!(include_str!("../../docs/netcode.md").contains(include_str!("udp_snippet.rs")));
}

fn connected_pair() -> [UdpSocket; 2] {
    let pair = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    for (socket, peer) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
        socket.connect(peer.local_addr().unwrap()).unwrap();
        socket.set_nonblocking(true).unwrap();
    }
    pair
}

/// Polls until `poll` gives a value, since even on loopback a datagram may not be there at once.
fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1000 {
        if let Some(value) = poll() {
            return value;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    panic!("it never happened");
}

fn world(ships: usize) -> World {
    World { ships: vec![Ship { at: [1, 2] }; ships] }
}

#[test]
fn the_client_follows_and_is_heard() {
    let [server, client] = connected_pair();
    let (mut sender, mut receiver) = (Sender::new(), Receiver::new());
    serve(&server, &mut sender, &world(200)).unwrap();
    let ships = eventually(|| {
        follow(&client, &mut receiver).unwrap();
        receiver.latest().map(|(_, world)| world.ships.len())
    });
    assert_eq!(ships, 200);
    // Against an acknowledged baseline, the same state is a header and an empty word.
    eventually(|| {
        serve(&server, &mut sender, &world(200)).unwrap();
        next_datagram(&client).unwrap().filter(|packet| packet.len() == 6)
    });
}

#[test]
fn a_state_too_large_for_a_datagram_is_reported_at_both_ends() {
    let [server, client] = connected_pair();
    let error = serve(&server, &mut Sender::new(), &world(300)).unwrap_err();
    assert_eq!(error.to_string(), "a packet of 1508 bytes does not fit a datagram");

    server.send(&[0; 1508]).unwrap();
    let error = eventually(|| follow(&client, &mut Receiver::new()).err());
    assert!(error.is::<io::Error>(), "{error}");
}

#[test]
fn a_longer_datagram_is_no_acknowledgement() {
    let [server, client] = connected_pair();
    client.send(&[0; 5]).unwrap();
    let error = eventually(|| serve(&server, &mut Sender::new(), &world(1)).err());
    assert!(error.to_string().contains("1 byte trailing"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_connection_is_reported() {
    let [server, client] = connected_pair();
    // The client keeps its port, but no longer takes datagrams from the server.
    client.connect(client.local_addr().unwrap()).unwrap();
    let error = eventually(|| serve(&server, &mut Sender::new(), &world(1)).err());
    assert_eq!(error.downcast::<io::Error>().unwrap().kind(), ErrorKind::ConnectionRefused);
}
