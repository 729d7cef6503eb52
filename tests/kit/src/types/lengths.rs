//! Every way to give a length.

use bytes::Bytes;
use flagpack::FlagPack;

use crate::{Dice, Figure, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags_after = height, delta)]
pub struct Lengths {
    pub width: u8,
    pub height: i16,
    #[wire(count = "width * height")]
    pub cells: Vec<u16>,
    #[flag(bit = 0)]
    #[wire(len = u8, max = 6)]
    pub nick: String,
    #[flag(bit = 1)]
    #[wire(len = u16, endian = big)]
    pub scores: Vec<i32>,
    #[flag(bit = 2)]
    #[wire(len = u24)]
    pub blob: Bytes,
    #[flag(bit = 3)]
    #[wire(len = u32)]
    pub names: Vec<String>,
    #[flag(bit = 4)]
    #[wire(len = varint, max = 3)]
    pub rows: Option<Vec<Vec<u8>>>,
    #[flag(bits = 5..=6)]
    #[wire(len = nul, max = 200)]
    pub paths: [String; 2],
    #[flag(bit = 7)]
    #[wire(len = nul)]
    pub route: Vec<u16>,
    #[flag(bit = 8)]
    #[wire(count = "width")]
    pub columns: Option<Vec<bool>>,
    #[flag(bit = 9)]
    #[wire(len = varint)]
    pub figure: Figure,
    pub title: String,
}

impl Roll for Lengths {
    fn roll(&mut self, dice: &mut Dice) {
        dice.within(&mut self.width, 0..=3);
        dice.within(&mut self.height, 0..=2);
        roll!(dice: self.cells, self.scores, self.names, self.rows, self.columns, self.figure, self.title);
        dice.text(&mut self.nick, 6);
        dice.set(&mut self.blob, |dice| dice.value::<Vec<u8>>().into());
        self.paths.iter_mut().for_each(|path| dice.text(path, 200));
        self.route.roll(dice);
        self.route.retain(|&stop| stop != 0);
        self.cells.resize(usize::from(self.width) * self.height as usize, 513);
        if let Some(columns) = &mut self.columns {
            columns.resize(self.width.into(), true);
        }
    }
}

/// It ends in `len = rest`, so it takes all of its input and cannot be streamed.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Message {
    #[wire(len = u16, endian = big, max = 300)]
    pub header: Header,
    #[flag(bit = 0, delta)]
    #[wire(len = varint)]
    pub reply_to: Option<Header>,
    #[wire(len = rest)]
    pub samples: Vec<i16>,
}

impl Roll for Message {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.header, self.reply_to, self.samples);
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Header {
    #[flag(bit = 0)]
    pub id: u16,
    #[flag(bit = 1)]
    #[wire(len = rest)]
    pub topic: String,
}

impl Roll for Header {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.topic);
    }
}
