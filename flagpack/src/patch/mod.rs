//! Deltas: the traits, and what each slot and each container does in one. The functions that users
//! call are in [`delta`](crate::delta).

mod bit;
mod containers;
mod derived;
mod slot;
mod traits;

pub use self::derived::{DerivedDelta, ReadDerivedDelta};
pub use self::slot::{DeltaSlot, Nested, ReadDeltaSlot, Replace};
pub use self::traits::{Changes, DecodeDelta, EncodeDelta, ReadChanges};
pub(crate) use self::traits::{ReadDelta, WriteDelta};
