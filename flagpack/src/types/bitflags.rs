//! Types made by `bitflags!`.

use bitflags::Flags;

use super::convert::Conversion;
use crate::codec::Encode;

/// Converts a set of flags to its integer and back.
pub enum FlagBits {}

impl<T: Flags<Bits: Encode>> Conversion<T> for FlagBits {
    type Wire = T::Bits;

    #[inline]
    fn to_wire(flags: &T) -> T::Bits {
        flags.bits()
    }

    #[inline]
    fn from_wire(bits: T::Bits) -> T {
        T::from_bits_retain(bits)
    }
}

/// Gives types made by `bitflags!` the wire form of their integer.
///
/// They then work as a plain field and, with `bits`, inside the word. Bits that have no name are
/// kept. It is a macro because Rust allows no blanket impl for them beside the built-in types.
///
/// ```
/// # use flagpack::FlagPack;
/// bitflags::bitflags! {
///     #[derive(Debug, PartialEq)]
///     struct Blocked: u8 { const NORTH = 1; const EAST = 2; const SOUTH = 4; const WEST = 8; }
/// }
/// flagpack::impl_bitflags!(Blocked);
///
/// #[derive(FlagPack)]
/// struct Tile {
///     #[flag(bits = 4..=7)]
///     walkers: Blocked,
///     missiles: Blocked,
/// }
///
/// let tile = Tile { walkers: Blocked::NORTH | Blocked::SOUTH, missiles: Blocked::WEST };
/// assert_eq!(flagpack::to_vec(&tile)?, [0x50, 0x08]);
/// # Ok::<(), flagpack::Error>(())
/// ```
#[macro_export]
macro_rules! impl_bitflags {
    ($($ty:ty),+ $(,)?) => {$(
        const _: () = {
            use $crate::private as __p;

            type __Coder = __p::Converted<__p::FlagBits>;

            impl __p::Encode for $ty {
                type Kind = __p::CodedBy<__Coder>;

                #[inline]
                fn encode<__S: __p::Sink>(&self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                    <_ as __p::Encode>::encode(&__p::Flags::bits(self), __sink)
                }
            }

            impl<'de> __p::Decode<'de> for $ty {
                #[inline]
                fn decode<__S: __p::Source<'de>>(
                    __source: &mut __S,
                ) -> __p::Result<Self, __p::Fail> {
                    <_ as __p::Decode>::decode(__source).map(__p::Flags::from_bits_retain)
                }
            }
        };
    )+};
}
