//! The fingerprint is the hash that `docs/inspecting.md` defines, and names do not count.
//!
//! Each series here is written out from the grammar on that page.

use flagpack::{FlagPack, fingerprint};
use flagpack_test_kit::{Bcd, Tree};

fn hash(series: &[&[i128]]) -> u64 {
    let bytes = series.concat().into_iter().flat_map(i128::to_le_bytes);
    bytes.fold(14_695_981_039_346_656_037, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211)
    })
}

/// The form of derived type 0, with no length.
const ROOT: &[i128] = &[9, 0, 0];
const U8: &[i128] = &[1, 1, 0, 1, 0, 0];
const I32: &[i128] = &[1, 4, 1, 4, 1, 0];
/// What follows the form of a field that has no keys.
const UNFLAGGED: &[i128] = &[0, 0, 0, 0, 0, 0, 0];

#[test]
fn the_worked_example() {
    #[derive(FlagPack)]
    struct Player {
        #[flag(bit = 3)]
        health: u8,
    }
    let field = [0, 1, 3, 0, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0];
    let expected = hash(&[ROOT, &[0, 0, 0], &[1, 1, 0, 0, 0, 0, 0], &[1], U8, &field]);
    assert_eq!(fingerprint::<Player>(), expected);
    assert_eq!(expected, 0xe010_bbfa_cba7_0dad);
}

#[test]
fn forms() {
    let expected = hash(&[
        &[7, 6],
        &[0],
        &[2, 8, 0],
        &[4, 0, 0, 0, 0, 0],
        &[5, 6, 3],
        I32,
        &[8, 0, 0, 0, 0, 0],
        U8,
        &[10, 1, 1, 0],
    ]);
    assert_eq!(fingerprint::<(bool, f64, String, Option<[i32; 3]>, Vec<u8>, Bcd)>(), expected);
}

#[test]
fn roles_and_keys() {
    #[derive(FlagPack)]
    #[flagpack(flags = u16, extend = [0], always = [7], magic = b"K", flags_after = n, delta)]
    struct Keys {
        n: u8,
        #[wire(count = "n", max = 9, as = i16, scale = 0.5, wrap, endian = big)]
        list: Vec<f32>,
        #[flag(bit = 1, inverted, transient)]
        on: bool,
        #[flag(bits = [9, 2], present_if = "> -1", default = -5, lossy)]
        pair: [i32; 2],
        #[flag(bit = 3, narrow = i16)]
        #[wire(as = varint, endian = big)]
        wide: i32,
        #[flag(bits = 4..=5)]
        level: u8,
        #[flag(bit = 6, default = "ab")]
        #[wire(len = nul)]
        name: String,
    }
    let half = 0x3fe0_0000_0000_0000;
    #[rustfmt::skip]
    let expected = hash(&[
        ROOT, &[1, 1, 75, 0], &[1, 2, 0, 0, 1, 128, 1, 0], &[7],
        U8, UNFLAGGED,
        &[8, 3, 1, 9], &[3, 4, half, 0, 1, 2, 1, 1], &[1, 0], &[0], &[0, 0, 0], &[0], &[0],
        &[0], &[0], &[1, 1], &[1, 0, 1], &[1, 0], &[0],
        &[6, 2], I32, &[0], &[2, 9, 2], &[0, 1, 0], &[2, 0, 1, 1, -5, 0], &[1, 0, 4, 1, -1, 0], &[0],
        &[1, 4, 1, 0, 0, 0], &[0], &[1, 3], &[0, 0, 0], &[3, 2, 1, 1], &[0],
        U8, &[0], &[2, 4, 5], &[0, 0, 0], &[4], &[0],
        &[4, 1, 0], &[0], &[1, 6], &[0, 0, 0], &[2, 0, 0, 1, 2, 1, 97, 1, 98, 0], &[0], &[0],
    ]);
    assert_eq!(fingerprint::<Keys>(), expected);
}

