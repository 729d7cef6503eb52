//! Integers: their formats and ranges.

use flagpack::ErrorKind;
use flagpack::schema::registry::Integer;
use flagpack::schema::{Comparison, Int};

use crate::lower::state::Lower;
use crate::plan::{Expr, IntFormat, Read, Ty, Write};

pub const BYTE: Int = Int { bytes: 1, signed: false };

pub fn int_format(integer: Integer) -> IntFormat {
    IntFormat::new(integer.int, integer.repr, integer.big)
}

/// Reads an integer that is written at its own width.
pub fn read_fixed(wire: Int, big: bool) -> Expr {
    read_int(IntFormat::fixed(wire, big))
}

pub fn read_int(format: IntFormat) -> Expr {
    Expr::read(Ty::Int(format.int), Read::Int(format))
}

/// Whether an integer is outside `range`.
pub fn is_outside(value: &Expr, range: Int) -> Expr {
    let is_widest = Ty::Int(range) == Ty::unsigned(16);
    let above = if is_widest {
        Expr::bool(false)
    } else {
        value.clone().versus(Comparison::Gt, range.max())
    };
    Expr::or([value.clone().versus(Comparison::Lt, range.min()), above])
}

impl Lower<'_> {
    /// Refuses an integer outside `range`, and converts it.
    pub fn checked_cast(&mut self, value: Expr, range: Int) -> Expr {
        if is_outside(&value, range).is(false) {
            return value.cast(&Ty::Int(range));
        }
        let (value, message) =
            (self.bind("number", value), format!("{{}} does not fit in {range}"));
        self.fail_with_number_if(is_outside(&value, range), ErrorKind::OutOfRange, message, &value);
        value.cast(&Ty::Int(range))
    }

    pub fn write_byte(&mut self, byte: u8) {
        self.write_fixed(Expr::int(&Ty::Int(BYTE), byte.into()), BYTE, false);
    }

    /// Writes an integer that `wire` is known to hold.
    pub fn write_fixed(&mut self, value: Expr, wire: Int, big: bool) {
        self.push(Write::Int {
            value: value.cast(&Ty::Int(wire)),
            format: IntFormat::fixed(wire, big),
        });
    }
}
