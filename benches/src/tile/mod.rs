//! A tile of a vbGORE map, and every way to write one.

pub mod binrw;
pub mod deku;
pub mod general;
pub mod plain;
pub mod prost;
pub mod tuned;

use flagpack::FlagPack;

use crate::race::Contender;

/// 134 bytes of fields, of which a real tile needs 17.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    FlagPack,
    serde::Serialize,
    serde::Deserialize,
    bitcode::Encode,
    bitcode::Decode,
    speedy::Writable,
    speedy::Readable,
    wincode::SchemaWrite,
    wincode::SchemaRead,
)]
#[flagpack(flags = u32)]
pub struct Tile {
    #[flag(bit = 0, present_if = "> 0")]
    pub blocked: u8,
    #[flag(bits = 1..=6, present_if = "> 0")]
    pub graphics: [i32; 6],
    #[flag(bits = 7..=12, present_if = "!= -1")]
    pub lights: [[i32; 4]; 6],
    #[flag(bit = 13)]
    pub mailbox: bool,
    #[flag(bits = 14..=19)]
    pub shadows: [bool; 6],
    #[flag(bit = 20, present_if = "> 0")]
    pub sound: i16,
    #[flag(bit = 21)]
    pub blocks_attacks: bool,
    #[flag(bit = 22, present_if = "> 0")]
    pub sign: i16,
    #[flag(bit = 23)]
    pub warp: bool,
}

pub const UNLIT: [i32; 4] = [-1; 4];

impl Tile {
    pub const EMPTY: Self = Self {
        blocked: 0,
        graphics: [0; 6],
        lights: [UNLIT; 6],
        mailbox: false,
        shadows: [false; 6],
        sound: 0,
        blocks_attacks: false,
        sign: 0,
        warp: false,
    };
}

/// The derive, for any workload.
#[derive(Default)]
pub struct Derived;

impl<V> Contender<V> for Derived
where
    V: for<'de> flagpack::Decode<'de> + Clone + PartialEq + std::fmt::Debug,
{
    const NAME: &str = "flagpack";
    const MATCHES_FORMAT: bool = true;
    type Item = V;

    fn item(value: &V) -> V {
        value.clone()
    }

    #[inline(always)]
    fn encode(&mut self, value: &V, out: &mut [u8]) -> usize {
        flagpack::to_slice(value, out).unwrap()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&V)) {
        keep(&flagpack::take(rest).unwrap());
    }

    #[inline(always)]
    fn decode_exact(&mut self, packet: &[u8], keep: impl FnOnce(&V)) {
        keep(&flagpack::from_slice(packet).unwrap());
    }
}
