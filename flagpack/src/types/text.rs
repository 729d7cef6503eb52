//! Strings: a run of bytes that must be UTF-8.

#[cfg(feature = "alloc")]
use alloc::string::String;

use super::bytes;
use crate::cause::Cause;
use crate::cursor::Fail;
use crate::format::Format;
use crate::kind::Value;
use crate::schema::{Reach, Scale, Shape, Token};
use crate::sink::Sink;
use crate::source::{Source, show};
use crate::wire::{Decode, Encode};

/// The body of `Encode` for a type that derefs to `str` and owns `$heap` bytes.
macro_rules! encode_text {
    (|$this:ident| $heap:expr) => {
        type Kind = Value;
        const SHAPE: &'static Shape = &Shape::Text;
        const REACH: Reach = Reach::TEXT;

        encode_plainly!();

        #[inline(always)]
        fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
            bytes::write(this.as_bytes(), format, sink)
        }

        #[inline]
        fn same_as(this: &Self, other: &Self, _: Option<Scale>) -> bool {
            this == other
        }

        #[inline]
        fn reflect_to<V: FnMut(Token<'_>)>($this: &Self, visit: &mut V) {
            visit(Token::Heap($heap));
            visit(Token::Text($this));
        }
    };
}

impl Encode for &str {
    encode_text!(|this| 0);
}

impl<'de: 'a, 'a> Decode<'de> for &'a str {
    decode_plainly!('de);

    #[inline]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        core::str::from_utf8(bytes::lend(format, source)?)
            .inspect(|text| show(source, Token::Text(text)))
            .map_err(|error| source.fail(Cause::Utf8(error.valid_up_to())))
    }

    #[inline]
    fn carry_over<S: Source<'de>>(this: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
        Ok(this)
    }
}

#[cfg(feature = "alloc")]
impl Encode for String {
    encode_text!(|this| this.capacity());
}

#[cfg(feature = "alloc")]
impl<'de> Decode<'de> for String {
    decode_plainly!('de);

    #[inline]
    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
        Self::from_utf8(bytes::read(format, source)?)
            .inspect(|text| show(source, Token::Text(text)))
            .map_err(|error| source.fail(Cause::Utf8(error.utf8_error().valid_up_to())))
    }

    #[inline]
    fn carry_over<S: Source<'de>>(
        this: &Self,
        _: Option<Scale>,
        source: &mut S,
    ) -> Result<Self, Fail> {
        source.charge(this.len())?;
        Ok(this.clone())
    }
}
