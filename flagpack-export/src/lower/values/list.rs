//! Reading and writing the elements of a list, or the entries of a map.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::{Eq, Gt};
use flagpack::schema::Len;
use flagpack::schema::registry::{Length, Type};

use super::context::Context;
use super::int::int_format;
use super::length::{EMPTY_ELEMENT, INNER_NUL, remaining};
use crate::lower::state::Lower;
use crate::plan::{Expr, Require, Stmt, Track, Ty, Write};

/// A list that is to be read.
pub struct List<'a, 'r> {
    pub ty: Ty,
    pub element: &'a Type,
    pub length: Length,
    /// What an element costs against `max_alloc`.
    pub memory_each: usize,
    /// Reads an element.
    pub read: &'a dyn Fn(&mut Lower<'r>, &Context<'_>) -> Expr,
}

impl<'r> Lower<'r> {
    pub fn write_elements(
        &mut self,
        length: Length,
        element: &Type,
        list: &Expr,
        context: &Context<'_>,
        write: &dyn Fn(&mut Self, &Expr, &Context<'_>),
    ) {
        let len = length.len;
        self.write_length(length, &list.len(), context);
        if len == Len::Nul {
            let has_zero = self
                .any("zero", std::slice::from_ref(list), &[], &|_, x| x[0].clone().versus(Eq, 0));
            self.fail_if(has_zero, BadLength, INNER_NUL);
        }
        self.elements(list.len(), |this, i| {
            let context = this.inside(element, Some(i), context);
            this.check_not_empty(this.may_be_empty(element, &context), |this| {
                write(this, &list.at(i), &context)
            });
        });
        match (len, element.layers().last()) {
            (Len::Nul, Some(Type::Int(integer))) => {
                let format = int_format(*integer);
                self.push(Write::Int { value: Expr::int(&Ty::Int(format.int), 0), format });
            }
            (Len::Rest, _) => self.push(Write::End),
            _ => {}
        }
    }

    pub fn read_list(&mut self, list: &List<'_, 'r>, context: &Context<'_>) -> Expr {
        match list.length.len {
            Len::Rest => self.in_window(remaining(), |this| this.read_until_end(list, context)),
            Len::Nul => self.read_until_end(list, context),
            Len::Prefix(_) | Len::Count => self.read_counted(list, context),
        }
    }

    fn read_counted(&mut self, list: &List<'_, 'r>, context: &Context<'_>) -> Expr {
        let len = self.read_length(list.length, context);
        let size = self.registry.const_sizes().of(list.element);
        if size.max == Some(0) {
            self.fail_if(len.clone().versus(Gt, 0), BadLength, EMPTY_ELEMENT);
        }
        let shortest = if self.may_be_empty(list.element, context) { 1 } else { size.min };
        self.push(Require::Elements {
            count: len.clone(),
            memory_each: Expr::size(list.memory_each),
            input_each: Expr::size(shortest),
        });
        self.collect(context.hint, list.ty.clone(), len, |this, i| {
            this.read_element(list, i, context)
        })
    }

    fn read_element(&mut self, list: &List<'_, 'r>, index: &Expr, context: &Context<'_>) -> Expr {
        let context = self.inside(list.element, Some(index), context);
        if !self.may_be_empty(list.element, &context) {
            return (list.read)(self, &context);
        }
        self.check_not_empty(true, |this| {
            let item = (list.read)(this, &context);
            this.bind("item", item)
        })
    }

    /// Reads up to the zero of `len = nul`, or the end of `len = rest`.
    fn read_until_end(&mut self, list: &List<'_, 'r>, context: &Context<'_>) -> Expr {
        let terminated = list.length.len == Len::Nul;
        let (local, items) = self.local(context.hint, list.ty.clone());
        self.push(Stmt::Let { local, value: Some(Expr::blank(list.ty.clone(), Expr::size(0))) });
        let (body, ()) = self.block(|this| {
            this.push(Track::Element(items.len()));
            let item = this.read_element(list, &items.len(), context);
            let item = this.bind("item", item);
            if terminated {
                this.when(item.clone().versus(Eq, 0), |this| this.push(Stmt::Break));
            }
            if let Some(max) = list.length.max {
                this.when(items.len().compare(Eq, Expr::size(max)), |this| {
                    this.push(Track::Close);
                    let message = format!("the length is over the max of {max}");
                    this.push(Stmt::fail(BadLength, message, None));
                });
            }
            this.charge(list.memory_each);
            this.push(Stmt::Push { list: items.clone(), item });
        });
        let more = if terminated { Expr::bool(true) } else { remaining().versus(Gt, 0) };
        self.in_subpath(|this| this.push(Stmt::While { condition: more, list: local, body }));
        items
    }
}
