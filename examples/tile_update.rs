//! The two packets of the vbGORE wiki's page "Binary": their flags, their bytes, and what the
//! flags save.
//!
//! ```text
//! cargo run --example tile_update
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::error::Error;
use std::fmt::Debug;
use std::io::{self, Write};

use flagpack::{Decode, FlagPack};

#[derive(FlagPack, Debug, PartialEq)]
pub struct TileKind {
    #[flag(bit = 0)]
    pub blocked: bool,
    #[flag(bit = 1)]
    pub mailbox: bool,
    #[flag(bit = 2)]
    pub bank: bool,
}

#[derive(FlagPack, Debug, PartialEq)]
#[flagpack(flags = u32)]
pub struct TileUpdate {
    /// North, east, south and west.
    #[flag(bits = 0..=3)]
    pub blocked: [bool; 4],
    #[flag(bit = 4)]
    pub mailbox: bool,
    #[flag(bits = 5..=10, present_if = "> 0")]
    pub graphics: [i16; 6],
    /// A group of four is sent whole when any of its lights is on.
    #[flag(bits = 11..=16, present_if = "!= -1")]
    pub lights: [[i32; 4]; 6],
    #[flag(bit = 17, present_if = ".map > 0")]
    pub exit: Exit,
}

#[derive(FlagPack, Clone, Copy, Debug, Default, PartialEq)]
pub struct Exit {
    pub map: i16,
    pub x: u8,
    pub y: u8,
}

impl TileUpdate {
    pub const EMPTY: Self = Self {
        blocked: [false; 4],
        mailbox: false,
        graphics: [0; 6],
        lights: [[-1; 4]; 6],
        exit: Exit { map: 0, x: 0, y: 0 },
    };
}

/// Prints a packet that starts with a word of `word_len` bytes and takes `plain_len` without one.
fn show<T>(title: &str, packet: &T, word_len: usize, plain_len: usize) -> Result<(), Box<dyn Error>>
where
    T: for<'de> Decode<'de> + Debug + PartialEq,
{
    let bytes = flagpack::to_vec(packet)?;
    assert_eq!(&flagpack::from_slice::<T>(&bytes)?, packet);

    let flags: Vec<_> = bytes[..word_len].iter().rev().map(|byte| format!("{byte:08b}")).collect();
    let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let mut out = io::stdout();
    writeln!(out, "{title}")?;
    writeln!(out, "  flags  {}", flags.join(" "))?;
    writeln!(out, "  bytes  {}", hex.join(" "))?;
    writeln!(out, "  size   {} with flags, {plain_len} without", bytes.len())?;
    Ok(())
}

fn show_update(title: &str, tile: &TileUpdate) -> Result<(), Box<dyn Error>> {
    // A tuple has no flags, so each of its members is written in full.
    let plain = (tile.blocked, tile.mailbox, tile.graphics, tile.lights, tile.exit);
    show(title, tile, 4, flagpack::encoded_len(&plain)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let kind = TileKind { blocked: true, mailbox: false, bank: true };
    let plain = (kind.blocked, kind.mailbox, kind.bank);
    show("Tile kind: a blocked bank", &kind, 1, flagpack::encoded_len(&plain)?)?;

    let mut tile = TileUpdate::EMPTY;
    tile.blocked = [true, false, true, false];
    tile.mailbox = true;
    tile.graphics[0] = 300;
    tile.lights[1][1] = 7;
    tile.exit = Exit { map: 2, x: 3, y: 4 };
    show_update("Tile update: two walls, a mailbox, a graphic, a light and an exit", &tile)?;
    show_update("Tile update: an empty tile", &TileUpdate::EMPTY)
}
