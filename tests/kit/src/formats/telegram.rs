//! Telegram's type language. An object starts with the number of its constructor.
//!
//! A message declares only some of the fields that it can have. The bit of any other is refused.

use flagpack::FlagPack;

use super::Format;

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[repr(u32)]
pub enum TlObject {
    Message(Box<TlMessage>) = 0x7600_b9d3,
    NotifySettings(NotifySettings) = 0x9962_2c0c,
}

/// Its two flags words stand side by side, so they are one `u64`.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(flags = u64)]
#[rustfmt::skip]
pub struct TlMessage {
    #[flag(bit = 1)]          pub outgoing: bool,
    #[flag(bit = 4)]          pub mentioned: bool,
    #[flag(bit = 13)]         pub silent: bool,
    #[flag(bit = 24)]         pub pinned: bool,
    #[flag(bit = 33)]         pub offline: bool,
                              pub id: i32,
    #[flag(bit = 8)]          pub sender: Option<TlPeer>,
                              pub peer: TlPeer,
    #[flag(bit = 11)]         pub via_bot: Option<i64>,
                              pub date: i32,
                              pub text: TlString,
    #[flag(bit = 7)]          pub entities: Option<TlVector<TextEntity>>,
    #[flag(bit = 10, shared)] pub views: Option<i32>,
    #[flag(bit = 10, shared)] pub forwards: Option<i32>,
    #[flag(bit = 15)]         pub edit_date: Option<i32>,
    #[flag(bit = 16)]         pub post_author: Option<TlString>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(flags = u32)]
#[rustfmt::skip]
pub struct NotifySettings {
    #[flag(bit = 0)] pub show_previews: Option<TlBool>,
    #[flag(bit = 1)] pub silent: Option<TlBool>,
    #[flag(bit = 2)] pub mute_until: Option<i32>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[repr(u32)]
pub enum TlPeer {
    User(i64) = 0x5951_1722,
    Chat(i64) = 0x36c6_019a,
    Channel(i64) = 0xa2a5_371e,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[repr(u32)]
pub enum TextEntity {
    Bold { offset: i32, length: i32 } = 0xbd61_0bc9,
    Link { offset: i32, length: i32, url: TlString } = 0x76a6_d327,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[repr(u32)]
pub enum TlBool {
    False = 0xbc79_9737,
    True = 0x9972_75b5,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[rustfmt::skip]
pub struct TlString {
    #[wire(len = escape(254 => u24))] pub text: String,
    #[wire(align = 4)]                pub padding: (),
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(magic = b"\x15\xc4\xb5\x1c")]
pub struct TlVector<T>(#[wire(len = u32)] pub Vec<T>);

impl Format for TlObject {
    const FILE: &str = "telegram";
    const PROGRAM: &str = "telethon 1.45.0";
    const VECTORS: &[(&str, &str)] = &[
        ("msg_min", "d3b9007600000000000000000100000022175159020000000000000000f1536503686579"),
        (
            "msg_pad",
            "d3b9007602040000000000000100000022175159020000000000000000f153650568656c6c6f0000\
             0300000000000000",
        ),
        (
            "msg_long",
            "d3b9007600000000000000000100000022175159020000000000000000f15365fefe000078787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             78787878787878787878787878787878787878787878787878787878787878787878787878787878\
             787878787878787878780000",
        ),
        ("notify_bool", "0c2c629907000000b5757299379779bc00f15365"),
    ];
}
