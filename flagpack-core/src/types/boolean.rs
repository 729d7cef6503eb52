//! `bool`: a byte, 0 or 1, unless a bit of the flags word holds it.

use super::Primitive;
use super::placeholder::Repeat;
use crate::codec::{Compare, Decode, Describe, Encode, Read, RoundTrip, Testable, Write};
use crate::error::Cause;
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Sink, Source, Writer};
use crate::schema::{KeyTargets, Shape, Token};

impl Encode for bool {
    encode_with!(Primitive);
}

impl<'de> Decode<'de> for bool {
    decode_with_coder!('de);
}

/// Reads a byte that must be 0 or 1.
#[inline(always)]
pub(super) fn read_byte<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<bool, Fail> {
    match reader.array() {
        Ok([byte @ (0 | 1)]) => Ok(byte == 1),
        Ok([byte]) => Err(reader.fail(Cause::Bool(byte))),
        Err(fail) => Err(fail),
    }
}

impl Describe<bool> for Primitive {
    const SHAPE: &'static Shape = &Shape::Bool;
    const KEY_TARGETS: KeyTargets = KeyTargets::OTHER;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(value: &bool, visit: &mut V) {
        visit(Token::Bool(*value));
    }

    #[inline(always)]
    fn cleared() -> Option<bool> {
        Some(false)
    }
}

impl Compare<bool> for Primitive {
    #[inline(always)]
    fn same(a: &bool, b: &bool, _: &Keys) -> bool {
        *a == *b
    }

    #[inline(always)]
    fn same_arrays<const N: usize>(a: &[bool; N], b: &[bool; N], _: &Keys) -> bool {
        a == b
    }
}

impl Testable<bool> for Primitive {
    #[inline(always)]
    fn number(value: &bool, _: &Keys) -> i128 {
        (*value).into()
    }
}

impl Write<bool> for Primitive {
    #[inline(always)]
    fn write<F: Format, O: Output>(value: &bool, _: F, writer: &mut Writer<O>) -> Result<(), Fail> {
        writer.put(&[*value as u8])
    }

    #[inline(always)]
    fn write_flagged<F: Format, O: Output>(_: &bool, _: F, _: &mut Writer<O>) -> Result<(), Fail> {
        Ok(())
    }
}

impl<'de> Read<'de, bool> for Primitive {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(_: F, reader: &mut Reader<'de, I>) -> Result<bool, Fail> {
        let result = read_byte(reader);
        if let (true, Ok(value)) = (I::EXPLAINS, &result) {
            reader.explain_value(Token::Bool(*value));
        }
        result
    }

    #[inline(always)]
    fn read_flagged<F: Format, I: Input<'de>>(
        _: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<bool, Fail> {
        reader.explain_value(Token::Bool(true));
        Ok(true)
    }

    #[inline(always)]
    fn placeholder<R: Repeat<bool>>() -> Result<R::Output, Fail> {
        R::repeat(false)
    }

    #[cfg(feature = "tokio")]
    fn scan_flagged<F: Format>(_: F, _: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        Ok(())
    }
}

impl<'de> RoundTrip<'de, bool> for Primitive {
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        value: &bool,
        _: &Keys,
        _: &mut Reader<'de, I>,
    ) -> Result<bool, Fail> {
        Ok(*value)
    }
}
