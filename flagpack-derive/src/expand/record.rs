//! The passes over the fields of a struct or a variant: about one call a field in each.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;

use super::field::Side;
use super::{bind, tag, word};
use crate::model::{Field, Input, Record};

/// How a pass treats each field. The full form and a delta differ in nothing else.
pub trait Pass {
    /// The bits that the field asks for.
    fn ask(&self, record: &Record<'_>, field: &Field<'_>) -> TokenStream;
    /// The function that writes the field, and its arguments between the name and the format.
    fn write(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream);
    /// The function that reads the field, and its arguments between the name and the bits.
    fn read(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream);
    /// What follows the reading of fields that share a bit.
    fn finish_group(&self, record: &Record<'_>, group: &[&Field<'_>]) -> TokenStream;
}

pub struct Full;

impl Pass for Full {
    fn ask(&self, _: &Record<'_>, field: &Field<'_>) -> TokenStream {
        let (slot, local) = (field.slot(), field.local(Side::New));
        quote_spanned!(field.span()=> #slot::bits(#local))
    }

    fn write(&self, _: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, local, shared_bit) =
            (field.slot(), field.local(Side::New), word::shared_bit(field));
        (quote_spanned!(field.span()=> #slot::write_field), quote!(__p::Held(#local, #shared_bit),))
    }

    fn read(&self, _: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let slot = field.read_slot();
        (quote_spanned!(field.span()=> #slot::read_field), TokenStream::new())
    }

    fn finish_group(&self, _: &Record<'_>, group: &[&Field<'_>]) -> TokenStream {
        let (name, bits) = (&group[0].name, word::bits(group[0]));
        let slots: Vec<_> = group.iter().map(|field| field.slot()).collect();
        let locals: Vec<_> = group.iter().map(|field| field.local(Side::New)).collect();
        quote! {
            __p::check_shared(&#name, __source, || {
                #(#slots::bits(&#locals))|* == #bits #(&& #slots::is_canonical(__p::Held(&#locals, #bits != 0)))*
            })?;
        }
    }
}

/// `Self`, or `Self::Variant`.
pub fn path(record: &Record<'_>) -> TokenStream {
    let variant = record.variant.map(|variant| &variant.ident).into_iter();
    quote!(Self #(:: #variant)*)
}

/// Matches a reference, and binds each sent field to its local.
pub fn pattern(record: &Record<'_>, side: Side) -> TokenStream {
    let (path, members) = (path(record), record.sent().map(|field| &field.member));
    let locals = record.sent().map(|field| field.local(side));
    quote!(#path { #(#members: #locals,)* .. })
}

/// Matches on `__this`, with the `body` of each record and its index.
pub fn arms(input: &Input<'_>, body: impl Fn(usize, &Record<'_>) -> TokenStream) -> TokenStream {
    let arms = input.records().iter().enumerate().map(|(i, record)| {
        let (pattern, body) = (pattern(record, Side::New), body(i, record));
        quote!(#pattern => { #body })
    });
    quote!(match __this { #(#arms)* })
}

/// Matches on `__base` and `__this`, with `body` where they are the same variant.
pub fn pairs(
    input: &Input<'_>,
    otherwise: TokenStream,
    body: impl Fn(&Record<'_>) -> TokenStream,
) -> TokenStream {
    let arms = input.records().iter().map(|record| {
        let (base, new, body) =
            (pattern(record, Side::Base), pattern(record, Side::New), body(record));
        let held = [held(record, Side::Base, &quote!()), held(record, Side::New, &quote!())];
        quote!((#base, #new) => { #(#held)* #body })
    });
    let otherwise = (input.records().len() > 1).then(|| quote!(_ => #otherwise,));
    quote!(match (__base, __this) { #(#arms)* #otherwise })
}

/// Sets the locals of [`Field::held_local`]. `borrow` turns a field's local into a reference.
pub fn held(record: &Record<'_>, side: Side, borrow: &TokenStream) -> TokenStream {
    record.groups().iter().map(|group| held_group(group, side, borrow)).collect()
}

pub fn held_group(group: &[&Field<'_>], side: Side, borrow: &TokenStream) -> TokenStream {
    let (held, slots) = (group[0].held_local(side), group.iter().map(|field| field.slot()));
    let locals = group.iter().map(|field| field.local(side));
    quote!(let #held = (#(#slots::bits(#borrow #locals))|*) != 0;)
}

fn enter_variant(record: &Record<'_>, cursor: TokenStream) -> Option<TokenStream> {
    let name = record.variant?.ident.unraw().to_string();
    Some(quote!(__p::variant(&#name, #cursor);))
}

/// The fields' statements, with the word's in its place among them.
fn around_word(
    record: &Record<'_>,
    word: Option<TokenStream>,
    fields: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let mut statements: Vec<_> = fields.collect();
    statements.insert(record.word_position(), word.unwrap_or_default());
    statements.into_iter().collect()
}

pub fn write(record: &Record<'_>, pass: &impl Pass) -> TokenStream {
    let (variant, magic) = (enter_variant(record, quote!(__sink)), tag::write_magic(&record.keys));
    let fields = record.sent().map(|field| {
        let (name, (write, value)) = (&field.name, pass.write(record, field));
        let format = field.format_value(record, &quote!(*));
        word::with_place(field, |place| {
            let call =
                quote_spanned!(field.span()=> #write(&#name, #value #format, #place, __sink));
            bind(quote!(()), call)
        })
    });
    let body = around_word(record, word::open(record, |field| pass.ask(record, field)), fields);
    let close = word::close(record);
    quote!(#variant #magic #body #close __p::Ok(()))
}

pub fn read(record: &Record<'_>, pass: &impl Pass) -> TokenStream {
    let (variant, magic) = (enter_variant(record, quote!(__source)), tag::read_magic(&record.keys));
    let fields = record.sent().map(|field| {
        let (name, local, (read, base)) =
            (&field.name, field.local(Side::New), pass.read(record, field));
        let (bits, format) = (word::bits(field), field.format_value(record, &quote!()));
        bind(local, quote_spanned!(field.span()=> #read(&#name, #base #bits, #format, __source)))
    });
    let body = around_word(record, word::read(record), fields);
    let groups = record.groups().into_iter().map(|group| pass.finish_group(record, &group));
    let value = build(record);
    quote!(#variant #magic #body #(#groups)* #value)
}

/// `Ok` of the record, with each sent field from its local and each other at its default.
fn build(record: &Record<'_>) -> TokenStream {
    let (path, members) = (path(record), record.fields.iter().map(|field| &field.member));
    let values = record.fields.iter().map(|field| match field.wire.skip {
        Some(_) => quote_spanned!(field.span()=> __p::Default::default()),
        None => field.local(Side::New).into_token_stream(),
    });
    quote!(__p::Ok(#path { #(#members: #values,)* }))
}

pub fn same(record: &Record<'_>) -> TokenStream {
    let fields = record.sent().map(|field| {
        let (slot, base, new) = (field.slot(), field.held(Side::Base), field.held(Side::New));
        quote_spanned!(field.span()=> #slot::same(#base, #new))
    });
    quote!(true #(&& #fields)*)
}

pub fn carry(record: &Record<'_>) -> TokenStream {
    let held = held(record, Side::New, &quote!());
    let fields = record.sent().map(|field| {
        let (name, slot, value) = (&field.name, field.read_slot(), field.held(Side::New));
        let call = quote_spanned!(field.span()=> #slot::carry_field(&#name, #value, __source));
        bind(field.local(Side::New), call)
    });
    let value = build(record);
    quote!(#held #(#fields)* #value)
}

pub fn reflect(index: usize, record: &Record<'_>) -> TokenStream {
    let tag = record.variant.map(|_| tag::constant(index)).into_iter();
    let fields = record.sent().map(|field| {
        let (encode, local) = (field.as_encode(), field.local(Side::New));
        quote_spanned!(field.span()=> #encode::reflect_to(#local, __visit);)
    });
    quote!(#(__visit(__p::Token::Tag(#tag));)* #(#fields)*)
}
