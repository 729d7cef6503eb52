//! The key `size`: a type that holds its own length, and puts the rest of itself in a window.

use core::marker::PhantomData;

use crate::error::{Cause, Mark};
use crate::format::{Format, PrefixOf};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::window::{self, Window, Written};
use crate::io::{Cursor, Event, Fail, Input, Output, Reader, Writer, int, length};
use crate::schema::OwnSize;

/// A size that is written as the prefix of `F`. With `ALL` it counts from `origin`, the offset at
/// which the type starts.
pub struct Measured<F, const ALL: bool>(PhantomData<F>);

impl<F: Format, const ALL: bool> Measured<F, ALL> {
    /// Its schema, if `position` fields come before it.
    pub const fn schema(position: usize) -> Option<OwnSize> {
        let repr = PrefixOf::<F>::KEYS.repr.unwrap();
        Some(OwnSize { repr, big: F::KEYS.big, counts_all: ALL, position })
    }

    /// Starts the window.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open<O: Output>(origin: usize, writer: &mut Writer<O>) -> Result<Window<F>, Fail> {
        writer.mark(Mark::Header);
        Window::open(ALL.then_some(origin), writer)
    }

    /// Writes the size and returns true, or returns false if the body must be written again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close<O: Output>(
        window: &mut Window<F>,
        written: Written,
        writer: &mut Writer<O>,
    ) -> Result<bool, Fail> {
        writer.mark(Mark::Header);
        window.close(written, writer)
    }

    /// Reads the size, and returns how many bytes follow it, which are then known to be there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_len<'de, I: Input<'de>>(
        origin: usize,
        reader: &mut Reader<'de, I>,
    ) -> Result<usize, Fail> {
        reader.mark(Mark::Header);
        let size = int::read::<u64, PrefixOf<F>, I>(reader)?;
        reader.explain(Event::Size(size));
        let header = if ALL { reader.offset() - origin } else { 0 };
        match size.checked_sub(header as u64) {
            Some(len) => length::claim(len, 0, 1, reader),
            None => Err(reader.fail(Cause::SmallSize { size, header })),
        }
    }

    /// Reads the size, and runs `body`, which must take exactly the bytes that it counts.
    #[inline(always)]
    pub fn read<'de, T, I: Input<'de>>(
        origin: usize,
        reader: &mut Reader<'de, I>,
        body: impl FnOnce(&mut Reader<'de, I>) -> Result<T, Fail>,
    ) -> Result<T, Fail> {
        let Ok(len) = Self::read_len(origin, reader) else { return Err(Fail(())) };
        window::confine(
            len,
            reader,
            #[inline(always)]
            |reader| {
                let result = body(reader);
                if reader.remaining() > 0 && result.is_ok() {
                    reader.mark(Mark::Header);
                    return Err(reader.fail(Cause::Trailing(reader.remaining())));
                }
                result
            },
        )
    }

    /// Passes over the size and all that it counts, in a stream.
    #[cfg(feature = "tokio")]
    pub fn scan(origin: usize, reader: &mut Scanner<'_, '_>) -> Result<(), Fail> {
        let len = Self::read_len(origin, reader)?;
        reader.pass_over(len, |_| {})
    }
}

/// Passes over the bytes that are left in a size, which a later version wrote.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn skip_rest<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<(), Fail> {
    if reader.remaining() > 0 {
        reader.mark(Mark::Header);
        reader.reject_if_strict("bytes that would be skipped", || true)?;
        reader.pass_over(reader.remaining(), |_| {})?;
        reader.explain(Event::Skipped);
    }
    Ok(())
}
