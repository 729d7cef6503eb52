//! Every key of `#[flagpack]`.

use flagpack::FlagPack;

use super::flag_keys::Spot;
use crate::sample::{choices, sampled};

mod engine {
    pub use flagpack as packing;
}

/// Each width of word, stated and left to the derive.
#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta, crate = engine::packing)]
pub enum Words {
    Fits8(#[flag(bit = 7)] u8),
    Fits16(#[flag(bit = 8)] u8),
    Fits32(#[flag(bit = 16)] u8),
    Fits64(#[flag(bit = 32)] u8),
    Fits128(#[flag(bit = 64)] u8, #[flag(bits = 0..64)] u64),
    #[flagpack(flags = u8)]
    U8(#[flag(bit = 0)] u8),
    #[flagpack(flags = u16)]
    U16(#[flag(bit = 0)] u8),
    #[flagpack(flags = u24, endian = big)]
    U24(#[flag(bit = 9)] u8),
    #[flagpack(flags = u32)]
    U32(#[flag(bit = 9)] u8),
    #[flagpack(flags = u48)]
    U48(#[flag(bit = 47)] u8),
    #[flagpack(flags = u64, endian = big)]
    U64(#[flag(bit = 9)] u8),
    #[flagpack(flags = u128)]
    U128(#[flag(bits = 20..120)] u128),
    #[flagpack(flags = varint)]
    Varint(#[flag(bits = [0, 7, 127])] [u8; 3]),
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = u16, flags = u16, endian = big, magic = b"C", delta)]
#[repr(u32)]
pub enum Command {
    #[default]
    Ping = 1,
    Move(i16, #[flag(bit = 9)] Option<u32>, Spot) = 0x0102,
    #[flagpack(flags = u8, endian = little, magic = b"say", always = [7], flags_after = to)]
    Say {
        to: u16,
        #[flag(bit = 0)]
        #[wire(len = u16)]
        text: String,
    },
    #[flagpack(endian = little, extend = [0], flags_after = 0)]
    Look(u8, #[flag(bit = 9)] u8) = 0xffff,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = varint)]
#[repr(i16)]
pub enum SignedVarint {
    Left = -1,
    #[default]
    Ahead,
    Around = 180,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = varint)]
#[repr(u16)]
pub enum UnsignedVarint {
    #[default]
    Small = 1,
    Large = 300,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[repr(i32)]
pub enum FromRepr {
    #[default]
    Below = -2,
    Above = 70_000,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(tag = u24)]
pub enum ThreeBytes {
    #[default]
    First,
    Last = 0xff_fffe,
}

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(magic = b"\0\xff")]
pub struct Padding;

choices! { p;
    Command = [
        Command::Ping,
        Command::Move(-2, p.pick(vec![None, Some(0x0102_0304)]), p.any()),
        Command::Say { to: 0x0102, text: p.pick(vec!["".into(), "hi".into()]) },
        Command::Look(4, p.pick(vec![0, 6])),
    ];
}

/// Every variant, so that no width is left to chance.
#[derive(FlagPack, Clone, Debug)]
#[flagpack(delta)]
pub struct AllWords(#[flag(delta)] [Words; 13]);

impl crate::sample::Sample for AllWords {
    fn sample(p: &mut crate::sample::Picker) -> Self {
        let mut byte = || p.pick(vec![0, 5]);
        Self([
            Words::Fits8(byte()),
            Words::Fits16(byte()),
            Words::Fits32(byte()),
            Words::Fits64(byte()),
            Words::Fits128(byte(), u64::from(byte()) << 61),
            Words::U8(byte()),
            Words::U16(byte()),
            Words::U24(byte()),
            Words::U32(byte()),
            Words::U48(byte()),
            Words::U64(byte()),
            Words::U128(u128::from(byte()) << 97),
            Words::Varint([byte(), byte(), byte()]),
        ])
    }
}

sampled! { p;
    #[flagpack(flags = u32, extend = [0, 15, 23], always = [7, 3], flags_after = id)]
    #[flagpack(magic = b"E\xff", delta)]
    struct Extended {
        id: u16 = [0, 0x0102],
        #[flag(bit = 1)] first: u8 = [0, 1],
        #[flag(bit = 8)] second: u8 = [0, 0, 2],
        #[flag(bit = 16)] third: u8 = [0, 0, 3],
        #[flag(bit = 31)] fourth: u8 = [0, 0, 4],
    }

    #[flagpack(endian = big)]
    struct Tags {
        signed: SignedVarint = [SignedVarint::Ahead, SignedVarint::Left, SignedVarint::Around],
        unsigned: UnsignedVarint = [UnsignedVarint::Small, UnsignedVarint::Large],
        repr: FromRepr = [FromRepr::Below, FromRepr::Above],
        three: ThreeBytes = [ThreeBytes::First, ThreeBytes::Last],
        padding: Padding = [Padding],
        big: u16 = [0, 0x0102],
        #[wire(endian = little)] little: u16 = [0, 0x0102],
    }
}
