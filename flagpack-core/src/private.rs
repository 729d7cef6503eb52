//! What generated code calls. None of it is part of the stable interface.

pub use core::any::type_name;
pub use core::borrow::Borrow;
pub use core::default::Default;
pub use core::marker::PhantomData;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{
    bool, f32, f64, i8, i16, i32, i64, i128, isize, str, u8, u16, u32, u64, u128, usize,
};
pub use core::result::Result::{self, Err, Ok};
pub use core::{convert::Into, ops::FnMut};

#[cfg(feature = "bitflags")]
pub use bitflags::Flags;

pub use crate::codec::{
    CodedBy, CoderOf, Compare, Decode, Derived, Describe, Element, ElementCoder, Encode, Integral,
    Leaf, LeafCoder, Leaves, NotAnArray, Numeric, Plain, Read, ReadBits, ReadDerived, ReadVariants,
    RoundTrip, Testable, Variants, Write, WriteBits, other_variant, reflect, shape_of, variants_of,
};
pub use crate::error::Cause;
pub use crate::format::{
    As, AsEscape, AsUvarint, Big, Clamped, Counted, Endian, Format, Little, Max, NoneAs, Nul,
    OffsetBy, Padded, Prefixed, Rest, Scaled, Until,
};
#[cfg(feature = "tokio")]
pub use crate::io::Scanner;
pub use crate::io::{Fail, Input, Output, Reader, Sink, Source, Writer};
pub use crate::patch::*;
pub use crate::record::*;
pub use crate::schema::*;
#[cfg(feature = "bitflags")]
pub use crate::types::bitflags::FlagBits;
pub use crate::types::convert::{Conversion, Converted, ConvertsTo, Via};
pub use crate::types::reach::{Depth, NotReached, Probe, Reach, With, Within, first_depth};
pub use crate::types::rotation::{Quaternion, SmallestThree};

/// The failure to pass on.
pub const FAIL: Fail = Fail(());
