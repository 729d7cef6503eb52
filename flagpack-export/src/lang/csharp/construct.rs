//! Literals and constructors.

use super::Printer;
use crate::plan::{Expr, Kind, New, Ty, float_value};
use crate::print::Text;

impl Printer<'_> {
    /// Whether it is the value that C# gives a field which nothing sets.
    pub fn is_zero(&self, value: &Expr) -> bool {
        let Kind::New(new) = &value.kind else { return value.is_zero_scalar() };
        let is_inline = || !self.is_reference(&value.ty);
        match new {
            New::None => true,
            New::Record { case, members } => {
                let def = &self.plan.types[value.ty.id()];
                let is_first =
                    if def.is_plain_enum() { def.cases[*case].tag == 0 } else { *case == 0 };
                is_inline() && is_first && members.iter().all(|member| self.is_zero(member))
            }
            New::Items(items) => is_inline() && items.iter().all(|item| self.is_zero(item)),
            New::Fill { element, .. } => is_inline() && self.is_zero(element),
            New::Wrap(_) | New::Blank { .. } | New::Map { .. } | New::Copy(_) => false,
        }
    }

    pub fn float(&self, bits: u64, ty: &Ty) -> Text {
        let (value, name, is_single) = (float_value(bits, ty), self.ty(ty), *ty == Ty::Float(4));
        // A NaN is given by its bits, because `float.NaN` has the sign bit set and Rust's has not.
        let from_bits = |method: &str, bits: i64| {
            Text::atom("global::System.BitConverter").method(method, [bits])
        };
        match value {
            f64::INFINITY => Text::atom(format!("{name}.PositiveInfinity")),
            f64::NEG_INFINITY => Text::atom(format!("{name}.NegativeInfinity")),
            _ if value.is_nan() && is_single => {
                from_bits("Int32BitsToSingle", (bits as i32).into())
            }
            _ if value.is_nan() => from_bits("Int64BitsToDouble", bits as i64),
            _ if is_single => Text::atom(format!("{:?}f", value as f32)),
            _ => Text::atom(format!("{value:?}")),
        }
    }

    /// `new T[] { items }`.
    pub fn heap_items(&self, element: &str, items: Vec<Text>) -> Text {
        if items.is_empty() {
            return Text::atom(format!("global::System.Array.Empty<{element}>()"));
        }
        Text::atom(format!("new {element}[] {}", Text::list("{ ", items, " }")))
    }

    /// `new T[length]`. If `T` is an array, the length goes before its brackets.
    fn heap_blank(&self, element: &Ty, length: &Text) -> Text {
        let (innermost, rank) = self.jagged(element);
        Text::atom(format!("new {innermost}[{length}]{}", "[]".repeat(rank)))
    }

    /// The C# type inside any heap arrays, and how many of those are around it.
    fn jagged(&self, ty: &Ty) -> (String, usize) {
        match (ty, self.is_reference(ty)) {
            (Ty::Bytes, _) => ("byte".to_owned(), 1),
            (Ty::Boxed(inner), true) => self.jagged(inner),
            (Ty::Array(element, _) | Ty::List(element), true) => {
                let (innermost, rank) = self.jagged(element);
                (innermost, rank + 1)
            }
            _ => (self.ty(ty), 0),
        }
    }

    /// Spells `value`, whose kind is the constructor `new`.
    pub fn construct(&self, value: &Expr, new: &New) -> Text {
        let (ty, on_heap) = (self.ty(&value.ty), self.is_reference(&value.ty));
        let default = || Text::call("default", [&ty]);
        match new {
            New::Record { case, members } => self.new_record(value, *case, members),
            New::None => Text::atom("null"),
            New::Wrap(contents) if self.is_box(&value.ty) => {
                Text::call(format!("new {ty}"), [self.expr(contents)])
            }
            New::Wrap(contents) => self.expr(contents),
            New::Map { keys, .. } if keys.is_empty() => Text::atom(format!("new {ty}()")),
            New::Map { keys, values } => {
                let entries = keys.iter().enumerate().map(|(i, key)| match values.get(i) {
                    Some(value) => format!("[{}] = {}", self.expr(key), self.expr(value)),
                    None => self.expr(key).into(),
                });
                Text::atom(format!("new {ty} {}", Text::list("{ ", entries, " }")))
            }
            New::Copy(text) if text.ty == Ty::Text => self.expr(text),
            New::Copy(bytes) => self.expr(bytes).then(".AsSpan().ToArray()"),
            New::Blank { len } if on_heap => self.heap_blank(value.ty.inner(), &self.expr(len)),
            New::Blank { .. } => default(),
            New::Items(_) | New::Fill { .. } if self.is_zero(value) => default(),
            New::Items(items) if on_heap => {
                self.heap_items(&self.ty(value.ty.inner()), self.exprs(items))
            }
            New::Items(items) => self.inline_items(&self.ty(value.ty.inner()), &self.exprs(items)),
            New::Fill { element, len } if on_heap && self.is_zero(element) => {
                self.heap_blank(&element.ty, &Text::number(len))
            }
            New::Fill { element, len } => self.fill(&value.ty, element, *len),
        }
    }

    fn new_record(&self, value: &Expr, case: usize, members: &[Expr]) -> Text {
        let (id, def) = (value.ty.id(), &self.plan.types[value.ty.id()]);
        let name = match self.ty(&value.ty) {
            _ if def.is_plain_enum() => return Text::atom(self.variant_kind(id, case)),
            name if def.is_enum => format!("new {name}.{}", self.names.variants[id][case]),
            name => format!("new {name}"),
        };
        Text::call(name, if self.is_zero(value) { Vec::new() } else { self.exprs(members) })
    }

    fn fill(&self, array: &Ty, element: &Expr, len: usize) -> Text {
        let (ty, on_heap) = (self.ty(array), self.is_reference(array));
        let can_share = !self.holds_reference(&element.ty) || matches!(element.kind, Kind::Text(_));
        if can_share && !on_heap {
            return Text::call(format!("{ty}.Filled"), [self.expr(element)]);
        }
        self.helpers.add("MakeArray");
        let make =
            format!("{}.Values.MakeArray<{}>", self.outer_value("Wire"), self.ty(&element.ty));
        let items = Text::call(make, [Text::number(len), self.expr(element).lambda("() => ")]);
        if on_heap { items } else { Text::call(format!("{ty}.From"), [items]) }
    }
}
