//! An impl of the runtime's `Rule` for each different `default` or `present_if`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::at;
use super::bounds::{Impl, header};
use crate::attr::{Constant, Key, Predicate, Syntax};
use crate::model::{self, Field, Input};

pub fn impls(input: &Input<'_>) -> TokenStream {
    let fields = input.records().iter().flat_map(|record| &record.fields);
    fields.filter(|field| field.rule == Some(field.id)).map(|field| rule(input, field)).collect()
}

fn rule(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let (leaf, id, lossy) = (field.leaf(), field.id, field.flag.lossy.is_some());
    let header = header(input, Impl::Encode, quote!(__p::Rule<#leaf, #id>));
    let absent =
        field.default().map_or(quote_spanned!(field.span()=> __p::HasDefault::absent()), value);
    let predicate = field.flag.present_if.as_ref().map(|key| predicate(field, key));
    let leaf_coder = field.leaf_coder();
    quote! {
        #header {
            const LOSSY: __p::bool = #lossy;

            #[inline(always)]
            fn absent() -> #leaf {
                let __literal = __p::Literal::<#leaf, #leaf_coder>::NEW;
                #absent
            }

            #predicate
        }
    }
}

fn predicate(field: &Field<'_>, key: &Key<Predicate>) -> TokenStream {
    let Predicate { path, op, constant } = &key.value;
    let (leaf, keyed, constant) = (field.leaf(), field.keyed_leaf(), value(constant));
    let names: Vec<_> = path.iter().map(model::name).collect();
    let is_not_equal_to_default =
        field.flag.default.is_none() && key.value.implied_default().is_some();
    let span = at(key.value_span);
    let operand = if path.is_empty() {
        let coder = field.leaf_coder();
        quote_spanned!(span=> __p::whole_leaf::<_, #coder>(__leaf))
    } else {
        quote_spanned!(span=> __p::member(&__leaf #(.#path)*))
    };
    let test = format_ident!("{}", if op.is_equality() { "equal" } else { "compare" }, span = span);
    let op = format_ident!("{}", format!("{op:?}"));
    quote_spanned! {span=>
        const PRESENT_UNLESS_DEFAULT: __p::bool = #is_not_equal_to_default;

        const PREDICATE: __p::Option<__p::Predicate> = __p::Some(__p::Predicate {
            path: &[#(#names),*],
            op: __p::Comparison::#op,
            constant: |__visit| {
                __p::reflect_constant::<#leaf, _, _>(
                    |__leaf| #operand, |__literal| #constant, __visit
                )
            },
            keys: #keyed.member_keys(&[#(#names),*]),
        });

        #[inline(always)]
        fn holds(__leaf: &#leaf, __keys: &__p::Keys) -> __p::bool {
            __p::#test(#operand, __p::Comparison::#op, |__literal| #constant, __keys)
        }
    }
}

/// The constant, as whichever number or string type is expected of it. It can use `__literal`.
fn value(constant: &Constant) -> TokenStream {
    let (span, tokens) = (at(constant.span), &constant.tokens);
    match constant.syntax {
        Syntax::Whole { negative, magnitude } => {
            quote_spanned!(span=> __p::integer::<_, _, #negative, #magnitude>(__literal))
        }
        Syntax::Fraction { single } => {
            let double = constant.number.map(f64::to_bits);
            quote_spanned! {span=>
                __p::fraction(__literal, __p::f32::from_bits(#single), __p::f64::from_bits(#double))
            }
        }
        Syntax::Text => quote_spanned!(span=> __p::Into::into(#tokens)),
        Syntax::Literal | Syntax::Path | Syntax::Expr => tokens.clone(),
    }
}
