//! Reading and writing the elements of a list, or the entries of a map.

use flagpack::ErrorKind::BadLength;
use flagpack::schema::Comparison::{Eq, Gt};
use flagpack::schema::Len;
use flagpack::schema::registry::{Length, Type};

use super::coding::raw_type;
use super::context::Context;
use super::length::{EMPTY_ELEMENT, INNER_NUL, position, remaining, skip};
use super::until::{is_terminator_at, terminator_len};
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
        let lookout = match len {
            Len::Until(terminator) => {
                Some(self.lookout(terminator, self.registry.const_sizes().of(element).min))
            }
            _ => None,
        };
        self.elements(list.len(), |this, i| {
            let start = lookout.as_ref().map(|_| this.variable("item at", position()));
            let context = this.inside(element, Some(i), context);
            let is_checked =
                this.may_be_empty(element, &context) && !this.may_vanish(length, element);
            this.check_not_empty(is_checked, |this| write(this, &list.at(i), &context));
            if let Some((lookout, start)) = lookout.as_ref().zip(start) {
                this.look_at_element(lookout, &start);
            }
        });
        if let Some(lookout) = lookout {
            self.end_lookout(lookout);
        }
        match (len, element.layers().last()) {
            (Len::Nul, Some(Type::Int(integer))) => {
                self.write_integer(*integer, Expr::int(&Ty::Int(raw_type(*integer)), 0));
            }

            (Len::Rest, _) => self.push(Write::End),
            _ => {}
        }
    }

    pub fn read_list(&mut self, list: &List<'_, 'r>, context: &Context<'_>) -> Expr {
        match list.length.len {
            Len::Rest => self.in_window(remaining(), |this| this.read_until_end(list, context)),
            Len::Nul | Len::Until(_) => self.read_until_end(list, context),
            Len::Padded(_) => unreachable!("only bytes are padded"),
            Len::Prefix(_) | Len::Count => self.read_counted(list, context),
        }
    }

    fn read_counted(&mut self, list: &List<'_, 'r>, context: &Context<'_>) -> Expr {
        let len = self.read_length(list.length, context);
        let size = self.registry.const_sizes().of(list.element);
        if size.max == Some(0) {
            self.fail_if(len.clone().versus(Gt, 0), BadLength, EMPTY_ELEMENT);
        }
        let may_vanish = self.may_vanish(list.length, list.element);
        let shortest = if self.may_be_empty(list.element, context) {
            usize::from(!may_vanish)
        } else {
            size.min
        };
        self.push(Require::Elements {
            count: len.clone(),
            memory_each: Expr::size(list.memory_each.max(may_vanish.into())),
            input_each: Expr::size(shortest),
        });
        self.collect(context.hint, list.ty.clone(), len, |this, i| {
            this.read_element(list, i, context)
        })
    }

    fn read_element(&mut self, list: &List<'_, 'r>, index: &Expr, context: &Context<'_>) -> Expr {
        let context = self.inside(list.element, Some(index), context);
        if !self.may_be_empty(list.element, &context) || self.may_vanish(list.length, list.element)
        {
            return (list.read)(self, &context);
        }
        self.check_not_empty(true, |this| {
            let item = (list.read)(this, &context);
            this.bind("item", item)
        })
    }

    /// Reads up to the zero of `len = nul`, the bytes of `until`, or the end of `len = rest`.
    fn read_until_end(&mut self, list: &List<'_, 'r>, context: &Context<'_>) -> Expr {
        let terminated = list.length.len == Len::Nul;
        let items = self.variable(context.hint, Expr::blank(list.ty.clone(), Expr::size(0)));
        let round = |this: &mut Self| {
            this.push(Track::Element(items.len()));
            if let Len::Until(terminator) = list.length.len {
                this.push(Require::Input { len: terminator_len(terminator) });
                this.when(is_terminator_at(terminator, &position()), |this| {
                    this.push(skip(terminator_len(terminator)));
                    this.push(Stmt::Break);
                });
            }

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
        };
        let more = Expr::or([Expr::bool(list.length.len != Len::Rest), remaining().versus(Gt, 0)]);
        self.in_subpath(|this| this.repeat_while(more, Some(&items), round));
        items
    }
}
