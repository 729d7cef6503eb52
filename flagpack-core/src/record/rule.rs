//! `default` and `present_if`.

use core::marker::PhantomData;

use crate::codec::{CoderOf, Compare, Describe, Encode, Leaves, Numeric};
use crate::format::Keys;
use crate::schema::{Comparison, KeyedShape, Predicate, Token};

/// When a field, whose [leaves](Leaves) have the type `L`, is present.
///
/// A derived type implements it once for each different `default` or `present_if` of its fields,
/// and `N` tells them apart.
pub trait Rule<L, const N: usize> {
    /// `lossy`.
    const LOSSY: bool = false;

    /// `present_if`, as data.
    const PREDICATE: Option<Predicate> = None;

    /// Whether a value is present exactly when it differs from the absent one.
    const PRESENT_UNLESS_DEFAULT: bool = Self::PREDICATE.is_none();

    /// The absent value.
    fn absent() -> L;

    /// `present_if`, as code. `keys` are those in `PREDICATE`.
    #[inline(always)]
    fn holds(_leaf: &L, _keys: &Keys) -> bool {
        true
    }
}

/// The rule of a field with neither key: it is present unless it equals its `Default`.
pub enum TypeDefault {}

/// `Default`, with advice for a flagged field that lacks it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no `Default`, so a clear bit would stand for nothing",
    label = "a field with `bit` is left out when it is at its default",
    note = "implement `Default`, give `default = ...`, or make the field an `Option`",
    note = "to hold an enum's discriminant in the word, write `bits` in place of `bit`, as in \
            `bits = [24]`"
)]
pub trait HasDefault {
    /// The default.
    fn absent() -> Self;
}

#[diagnostic::do_not_recommend]
impl<L: Default> HasDefault for L {
    #[inline(always)]
    fn absent() -> L {
        L::default()
    }
}

impl<L: HasDefault> Rule<L, 0> for TypeDefault {
    #[inline(always)]
    fn absent() -> L {
        L::absent()
    }
}

/// Stands for the type `T` that a literal is to have, and its coder `W`.
pub struct Literal<T, W>(PhantomData<(T, W)>);

impl<T, W> Literal<T, W> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);
}

/// An integer literal as any number, so that `"> 0"` suits a float too.
#[inline(always)]
pub fn integer<T, W: Numeric<T> + Describe<T>, const NEGATIVE: bool, const MAGNITUDE: u128>(
    _: Literal<T, W>,
) -> T {
    const {
        assert!(
            MAGNITUDE <= W::LIMITS[NEGATIVE as usize]
                && KeyedShape::plain(W::SHAPE).resolved().keys.domain.holds(NEGATIVE, MAGNITUDE),
            "the number in `present_if` or `default` does not fit the field's type"
        );
    }
    W::whole(NEGATIVE, MAGNITUDE)
}

/// A literal with a fraction, as any type that is written as a float.
#[inline(always)]
pub fn fraction<T, W: Numeric<T>>(_: Literal<T, W>, single: f32, double: f64) -> T {
    const {
        assert!(W::IS_FLOAT, "the number in `present_if` or `default` must be whole for this field")
    };
    W::fraction(single, double)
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
    constant: impl Fn(Literal<W::Leaf, W::LeafCoder>) -> W::Leaf,
    keys: &Keys,
) -> bool {
    let (constant, wanted) = (&constant(Literal::NEW), matches!(op, Comparison::Eq));
    W::any_leaf(
        operand.0,
        #[inline(always)]
        |leaf| W::LeafCoder::same(leaf, constant, keys) == wanted,
    )
}

/// Whether `<`, `<=`, `>` or `>=` holds for any leaf of `operand`.
#[inline(always)]
pub fn compare<M, W: Leaves<M, LeafCoder: Numeric<W::Leaf>>>(
    operand: Operand<'_, M, W>,
    op: Comparison,
    constant: impl Fn(Literal<W::Leaf, W::LeafCoder>) -> W::Leaf,
    keys: &Keys,
) -> bool {
    let constant = constant(Literal::NEW);
    W::any_leaf(
        operand.0,
        #[inline(always)]
        |leaf| W::LeafCoder::is_ordered(leaf, op, &constant, keys),
    )
}

/// Describes the constant of a predicate. `_operand` is there only to give the constant its type.
pub fn reflect_constant<L, M, W: Leaves<M>>(
    _operand: fn(&L) -> Operand<'_, M, W>,
    constant: impl Fn(Literal<W::Leaf, W::LeafCoder>) -> W::Leaf,
    mut visit: &mut dyn FnMut(Token<'_>),
) {
    W::LeafCoder::reflect(&constant(Literal::NEW), &mut visit);
}
