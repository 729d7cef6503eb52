//! Fills a directory with the files that `benches/ports/README.md` describes.

mod types;

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use flagpack::{delta, to_vec};
use flagpack_export::{Export, Lang};

use self::types::{Map, State, Tile, Update};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const SOURCES: [(Lang, &str); 4] = [
    (Lang::C, "bench.h"),
    (Lang::CSharp, "Bench.cs"),
    (Lang::GdScript, "bench.gd"),
    (Lang::TypeScript, "bench.ts"),
];

fn read_corpus(name: &str) -> Outcome<Vec<u8>> {
    let root = env::var_os("FLAGPACK_CORPUS").ok_or("FLAGPACK_CORPUS is not set")?;
    let path = Path::new(&root).join(name);
    Ok(fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn write_tiles(dir: &Path) -> Outcome {
    let (mut tiles, mut full, mut deltas) = (Vec::new(), Vec::new(), Vec::new());
    for number in 1..=4 {
        let file = read_corpus(&format!("vbgore/{number}.map"))?;
        tiles.extend(flagpack::take::<Map>(&mut &file[..])?.tiles);
    }
    for tile in &tiles {
        full.extend(to_vec(tile)?);
    }
    for pair in tiles.windows(2) {
        deltas.extend(delta::to_vec(&pair[0], &pair[1])?);
    }
    fs::write(dir.join("tiles.bin"), full)?;
    Ok(fs::write(dir.join("tile-deltas.bin"), deltas)?)
}

fn write_updates(dir: &Path) -> Outcome {
    let updates = read_corpus("quake/entities-a.bin")?;
    let (mut latest, mut states, mut deltas) = (HashMap::new(), Vec::new(), Vec::new());
    let mut rest = &updates[..];
    while !rest.is_empty() {
        let update: Update = flagpack::take(&mut rest)?;
        let new = State::from(&update);
        let base = latest.insert(update.entity, new).unwrap_or_default();
        states.extend(to_vec(&base)?);
        states.extend(to_vec(&new)?);
        deltas.extend(delta::to_vec(&base, &new)?);
    }
    fs::write(dir.join("updates.bin"), updates)?;
    fs::write(dir.join("states.bin"), states)?;
    Ok(fs::write(dir.join("state-deltas.bin"), deltas)?)
}

fn main() -> Outcome {
    let dir = PathBuf::from(env::args_os().nth(1).ok_or("usage: flagpack-port-data DIR")?);
    fs::create_dir_all(&dir)?;
    let export = Export::new("Bench").add::<Tile>().add::<Update>().add::<State>();
    for (lang, file) in SOURCES {
        fs::write(dir.join(file), export.generate(lang)?)?;
    }
    write_tiles(&dir)?;
    write_updates(&dir)
}
