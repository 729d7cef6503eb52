//! Reading a value, in full or as a nested delta.
//!
//! The expression that a method returns may itself read, so it is used once, in the next step.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Op::{Eq, Gt};
use flagpack::schema::{Form, Int, Len, Shape, View};

use super::length::{EMPTY_ELEMENT, remaining};
use super::types::BYTE;
use super::write::may_be_empty;
use super::{Context, Lower};
use crate::plan::{Expr, FloatFormat, IntFormat, Kind, New, Read, Require, Stmt, Track, Ty};

/// Reads an integer that is written at its own width.
pub fn get(wire: Int, big: bool) -> Expr {
    read_int(IntFormat::fixed(wire, big))
}

pub fn read_int(format: IntFormat) -> Expr {
    Expr::read(Ty::Int(format.int), Read::Int(format))
}

impl Lower {
    pub fn read(&mut self, form: Form, context: &Context) -> Expr {
        let (ty, big, hint) = (self.ty(form), form.spec.big, context.hint);
        match form.view() {
            View::Bool => Expr::read(ty, Read::Bool),
            View::Int(int, repr) => self.fit(read_int(IntFormat::new(int, repr, big)), int),
            View::Float(bytes) => {
                Expr::read(ty, Read::Float(FloatFormat { bytes, big_endian: big }))
            }
            View::Scaled(bytes, scale, _) => {
                Expr::read(ty, Read::Scaled { scale: self.scaling(form, bytes, scale) })
            }
            View::Text(_) => self.read_bytes(form, ty, context),
            View::Option(_) => {
                let is_some = Expr::read(Ty::Bool, Read::Bool);
                self.select(
                    hint,
                    is_some,
                    |this| this.read_present(form, context),
                    |_| Expr::new(ty, Kind::New(New::None)),
                )
            }
            View::Array(element, len) => self.read_array(ty, element, len, context),
            View::Tuple(tuple) => self.parts(|this| {
                let members = tuple.members.iter().map(|&(name, shape)| {
                    this.named(name, |this| {
                        let value =
                            this.read(form.with(shape), &Context { hint: name, ..context.clone() });
                        this.bind(&format!("{hint} {name}"), value)
                    })
                });
                Expr::record(ty, 0, members)
            }),
            View::Boxed(edge) => {
                self.charge(self.memory(ty.inner()));
                Expr::wrap(ty, self.read(form.with(edge()), &context.unboxed()))
            }
            View::List(..) if ty == Ty::Bytes => self.read_bytes(form, ty, context),
            View::List(edge, Len::Rest) => self.within(remaining(), |this| {
                this.read_open(form, ty, form.element(edge()), context)
            }),
            View::List(edge, Len::Nul) => self.read_open(form, ty, form.element(edge()), context),
            View::List(edge, _) => self.read_list(form, ty, form.element(edge()), context),
            View::Derived(definition, prefix) => {
                let id = self.declare(definition);
                let function = self.reader(id, context.base.is_some());
                let call = self.call(function, context.base.clone());
                if prefix.is_none() {
                    return call;
                }
                let len = self.read_length(form, context);
                self.push(Require::Input { len: len.clone() });
                self.within(len, |this| this.variable(hint, call))
            }
            View::Opaque(..) => unreachable!("refused when it was declared"),
        }
    }

    /// Reads what a set bit leaves unsaid.
    pub fn read_present(&mut self, form: Form, context: &Context) -> Expr {
        match form.view() {
            View::Bool => Expr::bool(true),
            View::Option(inner) => {
                let context = self.inside(inner, None, context);
                Self::some(&self.ty(form), self.read(inner, &context))
            }
            _ => self.read(form, context),
        }
    }

    fn read_array(&mut self, ty: Ty, element: Form, len: usize, context: &Context) -> Expr {
        let size = element.size();
        let is_number = matches!(element.shape, Shape::Int(_) | Shape::Float(_));
        if is_number && size.max == Some(size.min) && len > 0 {
            self.push(Require::Input { len: Expr::size(size.min * len) });
        }
        self.collect(context.hint, ty, Expr::size(len), |this, i| {
            this.read(element, &context.at(i))
        })
    }

    fn read_bytes(&mut self, form: Form, ty: Ty, context: &Context) -> Expr {
        let len = self.read_length(form, context);
        self.push(Require::Memory { bytes: len.clone() });
        let len = len.into();
        let read = if ty == Ty::Text { Read::Text { len } } else { Read::Bytes { len } };
        let value = Expr::read(ty, read);
        if form.spec.len != Some(Len::Nul) {
            return value;
        }
        let value = self.variable(context.hint, value);
        self.push(Stmt::Do(get(BYTE, false)));
        value
    }

    fn read_list(&mut self, form: Form, ty: Ty, element: Form, context: &Context) -> Expr {
        let len = self.read_length(form, context);
        if element.size().max == Some(0) {
            self.refuse(len.clone().versus(Gt, 0), BadLength, EMPTY_ELEMENT);
        }
        let wire = if may_be_empty(element, context) { 1 } else { element.size().min };
        self.push(Require::Elements {
            count: len.clone(),
            memory_each: Expr::size(self.memory(ty.inner())),
            input_each: Expr::size(wire),
        });
        self.push(Stmt::ReturnIfFailed);
        self.collect(context.hint, ty, len, |this, i| this.read_element(element, i, context))
    }

    fn read_element(&mut self, element: Form, index: &Expr, context: &Context) -> Expr {
        let context = self.inside(element, Some(index), context);
        if !may_be_empty(element, &context) {
            return self.read(element, &context);
        }
        self.nonempty(true, |this| {
            let item = this.read(element, &context);
            this.bind("item", item)
        })
    }

    /// Reads up to the zero of `len = nul`, or the end of `len = rest`.
    fn read_open(&mut self, form: Form, ty: Ty, element: Form, context: &Context) -> Expr {
        let terminated = form.spec.len == Some(Len::Nul);
        let memory = self.memory(ty.inner());
        let (list, items) = self.local(context.hint, ty.clone());
        self.push(Stmt::Let { local: list, value: Some(Expr::blank(ty, Expr::size(0))) });
        let (body, ()) = self.block(|this| {
            this.push(Track::Element(items.len()));
            let item = this.read_element(element, &items.len(), context);
            let item = this.bind("item", item);
            this.push(Stmt::ReturnIfFailed);
            if terminated {
                this.when(item.clone().versus(Eq, 0), |this| this.push(Stmt::Break));
            }
            if let Some(max) = form.spec.max {
                this.when(items.len().compare(Eq, Expr::size(max)), |this| {
                    this.push(Track::Close);
                    this.push(Stmt::Fail {
                        kind: BadLength,
                        message: format!("the length is over the max of {max}"),
                        number: None,
                    });
                });
            }
            this.charge(memory);
            this.push(Stmt::Push { list: items.clone(), item });
        });
        let more = if terminated { Expr::bool(true) } else { remaining().versus(Gt, 0) };
        self.parts(|this| this.push(Stmt::While { condition: more, list, body }));
        items
    }
}
