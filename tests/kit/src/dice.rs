//! Seeded values that lean towards defaults and the ends of each range.

use std::ops::RangeInclusive;

/// A type whose valid values can be generated.
pub trait Roll: Default {
    /// Gives each part that `dice` picks a new value, and leaves the whole fit to encode.
    fn roll(&mut self, dice: &mut Dice);
}

/// A generator. The same seed gives the same values on every platform.
pub struct Dice {
    state: u64,
    rough: bool,
    /// A part gets a new value once in this many times.
    rarity: u64,
    depth: u32,
}

impl Dice {
    /// Its values come back from a round trip unchanged.
    pub fn exact(seed: u64) -> Self {
        Self { state: seed, rough: false, rarity: 1, depth: 0 }
    }

    /// Its values may also hold what `scale`, `lossy` and `skip` drop.
    pub fn rough(seed: u64) -> Self {
        Self { rough: true, ..Self::exact(seed) }
    }

    pub fn value<T: Roll>(&mut self) -> T {
        self.rolled(T::default(), 1)
    }

    /// A value that has most of its parts in common with `value`.
    pub fn near<T: Roll + Clone>(&mut self, value: &T) -> T {
        let rarity = self.pick(&[3, 8, 40]);
        self.rolled(value.clone(), rarity)
    }

    fn rolled<T: Roll>(&mut self, mut value: T, rarity: u64) -> T {
        let outer = std::mem::replace(&mut self.rarity, rarity);
        value.roll(self);
        self.rarity = outer;
        value
    }

    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Whether to make a value that a round trip will change.
    pub fn loses(&mut self) -> bool {
        self.rough && self.percent(50)
    }

    /// Replaces `part`, unless it is one that stays.
    pub fn set<T>(&mut self, part: &mut T, make: impl FnOnce(&mut Self) -> T) {
        if self.below(self.rarity as usize) == 0 {
            *part = make(self);
        }
    }

    pub fn one_of<T: Clone>(&mut self, part: &mut T, choices: &[T]) {
        self.set(part, |dice| dice.pick(choices));
    }

    fn number(&mut self, range: RangeInclusive<i128>) -> i128 {
        let (min, max) = range.into_inner();
        let sign = self.pick(&[1, -1]);
        let number = match self.below(10) {
            0..=2 => 0,
            3 => self.pick(&[min, max]),
            4 => sign * ((1 << self.pick(&[1, 6, 7, 8, 14, 15, 16, 31, 32])) - self.pick(&[0, 1])),
            _ => sign * i128::from(self.bits() >> self.below(64)),
        };
        if (min..=max).contains(&number) { number } else { min + number.rem_euclid(max - min + 1) }
    }

    pub fn within<T: TryFrom<i128>>(&mut self, part: &mut T, range: RangeInclusive<i128>) {
        self.set(part, |dice| T::try_from(dice.number(range)).ok().expect("the range fits"));
    }

    /// A whole number of `steps`, or something that rounds either way to within them.
    pub fn scaled<T: Float>(&mut self, part: &mut T, step: f64, steps: RangeInclusive<i128>) {
        self.set(part, |dice| {
            let whole = dice.number(steps.clone());
            let inside = whole != *steps.start() && whole != *steps.end();
            let off = if inside && dice.loses() { dice.pick(&[-0.5, -0.3, 0.2, 0.5]) } else { 0.0 };
            T::nearest((whole as f64 + off) * step)
        });
    }

    /// Makes `part` a `Some` or a `None`, and rolls what it holds with `roll`.
    pub fn option<T: Default>(&mut self, part: &mut Option<T>, roll: impl Fn(&mut Self, &mut T)) {
        let mut len = usize::from(part.is_some());
        self.set(&mut len, |dice| dice.below(2));
        let mut items = Vec::from_iter(part.take());
        self.items(&mut items, len, roll);
        *part = items.pop();
    }

    /// Gives `list` a few elements, and rolls each with `roll`.
    pub fn list<T: Default>(&mut self, list: &mut Vec<T>, roll: impl Fn(&mut Self, &mut T)) {
        let mut len = list.len();
        self.set(&mut len, |dice| dice.pick(&[0, 0, 1, 2, 3]));
        self.items(list, len, roll);
    }

    fn items<T: Default>(
        &mut self,
        list: &mut Vec<T>,
        len: usize,
        roll: impl Fn(&mut Self, &mut T),
    ) {
        // The limit ends a recursive type.
        list.resize_with(if self.depth < 4 { len } else { 0 }, T::default);
        self.depth += 1;
        list.iter_mut().for_each(|item| roll(self, item));
        self.depth -= 1;
    }

    /// Text of up to `max` bytes, with no zero in it.
    pub fn text(&mut self, part: &mut String, max: usize) {
        self.set(part, |dice| {
            let len = if dice.percent(4) { 140 } else { dice.pick(&[0, 0, 1, 2, 5]) };
            let mut text = String::new();
            for _ in 0..len {
                let next = dice.pick(&['a', 'b', 'Z', ' ', '"', '\n', 'é', '世', '🦀', '\u{feff}']);
                if text.len() + next.len_utf8() <= max {
                    text.push(next);
                }
            }
            text
        });
    }
}

/// Rolls each of the listed parts.
macro_rules! roll {
    ($dice:ident: $($part:expr),+) => {{ $($crate::Roll::roll(&mut $part, $dice);)+ }};
}

pub(crate) use roll;

pub trait Float {
    fn nearest(value: f64) -> Self;
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Float for $float {
            fn nearest(value: f64) -> Self {
                value as Self
            }
        }

        impl Roll for $float {
            fn roll(&mut self, dice: &mut Dice) {
                let odd = [-0.0, Self::NAN, Self::INFINITY, Self::MIN, Self::from_bits(1)];
                dice.set(self, |dice| match dice.below(4) {
                    0 => 0.0,
                    1 => dice.pick(&odd),
                    _ => dice.number(-99_999..=99_999) as Self / 7.0,
                });
            }
        }
    )*};
}

floats!(f32, f64);

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Roll for $int {
            fn roll(&mut self, dice: &mut Dice) {
                dice.within(self, Self::MIN.into()..=Self::MAX.into());
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Roll for u128 {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(self, |dice| {
            (Self::from(dice.value::<u64>()) << 64) | Self::from(dice.value::<u64>())
        });
    }
}

impl Roll for i128 {
    fn roll(&mut self, dice: &mut Dice) {
        dice.set(self, |dice| dice.value::<u128>() as Self);
    }
}

impl Roll for bool {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(self, &[false, true]);
    }
}

impl Roll for String {
    fn roll(&mut self, dice: &mut Dice) {
        dice.text(self, 255);
    }
}

impl<T: Roll> Roll for Option<T> {
    fn roll(&mut self, dice: &mut Dice) {
        dice.option(self, |dice, item| item.roll(dice));
    }
}

impl<T: Roll> Roll for Vec<T> {
    fn roll(&mut self, dice: &mut Dice) {
        dice.list(self, |dice, item| item.roll(dice));
    }
}

impl<T: Roll> Roll for Box<T> {
    fn roll(&mut self, dice: &mut Dice) {
        T::roll(self, dice);
    }
}

impl<T: Roll, const N: usize> Roll for [T; N]
where
    Self: Default,
{
    fn roll(&mut self, dice: &mut Dice) {
        self.iter_mut().for_each(|item| item.roll(dice));
    }
}
