//! A tile as it would be declared for a new format, with varints where prost has them.

/// Declares the contender `Varints`, whose tile has these container keys.
#[macro_export]
macro_rules! varint_tile {
    ($($keys:tt)*) => {
        #[derive(Debug, PartialEq, flagpack::FlagPack)]
        #[flagpack($($keys)*)]
        struct VarintTile {
            #[flag(bit)]
            blocked: u8,
            #[flag(bits = 1..=6)]
            #[wire(as = uvarint)]
            graphics: [i32; 6],
            #[flag(bits = 7..=12, default = -1)]
            lights: [[i32; 4]; 6],
            #[flag(bit)]
            mailbox: bool,
            #[flag(bits = 14..=19)]
            shadows: [bool; 6],
            #[flag(bit)]
            sound: i16,
            #[flag(bit)]
            blocks_attacks: bool,
            #[flag(bit)]
            sign: i16,
            #[flag(bit)]
            warp: bool,
        }

        $crate::from_tile!(VarintTile);

        #[derive(Default)]
        struct Varints;

        impl $crate::contender::Contender<$crate::tile::Tile> for Varints {
            type Item = VarintTile;

            fn item(tile: &$crate::tile::Tile) -> VarintTile {
                tile.into()
            }

            #[inline(always)]
            fn encode(&mut self, tile: &VarintTile, out: &mut [u8]) -> usize {
                flagpack::to_slice(tile, out).unwrap()
            }

            #[inline(always)]
            fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&VarintTile)) {
                keep($crate::unwrapped!(flagpack::take(rest)));
            }
        }
    };
}
