//! What comes before a record's fields: the magic, and an enum's tag.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::field::number_format;
use crate::attr::{TypeKeys, Width};
use crate::model::{Data, Discriminant, Enum, Input, replace_self};

/// The discriminant of variant `index`, as an expression or a pattern of type `i128`.
pub fn value(data: &Enum<'_>, index: usize) -> TokenStream {
    match data.discriminants[index] {
        Discriminant::Known(tag) => Literal::i128_unsuffixed(tag).into_token_stream(),
        Discriminant::Computed { .. } => constant(index).into_token_stream(),
    }
}

fn constant(index: usize) -> Ident {
    format_ident!("__TAG{index}")
}

/// A constant for each discriminant that only the compiler can work out. An enum with fields cannot
/// be cast to an integer, so its expression is repeated here.
pub fn constants(input: &Input<'_>) -> TokenStream {
    let Data::Enum(data) = &input.data else { return TokenStream::new() };
    let repr =
        data.repr.as_ref().map_or(quote!(__p::isize), |repr| quote!(::core::primitive::#repr));
    let constants = data.discriminants.iter().enumerate().filter_map(|(index, discriminant)| {
        let &Discriminant::Computed { from, expr } = discriminant else { return None };
        let value = if from == index {
            let expr = replace_self(expr.to_token_stream(), input.ident);
            quote!({ let __value: #repr = #expr; __value as __p::i128 })
        } else {
            // Not `previous + 1`: a long chain of constants would pass rustc's recursion limit.
            let (base, steps) = (constant(from), (index - from) as i128);
            quote!(#base + #steps)
        };
        let name = constant(index);
        Some(quote!(const #name: __p::i128 = #value;))
    });
    constants.collect()
}

/// The discriminant of `__new`.
pub fn of(data: &Enum<'_>) -> TokenStream {
    let arms = data.variants.iter().enumerate().map(|(i, record)| {
        let (path, tag) = (super::record::path(record), value(data, i));
        quote!(#path { .. } => #tag,)
    });
    quote!(match *__new { #(#arms)* })
}

pub fn width(data: &Enum<'_>) -> Width {
    data.tag().expect("`check` refuses a `repr` that cannot be a tag")
}

/// The Rust integer that holds the tag, and the format that it is written in.
pub fn integer(data: &Enum<'_>) -> (TokenStream, TokenStream) {
    let width = width(data);
    (
        if width.signed { quote!(__p::i64) } else { quote!(__p::u64) },
        number_format(data.big(), Some(width)),
    )
}

pub fn write_magic(keys: &TypeKeys) -> Option<TokenStream> {
    let magic = &keys.magic.as_ref()?.value;
    Some(quote!(__p::write_magic(#magic, __writer)?;))
}

pub fn read_magic(keys: &TypeKeys) -> Option<TokenStream> {
    let magic = &keys.magic.as_ref()?.value;
    Some(quote!(__p::read_magic(#magic, __reader)?;))
}

/// Writes the enum's magic and the tag of `__new`.
pub fn write(data: &Enum<'_>) -> TokenStream {
    let (magic, (ty, format)) = (write_magic(&data.keys), integer(data));
    quote! {
        #magic
        let __tag = <Self as __p::Variants>::tag(__new);
        __p::write_tag::<#ty, #format, _>(__tag, __writer)?;
    }
}

/// Reads the enum's magic, and its tag into `__tag`.
pub fn read(data: &Enum<'_>) -> TokenStream {
    let (magic, (ty, format)) = (read_magic(&data.keys), integer(data));
    quote! {
        #magic
        let __tag = __p::read_tag::<#ty, #format, _>(__reader)?;
    }
}
