//! Prints the impls. It reads the model, never an attribute.
//!
//! Everything goes inside `const _`, where `__p` names the runtime's `private` module. Generated
//! names start with two underscores, and nothing is taken from the prelude.

mod asserts;
mod bounds;
mod delta;
mod field;
mod record;
mod rule;
mod schema;
mod tag;
mod word;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use self::bounds::{Impl, header};
use self::record::Full;
use crate::model::{Body, Input};

pub fn input(input: &Input<'_>) -> TokenStream {
    let krate = &input.krate;
    let (tags, rules, asserts) = (tag::constants(input), rule::impls(input), asserts::free(input));
    let (encode, decode) = (encode(input), decode(input));
    let delta = input.delta.then(|| delta::impls(input));
    quote! {
        const _: () = {
            use #krate::private as __p;
            #tags
            #rules
            #encode
            #decode
            #delta
            #asserts
        };
    }
}

/// Shown at `span`, yet known to lints and name resolution as part of this macro.
fn at(span: Span) -> Span {
    span.resolved_at(Span::call_site())
}

/// A debug build would give each inlined copy its own stack slots.
fn inline() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// `let pattern = call?;`, in a form that builds faster.
fn bind(pattern: impl ToTokens, call: TokenStream) -> TokenStream {
    quote!(let __p::Ok(#pattern) = #call else { return __p::Err(__p::FAIL) };)
}

fn encode(input: &Input<'_>) -> TokenStream {
    let (header, inline, shape) =
        (header(input, Impl::Encode, quote!(__p::Encode)), inline(), schema::shape(input));
    let write = record::arms(input, |_, record| record::write(record, &Full));
    let same = record::pairs(input, quote!(false), record::same);
    let reflect = record::arms(input, record::reflect);
    let (kind, body, in_word) = match &input.body {
        Body::Struct(_) => (quote!(Value), quote!(let __this = self; #write), None),
        Body::Enum(data) => {
            let (head, to_word) = (tag::write(data, quote!(self)), tag::of(data));
            let in_word = quote! {
                #[inline]
                fn to_word(__this: &Self) -> __p::u128 {
                    #to_word
                }

                #inline
                fn write_body<__S: __p::Sink>(__this: &Self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                    #write
                }
            };
            (
                quote!(Packable),
                quote!(#head <Self as __p::Encode>::write_body(self, __sink)),
                Some(in_word),
            )
        }
    };
    quote! {
        #header {
            type Kind = __p::#kind;

            const SHAPE: &'static __p::Shape = #shape;

            #inline
            fn encode<__S: __p::Sink>(&self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                #body
            }

            #in_word

            #[inline]
            fn same_as(__base: &Self, __this: &Self, _: __p::Option<__p::Scale>) -> __p::bool {
                #same
            }

            #[inline]
            fn reflect_to<__V: __p::FnMut(__p::Token<'_>)>(__this: &Self, __visit: &mut __V) {
                #reflect
            }
        }
    }
}

fn decode(input: &Input<'_>) -> TokenStream {
    let (header, inline) = (header(input, Impl::Decode, quote!(__p::Decode<'__de>)), inline());
    let carry = record::arms(input, |_, record| record::carry(record));
    let (body, in_word) = match &input.body {
        Body::Struct(record) => (record::read(record, &Full), None),
        Body::Enum(data) => {
            let (head, tags) = (tag::read(data), (0..data.variants.len()).map(tag::constant));
            let variants = data.variants.iter().map(|variant| record::read(variant, &Full));
            let in_word = quote! {
                #inline
                fn from_word<__S: __p::Source<'__de>>(__tag: __p::u128, __source: &mut __S) -> __p::Result<Self, __p::Fail> {
                    match __tag as __p::i128 {
                        #(#tags => { #variants })*
                        __tag => __p::Err(__p::unknown_tag(__tag, __source)),
                    }
                }
            };
            (
                quote!(#head <Self as __p::Decode<'__de>>::from_word(__tag as __p::u128, __source)),
                Some(in_word),
            )
        }
    };
    quote! {
        #header {
            #inline
            fn decode<__S: __p::Source<'__de>>(__source: &mut __S) -> __p::Result<Self, __p::Fail> {
                #body
            }

            #in_word

            #[inline]
            fn carry_over<__S: __p::Source<'__de>>(
                __this: &Self,
                _: __p::Option<__p::Scale>,
                __source: &mut __S,
            ) -> __p::Result<Self, __p::Fail> {
                __p::carry_level(__source, |__source| #carry)
            }
        }
    }
}