#[test]
fn enums_and_the_numbering_of_types() {
    #[derive(FlagPack)]
    #[repr(i8)]
    enum Choice {
        #[flagpack(magic = b"!")]
        Late(Inner) = 4,
        Early = -1,
    }
    #[derive(FlagPack, Default)]
    struct Inner(u8, u8);
    #[derive(FlagPack)]
    struct Outer(Choice, #[flag(bit = 0, present_if = ".1 != 0")] Inner);
    #[rustfmt::skip]
    let expected = hash(&[
        ROOT,
        &[0, 0, 0], &[1, 1, 0, 0, 0, 0, 0], &[2],
        &[9, 1, 0], UNFLAGGED,
        &[9, 2, 0], &[0], &[1, 0], &[0, 0, 0], &[2, 0, 0, 1, 0, 1, 0, 0], &[1, 1, 0, 1, 1, 1, 0, 0], &[0],
        &[0, 0, 1], &[1, 8, 1, 1, 1, 0], &[2],
        &[-1, 0, 0, 0],
        &[4, 1, 33, 0, 1], &[9, 2, 0], UNFLAGGED,
        &[0, 0, 0], &[0], &[2], U8, UNFLAGGED, U8, UNFLAGGED,
    ]);
    assert_eq!(fingerprint::<Outer>(), expected);
}

#[test]
fn a_recursive_type_with_a_nested_delta() {
    // The default `Tree`: a value of 0, no children and no next.
    let empty_tree = &[1, 0, 1, 0, 1, 0, 0];
    #[rustfmt::skip]
    let expected = hash(&[
        ROOT, &[1, 0, 0], &[1, 1, 0, 0, 0, 0, 0], &[3],
        I32, &[0], &[1, 0], &[0, 0, 0], &[2, 0, 0, 1, 0, 0, 0], &[0],
        &[8, 0, 0, 0, 0, 0], ROOT, &[0], &[1, 1], &[0, 0, 0], &[2, 0, 0, 1, 0, 0, 0], &[1, 1], empty_tree,
        &[5], ROOT, &[0], &[1, 2], &[0, 0, 0], &[1, 0], &[0],
    ]);
    assert_eq!(fingerprint::<Tree>(), expected);
}

#[test]
fn names_docs_boxes_and_skipped_fields_do_not_count() {
    #[derive(FlagPack, Default)]
    struct Point {
        x: u8,
        y: u8,
    }
    #[derive(FlagPack)]
    enum Tool {
        Pen,
        Brush(u8),
    }
    #[derive(FlagPack)]
    struct First {
        len: u8,
        #[wire(count = "len")]
        data: Vec<u8>,
        #[flag(bit = 0, present_if = ".y > 0")]
        from: Point,
        to: Point,
        tool: Tool,
        name: String,
    }

    #[derive(FlagPack, Default)]
    struct Cell {
        #[wire(skip)]
        _visited: bool,
        column: u8,
        row: u8,
    }
    #[derive(FlagPack)]
    struct Corner(u8, u8);
    #[derive(FlagPack)]
    #[repr(u8)]
    enum Weapon {
        Bow { arrows: u8 } = 1,
        Fist = 0,
    }
    /// It has docs, and states a default key.
    #[derive(FlagPack)]
    #[flagpack(flags = u8)]
    struct Second<'a> {
        size: u8,
        #[wire(count = "size")]
        payload: &'a [u8],
        #[flag(bit = 0, present_if = ".row > 0")]
        start: Cell,
        end: Box<Corner>,
        weapon: Weapon,
        title: &'a str,
    }
    assert_eq!(fingerprint::<First>(), fingerprint::<Second<'_>>());
}

#[test]
fn a_cycle_is_the_same_through_one_name_or_two() {
    #[derive(FlagPack)]
    struct Chain(u8, Option<Box<Chain>>);
    #[derive(FlagPack)]
    struct Even(u8, Option<Box<Odd>>);
    #[derive(FlagPack)]
    struct Odd(u8, Option<Box<Even>>);
    assert_eq!(fingerprint::<Chain>(), fingerprint::<Even>());
}

#[test]
fn a_box_counts_around_a_flagged_array_only() {
    #[derive(FlagPack)]
    struct Flagged(#[flag(bit = 0)] [u8; 2]);
    #[derive(FlagPack)]
    struct FlaggedBox(#[flag(bit = 0)] Box<[u8; 2]>);
    assert_ne!(fingerprint::<Flagged>(), fingerprint::<FlaggedBox>());
    assert_eq!(fingerprint::<[u8; 2]>(), fingerprint::<Box<[u8; 2]>>());
}
