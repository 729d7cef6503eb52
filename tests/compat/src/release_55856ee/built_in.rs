//! Every built-in type.

use std::marker::PhantomData;

use bytes::Bytes;
use flagpack::FlagPack;

use crate::sample::{choices, sampled};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Sides: u8 {
        const NORTH = 1;
        const EAST = 2;
    }

    #[derive(Clone, Copy, Debug, Default)]
    pub struct Rights: u32 {
        const READ = 1;
        const ADMIN = 1 << 20;
    }
}

flagpack::impl_bitflags!(Sides, Rights);

type Alias = Option<u8>;

#[derive(FlagPack, Debug)]
pub struct Borrowed<'a> {
    text: &'a str,
    #[flag(bit = 0)]
    #[wire(len = u8)]
    bytes: &'a [u8],
    #[flag(bit = 1, default = "none")]
    #[wire(len = nul)]
    name: &'a str,
    #[wire(len = rest)]
    rest: &'a [u8],
}

choices! { p;
    Sides = [Sides::empty(), Sides::EAST, Sides::from_bits_retain(0b1001)];
    u16 = [0, 0x0102];
    Option<(bool, String)> = [None, Some((true, "yes".into()))];
    Borrowed<'static> = [
        Borrowed { text: "", bytes: b"", name: "none", rest: b"" },
        Borrowed { text: "é", bytes: b"\0\x01", name: "", rest: b"end" },
    ];
}

