//! The errors that depend on types: constant assertions about the schema, each on its key.
//!
//! A free constant fails under `cargo check`, and each one separately. A generic type has no
//! schema until it is used, so its assertions go inside its `SHAPE`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{at, tag};
use crate::attr::{Form, Len, Step, Width};
use crate::model::{Body, Field, Input};

pub fn free(input: &Input<'_>) -> TokenStream {
    let mut asserts = tags_fit(input);
    if !input.is_generic() {
        let (ident, lifetimes) = (input.ident, input.generics.lifetimes().map(|_| quote!('static)));
        let shape = quote!(<#ident<#(#lifetimes),*> as __p::Encode>::SHAPE);
        asserts.extend(
            all(input)
                .into_iter()
                .map(|assert| quote!(const _: () = { let __shape = #shape; #assert };)),
        );
    }
    asserts
}

pub fn generic(input: &Input<'_>) -> Option<TokenStream> {
    input.is_generic().then(|| all(input).into_iter().collect())
}

fn assertion(span: Span, condition: &TokenStream, message: &str) -> TokenStream {
    quote_spanned!(at(span)=> ::core::assert!(#condition, "{}", #message);)
}

fn tags_fit(input: &Input<'_>) -> TokenStream {
    let Body::Enum(data) = &input.body else { return TokenStream::new() };
    let Width { bytes, signed } = tag::width(data);
    let bytes = if bytes == 0 { 8 } else { bytes };
    let variants = data.variants.iter().filter_map(|record| record.variant).enumerate();
    let asserts = variants.map(|(i, variant)| {
        let tag = tag::constant(i);
        let fits = quote!(__p::Int { bytes: #bytes, signed: #signed }.holds(#tag));
        let advice = if signed {
            "use a wider `tag`"
        } else {
            "use a wider `tag`, or a signed one for a negative discriminant"
        };
        let assert = assertion(
            variant.ident.span(),
            &fits,
            &format!("this discriminant does not fit the enum's tag; {advice}"),
        );
        quote!(const _: () = { #assert };)
    });
    asserts.collect()
}

/// Every assertion, as a statement that can use `__shape`.
fn all(input: &Input<'_>) -> Vec<TokenStream> {
    let mut all = Vec::new();
    for (index, record) in input.records().iter().enumerate() {
        let name = record.variant.map_or(input.ident, |variant| &variant.ident);
        if !record.fields.is_empty() {
            all.push(quote_spanned!(at(name.span())=> __shape.record(#index).check();));
        }
        for (i, field) in record.sent().enumerate() {
            let mut checks =
                Checks { record: quote!(__shape.record(#index)), index: i, all: &mut all };
            checks.flag_keys(field);
            checks.wire_keys(field);
            checks.default_is_absent(input, field);
        }
    }
    all
}

/// Adds the assertions about one field.
struct Checks<'a> {
    record: TokenStream,
    index: usize,
    all: &'a mut Vec<TokenStream>,
}

impl Checks<'_> {
    /// `condition` can use `__field`, the field's schema.
    fn require(&mut self, span: Span, condition: TokenStream, message: &str) {
        let (record, index, assert) =
            (&self.record, self.index, assertion(span, &condition, message));
        self.all.push(quote!(let __field = &#record.fields[#index]; #assert));
    }

    fn flag_keys(&mut self, field: &Field<'_>) {
        let (flag, shape) = (&field.flag, quote!(__field.form.shape));
        if let Some(key) = &flag.bits {
            let (span, count) = (key.value_span, key.value.len());
            let message = format!(
                "`bits` names {count}, but the array has another length; give it one bit for each element"
            );
            self.require(span, quote!(#shape.has_one_element_for(#count)), &message);
            let count = count as u32;
            let message = format!(
                "{count} bits are more than this integer holds; use fewer, or a wider integer"
            );
            self.require(span, quote!(#shape.holds_bits(#count)), &message);
            let message = "a discriminant of this enum is negative or does not fit these bits; give it more bits";
            self.require(span, quote!(#shape.has_tags_within(#count)), message);
            let message =
                "an enum with a `magic` cannot live in the word; move the magic to its variants";
            self.require(span, quote!(!#shape.has_magic_before_tag()), message);
            for (name, span) in
                flag.given().chain(field.wire.given()).filter(|(name, _)| *name != "bits")
            {
                let message = format!(
                    "this value lives in the word, so `{name}` has no meaning; remove it, or use `bit = N`"
                );
                self.require(span, quote!(!#shape.is_packable()), &message);
            }
        }
        for (name, span) in
            flag.given().filter(|(name, _)| ["present_if", "default"].contains(name))
        {
            let message = format!(
                "the bit alone tells the state of a `bool` or an `Option`; remove `{name}`"
            );
            self.require(span, quote!(!#shape.leaf().is_switch()), &message);
        }
        if let Some(key) = &flag.narrow {
            let bytes = key.value.bytes;
            let message =
                "`narrow` must be narrower than the field; use a smaller type, or remove it";
            self.require(key.value_span, quote!(__field.form.is_wider_than(#bytes)), message);
        }
    }

    fn wire_keys(&mut self, field: &Field<'_>) {
        let (wire, reach) = (&field.wire, quote!(__field.reach));
        let prefix = wire
            .len
            .as_ref()
            .and_then(|key| if let Len::Prefix(width) = key.value { Some(width) } else { None });
        match (&wire.scale, &wire.repr) {
            (Some(key), _) => {
                self.require(key.span, quote!(#reach.takes_scale()), "`scale` is for floats; remove it, or make the field an `f32` or an `f64`");
                if let Step::Expr(_) = key.value {
                    let positive = quote!(__field.form.spec.scale.unwrap().is_positive());
                    self.require(key.value_span, positive, "`scale` must be a finite number above zero");
                }
            }
            (None, Some(key)) => self.require(key.span, quote!(#reach.takes_as()), "`as` is for integers, and for floats that have a `scale`; add a `scale`, or remove it"),
            (None, None) => {}
        }
        if let Some(key) = wire.trunc.as_ref().filter(|key| key.value) {
            let message = "`trunc` needs a scale whose every step is exact in the float, such as 0.125; use `round = nearest`, or a narrower `as`";
            self.require(
                key.value_span,
                quote!(#reach.takes_trunc(__field.form.spec.scale)),
                message,
            );
        }
        if let (Some(key), None | Some(Width::VARINT)) = (&wire.big, prefix) {
            let message = "this field has no number or length prefix for `endian` to reach, and a derived type keeps its own; remove it";
            self.require(key.span, quote!(#reach.takes_endian()), message);
        }
        if let Some(key) = &wire.len {
            let (takes, message) = match key.value {
                Len::Prefix(_) => (
                    quote!(takes_prefix),
                    "`len` is for a string, a list or a derived type; remove it",
                ),
                Len::Nul => (
                    quote!(takes_nul),
                    "`len = nul` is for a string or a list of integers; use a prefix, as in `len = u16`",
                ),
                Len::Rest => (quote!(is_list), "`len = rest` is for a string or a list; remove it"),
            };
            self.require(key.span, quote!(#reach.#takes()), message);
            if key.value == Len::Rest {
                let (record, index) = (self.record.clone(), self.index);
                let message = "nothing may be written after `len = rest`; move this field last, or give it a prefix";
                self.require(key.value_span, quote!(!#record.writes_after(#index)), message);
            }
        }
        if let Some(key) = &wire.count {
            self.require(
                key.span,
                quote!(#reach.is_list()),
                "`count` is for a string or a list; remove it",
            );
        }
        if let (Some(key), None, None) = (&wire.max, &wire.len, &wire.count) {
            self.require(
                key.span,
                quote!(#reach.is_list()),
                "`max` is for a string, a list, or a derived type with a `len`; remove it",
            );
        }
    }

    /// What `check` does for two literals, where one side is a path to a number.
    fn default_is_absent(&mut self, input: &Input<'_>, field: &Field<'_>) {
        let Some(key) = field.flag.present_if.as_ref().filter(|_| !input.is_generic()) else {
            return;
        };
        let (predicate, default) = (&key.value, field.default());
        let forms = [Some(predicate.constant.form), default.map(|default| default.form)];
        let is_numeric = !predicate.op.is_equality() && predicate.path.is_empty();
        if !is_numeric || !forms.contains(&Some(Form::Path)) || forms.contains(&Some(Form::Expr)) {
            return;
        }
        let number = |constant: &crate::attr::Constant| match constant.number {
            Some(number) => quote!(#number),
            None => {
                let path = tag::replace_self(constant.tokens.clone(), input.ident);
                quote!((#path as __p::f64))
            }
        };
        let (left, right) = (default.map_or(quote!(0.0), number), number(&predicate.constant));
        let op = quote::format_ident!("{}", format!("{:?}", predicate.op));
        let message = "the default satisfies `present_if`, so an absent value would decode as a present one; give a `default` that fails it";
        self.require(key.value_span, quote!(!__p::Op::#op.surely_holds(#left, #right)), message);
    }
}
