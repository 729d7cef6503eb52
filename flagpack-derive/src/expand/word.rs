//! The flags word: moving each field's bits to and from their places, and writing and reading it.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::field::number_format;
use crate::attr::Width;
use crate::model::{Field, Record, mask};

/// The local that holds a field's bits, packed from bit 0. Fields that share a bit share it.
pub fn bits_local(field: &Field<'_>) -> Option<Ident> {
    field.bits().first().map(|bit| format_ident!("__bits{}", bit.number))
}

/// A field's bits, as an argument.
pub fn bits(field: &Field<'_>) -> TokenStream {
    bits_local(field).map_or(quote!(0), |local| quote!(#local))
}

/// One field for each local of [`bits_local`].
fn owners<'a>(record: &'a Record<'_>) -> Vec<&'a Field<'a>> {
    let mut owners: Vec<_> =
        record.fields.iter().filter(|field| !field.bits().is_empty()).collect();
    owners.sort_by_key(|field| field.bits()[0].number);
    owners.dedup_by_key(|field| field.bits()[0].number);
    owners
}

/// Each run of consecutive bits: its place among the field's bits, its place in the word, and its mask.
fn runs(field: &Field<'_>) -> Vec<(usize, u8, u128)> {
    let runs = field.bits().chunk_by(|a, b| a.number + 1 == b.number).scan(0, |offset, run| {
        *offset += run.len();
        Some((*offset - run.len(), run[0].number, u128::MAX >> (128 - run.len())))
    });
    runs.collect()
}

fn inverted(record: &Record<'_>) -> u128 {
    mask(record.fields.iter().filter(|field| field.flag.inverted.is_some()).flat_map(Field::bits))
}

/// The Rust integer that holds the word, and the format that it is written in.
pub fn integer(record: &Record<'_>, width: Width) -> (TokenStream, TokenStream) {
    let bits = match width {
        Width::VARINT if record.claimed() >> 64 == 0 => 64,
        _ => width.word_bits().next_power_of_two(),
    };
    let ty = format_ident!("u{bits}");
    (quote!(__p::#ty), number_format(record.big, Some(width)))
}

pub fn extend(record: &Record<'_>) -> TokenStream {
    let bits = record.extend().iter().map(|bit| bit.number);
    quote!([#(#bits),*])
}

/// Computes each field's bits with `ask`, and writes the word.
pub fn write(record: &Record<'_>, ask: impl Fn(&Field<'_>) -> TokenStream) -> Option<TokenStream> {
    let (width, owners) = (record.word()?, owners(record));
    let locals = owners.iter().map(|owner| {
        let local = bits_local(owner);
        let asks = record.fields.iter().filter(|field| bits_local(field) == local).map(&ask);
        quote!(let #local = #(#asks)|*;)
    });
    let placed = owners.iter().flat_map(|owner| {
        let local = bits_local(owner);
        runs(owner)
            .into_iter()
            .map(move |(offset, place, mask)| quote!((#local >> #offset & #mask) << #place))
    });
    let (always, inverted) = (mask(record.always()), inverted(record));
    let word = quote!((#always #(| #placed)*) ^ #inverted);
    let write = if record.extend().is_empty() {
        let (ty, format) = integer(record, width);
        quote!(__p::write_word::<#ty, #format, __S>(#word, __sink))
    } else {
        let (sizes, extend) = (sizes(record, width), extend(record));
        quote!(__p::write_extended::<#sizes, __S>(#word, #extend, __sink))
    };
    Some(quote!(#(#locals)* #write?;))
}

/// Reads the word, and picks out each field's bits.
pub fn read(record: &Record<'_>) -> Option<TokenStream> {
    let width = record.word()?;
    let (claimed, always, inverted) = (record.claimed(), mask(record.always()), inverted(record));
    let read = if record.extend().is_empty() {
        let (ty, format) = integer(record, width);
        quote!(__p::read_word::<#ty, #format, __S>(#claimed, #always, __source))
    } else {
        let (sizes, extend) = (sizes(record, width), extend(record));
        quote!(__p::read_extended::<#sizes, __S>(#extend, #claimed, #always, __source))
    };
    let locals = owners(record).into_iter().map(|owner| {
        let local = bits_local(owner);
        let runs = runs(owner)
            .into_iter()
            .map(|(offset, place, mask)| quote!((__word >> #place & #mask) << #offset));
        quote!(let #local = #(#runs)|*;)
    });
    Some(quote!(let __word = #read? ^ #inverted; #(#locals)*))
}

/// The bytes of an extended word, and how many of them are optional.
fn sizes(record: &Record<'_>, width: Width) -> TokenStream {
    let (bytes, optional) = (Literal::u8_unsuffixed(width.bytes), record.extend().len());
    quote!(#bytes, #optional)
}
