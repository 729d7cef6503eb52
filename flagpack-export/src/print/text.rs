//! The text of an expression, which knows when it needs parentheses.

use std::fmt::{self, Display, Write};

use super::comment::is_hidden;
use super::wrap::{AFTER_AND, AFTER_COMMA, AFTER_OR, GROUP_END, GROUP_START, unmarked};

/// The precedence of an expression, lowest first.
///
/// It is coarser than any language's precedence, so operators that a reader could misjudge, such
/// as `&&` inside `||` or `<<` inside `&`, always get parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// A conditional, a lambda, or anything else that always needs parentheses as an operand.
    Loose,
    Logic,
    /// `not`, as a word.
    Negation,
    Comparison,
    Bits,
    Sum,
    /// `!`, a minus sign, or a cast in front.
    Prefix,
    /// A name, a call, a member or an element.
    Tight,
}

/// An expression. Its code holds marks for breaking long lines, which `Code` removes.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    code: String,
    binding: Binding,
}

impl Text {
    pub fn new(binding: Binding, code: impl Into<String>) -> Self {
        Self { code: code.into(), binding }
    }

    /// A name, a literal or a call: anything that needs no parentheses, unless it is negative.
    pub fn atom(code: impl Into<String>) -> Self {
        let code = code.into();
        Self::new(if code.starts_with('-') { Binding::Prefix } else { Binding::Tight }, code)
    }

    pub fn number(number: impl Display) -> Self {
        Self::atom(number.to_string())
    }

    pub fn integer(negative: bool, magnitude: u128) -> Self {
        Self::atom(format!("{}{magnitude}", if negative { "-" } else { "" }))
    }

    /// An integer in hexadecimal, unless it is a single digit.
    pub fn mask(bits: u128) -> Self {
        Self::atom(if bits < 10 { bits.to_string() } else { format!("{bits:#x}") })
    }

    /// Each byte in hexadecimal.
    pub fn bytes(bytes: &[u8]) -> Vec<Self> {
        bytes.iter().map(|byte| Self::atom(format!("{byte:#04x}"))).collect()
    }

    /// A string literal, as [`quoted`] writes it.
    pub fn string(text: &str) -> Self {
        Self::atom(quoted(text))
    }

    /// `items` with commas between them.
    pub fn commas(items: impl IntoIterator<Item = impl Display>) -> Self {
        Self::new(Binding::Loose, join(items, &format!(", {AFTER_COMMA}")))
    }

    /// `items` with commas between them, in brackets.
    pub fn list(open: &str, items: impl IntoIterator<Item = impl Display>, close: &str) -> Self {
        Self::atom(format!("{open}{GROUP_START}{}{GROUP_END}{close}", Self::commas(items)))
    }

    pub fn parenthesized(&self) -> Self {
        Self::list("(", [self], ")")
    }

    /// `self.name(args)`.
    pub fn method(&self, name: &str, args: impl IntoIterator<Item = impl Display>) -> Self {
        self.then(Self::call(format!(".{name}"), args))
    }

    /// `self[index]`.
    pub fn at(&self, index: &Self) -> Self {
        self.then(Self::list("[", [index], "]"))
    }

    /// A lambda that starts with `head` and returns this.
    pub fn lambda(&self, head: &str) -> Self {
        Self::new(Binding::Loose, format!("{head}{self}"))
    }

    /// The code, for a place where a line must not be broken, such as inside a string.
    pub fn unbroken(&self) -> String {
        unmarked(&self.code)
    }

    /// `function(args)`.
    pub fn call(function: impl Display, args: impl IntoIterator<Item = impl Display>) -> Self {
        Self::atom(format!("{function}{}", Self::list("(", args, ")")))
    }

    /// The code, in parentheses if its precedence is below `least`.
    pub fn at_least(&self, least: Binding) -> String {
        if self.binding < least { self.parenthesized().code } else { self.code.clone() }
    }

    /// With `.member`, `[index]` or the like after it.
    pub fn then(&self, suffix: impl Display) -> Self {
        Self::atom(format!("{}{suffix}", self.at_least(Binding::Tight)))
    }

    /// With `!`, a cast or the like before it.
    pub fn after(&self, prefix: impl Display) -> Self {
        Self::new(Binding::Prefix, format!("{prefix}{}", self.at_least(Binding::Prefix)))
    }

    /// `self op other`.
    pub fn binary(self, op: &str, other: Self) -> Self {
        Self::chain(op, [self, other])
    }

    /// The operands with `op` between each two.
    pub fn chain(op: &str, operands: impl IntoIterator<Item = Self>) -> Self {
        let (binding, least) = match op {
            "&&" | "||" | "and" | "or" => (Binding::Logic, Binding::Negation),
            "&" | "|" | "^" | "<<" | ">>" | ">>>" => (Binding::Bits, Binding::Prefix),
            "+" | "-" | "*" => (Binding::Sum, Binding::Prefix),
            _ => (Binding::Comparison, Binding::Sum),
        };
        let operands = operands.into_iter().map(|operand| operand.at_least(least));
        let separator = match op {
            "&&" | "and" => format!(" {op} {AFTER_AND}"),
            "||" | "or" => format!(" {op} {AFTER_OR}"),
            _ => format!(" {op} "),
        };
        Self::new(binding, join(operands, &separator))
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code)
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.code
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.code
    }
}

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A string literal with `\uXXXX` escapes. C restricts those, so it has its own.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => literal.extend(c.escape_default()),
            _ if is_hidden(c) => _ = write!(literal, "\\u{:04x}", u32::from(c)),
            _ => literal.push(c),
        }
    }
    literal + "\""
}
