//! Every way to write a number.

use flagpack::FlagPack;
use glam::{I16Vec2, Quat, Vec2, Vec3};

use crate::{Dice, Exit, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u48, endian = big, delta)]
pub struct Numbers {
    pub plain: (i8, u32, i64),
    pub truth: bool,
    pub maybe: Option<Option<i16>>,
    #[flag(bit = 0)]
    pub single: f32,
    #[flag(bit = 47)]
    #[wire(endian = little)]
    pub double: f64,
    #[flag(bit = 1)]
    #[wire(as = u24)]
    pub colour: u32,
    #[flag(bit = 2)]
    #[wire(as = i48, endian = little)]
    pub time: i64,
    #[flag(bit = 3)]
    #[wire(as = u48)]
    pub address: u64,
    #[flag(bit = 4)]
    #[wire(as = varint)]
    pub count: u32,
    #[flag(bit = 5)]
    #[wire(as = varint)]
    pub changes: Vec<i64>,
    #[flag(bits = 6..=7)]
    #[wire(as = i8)]
    pub small: [Option<u16>; 2],
    #[flag(bit = 8)]
    #[wire(as = u32)]
    pub widened: i8,
    #[flag(bit = 9)]
    #[wire(as = u16)]
    pub index: usize,
    /// A derived type keeps its own byte order.
    #[flag(bit = 10)]
    pub exit: Exit,
    #[flag(bit = 11)]
    pub cell: I16Vec2,
    #[flag(bit = 12)]
    pub uv: Vec2,
    #[flag(bits = 13..=45)]
    pub ticks: u64,
}

impl Roll for Numbers {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.plain.0, self.plain.1, self.plain.2, self.truth, self.maybe, self.single);
        roll!(dice: self.double, self.count, self.changes, self.exit);
        roll!(dice: self.cell.x, self.cell.y, self.uv.x, self.uv.y);
        dice.within(&mut self.colour, 0..=(1 << 24) - 1);
        dice.within(&mut self.time, -(1 << 47)..=(1 << 47) - 1);
        dice.within(&mut self.address, 0..=(1 << 48) - 1);
        dice.within(&mut self.widened, 0..=127);
        dice.within(&mut self.index, 0..=65_535);
        dice.within(&mut self.ticks, 0..=(1 << 33) - 1);
        for small in &mut self.small {
            dice.option(small, |dice, small| dice.within(small, 0..=127));
        }
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Scaled {
    #[wire(as = i16, scale = 0.01)]
    pub heat: f32,
    #[flag(bits = 0..=1)]
    #[wire(as = i16, scale = 0.125, round = trunc)]
    pub origin: [f32; 2],
    #[flag(bit = 2)]
    #[wire(as = u8, scale = 1.40625, wrap)]
    pub yaw: f32,
    #[flag(bit = 3)]
    #[wire(as = i8, scale = 360.0 / 256.0, round = trunc, wrap)]
    pub pitch: f32,
    #[flag(bit = 4)]
    #[wire(as = varint, scale = 0.001)]
    pub money: f64,
    #[flag(bits = 5..=6)]
    #[wire(as = u24, scale = 0.1, endian = big)]
    pub ranges: [Option<f64>; 2],
    #[flag(bit = 7)]
    #[wire(as = u8, scale = 0.5)]
    pub samples: Vec<f32>,
    #[flag(bit = 8, present_if = "> 1.0", lossy)]
    #[wire(as = i16, scale = 0.25)]
    pub boost: f32,
    #[flag(bit = 9)]
    #[wire(as = i16, scale = 0.0625)]
    pub position: Vec3,
    /// Its default is the identity.
    #[flag(bit = 10)]
    #[wire(as = i8, scale = 1.0 / 64.0)]
    pub rotation: Quat,
}

impl Roll for Scaled {
    fn roll(&mut self, dice: &mut Dice) {
        const I16: std::ops::RangeInclusive<i128> = -32_768..=32_767;
        dice.scaled(&mut self.heat, 0.01, I16);
        self.origin.iter_mut().for_each(|axis| dice.scaled(axis, 0.125, I16));
        let turns = dice.loses();
        dice.scaled(&mut self.yaw, 1.40625, if turns { -999..=999 } else { 0..=255 });
        dice.scaled(&mut self.pitch, 1.40625, if turns { -999..=999 } else { -128..=127 });
        dice.scaled(&mut self.money, 0.001, -(1 << 40)..=1 << 40);
        for range in &mut self.ranges {
            dice.option(range, |dice, range| dice.scaled(range, 0.1, 0..=(1 << 24) - 1));
        }
        dice.list(&mut self.samples, |dice, sample| dice.scaled(sample, 0.5, 0..=255));
        dice.scaled(&mut self.boost, 0.25, -2..=9);
        if self.boost <= 1.0 && !dice.loses() {
            self.boost = 0.0;
        }
        self.position.as_mut().iter_mut().for_each(|axis| dice.scaled(axis, 0.0625, I16));
        dice.set(&mut self.rotation, |dice| {
            let mut parts = [0.0, 0.0, 0.0, 1.0];
            if dice.percent(60) {
                parts.iter_mut().for_each(|part| dice.scaled(part, 1.0 / 64.0, -64..=64));
            }
            Quat::from_array(parts)
        });
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Unsigned64 {
    pub id: u64,
    #[flag(bit = 63)]
    #[wire(as = varint)]
    pub total: u64,
    #[flag(bit = 0, narrow = u32)]
    pub offset: u64,
    #[flag(bit = 1, present_if = "> 9223372036854775807")]
    pub high: u64,
}

impl Roll for Unsigned64 {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.total, self.offset);
        dice.one_of(&mut self.high, &[0, 1 << 63, u64::MAX]);
    }
}
