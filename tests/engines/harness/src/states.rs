//! Types whose `Default` matters, since a sender and a receiver start from it.

use bitflags::bitflags;
use flagpack::FlagPack;
use flagpack_test_kit::{Dice, Roll};

/// Its `Default` has no health, where an absent field means full health.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Player {
    #[flag(bit = 0, default = 100)]
    hp: u8,
    #[flag(bit = 1)]
    x: i16,
}

impl Roll for Player {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(&mut self.hp, &[0, 1, 100, 255]);
        self.x.roll(dice);
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Abilities: u32 {
        const JUMP = 1;
        const DOUBLE_JUMP = 2;
        const FLY = 1 << 31;
        const AIRBORNE = Self::JUMP.bits() | Self::DOUBLE_JUMP.bits() | Self::FLY.bits();
    }
}

flagpack::impl_bitflags!(Abilities);

/// Its `Default` owns memory, in lists, strings and a variant.
#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub struct Lobby {
    #[flag(bit = 0)]
    title: String,
    #[flag(bit = 1, delta)]
    seats: Vec<Seat>,
    #[flag(bit = 2, delta)]
    phase: Phase,
    #[flag(bit = 3)]
    password: Option<Vec<u8>>,
    #[flag(bit = 4, transient)]
    chat: Vec<String>,
}

impl Default for Lobby {
    fn default() -> Self {
        let host = Seat { name: "host".into(), abilities: Abilities::FLY, ..Seat::default() };
        Self {
            title: "Café \"世界\"\n".into(),
            seats: vec![host, Seat::default()],
            phase: Phase::Voting { maps: vec!["dm1".into(), String::new()] },
            password: Some(vec![0, 255]),
            chat: vec!["welcome".into()],
        }
    }
}

impl Roll for Lobby {
    fn roll(&mut self, dice: &mut Dice) {
        self.title.roll(dice);
        self.seats.roll(dice);
        self.phase.roll(dice);
        self.password.roll(dice);
        self.chat.roll(dice);
    }
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Seat {
    #[flag(bit = 0)]
    name: String,
    #[flag(bit = 1)]
    abilities: Abilities,
    #[flag(bit = 2, delta)]
    player: Player,
}

impl Roll for Seat {
    fn roll(&mut self, dice: &mut Dice) {
        self.name.roll(dice);
        let abilities = [Abilities::empty(), Abilities::JUMP, Abilities::FLY, Abilities::AIRBORNE];
        dice.one_of(&mut self.abilities, &abilities);
        self.player.roll(dice);
    }
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub enum Phase {
    #[default]
    Waiting,
    Voting {
        #[flag(bit = 0)]
        maps: Vec<String>,
    },
    Playing(#[flag(bit = 0)] u32),
}

impl Roll for Phase {
    fn roll(&mut self, dice: &mut Dice) {
        dice.one_of(self, &[Self::Waiting, Self::Voting { maps: Vec::new() }, Self::Playing(0)]);
        match self {
            Self::Waiting => {}
            Self::Voting { maps } => maps.roll(dice),
            Self::Playing(tick) => tick.roll(dice),
        }
    }
}

/// Its `Default` does not encode, so a port cannot be given it as bytes.
#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub struct Unborn {
    #[wire(as = u8)]
    team: i16,
    #[flag(bit = 0)]
    #[wire(as = i16, scale = 0.5)]
    x: f32,
    #[flag(bit = 1)]
    #[wire(max = 4)]
    name: String,
}

impl Default for Unborn {
    fn default() -> Self {
        Self { team: -1, x: f32::INFINITY, name: "nobody yet".into() }
    }
}

impl Roll for Unborn {
    fn roll(&mut self, dice: &mut Dice) {
        // Always replaced, so that most states get past the first field.
        self.team = dice.pick(&[0, 1, 255]);
        dice.scaled(&mut self.x, 0.5, -1000..=1000);
        dice.text(&mut self.name, 4);
    }
}

/// No delta can change `target` to -1, so a sender needs the full form. Some values of `callsign`
/// make a delta start with the marker of that form.
#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta, flags_after = callsign)]
pub struct Convoy {
    callsign: [u8; 8],
    #[flag(bit = 0, default = -1)]
    #[wire(as = u8)]
    target: i16,
    #[flag(bit = 1)]
    #[wire(max = 2)]
    cargo: Vec<u16>,
}

impl Roll for Convoy {
    fn roll(&mut self, dice: &mut Dice) {
        let callsigns = [[0; 8], *b"convoy 1", *b"convoy 2", *b"\xffFULL\xfe\x00\xfd"];
        dice.one_of(&mut self.callsign, &callsigns);
        // With 256, or three items of cargo, no form encodes, and the sender must choose an error.
        dice.one_of(&mut self.target, &[-1, -1, -1, 0, 7, 7, 255, 256]);
        dice.one_of(&mut self.cargo, &[vec![], vec![], vec![1], vec![1, 2], vec![1, 2, 3]]);
    }
}
