//! Keeps the precedence of expressions that came through `macro_rules`.
//!
//! Such an expression arrives in an invisible group, which rustc ignores in a macro's output. Left
//! alone, `$sum * 2` would be printed as `1 + 2 * 2`, and a default or a tag would be wrong.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::Expr;

/// Turns each invisible group that holds an operator into parentheses.
pub fn protect(tokens: TokenStream) -> TokenStream {
    let (mut tokens, mut protected) = (tokens.into_iter().peekable(), TokenStream::new());
    while let Some(mut token) = tokens.next() {
        if let TokenTree::Group(group) = &mut token {
            let has_dot = matches!(tokens.peek(), Some(TokenTree::Punct(p)) if p.as_char() == '.');
            let (delimiter, span) = match group.delimiter() {
                Delimiter::None if needs_parentheses(group, has_dot) => {
                    (Delimiter::Parenthesis, group.span().resolved_at(Span::call_site()))
                }
                other => (other, group.span()),
            };
            *group = Group::new(delimiter, protect(group.stream()));
            group.set_span(span);
        }
        protected.extend([token]);
    }
    protected
}

/// A negative number stays a literal, unless a method is called on it.
fn needs_parentheses(group: &Group, before_dot: bool) -> bool {
    match syn::parse2(group.stream()) {
        Ok(Expr::Binary(_) | Expr::Cast(_)) => true,
        Ok(Expr::Unary(_)) => before_dot,
        _ => false,
    }
}
