//! Types that hold their own size, `other` variants, and trailing options.

use flagpack::FlagPack;

use crate::{Dice, Exit, Roll, roll};

/// Its size and its word follow the same field.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(magic = b"V", size = escape(20 => u16), size_after = version, flags_after = version, delta)]
pub struct Envelope {
    pub version: u8,
    #[flag(bit = 0, delta)]
    pub atom: Atom,
    #[flag(bit = 1, delta)]
    pub controls: Vec<Control>,
    #[wire(len = rest)]
    pub note: String,
}

impl Roll for Envelope {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.version, self.atom, self.controls, self.note);
    }
}

/// A size before the tag, which counts itself. An unknown variant keeps its bytes.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(size = u24, size_counts = all, endian = big, delta)]
#[repr(u16)]
pub enum Atom {
    #[default]
    Free = 1,
    Track {
        #[flag(bit = 0)]
        id: u8,
        #[flag(bit = 1)]
        #[wire(align = 4)]
        duration: u32,
    } = 0x0203,
    Group(#[wire(len = rest)] Vec<Atom>) = 4,
    #[flagpack(other)]
    Unknown(u16, #[wire(len = rest)] Vec<u8>),
}

impl Roll for Atom {
    fn roll(&mut self, dice: &mut Dice) {
        let (track, group) = (Self::Track { id: 0, duration: 0 }, Self::Group(Vec::new()));
        dice.one_of(self, &[Self::Free, track, group, Self::Unknown(0, Vec::new())]);
        match self {
            Self::Free => {}
            Self::Track { id, duration } => roll!(dice: *id, *duration),
            Self::Group(atoms) => atoms.roll(dice),
            Self::Unknown(tag, bytes) => {
                // 5 is the variant's own discriminant, which means nothing.
                dice.one_of(tag, &[0, 5, 0x0302, u16::MAX]);
                bytes.roll(dice);
            }
        }
    }
}

/// A size after the tag. An unknown variant is skipped.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(size = varint, size_after = tag, delta)]
pub enum Control {
    #[default]
    Ping,
    Say(#[flag(bit = 0)] u16, #[flag(bit = 1)] String),
    Greet(Handshake),
    #[flagpack(other)]
    Unknown(u8),
}

impl Roll for Control {
    fn roll(&mut self, dice: &mut Dice) {
        let (say, greet) = (Self::Say(0, String::new()), Self::Greet(Handshake::default()));
        dice.one_of(self, &[Self::Ping, say, greet, Self::Unknown(3), Self::Unknown(255)]);
        match self {
            Self::Ping | Self::Unknown(_) => {}
            Self::Say(to, text) => roll!(dice: *to, *text),
            Self::Greet(handshake) => handshake.roll(dice),
        }
    }
}

/// It may stop after any field but the word, so it cannot be streamed.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(delta)]
pub struct Handshake {
    #[flag(bit = 0)]
    pub id: u16,
    #[wire(len = rest, as = u24)]
    pub reason: Option<u32>,
    #[wire(len = rest)]
    pub exit: Option<Exit>,
}

impl Roll for Handshake {
    fn roll(&mut self, dice: &mut Dice) {
        roll!(dice: self.id, self.exit);
        dice.option(&mut self.reason, |dice, reason| dice.within(reason, 0..=(1 << 24) - 1));
        self.exit.take_if(|_| self.reason.is_none());
    }
}
