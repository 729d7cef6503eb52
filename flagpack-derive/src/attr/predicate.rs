//! `present_if`, parsed into data, and the constants that it and `default` take.

use proc_macro2::{Span, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Error, ExprPath, Ident, Lit, LitStr, Member, Result, Token};

/// `[.field[.field]] OP CONST`.
pub struct Predicate {
    pub path: Vec<Member>,
    pub op: Op,
    pub constant: Constant,
}

/// Named as in the runtime's schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Eq,
    Ne,
    Le,
    Ge,
    Lt,
    Gt,
}

impl Op {
    /// Longest first, so that `<` does not match the start of `<=`.
    const ALL: [Self; 6] = [Self::Eq, Self::Ne, Self::Le, Self::Ge, Self::Lt, Self::Gt];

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
        let found = Op::ALL.into_iter().find_map(|op| Some((op, rest.strip_prefix(op.symbol())?)));
        let (op, constant) =
            found.ok_or_else(|| fail("expected one of `==`, `!=`, `<`, `<=`, `>`, `>=`"))?;

        // As the macro's own tokens, or rustc would suggest a name in place of the whole string.
        let span = span.resolved_at(Span::call_site());
        let mut names = path.trim().split('.');
        if names.next() != Some("") {
            return Err(fail("leave out the field's own name, and start a member with a dot"));
        }
        let path = names.map(|name| LitStr::new(name, span).parse()).collect::<Result<_>>();
        let path = path.map_err(|_| fail("expected the name of a member after each dot"))?;

        match LitStr::new(constant, span).parse_with(Constant::parse) {
            Ok(constant) if constant.form != Form::Expr => Ok(Self { path, op, constant }),
            _ => Err(fail("expected one literal or path after the operator")),
        }
    }

    /// The `C` of a plain `"!= C"`, which is the default unless another is given.
    pub fn implied_default(&self) -> Option<&Constant> {
        (self.path.is_empty() && self.op == Op::Ne).then_some(&self.constant)
    }
}

pub struct Constant {
    pub tokens: TokenStream,
    pub span: Span,
    pub form: Form,
    /// The value of a numeric literal.
    pub number: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An integer literal with no suffix, which suits any number.
    Whole {
        negative: bool,
        magnitude: u128,
    },
    /// A string literal, which suits any string.
    Text,
    Literal,
    Path,
    Expr,
}

impl Constant {
    pub fn parse(input: ParseStream<'_>) -> Result<Self> {
        let ahead = input.fork();
        if literal(&ahead).is_ok() && ahead.peek(Ident) {
            return Err(ahead.error("expected a comma before the next key"));
        }
        let (span, tokens) = (input.span(), input.parse::<TokenStream>()?);
        let (form, number) = match literal.parse2(tokens.clone()) {
            Ok(found) => found,
            Err(_) if syn::parse2::<ExprPath>(tokens.clone()).is_ok() => (Form::Path, None),
            Err(_) => (Form::Expr, None),
        };
        Ok(Self { tokens, span, form, number })
    }

    pub fn is_literal(&self) -> bool {
        !matches!(self.form, Form::Path | Form::Expr)
    }
}

fn literal(input: ParseStream<'_>) -> Result<(Form, Option<f64>)> {
    let negative = input.parse::<Option<Token![-]>>()?.is_some();
    let signed = |number: f64| Some(if negative { -number } else { number });
    Ok(match input.parse()? {
        Lit::Int(int) if int.suffix().is_empty() => {
            // A literal that a macro made carries its own sign.
            let digits = int.base10_digits();
            let magnitude =
                digits.trim_start_matches('-').parse().map_err(|error| input.error(error))?;
            (
                Form::Whole { negative: negative ^ digits.starts_with('-'), magnitude },
                signed(int.base10_parse()?),
            )
        }
        Lit::Int(int) => (Form::Literal, signed(int.base10_parse()?)),
        Lit::Float(float) => (Form::Literal, signed(float.base10_parse()?)),
        Lit::Str(_) => (Form::Text, None),
        _ => (Form::Literal, None),
    })
}
