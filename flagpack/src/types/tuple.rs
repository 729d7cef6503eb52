//! Tuples: each member in turn. `()` and `PhantomData` take no bytes.

use core::marker::PhantomData;

use crate::cursor::{Fail, field, parts};
use crate::format::Format;
use crate::kind::Value;
use crate::schema::{Reach, Scale, Shape, Token, Tuple};
use crate::sink::Sink;
use crate::source::Source;
use crate::wire::{Decode, Encode};

macro_rules! tuples {
    ($(($first:ident $first_index:tt $(, $ty:ident $index:tt)*))*) => {$(
        tuples!(@one $first; $first $first_index $(, $ty $index)*);
    )*};
    (@one $first:ident; $($ty:ident $i:tt),*) => {
        impl<$($ty: Encode),*> Encode for ($($ty,)*) {
            type Kind = Value;
            const SHAPE: &'static Shape =
                &Shape::Tuple(Tuple { name: None, members: &[$((stringify!($i), $ty::SHAPE)),*] });
            const REACH: Reach = $first::REACH$(.and($ty::REACH))*;

            encode_plainly!();

            #[inline(always)]
            fn write_as<Fmt: Format, S: Sink>(this: &Self, format: Fmt, sink: &mut S) -> Result<(), Fail> {
                parts(sink, #[inline(always)] |sink| {
                    $(
                        field(sink, &stringify!($i));
                        $ty::write_as(&this.$i, format, sink)?;
                    )*
                    Ok(())
                })
            }

            #[inline(always)]
            fn same_as(this: &Self, other: &Self, scale: Option<Scale>) -> bool {
                $($ty::same_as(&this.$i, &other.$i, scale))&&*
            }

            #[inline]
            fn reflect_to<V: FnMut(Token<'_>)>(this: &Self, visit: &mut V) {
                $($ty::reflect_to(&this.$i, visit);)*
            }
        }

        impl<'de, $($ty: Decode<'de>),*> Decode<'de> for ($($ty,)*) {
            decode_plainly!('de);

            #[inline(always)]
            fn read_as<Fmt: Format, S: Source<'de>>(format: Fmt, source: &mut S) -> Result<Self, Fail> {
                parts(source, #[inline(always)] |source| {
                    Ok(($({
                        field(source, &stringify!($i));
                        $ty::read_as(format, source)?
                    },)*))
                })
            }

            #[inline(always)]
            fn placeholder() -> Option<Self> {
                Some(($($ty::placeholder()?,)*))
            }

            #[inline(always)]
            fn carry_over<S: Source<'de>>(this: &Self, scale: Option<Scale>, source: &mut S) -> Result<Self, Fail> {
                Ok(($($ty::carry_over(&this.$i, scale, source)?,)*))
            }
        }
    };
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11)
}

macro_rules! nothing {
    ($($ty:ty, [$($param:ident)?], $value:expr;)*) => {$(
        impl<$($param: ?Sized)?> Encode for $ty {
            type Kind = Value;
            const SHAPE: &'static Shape = &Shape::Tuple(Tuple { name: None, members: &[] });
            const REACH: Reach = Reach::OTHER;

            encode_plainly!();

            fn write_as<F: Format, S: Sink>(_: &Self, _: F, _: &mut S) -> Result<(), Fail> {
                Ok(())
            }

            #[inline]
            fn same_as(_: &Self, _: &Self, _: Option<Scale>) -> bool {
                true
            }

            fn reflect_to<V: FnMut(Token<'_>)>(_: &Self, _: &mut V) {}
        }

        impl<'de, $($param: ?Sized)?> Decode<'de> for $ty {
            decode_plainly!('de);

            fn read_as<F: Format, S: Source<'de>>(_: F, _: &mut S) -> Result<Self, Fail> {
                Ok($value)
            }

            fn carry_over<S: Source<'de>>(_: &Self, _: Option<Scale>, _: &mut S) -> Result<Self, Fail> {
                Ok($value)
            }
        }
    )*};
}

nothing! {
    (), [], ();
    PhantomData<T>, [T], PhantomData;
}
