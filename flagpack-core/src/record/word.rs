//! The flags word.

use core::marker::PhantomData;
use core::mem::ManuallyDrop;

use crate::error::{Cause, Mark};
use crate::format::{Format, Repr, announce};
use crate::io::{Cursor, Event, Fail, Input, Integer, Output, Reader, Sink, Source, Writer, int};

/// How a word is written: as the integer `W` in the format `F`. Its last `N` bytes are optional,
/// and `extend` lists the bit that announces each.
///
/// Testing every field before writing any would run out of registers. So the word is left as a
/// hole, and filled in after the fields. Only a word whose length varies is worked out first.
pub struct FlagsWord<W, F, const N: usize>(PhantomData<(W, F)>);

/// The place that was left for a word. It has nothing to drop, but generic code cannot know that,
/// and would otherwise get a cleanup path for every field that is written after it.
type Hole<O> = ManuallyDrop<<O as Output>::Hole>;

impl<W: Integer, F: Format, const N: usize> FlagsWord<W, F, N> {
    /// The width in bytes, or 0 for a varint.
    const BYTES: usize = match F::KEYS.repr {
        Some(Repr::Fixed(int)) => int.bytes as usize,
        _ => 0,
    };

    /// How many bytes are always sent.
    const FIXED: usize = Self::BYTES - N;

    /// Starts the word, which [`close`](Self::close) finishes. `word` is used only if its length
    /// varies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open<O: Output>(
        extend: [u8; N],
        word: u128,
        writer: &mut Writer<O>,
    ) -> Result<Option<Hole<O>>, Fail> {
        writer.mark(Mark::Word);
        if const { Self::BYTES == 0 } {
            return int::write::<W, F, O>(W::from_low_bits(word), writer).map(|()| None);
        }
        let Ok(hole) = writer.leave_hole(Self::FIXED) else { return Err(Fail(())) };
        if const { N > 0 } {
            let word = announce(word, Self::BYTES, &extend);
            for i in Self::FIXED..Self::BYTES {
                let byte = (word >> (8 * i)) as u8;
                if byte != 0 {
                    writer.put(&[byte])?;
                }
            }
        }
        Ok(Some(ManuallyDrop::new(hole)))
    }

    /// Fills the hole, if [`open`](Self::open) left one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close<O: Output>(
        extend: [u8; N],
        hole: Option<Hole<O>>,
        word: u128,
        writer: &mut Writer<O>,
    ) {
        let Some(hole) = hole else { return };
        let hole = ManuallyDrop::into_inner(hole);
        let word = if const { N == 0 } { word } else { announce(word, Self::BYTES, &extend) };
        if const { F::KEYS.big } {
            writer.fill_hole(hole, &word.to_be_bytes()[16 - Self::FIXED..]);
        } else {
            writer.fill_hole(hole, &word.to_le_bytes()[..Self::FIXED]);
        }
    }

    /// [`read`](Self::read) for an `extensible` record, which ignores the bits in `skipped`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_skipping<'de, I: Input<'de>>(
        extend: [u8; N],
        claimed: u128,
        always: u128,
        skipped: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<u128, Fail> {
        let word = FlagsWord::<u128, F, N>::read(extend, claimed | skipped, always, reader)?;
        reader.reject_if_strict("a bit that would be skipped", || word & skipped != 0)?;
        Ok(word & claimed)
    }

    /// Reads the word. It may have only the bits in `claimed`, and must have those in `always`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read<'de, I: Input<'de>>(
        extend: [u8; N],
        claimed: u128,
        always: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<u128, Fail> {
        if const { I::TRACED } {
            Self::read_outlined(extend, claimed, always, reader)
        } else {
            Self::read_inline(extend, claimed, always, reader)
        }
    }

    /// One copy serves the traced run and the scan of every record with such a word.
    #[inline(never)]
    fn read_outlined<'de, I: Input<'de>>(
        extend: [u8; N],
        claimed: u128,
        always: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<u128, Fail> {
        reader.mark(Mark::Word);
        Self::read_inline(extend, claimed, always, reader)
    }

    #[inline(always)]
    fn read_inline<'de, I: Input<'de>>(
        extend: [u8; N],
        claimed: u128,
        always: u128,
        reader: &mut Reader<'de, I>,
    ) -> Result<u128, Fail> {
        if const { N == 0 } {
            let Ok(word) = int::read::<W, F, I>(reader) else { return Err(Fail(())) };
            return check_bits(word.to_bits(), claimed, always, reader);
        }
        let mut bytes = [0; 16];
        reader.fill(&mut bytes[..Self::FIXED])?;
        let mut word = u128::from_le_bytes(bytes);
        for (i, bit) in extend.into_iter().enumerate() {
            if word >> bit & 1 != 0 {
                let [byte] = reader.array()?;
                reader.reject_if_strict("a needless extension byte", || byte == 0)?;
                word |= u128::from(byte) << (8 * (Self::FIXED + i));
            }
        }
        check_bits(word, claimed, always, reader)
    }
}

#[inline(always)]
fn check_bits<'de, I: Input<'de>>(
    word: u128,
    claimed: u128,
    always: u128,
    reader: &mut Reader<'de, I>,
) -> Result<u128, Fail> {
    reader.explain(Event::Word(word));
    if word & (!claimed | always) == always {
        Ok(word)
    } else if const { I::TRACED } {
        Err(reader.fail(wrong_bit(word, claimed, always)))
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
