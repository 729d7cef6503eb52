//! Writing a value, in full or as a nested delta.

use flagpack::ErrorKind;
use flagpack::schema::Comparison::Eq;
use flagpack::schema::registry::{Integer, Length, Type};
use flagpack::schema::{Len, Repr};

use super::context::Context;

use super::length::{INNER_NUL, position, utf8};
use super::until::sent_length;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, FloatFormat, Ty, Write};

impl Lower<'_> {
    pub fn write(&mut self, wire: &Type, value: &Expr, context: &Context<'_>) {
        if let Some((base, context)) = context.relative(wire) {
            return self.write_relative(wire, base, value, &context);
        }
        match wire {
            &Type::Rotation(_, bits, big) => self.write_rotation(bits, big, value),
            Type::Masked(..) => self.write_masked(wire, value, context),
            Type::Bool => self.push(Write::Bool(value.clone())),
            Type::Int(integer) => {
                let value = self.checked_raw(*integer, value);
                self.write_integer(*integer, value);
            }
            &Type::Scaled(_, _, steps @ Integer { repr: Repr::Uvarint | Repr::Escape(_), .. }) => {
                let raw = self.checked_steps(wire, value);
                self.write_integer(steps, raw);
            }
            Type::MaskedMap(..) => self.write_masked_map(wire, value, context),
            Type::Option(inner) if matches!(**inner, Type::Trailing(_)) => {
                self.branch(
                    value.is_some(),
                    |this| this.write_present(wire, value, context),
                    |this| this.push(Write::End),
                );
            }
            Type::Trailing(contents) => {
                let start = self.variable("start", position());
                self.write(contents, value, context);
                if self.may_be_empty(contents, context) {
                    self.fail_if(
                        position().compare(Eq, start),
                        ErrorKind::BadLength,
                        "it takes no bytes, so it would be read as `None`",
                    );
                }
            }
            &Type::Float(bytes, big) => self.push(Write::Float {
                value: value.clone(),
                format: FloatFormat { bytes, big_endian: big },
            }),
            &Type::Scaled(bytes, scale, steps) => {
                let scale = self.scaling(bytes, scale, steps);
                let value = self.in_domain(wire, value.clone());
                self.push(Write::Scaled { value, scale });
            }
            Type::Text(length) => {
                let bytes = self.variable(&format!("{} bytes", context.hint), utf8(value));
                self.write_bytes(*length, &bytes, context);
            }
            Type::Option(inner) => {
                if let Type::Sentinel(number, none) = &**inner {
                    let some = |this: &mut Self| this.write_present(wire, value, context);
                    return self.branch(value.is_some(), some, |this| {
                        this.write_none(number, *none, context)
                    });
                }
                self.push(Write::Bool(value.is_some()));
                self.when(value.is_some(), |this| this.write_present(wire, value, context));
            }
            Type::Array(element, _) => {
                self.elements(value.len(), |this, i| {
                    this.write(element, &value.at(i), &context.at(i))
                });
            }
            Type::Tuple(_, members) => self.in_subpath(|this| {
                for (i, (name, member_type)) in members.iter().enumerate() {
                    let member = this.member(value, 0, i);
                    this.in_field(name, |this| this.write(member_type, &member, context));
                }
            }),
            Type::Boxed(contents) => self.write(contents, &value.contents(), &context.unboxed()),
            Type::List(_, length) if value.ty == Ty::Bytes => {
                self.write_bytes(*length, value, context)
            }
            Type::List(element, length) => self.write_elements(
                sent_length(*length, context),
                element,
                value,
                context,
                &|this, item, context| this.write(element, item, context),
            ),
            Type::Map(..) => {
                let map = self.map(wire);
                match &context.base {
                    Some(base) => self.write_map_delta(&map, base, value, context),
                    None => self.write_map(&map, value, context),
                }
            }
            Type::Sentinel(number, none) => self.write_not_none(number, *none, value, context),
            Type::Whole(inner) => self.write(inner, value, context),
            Type::Derived(derived, frame) => {
                let ty = self.declare(*derived);
                let function = self.writer(ty, context.base.is_some());
                let args = context.base.iter().chain([value]).cloned();
                self.write_framed(*frame, |this| this.run_codec(function, ty, args));
            }
            Type::HandWritten(..) => unreachable!("`declare` refuses a hand-written codec"),
        }
    }

    /// Writes a value whose bit is set. The bit is all of a `bool`, and replaces the 0 or 1 byte of
    /// an `Option`.
    pub fn write_present(&mut self, wire: &Type, value: &Expr, context: &Context<'_>) {
        match wire {
            Type::Bool => {}
            Type::Option(inner) => {
                let context = self.inside(inner, None, context);
                self.write(inner, &self.unwrap(inner, value), &context);
            }
            _ => self.write(wire, value, context),
        }
    }

    fn write_bytes(&mut self, length: Length, bytes: &Expr, context: &Context<'_>) {
        self.write_length(length, &bytes.len(), context);
        self.push(Write::Bytes(bytes.clone()));
        if let Len::Nul | Len::Padded(_) = length.len {
            let has_nul = Expr::builtin(Ty::Bool, Builtin::HasNul(bytes.clone().into()));
            self.fail_if(has_nul, ErrorKind::BadLength, INNER_NUL);
        }
        match length.len {
            Len::Nul => self.write_byte(0),
            Len::Padded(all) => self.write_zeros(Expr::size(all).minus(bytes.len())),
            Len::Until(terminator) => self.terminate_bytes(terminator, bytes.len()),
            Len::Rest => self.push(Write::End),
            Len::Prefix(_) | Len::Count => {}
        }
    }
}
