//! TypeScript: an ES2020 module. Failures are thrown, and values are plain objects.

mod api;
mod calls;
mod checks;
mod expr;
mod memory;
mod names;
mod replica;
mod sites;
mod state;
mod stmt;
mod types;
mod varints;

use std::collections::HashSet;

use self::names::Extras;
use crate::Error;
use crate::lower::Target;
use crate::plan::{Dialect, Expr, FunctionRole, KeyClass, Plan, Stmt};
use crate::print::{self, Blocks, Case, Comment, Language, Naming, Style, Text};

pub const TARGET: Target = Target {
    name: "TypeScript",
    holds: |_, _| true,
    word_bits: 128,
    loosely_typed: true,
    dialect: Dialect {
        nests_reads: true,
        nests_calls: true,
        writes_can_fail: true,
        narrows_varint_words: true,
        map_keys: &[KeyClass::Primitive],
        // It is faster, but a reader is the function that people study, so that stays short.
        unrolls: |it| {
            it.rounds <= 4
                || it.rounds <= 8 && (it.role != FunctionRole::Read || it.statements == 1)
        },
        footprint: memory::footprint_in_v8,
        ..Dialect::PLAIN
    },
};

const HELPERS: [&str; 7] = [
    include_str!("helpers/public.ts"),
    include_str!("helpers/cursor.ts"),
    include_str!("helpers/reader.ts"),
    include_str!("helpers/writer.ts"),
    include_str!("helpers/values.ts"),
    include_str!("helpers/scale.ts"),
    include_str!("helpers/rotation.ts"),
];

/// The sender and the receiver, for a file that has a state.
const SYNC_HELPERS: &str = include_str!("helpers/sync.ts");

const REPLICA_HELPERS: &str = include_str!("helpers/replica.ts");

#[derive(Default)]
struct TypeScript {
    /// For each derived struct, the function that makes one, and the value that it makes.
    makers: Vec<Option<(String, Expr)>>,
    extras: Extras,
    /// The 64-bit locals of the current function that are held in a `number`.
    small_locals: HashSet<usize>,
}

type Printer<'a> = print::Printer<'a, TypeScript>;

impl Language for TypeScript {
    const STYLE: Style = Style { indent: "  ", blocks: Blocks::SameLine, comment: Comment::Block };
    const NAMING: Naming = Naming {
        keywords: "",
        globals: names::GLOBALS,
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
    (0..plan.bitflags.len()).for_each(|id| printer.bitflags(id));
    (0..plan.types.len()).for_each(|id| printer.declare(id));
    (0..plan.roots.len()).for_each(|id| printer.api(id));
    printer.constants();
    printer.state_codecs();
    (0..plan.functions.len()).for_each(|id| printer.define(id));
    let body = printer.code.take();
    printer.code.docs(&[&print::banner(&plan.name)]);
    let source = helper_source(
        plan.roots.iter().any(|root| root.state.is_some()),
        plan.roots.iter().any(|root| root.replica.is_some()),
    );
    let helpers = printer.lang.extras.rename_helper_types(&printer.helpers.select(&source));
    Ok([printer.code.take(), body, helpers].join("\n"))
}

fn helper_source(has_state: bool, has_replica: bool) -> String {
    print::join(
        HELPERS
            .into_iter()
            .chain(has_state.then_some(SYNC_HELPERS))
            .chain(has_replica.then_some(REPLICA_HELPERS)),
        "\n",
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn helpers_declare_what_they_need() {
        crate::print::assert_needs_are_declared(&super::helper_source(true, true), "");
    }
}
