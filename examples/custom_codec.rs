//! An encoding that no key describes, through `#[wire(with = ...)]`: the variable-length quantity of
//! MIDI files. It is like a varint, but has its highest seven bits first. The codec reaches through
//! options and lists, and its errors name the field.
//!
//! ```text
//! cargo run --example custom_codec
//! ```
//!
//! In a crate of your own, with the URL that you cloned in place of `URL`:
//!
//! ```toml
//! [dependencies]
//! flagpack = { git = "URL" }
//! ```

use std::error::Error;
use std::io::{self, Write};

use flagpack::{Decode, Encode, Fail, FlagPack, Options, Sink, Source, Value};

/// Names the codec. It has no values.
enum Quantity {}

const MAX_BYTES: usize = 4;

/// Set in every byte but the last.
const MORE: u8 = 0x80;

impl Encode<Quantity> for u32 {
    type Kind = Value;
    const MAX_LEN: Option<usize> = Some(MAX_BYTES);

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        // Refuse whatever would not come back as it is.
        if self >> (7 * MAX_BYTES) != 0 {
            return Err(sink.invalid("a quantity holds at most 28 bits"));
        }
        for higher in (1..MAX_BYTES).rev().map(|group| self >> (7 * group)) {
            if higher != 0 {
                sink.put(&[higher as u8 | MORE])?;
            }
        }
        sink.put(&[*self as u8 & !MORE])
    }
}

impl<'de> Decode<'de, Quantity> for u32 {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let mut number = 0;
        for _ in 0..MAX_BYTES {
            let [byte] = source.array()?;
            // This can be read, but `encode` would not write it. Only strict decoding minds.
            if source.is_strict() && number == 0 && byte == MORE {
                return Err(source.invalid("the quantity starts with a needless byte"));
            }
            number = (number << 7) | u32::from(byte & !MORE);
            if byte & MORE == 0 {
                return Ok(number);
            }
        }
        Err(source.invalid("a quantity has at most 4 bytes"))
    }
}

/// Its times are in ticks.
#[derive(FlagPack, Debug, PartialEq)]
struct Rhythm {
    #[flag(bit = 0)]
    #[wire(with = Quantity)]
    repeat_after: Option<u32>,
    #[wire(with = Quantity, len = u8)]
    beats: Vec<u32>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let mut rhythm = Rhythm { repeat_after: Some(0x4000), beats: vec![0, 0x80, 0x0fff_ffff] };

    let bytes = flagpack::to_vec(&rhythm)?;
    writeln!(out, "{} bytes: {bytes:02x?}", bytes.len())?;
    writeln!(out, "{:?}\n", flagpack::from_slice::<Rhythm>(&bytes)?)?;
    writeln!(out, "{}", flagpack::explain::<Rhythm>(&bytes))?;

    rhythm.beats[2] += 1;
    if let Err(error) = flagpack::to_vec(&rhythm) {
        writeln!(out, "refused: {error}")?;
    }
    if let Err(error) = Options::new().strict(true).from_slice::<Rhythm>(&[0, 1, 0x80, 0x05]) {
        writeln!(out, "refused: {error}")?;
    }
    Ok(())
}
