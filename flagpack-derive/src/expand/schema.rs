//! The type's `SHAPE`: the same model as the codec, as constant data.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::{asserts, condition, size, tag, word};
use crate::attr::TypeKeys;
use crate::model::{self, Data, Enum, Field, Input, Record, mask};

pub fn shape(input: &Input<'_>) -> TokenStream {
    let (name, docs, delta) = (input.ident.unraw().to_string(), &input.docs, input.delta);
    let (magic, body) = match &input.data {
        Data::Struct(data) => (magic(&data.keys), quote!(__p::Body::Struct(__records.get(0)))),
        Data::Enum(data) => {
            let tag = integer(tag::integer(data));
            (magic(&data.keys), quote!(__p::Body::Enum { 0: &#tag, 1: __p::variants_of::<Self> }))
        }
    };
    let asserts = asserts::generic(input);
    let size = size::schema(if let Data::Enum(data) = &input.data { data.size() } else { None });
    let inner_shapes = inner_shapes(input);
    // In a constant, braces keep a borrowed value alive where the parentheses of a variant do not.
    quote! {{
        #inner_shapes
        let __records = <Self as __p::Derived>::RECORDS;
        #asserts
        &__p::Shape::Derived {
            0: &__p::Definition {
                name: #name,
                id: __p::type_name::<Self>,
                docs: &[#(#docs),*],
                delta: #delta,
                magic: #magic,
                size: #size,
                body: #body,
                summary: __records.summary(),
            },
        }
    }}
}

/// The type's `Records`.
pub fn records(input: &Input<'_>) -> TokenStream {
    match &input.data {
        Data::Struct(data) => {
            let record = record(data);
            quote!(__p::Records::Struct { 0: &#record })
        }
        Data::Enum(data) => {
            let variants = (0..data.variants.len()).map(|index| variant(data, index));
            quote!(__p::Records::Enum { 0: &[#(#variants),*] })
        }
    }
}

/// Names the shape of each field's type, so that rustc evaluates it now. It would otherwise do so
/// from inside `RECORDS`, which takes several steps of its recursion limit for each nested type.
fn inner_shapes(input: &Input<'_>) -> TokenStream {
    let mut seen = BTreeSet::new();
    let fields = input.records().iter().flat_map(Record::sent);
    let distinct = fields.filter(|field| seen.insert(field.coder().to_string()));
    let shapes = distinct.map(|field| {
        let describe = field.describe();
        quote_spanned!(field.span()=> let __inner = #describe::SHAPE;)
    });
    shapes.collect()
}

fn magic(keys: &TypeKeys) -> TokenStream {
    keys.magic.as_ref().map_or(quote!(b""), |key| quote::ToTokens::to_token_stream(&key.value))
}

fn integer((ty, format): (TokenStream, TokenStream)) -> TokenStream {
    quote! {
        __p::KeyedShape {
            shape: <__p::CoderOf<#ty> as __p::Describe<#ty>>::SHAPE,
            keys: <#format as __p::Format>::KEYS
        }
    }
}

fn variant(of: &Enum<'_>, index: usize) -> Option<TokenStream> {
    let data = &of.variants[index];
    let (name, docs) = (data.variant?.ident.unraw().to_string(), model::docs(&data.variant?.attrs));
    let is_other = data.keys.other.is_some();
    let (tag, magic, record) = (tag::value(of, index), magic(&data.keys), record(data));
    Some(quote!(__p::Variant {
        name: #name,
        docs: &[#(#docs),*],
        tag: #tag,
        is_other: #is_other,
        magic: #magic,
        record: #record,
    }))
}

fn record(record: &Record<'_>) -> TokenStream {
    let word = record.word().map_or(quote!(__p::None), |width| {
        let (keyed, extend) = (integer(word::integer(record, width)), word::extend(record));
        let (position, always, claimed) =
            (record.word_position(), mask(record.always()), record.claimed());
        let (skipped, extensible) = (record.skipped(), record.is_extensible);
        quote!(__p::Some(__p::Word {
            keyed: #keyed,
            position: #position,
            extend: &#extend,
            always: #always,
            claimed: #claimed,
            skipped: #skipped,
            extensible: #extensible,
        }))
    });
    let fields = record.sent().map(|data| field(record, data));
    let (size, skips_rest) = (size::schema(record.size), record.skips_rest);
    quote! {
        __p::Record { word: #word, fields: &[#(#fields),*], size: #size, skips_rest: #skips_rest }
    }
}

/// The field's schema: what its slot knows, and each other member that is not at its default.
fn field(record: &Record<'_>, field: &Field<'_>) -> TokenStream {
    let (name, docs, slot) = (&field.name, &field.docs, field.slot());
    let (ty, coder) = match field.wire.mask {
        Some(_) => field.unit(),
        None => (quote::ToTokens::to_token_stream(field.ty), field.coder()),
    };
    let count = record.factors(field).map(|factor| record.index_of(factor));
    let bits = field.bits().iter().map(|bit| bit.number);
    let members = [
        (!docs.is_empty()).then(|| quote!(docs: &[#(#docs),*],)),
        field.wire.count.as_ref().map(|_| quote!(count: &[#(#count),*],)),
        (!field.bits().is_empty()).then(|| quote!(bits: &[#(#bits),*],)),
        Some(condition::schema(record, field)),
        field.flag.inverted.as_ref().map(|_| quote!(inverted: true,)),
        field.flag.transient.as_ref().map(|_| quote!(transient: true,)),
        field.flag.relative.as_ref().map(|_| quote!(patch: __p::Patch::Relative,)),
        field.flag.delta.as_ref().map(|_| {
            quote_spanned! {field.span()=>
                patch: __p::Patch::Nested(<#coder as __p::Changes<#ty>>::CONTENT_DEFAULT),
            }
        }),
    ];
    quote_spanned!(field.span()=> __p::Field { name: #name, #(#members)* ..#slot::FIELD })
}
