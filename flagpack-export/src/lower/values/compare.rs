//! Whether two values would be written the same, and `present_if`.

use flagpack::schema::Comparison;
use flagpack::schema::registry::{PathStep, Predicate, Type};

use super::adjust::clamped;
use crate::lower::builder::Signature;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, FunctionRole, Kind, New, Stmt, Ty};

/// Up to this many numbers are tested one by one, and more in a loop.
const UNROLLED: usize = 4;

/// A condition on one element from each of some lists, followed by any other arguments.
pub type Test<'a> = &'a dyn Fn(&mut Lower<'_>, &[Expr]) -> Expr;

impl Lower<'_> {
    /// Whether `test` holds at any index of `lists`, which are as long as each other.
    pub fn any(&mut self, verb: &str, lists: &[Expr], others: &[Expr], test: Test<'_>) -> Expr {
        // The components of a vector are given as items, which are no constant.
        let is_unrolled = |list: &Expr| match (&list.kind, &list.ty) {
            (Kind::New(New::Items(_)), Ty::Array(element, ..=UNROLLED)) => element.is_scalar(),
            _ => false,
        };
        let lists: Vec<_> = lists
            .iter()
            .map(|list| if is_unrolled(list) { list.clone() } else { self.operand(list.clone()) })
            .collect();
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
        let signature = Signature {
            verb: &format!("{verb} in {}", self.describe(&lists[0].ty)),
            subject: None,
            role: FunctionRole::Pure,
            params: hints.zip(args.iter().map(|arg| arg.ty.clone())).collect(),
            returns: Ty::Bool,
        };
        let mut never = false;
        let function = self.helper(signature, |this, params| {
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
    pub fn any_innermost(
        &mut self,
        verb: &str,
        wire: &Type,
        value: &Expr,
        test: &dyn Fn(&mut Lower<'_>, &Type, &Expr) -> Expr,
    ) -> Expr {
        let Type::Array(element, _) = wire else { return test(self, wire, value) };
        let lists = std::slice::from_ref(value);
        self.any(verb, lists, &[], &|this, item| this.any_innermost(verb, element, &item[0], test))
    }

    /// Whether both would be written the same. `b` may be a constant.
    pub fn same(&mut self, wire: &Type, a: &Expr, b: &Expr) -> Expr {
        if a == b {
            return Expr::bool(true);
        }
        let pair = [a.clone(), b.clone()];
        let [left, right] = pair.clone().map(Box::new);
        let any_differs = |this: &mut Self, element: &Type| {
            this.any("differs", &pair, &[], &|this, x| this.same(element, &x[0], &x[1]).negated())
        };
        match wire {
            Type::Bool => a.clone().differs(b.clone()).negated(),
            &Type::Int(integer) => clamped(integer, a).compare(Comparison::Eq, clamped(integer, b)),
            Type::Rotation(plain, bits, _) => {
                Expr::or([self.same(plain, a, b), self.pack_alike(*bits, a, b)])
            }
            Type::Masked(..) => self.same_masked(wire, a, b),
            Type::Float(..) => Expr::builtin(Ty::Bool, Builtin::SameFloat { left, right }),
            &Type::Scaled(bytes, scale, steps) => {
                let scale = self.scaling(bytes, scale, steps);
                Expr::builtin(Ty::Bool, Builtin::SameScaled { left, right, scale })
            }
            Type::Text(_) => Expr::builtin(Ty::Bool, Builtin::SameText { left, right }),
            Type::Option(_) if b.kind == Kind::New(New::None) => a.is_some().negated(),
            Type::Option(inner) => {
                let contents = self.same(inner, &self.unwrap(inner, a), &self.unwrap(inner, b));
                let agree = a.is_some().differs(b.is_some()).negated();
                Expr::and([agree, Expr::or([a.is_some().negated(), contents])])
            }
            Type::Array(element, _) => any_differs(self, element).negated(),
            Type::Tuple(_, members) => {
                let members = members.iter().enumerate().map(|(i, member)| {
                    self.same(&member.1, &self.member(a, 0, i), &self.member(b, 0, i))
                });
                Expr::and(members.collect::<Vec<_>>())
            }
            Type::Boxed(contents) => self.same(contents, &a.contents(), &b.contents()),
            Type::List(..)
                if b.kind == Kind::Bytes(vec![]) || b.kind == Kind::New(New::Items(vec![])) =>
            {
                a.len().versus(Comparison::Eq, 0)
            }
            Type::List(..) if a.ty == Ty::Bytes => {
                Expr::builtin(Ty::Bool, Builtin::SameBytes { left, right })
            }
            Type::List(element, _) => {
                let lengths = a.len().compare(Comparison::Eq, self.operand(b.clone()).len());
                Expr::and([lengths, any_differs(self, element).negated()])
            }
            Type::Map(..) if b.is_constructor() && b.operands().is_empty() => {
                a.len().versus(Comparison::Eq, 0)
            }
            Type::Map(..) => {
                let function = self.map_comparer(wire);
                let lengths = a.len().compare(Comparison::Eq, self.operand(b.clone()).len());
                Expr::and([lengths, self.call(function, pair)])
            }
            Type::Sentinel(inner, _)
            | Type::Whole(inner)
            | Type::MaskedMap(inner, _)
            | Type::Trailing(inner) => self.same(inner, a, b),
            Type::Derived(derived, _) => {
                let ty = self.declare(*derived);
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
            Type::HandWritten(..) => unreachable!("`declare` refuses a hand-written codec"),
        }
    }

    /// `(a, b) -> bool`, for two maps of one length.
    fn map_comparer(&mut self, wire: &Type) -> usize {
        let map = &self.map(wire);
        self.pair_function("same", &map.ty, Ty::Bool, |this, a, b| {
            let (first, second) = (this.sorted_items("a", map, a), this.sorted_items("b", map, b));
            this.repeat(first.len(), |this, i| {
                let (x, y) = (first.at(i), second.at(i));
                let keys = this.same(map.key, &this.key_of(map, &x), &this.key_of(map, &y));
                let values = map.value.map(|it| {
                    this.same(it, &this.value_of(map, a, &x), &this.value_of(map, b, &y))
                });
                let differs = Expr::and([keys].into_iter().chain(values)).negated();
                this.when(differs, |this| this.push(Stmt::Return(Expr::bool(false))));
            });
            Expr::bool(true)
        })
    }

    /// Whether the predicate holds for the part of `value` at the end of `path`.
    pub fn passes_predicate(
        &mut self,
        predicate: &Predicate,
        path: &[PathStep],
        wire: &Type,
        value: &Expr,
    ) -> Expr {
        self.any_innermost("present", wire, value, &|this, wire, value| match (path, wire) {
            ([], _) => this.compare_with_constant(predicate, wire, value),
            (_, Type::Boxed(contents)) => {
                this.passes_predicate(predicate, path, contents, &value.contents())
            }
            ([step, rest @ ..], _) => {
                let found = step.index.and_then(|i| Some((i, this.registry.member(wire, i)?)));
                let (index, member) =
                    found.expect("`declare` refuses a member that is not on the wire");
                this.passes_predicate(predicate, rest, member, &this.member(value, 0, index))
            }
        })
    }

    fn compare_with_constant(&mut self, predicate: &Predicate, wire: &Type, value: &Expr) -> Expr {
        let wire = &if predicate.rounds_to_scale { wire.clone() } else { unscaled(wire) };
        let constant = self.literal(wire, &predicate.constant);
        match (predicate.op, &constant.kind, &value.ty) {
            (Comparison::Eq, ..) => self.same(wire, value, &constant),
            (Comparison::Ne, ..) => self.same(wire, value, &constant).negated(),
            (op, &Kind::Int { negative, magnitude }, _) if magnitude >> 127 == 0 => self
                .rounded(wire, value)
                .versus(op, if negative { -1 } else { 1 } * magnitude as i128),
            (op, _, Ty::Float(_)) => self.rounded(wire, value).compare(op, constant),
            (op, ..) => value.clone().compare(op, constant),
        }
    }

    /// A number as a round trip would leave it.
    pub fn rounded(&mut self, wire: &Type, value: &Expr) -> Expr {
        let ty = value.ty.clone();
        match *wire {
            Type::Scaled(bytes, scale, steps) => Expr::builtin(
                ty,
                Builtin::Quantize {
                    value: value.clone().into(),
                    scale: self.scaling(bytes, scale, steps),
                },
            ),
            Type::Int(integer) => clamped(integer, value),
            Type::Whole(ref inner) => self.rounded(inner, value),
            Type::Float(4, _) if self.target.loosely_typed => {
                Expr::new(ty, Kind::Cast(value.clone().into()))
            }
            _ => value.clone(),
        }
    }
}

/// The same type with no `scale` or `clamp`.
fn unscaled(wire: &Type) -> Type {
    let mut plain = wire.clone();
    plain.visit_mut(&mut |part| {
        if let Type::Scaled(bytes, _, steps) = *part {
            *part = Type::Float(bytes, steps.big);
        } else if let Type::Int(integer) = part {
            integer.clamp = false;
        }
    });
    plain
}
