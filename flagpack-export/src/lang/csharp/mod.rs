//! C# 9 for .NET Standard 2.1. A type of fixed size is a struct.
//!
//! A function that can fail returns a `bool`, and gives its result through an `out` parameter. Only
//! the public methods throw, so that their `Try` forms need catch nothing.

mod api;
mod arrays;
mod bitflags;
mod calls;
mod clone;
mod codec;
mod construct;
mod enums;
mod expr;
mod failure;
mod helpers;
mod place;
mod records;
mod replica;
mod state;
mod stmt;
mod storage;
mod types;
mod vectors;

use std::cell::RefCell;
use std::collections::BTreeSet;

use self::storage::Storage;
pub use self::storage::needs_check;
pub use self::vectors::CSharpVectors;
use crate::Error;
use crate::lower::Target;
use crate::plan::{Dialect, Expr, KeyClass, Plan, Stmt};
use crate::print::{self, Blocks, Case, Comment, Language, Naming, Scope, Style, Text};

/// It is loosely typed because a reference can be null, and a string need not be Unicode.
pub const TARGET: Target = Target {
    name: "C#",
    holds: |int, _| int.bytes <= 8,
    word_bits: 64,
    loosely_typed: true,
    // The indexer of an inline array is a `switch`, and a constant index is just a field.
    dialect: Dialect {
        writes_can_fail: true,
        assigns_arrays: true,
        map_keys: &[KeyClass::Primitive, KeyClass::IntVector, KeyClass::Inline],
        unrolls: |it| it.rounds <= 8,
        ..Dialect::PLAIN
    },
};

/// A project may add a `Math` or a `System` to the export's namespace, and those would win over
/// any `using`. So apart from spans and attributes, .NET's types are named in full.
const USINGS: &str = "\
using global::System;
using global::System.Diagnostics.CodeAnalysis;
using global::System.Runtime.InteropServices;";

const KEYWORDS: &str = "
    abstract as await base bool break byte case catch char checked class const continue decimal
    default delegate do double else enum event explicit extern false finally fixed float for foreach
    goto if implicit in int interface internal is lock long nameof namespace new null object
    operator out override params private protected public readonly ref return sbyte sealed short
    sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked
    unsafe ushort using virtual void volatile while";

/// A type with one of these names gains an underscore. Programs use the names that result, so the
/// list can neither grow nor shrink. Generic types never clash with one that is not generic.
const GLOBALS: &str = "
    ArgumentException ArgumentOutOfRangeException Array BitConverter Equals FieldOffset
    FieldOffsetAttribute FixedArrays FlagpackErrorKind FlagpackException FlagpackOptions GetHashCode
    GetType IEnumerable IEnumerator InvalidCastException LayoutKind Math MemberwiseClone
    ReferenceEquals RuntimeHelpers StructLayout StructLayoutAttribute System ThreadStatic
    ThreadStaticAttribute ToString Wire WireCursor WireScale";

/// The members that every C# object inherits.
const RESERVED_MEMBERS: &str =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";

#[derive(Default)]
struct CSharp {
    namespace: String,
    /// The class that holds the functions.
    codec: String,
    /// The class of each of the plan's sets of flags, inside the codec's.
    bitflags: Vec<String>,
    /// How each of the plan's types is held.
    storage: Vec<Storage>,
    /// For each enum with members, the extra names that it declares.
    unions: Vec<Option<enums::Union>>,
    /// The types that the engine declares.
    engine_types: BTreeSet<usize>,
    /// The outer names that are shadowed inside the type being declared.
    hidden: types::Hidden,
    /// The lengths of the inline array types used so far, each of which needs declaring.
    arrays: RefCell<BTreeSet<usize>>,
    /// The locals that are a `List` for now, since a loop is adding to them.
    growing: Vec<usize>,
    /// The name of the current function's `out` parameter.
    result: String,
    /// The locals that are built directly in that parameter.
    placed: BTreeSet<usize>,
    /// The locals that stand for the UTF-8 of a string.
    texts: BTreeSet<usize>,
}

type Printer<'a> = print::Printer<'a, CSharp>;

impl Language for CSharp {
    const STYLE: Style = Style { indent: "    ", blocks: Blocks::OwnLine, comment: Comment::Xml };
    const NAMING: Naming = Naming {
        keywords: KEYWORDS,
        globals: GLOBALS,
        reserved_members: RESERVED_MEMBERS,
        prefixed: false,
        types: Case::Pascal,
        variants: Case::Pascal,
        members: Case::Pascal,
        functions: Case::Pascal,
        constants: Case::Pascal,
        locals: Case::Camel,
    };

    fn expr(printer: &Printer<'_>, expr: &Expr) -> Text {
        printer.spell(expr)
    }

    fn stmt(printer: &mut Printer<'_>, stmt: &Stmt) {
        printer.stmt(stmt);
    }
}

pub fn print(plan: &Plan, vectors: CSharpVectors) -> Result<String, Error> {
    let storage = storage::of_types(plan);
    let lang = CSharp { namespace: namespace(&plan.name), storage, ..CSharp::default() };
    let mut printer = Printer::new(plan, lang);
    printer.name_unions();
    printer.name_lone_members();
    printer.name_codec();
    printer.use_vectors(vectors);
    printer.name_bitflags();
    // A comment ends only with its line, and `doc_lines` finds every kind of line break.
    let banner = print::doc_lines(&[&print::banner(&plan.name)]).join(" ");
    printer.code.verbatim(format!("// <auto-generated/>\n// {banner}\n\n#nullable enable"));
    printer
        .code
        .verbatim("#pragma warning disable 1591 // Only what has docs in Rust has them here.");
    printer.code.blank();
    printer.code.open(format!("namespace {}", printer.lang.namespace));
    printer.code.verbatim(USINGS);
    (0..plan.types.len()).for_each(|id| printer.declare(id));
    printer.codec();
    printer.arrays();
    printer.add_helpers();
    printer.code.close();
    Ok(printer.code.take())
}

/// The export's name as a namespace, where dots separate nested namespaces.
fn namespace(name: &str) -> String {
    let parts = name.split('.').map(|part| {
        let mut scope = Scope::default();
        scope.reserve("System");
        scope.claim(Case::Pascal, part)
    });
    print::join(parts, ".")
}
