//! `present_if`, parsed into data, and the constants that it and `default` take.

use proc_macro2::{Span, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Error, ExprPath, Ident, Lit, LitStr, Member, Result, Token};

/// `[.field[.field]] OP CONST`.
pub struct Predicate {
    pub path: Vec<Member>,
    pub op: Operator,
    pub constant: Constant,
}

/// The variants have the names of the runtime's `Comparison`, which they are printed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Eq,
    Ne,
    Le,
    Ge,
    Lt,
    Gt,
}

impl Operator {
    /// Longest first, so that `<` does not match the start of `<=`.
    const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Le, Self::Ge, Self::Lt, Self::Gt];

    /// The operator that `text` starts with, and what follows it.
    pub(super) fn split(text: &str) -> Option<(Self, &str)> {
        Self::ALL.into_iter().find_map(|op| Some((op, text.strip_prefix(op.symbol())?)))
    }

    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<=", ">=", "<", ">"][self as usize]
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }

    pub fn holds(self, ordering: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => ordering.is_eq(),
            Self::Ne => ordering.is_ne(),
            Self::Le => ordering.is_le(),
            Self::Ge => ordering.is_ge(),
            Self::Lt => ordering.is_lt(),
            Self::Gt => ordering.is_gt(),
        }
    }
}

impl Predicate {
    pub fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let fail = |problem: &str| {
            Error::new(
                span,
                format!("{problem}; a predicate looks like \"> 0\", \"!= -1\" or \".map > MIN\""),
            )
        };
        let text = input.parse::<LitStr>().map_err(|_| fail("expected a string"))?.value();

        let (path, rest) = text.split_at(text.find(['=', '!', '<', '>']).unwrap_or(text.len()));
        let (op, constant) = Operator::split(rest)
            .ok_or_else(|| fail("expected one of `==`, `!=`, `<`, `<=`, `>`, `>=`"))?;

        // Mark the tokens as the macro's own. Otherwise rustc, on seeing a misspelt name, would
        // suggest replacing the whole string with the right one.
        let span = span.resolved_at(Span::call_site());
        let mut names = path.trim().split('.');
        if names.next() != Some("") {
            return Err(fail(
                "to test another field, use `when` in place of the bit and `present_if`; to test \
                 this one, leave out its name, and start a member with a dot",
            ));
        }
        let path = names.map(|name| LitStr::new(name, span).parse()).collect::<Result<_>>();
        let path = path.map_err(|_| fail("expected the name of a member after each dot"))?;

        match LitStr::new(constant, span).parse_with(Constant::parse) {
            Ok(constant) if constant.syntax != Syntax::Expr => Ok(Self { path, op, constant }),
            _ => Err(fail("expected one literal or path after the operator")),
        }
    }

    /// The `C` of a plain `"!= C"`, which is the default unless another is given.
    pub fn implied_default(&self) -> Option<&Constant> {
        (self.path.is_empty() && self.op == Operator::Ne).then_some(&self.constant)
    }
}

/// The value of a `default`, or the right side of a `present_if`.
pub struct Constant {
    pub tokens: TokenStream,
    pub span: Span,
    pub syntax: Syntax,
    /// The value of a numeric literal.
    pub number: Option<f64>,
}

/// How a constant is written, which decides how it is given the field's type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// An integer literal with no suffix. It is converted to any number type, floats too.
    Whole { negative: bool, magnitude: u128 },
    /// A float literal with no suffix, and its bits as an `f32`. It is converted to any float.
    Fraction { single: u32 },
    /// A string literal. It is converted to any string type.
    Text,
    /// Any other literal.
    Literal,
    /// A path, such as `i16::MIN`.
    Path,
    /// Any other expression.
    Expr,
}

impl Constant {
    pub fn parse(input: ParseStream<'_>) -> Result<Self> {
        let ahead = input.fork();
        if literal(&ahead).is_ok() && ahead.peek(Ident) {
            return Err(ahead.error("expected a comma before the next key"));
        }
        let (span, tokens) = (input.span(), input.parse::<TokenStream>()?);
        let (syntax, number) = match literal.parse2(tokens.clone()) {
            Ok(found) => found,
            Err(_) if syn::parse2::<ExprPath>(tokens.clone()).is_ok() => (Syntax::Path, None),
            Err(_) => (Syntax::Expr, None),
        };
        Ok(Self { tokens, span, syntax, number })
    }

    pub fn is_literal(&self) -> bool {
        !matches!(self.syntax, Syntax::Path | Syntax::Expr)
    }
}

fn literal(input: ParseStream<'_>) -> Result<(Syntax, Option<f64>)> {
    let negative = input.parse::<Option<Token![-]>>()?.is_some();
    let signed = |number: f64| Some(if negative { -number } else { number });
    Ok(match input.parse()? {
        Lit::Int(int) if int.suffix().is_empty() => {
            // A literal that another macro made can hold its minus sign inside the token.
            let digits = int.base10_digits();
            let magnitude =
                digits.trim_start_matches('-').parse().map_err(|error| input.error(error))?;
            (
                Syntax::Whole { negative: negative ^ digits.starts_with('-'), magnitude },
                signed(int.base10_parse()?),
            )
        }
        Lit::Int(int) => (Syntax::Literal, signed(int.base10_parse()?)),
        Lit::Float(float) if float.suffix().is_empty() => {
            // Rounding the `f64` again could give a neighbour of the `f32` that Rust would.
            let single: f32 = float.base10_parse()?;
            let single = if negative { -single } else { single }.to_bits();
            (Syntax::Fraction { single }, signed(float.base10_parse()?))
        }
        Lit::Float(float) => (Syntax::Literal, signed(float.base10_parse()?)),
        Lit::Str(_) => (Syntax::Text, None),
        _ => (Syntax::Literal, None),
    })
}
