//! The hash of a layout.

use super::canonical::Canonical;
use crate::codec::{Encode, shape_of};
use crate::schema::registry::Registry;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// A hash of the wire layout of `T`, for two programs to compare in a handshake.
///
/// It covers types, order, bits and every attribute key, through all nested types. Names, docs,
/// modules, `Box`, skipped fields, the order of variants and the platform do not count. The one
/// exception is a `Box` around an array that has a presence bit, which changes how its default is
/// given.
///
/// ```
/// use flagpack::{FlagPack, fingerprint};
///
/// #[derive(FlagPack)]
/// struct Player { #[flag(bit = 0)] health: u8 }
/// #[derive(FlagPack)]
/// struct Renamed { #[flag(bit = 0)] hit_points: u8 }
/// #[derive(FlagPack)]
/// struct Moved { #[flag(bit = 1)] health: u8 }
///
/// assert_eq!(fingerprint::<Player>(), fingerprint::<Renamed>());
/// assert_ne!(fingerprint::<Player>(), fingerprint::<Moved>());
/// ```
///
/// It catches mistakes, not forgeries, and it cannot see code: a hand-written codec counts only by
/// its `MAX_LEN`, and the `Default` that a [`Sender`](crate::delta::Sender) starts from does not
/// count. Each call works it out afresh.
///
/// The method is fixed. `docs/inspecting.md` in the repository defines it.
#[must_use]
pub fn fingerprint<T: Encode>() -> u64 {
    let series = Canonical::new(&Registry::new([shape_of::<T>()])).series();
    let bytes = series.into_iter().flat_map(u128::to_le_bytes);
    bytes.fold(FNV_OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME))
}
