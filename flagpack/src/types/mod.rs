//! The coders of the built-in and foreign types.
//!
//! Most types need no coder of their own. A list implements [`list::List`], a string
//! [`text::Text`], and a type that is written as another [`convert::Conversion`].

/// The items of an `Encode<$codec>` impl that hands all of its work to `$coder`.
macro_rules! encode_with {
    ($coder:ty) => {
        type Kind = $crate::codec::CodedBy<$coder>;

        #[inline(always)]
        fn encode<S: $crate::io::Sink>(&self, sink: &mut S) -> Result<(), $crate::io::Fail> {
            let format = <$crate::format::Little as $crate::format::Format>::NEW;
            <$coder as $crate::codec::Write<Self>>::write(self, format, sink.as_writer())
        }
    };
}

/// The items of the `Decode<'de, $codec>` impl that goes with [`encode_with`].
macro_rules! decode_with_coder {
    ($de:lifetime $(, $codec:ty)?) => {
        #[inline(always)]
        fn decode<S: $crate::io::Source<$de>>(source: &mut S) -> Result<Self, $crate::io::Fail> {
            let format = <$crate::format::Little as $crate::format::Format>::NEW;
            <$crate::codec::CoderOf<Self $(, $codec)?> as $crate::codec::Read<$de, Self>>::read(
                format,
                source.as_reader(),
            )
        }
    };
}

pub(crate) mod array;
#[cfg(feature = "bitflags")]
pub(crate) mod bitflags;
mod boolean;
#[cfg(feature = "alloc")]
pub(crate) mod boxed;
mod bytes;
#[cfg(feature = "bitflags")]
pub(crate) mod convert;
pub(crate) mod float;
#[cfg(feature = "glam")]
mod glam;
mod int;
pub(crate) mod list;
pub(crate) mod option;
pub(crate) mod placeholder;
#[cfg(feature = "tokio")]
mod scan_list;
mod text;
mod tuple;
#[cfg(feature = "alloc")]
pub(crate) mod vec;

/// The coder of integers, floats and `bool`.
pub enum Primitive {}

impl crate::codec::NotAnArray for Primitive {}
