//! Equality of written forms, and `present_if`.

use flagpack::schema::{Body, Form, Op as Comparison, Predicate, Scale, Shape, View};

use super::Lower;
use super::builder::Signature;
use crate::plan::{Builtin, Expr, FunctionRole, Kind, New, Stmt, Ty};

/// Up to this many numbers are tested one by one, and more in a loop.
const UNROLLED: usize = 4;

/// A condition on one element from each of some lists, followed by any other arguments.
pub type Test<'a> = &'a dyn Fn(&mut Lower, &[Expr]) -> Expr;

/// The index and the form of the member `name` of a struct or a tuple.
fn find(form: Form, name: &str) -> Option<(usize, Form)> {
    match form.view() {
        View::Tuple(tuple) => {
            let index = tuple.members.iter().position(|member| member.0 == name)?;
            Some((index, form.with(tuple.members[index].1)))
        }
        View::Derived(definition, _) => {
            let Body::Struct(record) = &definition.body else { return None };
            let index = record.fields.iter().position(|field| field.name == name)?;
            Some((index, record.fields[index].form))
        }
        _ => None,
    }
}

/// What a predicate's `path` leads to, if that is on the wire.
pub fn tested(form: Form, path: &[&str]) -> Option<Form> {
    let [name, rest @ ..] = path else { return Some(form.with(form.shape.leaf())) };
    match form.shape.leaf() {
        Shape::Boxed(edge) => tested(form.with(edge()), path),
        leaf => tested(find(form.with(leaf), name)?.1, rest),
    }
}

impl Lower {
    /// Whether `test` holds at any index of `lists`, which are as long as each other.
    pub fn any(&mut self, verb: &str, lists: &[Expr], others: &[Expr], test: Test<'_>) -> Expr {
        let lists: Vec<_> = lists.iter().map(|list| self.operand(list.clone())).collect();
        let at = |args: &[Expr], i: &Expr| -> Vec<_> {
            let (lists, others) = args.split_at(args.len() - others.len());
            lists.iter().map(|list| list.at(i)).chain(others.iter().cloned()).collect()
        };
        let args = [&lists, others].concat();
        if let Ty::Array(element, len) = &lists[0].ty {
            if *len == 0 || *len <= UNROLLED && element.is_scalar() {
                let terms: Vec<_> =
                    (0..*len).map(|i| test(self, &at(&args, &Expr::size(i)))).collect();
                return Expr::or(terms);
            }
        }
        let hints = if lists.len() == 1 { &["items"][..] } else { &["a", "b"] };
        let hints = hints.iter().copied().chain(std::iter::repeat("given"));
        let head = Signature {
            verb: &format!("{verb} in {}", self.describe(&lists[0].ty)),
            subject: None,
            role: FunctionRole::Pure,
            params: hints.zip(args.iter().map(|arg| arg.ty.clone())).collect(),
            returns: Ty::Bool,
        };
        let mut never = false;
        let function = self.helper(head, |this, params| {
            this.repeat(params[0].len(), |this, i| {
                let found = test(this, &at(params, i));
                never = found.is(false);
                this.when(found, |this| this.push(Stmt::Return(Expr::bool(true))));
            });
            this.push(Stmt::Return(Expr::bool(false)));
        });
        if never { Expr::bool(false) } else { self.call(function, args) }
    }

    /// Whether `test` holds for any innermost element of nested arrays.
    pub fn any_leaf(
        &mut self,
        verb: &str,
        form: Form,
        value: &Expr,
        test: &dyn Fn(&mut Self, Form, &Expr) -> Expr,
    ) -> Expr {
        let View::Array(element, _) = form.view() else { return test(self, form, value) };
        let lists = std::slice::from_ref(value);
        self.any(verb, lists, &[], &|this, item| this.any_leaf(verb, element, &item[0], test))
    }

