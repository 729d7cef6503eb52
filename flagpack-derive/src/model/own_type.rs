//! Naming the type being derived, in generated code.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};

/// The type's name at `span`, as a token of this macro, so that a deprecated type draws no warning.
pub fn own_name(ident: &Ident, span: Span) -> Ident {
    let mut name = ident.clone();
    name.set_span(span.resolved_at(Span::call_site()));
    name
}

/// Replaces each `Self` with `ident`, for tokens that are printed outside an impl.
pub fn replace_self(tokens: TokenStream, ident: &Ident) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(word) if word == "Self" => own_name(ident, word.span()).into(),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), ident));
            replaced.set_span(group.span());
            replaced.into()
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}
