//! Strings: a run of bytes that must be UTF-8.

#[cfg(feature = "alloc")]
use alloc::string::String;

use super::bytes;
use crate::codec::{Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write};
use crate::error::Cause;
use crate::format::{Format, Scale};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// A type that is written as a string.
pub trait Text: AsRef<str> {
    /// The heap memory that it owns.
    fn heap_bytes(&self) -> usize;
}

/// The coder of a [`Text`].
pub enum Utf8 {}

impl NotAnArray for Utf8 {}

impl<T: Text> Describe<T> for Utf8 {
    const SHAPE: &'static Shape = &Shape::Text;
    const KEY_TARGETS: KeyTargets = KeyTargets::TEXT;

    #[inline]
    fn reflect<V: FnMut(Token<'_>)>(text: &T, visit: &mut V) {
        visit(Token::Heap(text.heap_bytes()));
        visit(Token::Text(text.as_ref()));
    }
}

impl<T: Text> Compare<T> for Utf8 {
    #[inline]
    fn same(a: &T, b: &T, _: Option<Scale>) -> bool {
        a.as_ref() == b.as_ref()
    }
}

impl<T: Text> Write<T> for Utf8 {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        text: &T,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        bytes::write(text.as_ref().as_bytes(), format, writer)
    }
}

impl Text for &str {
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Encode for &str {
    encode_with!(Utf8);
}

impl<'de: 'a, 'a> Decode<'de> for &'a str {
    decode_with_coder!('de);
}

impl<'de: 'a, 'a> Read<'de, &'a str> for Utf8 {
    #[inline]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<&'a str, Fail> {
        core::str::from_utf8(bytes::lend(format, reader)?)
            .inspect(|text| reader.explain_value(Token::Text(text)))
            .map_err(|error| reader.fail(Cause::Utf8(error.valid_up_to())))
    }
}

impl<'de, 'a> RoundTrip<'de, &'a str> for Utf8 {
    #[inline]
    fn round_trip<I: Input<'de>>(
        text: &&'a str,
        _: Option<Scale>,
        _: &mut Reader<'de, I>,
    ) -> Result<&'a str, Fail> {
        Ok(text)
    }
}

#[cfg(feature = "alloc")]
impl Text for String {
    fn heap_bytes(&self) -> usize {
        self.capacity()
    }
}

#[cfg(feature = "alloc")]
impl Encode for String {
    encode_with!(Utf8);
}

#[cfg(feature = "alloc")]
impl<'de> Decode<'de> for String {
    decode_with_coder!('de);
}

#[cfg(feature = "alloc")]
impl<'de> Read<'de, String> for Utf8 {
    #[inline]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<String, Fail> {
        String::from_utf8(bytes::read(format, reader)?)
            .inspect(|text| reader.explain_value(Token::Text(text)))
            .map_err(|error| reader.fail(Cause::Utf8(error.utf8_error().valid_up_to())))
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        super::scan_list::flat::<u8, super::Primitive, F>(reader, &|reader| {
            <Self as Read<String>>::read(format, reader).map(drop)
        })
    }
}

#[cfg(feature = "alloc")]
impl<'de> RoundTrip<'de, String> for Utf8 {
    #[inline]
    fn round_trip<I: Input<'de>>(
        text: &String,
        _: Option<Scale>,
        reader: &mut Reader<'de, I>,
    ) -> Result<String, Fail> {
        reader.charge_u64(text.len() as u64)?;
        Ok(text.clone())
    }
}
