//! The flags word: moving each field's bits to and from their places, and writing and reading it.
//!
//! A slot works on one run of consecutive bits. The bits of a field such as `bits = [9, 19]` are
//! gathered into a word of their own for it, and scattered again afterwards.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::bind;
use super::field::number_format;
use crate::attr::{Repr, Width};
use crate::model::{Field, Record, mask};

/// Consecutive bits of one field.
#[derive(Clone, Copy)]
struct Run {
    /// The place of the first among the field's own bits.
    in_field: usize,
    /// The place of the first in the word.
    in_word: u8,
    /// As many low bits as the run has.
    mask: u128,
}

fn runs(field: &Field<'_>) -> Vec<Run> {
    let runs = field.bits().chunk_by(|a, b| a.number + 1 == b.number).scan(0, |seen, bits| {
        let run =
            Run { in_field: *seen, in_word: bits[0].number, mask: u128::MAX >> (128 - bits.len()) };
        *seen += bits.len();
        Some(run)
    });
    runs.collect()
}

/// Where the field's bits start in the word that its slot is given.
pub fn first_bit(field: &Field<'_>) -> Literal {
    Literal::u32_suffixed(if let [run] = runs(field)[..] { run.in_word.into() } else { 0 })
}

/// The word to give to the field's slot, once `__word` is read.
pub fn for_reading(field: &Field<'_>) -> TokenStream {
    match &runs(field)[..] {
        [] if field.holds_tag => quote!(__tag as __p::u128),
        [] => quote!(0),
        [_] => quote!(__word),
        runs => {
            let parts = runs.iter().map(
                |Run { in_field, in_word, mask }| quote!((__word >> #in_word & #mask) << #in_field),
            );
            quote!(#(#parts)|*)
        }
    }
}

/// Whether the field's one bit is set, once `__word` is read.
pub fn is_set(field: &Field<'_>) -> TokenStream {
    let bit = first_bit(field);
    quote!((__word >> #bit & 1 != 0))
}

/// Whether any bit of the field is set, once `__word` is read.
pub fn is_any_set(field: &Field<'_>) -> TokenStream {
    let mask = mask(field.bits());
    quote!(__word & #mask != 0)
}

/// Moves `bits`, the field's own from bit 0 up, to their places in the word.
fn scatter(field: &Field<'_>, bits: &TokenStream) -> TokenStream {
    if let [Run { in_word, .. }] = runs(field)[..] {
        return quote!((#bits << #in_word));
    }
    let parts = runs(field)
        .into_iter()
        .map(|Run { in_field, in_word, mask }| quote!((__bits >> #in_field & #mask) << #in_word));
    quote!(({ let __bits = #bits; #(#parts)|* }))
}

/// Gives `write` the word for the field's slot to set bits in, and sees that they reach `__word`.
pub fn collect_bits(field: &Field<'_>, write: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
    match runs(field).len() {
        0 => write(quote!(&mut 0)),
        1 => write(quote!(&mut __word)),
        _ => {
            let (write, scattered) = (write(quote!(&mut __bits)), scatter(field, &quote!(__bits)));
            quote!(let mut __bits = 0; #write __word |= #scattered;)
        }
    }
}

fn inverted(record: &Record<'_>) -> u128 {
    mask(record.fields.iter().filter(|field| field.flag.inverted.is_some()).flat_map(Field::bits))
}

/// `word`, with the bits of `inverted` fields flipped.
fn flip_inverted(record: &Record<'_>, word: TokenStream) -> TokenStream {
    match inverted(record) {
        0 => word,
        inverted => quote!((#word) ^ #inverted),
    }
}

/// The Rust integer that holds the word, and the format that it is written in.
pub fn integer(record: &Record<'_>, width: Width) -> (TokenStream, TokenStream) {
    let bits = match width {
        Width::VARINT if record.claimed() >> 64 == 0 => 64,
        _ => width.word_bits().next_power_of_two(),
    };
    let ty = format_ident!("u{bits}");
    (quote!(__p::#ty), number_format(record.big, Some(Repr::Width(width))))
}

pub fn extend(record: &Record<'_>) -> TokenStream {
    let bits = record.extend().iter().map(|bit| bit.number);
    quote!([#(#bits),*])
}

/// The runtime type that writes and reads the word.
fn word_type(record: &Record<'_>) -> Option<TokenStream> {
    let ((ty, format), optional) = (integer(record, record.word()?), record.extend().len());
    Some(quote!(__p::FlagsWord::<#ty, #format, #optional>))
}

/// Starts the word. Writing a field then adds its bits to `__word`.
///
/// A word whose length depends on its bits needs them first, and `bits` gives those of a field.
pub fn open(record: &Record<'_>, bits: impl Fn(&Field<'_>) -> TokenStream) -> Option<TokenStream> {
    let (word_type, extend, always) = (word_type(record)?, extend(record), mask(record.always()));
    let early_word = if record.word() == Some(Width::VARINT) || !record.extend().is_empty() {
        let flagged = record.sent().filter(|field| !field.bits().is_empty());
        let placed = flagged.map(|field| scatter(field, &bits(field)));
        flip_inverted(record, quote!(#always #(| #placed)*))
    } else {
        quote!(0)
    };
    let open = bind(quote!(__hole), quote!(#word_type::open(#extend, #early_word, __writer)));
    Some(quote!(#open let mut __word = #always;))
}

pub fn close(record: &Record<'_>) -> Option<TokenStream> {
    let (word_type, extend) = (word_type(record)?, extend(record));
    let word = flip_inverted(record, quote!(__word));
    Some(quote!(#word_type::close(#extend, __hole, #word, __writer);))
}

/// Reads the word into `__word`.
pub fn read(record: &Record<'_>) -> Option<TokenStream> {
    let (word_type, extend) = (word_type(record)?, extend(record));
    let (claimed, always) = (record.claimed(), mask(record.always()));
    let read = match record.skipped() {
        0 if !record.is_extensible => quote!(read(#extend, #claimed, #always, __reader)),
        skipped => quote!(read_skipping(#extend, #claimed, #always, #skipped, __reader)),
    };
    let read = bind(quote!(__word), quote!(#word_type::#read));
    let flip = (inverted(record) != 0).then(|| flip_inverted(record, quote!(__word))).into_iter();
    Some(quote!(#read #(let __word = #flip;)*))
}
