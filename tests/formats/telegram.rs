//! Telegram, as telethon 1.45.0 writes and reads it.

use flagpack_test_kit::formats::telegram::*;

use crate::all_vectors;

/// 2023-11-14 22:13:20 UTC.
const DATE: i32 = 1_700_000_000;

fn message(text: &str) -> Box<TlMessage> {
    Box::new(TlMessage {
        outgoing: false,
        mentioned: false,
        silent: false,
        pinned: false,
        offline: false,
        id: 1,
        sender: None,
        peer: TlPeer::User(2),
        via_bot: None,
        date: DATE,
        text: TlString { text: text.into(), padding: () },
        entities: None,
        views: None,
        forwards: None,
        edit_date: None,
        post_author: None,
    })
}

#[test]
fn objects() {
    let mut seen = message("hello");
    (seen.outgoing, seen.views, seen.forwards) = (true, Some(3), Some(0));
    let settings = NotifySettings {
        show_previews: Some(TlBool::True),
        silent: Some(TlBool::False),
        mute_until: Some(DATE),
    };
    all_vectors(&[
        ("msg_min", TlObject::Message(message("hey"))),
        ("msg_pad", TlObject::Message(seen)),
        ("msg_long", TlObject::Message(message(&"x".repeat(254)))),
        ("notify_bool", TlObject::NotifySettings(settings)),
    ]);
}
