//! Literals, and expressions that make a new value.

use super::Printer;
use super::types::{is_array, native, unboxed};
use crate::plan::{Expr, Kind, New, Ty};
use crate::print::{Binding, Text, UsedHelpers, width};

/// Up to this many elements of a filled array are written out.
const SPELLED_OUT: usize = 8;

/// Godot reads a decimal exactly if it has no more digits than this.
const EXACT_DIGITS: usize = 15;

/// An array of the type `ty`, whose elements are each a new `item`.
#[derive(PartialEq)]
pub struct Fill {
    ty: String,
    item: Text,
    len: usize,
}

/// The `int` with these bits. A literal cannot have bit 63 set, so that case uses `~`.
pub fn bits(bits: u64) -> Text {
    Text::atom(match bits {
        ..10 => bits.to_string(),
        _ if bits >> 63 == 0 => format!("{bits:#x}"),
        _ => return self::bits(!bits).after("~"),
    })
}

/// `decimal`, if it has no exponent and Godot reads it exactly.
fn exact(decimal: String) -> Option<String> {
    let digits = decimal.chars().filter(char::is_ascii_digit).count();
    // Godot merges 0.0 and -0.0 into one constant per function, so -0.0 is never a literal.
    (digits <= EXACT_DIGITS && decimal.contains('.') && !decimal.contains('e') && decimal != "-0.0")
        .then_some(decimal)
}

/// The literal for `value`, if it has one.
pub fn decimal(value: f64) -> Option<String> {
    exact(format!("{value:?}"))
}

pub fn double(value: f64, helpers: &UsedHelpers) -> Text {
    match decimal(value) {
        Some(decimal) => Text::atom(decimal),
        None if value.is_infinite() => Text::atom(if value > 0.0 { "INF" } else { "-INF" }),
        None => helpers.call("_Floats.from_f64_bits", [bits(value.to_bits())]),
    }
}

pub fn single(value: f32, helpers: &UsedHelpers) -> Text {
    let rounds_back =
        |decimal: &String| decimal.parse().is_ok_and(|wide: f64| wide as f32 == value);
    if value.is_infinite() || decimal(value.into()).is_some() {
        return double(value.into(), helpers);
    }
    match exact(format!("{value:?}")).filter(rounds_back) {
        Some(decimal) => helpers.call("_Floats.to_f32", [Text::atom(decimal)]),
        None => helpers.call("_Floats.from_f32_bits", [bits(value.to_bits().into())]),
    }
}

