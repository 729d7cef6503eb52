//! The same keys, in combinations that few formats need.
//!
//! These types have no generator: their values come from decoding.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU16;

use flagpack::FlagPack;

use super::{Control, Handshake, Mark, Save};
use crate::Pair;
use crate::standard::{Celsius, EntityId, Suit};
use crate::worlds::Unit;

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct OddCodings {
    #[wire(as = uvarint, none = -1)]
    target: Option<i16>,
    #[wire(as = escape(250 => u16), offset = -3, clamp)]
    level: i32,
    #[flag(bit, relative)]
    #[wire(as = uvarint)]
    moving: [i16; 2],
    #[flag(bit, relative)]
    #[wire(as = escape(4 => u8, 5 => u24), scale = 0.5)]
    height: f64,
    #[flag(bit, narrow = i8)]
    #[wire(as = uvarint)]
    narrow: i32,
    #[flag(bit)]
    #[wire(as = escape(2 => u16), len = nul)]
    route: Vec<u8>,
    #[flag(bit)]
    #[wire(as = escape(255 => u32))]
    nonzero: Option<NonZeroU16>,
    #[flag(bit)]
    #[wire(via = i16, as = uvarint)]
    heat: Celsius,
    #[flag(bit, delta)]
    #[wire(len = escape(2 => u8, 3 => u16), endian = big)]
    framed: Pair<String>,
    #[flag(bit, delta)]
    #[wire(len = escape(1 => u16), as = uvarint)]
    scores: BTreeMap<i8, i8>,
    code: Code,
}

/// Its `other` variant holds only some of the tags.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = uvarint)]
#[repr(i16)]
pub enum Code {
    #[default]
    Fine,
    Failed = -2,
    #[flagpack(other)]
    Unknown(i8),
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct OddEnds {
    #[flag(bits = [0, 9])]
    signed: i8,
    #[flag(bit = 1, delta)]
    #[wire(count = "signed")]
    pairs: Option<Vec<Pair<u8>>>,
    /// Its terminator overlaps itself.
    #[flag(bit = 2)]
    #[wire(until = b"\x01\x01\0", max = 9)]
    text: String,
    /// Its terminator is longer than an element.
    #[flag(bit = 3)]
    #[wire(until = b"\0\x01\0")]
    bytes: Option<Vec<u8>>,
    /// A delta can name an element that the full form would end at.
    #[flag(bit = 4, delta)]
    #[wire(until = b"\x03")]
    ended: Vec<Pair<u8>>,
    #[flag(bit = 5)]
    #[wire(until = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")]
    rows: Vec<Vec<u8>>,
    #[flag(bits = 6..8, default = "ab")]
    #[wire(len = 2)]
    names: [String; 2],
    #[flag(bit = 8, shared)]
    #[wire(len = 1, align = 4)]
    initial: Option<String>,
    #[flag(bit = 8, shared, delta)]
    #[wire(align = 2, len = varint)]
    beside: Pair<u8>,
    #[flag(bit = 10, narrow = u8)]
    #[wire(align = 2)]
    narrow: u16,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta, endian = big)]
pub struct OddMasks {
    #[wire(mask = u8, as = i8, scale = 0.5, max = 2)]
    speeds: BTreeMap<u16, f32>,
    #[flag(bit, transient)]
    #[wire(mask = u8, len = escape(2 => u8))]
    events: BTreeSet<u8>,
    #[flag(bit, inverted)]
    #[wire(mask = u64, len = u16, max = 2, align = 4)]
    names: BTreeMap<EntityId, Option<String>>,
    #[flag(bit, delta)]
    #[wire(mask = u8, max = 3)]
    lists: BTreeMap<u32, Vec<u8>>,
    squad: Squad,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(endian = little)]
pub struct Squad(#[wire(mask = u16, max = 1)] BTreeMap<u8, Unit>);

#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub struct OddSizes {
    #[flag(bits = 0..2)]
    in_word: Inlaid,
    #[flag(bit, delta)]
    variants: Vec<Variant>,
    #[flag(bit, delta)]
    #[wire(len = u8)]
    twice: Growing,
    #[flag(bit, delta)]
    orders: BTreeMap<u8, Order>,
    #[flag(delta)]
    late: Late,
}

