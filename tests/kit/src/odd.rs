//! Keys in combinations that few formats need.
//!
//! These types have no generator: their values come from decoding.

use flagpack::FlagPack;
use glam::Vec2;

use crate::{Bcd, Entity, Exit, Figure, Header, Level, Message, Pair, Sides};

/// As `for_each_type!`. Each of these can be streamed.
#[macro_export]
macro_rules! for_each_odd_type {
    ($run:ident) => {
        $run!(groups, $crate::odd::Groups);
        $run!(defaults, $crate::odd::Defaults);
        $run!(counts, $crate::odd::Counts);
        $run!(words, $crate::odd::Words);
        $run!(portable_words, $crate::odd::PortableWords);
        $run!(frames, $crate::odd::Frames);
        $run!(adjusted, $crate::worlds::Adjusted);
        $run!(in_word, $crate::worlds::InWord);
        $run!(motion, $crate::worlds::Motion);
        $run!(masks, $crate::worlds::Masks);
        $run!(map_deltas, $crate::worlds::MapDeltas);
        $run!(standard, $crate::standard::Standard);
        $run!(wrappers, $crate::standard::Wrappers);
        $run!(sentinels, $crate::standard::Sentinels);
        $run!(maps, $crate::standard::Maps);
        $run!(compound_keys, $crate::standard::CompoundKeys);
    };
}

/// `shared` with every key that it allows.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Groups {
    #[flag(bit = 0, shared, present_if = "> 0", lossy)]
    lossy: i8,
    #[flag(bit = 0, shared, default = 0.3)]
    #[wire(as = u8, scale = 0.25)]
    between_steps: f32,
    #[flag(bit = 0, shared, delta)]
    nested: Pair<u8>,
    #[flag(bit = 1, shared, transient)]
    event: Option<u8>,
    #[flag(bit = 1, shared, transient, present_if = "< 0")]
    strength: i8,
    #[flag(bit = 2, shared)]
    on: bool,
    #[flag(bit = 2, shared, delta)]
    beside_a_bool: Vec<Pair<u8>>,
    #[flag(bit = 3, shared, delta)]
    option: Option<Pair<u8>>,
    #[flag(bit = 3, shared, present_if = "> 1", lossy)]
    beside_an_option: [u8; 2],
    #[flag(bit = 4, shared, delta)]
    with_events: Option<Box<Entity>>,
    #[flag(bit = 4, shared)]
    beside_events: u8,
}

/// Defaults and predicates that `scale`, `lossy` and nesting get in the way of.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Defaults {
    #[flag(bits = 0..2, inverted, default = 0.3)]
    #[wire(as = i8, scale = 0.25)]
    between_steps: [[f32; 2]; 2],
    #[flag(bit = 2, present_if = "!= 360.0")]
    #[wire(as = u8, scale = 1.40625, wrap)]
    full_turn: f32,
    #[flag(bit = 3, present_if = ".y > 0", lossy)]
    #[wire(as = i8, scale = 0.1)]
    member: Vec2,
    #[flag(bits = 4..6, transient, inverted, present_if = "< 0", lossy)]
    events: [i8; 2],
    #[flag(bit = 6, delta, present_if = ".map > 0", lossy)]
    lossy_delta: Exit,
    #[flag(bit = 7, present_if = "!= 0")]
    signed_zero: f32,
    #[flag(bit = 8, present_if = "== Level::High", lossy)]
    level: Level,
    #[flag(bit = 9, delta)]
    inner: Inner,
    #[flag(bits = 10..12, delta)]
    inners: [Option<Inner>; 2],
    #[flag(bit = 12)]
    replaced: Box<Inner>,
    #[flag(bit = 13, transient, delta)]
    fresh: Vec<Inner>,
}

/// Its `Default` is not what its absent fields decode to.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Inner {
    #[flag(bit = 0, default = 1)]
    one: u8,
    #[flag(bit = 1, present_if = "> 5", default = 2, lossy)]
    dropped: u8,
    #[flag(bit = 2, default = 0.1)]
    #[wire(as = u8, scale = 1.0)]
    nearly_zero: f32,
    #[flag(bit = 3, transient)]
    event: bool,
}

