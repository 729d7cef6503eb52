//! The further exports that the drivers' own tests need.

pub mod c;
pub mod csharp;
pub mod gdscript;
pub mod typescript;

use flagpack::FlagPack;
use flagpack_export::Export;

/// Its `Default` has 0 where an absent field has 100.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Hero {
    #[flag(bit = 0, default = 100)]
    hp: u8,
    #[flag(bit = 1)]
    items: Vec<u16>,
    #[flag(bit = 2)]
    portrait: Vec<u8>,
    #[flag(bit = 3)]
    powers: Powers,
}

/// Arrays of no elements, in each place that one can be.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Hollow {
    numbers: [u32; 0],
    rows: [[f32; 0]; 2],
    columns: [[i16; 2]; 0],
    names: [String; 0],
    #[flag(bit = 0)]
    flagged: [u8; 0],
    #[flag(bit = 1)]
    optional: Option<[Hero; 0]>,
    #[flag(bit = 2)]
    #[wire(as = i16, scale = 0.5)]
    scaled: [f32; 0],
    #[flag(bit = 3)]
    boxed: Box<[u64; 0]>,
    last: u8,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Powers: u32 {
        const DOUBLE_JUMP = 2;
        const FLY = 1 << 31;
    }
}
flagpack::impl_bitflags!(Powers);

/// For what the recorded runs cannot see of a sender and a receiver, and for the names of flags.
pub fn sync() -> Export {
    Export::new("Party").state::<Hero>()
}

#[derive(FlagPack, Clone, Copy, Default)]
struct Tile(u8);

/// One byte of input, a kilobyte in Rust, and a thousand objects in some ports.
#[derive(FlagPack)]
struct Chunk {
    #[flag(bit = 0)]
    tiles: [[Tile; 32]; 32],
}

#[derive(FlagPack)]
struct Chunks(Vec<Chunk>);

/// For comparing what a port charges against `max_alloc` with what it allocates.
pub fn terrain() -> Export {
    Export::new("Terrain").add::<Chunks>()
}
