//! What is emitted after an error: impls with no body, so that each use of the type does not add
//! a message of its own.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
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
    let writes = quote!(_: &mut __p::Writer<__O>);
    let reads = quote!(_: &mut __p::Reader<'__de, __I>);
    let (output, input) = (quote!(__O: __p::Output), quote!(__I: __p::Input<'__de>));
    let (unit, value) = (quote!(__p::Result<(), __p::Fail>), quote!(__p::Result<Self, __p::Fail>));
    quote! {
        #error

        const _: () = {
            use #krate::private as __p;

            impl #params __p::Encode for #ident #args #bounds {
                type Kind = __p::CodedBy<Self>;
                fn encode<__S: __p::Sink>(&self, _: &mut __S) -> #unit {
                    #wire_forms
                    ::core::unreachable!()
                }
            }

            impl #params __p::Describe<Self> for #ident #args #bounds {
                const SHAPE: &'static __p::Shape = &__p::Shape::Opaque(__p::None);
                fn reflect<__V: __p::FnMut(__p::Token<'_>)>(_: &Self, _: &mut __V) #never
            }

            impl #params __p::Derived for #ident #args #bounds {
                type Patch = __p::Replace;
                const RECORDS: __p::Records = __p::Records::Enum(&[]);
                fn same_fields(_: &Self, _: &Self) -> __p::bool #never
            }

            impl #params __p::Variants for #ident #args #bounds {
                fn tag(_: &Self) -> __p::i128 #never
                fn write_variant<#output>(_: &Self, _: __p::usize, #writes) -> #unit #never
            }
            impl #params __p::DerivedDelta for #ident #args #bounds {
                fn fields_have_event(_: &Self) -> __p::bool #never
                fn write_field_changes<#output>(_: &Self, _: &Self, #writes) -> #unit #never
            }

            impl #de_params __p::Decode<'__de> for #ident #args #bounds {
                fn decode<__S: __p::Source<'__de>>(_: &mut __S) -> #value #never
            }

            impl #de_params __p::ReadDerived<'__de> for #ident #args #bounds {
                fn round_trip_fields<#input>(_: &Self, #reads) -> #value #never
            }

            impl #de_params __p::ReadVariants<'__de> for #ident #args #bounds {
                fn read_variant<#input>(_: __p::i128, _: __p::usize, #reads) -> #value #never
            }

            impl #de_params __p::ReadDerivedDelta<'__de> for #ident #args #bounds {
                fn read_field_changes<#input>(_: &Self, #reads) -> #value #never
            }
        };
    }
}

/// Uses each field's type, so that this build also reports those with no wire form. It leaves out
/// a generic type, which would need its bounds, and a field with a malformed key, which may have
/// been meant as `skip` or `with`.
fn wire_forms(input: &Input<'_>) -> TokenStream {
    let fields = input
        .records()
        .iter()
        .filter(|_| !input.is_generic() && input.keys().via.is_none())
        .flat_map(Record::sent);
    let plain = fields
        .filter(|field| !field.flag.broken && !field.wire.broken && field.selector().is_none());
    let uses =
        plain.map(|field| crate::expand::has_wire_form(&field.ty.to_token_stream(), field.span()));
    uses.collect()
}
