//! QuakeWorld: the list of entities in a packet.

use flagpack::FlagPack;

use super::Format;

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct PacketEntities(#[wire(until = b"\0\0")] pub Vec<EntityState>);

/// A coordinate, in eighths of a unit.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(transparent)]
pub struct Coordinate(#[wire(as = i16, scale = 0.125, round = trunc)] pub f32);

/// An angle in degrees, in 256ths of a turn.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(transparent)]
pub struct Angle(#[wire(as = i8, scale = 360.0 / 256.0, round = trunc, wrap)] pub f32);

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u24, extend = [15])]
#[rustfmt::skip]
pub struct EntityState {
    #[flag(bits = 0..=8)] pub number: u16,
    #[flag(bit = 14)]     pub remove: bool,
    #[flag(bit = 22)]     pub solid: bool,
    #[flag(bit = 18)]     pub model: Option<u8>,
    #[flag(bit = 13)]     pub frame: Option<u8>,
    #[flag(bit = 19)]     pub colormap: Option<u8>,
    #[flag(bit = 20)]     pub skin: Option<u8>,
    #[flag(bit = 21)]     pub effects: Option<u8>,
    #[flag(bit = 9)]      pub x: Option<Coordinate>,
    #[flag(bit = 16)]     pub pitch: Option<Angle>,
    #[flag(bit = 10)]     pub y: Option<Coordinate>,
    #[flag(bit = 12)]     pub yaw: Option<Angle>,
    #[flag(bit = 11)]     pub z: Option<Coordinate>,
    #[flag(bit = 17)]     pub roll: Option<Angle>,
}

impl Format for PacketEntities {
    const FILE: &str = "quakeworld";
    const PROGRAM: &str = "id-Software/Quake bf4ac42";
    const VECTORS: &[(&str, &str)] = &[("list", "05020c002c21070000")];
}
