//! What the derive costs to build, beside binrw and deku: time, and the size of the program.
//!
//! Each gets a crate of the same packets, whose program decodes and encodes every one.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// The peers take turns, and each figure is the best of its rounds.
const ROUNDS: usize = 4;

const TYPES: [&str; 7] = ["u8", "i16", "u32", "f32", "u16", "[i16; 3]", "i64"];

struct Peer {
    name: &'static str,
    dependency: &'static str,
    /// Declares the packet with this name and these optional fields, after an `id`.
    declare: fn(&str, &[&str]) -> String,
    /// Defines `echo::<T>`, which decodes a packet and encodes it again.
    echo: &'static str,
}

fn fields(types: &[&str], attribute: impl Fn(usize) -> String) -> String {
    let field = |(bit, ty)| format!("{} f{bit}: Option<{ty}>,\n", attribute(bit));
    types.iter().enumerate().map(field).collect()
}

const PEERS: [Peer; 3] = [
    Peer {
        name: "flagpack",
        dependency: concat!("flagpack = { path = '", env!("CARGO_MANIFEST_DIR"), "/../flagpack' }"),
        declare: |name, types| {
            let fields = fields(types, |bit| format!("#[flag(bit = {bit})]"));
            format!("#[derive(flagpack::FlagPack)] #[flagpack(flags = u16)] struct {name} {{ id: u16, {fields} }}")
        },
        echo: "fn echo<T: for<'a> flagpack::Decode<'a>>(input: &[u8], out: &mut [u8]) -> Result<usize, String> {
            let value = flagpack::from_slice::<T>(input).map_err(|error| error.to_string())?;
            flagpack::to_slice(black_box(&value), out).map_err(|error| error.to_string())
        }",
    },
    Peer {
        name: "binrw",
        dependency: "binrw = '0.15'",
        declare: |name, types| {
            let fields = fields(types, |bit| format!("#[br(if(flags & 1 << {bit} != 0))]"));
            format!("#[binrw::binrw] #[brw(little)] struct {name} {{ flags: u16, id: u16, {fields} }}")
        },
        echo: "fn echo<T>(input: &[u8], out: &mut [u8]) -> Result<usize, String>
        where T: for<'a> binrw::BinRead<Args<'a> = ()> + for<'a> binrw::BinWrite<Args<'a> = ()> {
            let value = T::read_le(&mut std::io::Cursor::new(input)).map_err(|error| error.to_string())?;
            let mut out = std::io::Cursor::new(out);
            black_box(&value).write_le(&mut out).map_err(|error| error.to_string())?;
            Ok(out.position() as usize)
        }",
    },
    Peer {
        name: "deku",
        dependency: "deku = '0.20'",
        declare: |name, types| {
            let fields = fields(types, |bit| format!("#[deku(cond = \"*flags & 1 << {bit} != 0\")]"));
            format!("#[derive(DekuRead, DekuWrite)] #[deku(endian = \"little\")] struct {name} {{ flags: u16, id: u16, {fields} }}")
        },
        echo: "use deku::prelude::*;
        fn echo<T>(input: &[u8], out: &mut [u8]) -> Result<usize, String>
        where T: for<'a> DekuContainerRead<'a> + DekuContainerWrite {
            let (_, value) = T::from_bytes((input, 0)).map_err(|error| error.to_string())?;
            black_box(&value).to_slice(out).map_err(|error| error.to_string())
        }",
    },
];

/// Packets of 4 to 12 optional fields, no two with the same types, so that none is merged away.
fn program(peer: &Peer, packets: usize) -> String {
    let mut source = format!("use std::hint::black_box;\n{}\n", peer.echo);
    let mut calls = String::new();
    for packet in 0..packets {
        let digit = |field: usize| packet / TYPES.len().pow(field as u32 % 3) + field;
        let types: Vec<_> =
            (0..4 + (packet + 4) % 9).map(|field| TYPES[digit(field) % TYPES.len()]).collect();
        writeln!(source, "{}", (peer.declare)(&format!("Packet{packet}"), &types)).unwrap();
        write!(calls, "echo::<Packet{packet}>, ").unwrap();
    }
    source
        + &format!(
            "type Echo = fn(&[u8], &mut [u8]) -> Result<usize, String>;
            fn main() {{
                let echoes: &[Echo] = &[{calls}];
                for echo in black_box(echoes) {{
                    assert_eq!(echo(&[0, 0, 7, 0], &mut [0; 64]), Ok(4));
                }}
            }}"
        )
}

/// Runs cargo in `dir`, and returns how many seconds it took.
fn cargo(dir: &Path, args: &str) -> f64 {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(dir).args(args.split(' ')).arg("--quiet");
    command.env("CARGO_TARGET_DIR", dir.join("target")).env("CARGO_INCREMENTAL", "0");
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "`cargo {args}` failed in {}", dir.display());
    start.elapsed().as_secs_f64()
}

/// Builds a peer's crate in each way, and returns the columns of its row.
fn measure(peer: &Peer) -> [f64; 4] {
    let dir = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(peer.name);
    fs::create_dir_all(dir.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'packets'\nedition = '2024'\n[workspace]\n\
         [profile.release]\nstrip = true\n[dependencies]\n{}\n",
        peer.dependency
    );
    fs::write(dir.join("Cargo.toml"), manifest).unwrap();

    fs::write(dir.join("src/main.rs"), program(peer, 1)).unwrap();
    cargo(&dir, "run --release");
    cargo(&dir, "clean --profile dev");
    let cold = cargo(&dir, "build");

    fs::write(dir.join("src/main.rs"), program(peer, 200)).unwrap();
    let (debug, release) = (cargo(&dir, "build"), cargo(&dir, "build --release"));
    cargo(&dir, "run --release");
    let program = format!("target/release/packets{}", std::env::consts::EXE_SUFFIX);
    [cold, debug, release, fs::metadata(dir.join(program)).unwrap().len() as f64 / 1000.0]
}

fn main() {
    let mut rows = [[f64::INFINITY; 4]; PEERS.len()];
    for _ in 0..ROUNDS {
        for (peer, row) in PEERS.iter().zip(&mut rows) {
            row.iter_mut().zip(measure(peer)).for_each(|(best, new)| *best = best.min(new));
        }
    }
    println!(
        "| | Cold build, 1 struct, s | 200 structs, debug, s | 200 structs, release, s | 200 structs, program, KB |"
    );
    println!("|---|--:|--:|--:|--:|");
    for (peer, [cold, debug, release, size]) in PEERS.iter().zip(rows) {
        println!("| {} | {cold:.1} | {debug:.1} | {release:.1} | {size:.0} |", peer.name);
    }
}
