//! The back ends. Each prints the plan in one language, and knows no rule of the wire format.
//!
//! The four code back ends have the same main files: `expr.rs` and `stmt.rs` spell expressions and
//! statements, `calls.rs` spells the cursor's operations and the builtins as calls of helpers,
//! `types.rs` names types, and `api.rs` prints the public functions.

// A wildcard arm would let a back end compile without an operation or a type that the plan gained.
#[deny(clippy::wildcard_enum_match_arm)]
mod c;
#[deny(clippy::wildcard_enum_match_arm)]
mod csharp;
#[deny(clippy::wildcard_enum_match_arm)]
mod gdscript;
mod markdown;
#[deny(clippy::wildcard_enum_match_arm)]
mod typescript;

use flagpack::schema::registry::Registry;

pub use self::csharp::CSharpVectors;
use crate::lower::{Target, lower};
use crate::plan::passes::{self, NeedsCheck};
use crate::schema::Schema;
use crate::{Error, Export};

/// What [`Export::generate`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// A C99 header that also compiles as C++, and never calls `malloc`.
    C,
    /// C# 9 for .NET Standard 2.1, as in Unity and Godot .NET.
    CSharp,
    /// A TypeScript module for browsers and Node.
    TypeScript,
    /// Typed GDScript for Godot 4.
    GdScript,
    /// A reference page, with a bit diagram and a field table for each type.
    Markdown,
    /// The schema of the types, to commit at each release for [`Export::changes_since`].
    Json,
}

impl Lang {
    pub(crate) fn generate(self, export: &Export, registry: &Registry) -> Result<String, Error> {
        let plan = |target: Target, needs_check: NeedsCheck<'_>| {
            lower(export, registry, target)
                .map(|plan| passes::finish(plan, target.dialect, needs_check))
        };
        match self {
            Self::C => c::print(&plan(c::TARGET, &|_| false)?),
            Self::CSharp => {
                let lowered = lower(export, registry, csharp::TARGET)?;
                let needs_check = csharp::needs_check(&lowered);
                let plan = passes::finish(lowered, csharp::TARGET.dialect, &needs_check);
                csharp::print(&plan, export.csharp_vectors)
            }
            Self::TypeScript => typescript::print(&plan(typescript::TARGET, &|_| true)?),
            Self::GdScript => gdscript::print(plan(gdscript::TARGET, &gdscript::needs_check)?),
            Self::Markdown => Ok(markdown::print(&export.name, registry)),
            Self::Json => Schema::of(export)?.to_json(),
        }
    }
}
