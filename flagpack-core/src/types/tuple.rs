//! Tuples: each member in turn. `()` and `PhantomData` take no bytes.

use core::marker::PhantomData;

use super::placeholder::{Once, Repeat};
use crate::codec::{
    CoderOf, Compare, Decode, Describe, Encode, NotAnArray, Read, RoundTrip, Write,
};
use crate::format::{Format, Keys};
#[cfg(feature = "tokio")]
use crate::io::Scanner;
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token, Tuple};

/// The names of a tuple and of its members.
pub trait Names {
    /// The name of the type that it stands for, if any.
    const TYPE: Option<&'static str>;
    /// The name of each member.
    const MEMBERS: &'static [&'static str];
}

/// Declares a type that has these [`Names`].
macro_rules! names {
    ($names:ident = $ty:literal [$($member:literal),*]) => {
        #[doc = concat!("The names of `", $ty, "` and its members.")]
        pub enum $names {}

        impl $crate::types::tuple::Names for $names {
            const TYPE: Option<&'static str> = Some($ty);
            const MEMBERS: &'static [&'static str] = &[$($member),*];
        }
    };
}

pub(crate) use names;

/// The names in a plain tuple.
pub enum Numbered {}

impl Names for Numbered {
    const TYPE: Option<&'static str> = None;
    const MEMBERS: &'static [&'static str] =
        &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"];
}

/// The coder of a tuple. `Coders` is the tuple of its members' coders, and `N` has their names.
pub struct TupleOf<Coders, N = Numbered>(PhantomData<(Coders, N)>);

impl<Coders, N> NotAnArray for TupleOf<Coders, N> {}

/// Implements each tuple from one member up. A member is its type, its coder and its index.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $next:tt $($later:tt)*) => {
        tuples!(@one $($done)* $next);
        tuples!([$($done)* $next] $($later)*);
    };
    (@one $(($ty:ident $coder:ident $i:tt))*) => {
        impl<$($ty: Encode),*> Encode for ($($ty,)*) {
            encode_with!(TupleOf<($(CoderOf<$ty>,)*)>);
        }

        impl<'de, $($ty: Decode<'de>),*> Decode<'de> for ($($ty,)*) {
            decode_with_coder!('de);
        }

        impl<N: Names, $($ty, $coder: Describe<$ty>),*> Describe<($($ty,)*)>
            for TupleOf<($($coder,)*), N>
        {
            const SHAPE: &'static Shape = &Shape::Tuple(Tuple {
                name: N::TYPE,
                members: const { &[$((const { N::MEMBERS[$i] }, $coder::SHAPE)),*] }
            });
            const KEY_TARGETS: KeyTargets = KeyTargets::NOTHING$(.and($coder::KEY_TARGETS))*;
            const UNSTATED_ORDER: bool = $($coder::UNSTATED_ORDER)||*;

            #[inline]
            fn reflect<V: FnMut(Token<'_>)>(tuple: &($($ty,)*), visit: &mut V) {
                $($coder::reflect(&tuple.$i, visit);)*
            }
        }

        impl<N: Names, $($ty, $coder: Compare<$ty>),*> Compare<($($ty,)*)>
            for TupleOf<($($coder,)*), N>
        {
            #[inline(always)]
            fn same(a: &($($ty,)*), b: &($($ty,)*), keys: &Keys) -> bool {
                $($coder::same(&a.$i, &b.$i, keys))&&*
            }
        }

        impl<N: Names, $($ty, $coder: Write<$ty>),*> Write<($($ty,)*)>
            for TupleOf<($($coder,)*), N>
        {
            #[inline(always)]
            fn write<F: Format, O: Output>(
                tuple: &($($ty,)*),
                format: F,
                writer: &mut Writer<O>,
            ) -> Result<(), Fail> {
                writer.with_parts(#[inline(always)] |writer| {
                    $(
                        writer.start_field(const { &N::MEMBERS[$i] });
                        $coder::write(&tuple.$i, format, writer)?;
                    )*
                    Ok(())
                })
            }
        }

        impl<'de, N: Names, $($ty, $coder: Read<'de, $ty>),*> Read<'de, ($($ty,)*)>
            for TupleOf<($($coder,)*), N>
        {
            #[inline(always)]
            fn read<F: Format, I: Input<'de>>(
                format: F,
                reader: &mut Reader<'de, I>,
            ) -> Result<($($ty,)*), Fail> {
                reader.with_parts(#[inline(always)] |reader| {
                    Ok(($({
                        reader.start_field(const { &N::MEMBERS[$i] });
                        $coder::read(format, reader)?
                    },)*))
                })
            }

            #[inline(always)]
            fn placeholder<R: Repeat<($($ty,)*)>>() -> Result<R::Output, Fail> {
                $($coder::placeholder::<Once>()?;)*
                R::repeat_with(|| ($($coder::placeholder::<Once>().expect("it was `Ok` above"),)*))
            }

            #[cfg(feature = "tokio")]
            fn scan<F: Format>(format: F, reader: &mut Scanner<'de, '_>) -> Result<(), Fail> {
                $($coder::scan(format, reader)?;)*
                Ok(())
            }
        }

        impl<'de, N: Names, $($ty, $coder: RoundTrip<'de, $ty>),*> RoundTrip<'de, ($($ty,)*)>
            for TupleOf<($($coder,)*), N>
        {
            #[inline(always)]
            fn round_trip<I: Input<'de>>(
                tuple: &($($ty,)*),
                keys: &Keys,
                reader: &mut Reader<'de, I>,
            ) -> Result<($($ty,)*), Fail> {
                Ok(($($coder::round_trip(&tuple.$i, keys, reader)?,)*))
            }
        }
    };
}

tuples! {
    [] (T0 W0 0) (T1 W1 1) (T2 W2 2) (T3 W3 3) (T4 W4 4) (T5 W5 5) (T6 W6 6) (T7 W7 7) (T8 W8 8)
    (T9 W9 9) (T10 W10 10) (T11 W11 11)
}

/// The coder of a type that has one value, its `Default`, and so takes no bytes.
pub enum Nothing {}

impl NotAnArray for Nothing {}

impl Encode for () {
    encode_with!(Nothing);
}

impl<'de> Decode<'de> for () {
    decode_with_coder!('de);
}

impl<T: ?Sized> Encode for PhantomData<T> {
    encode_with!(Nothing);
}

impl<'de, T: ?Sized> Decode<'de> for PhantomData<T> {
    decode_with_coder!('de);
}

impl<T> Describe<T> for Nothing {
    const SHAPE: &'static Shape = &Shape::Tuple(Tuple { name: None, members: &[] });
    const KEY_TARGETS: KeyTargets = KeyTargets::OTHER;

    fn reflect<V: FnMut(Token<'_>)>(_: &T, _: &mut V) {}
}

impl<T> Compare<T> for Nothing {
    fn same(_: &T, _: &T, _: &Keys) -> bool {
        true
    }
}

impl<T> Write<T> for Nothing {
    fn write<F: Format, O: Output>(_: &T, _: F, _: &mut Writer<O>) -> Result<(), Fail> {
        Ok(())
    }
}

impl<'de, T: Default> Read<'de, T> for Nothing {
    fn read<F: Format, I: Input<'de>>(_: F, _: &mut Reader<'de, I>) -> Result<T, Fail> {
        Ok(T::default())
    }
}

impl<'de, T: Default> RoundTrip<'de, T> for Nothing {
    fn round_trip<I: Input<'de>>(_: &T, _: &Keys, _: &mut Reader<'de, I>) -> Result<T, Fail> {
        Ok(T::default())
    }
}
