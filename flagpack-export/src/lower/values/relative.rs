//! `relative`: a number as a zigzag varint of its difference from the baseline.

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::{Gt, Lt};
use flagpack::schema::registry::{Integer, Type};
use flagpack::schema::{Int, Repr, Span};

use super::adjust::{clamped, raw};
use super::coding::raw_type;
use super::context::Context;
use super::int::read_int;
use crate::lower::records::word::unsigned_for;
use crate::lower::state::Lower;
use crate::plan::{Expr, IntFormat, New, Read, Ty, Write};

/// The narrowest signed type that holds a difference, and the format of its varint.
fn difference_of(span: Span) -> (Int, IntFormat) {
    let int = Int { signed: true, ..unsigned_for(span.bits) };
    (int, IntFormat::new(int, Repr::Varint, false))
}

impl Lower<'_> {
    /// The steps of a baseline as the receiver holds it, or 0 if it cannot be written.
    fn baseline_steps(&mut self, wire: &Type, base: &Expr) -> Expr {
        let &Type::Scaled(bytes, scale, _) = wire else { unreachable!("{wire:?} has no scale") };
        let mantissa = if bytes == 4 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS };
        let base =
            if scale.is_finer_than(mantissa) { self.rounded(wire, base) } else { base.clone() };
        self.steps_of(wire, &base).1
    }

    pub fn write_relative(
        &mut self,
        wire: &Type,
        base: &Expr,
        value: &Expr,
        context: &Context<'_>,
    ) {
        let (span, base, value) = match wire {
            &Type::Int(integer) => {
                (integer.span, clamped(integer, base), self.fitted(integer, value))
            }
            Type::Scaled(_, scale, _) => {
                let steps = self.checked_steps(wire, value);
                (scale.span, self.baseline_steps(wire, base), steps)
            }
            Type::Option(inner) => {
                self.push(Write::Bool(value.is_some()));
                return self.when(value.is_some(), |this| {
                    let (old, new) = (this.unwrap(inner, base), this.unwrap(inner, value));
                    this.branch(
                        base.is_some(),
                        |this| this.write_relative(inner, &old, &new, context),
                        |this| this.write(inner, &new, context),
                    );
                });
            }
            Type::Array(element, _) => {
                return self.elements(value.len(), |this, i| {
                    this.write_relative(element, &base.at(i), &value.at(i), context)
                });
            }
            Type::Tuple(_, components) => {
                return self.in_subpath(|this| {
                    for (i, (name, component)) in components.iter().enumerate() {
                        let (old, new) = (this.member(base, 0, i), this.member(value, 0, i));
                        this.in_field(name, |this| {
                            this.write_relative(component, &old, &new, context)
                        });
                    }
                });
            }
            Type::Whole(inner) => return self.write_relative(inner, base, value, context),
            _ => unreachable!("{wire:?} cannot be relative"),
        };
        let (int, format) = difference_of(span);
        let value = value.wrapping_sub(base, span.bits, int).cast(&Ty::Int(format.int));
        self.push(Write::Int { value, format });
    }

    pub fn read_relative(&mut self, wire: &Type, base: &Expr, context: &Context<'_>) -> Expr {
        let (ty, hint) = (base.ty.clone(), context.hint);
        match wire {
            &Type::Int(integer) => {
                let (base, int) = (clamped(integer, base), raw_type(integer));
                let base = match integer.offset {
                    0 => base,
                    _ => raw(integer, base, int),
                };
                self.add_difference(wire, integer, base)
            }
            &Type::Scaled(_, _, steps) => {
                let base = self.baseline_steps(wire, base);
                self.add_difference(wire, steps, base)
            }
            Type::Option(inner) => {
                let some = |this: &mut Self| {
                    let old = this.unwrap(inner, base);
                    let contents = this.select(
                        hint,
                        base.is_some(),
                        |this| this.read_relative(inner, &old, context),
                        |this| this.read(inner, context),
                    );
                    Self::some(&ty, contents)
                };
                self.select(hint, Expr::read(Ty::Bool, Read::Bool), some, |_| {
                    Expr::construct(ty.clone(), New::None)
                })
            }
            Type::Array(element, _) => self.collect(hint, ty, base.len(), |this, i| {
                this.read_relative(element, &base.at(i), &context.at(i))
            }),
            Type::Tuple(_, components) => self.in_subpath(|this| {
                let components = components.iter().enumerate().map(|(i, (name, component))| {
                    this.in_field(name, |this| {
                        let value =
                            this.read_relative(component, &this.member(base, 0, i), context);
                        this.bind(&format!("{hint} {name}"), value)
                    })
                });
                Expr::record(ty, 0, components)
            }),
            Type::Whole(inner) => self.read_relative(inner, base, context),
            _ => unreachable!("{wire:?} cannot be relative"),
        }
    }

    /// Reads a difference, and returns the number that it makes of the raw baseline.
    fn add_difference(&mut self, wire: &Type, integer: Integer, base: Expr) -> Expr {
        let ((int, format), span) =
            (difference_of(integer.span), Span { signed: true, ..integer.span });
        let difference = self.variable("difference", read_int(format));
        let is_wide =
            [difference.clone().versus(Lt, span.min()), difference.clone().versus(Gt, span.max())];
        self.fail_if(Expr::or(is_wide), OutOfRange, "the difference is wider than the number");
        let raw = base.wrapping_add(difference.cast(&Ty::Int(int)), span.bits, raw_type(integer));
        let raw = if let Type::Int(_) = wire { self.held(raw) } else { raw };
        let raw = self.bind("raw", raw);
        self.number_from(wire, raw)
    }
}
