//! Tiles in wincode, which writes a format of its own.

use flagpack_benches::contender::Contender;
use flagpack_benches::tile::Tile;
use flagpack_benches::{data, peer_tile, race, unwrapped};

peer_tile!(wincode::SchemaWrite, wincode::SchemaRead);

#[derive(Default)]
struct Wincode;

impl Contender<Tile> for Wincode {
    type Item = PeerTile;

    fn item(tile: &Tile) -> PeerTile {
        tile.into()
    }

    #[inline(always)]
    fn encode(&mut self, tile: &PeerTile, mut out: &mut [u8]) -> usize {
        let room = out.len();
        wincode::serialize_into(&mut out, tile).unwrap();
        room - out.len()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&PeerTile)) {
        keep(unwrapped!(wincode::deserialize_from(rest)));
    }
}

fn main() {
    race::stream::<Tile, Wincode>(&data::tiles());
}
