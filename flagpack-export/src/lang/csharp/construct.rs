//! Literals, and expressions that make a new value.

use super::Printer;
use crate::plan::{Expr, Kind, Ty};
use crate::print::{Text, join};

impl Printer<'_> {
    /// Whether it is what C# gives a field that nothing sets.
    pub fn is_zero(&self, value: &Expr) -> bool {
        match value.kind {
            Kind::Bool(false) | Kind::Int(_, 0) | Kind::Float(0) | Kind::None => true,
            Kind::Record(_) | Kind::Items | Kind::Fill if !self.is_reference(&value.ty) => {
                let is_first = match (&value.kind, &value.ty) {
                    (&Kind::Record(case), &Ty::Named(id))
                        if self.plan.types[id].is_plain_enum() =>
                    {
                        self.plan.types[id].cases[case].tag == 0
                    }
                    (kind, _) => !matches!(kind, Kind::Record(1..)),
                };
                is_first && value.args.iter().all(|part| self.is_zero(part))
            }
            _ => false,
        }
    }

    pub fn float(&self, literal: &Expr, bits: u64) -> Text {
        let (value, ty, is_single) =
            (literal.float(), self.ty(&literal.ty), literal.ty == Ty::Float(4));
        // The NaN of .NET has its sign bit set, and that of Rust has not.
        let converter = self.system_value("BitConverter");
        Text::atom(match value {
            f64::INFINITY => format!("{ty}.PositiveInfinity"),
            f64::NEG_INFINITY => format!("{ty}.NegativeInfinity"),
            _ if value.is_nan() && is_single => {
                format!("{converter}.Int32BitsToSingle({})", bits as u32 as i32)
            }
            _ if value.is_nan() => format!("{converter}.Int64BitsToDouble({})", bits as i64),
            _ if is_single => format!("{:?}f", value as f32),
            _ => format!("{value:?}"),
        })
    }

    /// `new T[] { items }`.
    pub fn heap_items(&self, element: &str, items: impl IntoIterator<Item = Text>) -> Text {
        Text::atom(match join(items, ", ") {
            items if items.is_empty() => {
                format!("{}.Empty<{element}>()", self.system_value("Array"))
            }
            items => format!("new {element}[] {{ {items} }}"),
        })
    }

    /// `new T[length]`. If `T` is an array, the length goes before its brackets.
    fn heap_blank(&self, element: &Ty, length: &Text) -> Text {
        let element = self.ty(element);
        let (head, brackets) = element.split_at(element.trim_end_matches("[]").len());
        Text::atom(format!("new {head}[{length}]{brackets}"))
    }

    /// Spells a constructor other than `Choose`.
    pub fn construct(&self, value: &Expr) -> Text {
        let (ty, on_heap) = (self.ty(&value.ty), self.is_reference(&value.ty));
        let arg = || self.expr(&value.args[0]);
        match value.kind {
            Kind::Record(case) => self.new_record(value, case),
            Kind::None => Text::atom("null"),
            Kind::Wrap if self.is_box(&value.ty) => Text::call(format!("new {ty}"), [arg()]),
            Kind::Wrap => arg(),
            Kind::Copy if value.ty == Ty::Text => arg(),
            Kind::Copy => arg().then(".AsSpan().ToArray()"),
            Kind::Items if on_heap => self.heap_items(&self.ty(value.ty.inner()), self.args(value)),
            Kind::Blank if on_heap => self.heap_blank(value.ty.inner(), &arg()),
            Kind::Fill if on_heap && self.is_zero(&value.args[0]) => {
                self.heap_blank(value.ty.inner(), &self.expr(&value.len()))
            }
            _ if value.kind == Kind::Blank || self.is_zero(value) => Text::call("default", [ty]),
            Kind::Items => self.inline_items(&self.ty(value.ty.inner()), &self.args(value)),
            Kind::Fill => self.fill(value),
            _ => unreachable!("{value:?} is not a constructor"),
        }
    }

    fn new_record(&self, value: &Expr, case: usize) -> Text {
        let (id, def) = (value.ty.id(), &self.plan.types[value.ty.id()]);
        let name = match self.ty(&value.ty) {
            _ if def.is_plain_enum() => return Text::atom(self.variant_kind(id, case)),
            name if def.is_enum => format!("new {name}.{}", self.names.variants[id][case]),
            name => format!("new {name}"),
        };
        Text::call(name, if self.is_zero(value) { Vec::new() } else { self.args(value) })
    }

    fn fill(&self, array: &Expr) -> Text {
        let (element, ty) = (&array.args[0], self.ty(&array.ty));
        let is_immutable = !self.is_loose(&element.ty) || matches!(element.kind, Kind::Text(_));
        if is_immutable && !self.is_reference(&array.ty) {
            return Text::call(format!("{ty}.Filled"), [self.expr(element)]);
        }
        let make = format!("{}.MakeArray<{}>", self.outer_value("Wire"), self.ty(&element.ty));
        let args = [self.expr(&array.len()).to_string(), format!("() => {}", self.expr(element))];
        let items = Text::call(make, args);
        if self.is_reference(&array.ty) { items } else { Text::call(format!("{ty}.From"), [items]) }
    }
}
