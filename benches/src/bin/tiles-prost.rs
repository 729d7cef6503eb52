//! Tiles in prost, with flat fields so that nothing is allocated.

use flagpack_benches::contender::Contender;
use flagpack_benches::tile::{Tile, UNLIT};
use flagpack_benches::{data, race, unwrapped};
use prost::Message;

#[derive(Clone, Copy, PartialEq, Message)]
struct ProstTile {
    #[prost(uint32, tag = "1")]
    blocked: u32,
    #[prost(int32, tag = "2")]
    graphic0: i32,
    #[prost(int32, tag = "3")]
    graphic1: i32,
    #[prost(int32, tag = "4")]
    graphic2: i32,
    #[prost(int32, tag = "5")]
    graphic3: i32,
    #[prost(int32, tag = "6")]
    graphic4: i32,
    #[prost(int32, tag = "7")]
    graphic5: i32,
    #[prost(message, optional, tag = "8")]
    light0: Option<Lights>,
    #[prost(message, optional, tag = "9")]
    light1: Option<Lights>,
    #[prost(message, optional, tag = "10")]
    light2: Option<Lights>,
    #[prost(message, optional, tag = "11")]
    light3: Option<Lights>,
    #[prost(message, optional, tag = "12")]
    light4: Option<Lights>,
    #[prost(message, optional, tag = "13")]
    light5: Option<Lights>,
    /// The nine `bool`s, a bit each.
    #[prost(uint32, tag = "14")]
    switches: u32,
    #[prost(int32, tag = "15")]
    sound: i32,
    #[prost(int32, tag = "16")]
    sign: i32,
}

#[derive(Clone, Copy, PartialEq, Message)]
struct Lights {
    #[prost(sfixed32, tag = "1")]
    a: i32,
    #[prost(sfixed32, tag = "2")]
    b: i32,
    #[prost(sfixed32, tag = "3")]
    c: i32,
    #[prost(sfixed32, tag = "4")]
    d: i32,
}

#[derive(Default)]
struct Prost;

impl Contender<Tile> for Prost {
    type Item = ProstTile;

    fn item(tile: &Tile) -> ProstTile {
        let [graphic0, graphic1, graphic2, graphic3, graphic4, graphic5] = tile.graphics;
        let [light0, light1, light2, light3, light4, light5] = tile
            .lights
            .map(|group @ [a, b, c, d]| (group != UNLIT).then_some(Lights { a, b, c, d }));
        let switches =
            tile.shadows.into_iter().chain([tile.mailbox, tile.blocks_attacks, tile.warp]);
        ProstTile {
            blocked: tile.blocked.into(),
            graphic0,
            graphic1,
            graphic2,
            graphic3,
            graphic4,
            graphic5,
            light0,
            light1,
            light2,
            light3,
            light4,
            light5,
            switches: switches.rev().fold(0, |bits, switch| bits << 1 | u32::from(switch)),
            sound: tile.sound.into(),
            sign: tile.sign.into(),
        }
    }

    #[inline(always)]
    fn encode(&mut self, tile: &ProstTile, mut out: &mut [u8]) -> usize {
        let room = out.len();
        tile.encode(&mut out).unwrap();
        room - out.len()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], len: usize, keep: impl FnOnce(&ProstTile)) {
        keep(unwrapped!(ProstTile::decode(rest.split_off(..len).unwrap())));
    }
}

fn main() {
    race::stream::<Tile, Prost>(&data::tiles());
}
