//! The impls that `#[flagpack(delta)]` adds.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::bounds::{Impl, header};
use super::field::Side;
use super::record::{self, FullForm, Pass};
use super::{group, inline, tag, word};
use crate::model::{Data, Field, Input, Record};

struct Delta;

/// What the field is compared with: its baseline, or `None` for its default.
fn base(record: &Record<'_>, field: &Field<'_>) -> TokenStream {
    let local = field.local(Side::Base);
    if field.flag.transient.is_some() {
        return quote!(__p::None);
    }
    let Some(bit) = field.shared_bit() else {
        return quote!(__p::Some(#local));
    };
    // A bit that is the value of a `bool` cannot also mean "changed".
    let group = record.sent().filter(|other| other.shared_bit() == Some(bit)).map(Field::describe);
    quote!(if const { #(#group::SHAPE.is_bool())||* } { __p::None } else { __p::Some(#local) })
}

/// The bits that the field sets in a delta. `borrow` turns its local into a reference.
fn delta_bits(record: &Record<'_>, field: &Field<'_>, borrow: &TokenStream) -> TokenStream {
    let (slot, base, new) = (field.delta_slot(), base(record, field), field.local(Side::New));
    let group = group::value(field);
    quote_spanned!(field.span()=> #slot::delta_bits(#base, #borrow #new, #group))
}

/// Whether any of the fields that share a bit would set it in a delta.
fn any_changed(record: &Record<'_>, fields: &[&Field<'_>], borrow: &TokenStream) -> TokenStream {
    let bits = fields.iter().map(|field| delta_bits(record, field, borrow));
    quote!((#(#bits)|*) != 0)
}

impl Pass for Delta {
    fn bits(&self, record: &Record<'_>, field: &Field<'_>) -> TokenStream {
        delta_bits(record, field, &quote!())
    }

    fn write(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, base, new) = (field.delta_slot(), base(record, field), field.local(Side::New));
        (quote_spanned!(field.span()=> #slot::write_delta_field), quote!(#base, #new,))
    }

    fn read(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, base) = (field.read_delta_slot(), base(record, field));
        (quote_spanned!(field.span()=> #slot::read_delta_field), quote!(#base,))
    }

    fn finish_group(&self, record: &Record<'_>, fields: &[&Field<'_>]) -> TokenStream {
        let (name, group, is_set) =
            (&fields[0].name, group::local(fields[0]), word::is_set(fields[0]));
        let set_present =
            group::set(fields, "is_present", group::any_present(fields, Side::New, &quote!(&)));
        let any_changed = any_changed(record, fields, &quote!(&));
        let locals: Vec<_> = fields.iter().map(|field| field.local(Side::New)).collect();
        let (slots, delta_slots) = (
            fields.iter().map(|field| field.slot()),
            fields.iter().map(|field| field.delta_slot()),
        );
        quote! {
            #set_present
            #(let #locals = #delta_slots::snap_to_default(#locals, #group);)*
            __p::check_shared_bit(&#name, __reader, || {
                (#any_changed) == #is_set #(&& #slots::is_canonical(&#locals, #group))*
            })?;
        }
    }
}

fn has_event(record: &Record<'_>) -> TokenStream {
    let groups = group::declare(record, &[Side::New]);
    let events = record.sent().filter_map(|field| {
        if field.flag.transient.is_some() {
            let bits = FullForm.bits(record, field);
            return Some(quote!(#bits != 0));
        }
        let (slot, local, group) =
            (field.delta_slot(), field.local(Side::New), group::value(field));
        field
            .flag
            .delta
            .as_ref()
            .map(|_| quote_spanned!(field.span()=> #slot::has_event(#local, #group)))
    });
    quote!(#groups false #(|| #events)*)
}

fn write(record: &Record<'_>) -> TokenStream {
    let groups = record.groups().into_iter();
    let groups = groups
        .map(|fields| group::set(&fields, "is_changed", any_changed(record, &fields, &quote!())));
    let write = record::write(record, &Delta);
    quote!(#(#groups)* #write)
}

fn read(record: &Record<'_>) -> TokenStream {
    let (groups, read) = (group::declare(record, &[Side::Base]), record::read(record, &Delta));
    quote!({ #groups #read })
}

/// An enum is sent as a delta when the baseline is the same variant, and otherwise in full.
pub fn impls(input: &Input<'_>) -> TokenStream {
    let encode = header(input, Impl::Encode, quote!(__p::EncodeDelta));
    let decode = header(input, Impl::DecodeDelta, quote!(__p::DecodeDelta<'__de>));
    let (inline, has_event) = (inline(), record::match_one(input, |_, record| has_event(record)));
    let in_full = quote!(<Self as __p::Variants>::write_variant(__new, __writer));
    let write = record::match_pair(input, in_full, write);
    let patterns = input.records().iter().map(|record| record::pattern(record, Side::Base));
    let bodies = input.records().iter().map(read);
    let (write_tag, read) = match &input.data {
        Data::Struct(_) => (None, quote!(match __base { #(#patterns => #bodies)* })),
        Data::Enum(data) => {
            let (read_tag, tags) = (tag::read(data), (0..data.variants.len()).map(tag::constant));
            let read = quote! {
                #read_tag
                match (__tag, __base) {
                    #((#tags, #patterns) => #bodies)*
                    _ => <Self as __p::ReadVariants<'__de>>::read_variant(__tag, __reader),
                }
            };
            (Some(tag::write(data)), read)
        }
    };
    quote! {
        #encode {
            #[inline]
            fn has_event(__new: &Self) -> __p::bool {
                #has_event
            }

            #inline
            fn write_changes<__F: __p::Format, __O: __p::Output>(
                __base: &Self,
                __new: &Self,
                _: __F,
                __writer: &mut __p::Writer<__O>,
            ) -> __p::Result<(), __p::Fail> {
                #write_tag
                #write
            }
        }

        #decode {
            #inline
            fn read_changes<__F: __p::Format, __I: __p::Input<'__de>>(
                __base: &Self,
                _: __F,
                __reader: &mut __p::Reader<'__de, __I>,
            ) -> __p::Result<Self, __p::Fail> {
                #read
            }
        }
    }
}
