//! Prints the impls. It reads the model, never an attribute.
//!
//! Everything goes inside `const _`, where `__p` names the runtime's `private` module. Generated
//! names start with two underscores, and nothing is taken from the prelude.

mod asserts;
mod bounds;
mod delta;
mod field;
mod group;
mod record;
mod rule;
mod schema;
mod tag;
mod word;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use self::bounds::{Impl, header};
use crate::model::{Data, Input};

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

fn encode(input: &Input<'_>) -> TokenStream {
    let impl_of = |path| header(input, Impl::Encode, path);
    let (encode, fields, inline) =
        (impl_of(quote!(__p::Encode)), impl_of(quote!(__p::Fields)), inline());
    let (shape, reflect) = (schema::shape(input), record::match_one(input, record::reflect));
    let same = record::match_pair(input, quote!(false), record::same);
    let write = record::match_one(input, |_, record| record::write_in_full(record));
    let (body, variants) = match &input.data {
        Data::Struct(_) => (write, None),
        Data::Enum(data) => {
            let (variants, write_tag, tag) =
                (impl_of(quote!(__p::Variants)), tag::write(data), tag::of(data));
            let variants = quote! {
                #variants {
                    #[inline]
                    fn tag(__new: &Self) -> __p::i128 {
                        #tag
                    }

                    #inline
                    fn write_variant<__O: __p::Output>(__new: &Self, __writer: &mut __p::Writer<__O>) -> __p::Result<(), __p::Fail> {
                        #write
                    }
                }
            };
            (
                quote!(#write_tag <Self as __p::Variants>::write_variant(__new, __writer)),
                Some(variants),
            )
        }
    };
    quote! {
        #encode {
            type Kind = __p::CodedBy<__p::Derived>;

            #inline
            fn encode<__S: __p::Sink>(&self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                let (__new, __writer) = (self, __p::Sink::as_writer(__sink));
                #body
            }
        }

        #variants

        #fields {
            const SHAPE: &'static __p::Shape = #shape;

            #[inline]
            fn same(__base: &Self, __new: &Self) -> __p::bool {
                #same
            }

            #[inline]
            fn reflect<__V: __p::FnMut(__p::Token<'_>)>(__new: &Self, __visit: &mut __V) {
                #reflect
            }
        }
    }
}

fn decode(input: &Input<'_>) -> TokenStream {
    let impl_of = |path| header(input, Impl::Decode, path);
    let (decode, fields) =
        (impl_of(quote!(__p::Decode<'__de>)), impl_of(quote!(__p::ReadFields<'__de>)));
    let (inline, round_trip) =
        (inline(), record::match_one(input, |_, record| record::round_trip(record)));
    let (body, variants) = match &input.data {
        Data::Struct(record) => (record::read_in_full(record), None),
        Data::Enum(data) => {
            let (variants, read_tag) = (impl_of(quote!(__p::ReadVariants<'__de>)), tag::read(data));
            let (tags, reads) = (
                (0..data.variants.len()).map(tag::constant),
                data.variants.iter().map(record::read_in_full),
            );
            let variants = quote! {
                #variants {
                    #inline
                    fn read_variant<__I: __p::Input<'__de>>(__tag: __p::i128, __reader: &mut __p::Reader<'__de, __I>) -> __p::Result<Self, __p::Fail> {
                        match __tag {
                            #(#tags => { #reads })*
                            _ => __p::Err(__p::unknown_tag(__tag, __reader)),
                        }
                    }
                }
            };
            (
                quote!(#read_tag <Self as __p::ReadVariants<'__de>>::read_variant(__tag, __reader)),
                Some(variants),
            )
        }
    };
    quote! {
        #decode {
            #inline
            fn decode<__S: __p::Source<'__de>>(__source: &mut __S) -> __p::Result<Self, __p::Fail> {
                let __reader = __p::Source::as_reader(__source);
                #body
            }
        }

        #variants

        #fields {
            #[inline]
            fn round_trip<__I: __p::Input<'__de>>(__new: &Self, __reader: &mut __p::Reader<'__de, __I>) -> __p::Result<Self, __p::Fail> {
                #round_trip
            }
        }
    }
}
