//! Every kind of word, and every way to take a place in one.

use flagpack::FlagPack;

use crate::{Dice, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u32, delta)]
pub struct Tile {
    #[flag(bits = 0..=3)]
    pub blocked: u8,
    #[flag(bit = 4)]
    pub mailbox: bool,
    #[flag(bits = 5..=7, present_if = "> 0")]
    pub graphics: [i16; 3],
    #[flag(bits = 11..13, present_if = "!= -1")]
    pub lights: [[i32; 2]; 2],
    #[flag(bit = 31, present_if = ".map > 0")]
    pub exit: Exit,
}

impl Roll for Tile {
    fn roll(&mut self, dice: &mut Dice) {
        dice.within(&mut self.blocked, 0..=15);
        roll!(dice: self.mailbox, self.exit);
        self.graphics.iter_mut().for_each(|graphic| dice.within(graphic, 0..=32_767));
        for light in &mut self.lights {
            dice.set(light, |dice| if dice.percent(50) { [-1; 2] } else { dice.value() });
        }
        if self.exit.map <= 0 {
            self.exit = Exit::default();
        }
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta, endian = little)]
pub struct Exit {
    pub map: i16,
    pub x: u8,
}

impl Roll for Exit {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.map, self.x);
    }
}

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq)]
pub enum Level {
    #[default]
    Low,
    Middle,
    High = 3,
}

impl Roll for Level {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(self, &[Self::Low, Self::Middle, Self::High]);
    }
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
#[repr(u8)]
pub enum Figure {
    #[default]
    Point,
    Circle(u16) = 2,
    Label {
        #[flag(bit = 0)]
        size: u8,
        #[flag(bit = 1)]
        text: String,
    } = 5,
}

impl Roll for Figure {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(
            self,
            &[Self::Point, Self::Circle(0), Self::Label { size: 0, text: String::new() }],
        );
        match self {
            Self::Point => {}
            Self::Circle(radius) => radius.roll(dice),
            Self::Label { size, text } => roll!(dice: *size, *text),
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Sides: u8 {
        const NORTH = 1;
        const EAST = 2;
        const SOUTH = 4;
    }
}

flagpack::impl_bitflags!(Sides);

/// Values inside a varint word, and `inverted` and `shared` bits.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = varint, delta)]
pub struct Packed {
    #[flag(bits = [9, 0, 40])]
    pub scattered: u8,
    #[flag(bits = 1..=2)]
    pub level: Level,
    #[flag(bit = 3, inverted)]
    pub visible: bool,
    #[flag(bit = 4, inverted)]
    pub speed: Option<u16>,
    #[flag(bits = [5, 6, 20])]
    pub figure: Figure,
    #[flag(bit = 7, shared)]
    pub user: Option<String>,
    #[flag(bit = 8, shared)]
    pub x: i16,
    #[flag(bit = 7, shared)]
    pub known: bool,
    #[flag(bit = 7, shared)]
    pub rank: u8,
    #[flag(bit = 8, shared, default = 7)]
    pub y: i16,
    #[flag(bits = 10..=13)]
    pub walls: Sides,
    #[flag(bit = 14)]
    pub doors: Sides,
    #[flag(bits = [16, 15])]
    pub switches: [bool; 2],
    #[flag(bits = 32..34, inverted)]
    pub slots: [Option<u8>; 2],
    #[flag(bit = 17, shared)]
    pub low: Option<u8>,
    #[flag(bit = 17, shared)]
    pub high: Option<i32>,
}

impl Roll for Packed {
    fn roll(&mut self, dice: &mut Dice) {
        dice.within(&mut self.scattered, 0..=7);
        roll!(dice: self.level, self.visible, self.speed, self.figure, self.user, self.rank);
        roll!(dice: self.x, self.switches, self.slots, self.low, self.high);
        dice.one_of(&mut self.y, &[7, 7, 0, -300]);
        dice.set(&mut self.walls, |dice| Sides::from_bits_retain(dice.value::<u8>() % 16));
        dice.set(&mut self.doors, |dice| Sides::from_bits_retain(dice.value()));
        self.known = self.user.is_some();
        self.rank *= u8::from(self.known);
        self.high = self.low.map(|_| self.high.unwrap_or(-1));
    }
}

/// A word that grows, and `narrow` integers.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u32, extend = [0, 15, 23], always = [7], magic = b"E\xff", flags_after = id, delta)]
pub struct Entity {
    pub id: u8,
    #[flag(bit = 14, narrow = u8)]
    pub number: u16,
    #[flag(bit = 1, narrow = i8, inverted)]
    #[wire(as = i24, endian = big)]
    pub offset: i32,
    #[flag(bits = [2, 16], narrow = u16)]
    pub counters: [u32; 2],
    #[flag(bit = 3, inverted, default = 255)]
    pub alpha: u8,
    #[flag(bit = 9, transient)]
    pub sound: u16,
    #[flag(bit = 17, transient)]
    pub hit: Option<u8>,
    #[flag(bit = 4, transient)]
    pub fired: bool,
    #[flag(bit = 24)]
    pub frame: u8,
}

impl Roll for Entity {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.number, self.counters, self.alpha, self.sound, self.hit);
        roll!(dice: self.fired, self.frame);
        dice.within(&mut self.offset, -(1 << 23)..=(1 << 23) - 1);
    }
}

pub const FLOOR: i32 = -10;

/// Each operator of `present_if`, with defaults, `lossy` and `skip`.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u24, endian = big, always = [23, 12], delta)]
pub struct Rules {
    #[flag(bit = 0, present_if = "> 0", lossy)]
    pub positive: i8,
    #[flag(bit = 1, present_if = ">= FLOOR", default = -99)]
    pub height: i32,
    #[flag(bit = 2, present_if = "< 0.0", lossy)]
    pub debt: f32,
    #[flag(bit = 3, present_if = "<= 5", default = 9)]
    pub lives: u8,
    #[flag(bit = 4, present_if = "== 3", lossy)]
    pub three: u16,
    #[flag(bit = 8, present_if = ".exit.map != 0", lossy)]
    pub door: Door,
    #[flag(bit = 9, present_if = "> 0", lossy)]
    pub any: [i8; 3],
    #[flag(bit = 10, default = "guest")]
    pub name: String,
    #[flag(bit = 16, default = Level::High)]
    pub level: Level,
    #[flag(bits = 17..=18, default = 1.5)]
    pub gains: [f64; 2],
    #[wire(skip)]
    pub cache: u32,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
pub struct Door {
    pub exit: Exit,
    pub locked: bool,
}

impl Roll for Rules {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.positive, self.debt, self.door.exit, self.door.locked, self.any);
        roll!(dice: self.level, self.cache);
        dice.one_of(&mut self.height, &[-99, -99, FLOOR, 0, 70_000]);
        dice.one_of(&mut self.lives, &[9, 9, 5, 0]);
        dice.within(&mut self.three, 0..=3);
        dice.one_of(&mut self.name, &["guest".into(), String::new(), "guests".into()]);
        self.gains.iter_mut().for_each(|gain| dice.one_of(gain, &[1.5, 1.5, 0.0, -2.25]));
        if dice.loses() {
            return;
        }
        self.positive = self.positive.max(0);
        self.debt = if self.debt < 0.0 { self.debt } else { 0.0 };
        self.three = self.three / 3 * 3;
        self.cache = 0;
        if self.door.exit.map == 0 {
            self.door = Door::default();
        }
        if self.any.iter().all(|&element| element <= 0) {
            self.any = [0; 3];
        }
    }
}
