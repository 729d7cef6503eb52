//! What each key does and how each fault is reported, with bytes worked out from the format.

mod buffers;
mod codecs;
mod compact;
mod conditions;
mod conversions;
mod deltas;
mod endings;
mod errors;
mod foreign;
mod lengths;
mod limits;
mod maps;
mod numbers;
mod presence;
mod reader;
mod replication;
mod sizes;
mod standard;
mod stream;
mod strict;
mod sync;
mod types;
mod versions;
mod windows;
mod words;
mod world_deltas;

use std::fmt::Debug;

use flagpack::{Decode, Error, ErrorKind, Options};

/// Bytes from hex digits. Spaces are there to group them.
fn hex(text: &str) -> &'static [u8] {
    let digits = text.replace(' ', "");
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect::<Vec<_>>().leak()
}

/// `value` is written as `bytes`, and they decode to it.
#[track_caller]
fn both_ways<T: Decode<'static> + Debug + PartialEq>(value: T, bytes: &str) {
    becomes(&value, bytes, &value);
}

/// `value` is written as `bytes`, and they decode to `back`.
#[track_caller]
fn becomes<T: Decode<'static> + Debug + PartialEq>(value: &T, bytes: &str, back: &T) {
    let bytes = hex(bytes);
    assert_eq!(flagpack::to_vec(value).as_deref(), Ok(bytes));
    assert_eq!(flagpack::encoded_len(value), Ok(bytes.len()));
    assert_eq!(flagpack::from_slice(bytes).as_ref(), Ok(back));
    assert_eq!(Options::new().strict(true).from_slice(bytes).as_ref(), Ok(back));
}

/// `result` is an error of this `kind` at `place`, such as `"Tile.exit at byte 4"`.
#[track_caller]
fn fails<T: Debug>(result: Result<T, Error>, kind: ErrorKind, place: &str) -> String {
    let error = result.unwrap_err();
    let message = error.to_string();
    assert_eq!((error.kind(), message.split_once(": ").unwrap().0), (kind, place), "{message}");
    assert!(place.ends_with(&format!(" at byte {}", error.offset())));
    assert_eq!(error.is_incomplete(), kind == ErrorKind::Truncated);
    message
}

#[track_caller]
fn unreadable<T: Decode<'static> + Debug>(bytes: &str, kind: ErrorKind, place: &str) -> String {
    fails(flagpack::from_slice::<T>(hex(bytes)), kind, place)
}

#[track_caller]
fn unwritable<T: flagpack::Encode>(value: T, kind: ErrorKind, place: &str) -> String {
    assert_eq!(flagpack::encoded_len(&value).err(), flagpack::to_vec(&value).err());
    fails(flagpack::to_vec(&value), kind, place)
}

/// Derives `FlagPack` for each item, with what the assertions need.
macro_rules! packets {
    ($($item:item)*) => {$(
        #[derive(flagpack::FlagPack, Clone, Debug, PartialEq)]
        $item
    )*};
}

use packets;
