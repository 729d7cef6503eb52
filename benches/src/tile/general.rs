//! The general-purpose crates, each deriving on [`Tile`] itself and writing a format of its own.

use speedy::{Readable, Writable};

use super::Tile;
use crate::race::Contender;

macro_rules! contender {
    ($ty:ty, $name:literal, $($method:item)*) => {
        impl Contender<Tile> for $ty {
            const NAME: &str = $name;
            const MATCHES_FORMAT: bool = false;
            type Item = Tile;

            fn item(tile: &Tile) -> Tile {
                *tile
            }

            $(#[inline(always)] $method)*
        }
    };
}

#[derive(Default)]
pub struct Postcard;

contender! {
    Postcard, "postcard",

    fn encode(&mut self, tile: &Tile, out: &mut [u8]) -> usize {
        postcard::to_slice(tile, out).unwrap().len()
    }

    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&Tile)) {
        let (tile, after) = postcard::take_from_bytes(rest).unwrap();
        *rest = after;
        keep(&tile);
    }
}

#[derive(Default)]
pub struct Bitcode(bitcode::Buffer);

contender! {
    Bitcode, "bitcode",

    fn encode(&mut self, tile: &Tile, out: &mut [u8]) -> usize {
        let bytes = self.0.encode(tile);
        out[..bytes.len()].copy_from_slice(bytes);
        bytes.len()
    }

    fn decode(&mut self, rest: &mut &[u8], len: usize, keep: impl FnOnce(&Tile)) {
        keep(&self.0.decode(rest.split_off(..len).unwrap()).unwrap());
    }
}

#[derive(Default)]
pub struct Speedy;

contender! {
    Speedy, "speedy",

    fn encode(&mut self, tile: &Tile, out: &mut [u8]) -> usize {
        tile.write_to_buffer(out).unwrap();
        Writable::<speedy::LittleEndian>::bytes_needed(tile).unwrap()
    }

    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&Tile)) {
        let (tile, len) = Tile::read_with_length_from_buffer(rest);
        *rest = &rest[len..];
        keep(&tile.unwrap());
    }
}

#[derive(Default)]
pub struct Wincode;

contender! {
    Wincode, "wincode",

    fn encode(&mut self, tile: &Tile, mut out: &mut [u8]) -> usize {
        let room = out.len();
        wincode::serialize_into(&mut out, tile).unwrap();
        room - out.len()
    }

    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&Tile)) {
        keep(&wincode::deserialize_from(rest).unwrap());
    }
}
