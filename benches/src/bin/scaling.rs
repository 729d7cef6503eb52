//! Time and peak memory of one decode, at 1 and 10 times the maps, on success and on failure.
//!
//! It is apart from the speed programs because counting allocations slows the allocator down.

use flagpack::Options;
use flagpack_benches::data::Data;
use flagpack_benches::map::{self, Map};
use harness::{keep, time};

const ROUNDS: usize = 12;

struct Case {
    times: usize,
    name: &'static str,
    tiles: usize,
    input: Vec<u8>,
    /// Nanoseconds a tile, in the best pass so far.
    best: f64,
}

fn decode(input: &[u8]) -> Option<Vec<Map>> {
    Options::new().from_slice(input).ok()
}

/// The whole input and the damaged one, for `times` copies of the maps.
fn cases(maps: &[Map], times: usize) -> [Case; 2] {
    let maps: Vec<Map> = std::iter::repeat_n(maps, times).flatten().cloned().collect();
    let (tiles, whole) = (map::tile_count(&maps), flagpack::to_vec(&maps).unwrap());
    let damaged = whole[..whole.len() - 1].to_vec();
    assert!(decode(&whole) == Some(maps) && decode(&damaged).is_none());
    [("whole", whole), ("last byte missing", damaged)].map(|(name, input)| Case {
        times,
        name,
        tiles,
        input,
        best: f64::INFINITY,
    })
}

fn main() {
    let maps = Data::load().maps;
    let mut cases: Vec<_> = [1, 10].into_iter().flat_map(|times| cases(&maps, times)).collect();
    for _ in 0..ROUNDS {
        for Case { tiles, input, best, .. } in &mut cases {
            *best = best.min(time(*tiles, &mut || keep(&decode(input))));
        }
    }
    println!("{}\n", harness::data_origin());
    println!("| Maps | Input | Tiles | Decode, ns a tile | Peak heap, bytes a tile |");
    println!("|---|---|--:|--:|--:|");
    for Case { times, name, tiles, input, best } in cases {
        let peak = allocation_counter::measure(|| keep(&decode(&input))).bytes_max;
        let peak = peak as f64 / tiles as f64;
        println!("| {times} times | {name} | {tiles} | {best:.1} | {peak:.1} |");
    }
}
