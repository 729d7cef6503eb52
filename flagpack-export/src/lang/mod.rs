//! The back ends. Each spells the plan in one language, and holds no layout rule.

mod c;
mod csharp;
mod gdscript;
mod markdown;
mod typescript;

use crate::lower::{Target, lower};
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
}

impl Lang {
    pub(crate) fn generate(self, export: &Export) -> Result<String, Error> {
        let plan = |target: Target| lower(export, target);
        match self {
            Self::C => c::print(&plan(c::TARGET)?),
            Self::CSharp => csharp::print(&plan(csharp::TARGET)?),
            Self::TypeScript => typescript::print(&plan(typescript::TARGET)?),
            Self::GdScript => gdscript::print(&plan(gdscript::TARGET)?),
            Self::Markdown => markdown::print(&plan(markdown::TARGET)?),
        }
    }
}
