//! What generated code calls. None of it is part of the stable interface.

pub use core::any::type_name;
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f64, i64, i128, isize, u8, u16, u32, u64, u128};
pub use core::result::Result::{self, Err, Ok};
pub use core::{convert::Into, ops::FnMut};

#[cfg(feature = "bitflags")]
pub use bitflags::Flags;

pub use crate::codec::{
    CodedBy, CoderOf, Decode, Derived, Describe, ElementCoder, Encode, Leaf, LeafCoder, Leaves,
    Plain, ReadBits, ReadDerived, ReadVariants, Variants, WriteBits, other_variant, reflect,
    shape_of,
};
pub use crate::format::{As, Big, Counted, Format, Little, Max, Nul, Prefixed, Rest, Scaled};
#[cfg(feature = "tokio")]
pub use crate::io::Scanner;
pub use crate::io::{Fail, Input, Integer, Output, Reader, Sink, Source, Writer};
pub use crate::patch::{DecodeDelta, DeltaSlot, EncodeDelta, Nested, ReadDeltaSlot, Replace};
pub use crate::record::*;
pub use crate::schema::*;
#[cfg(feature = "bitflags")]
pub use crate::types::{bitflags::FlagBits, convert::Converted};

/// The failure to pass on.
pub const FAIL: Fail = Fail(());
