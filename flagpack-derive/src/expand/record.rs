//! The code for the fields of one struct or variant: about one call for each field.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;

use super::field::Side;
use super::{bind, group, tag, word};
use crate::model::{Field, Input, Record};

/// How each field is written and read. The full form and a delta differ in nothing else.
pub trait Pass {
    /// An expression for the bits that the field sets.
    fn bits(&self, record: &Record<'_>, field: &Field<'_>) -> TokenStream;
    /// The function that writes the field, and the arguments that come before its context.
    fn write(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream);
    /// The function that reads the field, and the arguments that come before its context.
    fn read(&self, record: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream);
    /// What follows the reading of fields that share a bit.
    fn finish_group(&self, record: &Record<'_>, group: &[&Field<'_>]) -> TokenStream;
}

/// The pass for a value on its own, as opposed to a delta.
pub struct FullForm;

impl Pass for FullForm {
    fn bits(&self, _: &Record<'_>, field: &Field<'_>) -> TokenStream {
        let (slot, local) = (field.slot(), field.local(Side::New));
        quote_spanned!(field.span()=> #slot::bits(#local))
    }

    fn write(&self, _: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let (slot, local) = (field.slot(), field.local(Side::New));
        let function = field.slot_function("write");
        (quote_spanned!(field.span()=> #slot::#function), quote!(#local,))
    }

    fn read(&self, _: &Record<'_>, field: &Field<'_>) -> (TokenStream, TokenStream) {
        let slot = field.read_slot();
        let function = field.slot_function("read");
        (quote_spanned!(field.span()=> #slot::#function), TokenStream::new())
    }

    fn finish_group(&self, _: &Record<'_>, fields: &[&Field<'_>]) -> TokenStream {
        let (name, group) = (&fields[0].name, group::local(fields[0]));
        let set_present = group::set(fields, "is_present", word::is_set(fields[0]));
        let any_present = group::any_present(fields, Side::New, &quote!(&));
        let slots = fields.iter().map(|field| field.slot());
        let locals = fields.iter().map(|field| field.local(Side::New));
        quote! {
            #set_present
            __p::check_shared_bit(&#name, __fine_steps, __reader, || {
                (#any_present) == #group.is_present #(&& #slots::is_canonical(&#locals, #group))*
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

/// Matches any value of the record, and binds nothing.
pub fn any_value_pattern(record: &Record<'_>) -> TokenStream {
    let path = path(record);
    quote!(#path { .. })
}

/// Matches `value` against `pattern` for `body`. An enum of several variants gets `otherwise` too.
pub fn matching(
    input: &Input<'_>,
    value: TokenStream,
    pattern: TokenStream,
    body: TokenStream,
    otherwise: TokenStream,
) -> TokenStream {
    let otherwise = (input.records().len() > 1).then(|| quote!(_ => #otherwise,));
    quote!(match #value { #pattern => { #body } #otherwise })
}

/// Runs `body` with the fields of `__new` bound. The caller has seen that it is this record.
pub fn with_new(input: &Input<'_>, record: &Record<'_>, body: TokenStream) -> TokenStream {
    matching(input, quote!(__new), pattern(record, Side::New), body, quote!(__p::other_variant()))
}

/// Runs `body` with the fields of `__base` and `__new` bound, if `__base` is this record too.
pub fn with_pair(
    input: &Input<'_>,
    record: &Record<'_>,
    body: TokenStream,
    otherwise: TokenStream,
) -> TokenStream {
    let groups = group::declare(record, &[Side::Base, Side::New]);
    let body = with_new(input, record, quote!(#groups #body));
    matching(input, quote!(__base), pattern(record, Side::Base), body, otherwise)
}

fn start_variant(record: &Record<'_>, cursor: TokenStream) -> Option<TokenStream> {
    let name = record.variant?.ident.unraw().to_string();
    Some(quote!(__p::start_variant(&#name, #cursor);))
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

/// Writes the record. The locals of its fields and groups are in scope.
pub fn write(record: &Record<'_>, pass: &impl Pass) -> TokenStream {
    let (variant, magic) =
        (start_variant(record, quote!(__writer)), tag::write_magic(&record.keys));
    let fields = record.sent().map(|field| {
        let ((write, values), context) =
            (pass.write(record, field), field.counted_context(record, &quote!()));
        word::collect_bits(field, |word| {
            bind(
                quote!(()),
                quote_spanned!(field.span()=> #write(#values #context, #word, __writer)),
            )
        })
    });
    let body = around_word(record, word::open(record, |field| pass.bits(record, field)), fields);
    let close = word::close(record);
    quote!(#variant #magic #body #close __p::Ok(()))
}

/// Reads the record. The locals of its groups are in scope.
pub fn read(record: &Record<'_>, pass: &impl Pass) -> TokenStream {
    let (variant, magic) = (start_variant(record, quote!(__reader)), tag::read_magic(&record.keys));
    let fields = record.sent().map(|field| {
        let ((read, base), context) =
            (pass.read(record, field), field.counted_context(record, &quote!(&)));
        let word = word::for_reading(field);
        bind(
            field.local(Side::New),
            quote_spanned!(field.span()=> #read(#base #context, #word, __reader)),
        )
    });
    let body = around_word(record, word::read(record), fields);
    let groups = record.groups().into_iter().map(|group| pass.finish_group(record, &group));
    let value = build(record);
    let before = (!record.groups().is_empty())
        .then(|| quote!(let __fine_steps = __p::fine_steps_read(__reader);));
    quote!(#variant #magic #before #body #(#groups)* #value)
}

pub fn write_in_full(record: &Record<'_>) -> TokenStream {
    let (groups, write) = (group::declare(record, &[Side::New]), write(record, &FullForm));
    quote!(#groups #write)
}

pub fn read_in_full(record: &Record<'_>) -> TokenStream {
    let (groups, read) = (group::declare(record, &[]), read(record, &FullForm));
    quote!(#groups #read)
}

/// Passes over the record, to find its end in a stream. Only the factors of a `count` are kept.
pub fn scan(record: &Record<'_>) -> TokenStream {
    let (groups, magic) = (group::declare(record, &[]), tag::read_magic(&record.keys));
    let fields = record.sent().map(|field| {
        let (slot, word) = (field.read_slot(), word::for_reading(field));
        let context = field.counted_context(record, &quote!(&));
        if record.is_factor(field) {
            bind(
                field.local(Side::New),
                quote_spanned!(field.span()=> #slot::read_field(#context, #word, __reader)),
            )
        } else {
            bind(
                quote!(()),
                quote_spanned!(field.span()=> #slot::scan_field(#context, #word, __reader)),
            )
        }
    });
    let body = around_word(record, word::read(record), fields);
    quote!(#groups #magic #body __p::Ok(()))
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
        let (slot, group) = (field.slot(), group::value(field));
        let (base, new) = (field.local(Side::Base), field.local(Side::New));
        quote_spanned!(field.span()=> #slot::same(#base, #new, #group))
    });
    quote!(true #(&& #fields)*)
}

pub fn round_trip(record: &Record<'_>) -> TokenStream {
    let groups = group::declare(record, &[Side::New]);
    let fields = record.sent().map(|field| {
        let (slot, local, context) = (field.read_slot(), field.local(Side::New), field.context());
        bind(
            &local,
            quote_spanned!(field.span()=> #slot::round_trip_field(#local, #context, __reader)),
        )
    });
    let value = build(record);
    quote!(#groups #(#fields)* #value)
}

pub fn reflect(record: &Record<'_>) -> TokenStream {
    let fields = record.sent().map(|field| {
        let (slot, local) = (field.slot(), field.local(Side::New));
        quote_spanned!(field.span()=> #slot::reflect(#local, __visit);)
    });
    quote!(#(#fields)*)
}
