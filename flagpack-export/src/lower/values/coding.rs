//! The codings of an integer that no back end knows: `uvarint`, `escape`, and the varint of an
//! `extensible` word. Each is built from bytes and plain integers.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::{Eq, Gt, Le, Lt};
use flagpack::schema::registry::Integer;
use flagpack::schema::{Escapes, Int, Repr};

use super::adjust::offset_literal;
use super::bitmap::byte_at;
use super::int::{BYTE, int_format, read_fixed, read_int};
use super::length::position;
use crate::lower::builder::untyped;
use crate::lower::records::word::unsigned_for;
use crate::lower::state::Lower;
use crate::plan::{Expr, FunctionRole, IntFormat, Stmt, Ty, Write};

/// The type of the number that the wire holds for `integer`.
pub fn raw_type(integer: Integer) -> Int {
    match integer.repr {
        Repr::Uvarint => integer.int,
        Repr::Escape(escapes) => escapes.widest(),
        Repr::Fixed(_) | Repr::Varint => int_format(integer).int,
    }
}

/// The low `bits` bits of any integer, as an `int`.
pub fn low_bits(number: Expr, bits: u32, int: Int) -> Expr {
    number.wrapping_add(offset_literal(0), bits, int)
}

/// The varint that holds the bits of an `int`.
fn varint_for(int: Int) -> IntFormat {
    IntFormat::new(Int { signed: false, ..int }, Repr::Varint, false)
}

/// The highest byte that can be the last of a varint of `bits` bits, at its longest.
fn highest_last_byte(bits: u32) -> i128 {
    (1 << ((bits - 1) % 7 + 1)) - 1
}

/// Whether the varint that was just read from `start` has over `bits` bits, if it is not padded.
pub fn is_wider_varint(start: &Expr, bits: u32) -> Expr {
    let (len, longest) = (position().minus(start.clone()), i128::from(bits.div_ceil(7)));
    let ends_high = byte_at(position().minus(Expr::size(1))).versus(Gt, highest_last_byte(bits));
    Expr::or([len.clone().versus(Gt, longest), Expr::and([len.versus(Eq, longest), ends_high])])
}

/// One marker of an `escape`.
pub struct EscapedForm {
    pub marker: u8,
    /// The integer that follows the marker.
    pub int: Int,
    /// The highest number that has a shorter form.
    pub above: i128,
}

/// The forms that start with a marker, the longest first.
pub fn escaped_forms(escapes: Escapes) -> Vec<EscapedForm> {
    let mut above = i128::from(escapes.first_marker()) - 1;
    let form = |(marker, int): (u8, Int)| EscapedForm {
        marker,
        int,
        above: std::mem::replace(&mut above, int.max()),
    };
    let mut forms: Vec<_> = escapes.iter().map(form).collect();
    forms.reverse();
    forms
}

