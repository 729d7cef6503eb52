//! What only Rust can read: codecs written by hand, and more than 64 bits.

use std::time::Duration;

use flagpack::{Decode, Encode, Fail, FlagPack, Sink, Source, Value};

use crate::{Dice, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Wide {
    #[flag(bit = 127)]
    #[wire(endian = big)]
    pub id: u128,
    #[flag(bit = 0)]
    #[wire(as = varint)]
    pub balance: i128,
    #[flag(bit = 1, narrow = i64)]
    pub offset: i128,
    #[flag(bits = 20..120)]
    pub mask: u128,
    #[flag(delta)]
    pub sparse: Sparse,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = varint, delta)]
pub struct Sparse {
    #[flag(bits = [0, 64, 127])]
    pub values: [u8; 3],
}

impl Roll for Wide {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.balance, self.offset, self.sparse.values);
        dice.set(&mut self.mask, |dice| dice.value::<u128>() >> 28);
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Custom {
    pub minute: Bcd,
    #[flag(bit = 0)]
    pub laps: Vec<Bcd>,
    #[flag(bit = 1)]
    #[wire(with = Millis)]
    pub delay: Duration,
    #[flag(bits = 2..=3)]
    #[wire(with = Millis)]
    pub timers: [Option<Duration>; 2],
}

impl Roll for Custom {
    fn roll(&mut self, dice: &mut Dice) {
        let millis = |dice: &mut Dice, time: &mut Duration| {
            dice.set(time, |dice| {
                Duration::from_micros(
                    u64::from(dice.value::<u16>()) * 1000 + u64::from(dice.loses()),
                )
            });
        };
        dice.within(&mut self.minute.0, 0..=99);
        dice.list(&mut self.laps, |dice, lap| dice.within(&mut lap.0, 0..=99));
        millis(dice, &mut self.delay);
        self.timers.iter_mut().for_each(|timer| dice.option(timer, millis));
    }
}

/// Two decimal digits, one to a nibble.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bcd(pub u8);

impl Encode for Bcd {
    type Kind = Value;
    const MAX_LEN: Option<usize> = Some(1);

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        match self.0 {
            0..=99 => sink.put(&[self.0 + self.0 / 10 * 6]),
            _ => Err(sink.invalid("over 99")),
        }
    }
}

impl<'de> Decode<'de> for Bcd {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        match source.array()? {
            [byte @ ..0xa0] if byte % 16 < 10 => Ok(Self(byte - byte / 16 * 6)),
            _ => Err(source.invalid("not decimal")),
        }
    }
}

/// A `Duration` as a big-endian `u16` of whole milliseconds.
pub enum Millis {}

impl Encode<Millis> for Duration {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        let millis = u16::try_from(self.as_millis()).map_err(|_| sink.invalid("too long"))?;
        sink.put(&millis.to_be_bytes())
    }
}

impl<'de> Decode<'de, Millis> for Duration {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        Ok(Self::from_millis(u16::from_be_bytes(source.array()?).into()))
    }
}
