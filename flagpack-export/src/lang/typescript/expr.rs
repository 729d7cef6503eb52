//! Expressions.

use flagpack::schema::{Int, Op as Comparison, Repr};

use super::Printer;
use super::types::{DISCRIMINANT, is_big};
use crate::plan::{Expr, Kind, Op, Pure, Side, Ty};
use crate::print::{Binding, Text, join};

/// Up to this many numbers in a filled array are written out.
const SPELLED_OUT: usize = 8;

/// `value << by` or `value >> by`.
pub fn shift(value: Text, ty: &Ty, op: &str, by: u8) -> Text {
    let suffix = if is_big(ty) { "n" } else { "" };
    if by == 0 { value } else { value.binary(op, Text::atom(format!("{by}{suffix}"))) }
}

/// The arguments that give a width, and a byte order where it matters.
fn width(bytes: u8, big: bool) -> Vec<String> {
    [bytes.to_string()].into_iter().chain((big && bytes > 1).then(|| "true".into())).collect()
}

/// Reads the integer or float of `call`, or writes `value` as it.
pub fn number(cursor: &str, call: &Expr, value: Option<String>) -> Text {
    let ty = &call.args.first().unwrap_or(call).ty;
    let (method, args) = match (&call.kind, ty) {
        (&Kind::Cursor(Op::Float(big)), &Ty::Float(bytes)) => ("float", width(bytes, big)),
        (Kind::Cursor(Op::Int(Repr::Varint, _)), Ty::Int(int)) => {
            let bits = (int.bytes > 8 && value.is_none()).then(|| int.bits().to_string());
            (if int.signed { "zigzag" } else { "varint" }, Vec::from_iter(bits))
        }
        (&Kind::Cursor(Op::Int(_, big)), Ty::Int(int)) => {
            let names = if is_big(ty) { ["bigUint", "bigInt"] } else { ["uint", "int"] };
            (names[usize::from(int.signed || value.is_some())], width(int.bytes, big))
        }
        _ => unreachable!("{call:?} is not a number on the wire"),
    };
    Text::call(format!("{cursor}.{method}"), value.into_iter().chain(args))
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        let arg = |i: usize| self.expr(&expr.args[i]);
        let bare = |i: usize| self.unasserted(&expr.args[i]);
        match &expr.kind {
            Kind::Int(..) | Kind::Mask(_) if is_big(&expr.ty) => {
                Text::atom(format!("{}n", self.common_expr(expr)))
            }
            Kind::Float(_) => Text::atom(
                format!("{:?}", expr.float()).replace("inf", "Infinity").trim_end_matches(".0"),
            ),
            Kind::Bytes(bytes) => {
                Text::call("Uint8Array.of", bytes.iter().map(|b| format!("{b:#04x}")))
            }
            // The assertion is for projects that set `noUncheckedIndexedAccess`.
            Kind::Index => self.unasserted(expr).then("!"),
            Kind::Len => arg(0).then(".length"),
            Kind::Contents if matches!(expr.args[0].ty, Ty::Option(_)) => {
                self.unasserted(&expr.args[0]).then("!")
            }
            Kind::Contents | Kind::Wrap => arg(0),
            Kind::IsSome | Kind::Is(_) | Kind::Pure(Pure::SameText) => self.equality(expr, true),
            Kind::Not => match expr.args[0].kind {
                Kind::IsSome | Kind::Is(_) | Kind::Pure(Pure::SameText) => {
                    self.equality(&expr.args[0], false)
                }
                _ => arg(0).after("!"),
            },
            Kind::Compare(Comparison::Eq) => bare(0).binary("===", bare(1)),
            Kind::Compare(Comparison::Ne) => bare(0).binary("!==", bare(1)),
            Kind::And | Kind::Or => self.logic(expr),
            Kind::Bit if is_big(&expr.args[0].ty) => Text::call("isBigSet", self.args(expr)),
            Kind::Bit => Text::call("isSet", self.args(expr)),
            Kind::Bits(_, 32) if !is_big(&expr.ty) => arg(0).binary(">>>", Text::atom("0")),
            Kind::Bits(low, len) => {
                let mask = self.expr(&Expr::mask(&expr.ty, u128::MAX >> (128 - len)));
                shift(arg(0), &expr.ty, ">>", *low).binary("&", mask)
            }
            Kind::Cast => match (is_big(&expr.args[0].ty), is_big(&expr.ty)) {
                _ if expr.ty == Ty::Float(4) => Text::call("Math.fround", [arg(0)]),
                (false, true) => Text::call("BigInt", [arg(0)]),
                (true, false) => Text::call("Number", [arg(0)]),
                _ => arg(0),
            },
            Kind::Call(id) if self.lang.checks && self.plan.functions[*id].side != Side::Pure => {
                Text::call(&self.names.functions[*id], [Text::atom("checker"), arg(0)])
            }
            Kind::Cursor(op) => self.method(*op, expr),
            Kind::Pure(Pure::HasNul) => arg(0).then(".includes(0)"),
            Kind::Pure(Pure::Product) => arg(0).binary("*", arg(1)),
            Kind::Pure(Pure::SameFloat) => {
                let is_single = expr.args[0].ty == Ty::Float(4);
                Text::call(if is_single { "sameSingle" } else { "Object.is" }, self.args(expr))
            }
            Kind::Record(case) => match &self.lang.makers[expr.ty.id()] {
                Some((maker, value)) if value == expr => Text::atom(format!("{maker}()")),
                _ => self.object(expr, *case),
            },
            Kind::None => Text::atom("null"),
            Kind::Items => Text::atom(format!("[{}]", join(self.args(expr), ", "))),
            Kind::Blank => Text::atom("[]"),
            Kind::Fill => self.fill(expr),
            Kind::Copy if expr.ty == Ty::Text => arg(0),
            Kind::Copy => Text::call("new Uint8Array", [arg(0)]),
            _ => self.common_expr(expr),
        }
    }

    /// The expression, with no `!` at its end.
    pub fn unasserted(&self, expr: &Expr) -> Text {
        match expr.kind {
            Kind::Index => self.common_expr(expr),
            Kind::Contents => self.unasserted(&expr.args[0]),
            _ => self.expr(expr),
        }
    }

    /// Where `===` compares what two options hold, it compares the options too.
    fn logic(&self, expr: &Expr) -> Text {
        let (mut terms, mut rest) = (Vec::new(), &expr.args[..]);
        while let [first, others @ ..] = rest {
            let merged = others.first().and_then(|next| contents_test(first, next, &expr.kind));
            terms.push(self.expr(merged.unwrap_or(first)));
            rest = &others[usize::from(merged.is_some())..];
        }
        match terms.len() {
            1 => terms.remove(0),
            _ => Text::chain(if expr.kind == Kind::And { "&&" } else { "||" }, terms),
        }
    }

    /// A test that is spelled with `===`, or its opposite.
    fn equality(&self, test: &Expr, holds: bool) -> Text {
        let (value, ty) = (self.unasserted(&test.args[0]), &test.args[0].ty);
        let (a, b, equal) = match test.kind {
            Kind::IsSome => (value, Text::atom("null"), !holds),
            Kind::Is(case) if self.plan.types[ty.id()].is_plain_enum() => {
                (value, Text::atom(self.variant(ty.id(), case)), holds)
            }
            Kind::Is(case) => {
                let kind = self.expr(&test.args[0]).then(format!(".{DISCRIMINANT}"));
                (kind, Text::atom(self.variant(ty.id(), case)), holds)
            }
            _ => (value, self.unasserted(&test.args[1]), holds),
        };
        a.binary(if equal { "===" } else { "!==" }, b)
    }

    /// The literal of a [`Kind::Record`].
    pub fn object(&self, record: &Expr, case: usize) -> Text {
        let (id, def) = (record.ty.id(), &self.plan.types[record.ty.id()]);
        if def.is_plain_enum() {
            return Text::atom(self.variant(id, case));
        }
        let kind = def.is_enum.then(|| format!("{DISCRIMINANT}: {}", self.variant(id, case)));
        let members =
            self.names.members[id][case].iter().zip(self.args(record)).map(|(name, value)| {
                if value.to_string() == *name && !is_literal(name) {
                    name.clone()
                } else {
                    format!("{name}: {value}")
                }
            });
        match join(kind.into_iter().chain(members), ", ") {
            members if members.is_empty() => Text::atom("{}"),
            members => Text::atom(format!("{{ {members} }}")),
        }
    }

    fn fill(&self, array: &Expr) -> Text {
        let Ty::Array(ty, len) = &array.ty else { unreachable!("only an array is filled") };
        let element = self.expr(&array.args[0]).at_least(Binding::Loose);
        if *len <= SPELLED_OUT && (ty.is_scalar() || array.args[0].kind == Kind::None) {
            return Text::atom(format!("[{}]", vec![element; *len].join(", ")));
        }
        let element = if element.starts_with('{') { format!("({element})") } else { element };
        Text::call("filled", [len.to_string(), format!("() => {element}")])
    }

    fn method(&self, op: Op, call: &Expr) -> Text {
        let (cursor, args) = (self.receiver(), self.args(call));
        let prefix = |method: &str, repr, big| {
            let width = if let Repr::Fixed(int) = repr { width(int.bytes, big) } else { vec![] };
            Text::call(format!("writer.{method}"), [args[0].to_string()].into_iter().chain(width))
        };
        match op {
            Op::Position => Text::atom(format!("{cursor}.position")),
            Op::IsStrict => Text::atom("reader.strict"),
            Op::End => Text::new(Binding::Loose, "writer.ended = true"),
            Op::Int(..) | Op::Float(_) => number(cursor, call, args.first().map(Text::to_string)),
            Op::Length(repr, big) if args.is_empty() => {
                let int =
                    if let Repr::Fixed(int) = repr { int } else { Int { bytes: 8, signed: false } };
                self.expr(&Expr::cursor(Ty::Int(int), Op::Int(repr, big), []).cast(&Ty::Size))
            }
            Op::Length(repr, big) => prefix("prefix", repr, big),
            Op::EndFrame(repr, big) => prefix("endFrame", repr, big),
            Op::CheckWord if is_big(&call.args[0].ty) => Text::call("reader.checkBigWord", args),
            Op::Admit => self.admit(&call.args[0]),
            _ => {
                Text::call(format!("{cursor}.{}", crate::print::Case::Camel.apply(op.name())), args)
            }
        }
    }

    fn admit(&self, value: &Expr) -> Text {
        let (method, args) = match &value.ty {
            Ty::Int(int) => {
                let max = u128::MAX >> (128 - int.bits() + u32::from(int.signed));
                let ends = [
                    Expr::int(&value.ty, int.min()),
                    Expr::leaf(value.ty.clone(), Kind::Int(false, max)),
                ];
                ("integer", ends.iter().map(|end| self.expr(end).to_string()).collect())
            }
            Ty::Float(4) => ("single", vec![]),
            Ty::Text => ("unicode", vec![]),
            Ty::Bytes => ("byteArray", vec![]),
            Ty::Array(_, len) => ("array", vec![len.to_string()]),
            Ty::List(_) => ("array", vec![]),
            Ty::Named(id) if self.plan.types[*id].is_plain_enum() => {
                ("hasType", vec!["\"string\"".to_owned()])
            }
            Ty::Named(_) => ("hasType", vec!["\"object\"".to_owned()]),
            ty => ("hasType", vec![format!("\"{}\"", self.ty(ty))]),
        };
        Text::call(
            format!("checker.{method}"),
            [self.expr(value).to_string()].into_iter().chain(args),
        )
    }
}

/// The test of their contents, if `first` and `second` together test two options with `===`.
fn contents_test<'a>(first: &Expr, second: &'a Expr, joined_by: &Kind) -> Option<&'a Expr> {
    let [_, test] = &second.args[..] else { return None };
    let is_negated = *joined_by == Kind::Or;
    let [first, second, equal] = [first, second, test]
        .map(|term| if is_negated { term.clone().negated() } else { term.clone() });
    let [a, b] = &equal.args[..] else { return None };
    let is_primitive =
        matches!(equal.kind, Kind::Compare(Comparison::Eq) | Kind::Pure(Pure::SameText));
    let [Some(a), Some(b)] =
        [a, b].map(|side| (side.kind == Kind::Contents).then(|| side.args[0].is_some()))
    else {
        return None;
    };
    let is_pair =
        first == a.clone().differs(b).negated() && second == Expr::or([a.negated(), equal.clone()]);
    (is_primitive && is_pair).then_some(test)
}

/// Whether a property's name is also a value, so that `{ name }` would not mean `{ name: name }`.
fn is_literal(name: &str) -> bool {
    matches!(name, "true" | "false" | "null")
}
