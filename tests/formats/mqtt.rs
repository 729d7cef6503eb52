//! The CONNECT packet of MQTT 3.1.1 as paho-mqtt 2.2.0 sends it, without its fixed header.

use flagpack::{ErrorKind, FlagPack};

use crate::both_ways;

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(endian = big, magic = b"\x00\x04MQTT\x04")]
#[rustfmt::skip]
struct Connect {
    #[flag(bit = 1)]                            clean_session: bool,
    #[flag(bits = 3..=4)]                       will_qos: u8,
    #[flag(bit = 5)]                            will_retain: bool,
                                                keep_alive: u16,
                             #[wire(len = u16)] client_id: String,
    #[flag(bit = 2, shared)] #[wire(len = u16)] will_topic: Option<String>,
    #[flag(bit = 2, shared)] #[wire(len = u16)] will_message: Option<Vec<u8>>,
    #[flag(bit = 7)]         #[wire(len = u16)] user: Option<String>,
    #[flag(bit = 6)]         #[wire(len = u16)] password: Option<Vec<u8>>,
}

#[track_caller]
fn check(after_magic: &str, connect: &Connect) {
    both_ways(&format!("00044d51545404{after_magic}"), connect);
}

#[test]
fn connect() {
    let plain = Connect {
        clean_session: true,
        keep_alive: 60,
        client_id: "c1".into(),
        ..Connect::default()
    };
    check("02003c00026331", &plain);

    let login = Connect { user: Some("u".into()), password: Some("pw".into()), ..plain };
    check("c2003c0002633100017500027077", &login);

    let will = Connect {
        will_topic: Some("t/w".into()),
        will_message: Some("bye".into()),
        will_qos: 1,
        will_retain: true,
        ..login.clone()
    };
    check("ee003c000263310003742f77000362796500017500027077", &will);

    let empty_but_present = Connect {
        clean_session: false,
        keep_alive: 300,
        will_topic: Some("t".into()),
        will_message: Some(Vec::new()),
        will_qos: 2,
        password: Some(Vec::new()),
        ..login
    };
    check("d4012c0002633100017400000001750000", &empty_but_present);
}

#[test]
fn a_will_topic_needs_its_message() {
    let half = Connect { will_topic: Some("t".into()), ..Connect::default() };
    let error = flagpack::to_vec(&half).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Conflict);
    assert!(error.to_string().starts_with("Connect.will_message "), "{error}");
}
