//! The values to time: real ones from `FLAGPACK_CORPUS`, or generated ones without it.

use std::path::PathBuf;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::map::Map;
use crate::quake::Update;
use crate::tile::Tile;

pub struct Data {
    pub maps: Vec<Map>,
    pub updates: Vec<Update>,
}

impl Data {
    pub fn load() -> Self {
        harness::corpus().map_or_else(Self::generate, Self::read)
    }

    fn read(corpus: PathBuf) -> Self {
        let read = |name: &str| {
            let path = corpus.join(name);
            std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
        };
        let map = |n| flagpack::take(&mut &read(&format!("vbgore/{n}.map"))[..]).unwrap();
        let records = read("quake/entities-a.bin");
        let mut rest = &records[..];
        let updates =
            std::iter::from_fn(|| (!rest.is_empty()).then(|| flagpack::take(&mut rest).unwrap()));
        Self { maps: (1..=4).map(map).collect(), updates: updates.collect() }
    }

    /// Runs of like values, about as sparse as the real ones.
    fn generate() -> Self {
        let rng = &mut SmallRng::seed_from_u64(1);
        let mut map = |height: u8| {
            let mut tiles = Vec::new();
            while tiles.len() < 100 * usize::from(height) {
                let mut tile = Tile { blocked: 15 * u8::from(rng.random_bool(0.9)), ..Tile::EMPTY };
                for layer in 0..[0, 0, 0, 1, 2][rng.random_range(0..5)] {
                    tile.graphics[layer] = rng.random_range(1..2000);
                    tile.lights[layer] = rng.random();
                }
                tiles.extend([tile; 20]);
            }
            Map { version: 1, width: 100, height, tiles }
        };
        let maps = [80, 100, 100, 100].map(&mut map).into();
        let update = |i: u16| {
            let mut moved = || (i % 40 < 15).then(|| rng.random_range(0..3));
            Update { entity: i % 40, x: moved(), y: moved(), z: moved(), ..Update::default() }
        };
        Self { maps, updates: (0..60_000).map(update).collect() }
    }
}

/// The tiles of all the maps: in order, or shuffled if the program's argument is `shuffled`.
pub fn tiles() -> Vec<Tile> {
    let mut tiles: Vec<_> = Data::load().maps.into_iter().flat_map(|map| map.tiles).collect();
    if std::env::args().nth(1).is_some_and(|workload| workload == "shuffled") {
        tiles.shuffle(&mut SmallRng::seed_from_u64(2));
    }
    tiles
}
