//! `size`, `other`, `extensible` and `align`.

use flagpack::ErrorKind::{
    BadLength, BadTag, BufferFull, OutOfRange, TrailingBytes, Truncated, UnclaimedBit,
};
use flagpack::delta;

use crate::strict::only_lenient;
use crate::windows::{ENCODES, Probe, on_every_path};
use crate::{both_ways, fails, hex, packets, unreadable, unwritable};

#[test]
fn a_size_stands_where_its_keys_say() {
    packets! {
        #[flagpack(magic = b"M", size = u16, endian = big)]
        struct First(u8, #[flag(bit = 1)] u8);
        #[flagpack(size = u8, size_after = 0, flags_after = 0)]
        struct BeforeWord(u8, #[flag(bit = 1)] u8);
        #[flagpack(size = varint, size_after = 0)]
        struct AfterWord(#[flag(bit = 0)] bool, #[flag(bit = 1)] u8);
        #[flagpack(magic = b"M", size = u8, size_after = 0, size_counts = all)]
        struct Whole(u16, #[wire(len = rest)] String);
        #[flagpack(size = escape(254 => u16), size_after = tag)]
        enum Tagged { Bare, Text(#[wire(len = rest)] String) }
        enum PerVariant { Plain(u8), #[flagpack(magic = b"V", size = u8, size_counts = all)] Sized(u8) }
    }
    on_every_path(First(7, 9), hex("4d 0003 02 07 09"));
    on_every_path(BeforeWord(7, 9), hex("07 02 02 09"));
    on_every_path(AfterWord(true, 9), hex("03 01 09"));
    on_every_path((Whole(7, "hi".into()), 9u8), hex("4d 0700 06 6869 09"));
    on_every_path(Tagged::Bare, hex("00 00"));
    on_every_path(Tagged::Text("a".repeat(300)), &[hex("01 fe 2c01"), &[b'a'; 300]].concat());
    on_every_path((9u8, PerVariant::Sized(7)), hex("09 01 56 04 07"));
    on_every_path(PerVariant::Plain(7), hex("00 07"));
}

#[test]
fn a_wrong_size_is_invalid_and_not_incomplete() {
    packets! { #[flagpack(size = u8, size_after = kind, size_counts = all)] struct Chunk { kind: u8, value: u16 } }
    let message = unreadable::<Chunk>("07 01 0000", BadLength, "Chunk at byte 1");
    assert!(message.ends_with("size 1 is below the 2 bytes of its own header"));
    unreadable::<Chunk>("07 03 0000", BadLength, "Chunk.value at byte 2");
    unreadable::<Chunk>("07 05 000000", TrailingBytes, "Chunk at byte 4");
    unreadable::<Chunk>("07 04 00", Truncated, "Chunk at byte 1");

    packets! { #[flagpack(size = u8)] struct Short(#[wire(len = rest)] Vec<u8>); }
    unwritable((0u8, Short(vec![0; 256])), BadLength, "value.1 at byte 1");
}

#[test]
fn lack_of_room_inside_a_size_names_the_field() {
    packets! { #[flagpack(size = varint)] struct Long([u8; 200], u16); }
    fails(flagpack::to_slice(&Long([0; 200], 1), &mut [0; 203]), BufferFull, "Long.1 at byte 202");
}

#[test]
fn nested_sizes_encode_each_byte_once() {
    packets! { #[flagpack(size = varint)] struct Nest(Option<Box<Nest>>, Probe, [u8; 40]); }
    let nest = (1..90)
        .fold(Nest(None, Probe, [1; 40]), |inner, _| Nest(Some(inner.into()), Probe, [1; 40]));
    let encodes = |encode: &dyn Fn()| {
        ENCODES.set(0);
        encode();
        ENCODES.get()
    };
    assert_eq!(encodes(&|| drop(flagpack::to_vec(&nest).unwrap())), 90);
    assert_eq!(encodes(&|| assert!(flagpack::to_slice(&nest, &mut [0; 4000]).is_ok())), 90);
    // It tries a small buffer first.
    assert!(encodes(&|| flagpack::to_buf(&nest, &mut Vec::new()).unwrap()) <= 2 * 90);
}

#[test]
fn sizes_that_straddle_the_pieces_of_to_buf() {
    packets! { #[flagpack(size = varint)] struct Nest(Vec<u8>, Option<Box<Nest>>); }
    let nest = (1..=30)
        .fold(Nest(Vec::new(), None), |inner, fill| Nest(vec![fill; 400], Some(inner.into())));
    let varint = |number: usize| [number as u8 | 0x80, (number >> 7) as u8];
    let bytes = (1..=30).fold(vec![2, 0, 0], |inner, fill| {
        let body = [&varint(400)[..], &[fill; 400], &[1], &inner].concat();
        [&varint(body.len())[..], &body].concat()
    });
    on_every_path(nest, &bytes);
}

#[test]
fn other_takes_the_unknown_tags_and_no_known_one() {
    packets! {
        enum Weather { Sun, #[flagpack(other)] Unknown(u16), Rain }
        struct Sky(#[flag(bits = 0..3)] Weather);
        #[flagpack(tag = varint)]
        enum Wide { Known, #[flagpack(other)] Unknown(i8) }
    }
    on_every_path([Weather::Rain, Weather::Unknown(1), Weather::Unknown(9)], hex("02 01 09"));
    both_ways(Sky(Weather::Unknown(7)), "07");
    unwritable(Weather::Unknown(2), BadTag, "Weather.Unknown.0 at byte 1");
    unwritable(Weather::Unknown(256), OutOfRange, "Weather at byte 0");
    unwritable(Sky(Weather::Unknown(8)), OutOfRange, "Sky.0 at byte 0");
    unwritable(Wide::Unknown(-1), OutOfRange, "Wide at byte 0");
    unreadable::<Wide>("8001", OutOfRange, "Wide.Unknown.0 at byte 2");
}

/// The options of DHCP, where padding alone has no size.
#[test]
fn other_may_have_a_size_of_its_own() {
    packets! {
        enum Keeps { Pad, #[flagpack(size = u8)] Mask(u32), #[flagpack(other, size = u8)] Unknown(u8, #[wire(len = rest)] Vec<u8>) }
        enum Skips { Pad, #[flagpack(size = u8)] Mask(u32), #[flagpack(other, size = u8)] Unknown(u8) }
    }
    on_every_path([Keeps::Unknown(53, vec![7, 8]), Keeps::Pad], hex("35 02 0708 00"));
    assert_eq!(flagpack::from_slice(hex("35 02 0708 00")), Ok([Skips::Unknown(53), Skips::Pad]));
}

#[test]
fn other_keeps_or_skips_the_rest_of_a_size() {
    packets! {
        #[flagpack(size = u8, delta)]
        enum Keeps { Move(#[flag(bit)] u8), #[flagpack(other)] Unknown(u8, #[wire(len = rest)] Vec<u8>) }
        #[flagpack(size = u8, size_after = tag)]
        enum Skips { Move(u8), #[flagpack(other)] Unknown(u8) }
    }
    let unknown = Keeps::Unknown(5, vec![1, 2]);
    on_every_path(unknown.clone(), hex("03 05 0102"));
    only_lenient("05 02 0102", Skips::Unknown(5), "Skips.Unknown at byte 2");
    assert_eq!(delta::to_vec(&unknown, &unknown).unwrap(), hex("03 05 0102"));
    assert_eq!(delta::from_slice(&unknown, hex("01 06")), Ok(Keeps::Unknown(6, Vec::new())));
    assert_eq!(delta::to_vec(&Keeps::Move(1), &Keeps::Move(1)).unwrap(), hex("02 00 00"));
}

#[test]
fn extensible_skips_only_what_is_above_its_fields() {
    packets! {
        #[flagpack(extensible)]
        struct Hero { id: u8, #[flag(bit = 1)] health: u8 }
        #[flagpack(extensible)]
        struct Empty;
        #[flagpack(extensible)]
        enum Message { Ping, #[flagpack(other)] Unknown(u8) }
    }
    let hero = Hero { id: 7, health: 9 };
    on_every_path(hero.clone(), hex("03 02 07 09"));
    on_every_path((Empty, Message::Ping, Message::Unknown(4)), hex("01 00  02 00 00  01 04"));
    only_lenient("04 06 07 09 aa", hero.clone(), "Hero at byte 1");
    only_lenient("04 02 07 09 aa", hero.clone(), "Hero at byte 4");
    only_lenient("0d 82808080808080808080 01 07 09", hero, "Hero at byte 1");
    unreadable::<Hero>("04 03 07 aa 09", UnclaimedBit, "Hero at byte 1");
}

#[test]
fn align_pads_a_field_that_is_sent_from_the_start_of_its_type() {
    packets! {
        #[flagpack(delta)]
        struct Radio { #[flag(bit)] #[wire(align = 4)] time: u8, #[flag(bit)] #[wire(align = 2)] rate: Option<u8> }
        #[flagpack(magic = b"E", size = u8)]
        enum Padded { Text(String, #[wire(align = 4)] ()) }
    }
    let (both, one) = (Radio { time: 7, rate: Some(9) }, Radio { time: 0, rate: Some(9) });
    on_every_path((1u8, both.clone()), hex("01  03 000000 07 00 09"));
    on_every_path(one.clone(), hex("02 00 09"));
    on_every_path((1u8, Padded::Text("hi".into(), ())), hex("01  45 06 00 02 6869 0000"));
    assert_eq!(delta::to_vec(&both, &one).unwrap(), hex("01 000000 00"));
    assert_eq!(delta::from_slice(&both, hex("01 000000 00")), Ok(one.clone()));
    only_lenient("02 ff 09", one, "Radio.rate at byte 1");
    assert!(flagpack::max_len::<Radio>().unwrap() >= 7);
}

#[test]
fn a_sized_enum_with_no_fields_has_a_delta_form() {
    packets! {
        #[flagpack(size = u8, delta)]
        enum Mode { Off, On }
    }
    assert_eq!(flagpack::delta::to_vec(&Mode::Off, &Mode::On).unwrap(), [1, 1]);
    assert_eq!(flagpack::delta::from_slice(&Mode::Off, &[1, 1]), Ok(Mode::On));
}
