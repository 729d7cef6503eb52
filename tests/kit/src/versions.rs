//! Three versions of one protocol, each of which can read the others.
//!
//! | Version | Adds |
//! |---|---|
//! | 2 | a first flagged field to the gear, three fields to the player, and a message |
//! | 3 | a field to the gear, the player's eighth and ninth bits, and another message |

use std::collections::BTreeMap;

use flagpack::FlagPack;

use crate::{Dice, Roll, roll};

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(extensible, delta)]
pub struct GearV1 {
    pub weapon: u8,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(extensible, delta)]
pub struct GearV2 {
    pub weapon: u8,
    #[flag(bit = 0)]
    pub shield: u16,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(extensible, delta)]
pub struct GearV3 {
    pub weapon: u8,
    #[flag(bit = 0)]
    pub shield: u16,
    #[flag(bit = 1)]
    pub runes: Vec<u8>,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(extensible, delta)]
pub struct PlayerV1 {
    pub id: u16,
    #[flag(bit = 0)]
    pub x: i32,
    #[flag(bit = 1)]
    pub name: String,
    #[flag(bit = 2, delta)]
    pub gear: GearV1,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(extensible, delta)]
pub struct PlayerV2 {
    pub id: u16,
    #[flag(bit = 0)]
    pub x: i32,
    #[flag(bit = 1)]
    pub name: String,
    #[flag(bit = 2, delta)]
    pub gear: GearV2,
    #[flag(bit = 3)]
    pub is_hidden: bool,
    #[flag(bit = 4)]
    pub target: Option<u16>,
    #[flag(bits = 5..=6)]
    pub team: u8,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(extensible, delta)]
pub struct PlayerV3 {
    pub id: u16,
    #[flag(bit = 0)]
    pub x: i32,
    #[flag(bit = 1)]
    pub name: String,
    #[flag(bit = 2, delta)]
    pub gear: GearV3,
    #[flag(bit = 3)]
    pub is_hidden: bool,
    #[flag(bit = 4)]
    pub target: Option<u16>,
    #[flag(bits = 5..=6)]
    pub team: u8,
    #[flag(bit = 7, transient)]
    pub sound: u8,
    #[flag(bit = 8)]
    pub guild: String,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(size = varint, delta)]
pub enum MessageV1 {
    #[default]
    Ping,
    Join(#[flag(delta)] PlayerV1),
    #[flagpack(other)]
    Unknown(u8),
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(size = varint, delta)]
pub enum MessageV2 {
    #[default]
    Ping,
    Join(#[flag(delta)] PlayerV2),
    Chat(#[flag(bit = 0)] String),
    #[flagpack(other)]
    Unknown(u8),
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(size = varint, delta)]
pub enum MessageV3 {
    #[default]
    Ping,
    Join(#[flag(delta)] PlayerV3),
    Chat(#[flag(bit = 0)] String),
    Trade(#[flag(bit = 0, delta)] GearV3),
    #[flagpack(other)]
    Unknown(u8),
}

/// Declares a room, which never changes itself, for each version of what it holds.
macro_rules! rooms {
    ($($room:ident: $player:ty, $message:ty;)*) => {$(
        #[derive(FlagPack, Clone, Debug, Default, PartialEq)]
        #[flagpack(delta)]
        pub struct $room {
            #[flag(bit = 0, delta)]
            pub queue: Vec<$player>,
            #[flag(bit = 1, delta)]
            pub seats: BTreeMap<u8, $player>,
            #[flag(bit = 2, delta)]
            pub log: Vec<$message>,
            #[flag(bit = 3)]
            pub pinned: BTreeMap<u8, $message>,
            /// It is misread if anything before it is skipped wrongly.
            pub tick: u16,
        }

        impl Roll for $room {
            fn roll(&mut self, dice: &mut Dice) {
                roll!(dice: self.queue, self.log, self.tick);
                dice.map(&mut self.seats, |dice, player| player.roll(dice));
                dice.map(&mut self.pinned, |dice, message| message.roll(dice));
            }
        }
    )*};
}

rooms! {
    RoomV1: PlayerV1, MessageV1;
    RoomV2: PlayerV2, MessageV2;
    RoomV3: PlayerV3, MessageV3;
}

/// A tag that no version has.
const FUTURE_TAG: u8 = 200;

impl Roll for GearV3 {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.weapon, self.shield, self.runes);
    }
}

impl Roll for PlayerV1 {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.x, self.name, self.gear.weapon);
    }
}

impl Roll for PlayerV2 {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.x, self.name, self.gear.weapon, self.gear.shield);
        roll!(dice: self.is_hidden, self.target);
        dice.within(&mut self.team, 0..=3);
    }
}

impl Roll for PlayerV3 {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.x, self.name, self.gear, self.is_hidden, self.target);
        roll!(dice: self.sound, self.guild);
        dice.within(&mut self.team, 0..=3);
    }
}

impl Roll for MessageV1 {
    fn roll(&mut self, dice: &mut Dice) {
        let join = Self::Join(PlayerV1::default());
        dice.one_of(self, &[Self::Ping, join, Self::Unknown(FUTURE_TAG)]);
        if let Self::Join(player) = self {
            player.roll(dice);
        }
    }
}

impl Roll for MessageV2 {
    fn roll(&mut self, dice: &mut Dice) {
        let (join, chat) = (Self::Join(PlayerV2::default()), Self::Chat(String::new()));
        dice.one_of(self, &[Self::Ping, join, chat, Self::Unknown(FUTURE_TAG)]);
        match self {
            Self::Ping | Self::Unknown(_) => {}
            Self::Join(player) => player.roll(dice),
            Self::Chat(text) => text.roll(dice),
        }
    }
}

impl Roll for MessageV3 {
    fn roll(&mut self, dice: &mut Dice) {
        let (join, chat) = (Self::Join(PlayerV3::default()), Self::Chat(String::new()));
        let trade = Self::Trade(GearV3::default());
        dice.one_of(self, &[Self::Ping, join, chat, trade, Self::Unknown(FUTURE_TAG)]);
        match self {
            Self::Ping | Self::Unknown(_) => {}
            Self::Join(player) => player.roll(dice),
            Self::Chat(text) => text.roll(dice),
            Self::Trade(gear) => gear.roll(dice),
        }
    }
}
