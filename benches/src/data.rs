//! The values to time: real ones from `FLAGPACK_CORPUS`, or generated ones without it.

use std::path::PathBuf;

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::map::Map;
use crate::quake::Update;
use crate::tile::Tile;

pub struct Data {
    pub is_real: bool,
    pub maps: Vec<Map>,
    pub updates: Vec<Update>,
}

impl Data {
    pub fn load() -> Self {
        let data = std::env::var_os("FLAGPACK_CORPUS")
            .map_or_else(Self::generate, |dir| Self::read(dir.into()));
        println!("{}", data.origin());
        data
    }

    pub fn origin(&self) -> &'static str {
        if self.is_real {
            "Data: the real vbGORE maps and Quake updates."
        } else {
            "Data: GENERATED tiles and updates, since FLAGPACK_CORPUS is not set."
        }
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
        Self { is_real: true, maps: (1..=4).map(map).collect(), updates: updates.collect() }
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
        Self { is_real: false, maps, updates: (0..60_000).map(update).collect() }
    }

    pub fn tiles(&self) -> Vec<Tile> {
        self.maps.iter().flat_map(|map| map.tiles.iter().copied()).collect()
    }

    pub fn shuffled_tiles(&self) -> Vec<Tile> {
        let mut tiles = self.tiles();
        tiles.shuffle(&mut SmallRng::seed_from_u64(2));
        tiles
    }
}
