//! Deltas through arrays, options, boxes and lists. Where the baseline has no counterpart for a
//! value, the value's `Default` stands in.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::{DecodeDelta, EncodeDelta};
use crate::cursor::Fail;
use crate::format::{Format, Little};
use crate::schema::Fresh;
use crate::sink::Sink;
use crate::source::Source;
use crate::types::{array, switch};

macro_rules! encode_delta_plainly {
    () => {
        #[inline(always)]
        fn encode_delta<S: Sink>(base: &Self, new: &Self, sink: &mut S) -> Result<(), Fail> {
            Self::write_delta_as(base, new, Little::NEW, sink)
        }
    };
}

macro_rules! decode_delta_plainly {
    () => {
        #[inline(always)]
        fn decode_delta<S: Source<'de>>(base: &Self, source: &mut S) -> Result<Self, Fail> {
            Self::read_delta_as(base, Little::NEW, source)
        }
    };
}

const fn fresh<T: EncodeDelta + Default>() -> Fresh {
    Fresh { default: |mut visit| T::reflect_to(&T::default(), &mut visit), inner: T::FRESH }
}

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
    const FRESH: Option<&'static Fresh> = T::FRESH;

    encode_delta_plainly!();

    #[inline]
    fn holds_event(this: &Self) -> bool {
        this.iter().any(T::holds_event)
    }

    #[inline]
    fn write_delta_as<F: Format, S: Sink>(
        base: &Self,
        new: &Self,
        format: F,
        sink: &mut S,
    ) -> Result<(), Fail> {
        array::each(new, sink, |i, new, sink| T::write_delta_as(&base[i], new, format, sink))
    }
}

impl<'de, T: DecodeDelta<'de>, const N: usize> DecodeDelta<'de> for [T; N] {
    decode_delta_plainly!();

    #[inline]
    fn read_delta_as<F: Format, S: Source<'de>>(
        base: &Self,
        format: F,
        source: &mut S,
    ) -> Result<Self, Fail> {
        array::build(T::placeholder, source, |i, source| T::read_delta_as(&base[i], format, source))
    }
}

impl<T: EncodeDelta + Default> EncodeDelta for Option<T> {
    const FRESH: Option<&'static Fresh> = Some(&fresh::<T>());

    encode_delta_plainly!();

    #[inline]
    fn holds_event(this: &Self) -> bool {
        this.as_ref().is_some_and(T::holds_event)
    }

    #[inline]
    fn write_delta_as<F: Format, S: Sink>(
        base: &Self,
        new: &Self,
        format: F,
        sink: &mut S,
    ) -> Result<(), Fail> {
        sink.put(&[u8::from(new.is_some())])?;
        let Some(new) = new else { return Ok(()) };
        or_default(base.as_ref(), |base| T::write_delta_as(base, new, format, sink))
    }
}

impl<'de, T: DecodeDelta<'de> + Default> DecodeDelta<'de> for Option<T> {
    decode_delta_plainly!();

    #[inline]
    fn read_delta_as<F: Format, S: Source<'de>>(
        base: &Self,
        format: F,
        source: &mut S,
    ) -> Result<Self, Fail> {
        if !switch::read_is_some(source)? {
            return Ok(None);
        }
        or_default(base.as_ref(), |base| T::read_delta_as(base, format, source)).map(Some)
    }
}

#[cfg(feature = "alloc")]
impl<T: EncodeDelta> EncodeDelta for Box<T> {
    const FRESH: Option<&'static Fresh> = T::FRESH;

    encode_delta_plainly!();

    #[inline]
    fn holds_event(this: &Self) -> bool {
        T::holds_event(this)
    }

    #[inline]
    fn write_delta_as<F: Format, S: Sink>(
        base: &Self,
        new: &Self,
        format: F,
        sink: &mut S,
    ) -> Result<(), Fail> {
        T::write_delta_as(base, new, format, sink)
    }
}

#[cfg(feature = "alloc")]
impl<'de, T: DecodeDelta<'de>> DecodeDelta<'de> for Box<T> {
    decode_delta_plainly!();

    #[inline]
    fn read_delta_as<F: Format, S: Source<'de>>(
        base: &Self,
        format: F,
        source: &mut S,
    ) -> Result<Self, Fail> {
        crate::types::boxed::build(source, |source| T::read_delta_as(base, format, source))
    }
}

#[cfg(feature = "alloc")]
impl<T: EncodeDelta + Default> EncodeDelta for Vec<T> {
    const FRESH: Option<&'static Fresh> = Some(&fresh::<T>());

    encode_delta_plainly!();

    #[inline]
    fn holds_event(this: &Self) -> bool {
        this.iter().any(T::holds_event)
    }

    #[inline]
    fn write_delta_as<F: Format, S: Sink>(
        base: &Self,
        new: &Self,
        format: F,
        sink: &mut S,
    ) -> Result<(), Fail> {
        crate::types::list::write::<T, _, F, S>(new, format, true, sink, |i, new, sink| {
            or_default(base.get(i), |base| T::write_delta_as(base, new, F::Elements::NEW, sink))
        })
    }
}

#[cfg(feature = "alloc")]
impl<'de, T: DecodeDelta<'de> + Default> DecodeDelta<'de> for Vec<T> {
    decode_delta_plainly!();

    #[inline]
    fn read_delta_as<F: Format, S: Source<'de>>(
        base: &Self,
        format: F,
        source: &mut S,
    ) -> Result<Self, Fail> {
        crate::types::vec::read::<T, _, F, S>(format, 0, source, |i, source| {
            or_default(base.get(i), |base| T::read_delta_as(base, F::Elements::NEW, source))
        })
    }
}
