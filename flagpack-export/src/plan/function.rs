//! Functions, and what a back end needs to know about each.
//!
//! Fields marked "derived" start empty, and are filled in by `passes`.

use super::{Expr, Stmt, Ty};

/// What a function is for, which decides the cursor that it takes before its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionRole {
    /// Takes a reader.
    Read,
    /// Takes a writer.
    Write,
    /// Takes a checker and one value from the user, and fails if the Rust type could not hold it.
    Validate,
    /// Takes no cursor.
    Pure,
}

impl FunctionRole {
    /// Failures are reported through the cursor, so this is also whether the function takes one.
    pub fn can_fail(self) -> bool {
        self != Self::Pure
    }
}

#[derive(Debug)]
pub struct Function {
    /// What it does, which is the start of its name.
    pub verb: String,
    /// The type whose name is the end of its name, if there is one.
    pub subject: Option<usize>,
    pub role: FunctionRole,
    /// How many of the first `locals` are parameters. Parameters are never assigned to.
    pub params: usize,
    pub locals: Vec<Local>,
    /// Never an array, which C cannot return.
    pub returns: Ty,
    pub body: Vec<Stmt>,
    /// Derived: the functions that it calls, in the order of their first call.
    pub callees: Vec<usize>,
    /// Derived: whether it uses the cursor that it takes. One for an empty struct may not.
    pub uses_cursor: bool,
    /// Derived: whether it can call itself, directly or not.
    pub is_recursive: bool,
}

/// A parameter or a local variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Local {
    /// The name to give it, if that is free.
    pub hint: String,
    pub ty: Ty,
    /// Derived.
    pub usage: Usage,
    /// Derived: where its value is moved to in the end, if it can be built there directly.
    pub destination: Option<Expr>,
}

impl Local {
    /// The index of the imaginary local that holds a function's result, in a `destination`.
    pub const RESULT: usize = usize::MAX;

    pub fn new(hint: &str, ty: Ty) -> Self {
        Self { hint: hint.to_owned(), ty, usage: Usage::default(), destination: None }
    }
}

/// How a function uses one of its locals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// Whether it is used at all, not counting a `Validate` of the local as a whole. Only a
    /// parameter can be unused.
    pub is_used: bool,
    /// Whether nothing uses it but the paths and offsets of errors.
    pub is_only_for_sites: bool,
    /// Whether it is assigned to after its `Let`.
    pub is_assigned: bool,
    /// Whether it is a list that a `While` appends to.
    pub is_appended_to: bool,
    /// Whether it is a flags word or a tag, where only the bits matter and not the number.
    pub is_bit_pattern: bool,
}
