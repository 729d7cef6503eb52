//! How `with` and `via` reach through containers.
//!
//! An impl of `Encode<C>` for every `Vec` would clash with those that users have for their own
//! codecs. So the derive asks the compiler how deep the key first applies, and that *depth* picks
//! the coder.

use core::marker::PhantomData;

use super::convert::{Converted, ConvertsTo, Via};
use crate::codec::{CoderOf, Encode};

/// A type that holds values of one other type.
pub trait Container {
    /// That other type.
    type Inner;
    /// Its coder, if `Inner` has the coder `W`.
    type Coder<W>;
}

/// A key that gives a `T` its coder.
pub trait Selects<T> {
    /// The coder.
    type Coder;
}

/// The key `with = C`.
pub struct With<C>(PhantomData<C>);

impl<T: Encode<C>, C> Selects<T> for With<C> {
    type Coder = CoderOf<T, C>;
}

impl<T: ConvertsTo<W>, W> Selects<T> for Via<W> {
    type Coder = Converted<Self>;
}

/// How many containers the key passes through.
pub enum Depth<const N: usize> {}

/// The coder of a `T` under the key `K`, at this depth.
pub trait Reach<T, K> {
    /// The coder.
    type Coder;
}

impl<T, K: Selects<T>> Reach<T, K> for Depth<0> {
    type Coder = K::Coder;
}

/// The type that is at this depth in a `T`.
pub trait Within<T> {
    /// That type.
    type Inner;
}

impl<T> Within<T> for Depth<0> {
    type Inner = T;
}

/// Has a constant for each depth, which says whether the key `K` applies there in a `T`.
///
/// Rust prefers an inherent constant, if its bounds hold, to that of [`NotReached`].
pub struct Probe<T, K>(PhantomData<(T, K)>);

/// Like [`Reach`], but the compiler has no coder to work out.
pub trait AppliesAt<T, const N: usize> {}

impl<T, K: Selects<T>> AppliesAt<T, 0> for K {}

macro_rules! depths {
    ($($name:ident = $depth:literal $(after $inner:literal)?,)*) => {
        /// What a [`Probe`] says where its key does not apply.
        pub trait NotReached {
            $(#[doc = concat!("False, at depth ", $depth, ".")] const $name: bool = false;)*
        }

        impl<T, K> NotReached for Probe<T, K> {}

        $(
            impl<T, K: AppliesAt<T, $depth>> Probe<T, K> {
                #[doc = concat!("True, at depth ", $depth, ".")]
                pub const $name: bool = true;
            }

            $(
                impl<T: Container, K: AppliesAt<T::Inner, $inner>> AppliesAt<T, $depth> for K {}

                impl<T: Container> Within<T> for Depth<$depth>
                where
                    Depth<$inner>: Within<T::Inner>,
                {
                    type Inner = <Depth<$inner> as Within<T::Inner>>::Inner;
                }

                impl<T: Container, K> Reach<T, K> for Depth<$depth>
                where
                    Depth<$inner>: Reach<T::Inner, K>,
                {
                    type Coder = T::Coder<<Depth<$inner> as Reach<T::Inner, K>>::Coder>;
                }
            )?
        )*
    };
}

depths! {
    AT0 = 0,
    AT1 = 1 after 0,
    AT2 = 2 after 1,
    AT3 = 3 after 2,
    AT4 = 4 after 3,
    AT5 = 5 after 4,
}

/// The first depth at which a key applies. With none it is 0, where the compiler will say why.
pub const fn first_depth(applies: [bool; 6]) -> usize {
    let mut depth = 0;
    while depth < applies.len() && !applies[depth] {
        depth += 1;
    }
    depth % applies.len()
}
