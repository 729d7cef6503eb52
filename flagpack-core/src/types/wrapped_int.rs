//! Types that are written as an integer: `NonZero`, `Wrapping`, `Saturating` and `char`.

use core::num::{NonZero, Saturating, Wrapping};

use super::Primitive;
use super::convert::{Converted, Standard, conversion};
use crate::codec::{CoderOf, Encode};
use crate::error::Cause;
use crate::format::{NotZero, Unicode};

macro_rules! non_zero {
    ($($int:ty)*) => {$(
        conversion!(
            [] NonZero<$int> => $int: Primitive,
            |it| Ok(it.get()),
            |it| NonZero::new(it).ok_or(ZERO)
        );
        wire_form!(NonZero<$int> => Converted<Standard, NotZero>);
    )*};
}

const ZERO: Cause = Cause::Outside("it cannot be zero");

non_zero!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

conversion!([T: Encode + Copy] Wrapping<T> => T: CoderOf<T>, |it| Ok(it.0), |it| Ok(Wrapping(it)));
wire_form!([T: Copy] [] Wrapping<T> => Converted<Standard>);

conversion!(
    [T: Encode + Copy] Saturating<T> => T: CoderOf<T>,
    |it| Ok(it.0),
    |it| Ok(Saturating(it))
);
wire_form!([T: Copy] [] Saturating<T> => Converted<Standard>);

conversion!(
    [] char => u32: Primitive,
    |&it| Ok(it.into()),
    |it| char::from_u32(it).ok_or(Cause::NotChar(it))
);
wire_form!(char => Converted<Standard, Unicode>);
