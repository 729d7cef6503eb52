//! The impls that `#[flagpack(delta)]` adds.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::bounds::{Impl, header};
use super::field::Side;
use super::record::{self, Pass};
use super::{inline, tag, word};
use crate::model::{Body, Field, Input, Record};

struct Delta;

/// What the field is compared with: its baseline, or `None` for its default.
fn base(record: &Record<'_>, field: &Field<'_>) -> TokenStream {
    let held = field.held(Side::Base);
    if field.flag.transient.is_some() {
        return quote!(__p::None);
    }
    let Some(bit) = field.shared_bit() else {
        return quote!(__p::Some(#held));
    };
    // A bit that is the value of a `bool` cannot also mean "changed".
    let group = record.sent().filter(|other| other.shared_bit() == Some(bit)).map(Field::as_encode);
    quote!(if const { #(#group::SHAPE.is_bool())||* } { __p::None } else { __p::Some(#held) })
}

impl Pass for Delta {
    fn ask(&self, record: &Record<'_>, field: &Field<'_>) -> TokenStream {
        let (slot, base, new) = (field.delta_slot(), base(record, field), field.held(Side::New));
        quote_spanned!(field.span()=> #slot::delta_bits(#base, #new))
    }

    fn write(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, base, new) = (field.delta_slot(), base(record, field), field.held(Side::New));
        let shared_bit = word::shared_bit(field);
        (quote_spanned!(field.span()=> #slot::write_delta_field), quote!(#base, #new, #shared_bit,))
    }

    fn read(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, base) = (field.read_delta_slot(), base(record, field));
        (quote_spanned!(field.span()=> #slot::read_delta_field), quote!(#base,))
    }

    fn finish_group(&self, record: &Record<'_>, group: &[&Field<'_>]) -> TokenStream {
        let (name, bits) = (&group[0].name, word::bits(group[0]));
        let (set_held, held) =
            (record::held_group(group, Side::New, &quote!(&)), group[0].held_local(Side::New));
        let slots: Vec<_> = group.iter().map(|field| field.delta_slot()).collect();
        let locals: Vec<_> = group.iter().map(|field| field.local(Side::New)).collect();
        let full_slots = group.iter().map(|field| field.slot());
        let bases = group.iter().map(|field| base(record, field));
        quote! {
            #set_held
            #(let #locals = #slots::or_default(#locals, #held);)*
            __p::check_shared(&#name, __source, || {
                #(#slots::delta_bits(#bases, __p::Held(&#locals, #held)))|* == #bits
                    #(&& #full_slots::is_canonical(__p::Held(&#locals, #held)))*
            })?;
        }
    }
}

fn holds_event(record: &Record<'_>) -> TokenStream {
    let held = record::held(record, Side::New, &quote!());
    let events = record.sent().filter_map(|field| {
        if field.flag.transient.is_some() {
            let bits = record::Full.ask(record, field);
            return Some(quote!(#bits != 0));
        }
        let (slot, value) = (field.delta_slot(), field.held(Side::New));
        field.flag.delta.as_ref().map(|_| quote_spanned!(field.span()=> #slot::has_event(#value)))
    });
    quote!(#held false #(|| #events)*)
}

fn read(record: &Record<'_>) -> TokenStream {
    let (held, body) = (record::held(record, Side::Base, &quote!()), record::read(record, &Delta));
    quote!({ #held #body })
}

/// An enum is sent as a delta when the baseline is the same variant, and otherwise in full.
pub fn impls(input: &Input<'_>) -> TokenStream {
    let encode = header(input, Impl::Encode, quote!(__p::EncodeDelta));
    let decode = header(input, Impl::DecodeDelta, quote!(__p::DecodeDelta<'__de>));
    let (inline, holds_event) = (inline(), record::arms(input, |_, record| holds_event(record)));
    let in_full = quote!(<Self as __p::Encode>::write_body(__this, __sink));
    let write = record::pairs(input, in_full, |record| record::write(record, &Delta));
    let patterns = input.records().iter().map(|record| record::pattern(record, Side::Base));
    let bodies = input.records().iter().map(read);
    let (write_tag, read) = match &input.body {
        Body::Struct(_) => (None, quote!(match __base { #(#patterns => #bodies)* })),
        Body::Enum(data) => {
            let (read_tag, tags) = (tag::read(data), (0..data.variants.len()).map(tag::constant));
            let read = quote! {
                #read_tag
                match (__tag, __base) {
                    #((#tags, #patterns) => #bodies)*
                    _ => <Self as __p::Decode<'__de>>::from_word(__tag as __p::u128, __source),
                }
            };
            (Some(tag::write(data, quote!(__this))), read)
        }
    };
    quote! {
        #encode {
            #[inline]
            fn holds_event(__this: &Self) -> __p::bool {
                #holds_event
            }

            #inline
            fn encode_delta<__S: __p::Sink>(__base: &Self, __this: &Self, __sink: &mut __S) -> __p::Result<(), __p::Fail> {
                #write_tag
                #write
            }
        }

        #decode {
            #inline
            fn decode_delta<__S: __p::Source<'__de>>(__base: &Self, __source: &mut __S) -> __p::Result<Self, __p::Fail> {
                #read
            }
        }
    }
}
