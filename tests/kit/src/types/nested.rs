//! Types inside types: opcodes, generics, recursion and nested deltas.

use flagpack::FlagPack;

use crate::{Dice, Entity, Exit, Figure, Level, Roll, Rules, Scaled, Tile, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(tag = u16, flags = u16, endian = big, magic = b"C", delta)]
#[repr(u32)]
pub enum Command {
    #[default]
    Ping = 1,
    Move(i16, #[flag(bit = 9)] Option<u32>) = 0x0102,
    #[flagpack(flags = u8, endian = little, magic = b"say", always = [7], flags_after = to)]
    Say {
        to: u16,
        #[flag(bit = 0)]
        #[wire(len = u16)]
        text: String,
    },
    Turn(Turn) = 0xffff,
}

impl Roll for Command {
    fn roll(&mut self, dice: &mut Dice) {
        let say = Self::Say { to: 0, text: String::new() };
        dice.one_of(self, &[Self::Ping, Self::Move(0, None), say, Self::Turn(Turn::Ahead)]);
        match self {
            Self::Ping => {}
            Self::Move(steps, target) => roll!(dice: *steps, *target),
            Self::Say { to, text } => roll!(dice: *to, *text),
            Self::Turn(turn) => dice.one_of(turn, &[Turn::Left, Turn::Ahead, Turn::Around]),
        }
    }
}

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq)]
#[flagpack(tag = varint)]
#[repr(i16)]
pub enum Turn {
    Left = -1,
    #[default]
    Ahead,
    Around = 180,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Pair<T>(#[flag(bit = 0)] pub T, #[flag(bit = 1)] pub Option<T>);

impl<T: Roll> Roll for Pair<T> {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.0, self.1);
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct World {
    pub tick: u32,
    #[flag(delta)]
    pub score: Pair<u16>,
    #[flag(bit = 0, delta)]
    pub entities: Vec<Entity>,
    #[flag(bit = 1, delta)]
    pub camera: Option<Scaled>,
    #[flag(bits = 2..=3, delta)]
    pub tiles: [Tile; 2],
    #[flag(bit = 4, delta)]
    pub cursor: Figure,
    #[flag(bit = 5, delta)]
    pub rules: Option<Box<Rules>>,
    #[flag(bit = 6, delta)]
    #[wire(len = u8)]
    pub queues: [Vec<Command>; 2],
    #[flag(bit = 7)]
    pub portals: Pair<Exit>,
    #[flag(bit = 8, transient)]
    pub events: Vec<(Level, u8)>,
}

impl Roll for World {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.tick, self.score, self.entities, self.camera, self.tiles, self.cursor);
        roll!(dice: self.rules, self.queues, self.portals);
        dice.list(&mut self.events, |dice, event| roll!(dice: event.0, event.1));
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Tree {
    #[flag(bit = 0)]
    pub value: i32,
    #[flag(bit = 1, delta)]
    pub children: Vec<Tree>,
    #[flag(bit = 2)]
    pub next: Option<Box<Tree>>,
}

impl Roll for Tree {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.value, self.children, self.next);
    }
}
