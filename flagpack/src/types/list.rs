//! Writing lists, and borrowed slices. Reading into a `Vec` is in [`vec`](super::vec).

use crate::cause::Cause;
use crate::cursor::{Fail, element, parts};
use crate::format::{Format, Len, Little};
use crate::kind::Value;
use crate::length;
use crate::level::Whole;
use crate::schema::{Form, Reach, Scale, Shape, Size, Token};
use crate::sink::{Emit, Sink};
use crate::source::{Resume, Source, show};
use crate::wire::{Decode, Encode, Plain, shape_of};

/// The bytes that an element of a list in the format `F` can take.
pub(crate) const fn element_size<T: Encode<C>, C, F: Format>() -> Size {
    Form { shape: T::SHAPE, spec: F::SPEC.elements() }.size()
}

/// Writes the length and the elements. `may_be_empty` says that an element could take no bytes.
#[inline(always)]
pub(crate) fn write<T: Encode<C>, C, F: Format, S: Sink>(
    items: &[T],
    format: F,
    may_be_empty: bool,
    sink: &mut S,
    mut write: impl FnMut(usize, &T, &mut S) -> Result<(), Fail>,
) -> Result<(), Fail> {
    length::write(format, items.len(), sink)?;
    if const { matches!(F::SPEC.len, Some(Len::Nul)) } {
        if let Some(index) = items.iter().position(T::is_terminator) {
            return Err(sink.fail(Cause::InnerNul(index)));
        }
    }
    parts(
        sink,
        #[inline(always)]
        |sink| {
            for (i, item) in items.iter().enumerate() {
                element(sink, i);
                let start = sink.position();
                write(i, item, sink)?;
                if may_be_empty && sink.position() == start {
                    return Err(sink.fail(Cause::EmptyElement));
                }
            }
            Ok(())
        },
    )?;
    match const { F::SPEC.list_len() } {
        // Zero is all zero bytes at any width, and one of them as a varint.
        Len::Nul => sink.put(&[0; 16][..const { element_size::<T, C, F>().min }])?,
        Len::Rest => sink.end(),
        Len::Prefix(_) | Len::Count => {}
    }
    Ok(())
}

#[inline]
pub(crate) fn write_plain<T: Encode<C>, C, F: Format, S: Sink>(
    items: &[T],
    format: F,
    sink: &mut S,
) -> Result<(), Fail> {
    let may_be_empty = const { element_size::<T, C, F>().min == 0 };
    write::<T, C, F, S>(
        items,
        format,
        may_be_empty,
        sink,
        #[inline(always)]
        |_, item, sink| {
            // A nested type is normally left to the optimiser. In a loop it always pays to inline.
            if const { T::SHAPE.is_level() && !S::TRACED } {
                Whole::<T, C>::new(item).emit(sink)
            } else {
                T::write_as(item, F::Elements::NEW, sink)
            }
        },
    )
}

/// Tells a stream that `left` more values of `T` start at `position`, or fewer if `terminated`.
pub(crate) fn suspend_elements<'de, T: Decode<'de, C>, C, F: Format, S: Source<'de>>(
    position: usize,
    left: usize,
    terminated: bool,
    source: &mut S,
) {
    let step: fn(&mut S) -> _ = if terminated {
        |source| T::read_as(F::NEW, source).map(|item| !T::is_terminator(&item))
    } else {
        |source| T::read_as(F::NEW, source).map(|_| true)
    };
    let levels = *source.levels();
    source.suspend(Resume { position, left, levels, step });
}

#[inline(always)]
pub(crate) fn same_elements<T: Encode<C>, C>(a: &[T], b: &[T], scale: Option<Scale>) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(
            #[inline(always)]
            |(a, b)| T::same_as(a, b, scale),
        )
}

/// The body of `Encode` for a type that derefs to `[$item]` and owns `$heap` bytes.
macro_rules! encode_list {
    ($item:ty, |$this:ident| $heap:expr) => {
        type Kind = Value;
        const SHAPE: &'static Shape = &Shape::List(shape_of::<$item, Plain>);
        const REACH: Reach = <$item>::REACH.listed();

        encode_plainly!();

        #[inline(always)]
        fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
            <$item>::write_list(this, format, sink)
        }

        #[inline]
        fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
            same_elements::<$item, Plain>(this, other, scale)
        }

        #[inline]
        fn reflect_to<V: FnMut(Token<'_>)>($this: &Self, visit: &mut V) {
            visit(Token::Heap($heap));
            visit(Token::Len($this.len()));
            $this.iter().for_each(|item| <$item>::reflect_to(item, visit));
        }
    };
}

impl<T: Encode> Encode for &[T] {
    encode_list!(T, |this| 0);
}

#[cfg(feature = "alloc")]
impl<T: Encode> Encode for alloc::vec::Vec<T> {
    encode_list!(T, |this| this.capacity() * size_of::<T>());
}

#[cfg(feature = "bytes")]
impl Encode for ::bytes::Bytes {
    encode_list!(u8, |this| this.len());
}

impl<'de: 'a, 'a> Decode<'de> for &'a [u8] {
    #[inline(always)]
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        Self::read_as(Little::NEW, source)
    }

    #[inline]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        const { assert!(F::SPEC.repr.is_none(), "borrowed bytes cannot take `as`; use a `Vec<u8>`") };
        super::bytes::lend(format, source).inspect(|bytes| show(source, Token::Bytes(bytes)))
    }

    #[inline]
    fn carry_over<S: Source<'de>>(this: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
        Ok(this)
    }
}
