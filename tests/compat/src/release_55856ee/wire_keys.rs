//! Every key of `#[wire]` but `with`, which is in `codecs`.

use bytes::Bytes;
use glam::{Quat, Vec3};

use super::flag_keys::{Figure, Spot};
use crate::sample::sampled;

const STEP: f64 = 1.0 / 8.0;
const LONGEST: usize = 6;

sampled! { p;
    #[flagpack(delta)]
    struct Widths {
        #[wire(as = u8)] as_u8: i32 = [0, 255],
        #[wire(as = u16)] as_u16: usize = [0, 0x0102],
        #[wire(as = u24)] as_u24: u32 = [0, 0x01_0203, 0xff_ffff],
        #[wire(as = u32)] as_u32: i8 = [0, 127],
        #[wire(as = u48)] as_u48: u64 = [0, 0x0102_0304_0506],
        #[wire(as = u64)] as_u64: u128 = [0, u64::MAX as u128 - 1],
        #[wire(as = i8)] as_i8: isize = [0, 127, -128],
        #[wire(as = i16)] as_i16: u8 = [0, 255],
        #[wire(as = i24)] as_i24: i32 = [0, 0x7f_ffff, -0x80_0000],
        #[wire(as = i32)] as_i32: i64 = [0, -70_000],
        #[wire(as = i48, endian = big)] as_i48: i64 = [0, 1 << 40, -2],
        #[wire(as = i64)] as_i64: i16 = [0, -300],
        #[flag(bit = 0)] #[wire(as = varint)] unsigned: u64 = [0, 127, 128, u64::MAX],
        #[flag(bit = 1)] #[wire(as = varint)] signed: i32 = [0, -1, 64, i32::MIN],
        #[flag(bit = 2)] #[wire(as = varint)] huge: (u128, i128) = [(0, 0), (u128::MAX, i128::MIN)],
        #[flag(bit = 3)] #[wire(as = varint)] list: Vec<i64> = [vec![], vec![-65, 0, i64::MAX]],
        #[flag(bit = 4)] #[wire(as = u24, endian = big)]
        inside: Option<Box<[u32; 2]>> = [None, Some(Box::new([1, 0x01_0203]))],
        #[flag(bit = 5)] #[wire(endian = big)]
        big: (u16, f32, f64) = [(0, 0.0, 0.0), (1, 1.5, -2.25)],
        #[wire(endian = little)] little: u16 = [0, 0x0102],
        #[allow(dead_code)] #[wire(skip)] skipped: u32 = [0, 5],
    }

    #[flagpack(delta)]
    struct Scaled {
        #[wire(as = i16, scale = 0.01)] heat: f32 = [0.0, 22.78, -0.016],
        #[flag(bit = 0)] #[wire(as = i8, scale = 0.5, round = nearest)]
        ties: [f32; 2] = [[0.0; 2], [0.2, -0.2], [1.25, -1.25]],
        #[flag(bits = 1..=2)] #[wire(as = i16, scale = STEP, round = trunc)]
        origin: [f32; 2] = [[0.0; 2], [0.1, 229.875], [1.2, -1.2]],
        #[flag(bit = 3)] #[wire(as = u8, scale = 360.0 / 256.0, wrap)]
        yaw: f32 = [0.0, 360.0, 450.0, -90.0],
        #[flag(bit = 4)] #[wire(as = i8, scale = 1.40625, round = trunc, wrap)]
        pitch: f32 = [0.0, 181.0],
        #[flag(bit = 5)] #[wire(as = varint, scale = 0.001)] money: f64 = [0.0, 1e9, -12.3456],
        #[flag(bit = 6)] #[wire(as = u24, scale = 0.1, endian = big)]
        range: Option<f64> = [None, Some(999.9)],
        #[flag(bit = 7)] #[wire(as = u8, scale = 0.5)] list: Vec<f32> = [vec![], vec![0.5, 127.5]],
        #[flag(bit = 8, present_if = "> 1.0", lossy)] #[wire(as = i16, scale = 0.25)]
        boost: f32 = [0.0, 1.1, 1.2],
        #[flag(bit = 9)] #[wire(as = i16, scale = 0.0625)]
        position: Vec3 = [Vec3::ZERO, Vec3::new(1.0, -2.5, 0.0625)],
        #[flag(bit = 10)] #[wire(as = i8, scale = 1.0 / 64.0)]
        rotation: Quat = [Quat::IDENTITY, Quat::from_xyzw(0.5, -0.5, 0.5, 0.5)],
    }

    #[flagpack(delta)]
    struct Lengths {
        plain: String = ["".into(), "x".repeat(130), "é".into()],
        #[flag(bit = 0)] #[wire(len = u8, max = LONGEST)]
        nick: String = ["".into(), "Ranger".into()],
        #[flag(bit = 1)] #[wire(len = u16, endian = big)] scores: Vec<i32> = [vec![], vec![1, -2]],
        #[flag(bit = 2)] #[wire(len = u24)]
        blob: Bytes = [Bytes::new(), Bytes::from_static(b"\0\xff")],
        #[flag(bit = 3)] #[wire(len = u32)]
        names: Vec<String> = [vec![], vec!["a".into(), "".into()]],
        #[flag(bit = 4)] #[wire(len = varint, max = 3)]
        rows: Option<Vec<Vec<u8>>> = [None, Some(vec![]), Some(vec![vec![1, 2], vec![]])],
        #[flag(bits = 5..=6)] #[wire(len = nul, max = 200)]
        paths: [String; 2] = [Default::default(), ["".into(), "maps/e1m1".into()]],
        #[flag(bit = 7)] #[wire(len = nul)] route: Vec<u16> = [vec![], vec![256, 1]],
        #[flag(bit = 8)] #[wire(len = varint)] figure: Figure = [p.any()],
        #[wire(len = u16, max = 300)] block: Block = [p.any()],
        #[wire(len = rest)] samples: Vec<i16> = [vec![], vec![-1, 2]],
    }

    struct Block {
        #[flag(bit = 0)] id: u16 = [0, 7],
        #[flag(bit = 1)] #[wire(len = rest)] topic: String = ["".into(), "news".into()],
    }

    #[flagpack(delta)]
    struct Counted {
        width: u8 = [2],
        #[wire(as = varint)] height: i16 = [3],
        none: u8 = [0],
        #[wire(count = "width * height", max = 6)]
        cells: Vec<u16> = [vec![0; 6], vec![1, 2, 3, 4, 5, 600]],
        #[wire(count = "none")] empty: Vec<u8> = [vec![]],
        #[wire(count = "height")] code: String = ["abc".into(), "世".into()],
        #[flag(bit = 0)] #[wire(count = "width")]
        columns: Option<Vec<bool>> = [None, Some(vec![true, false])],
        #[flag(bit = 1, delta)] #[wire(count = "width")]
        spots: Option<Vec<Spot>> = [None, Some(vec![p.any(), p.any()])],
    }

    struct Tail {
        kind: u8 = [0, 1],
        #[wire(len = rest)] body: Bytes = [Bytes::new(), Bytes::from_static(b"rest")],
    }
}
