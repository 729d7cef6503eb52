//! A number that lives in the flags word.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::Gt;
use flagpack::schema::Int;
use flagpack::schema::registry::{Field, Integer, Type};

use super::word::{bit, unsigned_for};
use crate::lower::state::Lower;
use crate::lower::values::adjust::{clamped, offset_literal, raw};
use crate::lower::values::coding::low_bits;
use crate::lower::values::number::integer_of;
use crate::plan::{Expr, Track, Ty};

/// Whether the bits are the number itself.
fn is_plain(wire: &Type) -> bool {
    matches!(
        wire,
        Type::Int(Integer { int: Int { signed: false, .. }, offset: 0, clamp: false, .. })
    )
}

fn number_of(field: &Field) -> Integer {
    integer_of(&field.ty).expect("what is in the word is an enum or a number")
}

impl Lower<'_> {
    /// The bits of `value`, which need not fit. [`check_in_word`](Self::check_in_word) follows.
    pub fn bits_in_word(&mut self, field: &Field, value: &Expr) -> Expr {
        let integer = number_of(field);
        let int = unsigned_for(integer.span.bits);
        match field.ty {
            _ if is_plain(&field.ty) => value.clone(),
            Type::Int(_) => raw(integer, clamped(integer, value), int),
            _ => raw(integer, self.steps_of(&field.ty, value).1, int),
        }
    }

    pub fn check_in_word(&mut self, field: &Field, value: &Expr) {
        self.push(Track::PointAtWord);
        let bits = field.bits.len();
        match field.ty {
            _ if is_plain(&field.ty) => {
                let value = self.in_domain(&field.ty, value.clone());
                if bits < 128 {
                    let message = format!("{{}} does not fit in its {bits}-bit part of the flags");
                    self.fail_with_number_if(
                        value.clone().versus(Gt, i128::MAX >> (127 - bits)),
                        OutOfRange,
                        message,
                        &value,
                    );
                }
            }
            Type::Int(integer) => _ = self.fitted(integer, value),
            _ => _ = self.checked_steps(&field.ty, value),
        }
    }

    fn raw_in_word(&mut self, field: &Field, flags: &Expr) -> Expr {
        let span = number_of(field).span;
        let unsigned = unsigned_for(span.bits);
        let bits = self.unpack(field, flags, &Ty::Int(unsigned));
        if span.signed { low_bits(bits, span.bits, Int { signed: true, ..unsigned }) } else { bits }
    }

    /// The number of a later field that lives in the word, for a field that depends on it.
    pub fn peek_in_word(&mut self, field: &Field, flags: &Expr) -> Expr {
        match field.ty {
            Type::Bool => bit(flags, &self.named_bit(field.name, field.bits[0], flags)),
            Type::Derived(..) => {
                self.unpack(field, flags, &Ty::Int(unsigned_for(field.bits.len() as u32)))
            }
            _ => {
                // Its own turn comes to refuse a number that its type cannot hold.
                let (Integer { int, offset, .. }, raw) =
                    (number_of(field), self.raw_in_word(field, flags));
                if offset == 0 {
                    return raw;
                }
                raw.wrapping_add(
                    offset_literal(offset),
                    64,
                    Int { bytes: 8, signed: int.signed || int.bytes < 8 },
                )
            }
        }
    }

    pub fn read_in_word(&mut self, field: &Field, flags: &Expr) -> Expr {
        if is_plain(&field.ty) {
            let value = self.unpack(field, flags, &Ty::Int(number_of(field).int));
            self.push(Track::PointAtWord);
            return self.in_domain(&field.ty, value);
        }
        let raw = self.raw_in_word(field, flags);
        let raw = self.bind("raw", raw);
        self.push(Track::PointAtWord);
        self.number_from(&field.ty, raw)
    }
}
