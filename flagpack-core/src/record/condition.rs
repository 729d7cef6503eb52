//! The numbers that the names in a `when`, a `context` or a `count` stand for.

use super::{IntoContext, Slot};
#[cfg(feature = "tokio")]
use crate::codec::Read;
use crate::codec::{CoderOf, Describe, Encode, Testable};
use crate::error::{Cause, Name};
use crate::format::{Format, Int, Keys};
use crate::io::{Cursor, Fail};
#[cfg(feature = "tokio")]
use crate::io::{Scanner, scan};
use crate::schema::{KeyedShape, Shape};

/// The number of a field that has the slot `S`.
#[inline(always)]
pub fn number<T, S: Slot<T, Coder: Testable<T>>>(value: &T) -> i128 {
    S::Coder::number(value, const { &S::Format::KEYS })
}

/// The number of a constant that a condition names.
#[inline(always)]
pub fn number_of<T: Encode>(constant: T) -> i128
where
    CoderOf<T>: Testable<T>,
{
    CoderOf::<T>::number(&constant, &Keys::PLAIN)
}

/// [`number`], for a field that lives in `word` and may not be read yet.
#[inline(always)]
pub fn number_in_word<T, S: Slot<T>>(field: impl IntoContext<S::Format>, word: u128) -> i128 {
    let KeyedShape { shape, keys } =
        const { &KeyedShape { shape: S::Coder::SHAPE, keys: S::Format::KEYS }.resolved() };
    let bits = field.into_context().bits(word, keys.word_bits.unwrap_or(1)) as i128;
    match shape {
        Shape::Int(int, _) => keys.span(*int).wrap(bits) + keys.whole_offset(),
        _ => bits,
    }
}

/// Scans a field with no bit, and returns its [`number`]. An enum can be large, and a record is
/// scanned many times, so only its tag is read.
#[cfg(feature = "tokio")]
pub fn scan_number<'de, T, W: Read<'de, T> + Testable<T>, F: Format>(
    reader: &mut Scanner<'de, '_>,
) -> Result<i128, Fail> {
    if const { W::SHAPE.is_enum() } {
        return scan::and_look_back(
            reader,
            |reader| W::scan(F::NEW, reader),
            |reader| W::scan_tag(F::NEW, reader),
        );
    }
    W::read(F::NEW, reader).map(|value| W::number(&value, &F::KEYS))
}

/// The value of `context`, which the field `name` needs.
#[inline(always)]
pub fn context(name: Name, cursor: &mut impl Cursor) -> Result<i128, Fail> {
    match *cursor.context() {
        Some(context) => Ok(context.into()),
        None => Err(refuse(name, Cause::NoContext, cursor)),
    }
}

/// Sets the `context` inside the field `name`, and returns the one around it.
#[inline(always)]
pub fn enter_context(
    name: Name,
    number: i128,
    cursor: &mut impl Cursor,
) -> Result<Option<i64>, Fail> {
    match i64::try_from(number) {
        Ok(number) => Ok(cursor.context().replace(number)),
        Err(_) => Err(refuse(name, Cause::range(number, Int { bytes: 8, signed: true }), cursor)),
    }
}

/// Undoes [`enter_context`], which returned `outer`.
#[inline(always)]
pub fn leave_context(outer: Option<i64>, cursor: &mut impl Cursor) {
    *cursor.context() = outer;
}

#[inline(always)]
fn refuse(name: Name, cause: Cause, cursor: &mut impl Cursor) -> Fail {
    cursor.start_field(name);
    cursor.fail(cause)
}
