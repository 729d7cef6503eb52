//! What comes before a record's fields: the magic, and an enum's size and tag.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::field::number_format;
use super::{bind, size};
use crate::attr::{Repr, TypeKeys, Width};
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
/// be cast to an integer, so its expression is repeated here. And what [`is_other`] calls.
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
    let is_other = data.other().map(|other| {
        let known = (0..data.variants.len()).filter(|index| *index != other);
        let known = known.map(|index| value(data, index));
        quote! {
            #[inline]
            const fn __is_other(__tag: __p::i128) -> __p::bool {
                match __tag { #(#known => false,)* _ => true }
            }
        }
    });
    constants.chain(is_other).collect()
}

/// Whether the `other` variant takes `tag`.
pub fn is_other(tag: impl ToTokens) -> TokenStream {
    quote!(__is_other(#tag))
}

/// The tag of `__new`.
pub fn of(data: &Enum<'_>) -> TokenStream {
    let arms = data.variants.iter().enumerate().map(|(i, record)| {
        let (path, tag) = (super::record::path(record), value(data, i));
        let Some(field) = record.fields.first().filter(|field| field.holds_tag) else {
            return quote!(#path { .. } => #tag,);
        };
        let (member, ty, slot) = (&field.member, field.ty, field.slot_type());
        quote_spanned! {field.span()=>
            #path { #member: ref __tag, .. } => __p::number::<#ty, #slot>(__tag),
        }
    });
    quote!(match *__new { #(#arms)* })
}

/// How the tag is written, and the range of that.
pub fn form(data: &Enum<'_>) -> (Repr, Width) {
    data.tag().expect("`check` refuses a `repr` that cannot be a tag")
}

/// The Rust integer that holds the tag, and the format that it is written in.
pub fn integer(data: &Enum<'_>) -> (TokenStream, TokenStream) {
    let (repr, range) = form(data);
    // A `uvarint` alone depends on the width of its type.
    let bits = if repr == Repr::Uvarint { range.bytes * 8 } else { 64 };
    let ty = format_ident!("{}{bits}", if range.signed { 'i' } else { 'u' });
    (quote!(__p::#ty), number_format(data.big(), Some(repr)))
}

pub fn write_magic(keys: &TypeKeys) -> Option<TokenStream> {
    let magic = &keys.magic.as_ref()?.value;
    Some(quote!(__p::write_magic(#magic, __writer)?;))
}

pub fn read_magic(keys: &TypeKeys) -> Option<TokenStream> {
    let magic = &keys.magic.as_ref()?.value;
    Some(quote!(__p::read_magic(#magic, __reader)?;))
}

/// Writes what comes before the variant of `__new`, and then evaluates `variant`, which gives a
/// `Result`. A struct has nothing before it.
pub fn write(input: &Input<'_>, variant: &TokenStream) -> TokenStream {
    let Data::Enum(data) = &input.data else { return variant.clone() };
    let (origin, magic) =
        (size::declare_origin(input.needs_origin(), quote!(__writer)), write_magic(&data.keys));
    let (ty, format) = integer(data);
    let check = data.other().map(|_| quote!(__p::check_tag::<#ty>(__tag, __writer)?;));
    let tag = quote! {
        let __tag = <Self as __p::Variants>::tag(__new);
        #check
        __p::write_tag::<#ty, #format, _>(__tag, __writer)?;
    };
    let Some(size) = data.size() else { return quote!(#origin #magic #tag #variant) };
    // If no variant has fields, nothing else in `variant` says what its error is.
    let variant = quote!(let __result: __p::Result<(), __p::Fail> = #variant;);
    let check = bind(quote!(()), quote!(__result));
    let window = size::write(size, &quote!(#tag #variant #check));
    quote!(#origin #magic #window __p::Ok(()))
}

/// Reads the enum's magic, and then evaluates what `rest` makes of the statement that reads
/// `__tag`.
fn after_magic(
    input: &Input<'_>,
    data: &Enum<'_>,
    rest: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    let (origin, magic) =
        (size::declare_origin(input.needs_origin(), quote!(__reader)), read_magic(&data.keys));
    let (ty, format) = integer(data);
    let rest = rest(quote!(let __tag = __p::read_tag::<#ty, #format, _>(__reader)?;));
    quote!(#origin #magic #rest)
}

/// The mirror image of [`write`]. `variant` can use `__tag`.
pub fn read(input: &Input<'_>, variant: &TokenStream) -> TokenStream {
    let Data::Enum(data) = &input.data else { return variant.clone() };
    after_magic(input, data, |tag| {
        let rest = quote!(#tag #variant);
        data.size().map_or(rest.clone(), |size| size::read(size, &rest))
    })
}

/// [`read`], in a stream, where a size is all that is needed.
pub fn scan(input: &Input<'_>, data: &Enum<'_>, variant: &TokenStream) -> TokenStream {
    after_magic(input, data, |tag| data.size().map_or(quote!(#tag #variant), size::scan))
}

/// Reads as far as the tag, and gives `Ok` of that.
pub fn read_alone(input: &Input<'_>, data: &Enum<'_>) -> TokenStream {
    let size = data.size().map(size::skip);
    after_magic(input, data, |tag| quote!(#size #tag __p::Ok(__tag)))
}