sampled! { p;
    #[flagpack(delta)]
    struct Numbers {
        #[flag(bit = 0)] a_u8: u8 = [0, 1, u8::MAX - 1],
        #[flag(bit = 1)] a_u16: u16 = [0, 1, u16::MAX - 1],
        #[flag(bit = 2)] a_u32: u32 = [0, 1, u32::MAX - 1],
        #[flag(bit = 3)] a_u64: u64 = [0, 1, u64::MAX - 1],
        #[flag(bit = 4)] a_u128: u128 = [0, 1, u128::MAX - 1],
        #[flag(bit = 5)] an_i8: i8 = [0, 1, i8::MIN, i8::MAX - 1],
        #[flag(bit = 6)] an_i16: i16 = [0, 1, i16::MIN, i16::MAX - 1],
        #[flag(bit = 7)] an_i32: i32 = [0, 1, i32::MIN, i32::MAX - 1],
        #[flag(bit = 8)] an_i64: i64 = [0, 1, i64::MIN, i64::MAX - 1],
        #[flag(bit = 9)] an_i128: i128 = [0, 1, i128::MIN, i128::MAX - 1],
        #[flag(bit = 10)] single: f32 = [0.0, f32::INFINITY, f32::from_bits(0x7fc0_0001), -1.5],
        #[flag(bit = 11)] double: f64 = [0.0, -0.0, f64::from_bits(1), 0.1],
        #[flag(bits = 12..16)] in_word: u128 = [0, 9],
        truth: bool = [false, true],
    }

    #[flagpack(delta)]
    struct Containers {
        option: Option<Option<i16>> = [None, Some(None), Some(Some(-2))],
        #[flag(bit = 0)] alias: Alias = [None, Some(0)],
        #[flag(bit = 1)] array: [[u16; 2]; 2] = [[[0; 2]; 2], [[1, 2], [3, 400]]],
        empty: [u8; 0] = [[]],
        #[flag(bit = 2)] boxed: Box<u32> = [Box::new(0), Box::new(7)],
        #[flag(bit = 3)] bytes: Vec<u8> = [vec![], vec![0, 255]],
        #[flag(bit = 4)] list: Vec<Option<bool>> = [vec![], vec![None, Some(false), Some(true)]],
        #[flag(bit = 5)] text: String = ["".into(), "a\0🦀".into()],
        #[flag(bit = 6)] shared: Bytes = [Bytes::new(), Bytes::from_static(b"abc")],
        unit: () = [()],
        phantom: PhantomData<str> = [PhantomData],
        sides: Sides = [p.any()],
        #[flag(bit = 7)] #[wire(as = u24, endian = big)]
        rights: Rights = [Rights::empty(), Rights::all()],
    }

    struct Tuples {
        of_1: (i16,) =
            [Default::default(), (-1,)],
        of_2: (u8, i16) =
            [Default::default(), (1, -2)],
        of_3: (u8, u8, i16) =
            [Default::default(), (1, 2, -3)],
        of_4: (u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, -4)],
        of_5: (u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, -5)],
        of_6: (u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, -6)],
        of_7: (u8, u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, 6, -7)],
        of_8: (u8, u8, u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, 6, 7, -8)],
        of_9: (u8, u8, u8, u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, 6, 7, 8, -9)],
        of_10: (u8, u8, u8, u8, u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, 6, 7, 8, 9, -10)],
        of_11: (u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -11)],
        of_12: (u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, u8, i16) =
            [Default::default(), (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, -12)],
    }

    struct Vectors {
        vec2: glam::Vec2 = [Default::default(), glam::Vec2::from_array([1.5, -2.5])],
        dvec2: glam::DVec2 = [Default::default(), glam::DVec2::from_array([1.5, -2.5])],
        i8vec2: glam::I8Vec2 = [Default::default(), glam::I8Vec2::from_array([1, -2])],
        u8vec2: glam::U8Vec2 = [Default::default(), glam::U8Vec2::from_array([1, 2])],
        i16vec2: glam::I16Vec2 = [Default::default(), glam::I16Vec2::from_array([1, -2])],
        u16vec2: glam::U16Vec2 = [Default::default(), glam::U16Vec2::from_array([1, 2])],
        ivec2: glam::IVec2 = [Default::default(), glam::IVec2::from_array([1, -2])],
        uvec2: glam::UVec2 = [Default::default(), glam::UVec2::from_array([1, 2])],
        i64vec2: glam::I64Vec2 = [Default::default(), glam::I64Vec2::from_array([1, -2])],
        u64vec2: glam::U64Vec2 = [Default::default(), glam::U64Vec2::from_array([1, 2])],
        vec3: glam::Vec3 = [Default::default(), glam::Vec3::from_array([1.5, -2.5, 3.5])],
        dvec3: glam::DVec3 = [Default::default(), glam::DVec3::from_array([1.5, -2.5, 3.5])],
        i8vec3: glam::I8Vec3 = [Default::default(), glam::I8Vec3::from_array([1, -2, 3])],
        u8vec3: glam::U8Vec3 = [Default::default(), glam::U8Vec3::from_array([1, 2, 3])],
        i16vec3: glam::I16Vec3 = [Default::default(), glam::I16Vec3::from_array([1, -2, 3])],
        u16vec3: glam::U16Vec3 = [Default::default(), glam::U16Vec3::from_array([1, 2, 3])],
        ivec3: glam::IVec3 = [Default::default(), glam::IVec3::from_array([1, -2, 3])],
        uvec3: glam::UVec3 = [Default::default(), glam::UVec3::from_array([1, 2, 3])],
        i64vec3: glam::I64Vec3 = [Default::default(), glam::I64Vec3::from_array([1, -2, 3])],
        u64vec3: glam::U64Vec3 = [Default::default(), glam::U64Vec3::from_array([1, 2, 3])],
        vec3a: glam::Vec3A = [Default::default(), glam::Vec3A::from_array([1.5, -2.5, 3.5])],
        vec4: glam::Vec4 = [Default::default(), glam::Vec4::from_array([1.5, -2.5, 3.5, 4.5])],
        dvec4: glam::DVec4 = [Default::default(), glam::DVec4::from_array([1.5, -2.5, 3.5, 4.5])],
        i8vec4: glam::I8Vec4 = [Default::default(), glam::I8Vec4::from_array([1, -2, 3, 4])],
        u8vec4: glam::U8Vec4 = [Default::default(), glam::U8Vec4::from_array([1, 2, 3, 4])],
        i16vec4: glam::I16Vec4 = [Default::default(), glam::I16Vec4::from_array([1, -2, 3, 4])],
        u16vec4: glam::U16Vec4 = [Default::default(), glam::U16Vec4::from_array([1, 2, 3, 4])],
        ivec4: glam::IVec4 = [Default::default(), glam::IVec4::from_array([1, -2, 3, 4])],
        uvec4: glam::UVec4 = [Default::default(), glam::UVec4::from_array([1, 2, 3, 4])],
        i64vec4: glam::I64Vec4 = [Default::default(), glam::I64Vec4::from_array([1, -2, 3, 4])],
        u64vec4: glam::U64Vec4 = [Default::default(), glam::U64Vec4::from_array([1, 2, 3, 4])],
        quat: glam::Quat = [Default::default(), glam::Quat::from_array([1.5, -2.5, 3.5, 4.5])],
        dquat: glam::DQuat = [Default::default(), glam::DQuat::from_array([1.5, -2.5, 3.5, 4.5])],
    }
}
