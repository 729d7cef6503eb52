//! The jobs of a coder whose type is, or is written as, one number.

use crate::format::Keys;
use crate::schema::Comparison;

/// What the literals and the comparisons in `default` and `present_if` need.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a number",
    label = "a number, `<` and `>` need a field that is an integer or a float",
    note = "compare one of its members, as in \".map > 0\", or use `==` or `!=` with a constant of \
            this type"
)]
pub trait Numeric<T> {
    /// The largest magnitudes that it holds exactly: of a positive and of a negative whole number.
    const LIMITS: [u128; 2];

    /// Whether it holds fractions.
    const IS_FLOAT: bool;

    /// From a whole number within `LIMITS`.
    fn whole(negative: bool, magnitude: u128) -> T;

    /// From a literal with a fraction, which is given at both widths.
    fn fraction(single: f32, double: f64) -> T;

    /// Whether `value`, as it would decode, is ordered with `constant` as `op` says.
    fn is_ordered(value: &T, op: Comparison, constant: &T, keys: &Keys) -> bool;
}

/// What `narrow` and the factors of a `count` need.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not an integer",
    label = "the keys that apply to this field need an integer"
)]
pub trait Integral<T> {
    /// The integer. It is `i128::MAX` for a larger one, and for a value that cannot be written.
    fn value(value: &T) -> i128;
}

/// What a name in a `when` needs, and a `context`, the tag of `other` and the key of a masked map.
#[diagnostic::on_unimplemented(
    message = "`{T}` does not stand for a whole number",
    label = "this needs an integer, a `bool`, a `bitflags` type or a derived enum"
)]
pub trait Testable<T> {
    /// The number that `value` stands for, as it would decode under `keys`.
    fn number(value: &T, keys: &Keys) -> i128;
}
