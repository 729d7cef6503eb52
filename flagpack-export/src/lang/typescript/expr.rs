//! Expressions.

use flagpack::schema::Comparison;

use super::Printer;
use super::calls::read_small_varint;
use super::types::{DISCRIMINANT, is_big};
use super::varints::short_varint;
use crate::plan::{Builtin, Expr, Kind, New, Operator, Ty, float_value};
use crate::print::Text;

/// A filled array of up to this many scalars is written as a literal.
const SPELLED_OUT: usize = 8;

/// `value << by` or `value >> by`.
pub fn shift(value: Text, ty: &Ty, op: &str, by: u8) -> Text {
    if by == 0 { value } else { value.binary(op, literal(Text::number(by), ty)) }
}

/// An integer literal of the type `ty`.
fn literal(digits: Text, ty: &Ty) -> Text {
    if is_big(ty) { Text::atom(format!("{digits}n")) } else { digits }
}

fn equals(holds: bool) -> &'static str {
    if holds { "===" } else { "!==" }
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        let site = expr.site.as_deref();
        match &expr.kind {
            Kind::Bool(value) => Text::atom(value.to_string()),
            &Kind::Int { negative, magnitude } => {
                literal(Text::integer(negative, magnitude), &expr.ty)
            }
            &Kind::Mask(bits) => literal(Text::mask(bits), &expr.ty),
            &Kind::Float(bits) => {
                let number = format!("{:?}", float_value(bits, &expr.ty));
                Text::atom(number.replace("inf", "Infinity").trim_end_matches(".0"))
            }
            Kind::Text(text) => Text::string(text),
            Kind::Bytes(bytes) => Text::call("Uint8Array.of", Text::bytes(bytes)),
            &Kind::Constant(id) => self.constant_name(id),
            &Kind::Local(id) => self.local(id),
            Kind::Member { record, case, index } => {
                self.expr(record).then(self.dot_member(record, *case, *index))
            }
            // The `!` is for projects that set `noUncheckedIndexedAccess`.
            Kind::Index { .. } => self.unasserted(expr).then("!"),
            Kind::Len(map) if matches!(map.ty, Ty::Map(..)) => self.expr(map).then(".size"),
            Kind::Len(items) => self.expr(items).then(".length"),
            Kind::IsSome(option) => self.is_some(option, true),
            Kind::Contents(option) if matches!(option.ty, Ty::Option(_)) => {
                self.unasserted(option).then("!")
            }
            Kind::Contents(boxed) => self.expr(boxed),
            Kind::IsVariant { value, case } => self.is_variant(value, *case, true),
            Kind::Operator(operator) => self.spell_operator(operator),
            Kind::Cast(value) => self.cast(value, &expr.ty),
            Kind::Choose { condition, then, otherwise } => {
                self.conditional(self.condition(condition), self.expr(then), self.expr(otherwise))
            }
            Kind::Call { function, args } => self.call_function(*function, self.exprs(args)),
            Kind::Builtin(builtin) => self.builtin(builtin),
            Kind::New(new) => self.construct(expr, new),
            Kind::Position => Text::atom(format!("{}.position", self.cursor())),
            Kind::Read(read) => self.read(read, site),
            Kind::BeginPrefix { width } => {
                self.method_at("beginFrame", [Text::number(width)], site)
            }
        }
    }

    fn spell_operator(&self, operator: &Operator) -> Text {
        match operator {
            Operator::Not(condition) => self.opposite(condition),
            Operator::And(terms) => self.logic(terms, false),
            Operator::Or(terms) => self.logic(terms, true),
            Operator::Compare { left, op, right } if self.is_small_local(left) => {
                let literal = (**right).clone().cast(&Ty::Size);
                let strict = if matches!(op, Comparison::Eq | Comparison::Ne) { "=" } else { "" };
                self.binary(left, &format!("{}{strict}", op.symbol()), &literal)
            }
            Operator::Compare { left, op: op @ (Comparison::Eq | Comparison::Ne), right } => {
                self.strictly_equal(left, right, *op == Comparison::Eq)
            }
            Operator::HasBit { word, mask } => self.has_bit(word, self.expr(mask), true),
            Operator::Shift { mask, by } => self.shifted_mask(mask, by),
            Operator::Bits { word, len: 32, .. } if !is_big(&word.ty) => {
                self.expr(word).binary(">>>", Text::atom("0"))
            }
            Operator::Bits { word, low, len } => {
                shift(self.expr(word), &word.ty, ">>", *low).binary("&", self.low_mask(word, *len))
            }
            Operator::Divide { size, by } => {
                Text::call("Math.floor", [self.by_number(size, "/", *by)])
            }
            Operator::Compare { .. }
            | Operator::Add { .. }
            | Operator::Remainder { .. }
            | Operator::Subtract { .. }
            | Operator::Xor { .. } => self.operator(operator),
        }
    }

    fn cast(&self, value: &Expr, ty: &Ty) -> Text {
        if *ty == Ty::Float(4) {
            return Text::call("Math.fround", [self.expr(value)]);
        }
        match (is_big(&value.ty) && !self.is_small_local(value), is_big(ty)) {
            (false, true) => Text::call("BigInt", [self.expr(value)]),
            (true, false) => self.as_number(value),
            (false, false) | (true, true) => self.expr(value),
        }
    }

    /// A 64-bit or wider integer as a `number`, which is rounded above 2^53.
    pub fn as_number(&self, value: &Expr) -> Text {
        match short_varint(value) {
            Some(format) => self.invoke(read_small_varint(format), value.site.as_deref()),
            None => Text::call("Number", [self.expr(value)]),
        }
    }

    fn is_small_local(&self, value: &Expr) -> bool {
        matches!(value.kind, Kind::Local(id) if self.lang.small_locals.contains(&id))
    }

    fn shifted_mask(&self, mask: &Expr, by: &Expr) -> Text {
        self.binary(mask, "<<", &by.clone().cast(&mask.ty))
    }

    fn has_bit(&self, word: &Expr, mask: Text, holds: bool) -> Text {
        let zero = literal(Text::number(0), &word.ty);
        self.expr(word).binary("&", mask).binary(equals(!holds), zero)
    }

    /// A condition, for a place where any value that is not zero counts as true.
    pub fn condition(&self, condition: &Expr) -> Text {
        let Kind::Operator(Operator::HasBit { word, mask }) = &condition.kind else {
            return self.unasserted(condition);
        };
        self.binary(word, "&", mask)
    }

    /// The expression without a trailing `!`, for where null or undefined does no harm.
    pub fn unasserted(&self, expr: &Expr) -> Text {
        if let Kind::Index { items, index } = &expr.kind {
            match matches!(items.ty, Ty::Map(..)) {
                true => self.expr(items).method("get", [self.expr(index)]),
                false => self.element(items, index),
            }
        } else if let Kind::Contents(container) = &expr.kind {
            self.unasserted(container)
        } else {
            self.expr(expr)
        }
    }

    /// Joins `terms` with `&&` or `||`. The plan compares two options in two terms, where one
    /// `===` is enough if they hold primitives.
    fn logic(&self, mut terms: &[Expr], is_or: bool) -> Text {
        let mut spelled = Vec::new();
        while let [first, rest @ ..] = terms {
            let merged = rest.first().and_then(|next| contents_test(first, next, is_or));
            spelled.push(self.expr(merged.unwrap_or(first)));
            terms = &rest[usize::from(merged.is_some())..];
        }
        match spelled.len() {
            1 => spelled.remove(0),
            _ => Text::chain(if is_or { "||" } else { "&&" }, spelled),
        }
    }

    /// Negates a condition, with `!==` where it would be spelled with `===`.
    fn opposite(&self, condition: &Expr) -> Text {
        if let Kind::IsSome(option) = &condition.kind {
            self.is_some(option, false)
        } else if let Kind::Operator(Operator::HasBit { word, mask }) = &condition.kind {
            self.has_bit(word, self.expr(mask), false)
        } else if let Kind::IsVariant { value, case } = &condition.kind {
            self.is_variant(value, *case, false)
        } else if let Kind::Builtin(Builtin::SameText { left, right }) = &condition.kind {
            self.strictly_equal(left, right, false)
        } else {
            self.expr(condition).after("!")
        }
    }

    fn is_some(&self, option: &Expr, holds: bool) -> Text {
        self.unasserted(option).binary(equals(!holds), Text::atom("null"))
    }

    fn is_variant(&self, value: &Expr, case: usize, holds: bool) -> Text {
        let id = value.ty.id();
        let name = match self.plan.types[id].is_plain_enum() {
            true => self.unasserted(value),
            false => self.expr(value).then(format!(".{DISCRIMINANT}")),
        };
        name.binary(equals(holds), Text::atom(self.variant(id, case)))
    }

    pub fn strictly_equal(&self, left: &Expr, right: &Expr, holds: bool) -> Text {
        self.unasserted(left).binary(equals(holds), self.unasserted(right))
    }

    fn construct(&self, expr: &Expr, new: &New) -> Text {
        match new {
            New::Record { case, members } => match &self.lang.makers[expr.ty.id()] {
                Some((maker, value)) if value == expr => Text::atom(format!("{maker}()")),
                _ => self.object(expr.ty.id(), *case, self.exprs(members)),
            },
            New::None => Text::atom("null"),
            New::Wrap(contents) => self.expr(contents),
            New::Items(items) => Text::list("[", self.exprs(items), "]"),
            New::Fill { element, len } => self.fill(element, *len),
            New::Blank { len } if len.as_size() == Some(0) => Text::atom("[]"),
            // An array that grew to this length would have room to spare, beyond what was charged.
            New::Blank { len } => {
                Text::call(format!("new Array<{}>", self.ty(expr.ty.inner())), [self.expr(len)])
            }
            New::Map { keys, values } => {
                let entries = keys.iter().enumerate().map(|(i, key)| match values.get(i) {
                    Some(value) => Text::list("[", self.exprs([key, value]), "]"),
                    None => self.expr(key),
                });
                let entries = (!keys.is_empty()).then(|| Text::list("[", entries, "]"));
                Text::call(format!("new {}", self.ty(&expr.ty)), entries)
            }
            New::Copy(text) if text.ty == Ty::Text => self.expr(text),
            New::Copy(bytes) => Text::call("new Uint8Array", [self.expr(bytes)]),
        }
    }

    /// The literal for this case of the type `id`.
    pub fn object(&self, id: usize, case: usize, values: impl IntoIterator<Item = Text>) -> Text {
        let (def, names) = (&self.plan.types[id], &self.names.members[id][case]);
        if def.is_plain_enum() {
            return Text::atom(self.variant(id, case));
        } else if !def.is_enum && names.is_empty() {
            return Text::atom("{}");
        }
        let kind = def.is_enum.then(|| format!("{DISCRIMINANT}: {}", self.variant(id, case)));
        let members = names.iter().zip(values).map(|(name, value)| match value.as_ref() == name {
            true if !matches!(&name[..], "true" | "false" | "null") => name.clone(),
            _ => format!("{name}: {value}"),
        });
        Text::list("{ ", kind.into_iter().chain(members), " }")
    }

    fn fill(&self, element: &Expr, len: usize) -> Text {
        let is_short = element.ty.is_scalar() || element.kind == Kind::New(New::None);
        if len == 0 || len <= SPELLED_OUT && is_short {
            return Text::list("[", (0..len).map(|_| self.expr(element)), "]");
        }
        let body = self.expr(element);
        // After `=>`, a bare brace would start a block.
        let body = if self.is_object_literal(element) { body.parenthesized() } else { body };
        self.helpers.call("filled", [Text::number(len), body.lambda("() => ")])
    }

    fn is_object_literal(&self, value: &Expr) -> bool {
        if let Kind::New(New::Wrap(contents)) = &value.kind {
            return self.is_object_literal(contents);
        }
        matches!(value.kind, Kind::New(New::Record { .. }))
            && !self.plan.types[value.ty.id()].is_plain_enum()
            && self.lang.makers[value.ty.id()].as_ref().is_none_or(|(_, made)| made != value)
    }
}

/// If `first` and `second` together compare two options of a primitive type, returns the part that
/// compares their contents. With `is_or`, all three are negated.
fn contents_test<'a>(first: &Expr, second: &'a Expr, is_or: bool) -> Option<&'a Expr> {
    let Kind::Operator(Operator::And(terms) | Operator::Or(terms)) = &second.kind else {
        return None;
    };
    let [_, test] = &terms[..] else { return None };
    let [first, second, equal] =
        [first, second, test].map(|term| if is_or { term.clone().negated() } else { term.clone() });
    let (Kind::Operator(Operator::Compare { left, op: Comparison::Eq, right })
    | Kind::Builtin(Builtin::SameText { left, right })) = &equal.kind
    else {
        return None;
    };
    let (Kind::Contents(a), Kind::Contents(b)) = (&left.kind, &right.kind) else { return None };
    let both_or_neither = a.is_some().differs(b.is_some()).negated();
    let none_or_equal = Expr::or([a.is_some().negated(), equal.clone()]);
    (first == both_or_neither && second == none_or_equal).then_some(test)
}
