//! Tiles in bitcode, which writes a format of its own.

use flagpack_benches::contender::Contender;
use flagpack_benches::tile::Tile;
use flagpack_benches::{data, peer_tile, race, unwrapped};

peer_tile!(bitcode::Encode, bitcode::Decode);

#[derive(Default)]
struct Bitcode(bitcode::Buffer);

impl Contender<Tile> for Bitcode {
    type Item = PeerTile;

    fn item(tile: &Tile) -> PeerTile {
        tile.into()
    }

    #[inline(always)]
    fn encode(&mut self, tile: &PeerTile, out: &mut [u8]) -> usize {
        let bytes = self.0.encode(tile);
        out[..bytes.len()].copy_from_slice(bytes);
        bytes.len()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], len: usize, keep: impl FnOnce(&PeerTile)) {
        keep(unwrapped!(self.0.decode(rest.split_off(..len).unwrap())));
    }
}

fn main() {
    race::stream::<Tile, Bitcode>(&data::tiles());
}
