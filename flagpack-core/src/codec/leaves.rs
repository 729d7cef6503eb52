//! The innermost elements of arrays, which `default` and `present_if` apply to.
//!
//! An alias can hide an array from the derive, so it asks the coder instead.

use super::{Compare, Describe};

/// Reaches the *leaves* of a `T`: the innermost elements of an array, at any depth. A type that is
/// not an array is its own leaf.
pub trait Leaves<T> {
    /// The type of a leaf.
    type Leaf;

    /// The coder of a leaf.
    type LeafCoder: Describe<Self::Leaf>
        + Compare<Self::Leaf>
        + Leaves<Self::Leaf, Leaf = Self::Leaf>;

    /// The type of an array's elements, one level down, or of a vector's components. For any other
    /// type it is the type itself.
    type Element;

    /// The coder of an `Element`.
    type ElementCoder;

    /// Whether `test` holds for any leaf.
    fn any_leaf(value: &T, test: impl Fn(&Self::Leaf) -> bool + Copy) -> bool;

    /// The value whose leaves all come from `leaf`.
    fn repeat_leaf(leaf: impl Fn() -> Self::Leaf + Copy) -> T;
}

/// See [`Leaves::Leaf`].
pub type Leaf<T, W> = <W as Leaves<T>>::Leaf;

/// See [`Leaves::LeafCoder`].
pub type LeafCoder<T, W> = <W as Leaves<T>>::LeafCoder;

/// See [`Leaves::Element`].
pub type Element<T, W> = <W as Leaves<T>>::Element;

/// See [`Leaves::ElementCoder`].
pub type ElementCoder<T, W> = <W as Leaves<T>>::ElementCoder;

/// Marks each coder but those of arrays and vectors, to give it [`Leaves`].
pub trait NotAnArray {}

impl<T, W: NotAnArray + Describe<T> + Compare<T>> Leaves<T> for W {
    type Leaf = T;
    type LeafCoder = W;
    type Element = T;
    type ElementCoder = W;

    #[inline(always)]
    fn any_leaf(value: &T, test: impl Fn(&T) -> bool + Copy) -> bool {
        test(value)
    }

    #[inline(always)]
    fn repeat_leaf(leaf: impl Fn() -> T + Copy) -> T {
        leaf()
    }
}
