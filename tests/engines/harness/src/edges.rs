//! Shapes of types that are hard to spell in some language.

#![allow(clippy::box_collection)]

use flagpack::FlagPack;
use flagpack_test_kit::{Exit, Figure, Level, Pair, Sides};
use glam::{DVec2, IVec3, Vec4};

/// Containers inside each other.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Nests {
    #[flag(bit = 0)]
    options: Option<Option<Option<u8>>>,
    #[flag(bit = 1)]
    boxed: Option<Box<Option<i8>>>,
    #[flag(bit = 2)]
    boxed_array: Box<[u8; 2]>,
    #[flag(bit = 3)]
    list_of_arrays: Vec<[i8; 2]>,
    #[flag(bit = 4)]
    optional_array: Option<[[u8; 2]; 2]>,
    #[flag(bit = 5)]
    list_of_options: Vec<Option<Level>>,
    #[flag(bit = 6)]
    cube: [[[u8; 2]; 1]; 2],
    #[flag(bit = 7)]
    tuples: ((u8, [bool; 2]), Option<(String,)>),
    #[flag(bit = 8)]
    long: [u8; 12],
    #[flag(bit = 9, delta)]
    deltas: Vec<Option<[Box<Pair<u8>>; 2]>>,
    #[flag(bit = 10)]
    lists: Vec<Vec<Figure>>,
    #[flag(bit = 11)]
    vectors: Option<(DVec2, IVec3, Vec4)>,
    #[flag(bit = 12)]
    #[wire(len = nul, max = 4)]
    terminated: Vec<u8>,
    #[flag(bit = 13)]
    #[wire(as = varint)]
    not_bytes: Vec<u8>,
    #[flag(bit = 14)]
    generic: Pair<Pair<Vec<bool>>>,
    #[flag(bit = 15)]
    boxes: Option<Vec<(Box<Exit>, Box<String>)>>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Nothing;

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Skipped {
    #[wire(skip)]
    _cache: u8,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Rest(#[wire(len = rest, max = 5)] Vec<u8>);

/// Values that take no bytes, or may.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Voids {
    unit: (),
    nothing: Nothing,
    no_elements: [u16; 0],
    #[flag(bit = 0)]
    maybe: Option<()>,
    #[flag(bit = 1)]
    units: Vec<()>,
    #[flag(bit = 2, delta)]
    skipped: Vec<Skipped>,
    #[flag(bit = 3)]
    never_present: Nothing,
    #[flag(bit = 4)]
    rests: Vec<Rest>,
    #[flag(bit = 5)]
    rest: Option<Box<Rest>>,
    #[flag(bit = 6)]
    after_rest: u8,
    #[flag(bit = 7)]
    #[wire(len = u8)]
    framed: Option<Nothing>,
}

/// Every bit of a word, and constants at the ends of their ranges.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Extremes {
    #[flag(bit = 0, default = i64::MIN)]
    lowest: i64,
    #[flag(bit = 1, default = i32::MIN)]
    low: i32,
    #[flag(bit = 2, default = u32::MAX)]
    high: u32,
    #[flag(bit = 3, default = f32::NAN)]
    nan: f32,
    #[flag(bit = 4, default = f64::NEG_INFINITY)]
    infinite: f64,
    #[flag(bit = 5, default = -0.0)]
    negative_zero: f32,
    #[flag(bit = 6, present_if = "> 0.1", default = 1e-40, lossy)]
    tenth: f32,
    #[flag(bit = 7, default = 5e-324)]
    tiny: f64,
    #[flag(bit = 8, default = vec![1, 255])]
    bytes: Vec<u8>,
    #[flag(bit = 9, default = vec![Some("a".to_owned()), None])]
    list: Vec<Option<String>>,
    #[flag(bit = 10, default = Figure::Label { size: 1, text: "b".into() })]
    figure: Figure,
    #[flag(bit = 11, default = Box::new(Exit { map: -1, x: 2 }))]
    boxed: Box<Exit>,
    #[flag(bit = 12)]
    #[wire(as = i64, scale = 0.5)]
    wide_steps: f64,
    #[flag(bit = 13)]
    #[wire(as = u32, scale = 0.001, wrap)]
    many_turns: f64,
    #[flag(bit = 14)]
    #[wire(as = i32, scale = 3.0)]
    inexact: f32,
    #[flag(bit = 15)]
    full: Option<Full>,
    #[flag(bits = 24..32)]
    top: u8,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Full(#[flag(bits = 0..32)] u32);

/// Variants with words of their own.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = varint, flags = u24, delta)]
#[repr(i8)]
pub enum Variants {
    #[default]
    Empty = -1,
    #[flagpack(flags = u24, extend = [7, 6])]
    Across(#[flag(bits = [5, 8, 23])] Figure, #[flag(bits = [16, 0, 9])] Sides),
    Narrow(
        #[flag(bit = 0, narrow = i8)] u32,
        #[flag(bits = [1, 22], narrow = u8, inverted)]
        #[wire(as = varint)]
        [i64; 2],
    ),
    #[flagpack(flags = u24, extend = [7, 14], always = [15], magic = b"\x01")]
    Nested(#[flag(bits = 0..2)] Fork, #[flag(bit = 16, inverted, transient)] bool),
    Only(Single, Single),
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub enum Fork {
    #[default]
    Neither,
    Left(#[flag(bit = 0, transient)] u8),
    Right(#[flag(bit = 1, delta)] Option<Box<Variants>>),
}

#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub enum Single {
    Alone(#[flag(bit = 0)] u8),
}

impl Default for Single {
    fn default() -> Self {
        Self::Alone(0)
    }
}
