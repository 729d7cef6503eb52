//! C: one C99 header that is also C++. Failures are recorded in the cursor, and decoded values
//! are built in place.

mod api;
mod calls;
mod constant;
mod declare;
mod expr;
mod function;
mod helpers;

mod literal;
mod place;
mod reserved;
mod stmt;
mod store;
mod types;

use std::collections::BTreeMap;

use self::function::Locals;
use self::types::Types;
use crate::Error;
use crate::lower::Target;
use crate::plan::{Expr, Plan, Stmt};
use crate::print::{self, Blocks, Case, Comment, Language, Naming, Style, Text};

pub const TARGET: Target = Target {
    name: "C",
    holds: |int, _| int.bytes <= 8,
    word_bits: 64,
    loosely_typed: false,
    dialect: None,
};

const DIVIDER: &str = "/* The rest is the implementation. Use only what is declared above. */\n";

#[derive(Default)]
struct C {
    types: Types,
    /// The name of each helper in this file, by its name in the helpers' source.
    helper_names: BTreeMap<&'static str, String>,
    /// The definitions of static data, each after those that it points to.
    statics: Vec<String>,
    /// Whether one of those has an infinity or a NaN, and so needs `math.h`.
    needs_math: bool,
    locals: Locals,
}

type Printer<'a> = print::Printer<'a, C>;

impl Language for C {
    const STYLE: Style =
        Style { indent: "    ", blocks: Blocks::SameLine, comment: Comment::Block };
    const NAMING: Naming = Naming {
        keywords: reserved::KEYWORDS,
        globals: reserved::GLOBALS,
        reserved_members: "",
        prefixed: true,
        types: Case::Pascal,
        variants: Case::Upper,
        members: Case::Snake,
        functions: Case::Snake,
        constants: Case::Upper,
        locals: Case::Snake,
    };

    fn expr(printer: &Printer<'_>, expr: &Expr) -> Text {
        printer.spell(expr)
    }

    fn stmt(printer: &mut Printer<'_>, stmt: &Stmt) {
        printer.stmt(stmt);
    }

    /// A branch that leaves the function may close path segments that stay open on the others.
    fn branch(printer: &mut Printer<'_>, body: &[Stmt]) {
        let open = printer.lang.locals.open_segments;
        printer.stmts(body);
        printer.lang.locals.open_segments = open;
    }
}

pub fn print(plan: &Plan) -> Result<String, Error> {
    if !plan.name.contains(char::is_alphanumeric) {
        let reason = "C has no namespaces, so the export needs a name to start its own with";
        return Err(Error::new(format!("{:?}", plan.name), reason));
    }
    let mut printer = Printer::new(plan, C::default());
    let guard = printer.names.claim(Case::Upper, "flagpack h");
    printer.name_types();
    let makers = printer.makers();
    printer.name_implementation();

    printer.declare_types();
    printer.api(&makers, false)?;
    let declarations = printer.code.take();
    printer.constants()?;
    printer.functions();
    printer.api(&makers, true)?;
    let functions = printer.code.take();
    for definition in std::mem::take(&mut printer.lang.statics) {
        printer.code.blank();
        printer.code.statement(definition);
    }
    let statics = printer.code.take();
    let helpers = printer.used_helpers();

    printer.code.docs(&[&print::banner(&plan.name)]);
    let head = format!("{}#ifndef {guard}\n#define {guard}\n", printer.code.take());
    let math = if printer.lang.needs_math { "#include <math.h>\n" } else { "" };
    let parts = [
        &head,
        helpers::COMMON,
        &declarations,
        DIVIDER,
        math,
        &helpers,
        &statics,
        &functions,
        "#endif\n",
    ];
    Ok(print::join(parts.into_iter().filter(|part| !part.is_empty()), "\n"))
}

#[cfg(test)]
mod tests {
    use flagpack::FlagPack;

    use crate::{Export, Lang};

    #[derive(FlagPack)]
    struct Wide {
        id: u128,
    }

    #[derive(FlagPack, Clone)]
    #[flagpack(delta)]
    struct Sample {
        #[flag(bit = 0, default = f32::from_bits(0x7fc0_0001))]
        level: f32,
    }

    #[derive(FlagPack, Clone)]
    struct Probe {
        #[flag(bit = 0, default = Sample { level: f32::from_bits(0x7fc0_0002) })]
        sample: Sample,
    }

    fn refusal(export: Export) -> String {
        export.generate(Lang::C).unwrap_err().to_string()
    }

    #[test]
    fn what_c_cannot_hold_is_refused_by_name() {
        let game = || Export::new("Game");
        assert_eq!(refusal(game().add::<Wide>()), "cannot export Wide.id: u128 is too wide for C");
        assert_eq!(
            refusal(game().add::<Probe>()),
            "cannot export Sample.level: C has no constant for a NaN with a payload"
        );
        assert!(refusal(Export::new("").add::<Sample>()).contains("the export needs a name"));
    }

    #[test]
    fn a_lone_nan_keeps_its_payload() {
        let header = Export::new("Game").add::<Sample>().generate(Lang::C).unwrap();
        assert!(header.contains("value.level = game_fp_f32_from_bits(0x7fc00001);"));
    }
}
