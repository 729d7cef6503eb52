//! Radiotap, as scapy 2.8.0 writes and reads it.

use flagpack_test_kit::formats::radiotap::{PresenceWord, RadioChannel, Radiotap};

use crate::{all_vectors, both_ways};

const SHORT_PREAMBLE: u8 = 0x02;
const CCK: u16 = 0x20;
const BAND_2_GHZ: u16 = 0x80;

#[test]
fn headers() {
    let channel = Some(RadioChannel { megahertz: 2412, flags: CCK | BAND_2_GHZ });
    let aligned = Radiotap {
        timestamp: Some(5),
        flags: Some(0),
        rate: Some(2.0),
        channel: channel.clone(),
        signal_dbm: Some(-40),
        ..Radiotap::default()
    };
    let padded = Radiotap { flags: Some(SHORT_PREAMBLE), channel, ..Radiotap::default() };
    let more = Some(PresenceWord { bits: 0, more: None });
    all_vectors(&[
        ("aligned", aligned),
        ("pad_before_channel", padded),
        ("ext_word_then_tsft", Radiotap { more, timestamp: Some(5), ..Radiotap::default() }),
    ]);
}

/// Bit 19 is the three bytes of MCS. These bytes are worked out from the layout.
#[test]
fn the_field_of_a_later_bit_is_kept() {
    let header = Radiotap {
        flags: Some(SHORT_PREAMBLE),
        later_bits: 1 << (19 - 15),
        later_fields: vec![7, 0, 5],
        ..Radiotap::default()
    };
    both_ways("0000 0c00 02000800 02 070005", &header);
}
