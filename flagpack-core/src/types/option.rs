//! `Option`: a byte, 0 or 1, and then the value. A bit of the flags word, the key
//! `none` or the end of the input can replace the byte.

use core::marker::PhantomData;

use super::boolean;
use super::placeholder::Repeat;
use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write,
};
use crate::error::Cause;
use crate::format::{Format, Keys, Len};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Sink, Writer};
use crate::schema::{KeyTargets, KeyedShape, NoneBytes, Shape, Token};

/// The coder of an `Option` whose contents have the coder `W`.
pub struct OptionOf<W>(PhantomData<W>);

impl<W> NotAnArray for OptionOf<W> {}

impl<T: Encode<C>, C> Encode<C> for Option<T> {
    encode_with!(OptionOf<CoderOf<T, C>>);
}

impl<'de, T: Decode<'de, C>, C> Decode<'de, C> for Option<T> {
    decode_with_coder!('de, C);
}

container!([T] Option<T>, T => OptionOf<W>);

/// What stands for `None`, if the key `none` applies to an `Option` of this `T`.
const fn none_bytes<T, W: Describe<T>, F: Format>() -> Option<NoneBytes> {
    if F::KEYS.none.is_none() || !W::SHAPE.may_be_number() {
        return None;
    }
    let bytes = KeyedShape { shape: W::SHAPE, keys: F::KEYS }.none_bytes();
    assert!(bytes.is_some(), "the value of `none` does not fit the number as it is written");
    bytes
}

/// Whether an `Option` of this `T` is `Some` if any byte remains.
pub(crate) const fn is_trailing<T, W: Describe<T>, F: Format>() -> bool {
    matches!(F::KEYS.len, Some(Len::Rest)) && !W::KEY_TARGETS.is_list()
}

#[inline(always)]
fn write_trailing<T, W: Write<T>, F: Format, O: Output>(
    option: &Option<T>,
    writer: &mut Writer<O>,
) -> Result<(), Fail> {
    let start = writer.offset();
    match option {
        Some(value) => W::write(value, F::Elements::NEW, writer)?,
        None => writer.end(),
    }
    if option.is_some() && writer.offset() == start {
        Err(writer.fail(Cause::EmptySome))
    } else {
        Ok(())
    }
}

/// Reads the byte that says whether a value follows.
#[inline(always)]
pub(crate) fn read_is_some<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<bool, Fail> {
    let is_some = boolean::read_byte(reader)?;
    reader.explain_value(Token::Option(is_some));
    Ok(is_some)
}

impl<T, W: Describe<T>> Describe<Option<T>> for OptionOf<W> {
    const SHAPE: &'static Shape = &Shape::Option(W::SHAPE, W::KEY_TARGETS.is_list());
    const KEY_TARGETS: KeyTargets = W::KEY_TARGETS.optional();
    const UNSTATED_ORDER: bool = W::UNSTATED_ORDER;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(option: &Option<T>, visit: &mut V) {
        visit(Token::Option(option.is_some()));
        if let Some(value) = option {
            W::reflect(value, visit);
        }
    }

    #[inline(always)]
    fn cleared() -> Option<Option<T>> {
        Some(None)
    }
}

impl<T, W: Compare<T>> Compare<Option<T>> for OptionOf<W> {
    const IS_OPTION: bool = true;

    #[inline(always)]
    fn same(a: &Option<T>, b: &Option<T>, keys: &Keys) -> bool {
        match (a, b) {
            (Some(a), Some(b)) => W::same(a, b, keys),
            (None, None) => true,
            _ => false,
        }
    }

    #[inline(always)]
    fn is_none(option: &Option<T>) -> bool {
        option.is_none()
    }
}

impl<T, W: Write<T>> Write<Option<T>> for OptionOf<W> {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        option: &Option<T>,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        if const { is_trailing::<T, W, F>() } {
            return write_trailing::<T, W, F, O>(option, writer);
        }
        match &const { none_bytes::<T, W, F>() } {
            None => writer.put(&[u8::from(option.is_some())])?,
            Some(none) if option.is_none() => writer.put(&none.bytes[..none.len])?,
            Some(_) => {}
        }
        Self::write_flagged(option, format, writer)
    }

    #[inline(always)]
    fn write_flagged<F: Format, O: Output>(
        option: &Option<T>,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        match option {
            Some(value) => W::write(value, format, writer),
            None => Ok(()),
        }
    }
}

impl<'de, T, W: Read<'de, T>> Read<'de, Option<T>> for OptionOf<W> {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Option<T>, Fail> {
        if const { is_trailing::<T, W, F>() } {
            return if reader.has_more()? {
                Self::read_flagged(F::Elements::NEW, reader)
            } else {
                Ok(None)
            };
        }
        if const { none_bytes::<T, W, F>().is_some() } {
            return match Self::read_flagged(format, reader) {
                Err(_) if reader.recovers_from_none() => {
                    reader.explain_value(Token::Option(false));
                    Ok(None)
                }
                result => result,
            };
        }
        if read_is_some(reader)? { Self::read_flagged(format, reader) } else { Ok(None) }
    }

    #[inline(always)]
    fn read_flagged<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Option<T>, Fail> {
        match W::read(format, reader) {
            Ok(value) => Ok(Some(value)),
            Err(fail) => Err(fail),
        }
    }

    #[inline(always)]
    fn placeholder<R: Repeat<Option<T>>>() -> Result<R::Output, Fail> {
        R::repeat_with(|| None)
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        if const { is_trailing::<T, W, F>() || none_bytes::<T, W, F>().is_some() } {
            return <Self as Read<Option<T>>>::read(format, reader).map(drop);
        }
        if read_is_some(reader)? { W::scan(format, reader) } else { Ok(()) }
    }

    #[cfg(feature = "tokio")]
    fn scan_flagged<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        W::scan(format, reader)
    }
}

impl<'de, T, W: RoundTrip<'de, T>> RoundTrip<'de, Option<T>> for OptionOf<W> {
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        option: &Option<T>,
        keys: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<Option<T>, Fail> {
        match option {
            Some(value) => W::round_trip(value, keys, reader).map(Some),
            None => Ok(None),
        }
    }
}
