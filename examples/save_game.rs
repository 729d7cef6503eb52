//! Version 2 of a game loads a save file that version 1 wrote. The file starts with its version,
//! which decides, at any depth, which fields it holds.
//!
//! ```text
//! cargo run --example save_game            # loads a save of version 1, and upgrades it
//! cargo run --example save_game -- FILE    # loads a save of either version
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

/// The types as version 1 shipped them. A real game keeps only the newest.
mod version_1 {
    use flagpack::FlagPack;

    #[derive(FlagPack)]
    pub enum Version {
        First = 1,
    }

    #[derive(FlagPack)]
    #[flagpack(magic = b"SAVE")]
    pub struct Save {
        pub version: Version,
        #[wire(context = version)]
        pub party: Vec<Hero>,
    }

    #[derive(FlagPack)]
    pub struct Hero {
        pub name: String,
        pub health: u8,
        pub luck: u8,
        pub bag: Vec<Item>,
    }

    #[derive(FlagPack)]
    pub struct Item {
        pub kind: u16,
    }

    pub fn save() -> Result<Vec<u8>, flagpack::Error> {
        let ada = Hero { name: "Ada".into(), health: 90, luck: 3, bag: vec![Item { kind: 7 }] };
        flagpack::to_vec(&Save { version: Version::First, party: vec![ada] })
    }
}

use flagpack::FlagPack;

/// As an enum, it makes a save from a later version an error.
#[derive(FlagPack, Clone, Copy, Debug)]
enum Version {
    First = 1,
    Magic = 2,
}

#[derive(FlagPack, Debug)]
#[flagpack(magic = b"SAVE")]
struct Save {
    version: Version,
    #[wire(context = version)]
    party: Vec<Hero>,
    #[flag(when = "version >= Version::Magic")]
    spells: Vec<String>,
}

#[derive(FlagPack, Debug)]
struct Hero {
    name: String,
    health: u8,
    /// New, so a hero from an old save starts with the default.
    #[flag(when = "context >= Version::Magic", default = 50)]
    mana: u8,
    /// Retired, so only old saves have it.
    #[flag(when = "context < Version::Magic")]
    luck: Option<u8>,
    bag: Vec<Item>,
}

#[derive(FlagPack, Debug)]
struct Item {
    kind: u16,
    #[flag(when = "context >= Version::Magic", default = 100)]
    charge: u8,
}

impl Save {
    /// Moves what old fields held into new ones. flagpack refuses to write a field that the save's
    /// version has no place for, so a step that is forgotten here cannot lose data.
    fn upgrade(&mut self) {
        for hero in &mut self.party {
            hero.mana = hero.mana.saturating_add(hero.luck.take().unwrap_or(0));
        }
        self.version = Version::Magic;
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let file = match &paths[..] {
        [] => version_1::save()?,
        [path] => fs::read(path).map_err(|error| format!("{path:?}: {error}"))?,
        _ => return Err("expected one file, or none".into()),
    };

    let mut out = io::stdout();
    let mut save: Save = flagpack::from_slice(&file)?;
    writeln!(out, "read     {file:02x?}")?;
    writeln!(out, "loaded   {save:?}")?;
    save.upgrade();
    writeln!(out, "upgraded {save:?}")?;
    writeln!(out, "saves as {:02x?}", flagpack::to_vec(&save)?)?;
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("save_game: {error}");
            ExitCode::FAILURE
        }
    }
}
