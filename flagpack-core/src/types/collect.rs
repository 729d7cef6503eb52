//! Reading a list into any collection, within the allocation budget.

use core::ops::Deref;

use super::list::{List, ListOf, allows_empty, element_size};
use super::until::terminator;
use crate::codec::{Describe, Read, RoundTrip};
use crate::error::Cause;
use crate::format::{Format, Keys, Len};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Event, Fail, Input, Reader, Source, length, window};

/// What the elements of a list are read into. The provided functions suit one that is held inline,
/// whose `max` keeps it from filling up.
pub trait Collect<T>: Default + Deref<Target = [T]> {
    /// What one element costs against the budget.
    const MEMORY_EACH: usize = 0;

    /// Makes room for `more` elements, which the budget has already paid for.
    #[inline(always)]
    fn reserve_paid<'de, I: Input<'de>>(
        &mut self,
        _more: usize,
        _reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        Ok(())
    }

    /// Pays for `more` elements of a list of unknown length, and makes room for them.
    #[inline(always)]
    fn grow<'de, I: Input<'de>>(
        &mut self,
        more: usize,
        reader: &mut Reader<'de, I>,
    ) -> Result<(), Fail> {
        reader.charge(more.saturating_mul(Self::MEMORY_EACH))
    }

    /// Gives back any spare room that [`grow`](Self::grow) paid for.
    #[inline(always)]
    fn shrink<'de, I: Input<'de>>(&mut self, _reader: &mut Reader<'de, I>) {}

    /// Appends an element.
    fn add(&mut self, item: T);

    /// Appends several.
    #[inline(always)]
    fn add_all(&mut self, items: &[T])
    where
        T: Copy,
    {
        items.iter().for_each(|&item| self.add(item));
    }
}

/// A [`List`] that can be read.
pub trait OwnedList: List + From<Self::Builder> {
    /// What it is read into first.
    type Builder: Collect<Self::Item>;

    /// The heap memory that it takes besides its elements.
    const HEADER: usize = 0;

    /// A copy that allocates nothing, if the type can share its memory.
    #[inline(always)]
    fn shared_copy(&self) -> Option<Self> {
        None
    }
}

impl<'de, L: OwnedList, W: Read<'de, L::Item>> Read<'de, L> for ListOf<W> {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<L, Fail> {
        if const { L::HEADER > 0 } {
            reader.charge(L::HEADER)?;
        }
        W::read_list::<L::Builder, F, I>(format, reader).map(L::from)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        super::scan_list::list::<L::Item, W, L::Builder, F>(format, reader)
    }
}

impl<'de, L: OwnedList, W: RoundTrip<'de, L::Item>> RoundTrip<'de, L> for ListOf<W> {
    fn round_trip<I: Input<'de>>(
        list: &L,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<L, Fail> {
        if let Some(copy) = list.shared_copy() {
            return Ok(copy);
        }
        reader.charge(L::HEADER)?;
        let mut items: L::Builder = with_room(list.items().len(), reader)?;
        for item in list.items() {
            items.add(W::round_trip(item, keys, reader)?);
        }
        Ok(items.into())
    }
}

/// An empty collection, with room for `len` elements that the budget has paid for.
#[inline]
pub(crate) fn with_room<'de, T, L: Collect<T>, I: Input<'de>>(
    len: usize,
    reader: &mut Reader<'de, I>,
) -> Result<L, Fail> {
    let mut items = L::default();
    reader.charge(len.saturating_mul(L::MEMORY_EACH))?;
    items.reserve_paid(len, reader)?;
    Ok(items)
}

/// Lets a closure in a `let` take `#[inline(always)]`, which Rust allows only on an argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}

