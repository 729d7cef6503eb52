//! Expressions.

use flagpack::schema::{Comparison, Int};

use super::Printer;
use crate::plan::{Builtin, Expr, Kind, Local, New, Operator, Ty};
use crate::print::Text;

fn equals(holds: bool) -> &'static str {
    if holds { "==" } else { "!=" }
}

/// Whether C# promotes the type to `int` in arithmetic.
fn is_promoted(ty: &Ty) -> bool {
    matches!(ty, Ty::Int(Int { bytes: ..=2, .. }))
}

/// A mask is shifted and combined with its word, so its literal needs the word's type.
fn mask(bits: u128, ty: &Ty) -> Text {
    let suffix = match (bits, ty) {
        (1.., Ty::Int(Int { bytes: 5.., .. })) => "UL",
        (1.., Ty::Int(Int { bytes: 3.., .. })) => "u",
        _ => "",
    };
    Text::mask(bits).then(suffix)
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        match &expr.kind {
            Kind::Bool(value) => Text::atom(value.to_string()),
            &Kind::Int { negative, magnitude } => Text::integer(negative, magnitude),
            &Kind::Mask(bits) => mask(bits, &expr.ty),
            &Kind::Float(bits) => self.float(bits, &expr.ty),
            Kind::Text(text) => Text::string(text),
            Kind::Bytes(bytes) => self.heap_items("byte", Text::bytes(bytes)),
            &Kind::Constant(id) => self.constant_name(id),
            Kind::Local(Local::RESULT) => Text::atom(&self.lang.result),
            &Kind::Local(id) => self.local(id),
            Kind::Member { record, case, index } => {
                let cast = self.lang.unions[record.ty.id()].as_ref();
                let cast = cast.map(|union| format!(".{}", union.casts[*case])).unwrap_or_default();
                self.expr(record).then(cast + &self.dot_member(record, *case, *index))
            }
            Kind::Index { items, index } => match self.element_field(items, index) {
                Some(field) => self.expr(items).then(field),
                None => self.element(items, index),
            },
            Kind::Len(items) => self.length(items),
            Kind::IsSome(option) => self.is_some(option, true),
            Kind::Contents(container) => self.contents(container),
            Kind::IsVariant { value, case } => self.is_variant(value, *case, true),
            Kind::Operator(Operator::Not(condition)) => self.opposite(condition),
            // A size saturates, so the largest `int` also stands for every size above it.
            Kind::Operator(Operator::Compare { left, op: Comparison::Gt, right })
                if **right == Expr::size(usize::MAX) =>
            {
                self.expr(left).binary("==", Text::atom("int.MaxValue"))
            }
            Kind::Operator(operator) => self.operator(operator),
            Kind::Cast(value) => self.cast(value, &expr.ty),
            Kind::Choose { condition, then, otherwise } => {
                self.conditional(self.expr(condition), self.arm(then), self.arm(otherwise))
            }
            Kind::Call { .. } | Kind::BeginPrefix { .. } | Kind::Read(_) => {
                self.operation(expr, None)
            }
            Kind::Builtin(builtin) => self.builtin(builtin),
            Kind::New(new) => self.construct(expr, new),
            Kind::Position => Text::atom(format!("{}.Position", self.cursor())),
        }
    }

    fn length(&self, items: &Expr) -> Text {
        let is_list = matches!(items.kind, Kind::Local(id) if self.lang.growing.contains(&id));
        self.expr(items).then(if is_list || matches!(items.ty, Ty::Map(..)) {
            ".Count"
        } else {
            ".Length"
        })
    }

    fn contents(&self, container: &Expr) -> Text {
        let value = self.expr(container);
        if let Ty::Option(inner) = &container.ty {
            value.then(if self.is_reference(inner) { "!" } else { "!.Value" })
        } else if self.is_box(&container.ty) {
            value.then(".Value")
        } else {
            value
        }
    }

    /// One side of a conditional. A small literal is cast, or the whole would become an `int`.
    fn arm(&self, value: &Expr) -> Text {
        match (&value.kind, &value.ty) {
            (Kind::Int { .. }, ty)
                if is_promoted(ty) || matches!(ty, Ty::Int(Int { signed: false, .. })) =>
            {
                self.expr(value).after(format!("({})", self.ty(ty)))
            }
            (Kind::New(New::Wrap(contents)), ty) if !self.is_box(ty) => self.arm(contents),
            _ => self.expr(value),
        }
    }

    fn cast(&self, value: &Expr, to: &Ty) -> Text {
        // Shifting a small integer makes an `int` of it, so it is cast before the shift.
        if let Kind::Operator(Operator::Bits { word, low, len }) = &value.kind {
            if is_promoted(&value.ty) {
                return self.expr(&word.clone().cast(to).bits(*low, *len));
            }
        }
        let (text, name) = (self.expr(value), self.ty(to));
        match (&value.ty, to) {
            (Ty::Int(Int { bytes: ..=2, signed: false }), Ty::Size) => text.after("(int)"),
            (Ty::Int(_), Ty::Size) => self.helpers.call("Wire.Values.ToSize", [text]),
            (from, _) if self.ty(from) == name => text,
            _ => text.after(format!("({name})")),
        }
    }

    /// The expression that tells which variant `value` is.
    pub fn discriminant(&self, value: &Expr) -> Text {
        match &self.lang.unions[value.ty.id()] {
            Some(union) => self.expr(value).then(format!(".{}", union.kind)),
            None => self.expr(value),
        }
    }

    /// Negates a condition, with `!=` where it would be spelled with `==`.
    fn opposite(&self, condition: &Expr) -> Text {
        if let Kind::IsSome(option) = &condition.kind {
            self.is_some(option, false)
        } else if let Kind::IsVariant { value, case } = &condition.kind {
            self.is_variant(value, *case, false)
        } else if let Kind::Builtin(Builtin::SameText { left, right }) = &condition.kind {
            self.binary(left, "!=", right)
        } else {
            self.not(condition)
        }
    }

    fn is_some(&self, option: &Expr, holds: bool) -> Text {
        self.expr(option).binary(equals(!holds), Text::atom("null"))
    }

    fn is_variant(&self, value: &Expr, case: usize, holds: bool) -> Text {
        let kind = Text::atom(self.variant_kind(value.ty.id(), case));
        self.discriminant(value).binary(equals(holds), kind)
    }
}
