//! Typed GDScript for Godot 4. Values are inner classes.
//!
//! In Godot a call costs as much as ten operators, and a new object as much as five calls. So
//! numbers, checks and scales are written in place, and there is no cursor object:
//!
//! | Function | Takes first | Reports a failure by |
//! |---|---|---|
//! | reader | the `Decoded` that the user will get, the bytes, and the position and end in them | setting `reader.error` |
//! | writer | the bytes to append to | returning the error, and otherwise null |
//! | validator | | the same |

mod api;
mod arrays;
mod check;
mod declare;
mod expr;
mod fail;
mod flow;
mod function;
mod layout;
mod literal;
mod locals;
mod memory;
mod names;
mod read;
mod refuse;
mod replica;
mod scale;
mod stmt;
mod sync;
mod types;
mod write;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

pub use self::check::needs_check;
use self::flow::Flow;
use self::function::Temporary;
use self::literal::Fill;
use crate::Error;
use crate::lower::Target;
use crate::plan::{Dialect, Expr, KeyClass, Plan, Stmt};
use crate::print::{self, Blocks, Comment, Language, Naming, Style, Text};

/// A `u64` field is allowed. At run time, the reader refuses a value too large for an `int`.
pub const TARGET: Target = Target {
    name: "GDScript",
    holds: |int, _| int.bytes <= 8,
    word_bits: 64,
    loosely_typed: true,
    dialect: Dialect {
        wide_reads_can_fail: true,
        map_keys: &[KeyClass::Primitive, KeyClass::IntVector],
        footprint: memory::footprint,
        ..Dialect::PLAIN
    },
};

const HELPERS: [&str; 9] = [
    include_str!("helpers/common.gd"),
    include_str!("helpers/sync.gd"),
    include_str!("helpers/replica.gd"),
    include_str!("helpers/read.gd"),
    include_str!("helpers/write.gd"),
    include_str!("helpers/check.gd"),
    include_str!("helpers/scale.gd"),
    include_str!("helpers/rotation.gd"),
    include_str!("helpers/values.gd"),
];

const LINT_EXEMPTIONS: &str = "\
# The names, the comments and the number of types and fields all come from Rust.
# gdlint: disable=class-name, class-variable-name, constant-name, enum-name, enum-element-name
# gdlint: disable=function-name, function-argument-name, function-variable-name
# gdlint: disable=function-arguments-number, max-file-lines, max-line-length, max-public-methods";

const PREAMBLE: &str = r#"
# GDScript has no type for an option or an inner array, so those are checked and then cast.
@warning_ignore_start("incompatible_ternary", "return_value_discarded", "unsafe_cast")
# A position is divided only where it is meant to round down.
@warning_ignore_start("integer_division")
# Names come from Rust, and may be those of a global function or of a class of this project.
@warning_ignore_start("shadowed_global_identifier")"#;

#[derive(Default)]
struct GdScript {
    /// The `class_name` of the file.
    script: String,
    /// The public and the private name of each class and enum.
    aliases: Vec<(String, String)>,
    /// The public name of each private one in `aliases`.
    public_names: HashMap<String, String>,
    /// By type and case, the class of a struct or a variant.
    classes: Vec<Vec<String>>,
    /// By root, the class that its decoders return.
    results: Vec<String>,
    /// The enum of each of `Plan::bitflags`.
    bitflags: Vec<String>,
    /// The lines that declare the constants of the roots, which go at the top of the file.
    public_constants: Vec<String>,
    flow: Flow,
    fills: RefCell<Vec<Fill>>,
    /// What the code so far mentions. GDScript warns of a variable that is never used.
    uses: RefCell<HashSet<Use>>,

    /// The index of the current function.
    function: usize,
    /// The current function's arrays that may have come from the user with no element type.
    untyped: Vec<usize>,
    /// The current function's variables that are not in the plan.
    temporaries: Vec<Temporary>,
    /// In an arm of a switch: the enum, and the variable that holds it as the variant's class.
    downcast: Option<(Expr, String)>,
}

/// Something that is declared only if it is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    /// A function, and one of its locals in the plan.
    Local(usize, usize),
    /// A function, and a variable that this back end adds to it, such as `at`.
    Variable(usize, &'static str),
    Constant(usize),
    Scale(usize),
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

pub fn print(mut plan: Plan) -> Result<String, Error> {
    refuse::unholdable(&plan)?;
    arrays::handle_whole(&mut plan);
    locals::rearrange(&mut plan);
    let plan = &plan;
    let mut printer = Printer::new(plan, GdScript { flow: Flow::of(plan), ..GdScript::default() });
    printer.name_extras();
    // The file is printed from the bottom up, since the top declares only what the rest uses.
    let functions: Vec<_> = (0..plan.functions.len()).map(|id| printer.define(id)).collect();
    let declarations = printer.section(|printer| {
        printer.classes();
        (0..plan.roots.len()).for_each(|id| printer.api(id));
    });
    let top = printer.section(|printer| {
        printer.code.verbatim(LINT_EXEMPTIONS);
        printer.code.verbatim(format!("class_name {}\nextends RefCounted", printer.lang.script));
        printer.code.docs(&[&print::banner(&plan.name)]);
        printer.code.verbatim(PREAMBLE);
        printer.enums();
        printer.constants();
    });
    let fills = printer.section(Printer::fills);
    let helpers = printer.helpers.select(&HELPERS.join("\n\n"));
    // A class whose first helper is left out would start with a blank line.
    let helpers = helpers.replace(":\n\n", ":\n");
    Ok(layout::break_long_lines(&[top, declarations, functions.concat(), fills].concat())
        + "\n\n"
        + &helpers)
}

impl Printer<'_> {
    /// Leaves the two blank lines that go before a class or a function.
    fn gap(&mut self) {
        self.code.verbatim("\n\n");
    }

    /// The text that `print` adds.
    fn section(&mut self, print: impl FnOnce(&mut Self)) -> String {
        print(self);
        self.code.take()
    }

    fn note(&self, what: Use) {
        self.lang.uses.borrow_mut().insert(what);
    }

    fn is_used(&self, what: Use) -> bool {
        self.lang.uses.borrow().contains(&what)
    }

    /// One of the variables that this back end adds to the current function.
    fn var(&self, name: &'static str) -> Text {
        self.note(Use::Variable(self.lang.function, name));
        Text::atom(name)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn helpers_declare_what_they_need() {
        crate::print::assert_needs_are_declared(&super::HELPERS.join("\n"), "");
    }
}
