//! Deltas through arrays, options, pointers, lists and conversions. Where the baseline has no
//! counterpart for a value, the value's `Default` stands in.

use core::borrow::Borrow;

use super::{Changes, ReadChanges};
use crate::codec::Read;
use crate::format::{Format, InDelta};
use crate::io::{Fail, Input, Output, Reader, Sink, Writer};
use crate::schema::ContentDefault;
use crate::types::array::{self, ArrayOf};
#[cfg(feature = "alloc")]
use crate::types::boxed::{BoxOf, Pointer, read_boxed};
use crate::types::collect::{self, OwnedList};
use crate::types::convert::{Conversion, Converted, from_wire, to_wire};
use crate::types::list::{self, List, ListOf};
use crate::types::option::{self, OptionOf};
use crate::types::placeholder::Times;

const fn content_default<T: Default, W: Changes<T>>() -> ContentDefault {
    ContentDefault {
        default: |mut visit| W::reflect(&T::default(), &mut visit),
        inner: W::CONTENT_DEFAULT,
    }
}

/// Runs `body` on `base` or, if there is none, on the default.
#[inline(always)]
fn or_default<T: Default, U>(base: Option<&T>, body: impl FnOnce(&T) -> U) -> U {
    let default;
    body(match base {
        Some(base) => base,
        None => {
            default = T::default();
            &default
        }
    })
}

impl<T, W: Changes<T>, const N: usize> Changes<[T; N]> for ArrayOf<W> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = W::CONTENT_DEFAULT;

    #[inline]
    fn has_event(value: &[T; N]) -> bool {
        value.iter().any(W::has_event)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &[T; N],
        new: &[T; N],
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        array::write_each(new, writer, |i, new, writer| {
            W::write_changes(&base[i], new, format, writer)
        })
    }
}

impl<'de, T, W: ReadChanges<'de, T> + Read<'de, T>, const N: usize> ReadChanges<'de, [T; N]>
    for ArrayOf<W>
{
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &[T; N],
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<[T; N], Fail> {
        array::read_each(W::placeholder::<Times<N>>, reader, |i, reader| {
            W::read_changes(&base[i], format, reader)
        })
    }
}

impl<T: Default, W: Changes<T>> Changes<Option<T>> for OptionOf<W> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = Some(&content_default::<T, W>());

    #[inline]
    fn has_event(value: &Option<T>) -> bool {
        value.as_ref().is_some_and(W::has_event)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &Option<T>,
        new: &Option<T>,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        const {
            assert!(
                !option::is_trailing::<T, W, F>(),
                "an `Option` with `len = rest` has no delta form"
            )
        };
        writer.put(&[u8::from(new.is_some())])?;
        let Some(new) = new else { return Ok(()) };
        or_default(base.as_ref(), |base| W::write_changes(base, new, format, writer))
    }
}

impl<'de, T: Default, W: ReadChanges<'de, T>> ReadChanges<'de, Option<T>> for OptionOf<W> {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &Option<T>,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Option<T>, Fail> {
        if !option::read_is_some(reader)? {
            return Ok(None);
        }
        or_default(base.as_ref(), |base| W::read_changes(base, format, reader)).map(Some)
    }
}

#[cfg(feature = "alloc")]
impl<P: Pointer, W: Changes<P::Target>> Changes<P> for BoxOf<W> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = W::CONTENT_DEFAULT;

    #[inline]
    fn has_event(value: &P) -> bool {
        W::has_event(value)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &P,
        new: &P,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        W::write_changes(base, new, format, writer)
    }
}

#[cfg(feature = "alloc")]
impl<'de, P: Pointer, W: ReadChanges<'de, P::Target>> ReadChanges<'de, P> for BoxOf<W> {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &P,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<P, Fail> {
        read_boxed(reader, |reader| W::read_changes(base, format, reader))
    }
}

impl<L: List<Item: Default>, W: Changes<L::Item>> Changes<L> for ListOf<W> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = Some(&content_default::<L::Item, W>());

    #[inline]
    fn has_event(value: &L) -> bool {
        value.items().any(W::has_event)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &L,
        new: &L,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let mut base = base.items();
        list::write_each::<L::Item, W, _, O>(
            new.items(),
            InDelta(format),
            true,
            writer,
            |new, writer| {
                or_default(base.next(), |base| {
                    W::write_changes(base, new, F::Elements::NEW, writer)
                })
            },
        )
    }
}

impl<'de, L: OwnedList<Item: Default>, W: ReadChanges<'de, L::Item> + Read<'de, L::Item>>
    ReadChanges<'de, L> for ListOf<W>
{
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &L,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<L, Fail> {
        let mut base = base.items();
        let read = collect::read_each::<L::Item, W, L::Builder, _, I>(
            InDelta(format),
            0,
            reader,
            |_, reader| {
                or_default(base.next(), |base| W::read_changes(base, F::Elements::NEW, reader))
            },
        );
        read.map(L::from)
    }
}

impl<T, X: Conversion<T, Coder: Changes<X::Wire>>, D: Format> Changes<T> for Converted<X, D> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = X::Coder::CONTENT_DEFAULT;

    #[inline]
    fn has_event(value: &T) -> bool {
        X::to_wire(value).is_ok_and(|wire| X::Coder::has_event(wire.borrow()))
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &T,
        new: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let (base, new) = (to_wire::<T, X, _>(base, writer)?, to_wire::<T, X, _>(new, writer)?);
        X::Coder::write_changes(base.borrow(), new.borrow(), Self::format(format), writer)
    }
}

impl<'de, T, X: Conversion<T, Coder: ReadChanges<'de, X::Wire>>, D: Format> ReadChanges<'de, T>
    for Converted<X, D>
{
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &T,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        let base = to_wire::<T, X, _>(base, reader)?;
        from_wire::<T, X>(
            X::Coder::read_changes(base.borrow(), Self::format(format), reader),
            reader,
        )
    }
}
