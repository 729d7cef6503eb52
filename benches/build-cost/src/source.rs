//! The programs whose builds are measured. Each decodes one packet and encodes it again.

use std::fmt::Write;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const FIELD_TYPES: [&str; 12] = [
    "u8", "u16", "i16", "u32", "i32", "u64", "f32", "String", "[f32; 3]", "[i16; 2]", "Vec<u8>",
    "Vec<u32>",
];

pub struct Contender {
    /// Its name on the command line, and in the name of its crate.
    pub key: &'static str,
    pub title: &'static str,
    /// Lines for `[dependencies]`. The crate is in `benches/target/build-cost`.
    pub dependencies: &'static str,
    /// The attributes of the type `Packet`.
    attributes: &'static str,
    /// The attribute of the optional field with this bit.
    field_attribute: fn(usize) -> String,
    /// Statements that decode a `Packet` from `input`, encode it into `out`, and give the length.
    echo: &'static str,
}

const FLAGPACK: Contender = Contender {
    key: "flagpack",
    title: "flagpack",
    dependencies: "flagpack = { path = '../../../../flagpack' }",
    attributes: "#[derive(flagpack::FlagPack)]",
    field_attribute: |bit| format!("#[flag(bit = {bit})] "),
    echo: "let packet: Packet = flagpack::from_slice(input).unwrap();
    flagpack::to_slice(black_box(&packet), out).unwrap()",
};

const SERDE: Contender = Contender {
    key: "serde",
    title: "serde and postcard",
    dependencies: "serde = { version = '1', features = ['derive'] }\npostcard = '1'",
    attributes: "#[derive(serde::Serialize, serde::Deserialize)]",
    field_attribute: |_| String::new(),
    echo: "let packet: Packet = postcard::from_bytes(input).unwrap();
    postcard::to_slice(black_box(&packet), out).unwrap().len()",
};

const CODEC: Contender = Contender {
    key: "codec",
    title: "flagpack, with `Codec` too",
    dependencies: "flagpack = { path = '../../../../flagpack', features = ['tokio'] }
bytes = '1'
tokio-util = { version = '0.7', features = ['codec'] }",
    echo: "use tokio_util::codec::{Decoder, Encoder};
    let packet: Packet = flagpack::from_slice(input).unwrap();
    let (mut codec, mut stream) = (flagpack::Codec::<Packet>::new(), bytes::BytesMut::new());
    codec.encode(black_box(packet), &mut stream).unwrap();
    let packet = codec.decode(black_box(&mut stream)).unwrap().unwrap();
    flagpack::to_slice(black_box(&packet), out).unwrap()",
    ..FLAGPACK
};

const BINRW: Contender = Contender {
    key: "binrw",
    title: "binrw",
    dependencies: "binrw = '0.15'",
    attributes: "#[binrw::binrw]",
    field_attribute: |bit| format!("#[br(if(flags & 1 << {bit} != 0))] "),
    echo: "use binrw::{BinRead, BinWrite};
    let packet = Packet::read_le(&mut std::io::Cursor::new(input)).unwrap();
    let mut out = std::io::Cursor::new(out);
    black_box(&packet).write_le(&mut out).unwrap();
    out.position() as usize",
};

/// The contenders for [`protocol`].
pub const PROTOCOL_CONTENDERS: [Contender; 3] = [SERDE, FLAGPACK, CODEC];

/// The contenders for [`one_struct`].
pub const COLD_CONTENDERS: [Contender; 2] = [FLAGPACK, BINRW];

fn optional_fields(contender: &Contender, types: &[&str]) -> String {
    let field = |(bit, ty)| format!("{}f{bit}: Option<{ty}>, ", (contender.field_attribute)(bit));
    types.iter().enumerate().map(field).collect()
}

/// In every format here, three zeros are a packet whose optional fields are all absent.
fn program(contender: &Contender, declaration: &str) -> String {
    let Contender { attributes, echo, .. } = contender;
    format!(
        "use std::hint::black_box;

{attributes}
{declaration}

fn echo(input: &[u8], out: &mut [u8]) -> usize {{
    {echo}
}}

fn main() {{
    let mut out = [1; 64];
    let len = echo(black_box(&[0; 3]), black_box(&mut out));
    assert_eq!(out[..len], [0; 3]);
}}
"
    )
}

/// One enum, whose variants have 2 to 8 optional fields each. Every contender gets the same types.
pub fn protocol(contender: &Contender, variants: usize) -> String {
    let rng = &mut SmallRng::seed_from_u64(1);
    let mut declaration = "#[repr(u16)]\nenum Packet {\n".to_owned();
    for variant in 0..variants {
        let pick = |_| FIELD_TYPES[rng.random_range(0..FIELD_TYPES.len())];
        let types: Vec<_> = (0..2 + variant % 7).map(pick).collect();
        let fields = optional_fields(contender, &types);
        writeln!(declaration, "    V{variant} {{ {fields}}} = {variant},").unwrap();
    }
    program(contender, &(declaration + "}"))
}

/// One struct with an id and eight optional fields.
pub fn one_struct(contender: &Contender) -> String {
    let types = ["u8", "i16", "u32", "f32", "u16", "[i16; 3]", "i64", "u8"];
    // binrw stores the flags word in a field.
    let flags = if contender.key == BINRW.key { "flags: u8, " } else { "" };
    let fields = optional_fields(contender, &types);
    program(contender, &format!("struct Packet {{ {flags}id: u16, {fields}}}"))
}
