//! `default` and `present_if`.

use crate::kind::{Kind, Leaf};
use crate::schema::{Op, Predicate, Scale, Token};
use crate::types::float::Float;
use crate::types::int::Integer;
use crate::wire::Encode;

/// When a field, whose innermost elements are `L`, is present.
///
/// A derived type implements it once for each field that has a `default` or a `present_if`, and
/// `N` tells them apart.
pub trait Rule<L, const N: usize> {
    /// `lossy`.
    const LOSSY: bool = false;

    /// `present_if`, as data.
    const PREDICATE: Option<Predicate> = None;

    /// Whether a value is present exactly when it differs from the absent one.
    const DIFFERS: bool = Self::PREDICATE.is_none();

    /// The absent value.
    fn absent() -> L;

    /// `present_if`, as code. `scale` is the one in `PREDICATE`.
    #[inline(always)]
    fn holds(_leaf: &L, _scale: Option<Scale>) -> bool {
        true
    }
}

/// The rule of a field with neither key.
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

    /// The value as a round trip would leave it.
    fn settled(self, scale: Option<Scale>) -> Self;
}

macro_rules! numbers {
    (integers: $($int:ty),*; floats: $($float:ty),*) => {
        $(impl Number for $int {
            const LIMITS: [u128; 2] = [Self::MAX as u128, (Self::MIN as i128).unsigned_abs()];

            #[inline(always)]
            fn whole(negative: bool, magnitude: u128) -> Self {
                Self::truncate(if negative { magnitude.wrapping_neg() } else { magnitude })
            }

            #[inline(always)]
            fn settled(self, _: Option<Scale>) -> Self {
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
            fn settled(self, scale: Option<Scale>) -> Self {
                self.settle(scale)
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

/// `==` or `!=`, on any innermost element of `member`.
#[inline(always)]
pub fn equal<M: Encode<C>, C>(
    member: &M,
    op: Op,
    constant: impl Fn() -> Leaf<M, C>,
    scale: Option<Scale>,
) -> bool {
    let (constant, wanted) = (&constant(), matches!(op, Op::Eq));
    M::Kind::any(
        member,
        #[inline(always)]
        |leaf| Encode::<C>::same_as(leaf, constant, scale) == wanted,
    )
}

/// `<`, `<=`, `>` or `>=`, on any innermost element of `member`.
#[inline(always)]
pub fn compare<M: Encode<C>, C>(
    member: &M,
    op: Op,
    constant: impl Fn() -> Leaf<M, C>,
    scale: Option<Scale>,
) -> bool
where
    Leaf<M, C>: Number,
{
    let constant = constant();
    M::Kind::any(
        member,
        #[inline(always)]
        |leaf| {
            let leaf = leaf.settled(scale);
            match op {
                Op::Lt => leaf < constant,
                Op::Le => leaf <= constant,
                Op::Gt => leaf > constant,
                _ => leaf >= constant,
            }
        },
    )
}

/// Describes the constant of a predicate. `_member` is there to give it its type.
pub fn reflect_constant<L, M: Encode<C>, C>(
    _member: fn(&L) -> &M,
    constant: impl Fn() -> Leaf<M, C>,
    mut visit: &mut dyn FnMut(Token<'_>),
) {
    Encode::<C>::reflect_to(&constant(), &mut visit);
}