impl Printer<'_> {
    /// An expression that goes in a variable or a parameter with a declared type. An array literal
    /// takes its element type from there, and needs no cast.
    pub fn declared(&self, expr: &Expr) -> Text {
        let Kind::New(new) = &expr.kind else { return self.expr(expr) };
        match new {
            New::Items(items) => Text::list("[", self.exprs(items), "]"),
            New::Blank { .. } => Text::atom("[]"),
            New::Fill { element, len } => self.fill(&expr.ty, element, *len),
            New::Wrap(contents) if is_array(&expr.ty) => self.declared(contents),
            New::Record { .. } | New::None | New::Wrap(_) | New::Map { .. } | New::Copy(_) => {
                self.expr(expr)
            }
        }
    }

    /// Spells a constructor of the type `ty`.
    pub fn construct(&self, ty: &Ty, new: &New) -> Text {
        match new {
            New::Record { case, members } => self.record(ty.id(), *case, members),
            New::None => Text::atom("null"),
            New::Wrap(contents) => self.expr(contents),
            New::Items(items) => self.typed(Text::list("[", self.exprs(items), "]"), ty),
            New::Fill { element, len } => self.typed(self.fill(ty, element, *len), ty),
            New::Blank { .. } => self.typed(Text::atom("[]"), ty),
            New::Map { keys, values } => {
                let value = |i| values.get(i).map_or(Text::atom("true"), |it| self.expr(it));
                let entries = keys
                    .iter()
                    .enumerate()
                    .map(|(i, key)| format!("{}: {}", self.expr(key), value(i)));
                Text::list("{", entries, "}")
            }
            New::Copy(text) if *ty == Ty::Text => self.expr(text),
            // An inner array from the user may have no element type, and this gives its copy one.
            New::Copy(items) if is_array(ty) && !self.is_typed(items) => {
                let element = format!("TYPE_{}", self.ty(ty.inner()).to_uppercase());
                Text::call("Array", [self.expr(items).as_ref(), &element, "&\"\"", "null"])
            }
            New::Copy(bytes) => self.expr(bytes).then(".duplicate()"),
        }
    }

    /// Casts a new array to `ty`, which gives it its element type.
    fn typed(&self, array: Text, ty: &Ty) -> Text {
        match self.ty(ty) {
            ty if ty == "Array" => array,
            ty => Text::new(Binding::Loose, format!("{array} as {ty}")),
        }
    }

    fn fill(&self, array: &Ty, element: &Expr, len: usize) -> Text {
        let item = self.expr(element);
        if len <= SPELLED_OUT && width(item.as_ref()) * len <= 10 * SPELLED_OUT {
            return Text::list("[", vec![item; len], "]");
        }
        let fill = Fill { ty: self.ty(array), item, len };
        let mut fills = self.lang.fills.borrow_mut();
        let index = fills.iter().position(|it| *it == fill).unwrap_or_else(|| {
            fills.push(fill);
            fills.len() - 1
        });
        Text::atom(format!("_Arrays.filled_{}()", index + 1))
    }

    /// Declares the functions that `fill` has called.
    pub fn fills(&mut self) {
        let fills = self.lang.fills.take();
        if fills.is_empty() {
            return;
        }
        self.gap();
        self.code.verbatim("# Arrays that are too long to write out.");
        self.code.open("class _Arrays");
        for (number, Fill { ty, item, len }) in (1..).zip(fills) {
            self.code.blank();
            self.code.open(format!("static func filled_{number}() -> {ty}"));
            self.code.line(format!("var items: {ty} = []"));
            self.code.line(format!("for _i: int in {len}:\n\titems.append({item})"));
            self.code.line("return items");
            self.code.close();
        }
        self.code.close();
    }

    pub fn variant(&self, ty: usize, case: usize) -> String {
        format!("{}.{}", self.names.types[ty], self.names.variants[ty][case])
    }

    fn record(&self, id: usize, case: usize, values: &[Expr]) -> Text {
        let def = &self.plan.types[id];
        if def.is_plain_enum() {
            return Text::atom(self.variant(id, case));
        } else if let Some(name) = native(def) {
            return Text::call(name, self.exprs(values));
        }
        let mut members = def.cases[case].members.iter().zip(values);
        let is_initial =
            members.all(|(member, arg)| self.plan.initial_member(member).as_ref() == Some(arg));
        let args = values.iter().filter(|_| !is_initial).map(|arg| self.declared(arg));
        Text::call(format!("{}.new", self.lang.classes[id][case]), args)
    }

    /// The cheapest value of the type, for a result or a variable that will not be used.
    pub fn placeholder(&self, ty: &Ty) -> String {
        let initial = self.plan.initial(unboxed(ty)).filter(|_| !self.is_object(ty));
        initial.map_or_else(|| "null".to_owned(), |value| self.declared(&value).to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_is_a_decimal_only_where_godot_reads_it_exactly() {
        let helpers = UsedHelpers::default();
        let double = |value| double(value, &helpers).unbroken();
        let single = |value| single(value, &helpers).unbroken();
        assert_eq!(double(-1.40625), "-1.40625");
        assert_eq!(double(0.1 + 0.2), "_Floats.from_f64_bits(0x3fd3333333333334)");
        assert_eq!(double(-0.0), "_Floats.from_f64_bits(~0x7fffffffffffffff)");
        assert_eq!(single(0.5), "0.5");
        assert_eq!(single(0.1), "_Floats.to_f32(0.1)");
        assert_eq!(single(f32::NAN), "_Floats.from_f32_bits(0x7fc00000)");
    }
}
