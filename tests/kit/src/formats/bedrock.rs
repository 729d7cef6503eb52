//! Minecraft Bedrock 1.21.50: a packet that moves an entity.

use flagpack::FlagPack;

use super::Format;

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(tag = uvarint)]
#[repr(u16)]
pub enum BedrockPacket {
    MoveEntityDelta(MoveEntityDelta) = 111,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(flags = u16, flags_after = entity)]
#[rustfmt::skip]
pub struct MoveEntityDelta {
    #[wire(as = uvarint)] pub entity: u64,
    #[flag(bits = 0..=2)] pub position: [Option<f32>; 3],
    #[flag(bits = 3..=5)] pub rotation: [Option<u8>; 3],
    #[flag(bit = 6)]      pub on_ground: bool,
    #[flag(bit = 7)]      pub teleport: bool,
    #[flag(bit = 8)]      pub force_move: bool,
}

impl Format for BedrockPacket {
    const FILE: &str = "bedrock";
    const PROGRAM: &str = "bedrock-protocol 3.59.0";
    const VECTORS: &[(&str, &str)] = &[
        ("x_rot", "6fac0251000000c03f40"),
        ("all", "6f013f010000000000008042000050c00102ff"),
        ("none", "6f020000"),
    ];
}
