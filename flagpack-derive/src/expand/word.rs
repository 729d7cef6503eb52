//! The flags word: moving each field's bits to and from their places, and writing and reading it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::bind;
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

/// Whether the field shares a bit that is set, as an argument.
pub fn shared_bit(field: &Field<'_>) -> TokenStream {
    field.shared_bit().and(bits_local(field)).map_or(quote!(false), |local| quote!(#local != 0))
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

/// The runtime type that writes and reads the word.
fn codec(record: &Record<'_>) -> Option<TokenStream> {
    let ((ty, format), optional) = (integer(record, record.word()?), record.extend().len());
    Some(quote!(__p::FlagsWord::<#ty, #format, #optional>))
}

/// Moves the field's bits, which are the value of `bits`, to their places in the word.
fn place(field: &Field<'_>, bits: &TokenStream) -> TokenStream {
    if let [(_, place, _)] = runs(field)[..] {
        return quote!((#bits << #place));
    }
    let runs = runs(field)
        .into_iter()
        .map(|(offset, place, mask)| quote!((__bits >> #offset & #mask) << #place));
    quote!(({ let __bits = #bits; #(#runs)|* }))
}

/// Gives `write` the runtime's `Place` for the field. Bits that are not one run are gathered first.
pub fn with_place(field: &Field<'_>, write: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
    match runs(field)[..] {
        [] => write(quote!(__p::Place(&mut 0, 0))),
        [(_, place, _)] => {
            let place = u32::from(place);
            write(quote!(__p::Place(&mut __word, #place)))
        }
        _ => {
            let (write, placed) =
                (write(quote!(__p::Place(&mut __bits, 0))), place(field, &quote!(__bits)));
            quote!(let mut __bits = 0; #write __word |= #placed;)
        }
    }
}

/// Starts the word. `ask` gives the bits that a field asks for, in case they are needed before it
/// is written. Writing a field adds its bits to `__word`.
pub fn open(record: &Record<'_>, ask: impl Fn(&Field<'_>) -> TokenStream) -> Option<TokenStream> {
    let (codec, extend) = (codec(record)?, extend(record));
    let shared = record.groups().into_iter().map(|group| {
        let (local, asks) = (bits_local(group[0]), group.iter().map(|field| ask(field)));
        quote!(let #local = #(#asks)|*;)
    });
    let asks = owners(record).into_iter().map(|owner| {
        place(owner, &if owner.shared_bit().is_some() { bits(owner) } else { ask(owner) })
    });
    let (always, inverted) = (mask(record.always()), inverted(record));
    let open = bind(quote!(__hole), quote!(#codec::open(#extend, __early, __sink)));
    Some(quote! {
        #(#shared)*
        let __early = if const { #codec::is_early::<__S>() } { (#always #(| #asks)*) ^ #inverted } else { 0 };
        #open
        let mut __word = #always;
    })
}

pub fn close(record: &Record<'_>) -> Option<TokenStream> {
    let (codec, extend, inverted) = (codec(record)?, extend(record), inverted(record));
    Some(quote!(#codec::close(#extend, __hole, __word ^ #inverted, __sink);))
}

/// Reads the word, and picks out each field's bits.
pub fn read(record: &Record<'_>) -> Option<TokenStream> {
    let (codec, extend) = (codec(record)?, extend(record));
    let (claimed, always, inverted) = (record.claimed(), mask(record.always()), inverted(record));
    let locals = owners(record).into_iter().map(|owner| {
        let local = bits_local(owner);
        let runs = runs(owner).into_iter().map(|(offset, place, mask)| match offset {
            0 => quote!(__word >> #place & #mask),
            _ => quote!((__word >> #place & #mask) << #offset),
        });
        quote!(let #local = #(#runs)|*;)
    });
    let read = bind(quote!(__word), quote!(#codec::read(#extend, #claimed, #always, __source)));
    Some(quote! {
        #read
        let __word = __word ^ #inverted;
        #(#locals)*
    })
}
