//! What generated code calls. None of it is part of the stable interface.
//!
//! A release build inlines these calls and all that they call. A debug build inlines only the
//! latter, since it gives each inlined copy stack of its own, and a recursive type could run out
//! of stack within `max_depth`.

pub use core::any::type_name;
pub use core::default::Default;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f64, i64, i128, isize, u8, u16, u32, u64, u128};
pub use core::result::Result::{self, Err, Ok};

#[cfg(feature = "bitflags")]
pub use bitflags::Flags;

pub use crate::cursor::Fail;
pub use crate::delta::slot::{DeltaSlot, Nested, ReadDeltaSlot, Replace};
pub use crate::delta::{DecodeDelta, EncodeDelta};
pub use crate::format::{As, Big, Counted, Format, Little, Max, Nul, Prefixed, Rest, Scaled};
pub use crate::kind::{Array, Kind, Leaf, Packable, Value};
pub use crate::level::carry_level;
pub use crate::schema::*;
pub use crate::sink::Sink;
pub use crate::slot::*;
pub use crate::source::Source;
pub use crate::types::int::Integer;
pub use crate::wire::{Decode, Encode, Plain};
pub use crate::word::*;
pub use core::{convert::Into, ops::FnMut};

/// The failure to pass on.
pub const FAIL: Fail = Fail(());
