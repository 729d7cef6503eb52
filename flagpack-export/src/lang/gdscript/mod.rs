//! Typed GDScript for Godot 4. Failures are recorded in the cursor, and values are inner classes.

mod api;
mod calls;
mod declare;
mod expr;

mod literal;
mod names;
mod refuse;
mod stmt;
mod types;

use std::collections::HashMap;

use crate::Error;
use crate::lower::Target;
use crate::plan::{Expr, Kind, Plan, Stmt, Ty};
use crate::print::{self, Blocks, Comment, Language, Naming, Style, Text};

/// A `u64` field is allowed. At run time, the reader refuses a value too large for an `int`.
pub const TARGET: Target = Target {
    name: "GDScript",
    holds: |int, _| int.bytes <= 8,
    word_bits: 64,
    loosely_typed: true,
    dialect: None,
};

const HELPERS: &str = include_str!("helpers.gd");
const SCALE: &str = include_str!("scale.gd");

const PREAMBLE: &str = r#"
# GDScript has no type for an option or an inner array, so those are checked and then cast.
@warning_ignore_start("incompatible_ternary", "return_value_discarded", "unsafe_cast")
# Names come from Rust, and may be those of a global function or of a class of this project.
@warning_ignore_start("shadowed_global_identifier")"#;

#[derive(Default)]
struct GdScript {
    /// The public and the private name of each type and variant.
    aliases: Vec<(String, String)>,
    /// The public name of each private one in `aliases`.
    public_names: HashMap<String, String>,
    /// By type and case, the class of a struct or a variant.
    classes: Vec<Vec<String>>,

    /// The current function's arrays that may have come from the user with no element type.
    untyped: Vec<usize>,
    /// In an arm of a switch: the enum, and the variable that holds it as the variant's class.
    downcast: Option<(Expr, String)>,
}

type Printer<'a> = print::Printer<'a, GdScript>;

impl Language for GdScript {
    const STYLE: Style = Style { indent: "\t", blocks: Blocks::Indented, comment: Comment::Hashes };
    const NAMING: Naming = names::NAMING;

    fn expr(printer: &Printer<'_>, expr: &Expr) -> Text {
        printer.spell(expr)
    }

    fn stmt(printer: &mut Printer<'_>, stmt: &Stmt) {
        printer.stmt(stmt);
    }
}

/// A member declared as `bool`, `float` or `PackedByteArray` can hold nothing that Rust cannot.
pub fn needs_check(value: &Expr) -> bool {
    let is_member = matches!(value.kind, Kind::Member { .. });
    !(is_member && matches!(value.ty, Ty::Bool | Ty::Float(8) | Ty::Bytes))
}

pub fn print(plan: &Plan) -> Result<String, Error> {
    refuse::unholdable(plan)?;
    let mut printer = Printer::new(plan, GdScript::default());
    let class = printer.name_extras();
    printer.code.verbatim(format!("class_name {class}\nextends RefCounted"));
    printer.code.docs(&[&print::banner(&plan.name)]);
    printer.code.verbatim(PREAMBLE);
    printer.enums();
    printer.constants();
    printer.classes();
    (0..plan.roots.len()).for_each(|id| printer.api(id));
    (0..plan.functions.len()).for_each(|id| printer.define(id));
    let body = printer.code.take();
    let helpers = if plan.scales.is_empty() { &[HELPERS][..] } else { &[HELPERS, SCALE] };
    let helpers = printer.helpers.select(&helpers.join("\n\n"));
    Ok([body, helpers].join("\n\n"))
}

impl Printer<'_> {
    /// Leaves the two blank lines that go before a class or a function.
    fn gap(&mut self) {
        self.code.verbatim("\n\n");
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn helpers_declare_what_they_need() {
        crate::print::assert_needs_are_declared(&[super::HELPERS, super::SCALE].join("\n"), "");
    }
}
