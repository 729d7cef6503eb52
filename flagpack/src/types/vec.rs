//! Reading lists into a `Vec`, within the allocation budget.

use alloc::vec::Vec;

use super::list::{List, ListOf, element_size};
use crate::codec::{CoderOf, Decode, Encode, Read, RoundTrip};
use crate::error::Cause;
use crate::format::{Format, Len, Scale};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Event, Fail, Input, Reader, Source, length, window};

/// A [`List`] that is read by way of a `Vec`.
pub trait OwnedList: List + From<Vec<Self::Item>> {
    /// A copy that allocates nothing, if the type can share its memory.
    #[inline(always)]
    fn shared_copy(&self) -> Option<Self> {
        None
    }
}

impl<'de, L: OwnedList, W: Read<'de, L::Item>> Read<'de, L> for ListOf<W> {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<L, Fail> {
        W::read_list(format, reader).map(L::from)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        super::scan_list::list::<L::Item, W, F>(format, reader)
    }
}

impl<'de, L: OwnedList, W: RoundTrip<'de, L::Item>> RoundTrip<'de, L> for ListOf<W> {
    fn round_trip<I: Input<'de>>(
        list: &L,
        scale: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<L, Fail> {
        if let Some(copy) = list.shared_copy() {
            return Ok(copy);
        }
        let mut items = Vec::new();
        reader.charge(size_of_val(list.items()))?;
        reserve(&mut items, list.items().len(), reader)?;
        for item in list.items() {
            items.push(W::round_trip(item, scale, reader)?);
        }
        Ok(items.into())
    }
}

/// Reserves room for `more` items, which the budget has already paid for.
#[inline]
pub(super) fn reserve<'de, T, I: Input<'de>>(
    items: &mut Vec<T>,
    more: usize,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    let failed = |_| reader.fail(Cause::OutOfMemory(more.saturating_mul(size_of::<T>())));
    items.try_reserve_exact(more).map_err(failed)
}

/// Makes room for `more` items in a list of unknown length. Spare capacity is charged too, so the
/// list doubles only as far as half of the budget allows. [`shrink`] gives the spare part back.
#[inline]
pub(super) fn grow<'de, T, I: Input<'de>>(
    items: &mut Vec<T>,
    more: usize,
    reader: &mut Reader<'de, I>,
) -> Result<(), Fail> {
    let spare = items.capacity() - items.len();
    if more <= spare {
        return Ok(());
    }
    let affordable = reader.limits.budget / 2 / size_of::<T>().max(1);
    // A traced input may have more to come than it shows.
    let most_to_come = if const { I::TRACED } { usize::MAX } else { reader.remaining() };
    let extra = items.len().min(affordable).min(most_to_come).max(more - spare);
    reader.charge_u64((extra as u64).saturating_mul(size_of::<T>() as u64))?;
    reserve(items, spare + extra, reader)
}

/// Frees the spare capacity that [`grow`] made, and returns it to the budget.
#[inline]
pub(super) fn shrink<'de, T, I: Input<'de>>(
    mut items: Vec<T>,
    reader: &mut Reader<'de, I>,
) -> Vec<T> {
    let budget = &mut reader.limits.budget;
    *budget = budget.saturating_add((items.capacity() - items.len()) * size_of::<T>());
    items.shrink_to_fit();
    items
}

/// Lets a closure in a `let` take `#[inline(always)]`, which Rust allows only on an argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}

