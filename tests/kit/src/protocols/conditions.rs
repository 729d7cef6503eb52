//! `when` and `context`.

use flagpack::FlagPack;

use crate::{Dice, Level, Roll, Sides, Tile, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Conditions {
    #[flag(bits = 0..2)]
    pub qos: u8,
    #[flag(bit = 2)]
    pub retain: bool,
    pub level: Level,
    pub sides: Sides,
    pub version: i16,
    #[flag(when = "qos > 0")]
    pub id: Option<u16>,
    #[flag(when = "!retain && version >= -1", default = 7)]
    pub hops: u8,
    #[flag(when = "sides & 0x5")]
    #[wire(align = 2)]
    pub name: String,
    #[flag(when = "level == 3", delta)]
    pub tile: Option<Tile>,
    #[flag(bit = 3, delta)]
    #[wire(context = version)]
    pub save: Save,
    /// Its elements take no bytes while `qos` is 0, so with no `max` a few bytes could ask the
    /// fuzz targets to print millions.
    #[wire(context = qos, max = 10_000)]
    pub marks: Vec<Mark>,
}

impl Roll for Conditions {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.retain, self.level, self.id, self.hops, self.name, self.tile);
        dice.within(&mut self.qos, 0..=3);
        dice.set(&mut self.sides, |dice| Sides::from_bits_retain(dice.value()));
        dice.one_of(&mut self.version, &[i16::MIN, -2, -1, 0, 1, 2, 3, 300]);
        agree(&mut self.id, self.qos > 0);
        agree(&mut self.tile, self.level == Level::High);
        if self.retain || self.version < -1 {
            self.hops = 7;
        }
        if self.sides.bits() & 5 == 0 {
            self.name.clear();
        }
        self.save.roll_under(self.version.into(), dice);
        dice.list(&mut self.marks, |dice, Mark(mark)| {
            mark.roll(dice);
            *mark *= u8::from(self.qos != 0);
        });
    }
}

/// Makes `option` a `Some` exactly if its condition holds.
fn agree<T: Default>(option: &mut Option<T>, holds: bool) {
    *option = holds.then(|| option.take().unwrap_or_default());
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
pub struct Mark(#[flag(when = "context")] pub u8);

/// It reads a `context` that the field around it sets, or else the caller.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Save {
    #[flag(when = "context >= 2")]
    pub mana: u16,
    #[flag(bit = 0, delta)]
    pub items: Vec<Item>,
}

/// Its `Default` cannot be written under an odd `context`, and is still the baseline of a new item.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Item {
    #[flag(bit = 0)]
    pub id: u8,
    #[flag(when = "context & 1")]
    pub wear: Option<u8>,
}

impl Save {
    /// As [`Roll::roll`], for a value that will be written under `context`.
    pub fn roll_under(&mut self, context: i64, dice: &mut Dice) {
        self.mana.roll(dice);
        self.mana *= u16::from(context >= 2);
        dice.list(&mut self.items, |dice, item| {
            roll!(dice: item.id, item.wear);
            agree(&mut item.wear, context & 1 == 1);
        });
    }
}
