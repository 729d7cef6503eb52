//! Reads a map of the vbGORE engine, prints a summary, writes it back in memory and compares.
//!
//! ```text
//! cargo run --example map_file              # a small map that it builds
//! cargo run --example map_file -- 1.map     # or 1.inf
//! ```
//!
//! If the file does not decode, it prints how far it got, and one line of error.
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use flagpack::{Decode, FlagPack};

/// A `.map` file: what the client draws.
#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct Map {
    pub version: i16,
    pub width: u8,
    pub height: u8,
    #[wire(count = "width * height")]
    pub tiles: Vec<Tile>,
    #[wire(len = u8)]
    pub effects: Vec<Effect>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(flags = u32)]
pub struct Tile {
    #[flag(bit = 0, present_if = "> 0")]
    pub blocked: u8,
    #[flag(bits = 1..=6, present_if = "> 0")]
    pub graphics: [i32; 6],
    #[flag(bits = 7..=12, present_if = "!= -1")]
    pub lights: [[i32; 4]; 6],
    #[flag(bit = 13)]
    pub mailbox: bool,
    #[flag(bits = 14..=19)]
    pub shadows: [bool; 6],
    #[flag(bit = 20, present_if = "> 0")]
    pub sound: i16,
    #[flag(bit = 21)]
    pub blocks_attacks: bool,
    #[flag(bit = 22, present_if = "> 0")]
    pub sign: i16,
    #[flag(bit = 23)]
    pub warp: bool,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct Effect {
    pub kind: u8,
    pub x: i16,
    pub y: i16,
    pub particles: i16,
    pub graphic: u8,
    pub direction: i16,
}

/// An `.inf` file: what only the server knows about each tile.
#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct Info {
    #[wire(len = rest)]
    pub tiles: Vec<TileInfo>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct TileInfo {
    #[flag(bit = 0)]
    pub exit: Option<Exit>,
    #[flag(bit = 1)]
    pub npc: Option<i16>,
    #[flag(bit = 2)]
    pub item: bool,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct Exit {
    pub map: i16,
    pub x: u8,
    pub y: u8,
}

const NO_LIGHT: [i32; 4] = [-1; 4];

/// A walled room with a lit mailbox in it.
fn sample() -> Map {
    let (width, height) = (8, 6);
    let tile = |x, y| {
        let (wall, mailbox) =
            (x == 0 || y == 0 || x == width - 1 || y == height - 1, (x, y) == (3, 2));
        let mut lights = [NO_LIGHT; 6];
        if mailbox {
            lights[0] = [0x00ff_e0a0; 4];
        }
        Tile {
            blocked: if wall { 0b1111 } else { 0 },
            graphics: [1, if wall { 20 } else { 0 }, 0, 0, 0, 0],
            lights,
            mailbox,
            shadows: [false, wall, false, false, false, false],
            sound: 0,
            blocks_attacks: wall,
            sign: 0,
            warp: false,
        }
    };
    let tiles = (0..height).flat_map(|y| (0..width).map(move |x| tile(x, y))).collect();
    let fire = Effect { kind: 1, x: 96, y: 64, particles: 50, graphic: 1, direction: 0 };
    Map { version: 1, width, height, tiles, effects: vec![fire] }
}

fn summarise_map(map: &Map) -> String {
    let tiles = || map.tiles.iter();
    let graphics = || tiles().flat_map(|tile| tile.graphics).filter(|&graphic| graphic > 0);
    let lights = tiles().flat_map(|tile| tile.lights).filter(|&group| group != NO_LIGHT);
    [
        format!("size: {} x {} (version {})", map.width, map.height, map.version),
        format!("blocked tiles: {}", tiles().filter(|tile| tile.blocked > 0).count()),
        format!(
            "graphics: {} (sum {})",
            graphics().count(),
            graphics().map(i64::from).sum::<i64>()
        ),
        format!("light groups: {}", lights.count()),
        format!("shadows: {}", tiles().flat_map(|tile| tile.shadows).filter(|&on| on).count()),
        format!("effects: {}", map.effects.len()),
    ]
    .join("\n")
}

fn summarise_info(info: &Info) -> String {
    let tiles = || info.tiles.iter();
    [
        format!("tiles: {}", tiles().count()),
        format!("exits: {}", tiles().filter(|tile| tile.exit.is_some()).count()),
        format!("NPCs: {}", tiles().filter(|tile| tile.npc.is_some()).count()),
        format!("items: {}", tiles().filter(|tile| tile.item).count()),
    ]
    .join("\n")
}

fn check<'de, T: Decode<'de>>(
    bytes: &'de [u8],
    summarise: fn(&T) -> String,
) -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let value = match flagpack::from_slice::<T>(bytes) {
        Ok(value) => value,
        Err(error) => {
            write!(out, "{}", flagpack::explain::<T>(bytes))?;
            return Err(error.into());
        }
    };
    writeln!(out, "{}", summarise(&value))?;
    if flagpack::to_vec(&value)? != bytes {
        return Err("it decodes, but is written back differently".into());
    }
    writeln!(out, "written back: {} bytes, identical", bytes.len())?;
    Ok(())
}

fn check_file(path: &Path) -> Result<(), Box<dyn Error>> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("map") => check(&std::fs::read(path)?, summarise_map),
        Some("inf") => check(&std::fs::read(path)?, summarise_info),
        _ => Err("expected a .map or .inf file".into()),
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    match std::env::args_os().skip(1).collect::<Vec<_>>().as_slice() {
        [] => check(&flagpack::to_vec(&sample())?, summarise_map),
        [path] => check_file(Path::new(path)).map_err(|error| format!("{path:?}: {error}").into()),
        _ => Err("expected one .map or .inf file, or no argument".into()),
    }
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "map_file: {error}");
    ExitCode::FAILURE
}
