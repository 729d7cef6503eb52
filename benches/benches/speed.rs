//! Every speed workload, beside every peer. It ends with a table of the best passes, and a chart.

use flagpack_benches::data::Data;
use flagpack_benches::quake::{Update, delta};
use flagpack_benches::race::Race;
use flagpack_benches::tile::binrw::Binrw;
use flagpack_benches::tile::deku::Deku;
use flagpack_benches::tile::general::{Bitcode, Postcard, Speedy, Wincode};
use flagpack_benches::tile::plain::{self, Plain};
use flagpack_benches::tile::prost::Prost;
use flagpack_benches::tile::tuned::Tuned;
use flagpack_benches::tile::{Derived, Tile};
use flagpack_benches::{chart, map, report};

fn round(race: &mut Race, data: &Data) {
    let (tiles, shuffled) = (data.tiles(), data.shuffled_tiles());

    race.workload("Tiles");
    race.stream::<Tile, Derived>(&tiles);
    race.stream::<Tile, Plain>(&tiles);
    race.stream::<Tile, Tuned>(&tiles);
    race.stream::<Tile, Binrw>(&tiles);
    race.stream::<Tile, Deku>(&tiles);
    race.stream::<Tile, Prost>(&tiles);
    race.stream::<Tile, Postcard>(&tiles);
    race.stream::<Tile, Bitcode>(&tiles);
    race.stream::<Tile, Speedy>(&tiles);
    race.stream::<Tile, Wincode>(&tiles);

    race.workload("Shuffled tiles");
    race.stream::<Tile, Derived>(&shuffled);
    race.stream::<Tile, Plain>(&shuffled);

    race.workload("Lone packets");
    race.datagrams::<Tile, Derived>(&tiles);
    race.datagrams::<Tile, Plain>(&tiles);
    race.datagrams::<Tile, Binrw>(&tiles);

    race.workload("Whole maps");
    map::flagpack(race, &data.maps);
    map::binrw(race, &data.maps);
    map::fill(race, &data.maps);

    race.workload("Into BytesMut");
    race.buffered("flagpack", &tiles, |tile, buf| flagpack::to_buf(tile, buf).unwrap());
    race.buffered("by hand, plain", &tiles, plain::put);

    race.workload("Quake updates");
    race.stream::<Update, Derived>(&data.updates);
    race.stream::<Update, Plain>(&data.updates);
    race.stream::<Update, Binrw>(&data.updates);
    race.stream::<Update, Deku>(&data.updates);

    race.workload("Quake deltas");
    let pairs = delta::pairs(&data.updates);
    delta::flagpack(race, &pairs);
    delta::delta_pack(race, &pairs);
}

fn main() {
    let data = Data::load();
    let mut scores = Race::run(|race| round(race, &data));
    println!("\n{}", data.origin());
    report::print(&scores);

    scores.retain(|score| score.workload == "Tiles");
    let kind = if data.is_real { "real" } else { "generated" };
    if let Some(chart) = chart::draw(&format!("38,000 {kind} map tiles, one a call"), &scores) {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/size-and-time.svg");
        std::fs::write(path, chart).unwrap();
        println!("\nThe chart is in {path}");
    }
}
