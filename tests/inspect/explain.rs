//! What the table of `explain` says.

use flagpack::{FlagPack, Options, delta, explain};
use flagpack_test_kit::{Command, Custom, Entity, Exit, Message, Packed, Tile, Tree};

use crate::assert_text;

#[test]
fn a_word_is_in_binary_with_each_set_bit_named() {
    let bytes = b"\x35\x10\x00\x80\x2c\x01\xff\xff\xff\xff\x07\0\0\0\x02\0\x03";
    assert_text(
        &explain::<Tile>(bytes),
        "
offset  bytes        field              value
     0  35 10 00 80  Tile               flags 0b10000000_00000000_00010000_00110101
        bits 0-3     Tile.blocked       5
        bit 4        Tile.mailbox       true
        bit 5        Tile.graphics[0]   sent
        bit 12       Tile.lights[1]     sent
        bit 31       Tile.exit          sent
     4  2c 01        Tile.graphics[0]   300
     6  ff ff ff ff  Tile.lights[1][0]  -1
    10  07 00 00 00  Tile.lights[1][1]  7
    14  02 00        Tile.exit.map      2
    16  03           Tile.exit.x        3
",
    );
}

#[test]
fn a_clear_bit_has_a_row_only_if_it_says_more_than_absent() {
    #[derive(FlagPack)]
    struct Bits {
        #[flag(bit = 0)]
        on: bool,
        #[flag(bit = 1)]
        some: Option<u8>,
        #[flag(bit = 2, inverted)]
        speed: Option<u8>,
        #[flag(bits = 3..=4)]
        level: u8,
    }
    assert_text(
        &explain::<Bits>(&[0, 9]),
        "
offset  bytes        field       value
     0  00           Bits        flags 0b00000000
        bit 2 clear  Bits.speed  sent
        bits 3-4     Bits.level  0
     1  09           Bits.speed  9
",
    );
}

#[test]
fn magic_extension_bytes_and_narrow_integers() {
    assert_text(
        &explain::<Entity>(b"E\xff\x09\x8b\x40\x2c\x01\xfe\x01\0\x02\0"),
        r#"
offset  bytes   field               value
     0  45 ff   Entity              magic "E\xff"
     2  09      Entity.id           9
     3  8b 40   Entity              flags 0b01000000_10001011
        bit 0   (extend)            byte 1 of the flags is sent
        bit 1   Entity.offset       sent as i8
        bit 3   Entity.alpha        not sent
        bit 7   (always)            always set
        bit 14  Entity.number       sent at full width
     5  2c 01   Entity.number       300
     7  fe      Entity.offset       -2
     8  01 00   Entity.counters[0]  1
    10  02 00   Entity.counters[1]  2
"#,
    );
}

#[test]
fn a_varint_word_with_tags_and_shared_bits() {
    assert_text(
        &explain::<Packed>(b"\xde\x02\x05\0\x01\0\x07\0\0\0"),
        "
offset  bytes          field                   value
     0  de 02          Packed                  flags 0b00000001_01011110
        bits 9, 0, 40  Packed.scattered        0
        bits 1-2       Packed.level            High (tag 3)
        bit 3          Packed.visible          false
        bit 4          Packed.speed            not sent
        bits 5-6, 20   Packed.figure           Circle (tag 2)
        bit 8          Packed.x                sent
        bit 8          Packed.y                sent
        bits 10-13     Packed.walls            0
        bit 32 clear   Packed.slots[0]         sent
        bit 33 clear   Packed.slots[1]         sent
     2  05 00          Packed.figure.Circle.0  5
     4  01 00          Packed.x                1
     6  07 00          Packed.y                7
     8  00             Packed.slots[0]         0
     9  00             Packed.slots[1]         0
",
    );
}

#[test]
fn an_enum_names_its_variant() {
    assert_text(
        &explain::<Command>(b"C\x01\x03say\x07\0\x81\x02\0hi"),
        r#"
offset  bytes     field             value
     0  43        Command           magic "C"
     1  01 03     Command           Say (tag 259)
     3  73 61 79  Command.Say       magic "say"
     6  07 00     Command.Say.to    7
     8  81        Command.Say       flags 0b10000001
        bit 0     Command.Say.text  sent
        bit 7     (always)          always set
     9  02 00     Command.Say.text  length 2
    11  68 69     Command.Say.text  "hi"
"#,
    );
}

#[test]
fn frames_and_the_rest() {
    assert_text(
        &explain::<Message>(b"\0\0\x03\x02hi\xff\xff"),
        r#"
offset  bytes  field                 value
     0  00     Message               flags 0b00000000
     1  00 03  Message.header        length 3
     3  02     Message.header        flags 0b00000010
        bit 1  Message.header.topic  sent
     4  68 69  Message.header.topic  "hi"
     6  ff ff  Message.samples[0]    -1
"#,
    );
}

#[test]
fn scaled_floats_options_and_terminators() {
    #[derive(FlagPack)]
    struct Mixed {
        #[wire(as = i8, scale = 0.5)]
        heat: f32,
        maybe: Option<bool>,
        #[wire(len = nul)]
        route: Vec<u16>,
        #[wire(len = nul)]
        name: String,
    }
    assert_text(
        &explain::<Mixed>(b"\xfd\x01\0\x05\0\0\0a\0"),
        r#"
offset  bytes  field           value
     0  fd     Mixed.heat      -1.5
     1  01     Mixed.maybe     Some
     2  00     Mixed.maybe     false
     3  05 00  Mixed.route[0]  5
     5  00 00  Mixed.route     end of the list
     7  61 00  Mixed.name      "a"
"#,
    );
}

