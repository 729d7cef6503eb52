//! What a derived type writes besides its fields: the flags word, the magic and the tag.

use core::marker::PhantomData;

use crate::cause::Cause;
use crate::cursor::{Fail, Mark};
use crate::format::{Format, Repr};
use crate::path::Name;
use crate::schema::Token;
use crate::sink::Sink;
use crate::source::{Event, Source, need, refuse, show};
use crate::types::int::{self, Integer};

/// Sets the bit that announces each needed byte among the last of `bytes`, the last byte first,
/// since an announcement can make an earlier byte needed.
#[inline(always)]
pub(crate) const fn announce(mut word: u128, bytes: usize, extend: &[u8]) -> u128 {
    let mut i = extend.len();
    while i > 0 {
        i -= 1;
        let needed = (word >> (8 * (bytes - extend.len() + i))) as u8 != 0;
        word |= (needed as u128) << extend[i];
    }
    word
}

/// How a word is written: as the integer `W` in the format `F`, whose last `N` bytes are sent only
/// when the bit for each in `extend` says so.
pub struct FlagsWord<W, F, const N: usize>(PhantomData<(W, F)>);

impl<W: Integer, F: Format, const N: usize> FlagsWord<W, F, N> {
    /// The width in bytes, or 0 for a varint.
    const BYTES: usize = match F::SPEC.repr {
        Some(Repr::Fixed(int)) => int.bytes as usize,
        _ => 0,
    };

    /// The bytes that are always sent.
    const FIXED: usize = Self::BYTES - N;

    /// Whether [`open`](Self::open) needs the word.
    ///
    /// Testing every field before writing any runs out of registers. So where the sink allows it
    /// the word is left as a hole, and only what decides its length is worked out first.
    pub const fn is_early<S: Sink>() -> bool {
        Self::BYTES == 0 || N > 0 || !S::PATCHES
    }

    /// Starts the word. [`close`](Self::close) finishes it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open<S: Sink>(
        extend: [u8; N],
        word: u128,
        sink: &mut S,
    ) -> Result<Option<S::Hole>, Fail> {
        begin(sink, Mark::Word);
        if const { !Self::is_early::<S>() } {
            return sink.reserve(Self::BYTES).map(Some);
        }
        if const { N == 0 } {
            return int::write::<W, F, S>(W::truncate(word), sink).map(|()| None);
        }
        let word = announce(word, Self::BYTES, &extend);
        let hole = if const { S::PATCHES } {
            Some(sink.reserve(Self::FIXED)?)
        } else {
            sink.put(&word.to_le_bytes()[..Self::FIXED])?;
            None
        };
        for i in Self::FIXED..Self::BYTES {
            let byte = (word >> (8 * i)) as u8;
            if byte != 0 {
                sink.put(&[byte])?;
            }
        }
        Ok(hole)
    }

    /// Fills the hole, if [`open`](Self::open) left one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close<S: Sink>(extend: [u8; N], hole: Option<S::Hole>, word: u128, sink: &mut S) {
        let Some(hole) = hole else { return };
        let word = if const { N == 0 } { word } else { announce(word, Self::BYTES, &extend) };
        if const { F::SPEC.big } {
            sink.patch(hole, &word.to_be_bytes()[16 - Self::FIXED..]);
        } else {
            sink.patch(hole, &word.to_le_bytes()[..Self::FIXED]);
        }
    }

    /// Reads the word, and checks its bits against the masks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<'de, S: Source<'de>>(
        extend: [u8; N],
        claimed: u128,
        always: u128,
        source: &mut S,
    ) -> Result<u128, Fail> {
        begin(source, Mark::Word);
        if const { N == 0 } {
            let word = int::read::<W, F, S>(source)?.extend();
            return check(word, claimed, always, source);
        }
        let mut bytes = [0; 16];
        source.fill(&mut bytes[..Self::FIXED])?;
        let mut word = u128::from_le_bytes(bytes);
        for (i, bit) in extend.into_iter().enumerate() {
            if word >> bit & 1 != 0 {
                let [byte] = source.array()?;
                refuse(source, "a needless extension byte", || byte == 0)?;
                word |= u128::from(byte) << (8 * (Self::FIXED + i));
            }
        }
        check(word, claimed, always, source)
    }
}

#[inline(always)]
fn check<'de, S: Source<'de>>(
    word: u128,
    claimed: u128,
    always: u128,
    source: &mut S,
) -> Result<u128, Fail> {
    if S::EXPLAINS {
        source.note(Event::Word(word));
    }
    if word & (!claimed | always) == always {
        Ok(word)
    } else if S::TRACED {
        Err(source.fail(wrong_bit(word, claimed, always)))
    } else {
        Err(Fail(()))
    }
}

#[cold]
fn wrong_bit(word: u128, claimed: u128, always: u128) -> Cause {
    match word & !claimed {
        0 => Cause::Missing((always & !word).trailing_zeros()),
        unclaimed => Cause::Unclaimed(unclaimed.trailing_zeros()),
    }
}

/// Writes a `magic`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_magic<S: Sink>(magic: &'static [u8], sink: &mut S) -> Result<(), Fail> {
    begin(sink, Mark::Whole);
    sink.put(magic)
}

/// Checks a `magic`. A wrong start is refused even if the input ends before the magic does.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_magic<'de, const N: usize, S: Source<'de>>(
    magic: &'static [u8; N],
    source: &mut S,
) -> Result<(), Fail> {
    if S::TRACED {
        return trace_magic(magic, source);
    }
    if source.array()? == *magic { Ok(()) } else { Err(Fail(())) }
}

#[inline(never)]
fn trace_magic<'de, S: Source<'de>>(magic: &'static [u8], source: &mut S) -> Result<(), Fail> {
    source.mark(Mark::Whole);
    let left = source.remaining();
    // Recorded first, with the full length; a wrong byte then replaces it.
    let whole = need(source, magic.len() as u64);
    for &expected in magic.iter().take(left) {
        if source.array()? != [expected] {
            return Err(source.fail(Cause::Magic(magic)));
        }
    }
    whole.map(|()| source.note(Event::Magic))
}

/// Writes an enum's tag as the integer `T` in the format `F`. The derive checks that it fits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_tag<T: Integer, F: Format, S: Sink>(tag: i128, sink: &mut S) -> Result<(), Fail> {
    begin(sink, Mark::Whole);
    int::write::<T, F, S>(T::truncate(tag as u128), sink)
}

/// Reads what [`write_tag`] wrote.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_tag<'de, T: Integer, F: Format, S: Source<'de>>(source: &mut S) -> Result<i128, Fail> {
    begin(source, Mark::Whole);
    let tag = int::read::<T, F, S>(source)?.value();
    show(source, Token::Tag(tag));
    Ok(tag)
}

/// Refuses a tag that no variant has.
#[inline(always)]
pub fn unknown_tag<'de, S: Source<'de>>(tag: i128, source: &mut S) -> Fail {
    if S::TRACED { source.fail(Cause::tag(tag)) } else { Fail(()) }
}

/// Moves on to the fields of the variant `name`.
#[inline(always)]
pub fn variant<S: crate::cursor::Cursor>(name: Name, cursor: &mut S) {
    begin(cursor, Mark::Variant(name));
}

#[inline(always)]
fn begin<S: crate::cursor::Cursor>(cursor: &mut S, mark: Mark) {
    if S::TRACED {
        cursor.mark(mark);
    }
}
