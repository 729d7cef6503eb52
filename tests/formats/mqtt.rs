//! MQTT: whole packets as mqtt-packet 9.0.2 writes and reads them, and the CONNECT of paho-mqtt 2.2.0.

use flagpack::ErrorKind;
use flagpack_test_kit::formats::mqtt::*;

use crate::{all_vectors, both_ways, hex};

fn level_4(qos: u8, body: Mqtt4Body) -> Mqtt4Packet {
    Mqtt4Packet { retain: false, qos, dup: false, body }
}

fn publish(topic: &str, id: Option<u16>, payload: &str) -> Mqtt4Body {
    Mqtt4Body::Publish { topic: topic.into(), id, payload: payload.into() }
}

#[test]
fn packets_of_level_4() {
    let subscriptions = vec![
        Subscription { filter: "a".into(), qos: 1 },
        Subscription { filter: "b/#".into(), qos: 0 },
    ];
    let with_id = publish("a/b", Some(10), "hi");
    all_vectors(&[
        ("v4_publish_qos0", level_4(0, publish("a/b", None, "hi"))),
        ("v4_publish_qos1", Mqtt4Packet { retain: true, ..level_4(1, with_id.clone()) }),
        ("v4_publish_qos2", Mqtt4Packet { dup: true, ..level_4(2, with_id) }),
        ("v4_publish_long", level_4(1, publish("t", Some(1), &"x".repeat(130)))),
        ("v4_subscribe", level_4(1, Mqtt4Body::Subscribe { id: 3, subscriptions })),
        ("v4_puback", level_4(0, Mqtt4Body::PubAck { id: 10 })),
        ("v4_pingreq", level_4(0, Mqtt4Body::PingReq)),
    ]);
}

#[test]
fn packets_of_level_5() {
    let packet = |qos, body| Mqtt5Packet { retain: false, qos, dup: false, body };
    let publish = Mqtt5Body::Publish {
        topic: "a/b".into(),
        id: Some(10),
        properties: Properties(vec![
            MqttProperty::MessageExpiry(60),
            MqttProperty::ContentType("t".into()),
            MqttProperty::User("k".into(), "v".into()),
        ]),
        payload: "hi".into(),
    };
    let ack = |reason, properties: Option<_>| {
        let properties = properties.map(Properties);
        packet(0, Mqtt5Body::PubAck(Acknowledgement { id: 10, reason, properties }))
    };
    all_vectors(&[
        ("v5_publish", packet(1, publish)),
        ("v5_puback_short", ack(None, None)),
        ("v5_puback_reason", ack(Some(16), Some(vec![]))),
        ("v5_puback_props", ack(Some(16), Some(vec![MqttProperty::ReasonString("no".into())]))),
    ]);
}

#[test]
fn an_id_must_agree_with_the_qos() {
    for packet in [level_4(0, publish("t", Some(1), "")), level_4(1, publish("t", None, ""))] {
        let error = flagpack::to_vec(&packet).unwrap_err();
        assert!(error.path().to_string().ends_with(".id"), "{error}");
    }
}

#[test]
fn a_topic_cannot_run_into_the_next_packet() {
    let error = flagpack::take::<Mqtt4Packet>(&mut &hex("30 03 0003 61 c000")[..]).unwrap_err();
    assert!(!error.is_incomplete() && error.path().to_string().ends_with(".topic"), "{error}");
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
