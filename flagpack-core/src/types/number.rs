//! Primitive numbers, as `default`, `present_if`, `narrow`, `count` and `when` see them.

use super::Primitive;
use super::float::Float;
use super::int::clamped;
use crate::codec::{HandWritten, Integral, Numeric, Testable};
use crate::format::Keys;
use crate::io::Integer;
use crate::schema::Comparison;

#[inline(always)]
fn is_ordered<T: PartialOrd>(value: T, op: Comparison, constant: T) -> bool {
    match op {
        Comparison::Lt => value < constant,
        Comparison::Le => value <= constant,
        Comparison::Gt => value > constant,
        _ => value >= constant,
    }
}

macro_rules! numbers {
    (integers: $($int:ty),*; floats: $($float:ty),*) => {
        $(impl Numeric<$int> for Primitive {
            const LIMITS: [u128; 2] = [<$int>::MAX as u128, (<$int>::MIN as i128).unsigned_abs()];
            const IS_FLOAT: bool = false;

            #[inline(always)]
            fn whole(negative: bool, magnitude: u128) -> $int {
                <$int>::from_low_bits(if negative { magnitude.wrapping_neg() } else { magnitude })
            }

            #[inline(always)]
            fn fraction(_: f32, double: f64) -> $int {
                double as $int
            }

            #[inline(always)]
            fn is_ordered(value: &$int, op: Comparison, constant: &$int, keys: &Keys) -> bool {
                is_ordered(if keys.clamp { clamped(*value, keys) } else { *value }, op, *constant)
            }
        }

        impl Testable<$int> for Primitive {
            #[inline(always)]
            fn number(value: &$int, keys: &Keys) -> i128 {
                if keys.clamp { clamped(*value, keys) } else { *value }.value()
            }
        }

        impl Integral<$int> for Primitive {
            #[inline(always)]
            fn value(value: &$int) -> i128 {
                value.value()
            }
        })*
        $(impl Numeric<$float> for Primitive {
            const LIMITS: [u128; 2] = [1 << <$float>::MANTISSA_DIGITS; 2];
            const IS_FLOAT: bool = true;

            #[inline(always)]
            fn whole(negative: bool, magnitude: u128) -> $float {
                if negative { -(magnitude as $float) } else { magnitude as $float }
            }

            #[inline(always)]
            fn fraction(single: f32, double: f64) -> $float {
                if size_of::<$float>() == 4 { single as $float } else { double as $float }
            }

            #[inline(always)]
            fn is_ordered(value: &$float, op: Comparison, constant: &$float, keys: &Keys) -> bool {
                is_ordered(value.quantized(keys.scale), op, *constant)
            }
        })*
    };
}

numbers!(
    integers: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize;
    floats: f32, f64
);

/// A number that has a codec of its own is still a number.
impl<T, C> Numeric<T> for HandWritten<C>
where
    Primitive: Numeric<T>,
{
    const LIMITS: [u128; 2] = Primitive::LIMITS;
    const IS_FLOAT: bool = Primitive::IS_FLOAT;

    #[inline(always)]
    fn whole(negative: bool, magnitude: u128) -> T {
        Primitive::whole(negative, magnitude)
    }

    #[inline(always)]
    fn fraction(single: f32, double: f64) -> T {
        Primitive::fraction(single, double)
    }

    #[inline(always)]
    fn is_ordered(value: &T, op: Comparison, constant: &T, keys: &Keys) -> bool {
        Primitive::is_ordered(value, op, constant, keys)
    }
}

impl<T, C> Integral<T> for HandWritten<C>
where
    Primitive: Integral<T>,
{
    #[inline(always)]
    fn value(value: &T) -> i128 {
        Primitive::value(value)
    }
}
