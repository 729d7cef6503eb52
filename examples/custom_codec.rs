//! An encoding that no attribute describes: a string padded with zeros to a fixed width, through
//! `#[wire(with = ...)]`. The codec reaches through `Option` and arrays, and its errors name the
//! field.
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

use flagpack::{Decode, Encode, Fail, FlagPack, Sink, Source, Value};

/// A string in exactly `N` bytes, like C's `char name[N]`.
struct Padded<const N: usize>;

impl<const N: usize> Encode<Padded<N>> for String {
    type Kind = Value;
    const MAX_LEN: Option<usize> = Some(N);

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        // Refuse whatever would not come back as it is.
        if self.len() > N {
            return Err(sink.invalid("the string is longer than its field"));
        }
        if self.contains('\0') {
            return Err(sink.invalid("a zero would end the string early"));
        }
        sink.put(self.as_bytes())?;
        sink.put(&[0; N][self.len()..])
    }
}

impl<'de, const N: usize> Decode<'de, Padded<N>> for String {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let bytes: [u8; N] = source.array()?;
        let (text, padding) = bytes.split_at(bytes.iter().position(|&b| b == 0).unwrap_or(N));
        // C programs often leave old bytes after the zero. Only strict decoding minds.
        if source.is_strict() && padding.iter().any(|&byte| byte != 0) {
            return Err(source.invalid("the padding is not all zeros"));
        }
        let text = std::str::from_utf8(text).map_err(|_| source.invalid("invalid UTF-8"))?;
        source.charge(text.len())?;
        Ok(text.to_owned())
    }
}

#[derive(FlagPack, Debug, PartialEq)]
struct Player {
    #[wire(with = Padded<8>)]
    name: String,
    #[flag(bit = 0)]
    #[wire(with = Padded<4>)]
    clan: Option<String>,
    #[flag(bits = 1..=2)]
    #[wire(with = Padded<6>)]
    pets: [String; 2],
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let mut player =
        Player { name: "Ranger".into(), clan: Some("id".into()), pets: ["".into(), "Rex".into()] };

    let bytes = flagpack::to_vec(&player)?;
    writeln!(out, "{} bytes: {}", bytes.len(), bytes.escape_ascii())?;
    writeln!(out, "{:?}\n", flagpack::from_slice::<Player>(&bytes)?)?;
    writeln!(out, "{}", flagpack::explain::<Player>(&bytes))?;

    player.pets[1] = "Shambler".into();
    if let Err(error) = flagpack::to_vec(&player) {
        writeln!(out, "refused: {error}")?;
    }
    Ok(())
}
