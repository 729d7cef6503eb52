//! World of Warcraft 1.12: packets from the server, with their header not encrypted.

use std::collections::BTreeMap;

use flagpack::FlagPack;

use super::Format;

/// Only the size is big-endian.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(size = u16, endian = big)]
pub struct WowPacket(pub WowMessage);

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = little)]
#[repr(u16)]
pub enum WowMessage {
    #[flagpack(other)]
    Unknown(u16, #[wire(len = rest)] Vec<u8>),
    UpdateObject {
        count: u32,
        has_transport: bool,
        #[wire(count = "count")]
        objects: Vec<ObjectUpdate>,
    } = 0xa9,
    MoveHeartbeat {
        guid: PackedGuid,
        movement: Movement,
    } = 0xee,
}

/// The little-endian bytes of a 64-bit id, of which those that are zero are left out.
#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct PackedGuid(#[flag(bits = 0..8)] pub [u8; 8]);

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[repr(u8)]
pub enum ObjectUpdate {
    Values {
        guid: PackedGuid,
        /// The update mask: the new value of each field that changed, by the number of the field.
        #[wire(mask = u32, len = u8)]
        fields: BTreeMap<u16, u32>,
    } = 0,
    OutOfRange(#[wire(len = u32)] Vec<PackedGuid>) = 4,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u32)]
#[rustfmt::skip]
pub struct Movement {
    #[flag(bit = 0)]  pub forward: bool,
    #[flag(bit = 1)]  pub backward: bool,
    /// The other bits that have no payload.
    #[flag(bits = [2..=8, 10..=12, 14..=20, 22..=25, 27..=31])]
                      pub other_flags: u32,
                      pub time: u32,
                      pub position: [f32; 3],
                      pub orientation: f32,
    #[flag(bit = 9)]  pub transport: Option<Transport>,
    #[flag(bit = 21)] pub swim_pitch: Option<f32>,
                      pub fall_time: f32,
    #[flag(bit = 13)] pub jump: Option<Jump>,
    #[flag(bit = 26)] pub spline_elevation: Option<f32>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct Transport {
    pub guid: PackedGuid,
    pub position: [f32; 3],
    pub orientation: f32,
    pub time: u32,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
pub struct Jump {
    pub z_speed: f32,
    pub cos_angle: f32,
    pub sin_angle: f32,
    pub xy_speed: f32,
}

impl Format for WowPacket {
    const FILE: &str = "wow";
    const PROGRAM: &str = "wow_world_messages 0.3.0";
    const VECTORS: &[(&str, &str)] = &[
        ("move_forward", "0021ee0009040101000000e80300000000803f00000040000040400000c03f00000000"),
        (
            "move_jump_swim",
            "0035ee0009040101202000e80300000000803f00000040000040400000c03f0000803e0000000000\
             00f0c00000803f000000000000e040",
        ),
        (
            "move_transport",
            "0039ee0009040100020000e80300000000803f00000040000040400000c03fc105c01f0000803f00\
             000040000040400000003f0900000000000000",
        ),
        ("mask_item", "001fa9000100000000000104010740000004000000000000000300000014000000"),
        ("mask_unit", "001fa900010000000000010402040040000400000009000000640000003c000000"),
    ];
}
