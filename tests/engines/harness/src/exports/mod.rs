//! The further exports that one language's driver needs.

pub mod c;
pub mod csharp;
pub mod gdscript;
