//! Deltas through arrays, options, boxes and lists. Where the baseline has no counterpart for a
//! value, the value's `Default` stands in.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::traits::{read_delta, write_delta};
use super::{DecodeDelta, EncodeDelta};
use crate::codec::{CoderOf, Describe, Read};
use crate::format::Format;
use crate::io::{Fail, Input, Output, Reader, Sink, Writer};
use crate::schema::ContentDefault;
use crate::types::placeholder::Times;
use crate::types::{array, option};

const fn content_default<T: EncodeDelta + Default>() -> ContentDefault {
    ContentDefault {
        default: |mut visit| CoderOf::<T>::reflect(&T::default(), &mut visit),
        inner: T::CONTENT_DEFAULT,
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

impl<T: EncodeDelta, const N: usize> EncodeDelta for [T; N] {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = T::CONTENT_DEFAULT;

    #[inline]
    fn has_event(array: &Self) -> bool {
        array.iter().any(T::has_event)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &Self,
        new: &Self,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        array::write_each(new, writer, |i, new, writer| write_delta(&base[i], new, format, writer))
    }
}

impl<'de, T: DecodeDelta<'de>, const N: usize> DecodeDelta<'de> for [T; N] {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &Self,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail> {
        array::read_each(CoderOf::<T>::placeholder::<Times<N>>, reader, |i, reader| {
            read_delta(&base[i], format, reader)
        })
    }
}

impl<T: EncodeDelta + Default> EncodeDelta for Option<T> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = Some(&content_default::<T>());

    #[inline]
    fn has_event(option: &Self) -> bool {
        option.as_ref().is_some_and(T::has_event)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &Self,
        new: &Self,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        writer.put(&[u8::from(new.is_some())])?;
        let Some(new) = new else { return Ok(()) };
        or_default(base.as_ref(), |base| write_delta(base, new, format, writer))
    }
}

impl<'de, T: DecodeDelta<'de> + Default> DecodeDelta<'de> for Option<T> {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &Self,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail> {
        if !option::read_is_some(reader)? {
            return Ok(None);
        }
        or_default(base.as_ref(), |base| read_delta(base, format, reader)).map(Some)
    }
}

#[cfg(feature = "alloc")]
impl<T: EncodeDelta> EncodeDelta for Box<T> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = T::CONTENT_DEFAULT;

    #[inline]
    fn has_event(boxed: &Self) -> bool {
        T::has_event(boxed)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &Self,
        new: &Self,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        write_delta::<T, F, O>(base, new, format, writer)
    }
}

#[cfg(feature = "alloc")]
impl<'de, T: DecodeDelta<'de>> DecodeDelta<'de> for Box<T> {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &Self,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail> {
        crate::types::boxed::read_boxed(reader, |reader| {
            read_delta::<T, F, I>(base, format, reader)
        })
    }
}

#[cfg(feature = "alloc")]
impl<T: EncodeDelta + Default> EncodeDelta for Vec<T> {
    const CONTENT_DEFAULT: Option<&'static ContentDefault> = Some(&content_default::<T>());

    #[inline]
    fn has_event(list: &Self) -> bool {
        list.iter().any(T::has_event)
    }

    #[inline]
    fn write_changes<F: Format, O: Output>(
        base: &Self,
        new: &Self,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        crate::types::list::write_each::<T, CoderOf<T>, F, O>(
            new,
            format,
            true,
            writer,
            |i, new, writer| {
                or_default(base.get(i), |base| write_delta(base, new, F::Elements::NEW, writer))
            },
        )
    }
}

#[cfg(feature = "alloc")]
impl<'de, T: DecodeDelta<'de> + Default> DecodeDelta<'de> for Vec<T> {
    #[inline]
    fn read_changes<F: Format, I: Input<'de>>(
        base: &Self,
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Self, Fail> {
        crate::types::vec::read_each::<T, CoderOf<T>, F, I>(format, 0, reader, |i, reader| {
            or_default(base.get(i), |base| read_delta(base, F::Elements::NEW, reader))
        })
    }
}