#[test]
fn a_hand_written_codec_shows_its_bytes_and_its_reason() {
    assert_text(
        &explain::<Custom>(&[0b1, 0x59, 1, 0xff]),
        "
offset  bytes  field           value
     0  01     Custom          flags 0b00000001
        bit 0  Custom.laps     sent
     1  59     Custom.minute   1 byte, read by hand-written code
     2  01     Custom.laps     length 1
     3  ff     Custom.laps[0]  (stopped here)
error: Custom.laps[0] at byte 3: not decimal
",
    );
}

#[test]
fn an_unclaimed_bit_is_named_before_it_stops() {
    assert_text(
        &explain::<Tree>(&[0b0100_0001, 1, 2]),
        "
offset  bytes  field       value
     0  41     Tree        flags 0b01000001
        bit 0  Tree.value  sent
        bit 6  (free)      no field claims it
     1  01 02  (not read)  2 bytes
error: Tree at byte 0: bit 6 of the flags is set, but no field claims it
",
    );
}

#[test]
fn no_input_and_trailing_input() {
    assert_text(
        &explain::<Exit>(&[]),
        "
offset  bytes  field  value
error: Exit.map at byte 0: needs 2 bytes, 0 left
",
    );
    assert_text(
        &explain::<u8>(&[1, 2]),
        "
offset  bytes  field       value
     0  01     value       1
     1  02     (not read)  1 byte
error: value at byte 1: 1 byte trailing after the value
",
    );
}

#[test]
fn strings_are_escaped() {
    let table = explain::<&str>(&flagpack::to_vec(&"é\"\n\u{1b}[2J\u{202e}\u{9b}\0").unwrap());
    assert!(table.contains(r#""é\"\n\u{1b}[2J\u{202e}\u{9b}\0""#), "{table}");
    assert!(table.chars().all(|c| matches!(c, ' '..='~' | '\n' | 'é')), "{table:?}");
}

#[test]
fn a_long_string_is_cut_between_characters() {
    let table = explain::<String>(&flagpack::to_vec(&"€".repeat(100)).unwrap());
    assert!(table.contains(&format!("\"{}\" ... 108 more bytes\n", "€".repeat(64))), "{table}");
    assert!(table.ends_with("... 268 more\n"), "{table}");
}

/// The last `count` lines, with single spaces.
fn tail(table: &str, count: usize) -> Vec<String> {
    let lines = table.lines().skip(table.lines().count() - count);
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_long_list_is_cut_with_a_count_and_what_follows_is_shown() {
    let bytes = flagpack::to_vec(&(vec![7u16; 1000], true)).unwrap();
    assert_eq!(
        tail(&explain::<(Vec<u16>, bool)>(&bytes), 3),
        [
            "64 07 00 value.0[31] 7",
            "66 ... value.0[32..1000] 968 more elements",
            "2002 01 value.1 true"
        ]
    );
}

#[test]
fn the_element_that_fails_and_the_one_before_it_are_kept() {
    let mut bytes = flagpack::to_vec(&vec![true; 1000]).unwrap();
    bytes[2 + 998] = 7;
    assert_eq!(
        tail(&explain::<Vec<bool>>(&bytes), 5),
        [
            "34 ... value[32..997] 965 more elements",
            "999 01 value[997] true",
            "1000 07 value[998] (stopped here)",
            "1001 01 (not read) 1 byte",
            "error: value[998] at byte 1000: expected 0 or 1 for a bool or an option, found 7",
        ]
    );
}

#[test]
fn a_terminator_is_not_counted_as_an_element() {
    #[derive(FlagPack)]
    struct Route(#[wire(len = nul)] Vec<u16>);
    let table = |len| explain::<Route>(&flagpack::to_vec(&Route(vec![7; len])).unwrap());
    assert_eq!(tail(&table(32), 2), ["62 07 00 Route.0[31] 7", "64 00 00 Route.0 end of the list"]);
    assert_eq!(
        tail(&table(40), 2),
        ["64 ... Route.0[32..40] 8 more elements", "80 00 00 Route.0 end of the list"]
    );
}

#[test]
fn a_delta_shows_only_what_is_sent() {
    let leaf = |value| Tree { value, ..Tree::default() };
    let base = Tree { value: 1, children: vec![leaf(2), leaf(3)], next: Some(Box::new(leaf(4))) };
    assert_text(
        &delta::explain(&base, &[0b110, 2, 0, 1, 0, 0, 0, 0, 0]),
        "
offset  bytes        field                   value
     0  06           Tree                    flags 0b00000110
        bit 1        Tree.children           sent
        bit 2        Tree.next               sent
     1  02           Tree.children           length 2
     2  00           Tree.children[0]        flags 0b00000000
     3  01           Tree.children[1]        flags 0b00000001
        bit 0        Tree.children[1].value  sent
     4  00 00 00 00  Tree.children[1].value  0
     8  00           Tree.next               None
",
    );
}

#[test]
fn options_apply() {
    let (base, needless, nested) = (Tree::default(), [1, 0, 0, 0, 0], [0b10, 1, 0]);
    for (options, bytes, reason) in [
        (Options::new().strict(true), &needless[..], "strict decoding refuses"),
        (Options::new().max_depth(1), &nested, "Options::max_depth"),
        (Options::new().max_alloc(1), &nested, "Options::max_alloc"),
    ] {
        for table in [explain::<Tree>(bytes), delta::explain(&base, bytes)] {
            assert!(!table.contains("error"), "{table}");
        }
        for table in [options.explain::<Tree>(bytes), options.delta_explain(&base, bytes)] {
            assert!(table.lines().last().unwrap().contains(reason), "{table}");
        }
    }
}
