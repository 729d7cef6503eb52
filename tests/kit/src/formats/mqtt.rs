//! Whole MQTT packets: all those of protocol level 4 (MQTT 3.1.1), and some of level 5.
//!
//! The first byte holds the kind of packet and its flags, and the size of the rest follows it.

use flagpack::FlagPack;

use super::Format;

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct Mqtt4Packet {
    #[flag(bit = 0)]                             pub retain: bool,
    #[flag(bits = 1..=2)]                        pub qos: u8,
    #[flag(bit = 3)]                             pub dup: bool,
    #[flag(bits = 4..=7)] #[wire(context = qos)] pub body: Mqtt4Body,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(size = varint, size_after = tag, endian = big)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Mqtt4Body {
    Connect(Connect) = 1,
    ConnAck { #[flag(bit = 0)] session_present: bool, code: u8 },
    Publish {
        #[wire(len = u16)]            topic: String,
        #[flag(when = "context > 0")] id: Option<u16>,
        #[wire(len = rest)]           payload: Vec<u8>,
    },
    PubAck { id: u16 },
    PubRec { id: u16 },
    PubRel { id: u16 },
    PubComp { id: u16 },
    Subscribe { id: u16, #[wire(len = rest)] subscriptions: Vec<Subscription> },
    SubAck { id: u16, #[wire(len = rest)] codes: Vec<u8> },
    Unsubscribe { id: u16, #[wire(len = rest)] filters: Vec<MqttText> },
    UnsubAck { id: u16 },
    PingReq,
    PingResp,
    Disconnect,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(magic = b"\x00\x04MQTT\x04", endian = big)]
#[rustfmt::skip]
pub struct Connect {
    #[flag(bit = 1)]                            pub clean_session: bool,
    #[flag(bits = 3..=4)]                       pub will_qos: u8,
    #[flag(bit = 5)]                            pub will_retain: bool,
                                                pub keep_alive: u16,
                             #[wire(len = u16)] pub client_id: String,
    #[flag(bit = 2, shared)] #[wire(len = u16)] pub will_topic: Option<String>,
    #[flag(bit = 2, shared)] #[wire(len = u16)] pub will_message: Option<Vec<u8>>,
    #[flag(bit = 7)]         #[wire(len = u16)] pub user: Option<String>,
    #[flag(bit = 6)]         #[wire(len = u16)] pub password: Option<Vec<u8>>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub struct Subscription {
    #[wire(len = u16)]
    pub filter: String,
    pub qos: u8,
}

/// A string in a list, which the list's own `len` does not reach.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub struct MqttText(#[wire(len = u16)] pub String);

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct Mqtt5Packet {
    #[flag(bit = 0)]                             pub retain: bool,
    #[flag(bits = 1..=2)]                        pub qos: u8,
    #[flag(bit = 3)]                             pub dup: bool,
    #[flag(bits = 4..=7)] #[wire(context = qos)] pub body: Mqtt5Body,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(size = varint, size_after = tag, endian = big)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Mqtt5Body {
    Publish {
        #[wire(len = u16)]            topic: String,
        #[flag(when = "context > 0")] id: Option<u16>,
                                      properties: Properties,
        #[wire(len = rest)]           payload: Vec<u8>,
    } = 3,
    PubAck(Acknowledgement),
    PubRec(Acknowledgement),
    PubRel(Acknowledgement),
    PubComp(Acknowledgement),
    PingReq = 12,
    PingResp,
}

/// It may stop after any field. No reason means success.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct Acknowledgement {
                        pub id: u16,
    #[wire(len = rest)] pub reason: Option<u8>,
    #[wire(len = rest)] pub properties: Option<Properties>,
}

/// A list whose prefix counts bytes.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(size = varint, endian = big)]
pub struct Properties(#[wire(len = rest)] pub Vec<MqttProperty>);

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(tag = varint, endian = big)]
#[repr(u8)]
pub enum MqttProperty {
    PayloadIsText(bool) = 0x01,
    MessageExpiry(u32) = 0x02,
    ContentType(#[wire(len = u16)] String) = 0x03,
    ResponseTopic(#[wire(len = u16)] String) = 0x08,
    CorrelationData(#[wire(len = u16)] Vec<u8>) = 0x09,
    SubscriptionId(#[wire(as = varint)] u32) = 0x0b,
    ReasonString(#[wire(len = u16)] String) = 0x1f,
    TopicAlias(u16) = 0x23,
    User(#[wire(len = u16)] String, #[wire(len = u16)] String) = 0x26,
}

impl Format for Mqtt4Packet {
    const FILE: &str = "mqtt";
    const PROGRAM: &str = "mqtt-packet 9.0.2";
    const VECTORS: &[(&str, &str)] = &[
        ("v4_publish_qos0", "30070003612f626869"),
        ("v4_publish_qos1", "33090003612f62000a6869"),
        ("v4_publish_qos2", "3c090003612f62000a6869"),
        (
            "v4_publish_long",
            "32870100017400017878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             787878787878787878787878787878787878",
        ),
        ("v4_subscribe", "820c0003000161010003622f2300"),
        ("v4_puback", "4002000a"),
        ("v4_pingreq", "c000"),
    ];
}

impl Format for Mqtt5Packet {
    const FILE: &str = "mqtt";
    const PROGRAM: &str = "mqtt-packet 9.0.2";
    const VECTORS: &[(&str, &str)] = &[
        ("v5_publish", "321a0003612f62000a10020000003c030001742600016b0001766869"),
        ("v5_puback_short", "4002000a"),
        ("v5_puback_reason", "4004000a1000"),
        ("v5_puback_props", "4009000a10051f00026e6f"),
    ];
}
