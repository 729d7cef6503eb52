//! Which values of a map a delta sends as deltas of their own: those that have a delta form.

use super::{Nested, Replace};
use crate::codec::{Derived, HandWritten};
use crate::record::WithMask;
#[cfg(feature = "alloc")]
use crate::record::masked_map::MaskedMap;
use crate::types::Primitive;
use crate::types::array::ArrayOf;
use crate::types::convert::{Conversion, Converted};
use crate::types::list::{List, ListOf};
use crate::types::option::OptionOf;
use crate::types::rotation::SmallestThree;
use crate::types::text::Utf8;
use crate::types::time::Seconds;
use crate::types::tuple::{Nothing, TupleOf};
use crate::types::union::UnionOf;
use crate::types::vector::Components;
#[cfg(feature = "alloc")]
use crate::types::{boxed::BoxOf, boxed::Pointer, map::MapOf};

/// Every coder has this, for each type `T` that it writes.
pub trait Patches<T> {
    /// [`Nested`] or [`Replace`].
    type Patch;
}

macro_rules! patches {
    ($($(#[$attribute:meta])* [$($params:tt)*] $coder:ty, $ty:ty => $patch:ty;)*) => {$(
        $(#[$attribute])*
        impl<$($params)*> Patches<$ty> for $coder {
            type Patch = $patch;
        }
    )*};
}

patches! {
    [T: Derived] T, T => T::Patch;
    #[cfg(feature = "alloc")]
    [T, E] MapOf<E>, T => Nested;

    [T, W: Patches<T>] OptionOf<W>, Option<T> => W::Patch;
    [T, W: Patches<T>, const N: usize] ArrayOf<W>, [T; N] => W::Patch;
    [L: List, W: Patches<L::Item>] ListOf<W>, L => W::Patch;
    #[cfg(feature = "alloc")]
    [P: Pointer, W: Patches<P::Target>] BoxOf<W>, P => W::Patch;
    [T, X: Conversion<T, Coder: Patches<X::Wire>>, D] Converted<X, D>,
        T => <X::Coder as Patches<X::Wire>>::Patch;

    [T] Primitive, T => Replace;
    [T] Utf8, T => Replace;
    [T] Nothing, T => Replace;
    [T, M, const BYTES: u8, E, R, const N: usize] WithMask<M, BYTES, E, R, N>, T => Replace;
    #[cfg(feature = "alloc")]
    [T, E, const BYTES: u8] MaskedMap<E, BYTES>, T => Replace;
    [T, C] HandWritten<C>, T => Replace;
    [T, W, N] TupleOf<W, N>, T => Replace;
    [T, A, B] UnionOf<A, B>, T => Replace;
    [T, S, N] Seconds<S, N>, T => Replace;
    [T, const N: usize] Components<N>, T => Replace;
    [T, const BITS: u8] SmallestThree<BITS>, T => Replace;
}

/// Tells the two patches apart in a constant.
pub trait PatchKind {
    /// Whether it is [`Nested`].
    const IS_NESTED: bool;
}

impl PatchKind for Nested {
    const IS_NESTED: bool = true;
}

impl PatchKind for Replace {
    const IS_NESTED: bool = false;
}

/// Turns that constant back into a patch.
pub enum PatchIf<const IS_NESTED: bool> {}

patches! {
    [] PatchIf<true>, () => Nested;
    [] PatchIf<false>, () => Replace;
}
