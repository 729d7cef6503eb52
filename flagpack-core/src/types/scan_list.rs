//! [Scanning](crate::io::scan) lists and arrays in a stream.

use super::collect::{Collect, claim_elements};
use super::list::element_size;
use super::until::terminator;
use crate::codec::Read;

use crate::format::{Format, Len};
use crate::io::scan::{self, Checkpoint, Step};
use crate::io::{Fail, Input, Reader, Scanner, Source};

/// The step that scans one element of a list in the format `F`.
fn element_step<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format>() -> Step<'de> {
    if const { !terminator::<F>().is_empty() } {
        return Step::TerminatedItem(|reader| {
            if reader.skip_if_next(terminator::<F>())? {
                return Ok(false);
            }
            W::scan(F::Elements::NEW, reader)?;
            reader.charge(L::MEMORY_EACH).map(|()| true)
        });
    }
    if const { !matches!(F::KEYS.len, Some(Len::Nul)) } {
        return Step::Item(|reader| W::scan(F::Elements::NEW, reader).map(|()| true));
    }
    Step::TerminatedItem(|reader| {
        if W::is_terminator(&W::read(F::Elements::NEW, reader)?) {
            return Ok(false);
        }
        reader.charge(L::MEMORY_EACH).map(|()| true)
    })
}

pub(super) fn list<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format>(
    format: F,
    reader: &mut Scanner<'de, '_>,
) -> Result<(), Fail> {
    let size = const { element_size::<T, W, F>() };
    let is_fixed_numbers = const { W::SHAPE.is_number() } && size.max == Some(size.min);
    if is_fixed_numbers || matches!(F::KEYS.len, Some(Len::Nul | Len::Until(_) | Len::Rest)) {
        return flat::<T, W, L, F>(reader, &|reader| {
            W::read_list::<L, F, _>(format, reader).map(drop)
        });
    }
    scan::once(reader, &|reader| {
        let len = claim_elements::<T, W, L, F, _>(format, size.min, reader)?;
        scan::repeat(reader, element_step::<T, W, L, F>(), len)
    })
}

/// Scans a string, or a list whose length shows its size. `read` then checks that all the bytes are
/// there before it reads any, so it costs nothing to try. With a terminator it goes an element at a
/// time.
pub(super) fn flat<'de, 'feed, T, W: Read<'de, T>, L: Collect<T>, F: Format>(
    reader: &mut Scanner<'de, 'feed>,
    read: &dyn Fn(&mut Scanner<'de, 'feed>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    if const { !matches!(F::KEYS.len, Some(Len::Nul | Len::Until(_))) } {
        return scan::once(reader, read);
    }
    scan::once(reader, &|reader| {
        scan::repeat(reader, element_step::<T, W, L, F>(), steps_to_terminator::<F>(0))
    })
}

/// The most elements that can follow the first `seen`, the terminator included.
pub(super) fn steps_to_terminator<F: Format>(seen: usize) -> usize {
    (F::KEYS.max.unwrap_or(usize::MAX) - seen).saturating_add(1)
}

/// Scans `len` elements of an array.
pub(super) fn array<'de, T, W: Read<'de, T>, F: Format>(
    format: F,
    len: usize,
    reader: &mut Scanner<'de, '_>,
) -> Result<(), Fail> {
    // A step cannot hold the value of a `count`, so those elements are each a part of the record.
    if const { matches!(F::KEYS.len, Some(Len::Count)) } {
        return (0..len).try_for_each(|_| W::scan(format, reader));
    }
    scan::once(reader, &|reader| {
        scan::repeat(reader, Step::Item(|reader| W::scan(F::NEW, reader).map(|()| true)), len)
    })
}

/// See [`scan::wait_for_list`].
pub(super) fn wait_for_list<'de, T, W: Read<'de, T>, L: Collect<T>, F: Format, I: Input<'de>>(
    start: Checkpoint,
    left: usize,
    reader: &mut Reader<'de, I>,
) {
    scan::wait_for_list(reader, start, element_step::<T, W, L, F>(), left);
}
