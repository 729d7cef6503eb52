//! `bool` and `Option`: a byte, 0 or 1, unless a bit of the word says it for them.

use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::Format;
use crate::kind::Value;
use crate::schema::{Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::{Source, show};
use crate::wire::{Decode, Encode};

#[inline(always)]
fn read_byte<'de, S: Source<'de>>(source: &mut S) -> Result<bool, Fail> {
    match source.array()? {
        [byte @ (0 | 1)] => Ok(byte == 1),
        [byte] => Err(source.fail(Cause::Bool(byte))),
    }
}

/// Reads the byte of an `Option`.
#[inline(always)]
pub(crate) fn read_is_some<'de, S: Source<'de>>(source: &mut S) -> Result<bool, Fail> {
    let is_some = read_byte(source)?;
    show(source, Token::Option(is_some));
    Ok(is_some)
}

impl Encode for bool {
    type Kind = Value;
    const SHAPE: &'static Shape = &Shape::Bool;
    const REACH: Reach = Reach::OTHER;

    encode_plainly!();

    #[inline(always)]
    fn write_as<F: Format, S: Sink>(this: &Self, _: F, sink: &mut S) -> Result<(), Fail> {
        sink.put(&[u8::from(*this)])
    }

    #[inline(always)]
    fn write_present<F: Format, S: Sink>(_: &Self, _: F, _: &mut S) -> Result<(), Fail> {
        Ok(())
    }

    #[inline(always)]
    fn same_as(this: &Self, other: &Self, _: Option<Scale>) -> bool {
        *this == *other
    }

    #[inline(always)]
    fn same_arrays<const N: usize>(a: &[Self; N], b: &[Self; N], _: Option<Scale>) -> bool {
        a == b
    }

    #[inline]
    fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
        visit(Token::Bool(*this));
    }
}

impl<'de> Decode<'de> for bool {
    decode_plainly!('de);

    #[inline(always)]
    fn read_as<F: Format, S: Source<'de>>(_: F, source: &mut S) -> Result<Self, Fail> {
        let value = read_byte(source)?;
        show(source, Token::Bool(value));
        Ok(value)
    }

    #[inline(always)]
    fn read_present<F: Format, S: Source<'de>>(_: F, source: &mut S) -> Result<Self, Fail> {
        show(source, Token::Bool(true));
        Ok(true)
    }

    #[inline(always)]
    fn placeholder() -> Option<Self> {
        Some(false)
    }

    #[inline(always)]
    fn carry_over<S: Source<'de>>(this: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
        Ok(*this)
    }
}

impl<T: Encode<C>, C> Encode<C> for Option<T> {
    type Kind = Value;
    const SHAPE: &'static Shape = &Shape::Option(T::SHAPE);
    const REACH: Reach = T::REACH.wrapped();

    encode_plainly!(C);

    #[inline(always)]
    fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
        sink.put(&[u8::from(this.is_some())])?;
        Self::write_present(this, format, sink)
    }

    #[inline(always)]
    fn write_present<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
        match this {
            Some(value) => T::write_as(value, format, sink),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
        match (this, other) {
            (Some(this), Some(other)) => T::same_as(this, other, scale),
            (None, None) => true,
            _ => false,
        }
    }

    #[inline]
    fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
        visit(Token::Option(this.is_some()));
        if let Some(value) = this {
            T::reflect_to(value, visit);
        }
    }
}

impl<'de, T: Decode<'de, C>, C> Decode<'de, C> for Option<T> {
    decode_plainly!('de, C);

    #[inline(always)]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        if read_is_some(source)? { Self::read_present(format, source) } else { Ok(None) }
    }

    #[inline(always)]
    fn read_present<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        match T::read_as(format, source) {
            Ok(value) => Ok(Some(value)),
            Err(fail) => Err(fail),
        }
    }

    #[inline(always)]
    fn placeholder() -> Option<Self> {
        Some(None)
    }

    #[inline(always)]
    fn carry_over<S: Source<'de>>(
        this: &Self,
        scale: Option<Scale>,
        source: &mut S,
    ) -> Result<Self, Fail> {
        match this {
            Some(value) => T::carry_over(value, scale, source).map(Some),
            None => Ok(None),
        }
    }
}