/// `count` and `len` around other keys.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(endian = big, flags_after = m, delta)]
#[expect(clippy::box_collection, reason = "keys must reach through a box")]
pub struct Counts {
    #[wire(as = varint)]
    n: usize,
    m: i8,
    #[wire(count = "n", max = 40)]
    rows: [Vec<Vec<u8>>; 2],
    #[flag(bits = 0..2)]
    #[wire(count = "m")]
    names: [Option<String>; 2],
    #[flag(bit = 2, delta)]
    #[wire(count = "n * m")]
    pairs: Option<Vec<Pair<u8>>>,
    #[flag(bit = 3)]
    #[wire(len = nul, as = i24, max = 3)]
    stops: Box<Vec<i64>>,
    #[flag(bit = 4, inverted)]
    #[wire(len = u8, as = i8, scale = 0.5)]
    samples: Vec<Option<[f32; 2]>>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = varint, flags = u24, delta)]
#[repr(i8)]
pub enum Words {
    #[default]
    Empty = -1,
    #[flagpack(flags = u24, extend = [7, 6])]
    Across(#[flag(bits = [5, 8, 23])] Figure, #[flag(bits = [16, 0, 9])] Sides),
    Narrow(
        #[flag(bit = 0, narrow = i8)] u128,
        #[flag(bits = [1, 22], narrow = u8, inverted)]
        #[wire(as = varint)]
        [i64; 2],
    ),
    #[flagpack(flags = u24, extend = [7, 14], always = [15], magic = b"\x01")]
    Nested(#[flag(bits = 0..2)] Side, #[flag(bit = 16, inverted, transient)] bool),
}

/// In the word of another type, with a word of its own.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub enum Side {
    #[default]
    Neither,
    Left(#[flag(bit = 0, transient)] u8, Bcd),
    Right(#[flag(bit = 1)] Option<Box<Words>>),
}

/// `Words` with no 128-bit integer and no hand-written codec, so that the ports can run it.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = varint, flags = u24, delta)]
#[repr(i8)]
pub enum PortableWords {
    #[default]
    Empty = -1,
    #[flagpack(flags = u24, extend = [7, 6])]
    Across(#[flag(bits = [5, 8, 23])] Figure, #[flag(bits = [16, 0, 9])] Sides),
    Narrow(
        #[flag(bit = 0, narrow = i8)] u64,
        #[flag(bits = [1, 22], narrow = u8, inverted)]
        #[wire(as = varint)]
        [i64; 2],
    ),
    #[flagpack(flags = u24, extend = [7, 14], always = [15], magic = b"\x01")]
    Nested(#[flag(bits = 0..2)] PortableSide, #[flag(bit = 16, inverted, transient)] bool),
}

/// `Side`, for `PortableWords`.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub enum PortableSide {
    #[default]
    Neither,
    Left(#[flag(bit = 0, transient)] u8, u8),
    Right(#[flag(bit = 1)] Option<Box<PortableWords>>),
}

/// `len = rest` inside a length.
#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub struct Frames {
    #[flag(bit = 0, delta)]
    #[wire(len = u8)]
    message: Message,
    #[flag(bits = 1..3)]
    #[wire(len = varint, max = 9)]
    headers: [Header; 2],
    #[flag(bit = 3, delta)]
    list: Vec<Frame>,
}

/// Every frame is filled, since damage seldom makes a length and its contents agree.
impl Default for Frames {
    fn default() -> Self {
        let header = Header { id: 1, topic: "ab".into() };
        let pairs = vec![Pair("a".into(), None), Pair(String::new(), Some("b".into()))];
        Self {
            message: Message {
                reply_to: Some(header.clone()),
                samples: vec![1],
                ..Message::default()
            },
            headers: [header.clone(), header],
            list: vec![Frame(Tail(pairs)); 2],
        }
    }
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Frame(
    #[flag(delta)]
    #[wire(len = u8)]
    Tail,
);

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Tail(
    #[flag(bit = 0, delta)]
    #[wire(len = rest)]
    Vec<Pair<String>>,
);
