//! Types made by `bitflags!`.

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
            // Named out here, where the imports below cannot shadow it.
            type __Flags = $ty;

            const _: () = {
                use ::core::{ops::FnMut, option::Option, primitive::{bool, u128}, result::Result};
                use $crate::private::{Flags, Format, Little};
                use $crate::schema::{Reach, Scale, Shape, Token};
                use $crate::{Decode, Encode, Fail, Plain, Sink, Source};

                type __Bits = <__Flags as Flags>::Bits;

                impl Encode for __Flags {
                    type Kind = <__Bits as Encode>::Kind;
                    const SHAPE: &'static Shape = <__Bits as Encode>::SHAPE;
                    const REACH: Reach = <__Bits as Encode>::REACH;

                    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
                        <Self as Encode>::write_as(self, Little::NEW, sink)
                    }

                    #[inline]
                    fn write_as<F: Format, S: Sink>(this: &Self, format: F, sink: &mut S) -> Result<(), Fail> {
                        <__Bits as Encode>::write_as(&Flags::bits(this), format, sink)
                    }

                    #[inline]
                    fn to_word(this: &Self) -> u128 {
                        <__Bits as Encode>::to_word(&Flags::bits(this))
                    }

                    #[inline]
                    fn is_terminator(this: &Self) -> bool {
                        Flags::is_empty(this)
                    }

                    #[inline]
                    fn same_as(this: &Self, other: &Self, _: Option<Scale>) -> bool {
                        Flags::bits(this) == Flags::bits(other)
                    }

                    fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
                        <__Bits as Encode>::reflect_to(&Flags::bits(this), visit);
                    }
                }

                impl<'de> Decode<'de> for __Flags {
                    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
                        <Self as Decode<'de, Plain>>::read_as(Little::NEW, source)
                    }

                    #[inline]
                    fn read_as<F: Format, S: Source<'de>>(format: F, source: &mut S) -> Result<Self, Fail> {
                        <__Bits as Decode>::read_as(format, source).map(Flags::from_bits_retain)
                    }

                    #[inline]
                    fn from_word<S: Source<'de>>(bits: u128, source: &mut S) -> Result<Self, Fail> {
                        <__Bits as Decode>::from_word(bits, source).map(Flags::from_bits_retain)
                    }

                    #[inline]
                    fn carry_over<S: Source<'de>>(this: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
                        Result::Ok(Flags::from_bits_retain(Flags::bits(this)))
                    }
                }
            };
        };
    )+};
}
