//! The impls that write, compare and describe the type.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::{Impl, header};
use super::function::{Choice, Function, VariantFunctions, types};
use super::{inline, record, schema, size, tag};
use crate::model::{Data, Input, Record};

pub fn impls(input: &Input<'_>) -> TokenStream {
    let mut variants = VariantFunctions::new(input);
    let (write, describe, same) =
        (write(input, &mut variants), describe(input, &mut variants), same(input, &mut variants));
    let variants = variants.finish(Impl::Encode);
    quote!(#write #describe #same #variants)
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

fn describe(input: &Input<'_>, variants: &mut VariantFunctions<'_>) -> TokenStream {
    let function = Function {
        name: "reflect",
        generics: quote!(__V: __p::FnMut(__p::Token<'_>)),
        params: vec![("__new", types::value()), ("__visit", quote!(&mut __V))],
        output: quote!(()),
    };
    let reflect_record =
        |record: &Record<'_>| record::with_new(input, record, record::reflect(record));
    let fields = variants.split(&function, Choice::ByValue, reflect_record, quote!({}));
    let tag = matches!(input.data, Data::Enum(_))
        .then(|| quote!(__visit(__p::Token::Tag(<Self as __p::Variants>::tag(__new)));));
    let header = header(input, Impl::Encode, quote!(__p::Describe<Self>));
    let unstated_order = (!input.states_order()).then(|| {
        quote!(
            const UNSTATED_ORDER: __p::bool = <Self as __p::Describe<Self>>::SHAPE.has_byte_order();
        )
    });
    let (shape, signature) = (schema::shape(input), function.signature());
    quote! {
        #header {
            const SHAPE: &'static __p::Shape = #shape;
            #unstated_order

            #[inline]
            #signature { #tag #fields }
        }
    }
}

fn same(input: &Input<'_>, variants: &mut VariantFunctions<'_>) -> TokenStream {
    let function = Function {
        name: "same_fields",
        generics: TokenStream::new(),
        params: vec![("__base", types::value()), ("__new", types::value())],
        output: quote!(__p::bool),
    };
    let same_record =
        |record: &Record<'_>| record::with_pair(input, record, record::same(record), quote!(false));
    let same_tag =
        quote!(<Self as __p::Variants>::tag(__base) == <Self as __p::Variants>::tag(__new));
    let body = variants.split(&function, Choice::ByValue, same_record, same_tag);
    let (header, signature) =
        (header(input, Impl::Encode, quote!(__p::Derived)), function.signature());
    let patch = if input.delta { quote!(__p::Nested) } else { quote!(__p::Replace) };
    quote!(#header { type Patch = #patch; #[inline] #signature { #body } })
}
