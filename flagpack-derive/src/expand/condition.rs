//! The keys that depend on what is around a field: `when`, `context` and `align`.
//!
//! Each field that one of them names has a local that holds its number.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::field::Side;
use super::{at, bind, tag, word};
use crate::attr::{Syntax, Term};
use crate::model::{Field, Record};

/// The local that holds the number of `field`.
pub fn number(field: &Field<'_>) -> Ident {
    format_ident!("__number{}", field.id)
}

/// Binds the number of `field`, if anything needs it. `borrow` turns its local into a reference.
pub fn number_from_value(
    record: &Record<'_>,
    field: &Field<'_>,
    borrow: &TokenStream,
) -> Option<TokenStream> {
    let (number, local, ty, slot) =
        (number(field), field.local(Side::New), field.ty, field.slot_type());
    (record.is_subject(field) || field.holds_tag).then(
        || quote_spanned!(field.span()=> let #number = __p::number::<#ty, #slot>(#borrow #local);),
    )
}

/// Binds the numbers of the fields that live in `__word`, so that earlier fields can use them too.
pub fn numbers_from_word(record: &Record<'_>) -> TokenStream {
    let subjects = record.sent().filter(|field| field.is_in_word() && record.is_subject(field));
    let numbers = subjects.map(|field| {
        let (number, ty, slot) = (number(field), field.ty, field.slot_type());
        let (context, word) = (field.context(), word::for_reading(field));
        quote_spanned! {field.span()=>
            let #number = __p::number_in_word::<#ty, #slot>(#context, #word);
        }
    });
    numbers.collect()
}

/// An expression for the number that `name` stands for. It may return a failure of `user`.
fn subject(record: &Record<'_>, name: &str, user: &Field<'_>, cursor: &TokenStream) -> TokenStream {
    if let Some(field) = record.subject(name) {
        return number(field).into_token_stream();
    }
    let user = &user.name;
    let context = bind(quote!(__context), quote!(__p::context(&#user, #cursor)));
    quote!({ #context __context })
}

fn test(term: &Term) -> TokenStream {
    let op = term.op.map(|op| format_ident!("{}", format!("{op:?}")));
    op.map_or(quote!(__p::Test::AnyBit), |op| quote!(__p::Test::Compare(__p::Comparison::#op)))
}

/// The right side, as an `i128`.
fn constant(term: &Term) -> TokenStream {
    let tokens = &term.constant.tokens;
    match term.constant.syntax {
        Syntax::Whole { negative, magnitude } => {
            Literal::i128_suffixed(if negative { -(magnitude as i128) } else { magnitude as i128 })
                .into_token_stream()
        }
        _ => quote_spanned!(at(term.constant.span)=> __p::number_of(#tokens)),
    }
}

/// What is done to the bytes of a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Write,
    Read,
}

/// Binds `pattern` to the result of `call`, which codes `field`, with what its keys put around
/// that. `has_bit_set` says whether a field that has a presence bit is sent.
pub fn around(
    record: &Record<'_>,
    field: &Field<'_>,
    direction: Direction,
    has_bit_set: impl FnOnce() -> TokenStream,
    pattern: impl ToTokens,
    call: TokenStream,
) -> TokenStream {
    let (cursor, pad) = match direction {
        Direction::Write => (quote!(__writer), quote!(__p::write_padding)),
        Direction::Read => (quote!(__reader), quote!(__p::read_padding)),
    };
    let (name, mut statements) = (&field.name, TokenStream::new());
    if let Some(key) = &field.flag.when {
        let terms = key.value.iter().map(|term| {
            let (test, subject, constant) =
                (test(term), subject(record, &term.name, field, &cursor), constant(term));
            quote!(#test.holds(#subject, #constant))
        });
        statements.extend(quote!(let __holds = #(#terms)&&*;));
    } else if field.holds_tag {
        let is_other = (direction == Direction::Write).then(|| tag::is_other(number(field)));
        let is_other = is_other.unwrap_or(quote!(true));
        statements.extend(quote!(let __holds = #is_other;));
    }
    if let Some(align) = field.wire.align.as_ref().map(|key| key.value) {
        let pad = bind(quote!(()), quote!(#pad(&#name, #align, __origin, #cursor)));
        statements.extend(match &field.flag.when {
            Some(_) => quote!(if __holds { #pad }),
            None if field.is_in_word() => {
                let is_sent = has_bit_set();
                quote!(if #is_sent { #pad })
            }
            None => pad,
        });
    }
    let Some(key) = &field.wire.context else {
        statements.extend(bind(pattern, call));
        return statements;
    };
    let number = subject(record, &key.value, field, &cursor);
    let enter = bind(quote!(__outer), quote!(__p::enter_context(&#name, __context, #cursor)));
    let finish = bind(pattern, quote!(__result));
    quote! {
        #statements
        let __context = #number;
        #enter
        let __result = #call;
        __p::leave_context(__outer, #cursor);
        #finish
    }
}

/// The members of the field's schema that these keys set.
pub fn schema(record: &Record<'_>, field: &Field<'_>) -> TokenStream {
    let subject = |name: &str| match record.subject(name).map(|field| record.index_of(field)) {
        Some(index) => quote!(__p::Subject::Field { 0: #index }),
        None => quote!(__p::Subject::Context),
    };
    let condition = field.flag.when.iter().map(|key| {
        let terms = key.value.iter().map(|term| {
            let (subject, test, constant) = (subject(&term.name), test(term), constant(term));
            quote! {
                __p::Term::<fn() -> __p::i128> {
                    subject: #subject, test: #test, constant: || #constant
                }
            }
        });
        quote!(&[#(#terms),*])
    });
    let context = field.wire.context.iter().map(|key| subject(&key.value));
    let align = field.wire.align.iter().map(|key| key.value);
    quote!(#(condition: #condition,)* #(context: __p::Some(#context),)* #(align: #align,)*)
}
