//! Runs each example through `cargo run`, on good input and bad.

mod minecraft_status;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use flagpack_workspace::examples::export;

fn example(name: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    command.args(["run", "--quiet", "--example", name, "--"]).stdin(Stdio::null());
    command
}

/// The standard output and error of a run that exits with `code`.
#[track_caller]
fn run(name: &str, args: &[impl AsRef<OsStr>], code: i32) -> (String, String) {
    let output = example(name).args(args).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(code), "{out}{err}");
    (out, err)
}

#[track_caller]
fn succeeds(name: &str, args: &[&str]) -> String {
    run(name, args, 0).0
}

/// The standard output of a run that fails with one line, which contains `message`.
#[track_caller]
fn fails(name: &str, args: &[impl AsRef<OsStr>], message: &str) -> String {
    let (out, err) = run(name, args, 1);
    assert_eq!(err.lines().count(), 1, "{err}");
    assert!(err.starts_with(name) && err.contains(message), "{err}");
    out
}

#[track_caller]
fn assert_lines(text: &str, expected: &[&str]) {
    for line in expected {
        assert!(text.lines().any(|found| found.trim() == *line), "no {line:?} in:\n{text}");
    }
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn file(name: &str, bytes: &[u8]) -> String {
    std::fs::write(scratch(name), bytes).unwrap();
    scratch(name).to_str().unwrap().into()
}

#[test]
fn tile_update_prints_flags_bytes_and_sizes() {
    assert_lines(
        &succeeds("tile_update", &[]),
        &[
            "flags  00000101",
            "size   1 with flags, 3 without",
            "flags  00000000 00000010 00010000 00110101",
            "bytes  35 10 02 00 2c 01 ff ff ff ff 07 00 00 00 ff ff ff ff ff ff ff ff 02 00 03 04",
            "size   26 with flags, 117 without",
            "size   4 with flags, 117 without",
        ],
    );
}

/// Version 1, 2 x 1: a blocked tile with graphic 7, an empty tile, and no effects.
const MAP: &[u8] = &[1, 0, 2, 1, 3, 0, 0, 0, 15, 7, 0, 0, 0, 0, 0, 0, 0, 0];

#[test]
fn map_file_summarises_and_writes_back() {
    assert_lines(&succeeds("map_file", &[]), &["blocked tiles: 24", "effects: 1"]);
    assert_lines(
        &succeeds("map_file", &[&file("good.MAP", MAP)]),
        &["size: 2 x 1 (version 1)", "graphics: 1 (sum 7)", "written back: 18 bytes, identical"],
    );
    assert_lines(
        &succeeds("map_file", &[&file("good.inf", &[0, 3, 2, 0, 3, 4, 9, 0, 4])]),
        &["tiles: 3", "exits: 1", "NPCs: 1", "items: 1"],
    );
}

#[test]
fn map_file_explains_a_file_that_does_not_decode() {
    let message = "Map.tiles[1] at byte 13: needs 4 bytes, 2 left";
    let table = fails("map_file", &[file("cut.map", &MAP[..15])], message);
    assert!(table.contains("Map.tiles[0].graphics[0]") && table.contains(message), "{table}");
    fails("map_file", &[file("empty.map", b"")], "Map.version at byte 0");
    fails("map_file", &[file("text.inf", b"hello")], "no field claims it");
}

#[test]
fn map_file_refuses_other_wrong_files() {
    fails("map_file", &[scratch("missing\n.map")], r"missing\n.map");
    fails("map_file", &["Cargo.toml"], "expected a .map or .inf file");
    std::fs::create_dir_all(scratch("folder.map")).unwrap();
    fails("map_file", &[scratch("folder.map")], "folder.map");
    fails("map_file", &["a.map", "b.map"], "expected one");
    let needless_bit = file("needless.map", &[1, 0, 1, 1, 1, 0, 0, 0, 0, 0]);
    fails("map_file", &[needless_bit], "written back differently");
}

#[test]
fn quake_entity_summarises_records() {
    let table = succeeds("quake_entity", &[]);
    assert!(table.contains("d3 40") && table.contains("229.875"), "{table}");
    // An x of 229.99 and a yaw of 271 are truncated, to 1839 and 192 steps.
    assert!(table.contains("2f 07") && table.contains(" c0 "), "{table}");
    let records = file("good.bin", &[0x80, 6, 0x82, 7, 0x0c, 0, 0x82, 6, 0xf8, 0xff]);
    assert_lines(
        &succeeds("quake_entity", &[&records]),
        &["records: 3", "entities: 2", "x: -1 to 1.5", "written back: 10 bytes, identical"],
    );
    assert_lines(&succeeds("quake_entity", &[&file("empty.bin", b"")]), &["records: 0"]);
}

#[test]
fn quake_entity_explains_a_bad_record() {
    let cut = file("cut.bin", &[0x80, 6, 0x82, 7, 0x0c]);
    let table = fails("quake_entity", &[cut], "record 1, from byte 2: EntityUpdate.x at byte 2");
    assert!(table.contains("flags 0b10000010"), "{table}");
    fails("quake_entity", &[file("text.bin", b"hello")], "bit 7 of the flags is clear");
    fails("quake_entity", &[scratch("missing.bin")], "missing.bin");
}

#[test]
fn fitness_sensor_reads_hex_as_people_copy_it() {
    for args in [
        &["0008e6081f00"][..],
        &["0X0008E6081F00"],
        &["00", "08", "e6", "08", "1f", "00"],
        &["(0x) 00-08-E6-08-1F-00"],
        &[" 00:08:e6:08:1F:00\n"],
        &["[0x0, 0x8, 0xe6, 0x08, 0x1f, 0x00]"],
    ] {
        let expected = "Indoor Bike Data\n  speed: 22.78 km/h\n  elapsed: 31 s\n";
        assert_eq!(succeeds("fitness_sensor", args), expected);
    }
}

#[test]
fn fitness_sensor_reads_what_other_programs_print() {
    for text in [
        "4402 9c09 5c00 4f00 50",
        r"\x44\x02\x9c\x09\x5c\x00\x4f\x00\x50",
        "{0x44, 0x02, 0x9c, 0x09, 0x5c, 0x00, 0x4f, 0x00, 0x50};",
        "[44, 02, 9c, 09, 5c, 00, 4f, 00, 50]",
        "<Buffer 44 02 9c 09 5c 00 4f 00 50>",
        r#"A 10:15:02.113 "(0x) 44-02-9C-09-5C-00-4F-00-50" received"#,
    ] {
        assert_lines(&succeeds("fitness_sensor", &[text]), &["speed: 24.6 km/h", "power: 79 W"]);
    }
    let input = std::fs::File::open(file("hex.txt", b"44 02 9c 09 5c 00 4f 00 50\n")).unwrap();
    let output = example("fitness_sensor").stdin(input).output().unwrap();
    assert_lines(&String::from_utf8(output.stdout).unwrap(), &["speed: 24.6 km/h"]);
}

#[test]
fn fitness_sensor_refuses_what_it_could_misread() {
    for dump in [
        "0000   44 02 9c 09 5c 00 4f 00 50",
        "00000000: 4402 9c09 5c00 4f00 50",
        "0x0000:  4402 9c09 5c00 4f00 50",
    ] {
        fails("fitness_sensor", &[dump], "looks like an offset");
    }
    fails("fitness_sensor", &["--heart-rate", "[16, 72]"], "may be decimal");
}

#[test]
fn fitness_sensor_knows_reserved_bits_and_missing_values() {
    assert_lines(
        &succeeds("fitness_sensor", &["44 22 9c 09 5c 00 4f 00 50 01 02 03 04"]),
        &["speed: 24.6 km/h", "trailing bytes, not part of the packet: [01, 02, 03, 04]"],
    );
    assert_lines(&succeeds("fitness_sensor", &["--heart-rate", "e0 48"]), &["rate: 72 bpm"]);
    assert_lines(
        &succeeds("fitness_sensor", &["01 01 ff ff ff 00 ff"]),
        &["energy: not available", "energy an hour: 255 kcal", "energy a minute: not available"],
    );
}

#[test]
fn fitness_sensor_reads_both_packets() {
    assert_lines(&succeeds("fitness_sensor", &[]), &["distance: 860 m", "rate: 78 bpm"]);
    assert_lines(
        &succeeds("fitness_sensor", &["045b", "--heart-rate"]),
        &["rate: 91 bpm", "contact: Lost"],
    );
    assert_lines(
        &succeeds("fitness_sensor", &["6402af0996001b0030000000"]),
        &["power: 48 W", "heart rate: 0 bpm", "trailing bytes, not part of the packet: [00]"],
    );
}

#[test]
fn fitness_sensor_refuses_bad_input() {
    let args = ["--heart-rate", "103eb103de"];
    let table = fails("fitness_sensor", &args, "HeartRate.intervals[1] at byte 4");
    assert!(table.contains("945"), "{table}");
    fails("fitness_sensor", &["00é8"], "is not hex");
    fails("fitness_sensor", &["+1"], "is not hex");
    fails("fitness_sensor", &["000 8"], "half a byte");
    fails("fitness_sensor", &[""], "needs 2 bytes, 0 left");
    fails("fitness_sensor", &["104ed202c802"], "add --heart-rate");
    for option in ["--help", "-h", "--heart-rate"] {
        fails("fitness_sensor", &[option], "usage");
    }
}

#[test]
fn custom_codec_writes_quantities_and_names_the_field() {
    assert_lines(
        &succeeds("custom_codec", &[]),
        &[
            "12 bytes: [01, 81, 80, 00, 03, 00, 81, 00, ff, ff, ff, 7f]",
            "Rhythm { repeat_after: Some(16384), beats: [0, 128, 268435455] }",
            "refused: Rhythm.beats[2] at byte 8: a quantity holds at most 28 bits",
            "refused: Rhythm.beats[0] at byte 2: the quantity starts with a needless byte",
        ],
    );
}

#[test]
fn save_game_loads_either_version_and_refuses_a_later_one() {
    // One hero, Ada, with 90 health and one item of kind 7. Her 3 luck joins her 50 mana.
    let old = b"SAVE\x01\x01\x03Ada\x5a\x03\x01\x07\0";
    let new = b"SAVE\x02\x01\x03Ada\x5a\x35\x01\x07\0\x64\0";
    let saved = format!("saves as {new:02x?}");
    assert_lines(&succeeds("save_game", &[]), &[&format!("read     {old:02x?}"), &saved]);
    assert_lines(&succeeds("save_game", &[&file("new.sav", new)]), &[&saved]);

    fails("save_game", &[file("later.sav", b"SAVE\x03\0")], "Save.version at byte 4");
    fails("save_game", &[file("cut.sav", &new[..15])], "Save.party[0].bag");
    fails("save_game", &[scratch("missing.sav")], "missing.sav");
}

#[test]
fn udp_sync_follows_the_server_in_fewer_bytes() {
    let out = succeeds("udp_sync", &[]);
    let summary = out.lines().skip_while(|line| !line.contains("arrived"));
    let numbers: Vec<usize> =
        summary.flat_map(str::split_whitespace).filter_map(|word| word.parse().ok()).collect();
    let [arrived, sent, full, delta] = numbers[..] else { panic!("{out}") };
    assert!(sent / 2 < arrived && arrived < sent, "{out}");
    assert!(delta * 3 < full, "{out}");
}

#[test]
fn tcp_packets_holds_its_conversation() {
    assert_lines(
        &succeeds("tcp_packets", &[]),
        &[
            "-> Move { dx: 3, dy: 0, running: false } as [02, 01, 03]",
            r#"<- Welcome("Ranger")"#,
            "<- Position { x: 1, y: 8 }",
            "<- Goodbye",
        ],
    );
}

#[test]
fn export_writes_all_five_or_says_why_not() {
    let dir = scratch("export");
    let _ = std::fs::remove_dir_all(&dir);
    run("export", &[&dir], 0);
    for (lang, name) in export::FILES {
        let written = std::fs::read_to_string(dir.join(name)).unwrap();
        assert!(written == export::packets().generate(lang).unwrap(), "{name}");
    }
    assert_eq!(std::fs::read_dir(&dir).unwrap().count(), 5);

    for (args, message) in [(&[][..], "give one argument"), (&[dir.join("game.h")], "game.h")] {
        let (_, error) = run("export", args, 1);
        assert!(error.lines().last().unwrap().contains(message), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn an_argument_that_is_not_utf8_is_one_line_of_error() {
    let arg = <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff.map");
    fails("map_file", &[arg], r"\xFF.map");
    fails("quake_entity", &[arg], r"\xFF.map");
    fails("fitness_sensor", &[arg], "is not hex");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let names = "tile_update map_file quake_entity fitness_sensor custom_codec save_game udp_sync tcp_packets";
    for name in names.split(' ') {
        let mut child =
            example(name).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{name}: {output:?}");
    }
}
