//! What the server and its clients say to each other.

use flagpack::FlagPack;
use flagpack::delta::Ack;
use flagpack_export::Export;

#[derive(FlagPack, Clone)]
#[flagpack(delta)]
pub struct Creature {
    #[flag(bit)]
    pub team: u8,
    /// Metres from the middle of the arena.
    #[flag(bits = 1..=2, relative)]
    #[wire(as = i16, scale = 1.0 / 64.0)]
    pub at: [f32; 2],
    /// In turns.
    #[flag(bit)]
    #[wire(as = u8, scale = 1.0 / 256.0, wrap)]
    pub heading: f32,
}

/// A client sends one to join, and then one for each packet that it gets.
#[derive(FlagPack, Clone, Copy)]
pub struct Report {
    pub ack: Ack,
    /// The most bytes that it wants in a packet.
    pub budget: u16,
}

pub fn export() -> Export {
    Export::new("Arena").replica::<u32, Creature>().add::<Report>()
}
