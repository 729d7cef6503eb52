//! Reading a value, in full or as a nested delta.
//!
//! The expression that a method returns may itself read input. Use it exactly once, in the next
//! statement.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::{Eq, Gt};
use flagpack::schema::Len;
use flagpack::schema::registry::{Length, Type};

use super::context::Context;
use super::int::{BYTE, int_format, read_fixed, read_int};
use super::length::{EMPTY_ELEMENT, remaining};
use crate::lower::state::Lower;
use crate::plan::{Expr, FloatFormat, Kind, New, Read, Require, Stmt, Track, Ty};

impl Lower<'_> {
    pub fn read(&mut self, wire: &Type, context: &Context<'_>) -> Expr {
        let (ty, hint) = (self.plan_type(wire), context.hint);
        match wire {
            Type::Bool => Expr::read(ty, Read::Bool),
            Type::Int(integer) => self.checked_cast(read_int(int_format(*integer)), integer.int),
            &Type::Float(bytes, big) => {
                Expr::read(ty, Read::Float(FloatFormat { bytes, big_endian: big }))
            }
            &Type::Scaled(bytes, scale, steps) => {
                Expr::read(ty, Read::Scaled { scale: self.scaling(bytes, scale, steps) })
            }
            Type::Text(length) => self.read_bytes(*length, ty, context),
            Type::Option(_) => {
                let is_some = Expr::read(Ty::Bool, Read::Bool);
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
            Type::List(element, length) => match length.len {
                Len::Rest => self.in_window(remaining(), |this| {
                    this.read_until_end(*length, ty, element, context)
                }),
                Len::Nul => self.read_until_end(*length, ty, element, context),
                Len::Prefix(_) | Len::Count => self.read_list(*length, ty, element, context),
            },
            Type::Derived(derived, frame) => {
                let id = self.declare(*derived);
                let function = self.reader(id, context.base.is_some());
                let call = self.call(function, context.base.clone());
                let Some(length) = *frame else { return call };
                let len = self.read_length(length, context);
                self.push(Require::Input { len: len.clone() });
                self.in_window(len, |this| this.variable(hint, call))
            }
            Type::HandWritten(..) => unreachable!("`declare` refuses a hand-written codec"),
        }
    }

    /// Reads a value whose bit is set. The bit is all of a `bool`, and replaces the 0 or 1 byte of an
    /// `Option`.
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
        let len = len.into();
        let read = if ty == Ty::Text { Read::Text { len } } else { Read::Bytes { len } };
        let value = Expr::read(ty, read);
        if length.len != Len::Nul {
            return value;
        }
        let value = self.variable(context.hint, value);
        self.push(Stmt::Do(read_fixed(BYTE, false)));
        value
    }

    fn read_list(&mut self, length: Length, ty: Ty, element: &Type, context: &Context<'_>) -> Expr {
        let len = self.read_length(length, context);
        let size = self.registry.const_sizes().of(element);
        if size.max == Some(0) {
            self.fail_if(len.clone().versus(Gt, 0), BadLength, EMPTY_ELEMENT);
        }
        let shortest = if self.may_be_empty(element, context) { 1 } else { size.min };
        self.push(Require::Elements {
            count: len.clone(),
            memory_each: Expr::size(self.memory(ty.inner())),
            input_each: Expr::size(shortest),
        });
        self.collect(context.hint, ty, len, |this, i| this.read_element(element, i, context))
    }

    fn read_element(&mut self, element: &Type, index: &Expr, context: &Context<'_>) -> Expr {
        let context = self.inside(element, Some(index), context);
        if !self.may_be_empty(element, &context) {
            return self.read(element, &context);
        }
        self.check_not_empty(true, |this| {
            let item = this.read(element, &context);
            this.bind("item", item)
        })
    }

    /// Reads up to the zero of `len = nul`, or the end of `len = rest`.
    fn read_until_end(
        &mut self,
        length: Length,
        ty: Ty,
        element: &Type,
        context: &Context<'_>,
    ) -> Expr {
        let terminated = length.len == Len::Nul;
        let memory = self.memory(ty.inner());
        let (list, items) = self.local(context.hint, ty.clone());
        self.push(Stmt::Let { local: list, value: Some(Expr::blank(ty, Expr::size(0))) });
        let (body, ()) = self.block(|this| {
            this.push(Track::Element(items.len()));
            let item = this.read_element(element, &items.len(), context);
            let item = this.bind("item", item);
            if terminated {
                this.when(item.clone().versus(Eq, 0), |this| this.push(Stmt::Break));
            }
            if let Some(max) = length.max {
                this.when(items.len().compare(Eq, Expr::size(max)), |this| {
                    this.push(Track::Close);
                    this.push(Stmt::fail(
                        BadLength,
                        format!("the length is over the max of {max}"),
                        None,
                    ));
                });
            }
            this.charge(memory);
            this.push(Stmt::Push { list: items.clone(), item });
        });
        let more = if terminated { Expr::bool(true) } else { remaining().versus(Gt, 0) };
        self.in_subpath(|this| this.push(Stmt::While { condition: more, list, body }));
        items
    }
}
