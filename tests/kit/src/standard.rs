//! The standard library's types, newtypes, conversions and maps.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::{NonZeroI16, NonZeroU8, NonZeroU32, Saturating, Wrapping};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use flagpack::FlagPack;

use crate::{Dice, Pair, Roll};

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Standard {
    #[flag(bit)]
    #[wire(as = varint)]
    id: Option<NonZeroU32>,
    #[flag(bit, narrow = i8)]
    slope: Slope,
    #[flag(bits = 2..=4)]
    sides: Sides,
    #[flag(bit)]
    #[wire(as = u24, endian = big)]
    letters: [char; 2],
    #[flag(bit)]
    counters: (Wrapping<u8>, Saturating<i16>),
    #[flag(bit)]
    uptime: Duration,
    #[flag(bit)]
    #[wire(as = i16, scale = 0.125)]
    cooldown: Duration,
    #[flag(bit)]
    saved: Option<SystemTime>,
    #[flag(bit)]
    host: Option<IpAddr>,
    #[flag(bit)]
    peer: Peer,
    #[flag(bit)]
    outcome: Option<Result<u8, Box<str>>>,
    #[flag(bit)]
    spans: (Range<u8>, Option<RangeInclusive<i16>>),
    #[flag(bit)]
    #[wire(len = u8, max = 9)]
    queue: VecDeque<u16>,
    #[flag(bit)]
    shared: (Box<[u8]>, Cow<'static, str>),
    #[flag(bit, delta)]
    counted: Rc<Pair<u8>>,
    #[flag(bit, delta)]
    recent: VecDeque<Arc<Pair<u8>>>,
}

/// Declares a transparent newtype for a type that has no `Default`.
macro_rules! with_default {
    ($($name:ident($ty:ty) = $default:expr;)*) => {$(
        #[derive(FlagPack, Clone, Debug, PartialEq)]
        #[flagpack(transparent)]
        pub struct $name(pub $ty);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }
    )*};
}

with_default! {
    Slope(NonZeroI16) = NonZeroI16::new(-1).unwrap();
    Sides(NonZeroU8) = NonZeroU8::MIN;
    Peer(SocketAddr) = (Ipv4Addr::LOCALHOST, 80).into();
    Outcome(Result<u8, String>) = Ok(0);
    Moment(SystemTime) = UNIX_EPOCH;
}

/// It has no wire form, and is written `via = i16`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Celsius(pub i16);

impl From<i16> for Celsius {
    fn from(degrees: i16) -> Self {
        Self(degrees)
    }
}

impl From<Celsius> for i16 {
    fn from(Celsius(degrees): Celsius) -> Self {
        degrees
    }
}

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[flagpack(transparent)]
pub struct EntityId(#[wire(as = varint)] pub u32);

#[derive(FlagPack, Clone, Copy, Debug, Default)]
#[flagpack(transparent)]
struct Meters(#[wire(as = i16, scale = 0.25)] f32);

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(transparent)]
struct Newtype<T>(T);

#[derive(FlagPack, Clone, Copy, Debug, Default)]
#[flagpack(via = [u8; 3])]
struct Color(u32);

impl From<[u8; 3]> for Color {
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, r, g, b]))
    }
}

impl From<Color> for [u8; 3] {
    fn from(color: Color) -> Self {
        let [_, r, g, b] = color.0.to_be_bytes();
        [r, g, b]
    }
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta, endian = big)]
pub struct Wrappers {
    owner: EntityId,
    #[flag(bits = 0..3)]
    slot: Newtype<u8>,
    #[flag(bit)]
    #[wire(as = u16)]
    targets: Vec<EntityId>,
    #[flag(bit, present_if = "> 0.5", lossy)]
    height: Meters,
    #[flag(bit)]
    #[wire(as = i8, scale = 2.0)]
    coarse: [Meters; 2],
    #[flag(bit)]
    is_on: Newtype<bool>,
    #[flag(bit)]
    maybe: Newtype<Option<u16>>,
    #[flag(bit, default = Color(0xff8000))]
    tint: Color,
    #[flag(bit)]
    #[wire(len = nul)]
    digits: Vec<Newtype<u8>>,
    #[flag(bit, default = 20)]
    #[wire(via = i16, as = i8)]
    inside: Celsius,
    #[flag(bit)]
    #[wire(via = i16, max = 4)]
    forecast: Option<Vec<Option<Celsius>>>,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Sentinels {
    #[wire(none = -1)]
    target: Option<i16>,
    #[wire(none = -1, as = i8)]
    beyond_its_type: Option<u8>,
    #[wire(none = 0)]
    id: Option<NonZeroU8>,
    #[wire(none = 255, as = u8, scale = 0.5)]
    volume: Option<f32>,
    #[flag(bit)]
    #[wire(none = -1)]
    unscaled: [Option<f32>; 1],
    #[flag(bit)]
    #[wire(none = 3, as = varint)]
    slots: Vec<Option<EntityId>>,
    #[flag(bit)]
    #[wire(none = 0, as = varint, scale = 0.25)]
    timers: Vec<Option<Duration>>,
    #[flag(bit)]
    #[wire(none = 1, as = i64, scale = 0.5)]
    wide: Vec<Option<f64>>,
    #[flag(bit)]
    #[wire(none = 7)]
    nested: Option<Option<u8>>,
}

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(i8)]
pub enum Suit {
    #[default]
    Clubs = 1,
    Hearts = 0,
    Spades = -1,
}

