//! The keys for worlds: compact numbers, rotations, differences, masks and the deltas of maps.

use std::collections::{BTreeMap, BTreeSet};

use flagpack::FlagPack;
use glam::{IVec2, Quat, Vec3};

use crate::{Dice, Roll};

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Adjusted {
    #[wire(as = u8, offset = -40)]
    degrees: i8,
    #[wire(as = i8, clamp)]
    capped: i32,
    #[wire(as = u40, endian = big)]
    wide: u64,
    #[wire(as = i56, offset = 5)]
    signed: i64,
    #[wire(as = u16, scale = 0.1, offset = -273.15, clamp)]
    kelvin: f32,
    #[wire(as = varint, scale = 0.5, clamp)]
    huge: f64,
    #[wire(as = u8, offset = -1, none = 255)]
    slot: Option<i16>,
    #[flag(bit, default = 2000)]
    #[wire(as = u8, offset = 1900, clamp)]
    year: u16,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta, flags = u40)]
pub struct InWord {
    #[flag(bits = 0..3)]
    lean: i8,
    #[flag(bits = [9, 3, 4])]
    #[wire(offset = -2, clamp)]
    level: i16,
    #[flag(bits = 10..17)]
    #[wire(scale = 0.25)]
    pitch: f32,
    #[flag(bits = 28..40)]
    #[wire(scale = 0.3, offset = -1.0, clamp)]
    fuel: f64,
    #[flag(bits = 5..8, relative)]
    #[wire(as = i16, scale = 0.5)]
    at: Vec3,
    #[flag(bits = [17, 19], present_if = "> 0", lossy)]
    cell: IVec2,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Motion {
    #[flag(relative)]
    tick: u8,
    #[wire(smallest_three = 10)]
    facing: Quat,
    #[flag(bit)]
    #[wire(smallest_three = 20, endian = big)]
    fine: Quat,
    #[flag(bit)]
    #[wire(smallest_three = 4)]
    coarse: Option<[f32; 4]>,
    #[flag(bit, relative)]
    #[wire(as = u8, scale = 1.40625, wrap)]
    yaw: f32,
    #[flag(bit, relative)]
    #[wire(as = i24, scale = 0.125)]
    at: Vec3,
    #[flag(bit, relative)]
    ammo: [Option<i16>; 2],
    #[flag(bit, relative)]
    #[wire(as = u8, offset = -3, clamp)]
    level: i32,
    #[flag(bit, relative)]
    money: i64,
}

/// A small entity, with an event in it.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Unit {
    #[flag(bit, relative)]
    pub x: i16,
    #[flag(bit)]
    #[wire(max = 200)]
    pub name: String,
    #[flag(bit, transient)]
    pub sound: u8,
}

impl Roll for Unit {
    fn roll(&mut self, dice: &mut Dice) {
        self.x.roll(dice);
        dice.text(&mut self.name, 20);
        self.sound = dice.pick(&[0, 0, 0, 0, 7]);
    }
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Masks {
    #[wire(mask = u8)]
    lit: [bool; 11],
    #[flag(relative, default = -1)]
    #[wire(mask = u24, endian = big)]
    stats: [i16; 25],
    #[flag(present_if = "> 3", lossy)]
    #[wire(mask = u8, len = u8, max = 20)]
    bytes: Vec<u8>,
    #[flag(bit)]
    #[wire(mask = u64)]
    names: [Option<String>; 3],
    #[flag(bit, delta)]
    #[wire(mask = u16)]
    units: Vec<Unit>,
}

#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub struct MapDeltas {
    #[flag(delta)]
    units: BTreeMap<u8, Unit>,
    #[flag(bit, delta)]
    #[wire(max = 12)]
    seen: BTreeSet<i8>,
    #[flag(bit, delta)]
    #[wire(len = u8)]
    cells: BTreeMap<(bool, u8), Option<u8>>,
    #[flag(bit, delta)]
    nested: BTreeMap<String, BTreeMap<u8, u8>>,
}

/// It has entries, since damage seldom makes many.
impl Default for MapDeltas {
    fn default() -> Self {
        Self {
            units: (0..10).map(|i| (i * 9, Unit { x: i.into(), ..Unit::default() })).collect(),
            seen: [-3, 0, 50].into(),
            cells: [((false, 9), None), ((true, 1), Some(2))].into(),
            nested: [("a".into(), [(1, 2), (30, 4)].into())].into(),
        }
    }
}
