//! The text of `layout`, which users commit as snapshots, and the sizes in it.

use flagpack::{Encode, FlagPack, layout};
use flagpack_test_kit::{Command, Dice, Entity, Lengths, Pair, Roll, Rules, Tile, Tree};

use crate::assert_text;

#[test]
fn fields_bits_and_nested_types() {
    assert_text(
        &layout::<Tile>(),
        "
struct Tile (delta): 4 to 29 bytes
  field     bytes    bits   type
  (flags)   4               u32
  blocked   0        0-3    u8
  mailbox   0        4      bool
  graphics  0 to 6   5-7    [i16; 3]
  lights    0 to 16  11-12  [[i32; 2]; 2]
  exit      0 to 3   31     Exit

  bit    field        meaning
  0-3    blocked      holds its value
  4      mailbox      set if true
  5      graphics[0]  set if > 0, else it is 0
  6      graphics[1]  set if > 0, else it is 0
  7      graphics[2]  set if > 0, else it is 0
  8-10   (free)
  11     lights[0]    set if any is != -1, else all are -1
  12     lights[1]    set if any is != -1, else all are -1
  13-30  (free)
  31     exit         set if .map > 0, else it is (0, 0)

struct Exit (delta): 3 bytes
  field  bytes  bits  type
  map    2            i16
  x      1            u8
",
    );
}

#[test]
fn a_word_that_grows() {
    assert_text(
        &layout::<Entity>(),
        r#"
struct Entity (delta): 10 to 25 bytes
  field     bytes   bits   type                   in a delta
  (magic)   2              "E\xff"
  id        1              u8
  (flags)   1 to 4         u32
  number    1 to 2  14     u16
  offset    1 to 3  1      i32 as i24 big-endian
  counters  4 to 8  2, 16  [u32; 2]
  alpha     0 to 1  3      u8
  sound     0 to 2  9      u16                    transient
  hit       0 to 1  17     Option<u8>             transient
  fired     0       4      bool                   transient
  frame     0 to 1  24     u8

  bit    field        meaning
  0      (extend)     set if byte 1 of the flags is sent
  1      offset       clear if it does not fit in i8
  2      counters[0]  set if it does not fit in u16
  3      alpha        clear if not 255
  4      fired        set if true
  5-6    (free)
  7      (always)     always set
  8      (free)
  9      sound        set if not 0
  10-13  (free)
  14     number       set if it does not fit in u8
  15     (extend)     set if byte 2 of the flags is sent
  16     counters[1]  set if it does not fit in u16
  17     hit          set if Some
  18-22  (free)
  23     (extend)     set if byte 3 of the flags is sent
  24     frame        set if not 0
  25-31  (free)
"#,
    );
}

#[test]
fn an_enum() {
    assert_text(
        &layout::<Command>(),
        r#"
enum Command (delta): 3 to 65546 bytes
  field    bytes  bits  type
  (magic)  1            "C"
  (tag)    2            u16 big-endian

variant Command::Ping = 1: 3 bytes

variant Command::Move = 258: 7 to 11 bytes
  field    bytes   bits  type
  (flags)  2             u16 big-endian
  0        2             i16 big-endian
  1        0 to 4  9     Option<u32 big-endian>

  bit    field   meaning
  0-8    (free)
  9      1       set if Some
  10-15  (free)

variant Command::Say = 259: 9 to 65546 bytes
  field    bytes       bits  type
  (magic)  3                 "say"
  to       2                 u16
  (flags)  1                 u8
  text     0 to 65537  0     string (len u16)

  bit  field     meaning
  0    text      set if not ""
  1-6  (free)
  7    (always)  always set

variant Command::Turn = 65535: 4 to 5 bytes
  field  bytes   bits  type
  0      1 to 2        Turn

enum Turn: 1 to 2 bytes
  field  bytes   bits  type
  (tag)  1 to 2        signed varint

variant Turn::Left = -1: 1 byte

variant Turn::Ahead = 0: 1 byte

variant Turn::Around = 180: 2 bytes
"#,
    );
}

