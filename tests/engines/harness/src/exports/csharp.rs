//! A second export, of the types that C# holds in a way of its own. `driver/Storage.cs` tests it.

use std::array::from_fn;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

use flagpack::FlagPack;
use flagpack_export::{CSharpVectors, Export, Lang};
use flagpack_workspace::examples::export::{Player, TileUpdate};

use crate::Outcome;

/// Arrays of more than one block, with and without a tail.
#[derive(FlagPack)]
#[flagpack(delta)]
struct Chunk {
    blocks: [u16; 4096],
    odd: [[i8; 17]; 35],
    #[flag(bit = 0)]
    ramp: Ramp,
    #[flag(bit = 1)]
    event: Option<Event>,
}

#[derive(FlagPack)]
struct Ramp([u32; 19]);

impl Default for Ramp {
    fn default() -> Self {
        Self(from_fn(|i| i as u32))
    }
}

/// A struct in C#. Its variants and members have the names of types that it needs.
#[allow(clippy::enum_variant_names)]
#[derive(FlagPack)]
enum Event {
    Idle,
    Level(Level, Option<Level>),
    Spot {
        kind: bool,
        #[flag(bit = 0, default = Level::High)]
        other: Level,
        level: u64,
        #[flag(bit = 1, default = f32::NAN)]
        bit_converter: f32,
        create: [Option<u8>; 3],
    },
    InvalidCastException(u8),
    Made(Create),
    StructLayout,
    FieldOffset,
    EventKind,
}

#[derive(FlagPack, Clone, Copy, Default)]
enum Level {
    #[default]
    Low = 1,
    High = 200,
}

#[derive(FlagPack)]
enum Create {
    Now = 1,
}

/// Too large for a struct.
#[derive(FlagPack)]
struct Region {
    heights: [u8; 70_000],
    #[flag(bit = 0, default = -1)]
    lights: [[i16; 3]; 5000],
}

/// What can be null, shared or endless.
#[derive(FlagPack, Default)]
struct Node {
    names: [String; 2],
    rows: [Vec<u8>; 2],
    array: Vec<Option<Box<Chunk>>>,
    wire: [Note; 2],
    next: Option<Box<Node>>,
}

#[derive(FlagPack)]
enum Note {
    Text { text: String, list: u8, as_text: u8 },
    List(#[wire(len = nul)] Vec<u16>),
    Array,
}

impl Default for Note {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

#[derive(FlagPack)]
struct Empty;

/// `neighbours/Vectors.cs` uses it with each library's vectors.
#[derive(FlagPack, Clone, Default)]
#[flagpack(delta)]
struct Body {
    #[flag(bit)]
    #[wire(as = i8, scale = 0.5)]
    at: glam::Vec3,
    #[flag(bit)]
    #[wire(as = i8, scale = 0.5)]
    turn: glam::Quat,
    #[flag(bit)]
    #[wire(as = i8)]
    cell: Option<glam::IVec2>,
    #[flag(bit)]
    marks: HashMap<glam::IVec3, glam::Vec2>,
}

pub fn write(dir: &Path) -> Outcome {
    for vectors in [CSharpVectors::Unity, CSharpVectors::Godot, CSharpVectors::Numerics] {
        let export =
            Export::new(format!("With{vectors:?}")).state::<Body>().csharp_vectors(vectors);
        fs::write(dir.join(format!("With{vectors:?}.cs")), export.generate(Lang::CSharp)?)?;
    }
    let export = Export::new("studio.other").add::<Chunk>().add::<Region>().add::<Node>();
    fs::write(dir.join("Other.cs"), export.add::<Event>().generate(Lang::CSharp)?)?;
    // A file with almost no helpers has to compile too.
    fs::write(dir.join("Small.cs"), Export::new("Small").add::<Empty>().generate(Lang::CSharp)?)?;
    fs::write(dir.join("Party.cs"), super::sync().generate(Lang::CSharp)?)?;
    let protocol = Export::new("Protocol").state::<Player>().add::<TileUpdate>();
    fs::write(dir.join("Protocol.cs"), protocol.generate(Lang::CSharp)?)?;
    let chunk = Chunk {
        blocks: from_fn(|i| i as u16),
        odd: from_fn(|i| from_fn(|j| i as i8 - j as i8)),
        ramp: Ramp::default(),
        event: Some(Event::Level(Level::High, Some(Level::Low))),
    };
    fs::write(dir.join("chunk.bin"), flagpack::to_vec(&chunk)?)?;
    let region = Region { heights: from_fn(|i| i as u8), lights: [[-1; 3]; 5000] };
    Ok(fs::write(dir.join("region.bin"), flagpack::to_vec(&region)?)?)
}