/// Reads a list, each element with `read`. An element takes at least `min_size` bytes.
#[inline(always)]
pub(crate) fn read_each<'de, T, W: Read<'de, T>, F: Format, I: Input<'de>>(
    format: F,
    min_size: usize,
    reader: &mut Reader<'de, I>,
    mut read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<Vec<T>, Fail> {
    let mut read_element = inlined(
        #[inline(always)]
        |index: usize, _left: usize, reader: &mut Reader<'de, I>| {
            reader.start_element(index);
            let start = reader.offset();
            #[cfg(feature = "tokio")]
            let checkpoint = crate::io::scan::checkpoint(reader);
            let result = read(index, reader);
            #[cfg(feature = "tokio")]
            if const { I::TRACED && !I::EXPLAINS } && result.is_err() {
                super::scan_list::wait_for_list::<T, W, F, I>(checkpoint, _left, reader);
            }
            if min_size == 0 && result.is_ok() && reader.offset() == start {
                return Err(reader.fail(Cause::EmptyElement));
            }
            result
        },
    );
    if const { matches!(F::KEYS.len, Some(Len::Nul)) } {
        read_to_end::<T, W, F, I>(reader, read_element)
    } else if const { matches!(F::KEYS.len, Some(Len::Rest)) } {
        // In a window, half an element is invalid, and not merely incomplete.
        let len = reader.rest()?;
        window::confine(len, reader, |reader| read_to_end::<T, W, F, I>(reader, read_element))
    } else {
        let len = length::read(format, reader)?;
        if const { matches!(element_size::<T, W, F>().max, Some(0)) } && len > 0 {
            return Err(reader.fail(Cause::EmptyElement));
        }
        let len = length::claim(len, size_of::<T>(), min_size.max(1), reader)?;
        let mut items = Vec::new();
        reserve(&mut items, len, reader)?;
        reader.with_parts(
            #[inline(always)]
            |reader| {
                for index in 0..len {
                    items.push(read_element(index, len - index, reader)?);
                }
                Ok(())
            },
        )?;
        Ok(items)
    }
}

/// Reads up to the zero of `len = nul`, or the end of `len = rest`.
#[inline]
fn read_to_end<'de, T, W: Read<'de, T>, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    mut read_element: impl FnMut(usize, usize, &mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<Vec<T>, Fail> {
    let ends_at_zero = matches!(F::KEYS.len, Some(Len::Nul));
    let max = F::KEYS.max.unwrap_or(usize::MAX);
    let mut items = Vec::new();
    let is_within_max = reader.with_parts(|reader| {
        while ends_at_zero || reader.remaining() > 0 {
            let item = read_element(items.len(), (max - items.len()).saturating_add(1), reader)?;
            if ends_at_zero && W::is_terminator(&item) {
                reader.explain(Event::Terminator);
                break;
            }
            if items.len() == max {
                return Ok(false);
            }
            grow(&mut items, 1, reader)?;
            items.push(item);
        }
        Ok(true)
    })?;
    if is_within_max {
        Ok(shrink(items, reader))
    } else {
        Err(reader.fail(Cause::NoEndWithinMax(max)))
    }
}

/// Reads a list whose elements are in their plain form.
#[inline]
pub(crate) fn read_elements<'de, T, W: Read<'de, T>, F: Format, I: Input<'de>>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<Vec<T>, Fail> {
    read_each::<T, W, F, I>(
        format,
        const { element_size::<T, W, F>().min },
        reader,
        #[inline(always)]
        |_, reader| {
            if const { I::TRACED } {
                W::read(F::Elements::NEW, reader)
            } else {
                W::read_inline(F::Elements::NEW, reader)
            }
        },
    )
}

impl<T> List for Vec<T> {
    type Item = T;

    #[inline(always)]
    fn items(&self) -> &[T] {
        self
    }

    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T> OwnedList for Vec<T> {}

impl<T: Encode> Encode for Vec<T> {
    encode_with!(ListOf<CoderOf<T>>);
}

impl<'de, T: Decode<'de>> Decode<'de> for Vec<T> {
    decode_with_coder!('de);
}

#[cfg(feature = "bytes")]
mod shared_bytes {
    use bytes::Bytes;

    use super::{Decode, Encode, List, ListOf, OwnedList};

    impl List for Bytes {
        type Item = u8;

        #[inline(always)]
        fn items(&self) -> &[u8] {
            self
        }

        fn heap_bytes(&self) -> usize {
            self.len()
        }
    }

    impl OwnedList for Bytes {
        #[inline]
        fn shared_copy(&self) -> Option<Self> {
            Some(self.clone())
        }
    }

    impl Encode for Bytes {
        encode_with!(ListOf<crate::types::Primitive>);
    }

    impl<'de> Decode<'de> for Bytes {
        decode_with_coder!('de);
    }
}
