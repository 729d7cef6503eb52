//! Filling arrays with a placeholder, however deeply they nest.
//!
//! `[value; N]` needs a `Copy` value, and only the coder of the innermost element knows that it has
//! one. So that coder is handed the way to repeat it. `core::array::from_fn` would be simpler, but
//! a debug build of it holds five copies of the array on the stack.

use core::marker::PhantomData;

use crate::io::Fail;

/// A way to make something out of copies of a `T`.
pub trait Repeat<T> {
    /// What it makes.
    type Output;

    /// Makes it. It is always `Ok`: a decoder fills it in and returns it, with no copy into a
    /// `Result`.
    fn repeat(value: T) -> Result<Self::Output, Fail>
    where
        T: Copy;

    /// The same, for a value that is not `Copy` but that `make` returns.
    fn repeat_with(make: impl Fn() -> T) -> Result<Self::Output, Fail>;
}

/// Makes the value itself.
pub enum Once {}

impl<T> Repeat<T> for Once {
    type Output = T;

    #[inline(always)]
    fn repeat(value: T) -> Result<T, Fail> {
        Ok(value)
    }

    #[inline(always)]
    fn repeat_with(make: impl Fn() -> T) -> Result<T, Fail> {
        Ok(make())
    }
}

/// Makes an array of `N`, and then repeats that as `Outer` says.
pub struct Times<const N: usize, Outer = Once>(PhantomData<Outer>);

impl<T, Outer: Repeat<[T; N]>, const N: usize> Repeat<T> for Times<N, Outer> {
    type Output = Outer::Output;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat(value: T) -> Result<Outer::Output, Fail>
    where
        T: Copy,
    {
        Outer::repeat([value; N])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn repeat_with(make: impl Fn() -> T) -> Result<Outer::Output, Fail> {
        Outer::repeat_with(|| core::array::from_fn(|_| make()))
    }
}
