//! Decodes what Bluetooth fitness devices send: Indoor Bike Data (0x2AD2) and Heart Rate
//! Measurement (0x2A37). They show an inverted bit, scaled and 24-bit numbers, an enum in the
//! word, and a list that runs to the end of the packet.
//!
//! ```text
//! cargo run --example fitness_sensor                  # one sample of each
//! cargo run --example fitness_sensor -- 54-08-6F-05-96-00-5C-03-00-22-00-94-03
//! cargo run --example fitness_sensor -- --heart-rate 0x10 0x4e 0xd2 0x02
//! echo 44029c095c004f0050 | cargo run --example fitness_sensor
//! ```
//!
//! The hex may be in any letter case, with separators, brackets, quotes, `0x` and `\x`. Text that
//! could be misread is refused: a dump with offsets, or a list that may be decimal.
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::error::Error;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use flagpack::{Decode, FlagPack};

#[derive(FlagPack, Debug, Default, PartialEq)]
#[flagpack(flags = u16)]
#[rustfmt::skip]
pub struct IndoorBike {
    #[flag(bit = 0, inverted)] #[wire(as = u16, scale = 0.01)] pub speed: Option<f32>,
    #[flag(bit = 1)]           #[wire(as = u16, scale = 0.01)] pub average_speed: Option<f32>,
    #[flag(bit = 2)]           #[wire(as = u16, scale = 0.5)]  pub cadence: Option<f32>,
    #[flag(bit = 3)]           #[wire(as = u16, scale = 0.5)]  pub average_cadence: Option<f32>,
    #[flag(bit = 4)]           #[wire(as = u24)]               pub distance: Option<u32>,
    #[flag(bit = 5)]                                           pub resistance: Option<i16>,
    #[flag(bit = 6)]                                           pub power: Option<i16>,
    #[flag(bit = 7)]                                           pub average_power: Option<i16>,
    #[flag(bit = 8)]                                           pub energy: Option<Energy>,
    #[flag(bit = 9)]                                           pub heart_rate: Option<u8>,
    #[flag(bit = 10)]          #[wire(as = u8, scale = 0.1)]   pub met: Option<f32>,
    #[flag(bit = 11)]                                          pub elapsed: Option<u16>,
    #[flag(bit = 12)]                                          pub remaining: Option<u16>,
}

/// In kilocalories.
#[derive(FlagPack, Clone, Copy, Debug, PartialEq)]
pub struct Energy {
    pub total: u16,
    pub per_hour: u16,
    pub per_minute: u8,
}

#[derive(FlagPack, Debug, PartialEq)]
pub struct HeartRate {
    #[flag(bit = 0, narrow = u8)]
    pub rate: u16,
    #[flag(bits = 1..=2)]
    pub contact: Contact,
    /// In kilojoules.
    #[flag(bit = 3)]
    pub energy: Option<u16>,
    /// The times between beats, in 1024ths of a second.
    #[flag(bit = 4)]
    #[wire(len = rest)]
    pub intervals: Option<Vec<u16>>,
}

/// Whether the sensor touches the skin. The high bit says that it can tell.
#[derive(FlagPack, Debug, PartialEq)]
pub enum Contact {
    Unsupported = 0,
    Unknown = 1,
    Lost = 2,
    Detected = 3,
}

fn line(name: &str, value: Option<impl Display>, unit: &str) -> String {
    value.map_or(String::new(), |value| format!("  {name}: {value}{unit}\n"))
}

/// A device that cannot work out an energy sends the largest number that the field holds.
fn kcal(value: u16, not_available: u16) -> String {
    if value == not_available { "not available".into() } else { format!("{value} kcal") }
}

fn describe_bike(bike: &IndoorBike) -> String {
    [
        "Indoor Bike Data\n".into(),
        line("speed", bike.speed, " km/h"),
        line("average speed", bike.average_speed, " km/h"),
        line("cadence", bike.cadence, " rpm"),
        line("average cadence", bike.average_cadence, " rpm"),
        line("distance", bike.distance, " m"),
        line("resistance", bike.resistance, ""),
        line("power", bike.power, " W"),
        line("average power", bike.average_power, " W"),
        line("energy", bike.energy.map(|energy| kcal(energy.total, 0xffff)), ""),
        line("energy an hour", bike.energy.map(|energy| kcal(energy.per_hour, 0xffff)), ""),
        line("energy a minute", bike.energy.map(|energy| kcal(energy.per_minute.into(), 0xff)), ""),
        line("heart rate", bike.heart_rate, " bpm"),
        line("metabolic equivalent", bike.met, ""),
        line("elapsed", bike.elapsed, " s"),
        line("remaining", bike.remaining, " s"),
    ]
    .concat()
}

