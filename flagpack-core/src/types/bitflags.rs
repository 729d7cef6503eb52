//! Types made by `bitflags!`.

use core::any::type_name;
use core::borrow::Borrow;

use bitflags::Flags;

use super::convert::Conversion;
use crate::codec::{CoderOf, Encode, reflect, shape_of};
use crate::error::Cause;
use crate::schema::{Bitflags, Shape, VisitFlag};

/// Converts a set of flags to its integer and back.
pub enum FlagBits {}

impl<T: Flags<Bits: Encode>> Conversion<T> for FlagBits {
    type Wire = T::Bits;
    type Coder = CoderOf<T::Bits>;

    const SHAPE: Option<&'static Shape> = match &const { named_integer::<T>() } {
        Some(shape) => Some(shape),
        None => Some(shape_of::<T::Bits>()),
    };

    #[inline]
    fn to_wire(flags: &T) -> Result<impl Borrow<T::Bits>, Cause> {
        Ok(flags.bits())
    }

    #[inline]
    fn from_wire(bits: T::Bits) -> Result<T, Cause> {
        Ok(T::from_bits_retain(bits))
    }
}

/// The integer of `T` with its names. A hand-written `Flags` may keep its bits in another type.
const fn named_integer<T: Flags<Bits: Encode>>() -> Option<Shape> {
    let names = &Bitflags { id: type_name::<T>, flags: list_flags::<T> };
    match *shape_of::<T::Bits>() {
        Shape::Int(int, _) => Some(Shape::Int(int, Some(names))),
        _ => None,
    }
}

fn list_flags<T: Flags<Bits: Encode>>(visit: &mut VisitFlag<'_>) {
    // `const _ = !0;` declares a flag with no name.
    for flag in T::FLAGS.iter().filter(|flag| !flag.name().is_empty()) {
        reflect(&flag.value().bits(), |token| visit(flag.name(), token));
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
