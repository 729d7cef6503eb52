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
            use $crate::private as __p;

            type __Bits = <$ty as __p::Flags>::Bits;

            impl __p::Encode for $ty {
                type Kind = <__Bits as __p::Encode>::Kind;
                const SHAPE: &'static __p::Shape = <__Bits as __p::Encode>::SHAPE;
                const REACH: __p::Reach = <__Bits as __p::Encode>::REACH;

                #[inline]
                fn encode<__S: __p::Sink>(&self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                    <__Bits as __p::Encode>::encode(&__p::Flags::bits(self), __sink)
                }

                #[inline]
                fn write_as<__F: __p::Format, __S: __p::Sink>(
                    __this: &Self,
                    __format: __F,
                    __sink: &mut __S,
                ) -> __p::Result<(), __p::Fail> {
                    <__Bits as __p::Encode>::write_as(&__p::Flags::bits(__this), __format, __sink)
                }

                #[inline]
                fn to_word(__this: &Self) -> __p::u128 {
                    <__Bits as __p::Encode>::to_word(&__p::Flags::bits(__this))
                }

                #[inline]
                fn is_terminator(__this: &Self) -> __p::bool {
                    __p::Flags::is_empty(__this)
                }

                #[inline]
                fn same_as(__a: &Self, __b: &Self, _: __p::Option<__p::Scale>) -> __p::bool {
                    __p::Flags::bits(__a) == __p::Flags::bits(__b)
                }

                fn reflect_to<__V: __p::FnMut(__p::Token<'_>)>(__this: &Self, __visit: &mut __V) {
                    <__Bits as __p::Encode>::reflect_to(&__p::Flags::bits(__this), __visit);
                }
            }

            impl<'de> __p::Decode<'de> for $ty {
                #[inline]
                fn decode<__S: __p::Source<'de>>(
                    __source: &mut __S,
                ) -> __p::Result<Self, __p::Fail> {
                    <__Bits as __p::Decode>::decode(__source).map(__p::Flags::from_bits_retain)
                }

                #[inline]
                fn read_as<__F: __p::Format, __S: __p::Source<'de>>(
                    __format: __F,
                    __source: &mut __S,
                ) -> __p::Result<Self, __p::Fail> {
                    <__Bits as __p::Decode>::read_as(__format, __source)
                        .map(__p::Flags::from_bits_retain)
                }

                #[inline]
                fn from_word<__S: __p::Source<'de>>(
                    __bits: __p::u128,
                    __source: &mut __S,
                ) -> __p::Result<Self, __p::Fail> {
                    <__Bits as __p::Decode>::from_word(__bits, __source)
                        .map(__p::Flags::from_bits_retain)
                }

                #[inline]
                fn carry_over<__S: __p::Source<'de>>(
                    __this: &Self,
                    _: __p::Option<__p::Scale>,
                    _: &mut __S,
                ) -> __p::Result<Self, __p::Fail> {
                    __p::Result::Ok(__p::Flags::from_bits_retain(__p::Flags::bits(__this)))
                }
            }
        };
    )+};
}
