//! TypeScript: an ES2020 module. Failures are thrown, and values are plain objects.

mod api;
mod calls;
mod expr;
mod stmt;
mod types;

use crate::Error;
use crate::lower::Target;
use crate::plan::{Expr, Plan, Stmt};
use crate::print::{self, Blocks, Case, Comment, Language, Naming, Style, Text};

pub const TARGET: Target = Target {
    name: "TypeScript",
    holds: |_, _| true,
    word_bits: 128,
    loosely_typed: true,
    dialect: None,
};

const HELPERS: &str = include_str!("helpers.ts");

/// A keyword may name a property, so these are not in [`Naming::keywords`].
const GLOBALS: &str = "
    arguments await break case catch class const continue debugger default delete do else enum eval
    export exports extends false finally for function if implements import in instanceof interface
    let new null package private protected public require return static super switch this throw
    true try typeof undefined var void while with yield
    Array BigInt DataView Error Infinity Math NaN Number Object TextDecoder TextEncoder Uint8Array
    Checker Cursor DECODER ENCODER Encoded ErrorKind FlagpackError Frame Options Reader
    ReturnType Scale Taken Writer
    byteCount checker filled fits fromSteps isBigSet isBytes isSet sameBytes sameScaled sameSingle
    settle toSteps utf8";

#[derive(Default)]
struct TypeScript {
    /// For each derived struct, the function that makes one, and the value that it makes.
    makers: Vec<Option<(String, Expr)>>,
}

type Printer<'a> = print::Printer<'a, TypeScript>;

impl Language for TypeScript {
    const STYLE: Style = Style { indent: "  ", blocks: Blocks::SameLine, comment: Comment::Block };
    const NAMING: Naming = Naming {
        keywords: "",
        globals: GLOBALS,
        reserved_members: "",
        prefixed: false,
        types: Case::Pascal,
        variants: Case::Pascal,
        members: Case::Camel,
        functions: Case::Camel,
        constants: Case::Upper,
        locals: Case::Camel,
    };

    fn expr(printer: &Printer<'_>, expr: &Expr) -> Text {
        printer.spell(expr)
    }

    fn stmt(printer: &mut Printer<'_>, stmt: &Stmt) {
        printer.stmt(stmt);
    }
}

pub fn print(plan: &Plan) -> Result<String, Error> {
    let mut printer = Printer::new(plan, TypeScript::default());
    printer.name_extras();
    (0..plan.types.len()).for_each(|id| printer.declare(id));
    (0..plan.roots.len()).for_each(|id| printer.api(id));
    printer.constants();
    (0..plan.functions.len()).for_each(|id| printer.define(id));
    let body = printer.code.take();
    printer.code.docs(&[&print::banner(&plan.name)]);
    Ok([printer.code.take(), body, printer.helpers.select(HELPERS)].join("\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn helpers_declare_what_they_need() {
        crate::print::assert_needs_are_declared(super::HELPERS, "");
    }
}
