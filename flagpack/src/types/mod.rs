//! The wire forms of the built-in types.

/// `Encode::encode`, for a type whose work is in `write_as`.
macro_rules! encode_plainly {
    ($($codec:ty)?) => {
        #[inline(always)]
        fn encode<S: $crate::Sink>(&self, sink: &mut S) -> Result<(), $crate::Fail> {
            let format = <$crate::private::Little as $crate::private::Format>::NEW;
            <Self as $crate::Encode<$($codec)?>>::write_as(self, format, sink)
        }
    };
}

/// `Decode::decode`, for a type whose work is in `read_as`.
macro_rules! decode_plainly {
    ($de:lifetime $(, $codec:ty)?) => {
        #[inline(always)]
        fn decode<S: $crate::Source<$de>>(source: &mut S) -> Result<Self, $crate::Fail> {
            let format = <$crate::private::Little as $crate::private::Format>::NEW;
            <Self as $crate::Decode<$de, $($codec)?>>::read_as(format, source)
        }
    };
}

pub(crate) mod array;
#[cfg(feature = "bitflags")]
mod bitflags;
#[cfg(feature = "alloc")]
pub(crate) mod boxed;
mod bytes;
pub(crate) mod float;
#[cfg(feature = "glam")]
mod glam;
pub(crate) mod int;
pub(crate) mod list;
pub(crate) mod switch;
mod text;
mod tuple;
#[cfg(feature = "alloc")]
pub(crate) mod vec;
