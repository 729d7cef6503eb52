//! `when`, parsed into data.

use proc_macro2::{Span, TokenTree};
use syn::parse::ParseStream;
use syn::{Error, LitStr, Result};

use super::predicate::Operator;
use super::{Constant, Syntax, value};

/// One part of a condition.
pub struct Term {
    /// A field, or [`CONTEXT`].
    pub name: String,
    /// `None` for `&`.
    pub op: Option<Operator>,
    pub constant: Constant,
}

/// The name that stands for the context, and not for a field.
pub const CONTEXT: &str = "context";

/// `NAME`, `!NAME`, `NAME OP CONST` or `NAME & MASK`, joined by `&&`.
pub fn parse(input: ParseStream<'_>) -> Result<Vec<Term>> {
    let span = input.span();
    let text = input.parse::<LitStr>().map_err(|_| "expected a string");
    let terms = text.and_then(|text| {
        if text.value().contains("||") {
            return Err("there is no `||`, but `NAME & MASK` holds if any of several bits is set");
        }
        // See `Predicate::parse`.
        let span = span.resolved_at(Span::call_site());
        text.value().split("&&").map(|text| term(text.trim(), span)).collect()
    });
    terms.map_err(|problem| {
        let examples = r#""qos > 0", "!hidden" or "kind == 2 && context & 0x10""#;
        Error::new(span, format!("{problem}; a condition looks like {examples}"))
    })
}

fn term(text: &str, span: Span) -> std::result::Result<Term, &'static str> {
    let (is_negated, text) = text.strip_prefix('!').map_or((false, text), |text| (true, text));
    let (name, test) = text.split_at(text.find(['=', '!', '<', '>', '&']).unwrap_or(text.len()));
    let name = LitStr::new(name, span)
        .parse_with(value::field)
        .map_err(|_| "expected the name of a field, or `context`")?;
    let (op, constant) = match (Operator::split(test), test.strip_prefix('&')) {
        _ if test.is_empty() => (Some(if is_negated { Operator::Eq } else { Operator::Ne }), "0"),
        _ if is_negated => return Err("`!` goes before a name alone"),
        (Some((op, constant)), _) => (Some(op), constant),
        (_, Some(mask)) => (None, mask),
        _ => return Err("expected one of `==`, `!=`, `<`, `<=`, `>`, `>=`, `&`"),
    };
    let constant = LitStr::new(constant, span).parse_with(Constant::parse).ok().filter(is_whole);
    let constant =
        constant.ok_or("expected one whole number, constant or variant after the operator")?;
    Ok(Term { name, op, constant })
}

fn is_whole(constant: &Constant) -> bool {
    match constant.syntax {
        Syntax::Whole { magnitude, .. } => magnitude >> 64 == 0,
        Syntax::Literal | Syntax::Path => true,
        Syntax::Fraction { .. } | Syntax::Text => false,
        // Without parentheses, `a & 4 != 0` would test `a & (4 != 0)`.
        Syntax::Expr => matches!(
            &constant.tokens.clone().into_iter().collect::<Vec<_>>()[..],
            [TokenTree::Group(_)]
        ),
    }
}
