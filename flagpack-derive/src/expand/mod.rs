//! Prints the impls. It reads the model, never an attribute.
//!
//! Everything goes inside `const _`, where `__p` names the runtime's `private` module. Generated
//! names start with two underscores, and nothing is taken from the prelude.

mod asserts;
mod bounds;
mod condition;
mod decode;
mod delta;
mod encode;
mod field;
mod function;
mod group;
mod reach;
mod record;
mod rule;
mod schema;
mod size;
mod tag;
mod warnings;
mod word;
mod wrapper;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

pub use self::reach::has_wire_form;
use crate::model::Input;

pub fn input(input: &Input<'_>) -> TokenStream {
    let krate = &input.krate;
    let impls = if input.is_wrapper() { wrapper::impls(input) } else { impls(input) };
    quote! {
        const _: () = {
            use #krate::private as __p;
            #impls
        };
    }
}

fn impls(input: &Input<'_>) -> TokenStream {
    let gates = reach::gates(input);
    let (tags, rules, asserts) = (tag::constants(input), rule::impls(input), asserts::free(input));
    let (encode, decode) = (encode::impls(input), decode::impls(input));
    let warnings = warnings::unstated_order(input);
    let delta = input.delta.then(|| delta::impls(input));
    quote!(#gates #tags #rules #encode #decode #delta #asserts #warnings)
}

/// A span that errors show at `span`, but that lints and name resolution treat as this macro's.
fn at(span: Span) -> Span {
    span.resolved_at(Span::call_site())
}

/// Forces inlining, but not in a debug build, which gives each inlined copy stack of its own.
fn inline() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// `let pattern = call?;`, without the two trait calls of `?`, which slow the build.
fn bind(pattern: impl ToTokens, call: TokenStream) -> TokenStream {
    quote!(let __p::Ok(#pattern) = #call else { return __p::Err(__p::FAIL) };)
}
