//! The coders of the built-in and foreign types.
//!
//! Most types need no coder of their own. A list implements [`list::List`], a string
//! [`text::Text`], a map or a set `map::Map`, a pointer `boxed::Pointer`, and a type that is
//! written as another [`convert::Conversion`].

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

/// Both impls for a type whose coder is `$coder`. Each `$inner` is a parameter with a wire form.
macro_rules! wire_form {
    ([$($inner:ident $(: $bound:path)?),*] [$($other:tt)*] $ty:ty => $coder:ty) => {
        impl<$($inner: $crate::codec::Encode $(+ $bound)?,)* $($other)*> $crate::codec::Encode
            for $ty
        {
            encode_with!($coder);
        }

        impl<'de, $($inner: $crate::codec::Decode<'de> $(+ $bound)?,)* $($other)*>
            $crate::codec::Decode<'de> for $ty
        {
            decode_with_coder!('de);
        }
    };
    ($ty:ty => $coder:ty) => {
        wire_form!([] [] $ty => $coder);
    };
}

/// Lets `with` and `via` reach the `$inner` of a container, whose coder around `W` is `$coder`.
macro_rules! container {
    ([$($params:tt)*] $ty:ty, $inner:ty => $coder:ty) => {
        impl<$($params)*> $crate::types::reach::Container for $ty {
            type Inner = $inner;
            type Coder<W> = $coder;
        }
    };
}

mod address;
pub(crate) mod array;
#[cfg(feature = "bitflags")]
pub(crate) mod bitflags;
mod boolean;
#[cfg(feature = "alloc")]
pub(crate) mod boxed;
mod bytes;
pub(crate) mod collect;
pub(crate) mod convert;
pub(crate) mod float;
#[cfg(any(feature = "glam", feature = "glam027", feature = "glam032", feature = "glam033"))]
mod glam;
#[cfg(any(feature = "arrayvec", feature = "heapless"))]
mod inline;
pub(crate) mod int;
pub(crate) mod list;
#[cfg(feature = "alloc")]
pub(crate) mod map;
mod number;
pub(crate) mod option;
pub(crate) mod placeholder;
mod range;
#[cfg(feature = "alloc")]
pub(crate) mod rank;
pub(crate) mod reach;
pub(crate) mod rotation;
#[cfg(feature = "tokio")]
mod scan_list;
pub(crate) mod text;
pub(crate) mod time;
pub(crate) mod tuple;
pub(crate) mod union;
mod until;
#[cfg(feature = "alloc")]
mod vec;
#[allow(dead_code, reason = "only the `glam` features have vectors")]
pub(crate) mod vector;
mod wrapped_int;

/// The coder of integers, floats and `bool`.
pub enum Primitive {}

impl crate::codec::NotAnArray for Primitive {}