/// Keys that the ports' own maps can hold.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Maps {
    size: u8,
    #[flag(bit)]
    #[wire(as = u8, scale = 0.5)]
    speeds: BTreeMap<i8, f32>,
    #[flag(bit)]
    #[wire(len = u8, max = 5)]
    names: BTreeMap<String, Vec<u16>>,
    #[flag(bit)]
    #[wire(count = "size")]
    counted: Option<BTreeSet<u8>>,
    #[flag(bit, default = BTreeMap::from([(Suit::Clubs, true), (Suit::Spades, false)]))]
    suits: BTreeMap<Suit, bool>,
    #[flag(bit)]
    nested: BTreeMap<EntityId, BTreeMap<bool, Option<Pair<u8>>>>,
    #[flag(bit)]
    lists: Vec<BTreeSet<i64>>,
    #[flag(bit)]
    #[wire(len = u8)]
    framed: Option<Tail>,
}

#[derive(FlagPack, Clone, Debug, Default)]
struct Tail(#[wire(len = rest)] BTreeMap<u8, [u8; 2]>);

#[derive(FlagPack, Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Room(u8, #[flag(bit)] Option<i8>),
    Nowhere,
    Named(String),
}

/// Keys for which some port has a list of entries.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct CompoundKeys {
    #[flag(bit)]
    cells: BTreeMap<(i8, bool), u8>,
    #[flag(bit)]
    places: BTreeSet<Place>,
    #[flag(bit)]
    optional: BTreeMap<Option<u8>, String>,
    #[flag(bit)]
    runs: BTreeSet<Vec<u8>>,
    #[flag(bit)]
    paths: BTreeSet<Vec<i8>>,
    #[flag(bit, default = BTreeSet::from([[1, 2], [0, 9]]))]
    pairs: BTreeSet<[u8; 2]>,
    #[flag(bit)]
    groups: BTreeSet<BTreeMap<u8, bool>>,
}

impl Roll for char {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(self, &['\0', 'a', '\u{d7ff}', '\u{e000}', '🦀', char::MAX]);
    }
}

impl Roll for Duration {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(self, |dice| Self::new(dice.value::<u32>().into(), dice.pick(&[0, 999_999_999])));
    }
}

impl Roll for EntityId {
    fn roll(&mut self, dice: &mut Dice) {
        self.0.roll(dice);
    }
}

impl Roll for Suit {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(self, &[Self::Clubs, Self::Hearts, Self::Spades]);
    }
}

impl Roll for Slope {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(self, |dice| NonZeroI16::new(dice.value()).map(Self).unwrap_or_default());
    }
}

impl Roll for Peer {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(&mut self.0, |dice| match dice.percent(50) {
            true => (dice.value::<[u8; 4]>(), dice.value()).into(),
            false => (dice.value::<[u8; 16]>(), dice.value()).into(),
        });
    }
}

impl Roll for Outcome {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(
            &mut self.0,
            |dice| if dice.percent(50) { Ok(dice.value()) } else { Err(dice.value()) },
        );
    }
}

impl Roll for Moment {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(&mut self.0, |dice| UNIX_EPOCH + dice.value::<Duration>());
    }
}

impl<A: Roll, B: Roll> Roll for (A, B) {
    fn roll(&mut self, dice: &mut Dice) {
        self.0.roll(dice);
        self.1.roll(dice);
    }
}

impl<K: Roll + Ord> Roll for BTreeSet<K> {
    fn roll(&mut self, dice: &mut Dice) {
        let mut keys = Vec::from_iter(std::mem::take(self));
        keys.roll(dice);
        self.extend(keys);
    }
}

impl Dice {
    /// Gives `map` a few entries, and rolls each value with `roll`.
    pub fn map<K: Roll + Ord, V: Default>(
        &mut self,
        map: &mut BTreeMap<K, V>,
        roll: impl Fn(&mut Self, &mut V),
    ) {
        let mut entries = Vec::from_iter(std::mem::take(map));
        self.list(&mut entries, |dice, (key, value)| {
            key.roll(dice);
            roll(dice, value);
        });
        map.extend(entries);
    }
}
