//! `uvarint` and `escape`, and the ways to end a list or a value: `len = 32`, `until`, a trailing
//! `Option`, and the `mask` of a map.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bytes::Buf;
use flagpack::ErrorKind::{BadLength, OutOfRange, Truncated};
use flagpack::delta;

use crate::strict::only_lenient;
use crate::windows::on_every_path;
use crate::{both_ways, hex, packets, unreadable, unwritable};

#[test]
fn a_uvarint_is_twos_complement_at_the_fields_own_width() {
    packets! {
        struct Id(#[wire(as = uvarint)] i32);
        struct Others(#[wire(as = uvarint)] i8, #[wire(as = uvarint, none = -1)] Option<i16>, #[wire(as = uvarint, scale = 0.5)] f32);
        #[flagpack(tag = uvarint)] #[repr(i32)] enum Kind { Low = -1, High = 767 }
    }
    both_ways([Id(-1), Id(767), Id(i32::MIN)], "ffffffff0f ff05 8080808008");
    both_ways(Others(-1, None, 64.0), "ff01 ffff03 8001");
    both_ways([Kind::Low, Kind::High], "ffffffff0f ff05");
    unwritable(Others(0, None, -1.0), OutOfRange, "Others.2 at byte 4");
    unreadable::<Id>("ffffffff1f", OutOfRange, "Id.0 at byte 0");
    unreadable::<Id>("808080808000", OutOfRange, "Id.0 at byte 0");
    assert_eq!(flagpack::max_len::<Id>(), Some(5));
}

#[test]
fn an_escape_is_the_shortest_form_that_holds_the_number() {
    packets! {
        #[flagpack(endian = big)]
        struct Socket(#[wire(as = escape(126 => u16, 127 => u64))] u64);
        struct Text(#[wire(len = escape(254 => u24))] String);
        struct Small(#[wire(as = escape(255 => u16), none = 300)] Option<i32>);
    }
    both_ways([125, 126, 65535, 65536].map(Socket), "7d 7e007e 7effff 7f0000000000010000");
    on_every_path(Text("a".repeat(254)), &[hex("fe fe0000"), &[b'a'; 254]].concat());
    both_ways(Small(None), "ff 2c01");
    unreadable::<Socket>("80", OutOfRange, "Socket.0 at byte 0");
    unreadable::<Text>("ff", OutOfRange, "Text.0 at byte 0");
    only_lenient("7e 0005", Socket(5), "Socket.0 at byte 0");
    only_lenient("7f 0000000000000100", Socket(256), "Socket.0 at byte 0");
    unwritable(Small(Some(-1)), OutOfRange, "Small.0 at byte 0");
    unwritable(Small(Some(65536)), OutOfRange, "Small.0 at byte 0");
}

#[test]
fn a_padded_string_ends_at_its_first_zero() {
    const WIDTH: usize = 4;
    packets! {
        struct Name(#[wire(len = WIDTH)] String);
        struct Lent<'a>(#[wire(len = 4, max = 3)] &'a [u8]);
        struct Queue(#[wire(len = 4)] VecDeque<u8>);
    }
    on_every_path(
        ["", "Jo", "Joey"].map(|name| Name(name.into())),
        hex("00000000 4a6f0000 4a6f6579"),
    );
    both_ways(Lent(b"Jo"), "4a6f0000");
    let mut split = VecDeque::from([2]);
    split.push_front(1);
    both_ways(Queue(split), "01020000");
    only_lenient("4a6f00ff", Name("Jo".into()), "Name.0 at byte 0");
    unwritable(Name("Joeys".into()), BadLength, "Name.0 at byte 0");
    unwritable(Name("J\0e".into()), BadLength, "Name.0 at byte 0");
    unreadable::<Name>("4a00", Truncated, "Name.0 at byte 0");
    unreadable::<Lent>("4a6f6579", BadLength, "Lent.0 at byte 0");
    assert_eq!(flagpack::max_len::<Name>(), Some(4));
}

#[test]
fn until_is_looked_for_before_each_element() {
    packets! {
        #[derive(Default)]
        #[flagpack(delta)]
        struct Entity(#[flag(bit = 0)] u8, #[flag(bit = 8)] bool);
        #[flagpack(delta)]
        struct Frame(#[flag(delta)] #[wire(until = b"\0\0", max = 2)] Vec<Entity>);
    }
    let frame = Frame(vec![Entity(7, false), Entity(0, true)]);
    on_every_path(frame.clone(), hex("0100 07  0001  0000"));
    unwritable(Frame(vec![Entity(7, false), Entity(0, false)]), BadLength, "Frame.0[1] at byte 3");
    unreadable::<Frame>("0001 00", Truncated, "Frame.0[1] at byte 2");
    unreadable::<Frame>("0001 0001 0001 0000", BadLength, "Frame.0 at byte 0");
    // The delta of the first element is the terminator.
    assert_eq!(delta::to_vec(&frame, &frame).unwrap(), hex("02 0000 0001"));
    assert_eq!(delta::from_slice(&frame, hex("02 0000 0001")), Ok(frame));
}

#[test]
fn a_terminator_that_would_straddle_elements_is_an_error() {
    packets! {
        struct Line(#[wire(until = b"\r\n")] String);
        struct Lent<'a>(#[wire(until = b"\r\n", max = 2)] &'a str);
        struct Flags(#[wire(until = b"\x01\x01\x01")] Vec<bool>);
    }
    on_every_path(Line("a\r".into()), b"a\r\r\n");
    both_ways(Lent("a\r"), "610d 0d0a");
    on_every_path(Flags(vec![true, true, false]), hex("010100 010101"));
    unwritable(Line("a\r\nb".into()), BadLength, "Line.0 at byte 0");
    unwritable(Flags(vec![true; 3]), BadLength, "Flags.0[2] at byte 2");
    unwritable(Flags(vec![false, true]), BadLength, "Flags.0 at byte 0");
    unreadable::<Lent>("610d", Truncated, "Lent.0 at byte 0");
    unreadable::<Lent>("616161 0d0a", BadLength, "Lent.0 at byte 0");

    let mut pieces = hex("01").chain(hex("01")).chain(hex("00 01")).chain(hex("01 01 09"));
    assert_eq!(flagpack::from_buf(&mut pieces), Ok(Flags(vec![true, true, false])));
    assert_eq!(pieces.chunk(), [9]);
}

#[test]
fn an_element_that_starts_with_a_size_is_checked_at_its_real_length() {
    packets! {
        #[flagpack(size = varint)]
        struct Blob(#[wire(len = rest)] Vec<u8>);
        struct Blobs(#[wire(until = b"\x80\x01\x07")] Vec<Blob>);
    }
    unwritable(Blobs(vec![Blob(vec![7; 128])]), BadLength, "Blobs.0[0] at byte 0");
    both_ways(Blobs(vec![Blob(vec![7])]), "0107 800107");
}

#[test]
fn deeply_nested_terminated_lists_do_not_take_exponential_time() {
    packets! { struct Tree(#[flag(bit)] bool, #[wire(until = b"\xff")] Vec<Tree>); }
    let tree = (1..90).fold(Tree(true, Vec::new()), |inner, _| Tree(true, vec![inner]));
    assert_eq!(flagpack::to_vec(&tree).unwrap(), [[1; 90], [0xff; 90]].concat());
}

#[test]
fn a_trailing_option_is_some_if_any_byte_remains() {
    packets! {
        struct Ack(u8, #[wire(len = rest)] Option<u16>, #[wire(len = rest)] Option<(u8, String)>);
        #[flagpack(size = u8)]
        struct Framed(#[wire(len = rest)] Option<u8>);
        struct Hollow(#[wire(len = rest)] Option<()>);
        struct Text(#[wire(len = rest)] Option<String>);
    }
    both_ways(Ack(7, None, None), "07");
    both_ways(Ack(7, Some(9), None), "07 0900");
    both_ways(Ack(7, Some(9), Some((1, "a".into()))), "07 0900 01 0161");
    on_every_path([Framed(None), Framed(Some(9))], hex("00 0109"));
    both_ways(Text(Some("a".into())), "01 61");
    unwritable(Ack(7, None, Some((1, String::new()))), BadLength, "Ack.2.0 at byte 1");
    unwritable(Hollow(Some(())), BadLength, "Hollow.0 at byte 0");
    unreadable::<Ack>("07 09", Truncated, "Ack.1 at byte 1");
}

packets! {
    #[flagpack(delta)]
    struct Object(#[wire(mask = u8, len = u8)] BTreeMap<u8, u16>);
}

#[test]
fn the_keys_of_a_masked_map_are_its_set_bits() {
    packets! { struct Seen(#[flag(bit)] #[wire(mask = u16, endian = big)] BTreeSet<u64>); }
    on_every_path(Object([(0, 0), (9, 7)].into()), hex("02 01 02 0000 0700"));
    on_every_path(Object([].into()), hex("00"));
    on_every_path([Seen([1, 16].into()), Seen([].into())], hex("01 02 0002 0001  00"));
    only_lenient("02 01 00 0700", Object([(0, 7)].into()), "Object.0 at byte 0");
    unreadable::<Object>("02 01 02 0000 07", Truncated, "Object.0[9] at byte 5");
    unreadable::<Object>(
        &format!("21 {} 01 0000", "00".repeat(32)),
        OutOfRange,
        "Object.0[256] at byte 34",
    );
    unwritable(Seen([u64::MAX].into()), OutOfRange, "Seen.0 at byte 1");
}

#[test]
fn in_a_delta_the_bit_of_a_key_means_changed() {
    let (base, new) = (
        Object([(0, 1), (1, 1), (2, 1), (20, 1)].into()),
        Object([(0, 1), (2, 7), (3, 9), (20, 1)].into()),
    );
    let bytes = hex("01 0e  00  01 0700  0900");
    assert_eq!(delta::to_vec(&base, &new).unwrap(), bytes);
    assert_eq!(delta::from_slice(&base, bytes), Ok(new));

    packets! {
        #[flagpack(delta)]
        struct World(#[flag(delta)] #[wire(mask = u8)] BTreeMap<u8, Spot>);
        #[flagpack(delta)]
        struct Spot(#[flag(bit)] u8, #[flag(bit)] u8);
    }
    let (base, new) = (World([(1, Spot(5, 6))].into()), World([(1, Spot(5, 7))].into()));
    assert_eq!(delta::to_vec(&base, &new).unwrap(), hex("01 02 01 02 07"));
    assert_eq!(delta::from_slice(&base, hex("01 02 01 02 07")), Ok(new));
}