impl Lower<'_> {
    /// Reads a number of the [`raw_type`].
    pub fn read_integer(&mut self, integer: Integer) -> Expr {
        match integer.repr {
            Repr::Uvarint => self.read_uvarint(integer.int),
            Repr::Escape(escapes) => self.read_escaped(escapes, integer.big),
            Repr::Fixed(_) | Repr::Varint => read_int(int_format(integer)),
        }
    }

    /// Writes a number of the [`raw_type`].
    pub fn write_integer(&mut self, integer: Integer, mut value: Expr) {
        let format = match integer.repr {
            Repr::Escape(escapes) => return self.write_escaped(escapes, integer.big, value),
            Repr::Uvarint => {
                let (bits, format) = (integer.int.bits(), varint_for(integer.int));
                if integer.int.signed {
                    value = low_bits(value, bits, unsigned_for(bits));
                }
                value = value.cast(&Ty::Int(format.int));
                format
            }
            Repr::Fixed(_) | Repr::Varint => int_format(integer),
        };
        self.push(Write::Int { value, format });
    }

    fn read_uvarint(&mut self, int: Int) -> Expr {
        let bits = match int.bytes {
            ..8 => self.read_low_varint(int.bits(), int.bits()),
            _ => read_int(varint_for(int)),
        };
        if !int.signed {
            return bits.cast(&Ty::Int(int));
        }
        low_bits(self.bit_pattern("bits", bits), int.bits(), int)
    }

    /// Reads a varint of up to `limit` bits, and gives the lowest `kept` of them.
    pub fn read_low_varint(&mut self, kept: u32, limit: u32) -> Expr {
        let ty = Ty::Int(unsigned_for(kept));
        let verb = format!("read {}{kept}", if kept == limit { "uvarint" } else { "open flags" });
        let function =
            self.function(untyped(&verb, FunctionRole::Read, vec![], ty.clone()), |this, _| {
                let part = this.variable("part", read_fixed(BYTE, false).cast(&Ty::unsigned(4)));
                let number = this.variable("number", part.bits(0, 7).cast(&ty));
                let read_next = |this: &mut Self, is_last: Expr| {
                    this.when(part.clone().versus(Lt, 0x80), |this| {
                        this.push(Stmt::Return(number.clone()))
                    });
                    this.assign(&part, read_fixed(BYTE, false).cast(&part.ty));
                    let is_long =
                        Expr::and([is_last, part.clone().versus(Gt, highest_last_byte(limit))]);
                    this.fail_if(is_long, OutOfRange, "the varint is too long for its type");
                    this.fail_if_strict(part.clone().versus(Eq, 0), "a padded varint");
                };
                for low in (7..kept).step_by(7) {
                    read_next(this, Expr::bool(low + 7 >= limit));
                    let value = part.bits(0, (kept - low).min(7) as u8).cast(&ty);
                    this.push(Stmt::SetBits { word: number.clone(), low: low as u8, value });
                }
                let dropped = limit.div_ceil(7) - kept.div_ceil(7);
                this.repeat(Expr::size(dropped as usize), |this, i| {
                    read_next(this, i.clone().versus(Eq, i128::from(dropped) - 1))
                });
                this.push(Stmt::Return(number));
            });
        self.call(function, [])
    }

    fn read_escaped(&mut self, escapes: Escapes, big: bool) -> Expr {
        let (ty, verb) = (Ty::Int(escapes.widest()), format!("read escaped {}", escapes.widest()));
        let function =
            self.helper(untyped(&verb, FunctionRole::Read, vec![], ty.clone()), |this, _| {
                let first = this.variable("first", read_fixed(BYTE, false));
                this.when(first.clone().versus(Lt, escapes.first_marker().into()), |this| {
                    this.push(Stmt::Return(first.clone().cast(&ty)))
                });
                for EscapedForm { marker, int, above } in escaped_forms(escapes).into_iter().rev() {
                    this.when(first.clone().versus(Eq, marker.into()), |this| {
                        let number = this.variable("number", read_fixed(int, big));
                        let has_shorter =
                            Expr::and([Expr::bool(above >= 0), number.clone().versus(Le, above)]);
                        this.fail_if_strict(has_shorter, "a needlessly long escape");
                        this.push(Stmt::Return(number.cast(&ty)));
                    });
                }
                this.push(Stmt::fail(
                    OutOfRange,
                    "{} is neither a number nor a marker",
                    Some(first),
                ));
            });
        self.call(function, [])
    }

    pub fn write_escaped(&mut self, escapes: Escapes, big: bool, value: Expr) {
        let (params, verb) = (
            vec![("number", Ty::Int(escapes.widest()))],
            format!("write escaped {}", escapes.widest()),
        );
        let function =
            self.helper(untyped(&verb, FunctionRole::Write, params, Ty::Void), |this, params| {
                this.by_form(&escaped_forms(escapes), &params[0], &|this, form| {
                    if let Some(form) = form {
                        this.write_byte(form.marker);
                    }
                    this.write_fixed(params[0].clone(), form.map_or(BYTE, |form| form.int), big);
                });
            });
        self.run(function, [value]);
    }

    /// Runs `body` on the shortest of `forms` that holds `number`, or on none if one byte does.
    pub fn by_form(
        &mut self,
        forms: &[EscapedForm],
        number: &Expr,
        body: &dyn Fn(&mut Self, Option<&EscapedForm>),
    ) {
        let [longest, shorter @ ..] = forms else { return body(self, None) };
        let needs_it = match longest.above {
            ..0 => Expr::bool(true),
            above if number.ty == Ty::Size && above >= i32::MAX.into() => Expr::bool(false),
            above => number.clone().versus(Gt, above),
        };
        self.branch(
            needs_it,
            |this| body(this, Some(longest)),
            |this| this.by_form(shorter, number, body),
        );
    }
}
