//! `default` and `present_if`.

use core::marker::PhantomData;

use crate::codec::{CoderOf, Compare, Describe, Encode, Leaf, Leaves};
use crate::format::Scale;
use crate::io::Integer;
use crate::schema::{Comparison, Predicate, Token};
use crate::types::float::Float;

/// When a field, whose [leaves](Leaves) have the type `L`, is present.
///
/// A derived type implements it once for each field that has a `default` or a `present_if`, and
/// `N` tells them apart.
pub trait Rule<L, const N: usize> {
    /// `lossy`.
    const LOSSY: bool = false;

    /// `present_if`, as data.
    const PREDICATE: Option<Predicate> = None;

    /// Whether a value is present exactly when it differs from the absent one.
    const PRESENT_UNLESS_DEFAULT: bool = Self::PREDICATE.is_none();

    /// The absent value.
    fn absent() -> L;

    /// `present_if`, as code. `scale` is the one in `PREDICATE`.
    #[inline(always)]
    fn holds(_leaf: &L, _scale: Option<Scale>) -> bool {
        true
    }
}

/// The rule of a field with neither key: it is present unless it equals its `Default`.
pub enum TypeDefault {}

impl<L: Default> Rule<L, 0> for TypeDefault {
    #[inline(always)]
    fn absent() -> L {
        L::default()
    }
}

/// A primitive integer or float.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number",
    label = "a number, `<` and `>` need a field that is an integer or a float",
    note = "compare one of its members, as in \".map > 0\", or use `==` or `!=` with a constant of this type"
)]
pub trait Number: Copy + PartialOrd {
    /// The largest magnitudes that it holds exactly: of a positive and of a negative whole number.
    const LIMITS: [u128; 2];

    /// From a whole number within `LIMITS`.
    fn whole(negative: bool, magnitude: u128) -> Self;

    /// The value after it was encoded and decoded.
    fn as_decoded(self, scale: Option<Scale>) -> Self;
}

macro_rules! numbers {
    (integers: $($int:ty),*; floats: $($float:ty),*) => {
        $(impl Number for $int {
            const LIMITS: [u128; 2] = [Self::MAX as u128, (Self::MIN as i128).unsigned_abs()];

            #[inline(always)]
            fn whole(negative: bool, magnitude: u128) -> Self {
                Self::from_low_bits(if negative { magnitude.wrapping_neg() } else { magnitude })
            }

            #[inline(always)]
            fn as_decoded(self, _: Option<Scale>) -> Self {
                self
            }
        })*
        $(impl Number for $float {
            const LIMITS: [u128; 2] = [1 << Self::MANTISSA_DIGITS; 2];

            #[inline(always)]
            fn whole(negative: bool, magnitude: u128) -> Self {
                if negative { -(magnitude as Self) } else { magnitude as Self }
            }

            #[inline(always)]
            fn as_decoded(self, scale: Option<Scale>) -> Self {
                Float::quantized(self, scale)
            }
        })*
    };
}

numbers!(integers: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize; floats: f32, f64);

/// An integer literal as any number, so that `"> 0"` suits a float too.
#[inline(always)]
pub fn integer<T: Number, const NEGATIVE: bool, const MAGNITUDE: u128>() -> T {
    const {
        assert!(
            MAGNITUDE <= T::LIMITS[NEGATIVE as usize],
            "the number in `present_if` or `default` does not fit the field's type"
        );
    }
    T::whole(NEGATIVE, MAGNITUDE)
}

/// The left side of a predicate: a value, and the coder `W` that compares it.
pub struct Operand<'a, M, W>(&'a M, PhantomData<W>);

/// The operand of a predicate such as `"> 0"`, which is a leaf of the field, with its coder `W`.
#[inline(always)]
pub fn whole_leaf<M, W>(leaf: &M) -> Operand<'_, M, W> {
    Operand(leaf, PhantomData)
}

/// The operand of a predicate such as `".map > 0"`. The derive cannot name the member's type.
#[inline(always)]
pub fn member<M: Encode>(member: &M) -> Operand<'_, M, CoderOf<M>> {
    Operand(member, PhantomData)
}

/// Whether `==` or `!=` holds for any leaf of `operand`.
#[inline(always)]
pub fn equal<M, W: Leaves<M>>(
    operand: Operand<'_, M, W>,
    op: Comparison,
    constant: impl Fn() -> Leaf<M, W>,
    scale: Option<Scale>,
) -> bool {
    let (constant, wanted) = (&constant(), matches!(op, Comparison::Eq));
    W::any_leaf(
        operand.0,
        #[inline(always)]
        |leaf| W::LeafCoder::same(leaf, constant, scale) == wanted,
    )
}

/// Whether `<`, `<=`, `>` or `>=` holds for any leaf of `operand`.
#[inline(always)]
pub fn compare<M, W: Leaves<M, Leaf: Number>>(
    operand: Operand<'_, M, W>,
    op: Comparison,
    constant: impl Fn() -> Leaf<M, W>,
    scale: Option<Scale>,
) -> bool {
    let constant = constant();
    W::any_leaf(
        operand.0,
        #[inline(always)]
        |leaf| {
            let leaf = leaf.as_decoded(scale);
            match op {
                Comparison::Lt => leaf < constant,
                Comparison::Le => leaf <= constant,
                Comparison::Gt => leaf > constant,
                _ => leaf >= constant,
            }
        },
    )
}

/// Describes the constant of a predicate. `_operand` is there only to give the constant its type.
pub fn reflect_constant<L, M, W: Leaves<M>>(
    _operand: fn(&L) -> Operand<'_, M, W>,
    constant: impl Fn() -> Leaf<M, W>,
    mut visit: &mut dyn FnMut(Token<'_>),
) {
    W::LeafCoder::reflect(&constant(), &mut visit);
}
