//! What a derived type writes besides its fields: the flags word, the magic and the tag.

use crate::cause::Cause;
use crate::cursor::{Fail, Mark};
use crate::format::Format;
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

/// Writes a word as the integer `W` in the format `F`.
#[inline(always)]
pub fn write_word<W: Integer, F: Format, S: Sink>(word: u128, sink: &mut S) -> Result<(), Fail> {
    begin(sink, Mark::Word);
    int::write::<W, F, S>(W::truncate(word), sink)
}

/// Writes a word of `BYTES` bytes, of which the last `N` are sent only when needed.
#[inline(always)]
pub fn write_extended<const BYTES: usize, const N: usize, S: Sink>(
    word: u128,
    extend: [u8; N],
    sink: &mut S,
) -> Result<(), Fail> {
    begin(sink, Mark::Word);
    let word = announce(word, BYTES, &extend);
    sink.put(&word.to_le_bytes()[..BYTES - N])?;
    for (i, bit) in extend.into_iter().enumerate() {
        if word >> bit & 1 != 0 {
            sink.put(&[(word >> (8 * (BYTES - N + i))) as u8])?;
        }
    }
    Ok(())
}

/// Reads what [`write_word`] wrote.
#[inline(always)]
pub fn read_word<'de, W: Integer, F: Format, S: Source<'de>>(
    claimed: u128,
    always: u128,
    source: &mut S,
) -> Result<u128, Fail> {
    begin(source, Mark::Word);
    let word = int::read::<W, F, S>(source)?.extend();
    check(word, claimed, always, source)
}

/// Reads what [`write_extended`] wrote.
#[inline(always)]
pub fn read_extended<'de, const BYTES: usize, const N: usize, S: Source<'de>>(
    extend: [u8; N],
    claimed: u128,
    always: u128,
    source: &mut S,
) -> Result<u128, Fail> {
    begin(source, Mark::Word);
    let mut bytes = [0; 16];
    source.fill(&mut bytes[..BYTES - N])?;
    let mut word = u128::from_le_bytes(bytes);
    for (i, bit) in extend.into_iter().enumerate() {
        if word >> bit & 1 != 0 {
            let [byte] = source.array()?;
            refuse(source, "a needless extension byte", || byte == 0)?;
            word |= u128::from(byte) << (8 * (BYTES - N + i));
        }
    }
    check(word, claimed, always, source)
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
#[inline(always)]
pub fn write_magic<S: Sink>(magic: &'static [u8], sink: &mut S) -> Result<(), Fail> {
    begin(sink, Mark::Whole);
    sink.put(magic)
}

/// Checks a `magic`. A wrong start is refused even if the input ends before the magic does.
#[inline(always)]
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
#[inline(always)]
pub fn write_tag<T: Integer, F: Format, S: Sink>(tag: i128, sink: &mut S) -> Result<(), Fail> {
    begin(sink, Mark::Whole);
    int::write::<T, F, S>(T::truncate(tag as u128), sink)
}

/// Reads what [`write_tag`] wrote.
#[inline(always)]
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
