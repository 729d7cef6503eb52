//! Deltas: the traits, and what each slot and each container does in one. The functions that users
//! call are in [`delta`](crate::delta).

mod bit;
mod containers;
mod derived;
#[cfg(feature = "alloc")]
mod map;
#[cfg(feature = "alloc")]
mod masked_map;
mod parts;
mod relative;
mod slot;
mod traits;
mod values;
mod when;

pub use self::derived::{DerivedDelta, ReadDerivedDelta};
pub use self::parts::Masking;
pub use self::relative::{Differences, ReadDifferences, Relative};
// Generated code also names the schema's `Patch`.
pub use self::slot::{DeltaSlot, Nested, Patch as WritePatch, ReadDeltaSlot, ReadPatch, Replace};
pub use self::traits::{Changes, DecodeDelta, EncodeDelta, ReadChanges};
pub(crate) use self::traits::{ReadDelta, WriteDelta};
pub use self::values::{PatchIf, PatchKind, Patches};