/// Every size is filled, since damage seldom makes one agree with its contents.
impl Default for OddSizes {
    fn default() -> Self {
        let greeting = Handshake { id: 1, reason: Some(2), exit: None };
        Self {
            in_word: Inlaid::Wide(1, 2),
            variants: vec![Variant::Counted(1, "a".into()), Variant::Growing(2), Variant::Bare(3)],
            twice: Growing { id: 1, low: 2, high: Some(Control::Greet(greeting)) },
            orders: [(1, Order::Go(1, 2)), (2, Order::Stop), (3, Order::Unknown(9))].into(),
            late: Late { first: 1, second: 2, third: Some(3) },
        }
    }
}

/// Its tag is in another type's word, so its size and its padding count from after that.
#[derive(FlagPack, Clone, Debug)]
#[flagpack(size = u8, size_after = tag, size_counts = all)]
pub enum Inlaid {
    Empty,
    Wide(#[flag(bit)] u8, #[wire(align = 4)] u16),
    #[flagpack(other)]
    Unknown(u8),
}

/// Each variant has a size of its own, or none.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(magic = b"\x01", delta)]
pub enum Variant {
    #[default]
    Empty,
    #[flagpack(magic = b"\0", size = u8, size_after = 0, size_counts = all)]
    Counted(u8, #[wire(len = rest)] String),
    #[flagpack(extensible)]
    Growing(#[flag(bit = 1, relative)] u8),
    Bare(#[flag(bit)] u8),
}

/// `extensible` with a fixed size and word, and with a free bit below its highest.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(extensible, size = u8, flags = u16, extend = [0], always = [1], flags_after = id, delta)]
pub struct Growing {
    id: u8,
    #[flag(bit = 3)]
    #[wire(align = 2)]
    low: u8,
    #[flag(bit = 9, delta)]
    high: Option<Control>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(extensible, delta)]
pub enum Order {
    #[default]
    Stop,
    Go(u8, #[flag(bit = 7)] u8),
    #[flagpack(other)]
    Unknown(u8),
}

/// Its size follows its word and a field that may be absent.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(size = varint, size_after = first, delta)]
pub struct Late {
    #[flag(bit)]
    first: u8,
    #[flag(bit)]
    second: u8,
    #[wire(len = rest)]
    third: Option<u8>,
}

/// Subjects that `clamp`, `narrow` or a tag stand between, and each key that `when` allows.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct OddConditions {
    #[flag(when = "later")]
    early: Option<u8>,
    #[flag(bit = 0, inverted)]
    later: bool,
    #[wire(as = u8, offset = -2, clamp)]
    level: i16,
    #[flag(bits = 1..3)]
    lean: i8,
    suit: Suit,
    code: Code,
    #[flag(when = "lean & -2", relative)]
    moving: Option<i16>,
    #[flag(when = "suit < 1 && level != 0", relative, default = 0.1)]
    #[wire(as = i8, scale = 0.25)]
    between_steps: f32,
    #[flag(when = "code > 0")]
    #[wire(mask = u8)]
    stats: [u8; 3],
    #[flag(when = "level <= 0", delta)]
    #[wire(mask = u8, max = 2)]
    units: BTreeMap<u8, Unit>,
    #[flag(when = "lean == 1", delta)]
    #[wire(count = "lean")]
    counted: Vec<Unit>,
    #[flag(when = "!lean")]
    switch: bool,
    #[flag(when = "lean < 0")]
    nested: Option<Option<u8>>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct OddContexts {
    #[flag(bit = 0)]
    is_on: bool,
    #[wire(as = varint)]
    large: u64,
    #[flag(bits = 1..3)]
    size: u8,
    #[flag(bit = 3)]
    #[wire(context = is_on, count = "size")]
    marks: Option<Vec<Mark>>,
    #[flag(bit = 4, delta)]
    #[wire(context = large)]
    saves: BTreeMap<u8, Save>,
    #[flag(delta)]
    #[wire(context = size)]
    scope: Scope,
    #[flag(bits = [5])]
    #[wire(context = size)]
    in_word: Stamp,
}

/// It sets a `context` inside another, and reads the outer one before and after.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Scope {
    inner: i8,
    #[flag(when = "context != 1", delta)]
    #[wire(context = inner, len = u8)]
    save: Save,
    after: Mark,
}

#[derive(FlagPack, Clone, Debug, Default)]
pub enum Stamp {
    #[default]
    Blank,
    Marked(Mark),
}
