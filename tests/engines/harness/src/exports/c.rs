//! The further headers that the programs in `tests/engines/c` include.

use std::path::Path;
use std::{fs, io};

use flagpack::FlagPack;
use flagpack_export::{Export, Lang};

use super::Hollow;

/// What a player says and where they stand.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Player {
    id: u16,
    /// Metres, in steps of 1/8.
    #[flag(bit = 0)]
    #[wire(as = i16, scale = 0.125)]
    x: f32,
    #[flag(bit = 1, default = 100)]
    health: u8,
    #[flag(bit = 2)]
    target: Option<u16>,
    #[flag(bit = 3)]
    name: String,
    #[flag(bit = 4)]
    items: Vec<u32>,
}

#[derive(FlagPack)]
struct Ping(u8);

/// */ #error /* ??/
#[doc = "ends in a backslash \\"]
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
#[allow(non_snake_case)]
struct Names {
    #[doc = "*/ // \\"]
    int: u8,
    class: u8,
    errno: u8,
    unix: u8,
    uint8_t: u8,
    topSpeed: u8,
    top_speed: u8,
    größe: u8,
    result: Cursor,
    #[flag(bit = 0)]
    saved: Vec<Cursor>,
    memset: CursorList,
    reader: Bool,
    status: Status,
}

// The header would give these names to the list of `Cursor`, and to the helpers for a `bool`.
#[derive(FlagPack, Clone, Default)]
struct Cursor(u8);

#[derive(FlagPack, Clone, Default)]
struct CursorList;

#[derive(FlagPack, Clone, Default)]
struct Bool(bool);

#[derive(FlagPack, Clone, Default)]
#[repr(i64)]
enum Status {
    #[default]
    Kind = i64::MIN,
    Default {
        kind: u8,
        r#as: [u8; 0],
    } = 1 << 40,
}

/// It leads back to itself through arrays, and through another type.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Octree {
    #[flag(bit = 0, delta)]
    children: Option<Box<[Octree; 2]>>,
    #[flag(bit = 1)]
    leaves: Vec<[Leaf; 2]>,
    #[flag(bit = 2)]
    grid: [[[i16; 5]; 2]; 2],
}

#[derive(FlagPack, Clone, Default)]
enum Leaf {
    #[default]
    Empty,
    Deep(Box<Option<Option<Leaf>>>),
    Whole(Octree, [Option<Box<u8>>; 2]),
}

#[derive(FlagPack, Clone)]
#[repr(u8)]
enum Shape {
    Circle(f32) = 3,
    Square { side: u8 },
}

#[derive(FlagPack, Clone)]
struct Limits(f32, f64, f32);

#[derive(FlagPack, Clone)]
#[flagpack(delta)]
struct Defaults {
    #[flag(bit = 0, default = vec![[1, 2], [3, 4]])]
    pairs: Vec<[u16; 2]>,
    #[flag(bit = 1, default = Box::new(7))]
    boxed: Box<u32>,
    #[flag(bit = 2, default = String::from("a\0b??/é\"1"))]
    text: String,
    #[flag(bit = 3, default = Shape::Square { side: 2 })]
    shape: Shape,
    #[flag(bit = 4, default = Limits(f32::NEG_INFINITY, f64::NAN, -0.0))]
    limits: Limits,
    #[flag(bit = 5, default = i64::MIN)]
    least: i64,
    #[flag(bit = 6, default = u64::MAX)]
    most: u64,
    #[flag(bit = 7, default = vec![0, 49, 255])]
    bytes: Vec<u8>,
    #[flag(bit = 8, default = Shape::Circle(1.5))]
    other: Shape,
}

/// A list of unknown length, whose elements take memory of their own.
#[derive(FlagPack)]
struct Lines(#[wire(len = rest)] Vec<String>);

/// Its `Default` has 0 where an absent field has 100.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Vitals {
    #[flag(bit = 0, default = 100)]
    hp: u8,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Outputs: u32 {
        const LED = 1;
        const FAN = 2;
        const SIREN = 1 << 31;
        const ALL = 0x8000_0003;
    }
}
flagpack::impl_bitflags!(Outputs);

/// What a microcontroller might send: no `f64`, but bits and limits beyond a 16-bit `int`.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta, flags = u32)]
struct Reading {
    #[flag(bit = 0)]
    #[wire(as = i16, scale = 0.125)]
    x: f32,
    #[flag(bit = 1)]
    #[wire(as = i32, scale = 0.01)]
    pressure: f32,
    #[flag(bits = 14..=17)]
    alarms: [bool; 4],
    #[flag(bit = 20, present_if = "> 0.0")]
    gain: f32,
    #[flag(bit = 21)]
    #[wire(len = nul, max = 65538)]
    label: String,
    #[flag(bit = 22)]
    #[wire(as = varint)]
    uptime: u64,
    #[flag(bit = 23)]
    #[wire(len = u32)]
    samples: Vec<u16>,
    #[flag(bit = 31)]
    outputs: Outputs,
}

#[derive(FlagPack)]
struct Precise(f64);

pub fn write(dir: &Path) -> io::Result<()> {
    let odd = Export::new("Odd").add::<Names>().state::<Octree>().add::<Defaults>().add::<Lines>();
    let exports = [
        ("net.h", Export::new("Net").add::<Player>()),
        ("tiny.h", Export::new("Tiny").add::<Ping>()),
        ("odd.h", odd.add::<Bool>().state::<Hollow>()),
        ("sync.h", Export::new("Sync").state::<Player>().state::<Vitals>()),
        ("sensor.h", Export::new("Sensor").state::<Reading>()),
        ("precise.h", Export::new("Precise").add::<Precise>()),
    ];
    for (file, export) in exports {
        fs::write(dir.join(file), export.generate(Lang::C).map_err(io::Error::other)?)?;
    }
    Ok(())
}