fn describe_heart(heart: &HeartRate) -> String {
    let intervals = heart.intervals.as_ref().map(|intervals| format!("{intervals:?}"));
    [
        "Heart Rate Measurement\n".into(),
        line("rate", Some(heart.rate), " bpm"),
        line("contact", Some(format!("{:?}", heart.contact)), ""),
        line("energy", heart.energy, " kJ"),
        line("intervals", intervals, " in 1024ths of a second"),
    ]
    .concat()
}

fn parse_hex(text: &str) -> Result<Vec<u8>, String> {
    let text = text.to_lowercase().replace("\\x", "0x");
    // nRF Connect logs `"(0x) 44-02" received`, and Node prints `<Buffer 44 02>`.
    let text = text.split_once("(0x)").map_or(&*text, |(_, value)| value);
    let is_separator = |c: char| c.is_whitespace() || "-:,;()[]<>{}\"'".contains(c);
    let is_label = |word: &&str| ["", "buffer", "received"].contains(word);
    let words: Vec<_> = text.split(is_separator).filter(|word| !is_label(word)).collect();

    if text.contains([',', '[']) && !text.contains(char::is_alphabetic) {
        return Err("this list may be decimal; write each byte in hex, with 0x".into());
    }
    let mut bytes = Vec::new();
    for word in &words {
        for (i, group) in word.split("0x").enumerate() {
            let digits: Option<Vec<_>> =
                group.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
            match digits.ok_or_else(|| format!("{word:?} is not hex; give the bytes alone"))?[..] {
                // After `0x`, a leading zero is often left out.
                [digit] if i > 0 => bytes.push(digit),
                ref odd if odd.len() % 2 == 1 => {
                    return Err(format!("{word:?} ends in half a byte"));
                }
                ref digits => bytes.extend(digits.chunks(2).map(|pair| pair[0] * 16 + pair[1])),
            }
        }
    }
    // The offset in a dump is longer than the groups after it, or ends in a colon.
    if let [first, second, _, ..] = words[..] {
        let width = |word: &str| word.trim_start_matches("0x").len().max(2);
        if width(first) > width(second) || text.contains(": ") {
            return Err(format!("{first:?} looks like an offset; give the bytes alone"));
        }
    }
    Ok(bytes)
}

/// The bytes of `hex`, without the reserved bits: in both packets, the top three of the flags,
/// which take `flags_len` bytes. Real devices set them, and a decoder refuses a bit with no field.
fn packet(hex: &str, flags_len: usize) -> Result<Vec<u8>, String> {
    let mut bytes = parse_hex(hex)?;
    if let Some(high_flags) = bytes.get_mut(flags_len - 1) {
        *high_flags &= 0b0001_1111;
    }
    Ok(bytes)
}

fn show<'de, T: Decode<'de>>(
    bytes: &'de [u8],
    describe: fn(&T) -> String,
) -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    // Some devices pad the packet, so `take` suits better than `from_slice`, which refuses that.
    let mut rest = bytes;
    match flagpack::take(&mut rest) {
        Ok(value) => write!(out, "{}", describe(&value))?,
        Err(error) => {
            write!(out, "{}", flagpack::explain::<T>(bytes))?;
            return Err(error.into());
        }
    }
    if !rest.is_empty() {
        writeln!(out, "  trailing bytes, not part of the packet: {rest:02x?}")?;
    }
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let args = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned());
    let (options, hex): (Vec<_>, Vec<_>) =
        args.partition(|arg| arg.starts_with("--") || arg == "-h");
    let usage = "usage: fitness_sensor [--heart-rate] HEX..., or the hex on standard input";
    let is_heart = options == ["--heart-rate"];
    if !is_heart && !options.is_empty() {
        return Err(usage.into());
    }
    let hex = if !hex.is_empty() {
        Some(hex.join(" "))
    } else if io::stdin().is_terminal() {
        None
    } else {
        Some(io::read_to_string(io::stdin())?).filter(|text| !text.is_empty())
    };
    match (hex, is_heart) {
        (None, false) => {
            show(&parse_hex("54086f0596005c030022009403")?, describe_bike)?;
            show(&parse_hex("104ed202c802")?, describe_heart)
        }
        (None, true) => Err(usage.into()),
        (Some(hex), false) => show(&packet(&hex, 2)?, describe_bike).map_err(|error| {
            format!("{error} (for a heart rate monitor, add --heart-rate)").into()
        }),
        (Some(hex), true) => show(&packet(&hex, 1)?, describe_heart),
    }
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "fitness_sensor: {error}");
    ExitCode::FAILURE
}
