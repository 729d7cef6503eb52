//! The impls that read and copy the type.

use proc_macro2::TokenStream;
use quote::quote;

use super::bounds::{Impl, header};
use super::function::{Choice, Function, VariantFunctions, types};
use super::{inline, record, size, tag};
use crate::model::{Data, Enum, Input, Record};

pub fn impls(input: &Input<'_>) -> TokenStream {
    let mut variants = VariantFunctions::new(input);
    let (read, round_trip) = (read(input, &mut variants), round_trip(input, &mut variants));
    let scan = cfg!(feature = "streams").then(|| scan(input));
    let header = header(input, Impl::Decode, quote!(__p::ReadDerived<'__de>));
    let variants = variants.finish(Impl::Decode);
    quote!(#read #header { #round_trip #scan } #variants)
}

fn read(input: &Input<'_>, variants: &mut VariantFunctions<'_>) -> TokenStream {
    let (body, halves) = match &input.data {
        Data::Struct(record) => (record::read_in_full(record), None),
        Data::Enum(data) => {
            (tag::read(input, &read_variant(input)), Some(read_variants(input, data, variants)))
        }
    };
    let (decode, inline) = (header(input, Impl::Decode, quote!(__p::Decode<'__de>)), inline());
    quote! {
        #decode {
            #inline
            fn decode<__S: __p::Source<'__de>>(__source: &mut __S) -> __p::Result<Self, __p::Fail> {
                let __reader = __p::Source::as_reader(__source);
                #body
            }
        }

        #halves
    }
}

/// Reads all that follows `__tag`.
pub fn read_variant(input: &Input<'_>) -> TokenStream {
    let origin = size::origin(input.needs_origin());
    quote!(<Self as __p::ReadVariants<'__de>>::read_variant(__tag, #origin, __reader))
}

fn read_variants(
    input: &Input<'_>,
    data: &Enum<'_>,
    variants: &mut VariantFunctions<'_>,
) -> TokenStream {
    let read = Function {
        name: "read_variant",
        generics: quote!(__I: __p::Input<'__de>),
        params: vec![("__tag", quote!(__p::i128)), ("__reader", types::reader())],
        output: types::result(quote!(Self)),
    };
    let bare = bare_variant(data, &quote!(return __p::Err(__p::unknown_tag(__tag, __reader))));
    let body = variants.split(
        &read.with_origin(input.needs_origin()),
        Choice::ByTag,
        record::read_in_full,
        bare,
    );
    let scan = cfg!(feature = "streams").then(|| {
        let scan = Function {
            name: "scan_variant",
            generics: TokenStream::new(),
            params: vec![
                ("__tag", quote!(__p::i128)),
                ("__reader", quote!(&mut __p::Scanner<'__de, '_>)),
            ],
            output: types::result(quote!(())),
        };
        let bare = data.variants.iter().enumerate().filter(|(_, variant)| variant.is_bare());
        let bare_tags = bare.map(|(index, _)| tag::value(data, index));
        let bare = quote!(match __tag {
            #(#bare_tags => __p::Ok(()),)*
            _ => __p::Err(__p::unknown_tag(__tag, __reader)),
        });
        let (signature, body) = (
            scan.with_origin(true).signature(),
            variants.split(
                &scan.with_origin(input.needs_origin()),
                Choice::ByTag,
                record::scan,
                bare,
            ),
        );
        quote!(#[inline] #signature { #body })
    });
    let header = header(input, Impl::Decode, quote!(__p::ReadVariants<'__de>));
    let (inline, signature) = (variants.inline(), read.with_origin(true).signature());
    quote!(#header { #inline #signature { #body } #scan })
}

/// `Ok` of the bare variant that has `__tag`. If there is none it runs `otherwise`, which returns.
fn bare_variant(data: &Enum<'_>, otherwise: &TokenStream) -> TokenStream {
    let bare = data.variants.iter().enumerate().filter(|(_, variant)| variant.is_bare());
    let arms: Vec<_> = bare
        .map(|(index, variant)| {
            let (tag, path) = (tag::value(data, index), record::path(variant));
            quote!(#tag => #path {},)
        })
        .collect();
    if arms.is_empty() {
        otherwise.clone()
    } else {
        quote!(__p::Ok(match __tag { #(#arms)* _ => #otherwise }))
    }
}

fn round_trip(input: &Input<'_>, variants: &mut VariantFunctions<'_>) -> TokenStream {
    let function = Function {
        name: "round_trip_fields",
        generics: quote!(__I: __p::Input<'__de>),
        params: vec![("__new", types::value()), ("__reader", types::reader())],
        output: types::result(quote!(Self)),
    };
    let copy_record =
        |record: &Record<'_>| record::with_new(input, record, record::round_trip(record));
    // A bare variant is all in its tag, so this reads nothing.
    let bare = quote!(<Self as __p::ReadVariants<'__de>>::read_variant(
        <Self as __p::Variants>::tag(__new),
        0,
        __reader
    ));
    let body = variants.split(&function, Choice::ByValue, copy_record, bare);
    let signature = function.signature();
    quote!(#[inline] #signature { #body })
}

fn scan(input: &Input<'_>) -> TokenStream {
    let (body, header) = match &input.data {
        Data::Struct(record) => (record::scan(record), None),
        Data::Enum(data) => {
            let origin = size::origin(input.needs_origin());
            let variant =
                quote!(<Self as __p::ReadVariants<'__de>>::scan_variant(__tag, #origin, __reader));
            (tag::scan(input, data, &variant), Some(tag::read_alone(input, data)))
        }
    };
    let header = header.into_iter();
    quote! {
        #[inline]
        fn scan_fields(__reader: &mut __p::Scanner<'__de, '_>) -> __p::Result<(), __p::Fail> {
            #body
        }
        #(
            #[inline]
            fn scan_header(
                __reader: &mut __p::Scanner<'__de, '_>
            ) -> __p::Result<__p::i128, __p::Fail> {
                #header
            }
        )*
    }
}
