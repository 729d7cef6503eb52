//! `uvarint` and `escape`.

use flagpack::FlagPack;

use crate::{Dice, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Codings {
    #[wire(as = uvarint)]
    pub protocol: i32,
    #[flag(bit = 0)]
    #[wire(as = uvarint)]
    pub small: [i8; 2],
    #[flag(bit = 1)]
    #[wire(as = uvarint)]
    pub long: i64,
    #[flag(bit = 2)]
    #[wire(as = uvarint)]
    pub ports: Vec<u16>,
    #[flag(bit = 3)]
    #[wire(as = uvarint, scale = 0.25)]
    pub depth: f32,
    #[flag(bit = 4)]
    #[wire(as = escape(254 => u24))]
    pub short: u32,
    #[flag(bit = 5)]
    #[wire(as = escape(126 => u16, 127 => u64), endian = big)]
    pub frame: i64,
    #[flag(bit = 6)]
    #[wire(as = escape(1 => u8, 9 => u16, 200 => u24, 255 => u32))]
    pub ladder: Option<u32>,
    #[flag(bit = 7)]
    #[wire(len = escape(3 => u16))]
    pub text: String,
    pub opcode: Opcode,
}

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq)]
#[flagpack(tag = uvarint)]
#[repr(i32)]
pub enum Opcode {
    Close = -1,
    #[default]
    Hello,
    Data = 200,
}

impl Roll for Codings {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.protocol, self.small, self.long, self.ports, self.ladder, self.text);
        dice.scaled(&mut self.depth, 0.25, 0..=1 << 20);
        dice.one_of(&mut self.short, &[0, 1, 253, 254, 255, 256, (1 << 24) - 1]);
        dice.one_of(&mut self.frame, &[0, 125, 126, 127, 65_535, 65_536, i64::MAX]);
        dice.one_of(&mut self.opcode, &[Opcode::Close, Opcode::Hello, Opcode::Data]);
    }
}
