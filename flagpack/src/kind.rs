//! The kinds of type that `#[flag]` tells apart.
//!
//! The derive never looks at how a type is spelled. It asks for the type's kind.

use crate::wire::Encode;

/// The [`Encode::Kind`] of an ordinary value: one that `#[flag(bit = N)]` compares with its default.
#[derive(Debug)]
pub enum Value {}

/// The kind of a value that `bits` puts in the word: an unsigned integer or an enum.
#[derive(Debug)]
pub enum Packable {}

/// The kind of an array, whose elements `bits` flags one by one.
#[derive(Debug)]
pub enum Array {}

/// Reaches the innermost elements of `T`. Anything but an array is its own only one.
pub trait Kind<T, C> {
    /// The innermost element.
    type Leaf: Encode<C>;

    /// Whether `test` holds for any innermost element.
    fn any(value: &T, test: impl Fn(&Self::Leaf) -> bool + Copy) -> bool;

    /// The value whose innermost elements all come from `leaf`.
    fn repeat(leaf: impl Fn() -> Self::Leaf + Copy) -> T;
}

/// The innermost element of `T`.
pub type Leaf<T, C> = <<T as Encode<C>>::Kind as Kind<T, C>>::Leaf;

macro_rules! leaf_kinds {
    ($($kind:ty),*) => {$(
        impl<T: Encode<C>, C> Kind<T, C> for $kind {
            type Leaf = T;

            #[inline(always)]
            fn any(value: &T, test: impl Fn(&T) -> bool + Copy) -> bool {
                test(value)
            }

            #[inline(always)]
            fn repeat(leaf: impl Fn() -> T + Copy) -> T {
                leaf()
            }
        }
    )*};
}

leaf_kinds!(Value, Packable);

impl<T: Encode<C>, C, const N: usize> Kind<[T; N], C> for Array {
    type Leaf = Leaf<T, C>;

    #[inline(always)]
    fn any(value: &[T; N], test: impl Fn(&Self::Leaf) -> bool + Copy) -> bool {
        // No early exit, so that the comparisons become one vector operation.
        let mut any = false;
        for element in value {
            any |= T::Kind::any(element, test);
        }
        any
    }

    #[inline(always)]
    fn repeat(leaf: impl Fn() -> Self::Leaf + Copy) -> [T; N] {
        core::array::from_fn(
            #[inline(always)]
            |_| T::Kind::repeat(leaf),
        )
    }
}
