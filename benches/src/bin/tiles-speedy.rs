//! Tiles in speedy, which writes a format of its own.

use flagpack_benches::contender::Contender;
use flagpack_benches::tile::Tile;
use flagpack_benches::{data, peer_tile, race, unwrapped};
use speedy::{Readable, Writable};

peer_tile!(Readable, Writable);

#[derive(Default)]
struct Speedy;

impl Contender<Tile> for Speedy {
    type Item = PeerTile;

    fn item(tile: &Tile) -> PeerTile {
        tile.into()
    }

    #[inline(always)]
    fn encode(&mut self, tile: &PeerTile, out: &mut [u8]) -> usize {
        tile.write_to_buffer(out).unwrap();
        Writable::<speedy::LittleEndian>::bytes_needed(tile).unwrap()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&PeerTile)) {
        let (tile, len) = PeerTile::read_with_length_from_buffer(rest);
        *rest = &rest[len..];
        keep(unwrapped!(tile));
    }
}

fn main() {
    race::stream::<Tile, Speedy>(&data::tiles());
}
