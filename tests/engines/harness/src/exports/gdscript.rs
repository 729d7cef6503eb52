//! The further scripts that `awkward.gd` uses. A small export keeps few of the helpers.

use std::path::Path;
use std::{fs, io};

use flagpack::FlagPack;
use flagpack_export::{Export, Lang};

#[derive(FlagPack)]
struct Ping;

#[derive(FlagPack)]
struct Line(#[wire(len = nul)] String);

/// It has no variant for 0, and too many for one line.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
#[repr(u64)]
enum Key {
    #[default]
    MoveForwards = 1,
    MoveBackwards,
    StrafeToTheLeft,
    StrafeToTheRight,
    OpenTheInventory,
    Pi = i64::MAX as u64,
}

#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Script {
    #[flag(bit = 63)]
    #[wire(as = u64, scale = 1.0)]
    steps: f64,
    #[flag(bit = 0)]
    #[wire(as = u64, scale = 1.0, wrap)]
    turns: f64,
    #[flag(bit = 1, delta)]
    children: Option<Box<[Script; 2]>>,
    #[flag(bit = 2)]
    grid: [[Option<Key>; 9]; 9],
    #[flag(bit = 3)]
    points: [(Key, glam::Vec2); 9],
    #[flag(bit = 4)]
    p_grid: Option<glam::IVec2>,
}

pub fn write(dir: &Path) -> io::Result<()> {
    let exports = [
        ("empty.gd", Export::new("Empty")),
        ("tiny.gd", Export::new("Tiny").add::<Ping>()),
        ("line.gd", Export::new("Line").add::<Line>()),
        ("input.gd", Export::new("Input").add::<Key>()),
        ("party.gd", super::sync()),
        ("terrain.gd", super::terrain()),
        ("odd.gd", Export::new("Odd").add::<Script>()),
    ];
    for (file, export) in exports {
        fs::write(dir.join(file), export.generate(Lang::GdScript).map_err(io::Error::other)?)?;
    }
    Ok(())
}
