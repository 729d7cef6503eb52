//! Runs the real decoder under a [`Recorder`].

use alloc::format;
use alloc::string::String;

use super::recorder::{Ending, Recorder};
use crate::codec::{Decode, ReadValue};
use crate::error::{Cause, Error};
use crate::io::{Cursor, Limits, Options, ReadTask, Reader, TracedInput};
use crate::patch::{DecodeDelta, ReadDelta};

/// Shows how [`from_slice`](crate::from_slice) reads `bytes` as a `T`: a table of offset, bytes,
/// field and value, with each flags word in binary and its bits named beneath it.
///
/// On bad input the table holds what was read, and the last line is the error.
///
/// ```
/// # use flagpack::FlagPack;
/// #[derive(FlagPack)]
/// struct Tile {
///     #[flag(bits = 0..=3)] blocked: u8,
///     #[flag(bit = 4)] mailbox: bool,
///     #[flag(bit = 5)] graphic: i16,
///     #[flag(bit = 6)] light: Option<u32>,
/// }
///
/// let table = flagpack::explain::<Tile>(&[0x75, 0x2c, 0x01, 0xff]);
/// assert_eq!(table, "\
/// offset  bytes     field         value
///      0  75        Tile          flags 0b01110101
///         bits 0-3  Tile.blocked  5
///         bit 4     Tile.mailbox  true
///         bit 5     Tile.graphic  sent
///         bit 6     Tile.light    sent
///      1  2c 01     Tile.graphic  300
///      3  ff        (not read)    1 byte
/// error: Tile.light at byte 3: needs 4 bytes, 1 left
/// ");
/// ```
///
/// Strings are escaped, so the text is safe to print. It stays short for any input: long strings,
/// runs of bytes and lists are cut, with a count of what is left out, and so is the middle of a
/// table of more than 1,000 rows. The element that fails and the one before it are kept.
///
/// The text is for people to read, and may change between versions.
#[must_use]
pub fn explain<'de, T: Decode<'de>>(bytes: &'de [u8]) -> String {
    Options::new().explain::<T>(bytes)
}

/// [`explain`](crate::explain()) for a delta against `base`. What the delta leaves as it was has
/// no row.
///
/// ```
/// # use flagpack::{FlagPack, delta};
/// #[derive(FlagPack)]
/// #[flagpack(delta)]
/// struct Player {
///     #[flag(bit = 0)] health: u8,
///     #[flag(bit = 1)] score: u32,
/// }
///
/// let base = Player { health: 90, score: 1200 };
/// assert_eq!(delta::explain(&base, &[0b01, 0]), "\
/// offset  bytes  field          value
///      0  01     Player         flags 0b00000001
///         bit 0  Player.health  sent
///      1  00     Player.health  0
/// ");
/// ```
#[must_use]
pub fn explain_delta<'de, T: DecodeDelta<'de>>(base: &T, bytes: &'de [u8]) -> String {
    Options::new().delta_explain(base, bytes)
}

impl Options {
    /// [`explain`](crate::explain()) with these options.
    ///
    /// ```
    /// let table = flagpack::Options::new().strict(true).explain::<String>(b"\x82\x00hi");
    /// assert!(table.contains("error: value at byte 0: strict decoding refuses"));
    /// ```
    #[must_use]
    pub fn explain<'de, T: Decode<'de>>(&self, bytes: &'de [u8]) -> String {
        trace(&ReadValue::<T>::NEW, self, bytes)
    }

    /// [`delta::explain`](crate::delta::explain) with these options.
    #[must_use]
    pub fn delta_explain<'de, T: DecodeDelta<'de>>(&self, base: &T, bytes: &'de [u8]) -> String {
        trace(&ReadDelta { base }, self, bytes)
    }
}

/// Which rows to keep depends on where the decode ends, so a first run finds that out.
fn trace<'de, K: ReadTask<'de>>(task: &K, options: &Options, bytes: &'de [u8]) -> String {
    let root = K::ROOT;
    let run = |ending| {
        let mut recorder = Recorder::new(root, bytes, ending);
        let mut reader = Reader::<TracedInput<'_, '_, true>>::traced(
            &mut recorder,
            bytes.len(),
            Limits::new(options),
            root,
        );
        let (error, position) = (reader.run(task).err(), reader.offset());
        (recorder, position, error)
    };
    let ending = run(Ending::UNKNOWN).0.ending();
    let (recorder, position, error) = run(ending);
    let trailing = (position < bytes.len())
        .then(|| Error::new(root, position, Cause::Trailing(bytes.len() - position)));
    let table = recorder.table(position, error.is_some());
    match error.or(trailing) {
        Some(error) => format!("{table}error: {error}\n"),
        None => table,
    }
}