    /// Whether both would be written the same. `b` may be a constant.
    pub fn same(&mut self, form: Form, a: &Expr, b: &Expr) -> Expr {
        let pair = [a.clone(), b.clone()];
        let [left, right] = pair.clone().map(Box::new);
        let any_differs = |this: &mut Self, element| {
            this.any("differs", &pair, &[], &|this, x| this.same(element, &x[0], &x[1]).negated())
        };
        match form.view() {
            View::Bool => a.clone().differs(b.clone()).negated(),
            View::Int(..) => a.clone().compare(Comparison::Eq, b.clone()),
            View::Float(_) => Expr::builtin(Ty::Bool, Builtin::SameFloat { left, right }),
            View::Scaled(bytes, scale, _) => {
                let scale = self.scaling(form, bytes, scale);
                Expr::builtin(Ty::Bool, Builtin::SameScaled { left, right, scale })
            }
            View::Text(_) => Expr::builtin(Ty::Bool, Builtin::SameText { left, right }),
            View::Option(_) if b.kind == Kind::New(New::None) => a.is_some().negated(),
            View::Option(inner) => {
                let contents = self.same(inner, &self.unwrap(inner, a), &self.unwrap(inner, b));
                let agree = a.is_some().differs(b.is_some()).negated();
                Expr::and([agree, Expr::or([a.is_some().negated(), contents])])
            }
            View::Array(element, _) => any_differs(self, element).negated(),
            View::Tuple(tuple) => {
                let members = tuple.members.iter().enumerate().map(|(i, member)| {
                    self.same(form.with(member.1), &self.member(a, 0, i), &self.member(b, 0, i))
                });
                Expr::and(members.collect::<Vec<_>>())
            }
            View::Boxed(edge) => self.same(form.with(edge()), &a.contents(), &b.contents()),
            View::List(..)
                if b.kind == Kind::Bytes(vec![]) || b.kind == Kind::New(New::Items(vec![])) =>
            {
                a.len().versus(Comparison::Eq, 0)
            }
            View::List(..) if a.ty == Ty::Bytes => {
                Expr::builtin(Ty::Bool, Builtin::SameBytes { left, right })
            }
            View::List(edge, _) => {
                let lengths = a.len().compare(Comparison::Eq, self.operand(b.clone()).len());
                Expr::and([lengths, any_differs(self, form.element(edge())).negated()])
            }
            View::Derived(definition, _) => {
                let ty = self.declare(definition);
                match b.kind {
                    Kind::New(New::Record { case, .. }) if self.plan.types[ty].is_plain_enum() => {
                        a.is_variant(case)
                    }
                    _ => {
                        let function = self.comparer(ty);
                        self.call(function, pair)
                    }
                }
            }
            View::Opaque(..) => unreachable!("refused when it was declared"),
        }
    }

    /// Whether the predicate holds for the part of `value` at the end of `path`.
    pub fn holds(
        &mut self,
        predicate: &Predicate,
        path: &[&str],
        form: Form,
        value: &Expr,
    ) -> Expr {
        self.any_leaf("present", form, value, &|this, form, value| match (path, form.view()) {
            ([], _) => this.satisfies(predicate, form, value),
            (_, View::Boxed(edge)) => {
                this.holds(predicate, path, form.with(edge()), &value.contents())
            }
            ([name, rest @ ..], _) => {
                let (index, member) = find(form, name).expect("checked when it was declared");
                this.holds(predicate, rest, member, &this.member(value, 0, index))
            }
        })
    }

    fn satisfies(&mut self, predicate: &Predicate, mut form: Form, value: &Expr) -> Expr {
        form.spec.scale = predicate.scale;
        let constant = self.literal(form, predicate.constant);
        match (predicate.op, &constant.kind, &value.ty) {
            (Comparison::Eq, ..) => self.same(form, value, &constant),
            (Comparison::Ne, ..) => self.same(form, value, &constant).negated(),
            (op, &Kind::Int { negative, magnitude }, _) if magnitude >> 127 == 0 => {
                value.clone().versus(op, if negative { -1 } else { 1 } * magnitude as i128)
            }
            (op, _, &Ty::Float(bytes)) => {
                self.settled(form, bytes, predicate.scale, value).compare(op, constant)
            }
            (op, ..) => value.clone().compare(op, constant),
        }
    }

    /// A float as a round trip would leave it.
    pub fn settled(&mut self, form: Form, bytes: u8, scale: Option<Scale>, value: &Expr) -> Expr {
        let ty = value.ty.clone();
        match scale {
            Some(scale) => Expr::builtin(
                ty,
                Builtin::Quantize {
                    value: value.clone().into(),
                    scale: self.scaling(form, bytes, scale),
                },
            ),
            None if bytes == 4 && self.target.loosely_typed => {
                Expr::new(ty, Kind::Cast(value.clone().into()))
            }
            None => value.clone(),
        }
    }
}
