//! Literals, and expressions that make a new value.

use super::Printer;
use super::types::{is_array, native, unboxed};
use crate::plan::{Expr, Kind, Ty};
use crate::print::{Binding, Text, join};

/// Up to this many elements of a filled array are written out.
const SPELLED_OUT: usize = 8;

/// Godot reads a decimal exactly if it has no more digits than this.
const EXACT_DIGITS: usize = 15;

/// The `int` with these bits. A literal cannot have the top one.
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
    // A function keeps one constant for both zeros, whichever comes first.
    (digits <= EXACT_DIGITS && decimal.contains('.') && !decimal.contains('e') && decimal != "-0.0")
        .then_some(decimal)
}

pub fn double(value: f64) -> Text {
    match exact(format!("{value:?}")) {
        Some(decimal) => Text::atom(decimal),
        None if value.is_infinite() => Text::atom(if value > 0.0 { "INF" } else { "-INF" }),
        None => Text::call("_Floats.from_f64_bits", [bits(value.to_bits())]),
    }
}

pub fn single(value: f32) -> Text {
    let rounds_back =
        |decimal: &String| decimal.parse().is_ok_and(|wide: f64| wide as f32 == value);
    if value.is_infinite() || exact(format!("{:?}", f64::from(value))).is_some() {
        return double(value.into());
    }
    match exact(format!("{value:?}")).filter(rounds_back) {
        Some(decimal) => Text::call("_Floats.to_f32", [decimal]),
        None => Text::call("_Floats.from_f32_bits", [bits(value.to_bits().into())]),
    }
}

impl Printer<'_> {
    /// An expression in a place that is declared with its type, which an array literal then takes.
    pub fn declared(&self, expr: &Expr) -> Text {
        match expr.kind {
            Kind::Items | Kind::Blank => Text::atom(format!("[{}]", join(self.items(expr), ", "))),
            Kind::Fill => self.fill(expr),
            Kind::Wrap if is_array(&expr.ty) => self.declared(&expr.args[0]),
            _ => self.expr(expr),
        }
    }

    fn items(&self, array: &Expr) -> Vec<Text> {
        if array.kind == Kind::Items { self.args(array) } else { Vec::new() }
    }

    /// A new array, with its element type wherever it is put.
    pub fn array(&self, array: &Expr) -> Text {
        self.typed(self.declared(array), &array.ty)
    }

    fn typed(&self, array: Text, ty: &Ty) -> Text {
        match self.ty(ty) {
            ty if ty == "Array" => array,
            ty => Text::new(Binding::Loose, format!("{array} as {ty}")),
        }
    }

    fn fill(&self, array: &Expr) -> Text {
        let Ty::Array(ty, len) = &array.ty else { unreachable!("only an array is filled") };
        let element = self.expr(&array.args[0]).to_string();
        if *len <= SPELLED_OUT && element.len() * len <= 10 * SPELLED_OUT {
            return Text::atom(format!("[{}]", vec![element; *len].join(", ")));
        }
        let make = format!("func() -> {}: return {element}", self.outer_ty(ty));
        let empty = self.typed(Text::atom("[]"), &array.ty);
        Text::call("_Values.filled", [empty.to_string(), len.to_string(), make])
    }

    pub fn variant(&self, ty: usize, case: usize) -> String {
        format!("{}.{}", self.names.types[ty], self.names.variants[ty][case])
    }

    pub fn record(&self, record: &Expr, case: usize) -> Text {
        let (id, def) = (record.ty.id(), &self.plan.types[record.ty.id()]);
        if def.is_plain_enum() {
            return Text::atom(self.variant(id, case));
        } else if let Some((name, _)) = native(def) {
            return Text::call(name, self.args(record));
        }
        let mut members = def.cases[case].members.iter().zip(&record.args);
        let is_initial =
            members.all(|(member, arg)| self.plan.initial_member(member).as_ref() == Some(arg));
        let args = record.args.iter().filter(|_| !is_initial).map(|arg| self.declared(arg));
        Text::call(format!("{}.new", self.lang.classes[id][case]), args)
    }

    /// The cheapest value of the type, for where none is needed.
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
        assert_eq!(double(-1.40625).to_string(), "-1.40625");
        assert_eq!(double(0.1 + 0.2).to_string(), "_Floats.from_f64_bits(0x3fd3333333333334)");
        assert_eq!(double(-0.0).to_string(), "_Floats.from_f64_bits(~0x7fffffffffffffff)");
        assert_eq!(single(0.5).to_string(), "0.5");
        assert_eq!(single(0.1).to_string(), "_Floats.to_f32(0.1)");
        assert_eq!(single(f32::NAN).to_string(), "_Floats.from_f32_bits(0x7fc00000)");
    }
}
