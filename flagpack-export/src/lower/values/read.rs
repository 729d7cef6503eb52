//! Reading a value, in full or as a nested delta.
//!
//! The expression that a method returns may itself read input. Use it exactly once, in the next
//! statement.

use flagpack::schema::Comparison::Gt;
use flagpack::schema::registry::{Integer, Length, Type};
use flagpack::schema::{Len, Repr};

use super::context::Context;
use super::int::{BYTE, read_fixed};
use super::length::{position, remaining, skip};
use super::list::List;
use super::until::{sent_length, terminator_len};
use crate::lower::state::Lower;
use crate::plan::{Expr, FloatFormat, Kind, New, Read, Require, Stmt, Ty};

impl Lower<'_> {
    pub fn read(&mut self, wire: &Type, context: &Context<'_>) -> Expr {
        if let Some((base, context)) = context.relative(wire) {
            return self.read_relative(wire, base, &context);
        }
        let (ty, hint) = (self.plan_type(wire), context.hint);
        match wire {
            &Type::Rotation(_, bits, big) => self.read_rotation(ty, bits, big),
            Type::Masked(..) => self.read_masked(wire, context),
            Type::Bool => Expr::read(ty, Read::Bool),
            Type::MaskedMap(..) => self.read_masked_map(wire, context),
            &Type::Int(integer) => {
                let raw = self.read_integer(integer);
                self.number_from(wire, raw)
            }
            &Type::Scaled(_, _, steps @ Integer { repr: Repr::Uvarint | Repr::Escape(_), .. }) => {
                let raw = self.read_integer(steps);
                let raw = self.variable("steps", raw);
                self.number_from(wire, raw)
            }
            &Type::Float(bytes, big) => {
                Expr::read(ty, Read::Float(FloatFormat { bytes, big_endian: big }))
            }
            &Type::Scaled(bytes, scale, steps) => {
                let scale = self.scaling(bytes, scale, steps);
                self.in_domain(wire, Expr::read(ty, Read::Scaled { scale }))
            }
            Type::Text(length) => self.read_bytes(*length, ty, context),
            Type::Option(inner) => {
                if let Type::Sentinel(number, none) = &**inner {
                    return self.read_or_none(&ty, number, *none, context);
                }
                let is_some = match **inner {
                    Type::Trailing(_) => remaining().versus(Gt, 0),
                    _ => Expr::read(Ty::Bool, Read::Bool),
                };
                self.select(
                    hint,
                    is_some,
                    |this| this.read_present(wire, context),
                    |_| Expr::new(ty, Kind::New(New::None)),
                )
            }
            Type::Array(element, len) => self.read_array(ty, element, *len, context),
            Type::Tuple(_, members) => self.in_subpath(|this| {
                let members = members.iter().map(|(name, member_type)| {
                    this.in_field(name, |this| {
                        let value =
                            this.read(member_type, &Context { hint: name, ..context.clone() });
                        this.bind(&format!("{hint} {name}"), value)
                    })
                });
                Expr::record(ty, 0, members)
            }),
            Type::Boxed(contents) => {
                self.charge(self.memory(ty.inner()));
                Expr::wrap(ty, self.read(contents, &context.unboxed()))
            }
            Type::List(_, length) if ty == Ty::Bytes => self.read_bytes(*length, ty, context),
            Type::List(element, length) => {
                let memory_each = self.memory(ty.inner());
                let read = &|this: &mut Self, context: &Context<'_>| this.read(element, context);
                let length = sent_length(*length, context);
                self.read_list(&List { ty, element, length, memory_each, read }, context)
            }
            Type::Map(..) => {
                let map = self.map(wire);
                match &context.base {
                    Some(base) => self.read_map_delta(&map, base, context),
                    None => self.read_map(&map, context),
                }
            }
            Type::Sentinel(number, none) => self.read_not_none(number, *none, context),
            Type::Whole(inner) | Type::Trailing(inner) => self.read(inner, context),
            Type::Derived(derived, frame) => {
                let id = self.declare(*derived);
                let function = self.reader(id, context.base.is_some());
                let call = self.call_codec(function, id, context.base.clone());
                let Some(length) = *frame else { return call };
                let len = self.read_length(length, context);
                self.push(Require::Input { len: len.clone() });
                self.in_window(len, |this| this.variable(hint, call))
            }
            Type::HandWritten(..) => unreachable!("`declare` refuses a hand-written codec"),
        }
    }

    /// Reads a value whose bit is set. The bit is all of a `bool`, and replaces the 0 or 1 byte of
    /// an `Option`.
    pub fn read_present(&mut self, wire: &Type, context: &Context<'_>) -> Expr {
        match wire {
            Type::Bool => Expr::bool(true),
            Type::Option(inner) => {
                let context = self.inside(inner, None, context);
                Self::some(&self.plan_type(wire), self.read(inner, &context))
            }
            _ => self.read(wire, context),
        }
    }

    fn read_array(&mut self, ty: Ty, element: &Type, len: usize, context: &Context<'_>) -> Expr {
        let size = self.registry.const_sizes().of(element);
        let is_number = matches!(element, Type::Int(_) | Type::Float(..) | Type::Scaled(..));
        if is_number && size.max == Some(size.min) && len > 0 {
            self.push(Require::Input { len: Expr::size(size.min * len) });
        }
        self.collect(context.hint, ty, Expr::size(len), |this, i| {
            this.read(element, &context.at(i))
        })
    }

    fn read_bytes(&mut self, length: Length, ty: Ty, context: &Context<'_>) -> Expr {
        let len = self.read_length(length, context);
        self.push(Require::Memory { bytes: len.clone() });
        if let Len::Padded(bytes) = length.len {
            self.check_zeros(position().plus(len.clone()), Expr::size(bytes).minus(len.clone()));
        }
        let read = if ty == Ty::Text {
            Read::Text { len: len.clone().into() }
        } else {
            Read::Bytes { len: len.clone().into() }
        };
        let value = Expr::read(ty, read);
        if matches!(length.len, Len::Prefix(_) | Len::Count | Len::Rest) {
            return value;
        }
        let value = self.variable(context.hint, value);
        match length.len {
            Len::Padded(bytes) => self.push(skip(Expr::size(bytes).minus(len))),
            Len::Until(terminator) => self.push(skip(terminator_len(terminator))),
            _ => self.push(Stmt::Do(read_fixed(BYTE, false))),
        }
        value
    }
}