/// Reads a list, each element with `read`. An element takes at least `min_size` bytes.
#[inline(always)]
pub(crate) fn read_each<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format, I: Input<'de>>(
    format: F,
    min_size: usize,
    reader: &mut Reader<'de, I>,
    mut read: impl FnMut(usize, &mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<L, Fail> {
    let mut read_element = inlined(
        #[inline(always)]
        |index: usize, _left: usize, reader: &mut Reader<'de, I>| {
            // Under `until` the element starts sooner, where the terminator is looked for.
            if const { terminator::<F>().is_empty() } {
                reader.start_element(index);
            }
            let start = reader.offset();
            #[cfg(feature = "tokio")]
            let checkpoint = crate::io::scan::checkpoint(reader);
            let result = read(index, reader);
            #[cfg(feature = "tokio")]
            if const { I::TRACED && !I::EXPLAINS } && result.is_err() {
                super::scan_list::wait_for_list::<T, W, L, F, I>(checkpoint, _left, reader);
            }
            if const { !allows_empty::<T, W, F>() }
                && min_size == 0
                && result.is_ok()
                && reader.offset() == start
            {
                return Err(reader.fail(Cause::EmptyElement));
            }
            result
        },
    );
    if const { matches!(F::KEYS.len, Some(Len::Nul | Len::Until(_))) } {
        read_to_end::<T, W, L, F, I>(reader, read_element)
    } else if const { matches!(F::KEYS.len, Some(Len::Rest)) } {
        // In a window, half an element is invalid, and not merely incomplete.
        let len = reader.rest()?;
        window::confine(len, reader, |reader| read_to_end::<T, W, L, F, I>(reader, read_element))
    } else {
        let len = claim_elements::<T, W, L, F, I>(format, min_size, reader)?;
        let mut items = L::default();
        items.reserve_paid(len, reader)?;
        reader.with_parts(
            #[inline(always)]
            |reader| {
                for index in 0..len {
                    items.add(read_element(index, len - index, reader)?);
                }
                Ok(())
            },
        )?;
        Ok(items)
    }
}

/// Reads the length of a list that has a prefix or a `count`, and pays for its elements.
#[inline(always)]
pub(super) fn claim_elements<'de, T, W: Describe<T>, L: Collect<T>, F: Format, I: Input<'de>>(
    format: F,
    min_size: usize,
    reader: &mut Reader<'de, I>,
) -> Result<usize, Fail> {
    let len = length::read(format, reader)?;
    if const { allows_empty::<T, W, F>() } {
        return length::claim(len, L::MEMORY_EACH.max(1), 0, reader);
    }
    if const { matches!(element_size::<T, W, F>().max, Some(0)) } && len > 0 {
        return Err(reader.fail(Cause::EmptyElement));
    }
    length::claim(len, L::MEMORY_EACH, min_size.max(1), reader)
}

/// Reads the terminator of `until` if it comes after the first `seen` elements.
#[inline(always)]
#[cfg_attr(not(feature = "tokio"), expect(clippy::extra_unused_type_parameters))]
pub(super) fn ends_here<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format, I: Input<'de>>(
    _seen: usize,
    reader: &mut Reader<'de, I>,
) -> Result<bool, Fail> {
    let result = reader.skip_if_next(terminator::<F>());
    #[cfg(feature = "tokio")]
    if const { I::TRACED && !I::EXPLAINS } && result.is_err() {
        use super::scan_list::{steps_to_terminator, wait_for_list};
        wait_for_list::<T, W, L, F, I>(
            crate::io::scan::checkpoint(reader),
            steps_to_terminator::<F>(_seen),
            reader,
        );
    }
    result
}

/// Reads up to the zero of `len = nul`, the bytes of `until`, or the end of `len = rest`.
#[inline]
fn read_to_end<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    mut read_element: impl FnMut(usize, usize, &mut Reader<'de, I>) -> Result<T, Fail>,
) -> Result<L, Fail> {
    let ends_at_zero = matches!(F::KEYS.len, Some(Len::Nul));
    let max = F::KEYS.max.unwrap_or(usize::MAX);
    let mut items = L::default();
    let is_within_max = reader.with_parts(|reader| {
        while const { !matches!(F::KEYS.len, Some(Len::Rest)) } || reader.remaining() > 0 {
            if const { !terminator::<F>().is_empty() } {
                reader.start_element(items.len());
                if ends_here::<T, W, L, F, I>(items.len(), reader)? {
                    reader.explain(Event::Terminator);
                    break;
                }
            }
            let item = read_element(items.len(), (max - items.len()).saturating_add(1), reader)?;
            if ends_at_zero && W::is_terminator(&item) {
                reader.explain(Event::Terminator);
                break;
            }
            if items.len() == max {
                return Ok(false);
            }
            items.grow(1, reader)?;
            items.add(item);
        }
        Ok(true)
    })?;
    if is_within_max {
        items.shrink(reader);
        Ok(items)
    } else {
        Err(reader.fail(Cause::NoEndWithinMax(max)))
    }
}

/// Reads a list whose elements are in their plain form.
#[inline]
pub(crate) fn read_elements<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format, I: Input<'de>>(
    format: F,
    reader: &mut Reader<'de, I>,
) -> Result<L, Fail> {
    read_each::<T, W, L, F, I>(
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
