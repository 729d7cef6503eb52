//! Strings: a run of bytes that must be UTF-8.

use core::str::Utf8Error;

use super::bytes;
use super::collect::Collect;
use crate::codec::{Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write};
use crate::error::Cause;
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Source, Writer};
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
    fn same(a: &T, b: &T, _: &Keys) -> bool {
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
        _: &Keys,
        _: &mut Reader<'de, I>,
    ) -> Result<&'a str, Fail> {
        Ok(text)
    }
}

/// A [`Text`] that owns its bytes.
pub trait OwnedText: Text + Clone {
    /// What its bytes are read into first.
    type Bytes: Collect<u8>;

    /// The heap memory that it takes besides its bytes.
    const HEADER: usize = 0;

    /// The string that these bytes are.
    fn from_utf8(bytes: Self::Bytes) -> Result<Self, Utf8Error>;
}

impl<'de, T: OwnedText> Read<'de, T> for Utf8 {
    #[inline]
    fn read<F: Format, I: Input<'de>>(format: F, reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        if const { T::HEADER > 0 } {
            reader.charge(T::HEADER)?;
        }
        T::from_utf8(bytes::read(format, reader)?)
            .inspect(|text| reader.explain_value(Token::Text(text.as_ref())))
            .map_err(|error| reader.fail(Cause::Utf8(error.valid_up_to())))
    }

    #[cfg(feature = "tokio")]
    fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
        super::scan_list::flat::<u8, super::Primitive, T::Bytes, F>(reader, &|reader| {
            <Self as Read<T>>::read(format, reader).map(drop)
        })
    }
}

impl<'de, T: OwnedText> RoundTrip<'de, T> for Utf8 {
    #[inline]
    fn round_trip<I: Input<'de>>(
        text: &T,
        _: &Keys,
        reader: &mut Reader<'de, I>,
    ) -> Result<T, Fail> {
        reader.charge(T::HEADER + text.as_ref().len() * T::Bytes::MEMORY_EACH)?;
        Ok(text.clone())
    }
}

#[cfg(feature = "alloc")]
mod owned {
    use alloc::string::String;
    use alloc::vec::Vec;

    use super::{OwnedText, Text, Utf8, Utf8Error};
    use crate::types::boxed::COUNTS;

    macro_rules! from_string {
        ($ty:ty, $header:expr, $heap_bytes:ident) => {
            impl Text for $ty {
                fn heap_bytes(&self) -> usize {
                    $header + self.$heap_bytes()
                }
            }

            impl OwnedText for $ty {
                type Bytes = Vec<u8>;
const HEADER: usize = $header;

                #[inline]
                fn from_utf8(bytes: Vec<u8>) -> Result<Self, Utf8Error> {
                    String::from_utf8(bytes).map(Self::from).map_err(|error| error.utf8_error())
                }
            }

            wire_form!($ty => Utf8);
        };
    }

    from_string!(String, 0, capacity);
    from_string!(alloc::boxed::Box<str>, 0, len);
    from_string!(alloc::rc::Rc<str>, COUNTS, len);
    #[cfg(target_has_atomic = "ptr")]
    from_string!(alloc::sync::Arc<str>, COUNTS, len);
    from_string!(alloc::borrow::Cow<'_, str>, 0, len);
}
