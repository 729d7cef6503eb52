//! Writes codecs for some packets in C, C#, TypeScript and GDScript, and a page that describes them.
//!
//! ```text
//! cargo run --example export -- DIR
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! flagpack-export = { git = "URL" }
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use flagpack::FlagPack;
use flagpack_export::{Export, Lang};

/// What stands on a tile.
#[derive(FlagPack)]
pub struct TileKind {
    #[flag(bit = 0)]
    pub blocked: bool,
    #[flag(bit = 1)]
    pub mailbox: bool,
    #[flag(bit = 2)]
    pub bank: bool,
}

/// One tile of the map.
#[derive(FlagPack)]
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

/// Where a tile leads.
#[derive(FlagPack, Default)]
pub struct Exit {
    pub map: i16,
    pub x: u8,
    pub y: u8,
}

/// A player, in full or as a change since the last time.
#[derive(FlagPack, Default)]
#[flagpack(delta, flags_after = id)]
pub struct Player {
    pub id: u16,
    #[flag(bit = 0)]
    #[wire(as = i16, scale = 0.125)]
    pub x: f32,
    #[flag(bit = 1)]
    #[wire(as = i16, scale = 0.125)]
    pub y: f32,
    #[flag(bit = 2, default = 100)]
    pub health: u8,
    #[flag(bit = 3)]
    #[wire(len = u8, max = 16)]
    pub name: Option<String>,
}

/// What the server sends: an opcode, then its fields.
#[derive(FlagPack)]
#[repr(u8)]
pub enum Packet {
    Ping = 1,
    Joined(Player) = 2,
    Chat { from: u16, text: String } = 3,
}

pub const FILES: [(Lang, &str); 5] = [
    (Lang::C, "game.h"),
    (Lang::CSharp, "Game.cs"),
    (Lang::TypeScript, "game.ts"),
    (Lang::GdScript, "game.gd"),
    (Lang::Markdown, "game.md"),
];

pub fn packets() -> Export {
    // `state` is `add` with a sender and a receiver, so that a client can follow a server's player.
    Export::new("Game").add::<TileKind>().add::<TileUpdate>().state::<Player>().add::<Packet>()
}

fn run() -> Result<(), Box<dyn Error>> {
    let [dir] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give one argument, the directory to write to".into());
    };
    for (lang, name) in FILES {
        let (source, path) = (packets().generate(lang)?, Path::new(dir).join(name));
        fs::create_dir_all(dir)
            .and_then(|()| fs::write(&path, &source))
            .map_err(|error| format!("{}: {error}", path.display()))?;
        writeln!(io::stdout(), "{}: {} lines", path.display(), source.lines().count())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("export: {error}");
            ExitCode::FAILURE
        }
    }
}
