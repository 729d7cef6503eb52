//! C: one C99 header that is also C++. A function that fails returns false, and decoded
//! values are built in place.

mod api;
mod calls;
mod constant;
mod declare;
mod expr;
mod failure;
mod function;
mod helpers;
mod literal;
mod macros;
mod own;
mod place;
mod replica;
mod reserved;
mod state;
mod stmt;
mod store;
mod types;

use std::collections::BTreeMap;

use self::function::Locals;
use self::macros::Macros;
use self::own::Owners;
use self::types::Types;
use crate::Error;
use crate::lower::Target;
use crate::plan::{Dialect, Expr, Plan, Stmt};
use crate::print::{self, Blocks, Case, Comment, Language, Naming, Style, Text};

pub const TARGET: Target = Target {
    name: "C",
    holds: |int, _| int.bytes <= 8,
    word_bits: 64,
    loosely_typed: false,
    dialect: Dialect {
        writes_can_fail: true,
        allocation_can_fail: true,
        takes_sorted_entries: true,
        ..Dialect::PLAIN
    },
};

/// Why no match on a type or a constructor has a case for a map.
const NO_MAPS: &str = "in C a map is a sorted list";

const DIVIDER: &str = "/* The rest is the implementation. Use only what is declared above. */\n";

#[derive(Default)]
struct C {
    types: Types,
    macros: Macros,
    owners: Owners,
    /// The name of each helper in this file, by its name in the helpers' source.
    helper_names: BTreeMap<&'static str, String>,
    /// The definitions of static data, each after those that it points to.
    statics: Vec<String>,
    /// Whether one of those has an infinity or a NaN, and so needs `math.h`.
    needs_math: bool,
    /// Whether a function can fail for lack of a `context`.
    tests_context: bool,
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
}

pub fn print(plan: &Plan) -> Result<String, Error> {
    if !plan.name.contains(char::is_alphanumeric) {
        let reason = "C has no namespaces, so the export needs a name to start its own with";
        return Err(Error::new(format!("{:?}", plan.name), reason));
    }
    let has_replica = plan.roots.iter().any(|root| root.replica.is_some());
    let has_state = has_replica || plan.roots.iter().any(|root| root.state.is_some());
    if has_state && Case::Snake.apply(&plan.name) == "flagpack" {
        let reason = "C's senders and receivers share types with this prefix, so choose another";
        return Err(Error::new(format!("{:?}", plan.name), reason));
    }
    let mut printer = Printer::new(plan, C::default());
    // A name that clashes with an earlier one gets a number, so this order keeps names stable.
    printer.free_bit_names();
    let guard = printer.names.claim(Case::Upper, "flagpack h");
    printer.name_types();
    let makers = printer.makers();
    printer.name_macros();
    let states = printer.name_states();
    let replicas = printer.name_replicas();
    printer.name_implementation();

    printer.declare_bitflags();
    printer.declare_types();
    printer.api(&makers, false)?;
    states.iter().try_for_each(|state| printer.state_api(state, false))?;
    replicas.iter().for_each(|replica| printer.replica_api(replica, false));
    let declarations = printer.code.take();
    printer.constants()?;
    printer.functions();
    printer.owners();
    printer.api(&makers, true)?;
    states.iter().try_for_each(|state| printer.state_api(state, true))?;
    replicas.iter().for_each(|replica| printer.replica_api(replica, true));
    let functions = printer.code.take();
    for definition in std::mem::take(&mut printer.lang.statics) {
        printer.code.statement(definition);
    }
    let statics = printer.code.take();
    let helpers = printer.used_helpers();

    printer.code.docs(&[&print::banner(&plan.name)]);
    let head = format!("{}#ifndef {guard}\n#define {guard}\n", printer.code.take());
    let math = if printer.lang.needs_math { "#include <math.h>\n" } else { "" };
    let parts = [
        head.as_str(),
        helpers::COMMON,
        if printer.lang.tests_context { helpers::COMMON_CONTEXT } else { "" },
        if has_state { helpers::COMMON_SYNC } else { "" },
        if has_replica { helpers::COMMON_REPLICA } else { "" },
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

    #[derive(FlagPack, Clone, Default)]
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
        assert!(refusal(Export::new("Flagpack").state::<Sample>()).contains("choose another"));
    }

    #[derive(FlagPack)]
    enum Door {
        Open {
            #[flag(bit = 0)]
            angle: u8,
        },
        OpenAngleBit,
        Fingerprint,
    }

    #[test]
    fn a_variant_keeps_its_name_beside_a_bit_and_a_fingerprint() {
        let header = Export::new("Game").add::<Door>().generate(Lang::C).unwrap();
        assert!(header.contains("GAME_DOOR_OPEN_ANGLE_BIT = 1,"));
        assert!(header.contains("GAME_DOOR_FINGERPRINT = 2"));
        assert!(header.contains("#define GAME_DOOR_FINGERPRINT_2 "));
    }

    #[test]
    fn a_lone_nan_keeps_its_payload() {
        let header = Export::new("Game").add::<Sample>().generate(Lang::C).unwrap();
        assert!(header.contains("value.level = game_fp_f32_from_bits(0x7fc00001);"));
    }
}
