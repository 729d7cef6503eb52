//! Whether the value of a flagged field is present, and what stands for it when it is not.

use core::mem::needs_drop;

use super::{Bit, Rule};
use crate::codec::{Coder, Compare, Describe, Leaf};
use crate::error::Cause;
use crate::format::Format;
use crate::io::{Cursor, Fail, Input, Reader, Source};
use crate::schema::{KeyedShape, Keys, Shape, Token};

/// The questions that [`Bit`] asks about a value, in the full form and in a delta.
///
/// `group_is_present` says that the field shares a bit which is set, so it is sent in any case.
pub(crate) trait Presence<T> {
    /// The value that a clear bit stands for.
    fn absent() -> T;

    /// [`absent`](Self::absent), with its heap memory taken from the budget.
    fn charged_absent<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<T, Fail>;

    /// Whether it would be written as the absent value is.
    fn is_default(value: &T) -> bool;

    /// Whether it passes `present_if` or, with no such key, differs from the default.
    fn is_present(value: &T) -> bool;

    /// Whether the full form sends it. Fails if it would be lost, or disagrees with a shared bit.
    fn is_sent(value: &T, group_is_present: bool, cursor: &mut impl Cursor) -> Result<bool, Fail>;

    /// Whether `lossy` turns it into the default.
    fn is_dropped(value: &T, group_is_present: bool) -> bool;

    /// Whether it is left out for being written as the default is, though it may not equal the
    /// default: two floats can round to the same step of a `scale`.
    fn rounds_to_default(value: &T, group_is_present: bool) -> bool;
}

impl<T, W: Coder<T>, F: Format, R: Rule<Leaf<T, W>, N>, const N: usize, const SHARED: bool>
    Presence<T> for Bit<W, F, R, N, SHARED>
{
    #[inline(always)]
    fn absent() -> T {
        W::repeat_leaf(absent_leaf::<T, W, R, N>)
    }

    #[inline(always)]
    fn charged_absent<'de, I: Input<'de>>(reader: &mut Reader<'de, I>) -> Result<T, Fail> {
        if const { !needs_drop::<T>() || W::SHAPE.leaf().is_bool_or_option() } {
            return Ok(Self::absent());
        }
        let value = Self::absent();
        reader.charge(heap_bytes::<T, W>(&value))?;
        Ok(value)
    }

    #[inline(always)]
    fn is_default(value: &T) -> bool {
        // The default of an `Option` is `None`, so the code that compares its contents is not
        // needed.
        if const { W::IS_OPTION } {
            return W::is_none(value);
        }
        // A small value is compared whole, which is quicker than leaf by leaf.
        if const { !needs_drop::<T>() && size_of::<T>() <= 32 } {
            return W::same(value, &Self::absent(), const { &F::KEYS });
        }
        let absent = &absent_leaf::<T, W, R, N>();
        !W::any_leaf(
            value,
            #[inline(always)]
            |leaf| !W::LeafCoder::same(leaf, absent, const { &F::KEYS }),
        )
    }

    #[inline(always)]
    fn is_present(value: &T) -> bool {
        if const { R::PRESENT_UNLESS_DEFAULT } {
            return !Self::is_default(value);
        }
        W::any_leaf(
            value,
            #[inline(always)]
            |leaf| {
                R::holds(
                    leaf,
                    const {
                        if let Some(predicate) = &R::PREDICATE {
                            &predicate.keys
                        } else {
                            &Keys::PLAIN
                        }
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn is_sent(value: &T, group_is_present: bool, cursor: &mut impl Cursor) -> Result<bool, Fail> {
        // Most values are the default. Testing for that first gives them one branch, not two.
        if const { !SHARED && !R::PRESENT_UNLESS_DEFAULT && !R::LOSSY } && Self::is_default(value) {
            Ok(Self::is_present(value))
        } else if Self::is_present(value) {
            Ok(true)
        } else if SHARED && group_is_present {
            if const { W::SHAPE.is_bool_or_option() } {
                Err(cursor.fail(Cause::Conflict))
            } else {
                Ok(true)
            }
        } else if const { !R::PRESENT_UNLESS_DEFAULT && !R::LOSSY } && !Self::is_default(value) {
            Err(cursor.fail(Cause::Lost))
        } else {
            Ok(false)
        }
    }

    #[inline(always)]
    fn is_dropped(value: &T, group_is_present: bool) -> bool {
        R::LOSSY && !group_is_present && !Self::is_present(value)
    }

    #[inline(always)]
    fn rounds_to_default(value: &T, group_is_present: bool) -> bool {
        (const { may_round::<F>(W::SHAPE) })
            && !group_is_present
            && Self::is_default(value)
            && !Self::is_present(value)
    }
}

/// The value of each leaf when the bit is clear.
#[inline(always)]
pub(super) fn absent_leaf<T, W: Coder<T>, R: Rule<Leaf<T, W>, N>, const N: usize>() -> Leaf<T, W> {
    // The `Default` of a newtype may be `true` or `Some`.
    if const {
        let shape = W::LeafCoder::SHAPE;
        shape.is_bool_or_option() && matches!(shape, Shape::Alias(_))
    } {
        return W::LeafCoder::cleared().unwrap_or_else(R::absent);
    }
    R::absent()
}

/// The heap memory that `value` owns.
#[inline]
fn heap_bytes<T, W: Coder<T>>(value: &T) -> usize {
    let mut total = 0usize;
    W::reflect(value, &mut |token| {
        if let Token::Heap(bytes) = token {
            total = total.saturating_add(bytes);
        }
    });
    total
}

/// Whether two different values of this shape might be written the same.
const fn may_round<F: Format>(shape: &'static Shape) -> bool {
    match shape.leaf().bare() {
        Shape::Bool | Shape::Option(..) | Shape::Text => false,
        Shape::Int(..) => KeyedShape { shape, keys: F::KEYS }.leaf().resolved().keys.clamp,
        Shape::Float(_) => {
            KeyedShape { shape, keys: F::KEYS }.leaf().resolved().keys.scale.is_some()
        }
        _ => true,
    }
}
