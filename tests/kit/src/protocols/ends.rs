//! `len = N`, `until`, `count` from the word, `mask` on a map, and `align`.

use std::collections::{BTreeMap, BTreeSet};

use flagpack::FlagPack;

use crate::{Dice, Entity, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Ends {
    #[flag(bits = 0..2)]
    pub sources: u8,
    #[wire(count = "sources")]
    pub ids: Vec<u16>,
    #[wire(len = 6)]
    pub name: String,
    #[flag(bit = 2)]
    #[wire(len = 3)]
    pub code: Vec<u8>,
    #[flag(bit = 3)]
    #[wire(until = b"\r\n")]
    pub line: String,
    #[flag(bit = 4)]
    #[wire(until = b"\xff", max = 3)]
    pub slots: Vec<u16>,
    #[flag(bit = 5, delta)]
    #[wire(until = b"\0\0")]
    pub entities: Vec<Entity>,
    pub rows: u8,
    #[flag(bit = 6)]
    #[wire(count = "sources * rows")]
    pub grid: Option<Vec<u8>>,
}

impl Roll for Ends {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.ids, self.code, self.slots, self.entities, self.grid);
        dice.within(&mut self.sources, 0..=3);
        dice.within(&mut self.rows, 0..=2);
        dice.text(&mut self.name, 6);
        dice.one_of(&mut self.line, &["", "GET /", "\r", "\n\r", "é\r\r"].map(String::from));
        self.code.retain(|&byte| byte != 0);
        self.slots.retain(|slot| slot % 256 != 255);
        self.ids.resize(self.sources.into(), 513);
        if let Some(grid) = &mut self.grid {
            grid.resize((self.sources * self.rows).into(), 7);
        }
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct MaskedMaps {
    #[wire(mask = u32, len = u8)]
    pub fields: BTreeMap<u8, u32>,
    #[flag(bit = 0)]
    #[wire(mask = u8, max = 32)]
    pub seen: BTreeSet<u8>,
    #[flag(bit = 1, delta)]
    #[wire(mask = u24, endian = big)]
    pub entities: BTreeMap<u8, Entity>,
}

impl Roll for MaskedMaps {
    fn roll(&mut self, dice: &mut Dice) {
        dice.map(&mut self.fields, |dice, field| field.roll(dice));
        self.seen.roll(dice);
        dice.map(&mut self.entities, |dice, entity| entity.roll(dice));
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(magic = b"A", delta)]
pub struct Aligned {
    #[flag(bit = 0)]
    #[wire(align = 8)]
    pub time: i64,
    #[flag(bit = 1)]
    pub rate: u8,
    #[flag(bit = 2, inverted)]
    #[wire(align = 2)]
    pub channel: Option<u16>,
    #[flag(bit = 3)]
    pub noise: u8,
    #[flag(bits = 4..6)]
    #[wire(align = 4)]
    pub antennas: [u8; 2],
    /// It is aligned from its own first byte, wherever that falls.
    pub label: Padded,
    #[wire(align = 4)]
    pub end: (),
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
pub struct Padded(pub String, #[wire(align = 4)] pub u8);

impl Roll for Aligned {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.time, self.rate, self.channel, self.noise, self.antennas);
        roll!(dice: self.label.0, self.label.1);
    }
}