#[test]
fn a_recursive_type_is_listed_once() {
    assert_text(
        &layout::<Tree>(),
        "
struct Tree (delta): 1 or more bytes
  field     bytes      bits  type                 in a delta
  (flags)   1                u8
  value     0 to 4     0     i32
  children  0 or more  1     [Tree] (len varint)  delta (new from (0, [], None))
  next      0 or more  2     Option<Tree>

  bit  field     meaning
  0    value     set if not 0
  1    children  set if not []
  2    next      set if Some
  3-7  (free)
",
    );
}

/// Checks that each of `expected` is a line of `text`, but for its spacing.
#[track_caller]
fn assert_rows(text: &str, expected: &[&str]) {
    for row in expected {
        let matches = |line: &str| line.split_whitespace().eq(row.split(' '));
        assert!(text.lines().any(matches), "no {row:?} in:\n{text}");
    }
}

#[test]
fn predicates_and_defaults() {
    let text = layout::<Rules>();
    assert_rows(
        &text,
        &[
            "(flags) 3 u24 big-endian",
            "0 positive set if > 0, else it is 0 (lossy)",
            "1 height set if >= -10, else it is -99",
            "8 door set if .exit.map != 0, else it is (0, 0, false) (lossy)",
            "9 any set if any is > 0, else all are 0 (lossy)",
            "10 name set if not \"guest\"",
            "16 level set if not tag 3",
            "18 gains[1] set if not 1.5",
        ],
    );
    assert!(!text.contains("cache"), "{text}");
}

#[test]
fn sizes_follow_prefixes_counts_and_max() {
    assert_rows(
        &layout::<Lengths>(),
        &[
            "cells 0 to 16711170 [u16] (count width * height)",
            "nick 0 to 7 0 string (len u8, max 6)",
            "scores 0 to 262142 1 [i32 big-endian] (len u16 big-endian)",
            "paths 0 to 402 5-6 [string (len nul, max 200); 2]",
            "columns 0 to 255 8 Option<[bool] (count width)>",
            "title 1 or more string (len varint)",
        ],
    );
}

#[test]
fn sizes_follow_boxes_and_mutual_recursion() {
    #[derive(FlagPack)]
    enum Expression {
        Sum(Box<Operands>),
        Number(u16),
    }
    #[derive(FlagPack)]
    struct Operands(Expression, Expression);
    assert_rows(
        &layout::<Operands>(),
        &["struct Operands: 6 or more bytes", "variant Expression::Sum = 0: 7 or more bytes"],
    );

    #[derive(FlagPack)]
    struct Framed(#[wire(len = u8)] Option<Box<Framed>>);
    assert_rows(&layout::<Framed>(), &["struct Framed: 1 to 257 bytes"]);
    assert_eq!(layout::<Box<(u8, u32)>>(), "(u8, u32): 5 bytes\n");
}

#[test]
fn types_that_share_a_name_are_told_apart() {
    assert_rows(
        &layout::<(Pair<u8>, Pair<u32>, Pair<u8>)>(),
        &[
            "(Pair, Pair#2, Pair): 3 to 15 bytes",
            "struct Pair (delta): 1 to 3 bytes",
            "struct Pair#2 (delta): 1 to 9 bytes",
        ],
    );
}

/// The sizes on the first line hold every value, and are no looser than `max_len`.
fn sizes_hold<T: Roll + Encode>() {
    let text = layout::<T>();
    let size = text.lines().next().unwrap().rsplit(": ").next().unwrap();
    let numbers: Vec<usize> = size.split(' ').filter_map(|word| word.parse().ok()).collect();
    let max = if size.contains("or more") { usize::MAX } else { numbers[numbers.len() - 1] };
    assert!(max <= flagpack::max_len::<T>().unwrap_or(usize::MAX), "{text}");
    for seed in 0..300 {
        let len = flagpack::encoded_len(&Dice::exact(seed).value::<T>()).unwrap();
        assert!((numbers[0]..=max).contains(&len), "{len} bytes in:\n{text}");
    }
}

#[test]
fn no_value_lies_outside_the_sizes() {
    macro_rules! check {
        ($name:ident, $ty:ty) => {
            sizes_hold::<$ty>();
        };
    }
    flagpack_test_kit::for_each_type!(check);
}
