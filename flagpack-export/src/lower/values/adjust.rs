//! `offset` and `clamp`: between an integer and the *raw* number that the wire holds for it.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::{Gt, Lt};
use flagpack::schema::Int;
use flagpack::schema::registry::{Integer, Type};

use super::coding::raw_type;
use crate::lower::state::Lower;
use crate::plan::{Expr, Ty};

/// The lowest and the highest value that the wire can hold.
pub fn writable(integer: Integer) -> [i128; 2] {
    [integer.span.min(), integer.span.max()].map(|raw| raw.saturating_add(integer.offset))
}

/// Whether `value` is below the first bound, and whether it is above the second.
fn beyond(value: &Expr, [least, most]: [i128; 2]) -> [Expr; 2] {
    let is_above =
        if most == i128::MAX { Expr::bool(false) } else { value.clone().versus(Gt, most) };
    [value.clone().versus(Lt, least), is_above]
}

/// `value` after any `clamp`.
pub fn clamped(integer: Integer, value: &Expr) -> Expr {
    if !integer.clamp {
        return value.clone();
    }
    let bounds = writable(integer);
    let ([is_below, is_above], [least, most]) =
        (beyond(value, bounds), bounds.map(|it| Expr::int(&value.ty, it)));
    is_below.choose(least, is_above.choose(most, value.clone()))
}

/// An offset as a literal that every language has. Only its low 64 bits count.
pub fn offset_literal(offset: i128) -> Expr {
    let bytes = if i32::try_from(offset).is_ok() { 4 } else { 8 };
    Expr::int(&Ty::Int(Int { bytes, signed: true }), (offset as i64).into())
}

/// The low bits of the raw number for a value that is already clamped, as an `int`.
pub fn raw(integer: Integer, value: Expr, int: Int) -> Expr {
    value.wrapping_sub(offset_literal(integer.offset), integer.span.bits, int)
}

impl Lower<'_> {
    /// `value` after any `clamp`. It is refused if the wire cannot hold it.
    pub fn fitted(&mut self, integer: Integer, value: &Expr) -> Expr {
        let value = self.bind("number", clamped(integer, value));
        let value = self.in_domain(&Type::Int(integer), value);
        if !integer.clamp {
            let bounds @ [least, most] = writable(integer);
            let message = format!("{{}} is not between {least} and {most}");
            self.fail_with_number_if(Expr::or(beyond(&value, bounds)), OutOfRange, message, &value);
        }
        value
    }

    /// What to write for `value`, in the type of its format.
    pub fn checked_raw(&mut self, integer: Integer, value: &Expr) -> Expr {
        let int = raw_type(integer);
        if integer.offset == 0 && !integer.clamp {
            let value = self.in_domain(&Type::Int(integer), value.clone());
            return self.checked_cast(value, int);
        }
        let value = self.fitted(integer, value);
        if integer.offset == 0 {
            return value.cast(&Ty::Int(int));
        }
        self.held(raw(integer, value, int))
    }

    /// The value that a raw number stands for, before its domain is checked.
    pub fn unadjusted(&mut self, integer: Integer, raw: Expr) -> Expr {
        let Integer { int, offset, .. } = integer;
        if offset == 0 {
            return self.checked_cast(raw, int);
        }
        let (raw, message) =
            (self.bind("raw", raw), format!("{{}} with its offset does not fit in {int}"));
        let is_outside = Expr::or(beyond(&raw, [int.min() - offset, int.max() - offset]));
        self.fail_with_number_if(is_outside, OutOfRange, message, &raw);
        self.held(raw.wrapping_add(offset_literal(offset), int.bits(), int))
    }

    /// Refuses a `u64` that has overflowed, in a language whose integers are all `i64`.
    pub fn held(&mut self, number: Expr) -> Expr {
        if !self.target.dialect.wide_reads_can_fail || number.ty != Ty::unsigned(8) {
            return number;
        }
        let number = self.variable("number", number);
        let message = format!("{} cannot hold a number of 2^63 or more", self.target.name);
        self.fail_if(number.clone().compare(Lt, Expr::int(&number.ty, 0)), OutOfRange, &message);
        number
    }
}
