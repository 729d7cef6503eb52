//! The code for the fields of one struct or variant: about one call for each field.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;

use super::condition::{self, Direction};
use super::field::Side;
use super::{bind, group, size, tag, word};
use crate::model::{Field, Input, Record};

/// How each field is written and read. The full form and a delta differ in nothing else.
pub trait Pass {
    /// An expression for the bits that the field sets.
    fn bits(&self, record: &Record<'_>, field: &Field<'_>) -> TokenStream;
    /// The member of a `Group` that says whether its fields are sent.
    const GROUP_IS_SENT: &str;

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
    const GROUP_IS_SENT: &str = "is_present";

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

/// The fields' statements, with the word's in its place among them: those before any size, and
/// those after it.
fn in_order(
    record: &Record<'_>,
    word: TokenStream,
    fields: impl Iterator<Item = TokenStream>,
) -> (TokenStream, TokenStream) {
    let mut statements: Vec<_> = fields.collect();
    statements.insert(record.word_position(), word);
    let before =
        record.size.map_or(0, |size| size.position + usize::from(is_word_before_size(record)));
    let after = statements.split_off(before);
    (statements.into_iter().collect(), after.into_iter().collect())
}

fn is_word_before_size(record: &Record<'_>) -> bool {
    record.size.is_some_and(|size| record.word_position() < size.position)
}

/// A variant is told where its enum starts.
fn declare_origin(record: &Record<'_>, cursor: TokenStream) -> Option<TokenStream> {
    size::declare_origin(record.variant.is_none() && record.needs_origin(), cursor)
}

/// Writes the record. The locals of its fields and groups are in scope.
pub fn write<P: Pass>(record: &Record<'_>, pass: &P) -> TokenStream {
    let (variant, magic) =
        (start_variant(record, quote!(__writer)), tag::write_magic(&record.keys));
    let origin = declare_origin(record, quote!(__writer));
    let numbers = record.sent().map(|field| condition::number_from_value(record, field, &quote!()));
    let fields = record.sent().map(|field| {
        let ((write, values), context) =
            (pass.write(record, field), field.counted_context(record, &quote!()));
        let has_bit_set = || match (group::local(field), pass.bits(record, field)) {
            (Some(group), _) => {
                let is_sent = format_ident!("{}", P::GROUP_IS_SENT);
                quote!(#group.#is_sent)
            }
            (None, bits) => quote!(#bits != 0),
        };
        word::collect_bits(field, |word| {
            let call = quote_spanned!(field.span()=> #write(#values #context, #word, __writer));
            condition::around(record, field, Direction::Write, has_bit_set, quote!(()), call)
        })
    });
    let open = word::open(record, |field| pass.bits(record, field)).unwrap_or_default();
    let ((before, after), close) = (in_order(record, open, fields), word::close(record));
    let rest = match record.size {
        None => quote!(#after #close),
        Some(size) if is_word_before_size(record) => {
            let window = size::write(size, &after);
            quote!(#window #close)
        }
        Some(size) => size::write(size, &quote!(#after #close)),
    };
    quote!(#origin #variant #magic #(#numbers)* #before #rest __p::Ok(()))
}

fn read_word(record: &Record<'_>) -> TokenStream {
    let (word, numbers) = (word::read(record), condition::numbers_from_word(record));
    quote!(#word #numbers)
}

/// Binds `pattern` to the result of `call`, which reads or scans `field`.
fn read_field(
    record: &Record<'_>,
    field: &Field<'_>,
    pattern: impl ToTokens,
    call: TokenStream,
) -> TokenStream {
    condition::around(record, field, Direction::Read, || word::is_any_set(field), pattern, call)
}

/// Reads `field` into its local, and binds its number unless the word gave that already.
fn read_and_number(record: &Record<'_>, field: &Field<'_>, call: TokenStream) -> TokenStream {
    let read = read_field(record, field, field.local(Side::New), call);
    let number =
        condition::number_from_value(record, field, &quote!(&)).filter(|_| !field.is_in_word());
    quote!(#read #number)
}

/// Reads the record. The locals of its groups are in scope.
pub fn read(record: &Record<'_>, pass: &impl Pass) -> TokenStream {
    let (variant, magic) = (start_variant(record, quote!(__reader)), tag::read_magic(&record.keys));
    let origin = declare_origin(record, quote!(__reader));
    let fields = record.sent().map(|field| {
        let ((read, base), context) =
            (pass.read(record, field), field.counted_context(record, &quote!(&)));
        let word = word::for_reading(field);
        read_and_number(
            record,
            field,
            quote_spanned!(field.span()=> #read(#base #context, #word, __reader)),
        )
    });
    let (before, after) = in_order(record, read_word(record), fields);
    let groups = record.groups().into_iter().map(|group| pass.finish_group(record, &group));
    let skip = record.skips_rest.then(|| bind(quote!(()), quote!(__p::skip_rest(__reader))));
    let value = build(record);
    let rest = quote!(#after #(#groups)* #skip #value);
    let rest = record.size.map_or(rest.clone(), |size| size::read(size, &rest));
    let fine_steps = (!record.groups().is_empty())
        .then(|| quote!(let __fine_steps = __p::fine_steps_read(__reader);));
    quote!(#origin #variant #magic #fine_steps #before #rest)
}

pub fn write_in_full(record: &Record<'_>) -> TokenStream {
    let (groups, write) = (group::declare(record, &[Side::New]), write(record, &FullForm));
    quote!(#groups #write)
}

pub fn read_in_full(record: &Record<'_>) -> TokenStream {
    let (groups, read) = (group::declare(record, &[]), read(record, &FullForm));
    quote!(#groups #read)
}

/// Passes over the record, to find its end in a stream. It keeps only what other fields name, and
/// stops looking at a size.
pub fn scan(record: &Record<'_>) -> TokenStream {
    let (groups, magic) = (group::declare(record, &[]), tag::read_magic(&record.keys));
    let origin = declare_origin(record, quote!(__reader));
    let fields = record.sent().map(|field| {
        let (span, slot, word) = (field.span(), field.read_slot(), word::for_reading(field));
        let context = field.counted_context(record, &quote!(&));
        let is_factor = record.is_factor(field);
        if field.is_in_word() || !is_factor && !record.is_subject(field) {
            read_field(
                record,
                field,
                quote!(()),
                quote_spanned!(span=> #slot::scan_field(#context, #word, __reader)),
            )
        } else if is_factor || field.holds_tag || field.flag.narrow.is_some() {
            read_and_number(
                record,
                field,
                quote_spanned!(span=> #slot::read_field(#context, #word, __reader)),
            )
        } else {
            let (ty, coder, format) = (field.ty, field.coder(), field.format());
            read_field(
                record,
                field,
                condition::number(field),
                quote_spanned!(span=> __p::scan_number::<#ty, #coder, #format>(__reader)),
            )
        }
    });
    let (before, after) = in_order(record, read_word(record), fields);
    let rest = record.size.map_or(quote!(#after __p::Ok(())), size::scan);
    quote!(#origin #groups #magic #before #rest)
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

/// Hands each field to `__visitor`. See the runtime's `Fields`.
pub fn visit(record: &Record<'_>) -> TokenStream {
    let fields = record.sent().map(|field| {
        let (slot, group) = (field.slot(), group::value(field));
        let (base, new) = (field.local(Side::Base), field.local(Side::New));
        quote_spanned!(field.span()=> #slot::visit(#base, #new, #group, __visitor))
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
