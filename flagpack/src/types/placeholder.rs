//! Filling arrays with a placeholder, however deeply they nest.
//!
//! `[value; N]` needs a `Copy` value, and only the coder of the innermost element knows that it has
//! one. So that coder is handed the way to repeat it. `core::array::from_fn` would be simpler, but a
//! debug build of it holds five copies of the array on the stack.

use core::marker::PhantomData;

/// A way to make something out of copies of a `T`.
pub trait Repeat<T> {
    /// What it makes.
    type Output;

    /// Makes it. It is always `Some`; returning that from here saves the caller a copy.
    fn repeat(value: T) -> Option<Self::Output>
    where
        T: Copy;

    /// The same, for a value that is not `Copy` but that `make` returns.
    fn repeat_with(make: impl Fn() -> T) -> Option<Self::Output>;
}

/// Makes the value itself.
pub enum Once {}

impl<T> Repeat<T> for Once {
    type Output = T;

    #[inline(always)]
    fn repeat(value: T) -> Option<T> {
        Some(value)
    }

    #[inline(always)]
    fn repeat_with(make: impl Fn() -> T) -> Option<T> {
        Some(make())
    }
}

/// Makes an array of `N`, and then repeats that as `Outer` says.
pub struct Times<const N: usize, Outer = Once>(PhantomData<Outer>);

impl<T, Outer: Repeat<[T; N]>, const N: usize> Repeat<T> for Times<N, Outer> {
    type Output = Outer::Output;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat(value: T) -> Option<Outer::Output>
    where
        T: Copy,
    {
        Outer::repeat([value; N])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat_with(make: impl Fn() -> T) -> Option<Outer::Output> {
        Outer::repeat_with(|| core::array::from_fn(|_| make()))
    }
}
