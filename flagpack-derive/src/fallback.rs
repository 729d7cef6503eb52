//! What is emitted after an error: impls with no body, so that each use of the type does not add
//! a message of its own.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use crate::model::{Input, Record};

pub fn input(input: &Input<'_>, error: &syn::Error) -> TokenStream {
    let (error, ident, krate) = (error.to_compile_error(), input.ident, &input.krate);
    let (params, args, bounds) = input.generics.split_for_impl();
    let mut with_de = input.generics.clone();
    with_de.params.insert(0, parse_quote!('__de));
    let de_params = with_de.split_for_impl().0;
    let wire_forms = wire_forms(input);
    let never = quote!({ ::core::unreachable!() });
    let (writes, reads) =
        (quote!(-> __p::Result<(), __p::Fail>), quote!(-> __p::Result<Self, __p::Fail>));
    quote! {
        #error

        const _: () = {
            use #krate::private as __p;

            impl #params __p::Encode for #ident #args #bounds {
                type Kind = __p::Packable;
                fn encode<__S: __p::Sink>(&self, _: &mut __S) #writes {
                    #wire_forms
                    ::core::unreachable!()
                }
            }

            impl #de_params __p::Decode<'__de> for #ident #args #bounds {
                fn decode<__S: __p::Source<'__de>>(_: &mut __S) #reads #never
            }

            impl #params __p::EncodeDelta for #ident #args #bounds {
                fn holds_event(_: &Self) -> __p::bool #never
                fn encode_delta<__S: __p::Sink>(_: &Self, _: &Self, _: &mut __S) #writes #never
            }

            impl #de_params __p::DecodeDelta<'__de> for #ident #args #bounds {
                fn decode_delta<__S: __p::Source<'__de>>(_: &Self, _: &mut __S) #reads #never
            }
        };
    }
}

/// Has the same build report each type with no wire form. A generic type would need its bounds,
/// and a malformed key may have been meant as `skip` or `with`.
fn wire_forms(input: &Input<'_>) -> TokenStream {
    let fields = input.records().iter().filter(|_| !input.is_generic()).flat_map(Record::sent);
    let plain = fields
        .filter(|field| !field.flag.broken && !field.wire.broken && field.wire.with.is_none());
    let uses = plain.map(|field| {
        let encode = field.as_encode();
        quote_spanned!(field.span()=> let _ = #encode::MAX_LEN;)
    });
    uses.collect()
}
