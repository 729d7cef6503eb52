//! Expressions.

use flagpack::schema::Comparison;

use super::types::is_array;
use super::{Printer, Use, literal};
use crate::plan::{Builtin, Expr, FunctionRole, Kind, Operator, Read, Ty};
use crate::print::{Binding, Text};

pub fn cast(value: &Text, ty: &str) -> Text {
    Text::new(Binding::Loose, format!("{} as {ty}", value.at_least(Binding::Tight)))
}

fn equals(holds: bool) -> &'static str {
    if holds { "==" } else { "!=" }
}

impl Printer<'_> {
    pub fn spell(&self, expr: &Expr) -> Text {
        match &expr.kind {
            Kind::Bool(value) => Text::atom(value.to_string()),
            &Kind::Int { negative, magnitude } => Text::integer(negative, magnitude),
            &Kind::Mask(bits) => literal::bits(bits as u64),
            &Kind::Float(bits) if expr.ty == Ty::Float(4) => {
                literal::single(f32::from_bits(bits as u32), &self.helpers)
            }
            &Kind::Float(bits) => literal::double(f64::from_bits(bits), &self.helpers),
            Kind::Text(text) => Text::string(text),
            Kind::Bytes(bytes) => {
                let items = (!bytes.is_empty()).then(|| Text::list("[", Text::bytes(bytes), "]"));
                Text::call("PackedByteArray", items)
            }
            &Kind::Constant(id) => {
                self.note(Use::Constant(id));
                self.constant_name(id)
            }
            &Kind::Local(id) => {
                self.note(Use::Local(self.lang.function, id));
                self.local(id)
            }
            Kind::Member { record, case, index } => {
                self.as_case(record, *case).then(self.dot_member(record, *case, *index))
            }
            Kind::Index { .. } | Kind::Contents(_) if self.needs_cast(expr) => {
                cast(&self.uncast(expr), &self.outer_ty(&expr.ty))
            }
            Kind::Index { items, index } => self.element(items, index),
            Kind::Contents(container) => self.expr(container),
            Kind::Len(items) => self.expr(items).then(".size()"),
            Kind::IsSome(option) => self.is_some(option, true),
            Kind::IsVariant { value, case } => self.is_variant(value, *case, true),
            Kind::Operator(Operator::Not(condition)) => self.opposite(condition),
            // No `int` reaches such a bound, and there is no literal for it.
            Kind::Operator(Operator::Compare { op, right, .. })
                if matches!(
                    right.kind,
                    Kind::Int { negative: false, magnitude } if magnitude >> 63 != 0
                ) =>
            {
                Text::atom(
                    matches!(op, Comparison::Ne | Comparison::Lt | Comparison::Le).to_string(),
                )
            }
            Kind::Read(Read::ByteAt { position }) => self.var("bytes").at(&self.expr(position)),
            Kind::Operator(operator) => self.operator(operator),
            Kind::Cast(value) if expr.ty == Ty::Float(4) => {
                self.helpers.call("_Floats.to_f32", [self.expr(value)])
            }
            Kind::Cast(value) => self.expr(value),
            Kind::Choose { condition, then, otherwise } => {
                self.conditional(self.expr(condition), self.expr(then), self.expr(otherwise))
            }
            Kind::Call { function, args }
                if self.plan.functions[*function].role == FunctionRole::Validate =>
            {
                self.call(*function, args.iter().map(|arg| self.uncast(arg)))
            }
            Kind::Call { function, args } => self.call(*function, self.exprs(args)),
            Kind::Builtin(builtin) => self.builtin(builtin),
            Kind::New(new) => self.construct(&expr.ty, new),
            Kind::Position if self.is_reading() => self.var("at"),
            Kind::Position => self.size(),
            Kind::Read(Read::IsStrict) => {
                // `strict` is a copy of the reader's.
                self.var("reader");
                self.var("strict")
            }
            Kind::Read(Read::Remaining) => self.remaining(),
            Kind::Read(Read::HasContext) => self.context().binary("is", Text::atom("int")),
            Kind::Read(Read::Context) => cast(&self.context(), "int"),
            Kind::Read(_) | Kind::BeginPrefix { .. } => unreachable!("it is a statement's value"),
        }
    }

    /// The caller's `context`, which may be anything.
    fn context(&self) -> Text {
        if self.is_reading() { self.var("reader").then("._context") } else { self.var("_context") }
    }

    fn builtin(&self, builtin: &Builtin) -> Text {
        match builtin {
            Builtin::Utf8(text) => self.expr(text).then(".to_utf8_buffer()"),
            Builtin::HasNul(bytes) => self.expr(bytes).then(".has(0)"),
            Builtin::SameText { left, right } | Builtin::SameBytes { left, right } => {
                self.binary(left, "==", right)
            }
            Builtin::SameFloat { left, right } => {
                let name =
                    if left.ty == Ty::Float(4) { "_Floats.same_f32" } else { "_Floats.same_f64" };
                self.helpers.call(name, self.exprs([left, right]))
            }
            Builtin::SameScaled { left, right, scale } => {
                self.same_scaled(left, right, *scale, true)
            }
            Builtin::Quantize { value, scale } => {
                self.scale_method(*scale, "settle", [self.expr(value)])
            }
            Builtin::CanScale { value, scale } => {
                self.scale_method(*scale, "can_write", [self.expr(value)])
            }
            Builtin::ToSteps { value, scale } => {
                self.scale_method(*scale, "written_as", [self.expr(value)])
            }
            Builtin::FromSteps { steps, scale } => {
                self.scale_method(*scale, "value_of", [self.expr(steps)])
            }
            Builtin::OrderText { left, right } => {
                self.expr(left).method("casecmp_to", [self.expr(right)])
            }
            Builtin::OrderBytes { left, right } => {
                self.helpers.call("_Values.order_bytes", self.exprs([left, right]))
            }
            Builtin::Listed(whole) => {
                self.expr(whole).then(if is_array(&whole.ty) { ".duplicate()" } else { ".keys()" })
            }
            &Builtin::Wrapped { ref left, subtracts, ref right, bits, int } => {
                let all = if right.is_zero_scalar() {
                    self.expr(left)
                } else {
                    self.binary(left, if subtracts { "-" } else { "+" }, right)
                };
                match bits {
                    64 => all,
                    _ if int.signed => {
                        self.helpers.call("_Values.signed_bits", [all, Text::number(bits)])
                    }
                    _ => all.binary("&", literal::bits((1 << bits) - 1)),
                }
            }
            Builtin::PackRotation { parts, bits } => self.helpers.call(
                "_Rotations.pack_rotation",
                [
                    Text::call("PackedFloat32Array", [Text::list("[", self.exprs(parts), "]")]),
                    Text::number(bits),
                ],
            ),
            Builtin::IsRotation { packed, bits } => {
                self.helpers.call("_Rotations.is_rotation", [self.expr(packed), Text::number(bits)])
            }
            Builtin::RotationPart { packed, bits, index } => self.helpers.call(
                "_Rotations.rotation_part",
                [self.expr(packed), Text::number(bits), Text::number(index)],
            ),
            Builtin::Sum { left, right } => {
                self.helpers.call("_Values.sum", self.exprs([left, right]))
            }
            Builtin::Product { left, right } => {
                self.helpers.call("_Values.product", self.exprs([left, right]))
            }
        }
    }

    /// The expression without its own cast, for a value that may not have its declared type.
    pub fn uncast(&self, expr: &Expr) -> Text {
        if let Kind::Index { items, index } = &expr.kind {
            self.element(items, index)
        } else if let Kind::Contents(container) = &expr.kind {
            self.uncast(container)
        } else {
            self.expr(expr)
        }
    }

    /// A struct as it is, or an enum as the class of the variant that it is known to be.
    fn as_case(&self, value: &Expr, case: usize) -> Text {
        let id = value.ty.id();
        match &self.lang.downcast {
            Some((original, name)) if original == value => Text::atom(name),
            _ if self.plan.types[id].is_enum => {
                cast(&self.expr(value), &self.lang.classes[id][case])
            }
            _ => self.expr(value),
        }
    }

    /// Negates a condition, with `!=` or `is not` where it would be spelled with `==` or `is`.
    fn opposite(&self, condition: &Expr) -> Text {
        if let Kind::IsSome(option) = &condition.kind {
            self.is_some(option, false)
        } else if let Kind::IsVariant { value, case } = &condition.kind {
            self.is_variant(value, *case, false)
        } else if let Kind::Builtin(
            Builtin::SameText { left, right } | Builtin::SameBytes { left, right },
        ) = &condition.kind
        {
            self.binary(left, "!=", right)
        } else if let Kind::Builtin(Builtin::SameScaled { left, right, scale }) = &condition.kind {
            self.same_scaled(left, right, *scale, false)
        } else {
            self.not(condition)
        }
    }

    fn is_some(&self, option: &Expr, holds: bool) -> Text {
        self.uncast(option).binary(equals(!holds), Text::atom("null"))
    }

    fn is_variant(&self, value: &Expr, case: usize, holds: bool) -> Text {
        let id = value.ty.id();
        if self.is_object(&value.ty) {
            let class = Text::atom(&self.lang.classes[id][case]);
            self.expr(value).binary(if holds { "is" } else { "is not" }, class)
        } else {
            self.expr(value).binary(equals(holds), Text::atom(self.variant(id, case)))
        }
    }
}
