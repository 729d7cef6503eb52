//! Minecraft Java 1.21.1: packets to the client in the play state, without their outer length.
//!
//! The game's `VarInt` is a `uvarint` of an `i32`.

use flagpack::FlagPack;

use super::Format;

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(tag = uvarint, endian = big)]
#[repr(i32)]
#[rustfmt::skip]
pub enum JavaPacket {
    BlockChange {
                                   location: BlockPosition,
        #[wire(as = uvarint)]      state: i32,
    } = 0x09,
    PlayerInfo {
        /// Which parts each player has. Bit 5, a display name in NBT, is left out and so refused.
        #[flag(bits = 0..=4)]      actions: u8,
        #[wire(context = actions)] players: Vec<PlayerInfo>,
    } = 0x3e,
    DestroyEntities {
        #[wire(as = uvarint)]      entities: Vec<i32>,
    } = 0x42,
    EntityMetadata {
        #[wire(as = uvarint)]      entity: i32,
        #[wire(until = b"\xff")]   entries: Vec<Metadata>,
    } = 0x58,
    EntityEquipment {
        #[wire(as = uvarint)]      entity: i32,
                                   first: Equipment,
    } = 0x5b,
    StopSound {
        #[flag(bit = 0)]
        #[wire(as = uvarint)]      source: Option<i32>,
        #[flag(bit = 1)]           sound: Option<String>,
    } = 0x6a,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(flags = u64, endian = big)]
#[rustfmt::skip]
pub struct BlockPosition {
    #[flag(bits = 38..64)] pub x: i32,
    #[flag(bits = 12..38)] pub z: i32,
    #[flag(bits = 0..12)]  pub y: i16,
}

/// The context is the packet's `actions`.
#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct PlayerInfo {
                                                           pub uuid: [u8; 16],
    #[flag(when = "context & 0x01")]                       pub profile: Option<Profile>,
    #[flag(when = "context & 0x02")]                       pub chat: Option<Chat>,
    #[flag(when = "context & 0x04")] #[wire(as = uvarint)] pub game_mode: Option<i32>,
    #[flag(when = "context & 0x08")]                       pub listed: Option<bool>,
    #[flag(when = "context & 0x10")] #[wire(as = uvarint)] pub latency: Option<i32>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub struct Profile {
    pub name: String,
    pub properties: Vec<ProfileProperty>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub struct ProfileProperty {
    pub name: String,
    pub value: String,
    pub signature: Option<String>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub enum Chat {
    Unsigned,
    Signed { session: [u8; 16], expires: i64, public_key: Vec<u8>, signature: Vec<u8> },
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
pub struct Metadata {
    pub key: u8,
    pub value: MetadataValue,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(tag = uvarint, endian = big)]
#[repr(i32)]
pub enum MetadataValue {
    Byte(i8) = 0,
    Int(#[wire(as = uvarint)] i32) = 1,
    Long(#[wire(as = uvarint)] i64) = 2,
    Float(f32) = 3,
    Text(String) = 4,
    Item(ItemStack) = 7,
    Boolean(bool) = 8,
    Rotation([f32; 3]) = 9,
    Position(BlockPosition) = 10,
}

/// The top bit of the slot says that another entry follows.
#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct Equipment {
    #[flag(bits = 0..=6)] pub slot: u8,
                          pub item: ItemStack,
    #[flag(bit = 7)]      pub next: Option<Box<Equipment>>,
}

#[derive(FlagPack, Clone, Debug, Default, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct ItemStack {
    #[wire(as = uvarint)]       pub count: i32,
    #[flag(when = "count > 0")] pub kind: Option<ItemKind>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(endian = big)]
#[rustfmt::skip]
pub struct ItemKind {
    #[wire(as = uvarint)]                          pub id: i32,
    #[wire(as = uvarint)]                          pub added_count: i32,
    #[wire(as = uvarint)]                          pub removed_count: i32,
    #[wire(count = "added_count")]                 pub added: Vec<ItemComponent>,
    #[wire(count = "removed_count", as = uvarint)] pub removed: Vec<i32>,
}

#[derive(FlagPack, Clone, Debug, PartialEq)]
#[flagpack(tag = uvarint, endian = big)]
#[repr(i32)]
pub enum ItemComponent {
    MaxStackSize(#[wire(as = uvarint)] i32) = 1,
    MaxDamage(#[wire(as = uvarint)] i32) = 2,
    Damage(#[wire(as = uvarint)] i32) = 3,
}

impl Format for JavaPacket {
    const FILE: &str = "minecraft_java";
    const PROGRAM: &str = "minecraft-protocol 1.54.0";
    const VECTORS: &[(&str, &str)] = &[
        ("stop_sound_both", "6a030203613a62"),
        ("stop_sound_none", "6a00"),
        ("destroy_positive", "42030102ac02"),
        ("destroy_negative", "4201ffffffff0f"),
        ("block_change", "09fffffec000007fc401"),
        ("player_info_latency", "3e10010000000000000000000000000000000114"),
        ("player_info_empty", "3e1000"),
        ("equipment", "5b0580000500"),
        ("metadata", "58050000ff0101ac02ff"),
    ];
}
