//! Writing a value, in full or as a nested delta.

use flagpack::ErrorKind;
use flagpack::schema::Op::{Eq, Lt};
use flagpack::schema::{Form, Int, Len, View};

use super::field::is_outside;
use super::length::utf8;
use super::types::BYTE;
use super::{Context, Lower};
use crate::plan::{Builtin, Expr, FloatFormat, IntFormat, Ty, Write};

const INNER_NUL: &str = "a zero inside it would end it early";

impl Context {
    /// For the element `index` of an array.
    pub fn at(&self, index: &Expr) -> Self {
        Self { hint: "item", base: self.base.as_ref().map(|base| base.at(index)), ..self.clone() }
    }

    /// For the contents of a box.
    pub fn unboxed(&self) -> Self {
        Self { base: self.base.as_ref().map(Expr::contents), ..self.clone() }
    }
}

impl Lower {
    /// The context inside an option, or at `index` in a list. Where the baseline has nothing
    /// there, the `Default` of the contents stands in.
    pub fn inside(&mut self, inner: Form, index: Option<&Expr>, context: &Context) -> Context {
        let hint = if index.is_some() { "item" } else { context.hint };
        let (Some(base), Some(fresh)) = (&context.base, context.fresh) else {
            return Context { hint, ..context.clone() };
        };
        let default = self.literal(inner, fresh.default);
        let default = self.operand(default);
        let chosen = match index {
            Some(index) => index.clone().compare(Lt, base.len()).choose(base.at(index), default),
            None => base.is_some().choose(self.unwrap(inner, base), default),
        };
        let base = Some(self.bind("old", chosen));
        Context { hint, base, fresh: fresh.inner, count: context.count.clone() }
    }

    /// Refuses an integer outside `range`, and converts it.
    pub fn fit(&mut self, value: Expr, range: Int) -> Expr {
        if is_outside(&value, range).is(false) {
            return value.cast(&Ty::Int(range));
        }
        let (value, message) =
            (self.bind("number", value), format!("{{}} does not fit in {range}"));
        self.refuse_number(is_outside(&value, range), ErrorKind::OutOfRange, message, &value);
        value.cast(&Ty::Int(range))
    }

    /// Writes an integer that `wire` is known to hold.
    pub fn put(&mut self, value: Expr, wire: Int, big: bool) {
        self.push(Write::Int {
            value: value.cast(&Ty::Int(wire)),
            format: IntFormat::fixed(wire, big),
        });
    }

    pub fn write(&mut self, form: Form, value: &Expr, context: &Context) {
        let big = form.spec.big;
        match form.view() {
            View::Bool => self.push(Write::Bool(value.clone())),
            View::Int(int, repr) => {
                let format = IntFormat::new(int, repr, big);
                let value = self.fit(value.clone(), format.int);
                self.push(Write::Int { value, format });
            }
            View::Float(bytes) => self.push(Write::Float {
                value: value.clone(),
                format: FloatFormat { bytes, big_endian: big },
            }),
            View::Scaled(bytes, scale, _) => {
                let scale = self.scaling(form, bytes, scale);
                self.push(Write::Scaled { value: value.clone(), scale });
            }
            View::Text(_) => {
                let bytes = self.variable(&format!("{} bytes", context.hint), utf8(value));
                self.write_bytes(form, &bytes, context);
            }
            View::Option(_) => {
                self.push(Write::Bool(value.is_some()));
                self.when(value.is_some(), |this| this.write_present(form, value, context));
            }
            View::Array(element, _) => {
                self.elements(value.len(), |this, i| {
                    this.write(element, &value.at(i), &context.at(i))
                });
            }
            View::Tuple(tuple) => self.parts(|this| {
                for (i, &(name, shape)) in tuple.members.iter().enumerate() {
                    let member = this.member(value, 0, i);
                    this.named(name, |this| this.write(form.with(shape), &member, context));
                }
            }),
            View::Boxed(edge) => {
                self.write(form.with(edge()), &value.contents(), &context.unboxed())
            }
            View::List(..) if value.ty == Ty::Bytes => self.write_bytes(form, value, context),
            View::List(edge, _) => self.write_list(form, form.element(edge()), value, context),
            View::Derived(definition, prefix) => {
                let ty = self.declare(definition);
                let function = self.writer(ty, context.base.is_some());
                let args = context.base.iter().chain([value]).cloned();
                self.write_framed(form, prefix, |this| this.run(function, args));
            }
            View::Opaque(..) => unreachable!("refused when it was declared"),
        }
    }

    /// Writes what a set bit leaves unsaid.
    pub fn write_present(&mut self, form: Form, value: &Expr, context: &Context) {
        match form.view() {
            View::Bool => {}
            View::Option(inner) => {
                let context = self.inside(inner, None, context);
                self.write(inner, &self.unwrap(inner, value), &context);
            }
            _ => self.write(form, value, context),
        }
    }

    fn write_bytes(&mut self, form: Form, bytes: &Expr, context: &Context) {
        self.write_length(form, &bytes.len(), context);
        self.push(Write::Bytes(bytes.clone()));
        match form.spec.list_len() {
            Len::Nul => {
                let has_nul = Expr::builtin(Ty::Bool, Builtin::HasNul(bytes.clone().into()));
                self.refuse(has_nul, ErrorKind::BadLength, INNER_NUL);
                self.put(Expr::int(&Ty::Int(BYTE), 0), BYTE, false);
            }
            Len::Rest => self.push(Write::End),
            Len::Prefix(_) | Len::Count => {}
        }
    }

    fn write_list(&mut self, form: Form, element: Form, list: &Expr, context: &Context) {
        let len = form.spec.list_len();
        self.write_length(form, &list.len(), context);
        if len == Len::Nul {
            let has_zero = self
                .any("zero", std::slice::from_ref(list), &[], &|_, x| x[0].clone().versus(Eq, 0));
            self.refuse(has_zero, ErrorKind::BadLength, INNER_NUL);
        }
        self.elements(list.len(), |this, i| {
            let context = this.inside(element, Some(i), context);
            this.nonempty(may_be_empty(element, &context), |this| {
                this.write(element, &list.at(i), &context)
            });
        });
        match (len, element.view()) {
            (Len::Nul, View::Int(int, repr)) => {
                let format = IntFormat::new(int, repr, form.spec.big);
                self.push(Write::Int { value: Expr::int(&Ty::Int(format.int), 0), format });
            }
            (Len::Rest, _) => self.push(Write::End),
            _ => {}
        }
    }
}

/// Whether an element of a list could take no bytes.
pub fn may_be_empty(element: Form, context: &Context) -> bool {
    context.base.is_some() || element.size().min == 0
}
