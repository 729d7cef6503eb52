//! The impls that `#[flagpack(delta)]` adds.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::bounds::{Impl, header};
use super::field::Side;
use super::function::{Choice, Function, VariantFunctions, types};
use super::record::{self, FullForm, Pass};
use super::{decode, encode, group, tag, word};
use crate::model::{Field, Input, Record};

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
    const GROUP_IS_SENT: &str = "is_changed";

    fn bits(&self, record: &Record<'_>, field: &Field<'_>) -> TokenStream {
        delta_bits(record, field, &quote!())
    }

    fn write(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, base, new) = (field.delta_slot(), base(record, field), field.local(Side::New));
        let function = field.slot_function("write_delta");
        (quote_spanned!(field.span()=> #slot::#function), quote!(#base, #new,))
    }

    fn read(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, base) = (field.read_delta_slot(), base(record, field));
        let function = field.slot_function("read_delta");
        (quote_spanned!(field.span()=> #slot::#function), quote!(#base,))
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
            __p::check_shared_bit(&#name, __fine_steps, __reader, || {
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
    quote!(#groups #read)
}

/// An enum is sent as a delta when the baseline is the same variant, and otherwise in full. So is
/// the `other` variant, whose baseline may stand for another tag.
pub fn impls(input: &Input<'_>) -> TokenStream {
    let (encode, decode) = (encode_impl(input), decode_impl(input));
    quote!(#encode #decode)
}

fn encode_impl(input: &Input<'_>) -> TokenStream {
    let mut variants = VariantFunctions::new(input);
    let event_function = Function {
        name: "fields_have_event",
        generics: TokenStream::new(),
        params: vec![("__new", types::value())],
        output: quote!(__p::bool),
    };
    let record_has_event = |record: &Record<'_>| record::with_new(input, record, has_event(record));
    let has_event =
        variants.split(&event_function, Choice::ByValue, record_has_event, quote!(false));
    let write_function = Function {
        name: "write_changes",
        generics: quote!(__O: __p::Output),
        params: vec![
            ("__base", types::value()),
            ("__new", types::value()),
            ("__writer", types::writer()),
        ],
        output: types::result(quote!(())),
    };
    let in_full = encode::write_variant(input);
    let write_record = |record: &Record<'_>| match record.keys.other {
        Some(_) => in_full.clone(),
        None => record::with_pair(input, record, write(record), in_full.clone()),
    };
    let write = variants.split(
        &write_function.with_origin(input.needs_origin()),
        Choice::ByValue,
        write_record,
        quote!(__p::Ok(())),
    );
    let write = tag::write(input, &write);
    let header = header(input, Impl::Encode, quote!(__p::DerivedDelta));
    let (inline, event_signature) = (variants.inline(), event_function.signature());
    let variants = variants.finish(Impl::Encode);
    quote! {
        #header {
            #[inline]
            #event_signature { #has_event }

            #inline
            fn write_field_changes<__O: __p::Output>(
                __base: &Self,
                __new: &Self,
                __writer: &mut __p::Writer<__O>,
            ) -> __p::Result<(), __p::Fail> {
                #write
            }
        }

        #variants
    }
}

fn decode_impl(input: &Input<'_>) -> TokenStream {
    let mut variants = VariantFunctions::new(input);
    let function = Function {
        name: "read_changes",
        generics: quote!(__I: __p::Input<'__de>),
        params: vec![
            ("__base", types::value()),
            ("__tag", quote!(__p::i128)),
            ("__reader", types::reader()),
        ],
        output: types::result(quote!(Self)),
    };
    let in_full = decode::read_variant(input);
    let read_record = |record: &Record<'_>| {
        if record.keys.other.is_some() {
            return in_full.clone();
        }
        let pattern = record::pattern(record, Side::Base);
        record::matching(input, quote!(__base), pattern, read(record), in_full.clone())
    };
    let read = variants.split(
        &function.with_origin(input.needs_origin()),
        Choice::ByTag,
        read_record,
        in_full.clone(),
    );
    let read = tag::read(input, &read);
    let header = header(input, Impl::DecodeDelta, quote!(__p::ReadDerivedDelta<'__de>));
    let (inline, variants) = (variants.inline(), variants.finish(Impl::DecodeDelta));
    quote! {
        #header {
            #inline
            fn read_field_changes<__I: __p::Input<'__de>>(
                __base: &Self,
                __reader: &mut __p::Reader<'__de, __I>,
            ) -> __p::Result<Self, __p::Fail> {
                #read
            }
        }

        #variants
    }
}
