//! Tiles in postcard, which writes a format of its own.

use flagpack_benches::contender::Contender;
use flagpack_benches::tile::Tile;
use flagpack_benches::{data, peer_tile, race, unwrapped};

peer_tile!(serde::Serialize, serde::Deserialize);

#[derive(Default)]
struct Postcard;

impl Contender<Tile> for Postcard {
    type Item = PeerTile;

    fn item(tile: &Tile) -> PeerTile {
        tile.into()
    }

    #[inline(always)]
    fn encode(&mut self, tile: &PeerTile, out: &mut [u8]) -> usize {
        postcard::to_slice(tile, out).unwrap().len()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&PeerTile)) {
        let result = postcard::take_from_bytes(rest);
        let (tile, after) = unwrapped!(result);
        *rest = after;
        keep(tile);
    }
}

fn main() {
    race::stream::<Tile, Postcard>(&data::tiles());
}
