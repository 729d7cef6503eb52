//! The impls that write, compare and describe the type.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::{Impl, header};
use super::function::{Choice, Function, VariantFunctions, types};
use super::{inline, record, schema, size, tag};
use crate::model::{Data, Input, Record};

pub fn impls(input: &Input<'_>) -> TokenStream {
    let mut variants = VariantFunctions::new(input);
    let (write, visit) = (write(input, &mut variants), visit(input, &mut variants));
    let (describe, derived) = (describe(input), derived(input));
    let variants = variants.finish(Impl::Encode);
    quote!(#write #describe #derived #visit #variants)
}

fn write(input: &Input<'_>, variants: &mut VariantFunctions<'_>) -> TokenStream {
    let function = Function {
        name: "write_variant",
        generics: quote!(__O: __p::Output),
        params: vec![("__new", types::value()), ("__writer", types::writer())],
        output: types::result(quote!(())),
    };
    let write_record =
        |record: &Record<'_>| record::with_new(input, record, record::write_in_full(record));
    let write_fields = variants.split(
        &function.with_origin(input.needs_origin()),
        Choice::ByValue,
        write_record,
        quote!(__p::Ok(())),
    );
    let (body, halves) = match &input.data {
        Data::Struct(_) => (write_fields, None),
        Data::Enum(data) => {
            let header = header(input, Impl::Encode, quote!(__p::Variants));
            let (tag, inline, signature) =
                (tag::of(data), variants.inline(), function.with_origin(true).signature());
            let halves = quote! {
                #header {
                    #[inline]
                    fn tag(__new: &Self) -> __p::i128 { #tag }

                    #inline
                    #signature { #write_fields }
                }
            };
            (tag::write(input, &write_variant(input)), Some(halves))
        }
    };
    let (header, inline) = (header(input, Impl::Encode, quote!(__p::Encode)), inline());
    quote! {
        #header {
            type Kind = __p::CodedBy<Self>;

            #inline
            fn encode<__S: __p::Sink>(&self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                let (__new, __writer) = (self, __p::Sink::as_writer(__sink));
                #body
            }
        }

        #halves
    }
}

/// Writes all that follows the tag of `__new`.
pub fn write_variant(input: &Input<'_>) -> TokenStream {
    let origin = size::origin(input.needs_origin());
    quote!(<Self as __p::Variants>::write_variant(__new, #origin, __writer))
}

fn describe(input: &Input<'_>) -> TokenStream {
    let tag = matches!(input.data, Data::Enum(_))
        .then(|| quote!(__visit(__p::Token::Tag(<Self as __p::Variants>::tag(__new)));));
    let header = header(input, Impl::Encode, quote!(__p::Describe<Self>));
    let unstated_order = (!input.states_order()).then(|| {
        quote!(
            const UNSTATED_ORDER: __p::bool = <Self as __p::Describe<Self>>::SHAPE.has_byte_order();
        )
    });
    let shape = schema::shape(input);
    quote! {
        #header {
            const SHAPE: &'static __p::Shape = #shape;
            #unstated_order

            #[inline]
            fn reflect<__V: __p::FnMut(__p::Token<'_>)>(__new: &Self, __visit: &mut __V) {
                #tag
                __p::reflect_fields(__new, __visit);
            }
        }
    }
}

fn derived(input: &Input<'_>) -> TokenStream {
    let header = header(input, Impl::Encode, quote!(__p::Derived));
    let records = schema::records(input);
    let patch = if input.delta { quote!(__p::Nested) } else { quote!(__p::Replace) };
    quote! {
        #header {
            type Patch = #patch;
            const RECORDS: __p::Records = #records;

            #[inline]
            fn same_fields(__base: &Self, __new: &Self) -> __p::bool {
                __p::same_fields(__base, __new)
            }
        }
    }
}

fn visit(input: &Input<'_>, variants: &mut VariantFunctions<'_>) -> TokenStream {
    let function = Function {
        name: "visit",
        generics: quote!(__V: __p::Visitor),
        params: vec![
            ("__base", types::value()),
            ("__new", types::value()),
            ("__visitor", quote!(&mut __V)),
        ],
        output: quote!(__p::bool),
    };
    let visit_record = |record: &Record<'_>| {
        record::with_pair(input, record, record::visit(record), quote!(false))
    };
    let same_tag =
        quote!(<Self as __p::Variants>::tag(__base) == <Self as __p::Variants>::tag(__new));
    let body = variants.split(&function, Choice::ByValue, visit_record, same_tag);
    let (header, signature) =
        (header(input, Impl::Encode, quote!(__p::Fields)), function.signature());
    quote!(#header { #[inline] #signature { #body } })
}
