//! Time and peak memory of one decode, at 1 and 10 times the maps, on success and on failure.
//!
//! It is apart from `speed` because counting allocations slows the allocator down.

use flagpack::Options;
use flagpack_benches::data::Data;
use flagpack_benches::map::Map;
use flagpack_benches::race::{Race, keep};

/// Returns the tiles and the peak heap of each row.
fn round(race: &mut Race, data: &Data) -> Vec<(usize, u64)> {
    let mut rows = Vec::new();
    for (workload, times) in [("1 times", 1), ("10 times", 10)] {
        race.workload(workload);
        let maps: Vec<Map> = std::iter::repeat_n(&data.maps, times).flatten().cloned().collect();
        let tiles = maps.iter().map(|map| map.tiles.len()).sum();
        let bytes = flagpack::to_vec(&maps).unwrap();
        for (name, input) in
            [("whole", &bytes[..]), ("last byte missing", &bytes[..bytes.len() - 1])]
        {
            let decode = || Options::new().from_slice::<Vec<Map>>(input);
            assert_eq!(decode().ok().as_ref(), (input.len() == bytes.len()).then_some(&maps));
            let peak = allocation_counter::measure(|| keep(&decode())).bytes_max;
            race.enter(name, input, false, tiles);
            race.time_decode(tiles, || keep(&decode()));
            rows.push((tiles, peak));
        }
    }
    rows
}

fn main() {
    let (data, mut rows) = (Data::load(), Vec::new());
    let scores = Race::run(|race| rows = round(race, &data));
    println!("\n{}\n", data.origin());
    println!("| Maps | Input | Tiles | Decode, ns a tile | Peak heap, bytes a tile |");
    println!("|---|---|--:|--:|--:|");
    for (score, (tiles, peak)) in scores.iter().zip(rows) {
        let (time, peak) = (score.decode.unwrap_or(f64::NAN), peak as f64 / tiles as f64);
        println!("| {} | {} | {tiles} | {time:.1} | {peak:.1} |", score.workload, score.name);
    }
}
