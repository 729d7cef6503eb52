//! The errors that depend on a field's type, which a macro cannot see. Each is an assertion about
//! the schema, evaluated at compile time and shown on the key at fault.
//!
//! They go in `const _` items, which `cargo check` evaluates. A constant stops at its first failed
//! assertion, so each field with keys to check has its own. A generic type has no schema until its
//! arguments are known, so its assertions go inside its `SHAPE`, and fail only in a real build.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::{at, schema, tag};
use crate::attr::{Constant, Len, ScaleValue, Syntax, Width};
use crate::model::{self, Data, Discriminant, Field, Input, Record};
use crate::spelling;

/// The assertions that stand on their own.
pub fn free(input: &Input<'_>) -> TokenStream {
    let mut asserts = tags_fit(input);
    if !input.is_generic() {
        let ident = model::own_name(input.ident, input.ident.span());
        let lifetimes = input.generics.lifetimes().map(|_| quote!('static));
        let own_type = quote!(#ident<#(#lifetimes),*>);
        let records =
            wrapped_records(input).unwrap_or_else(|| quote!(<#own_type as __p::Derived>::RECORDS));
        for group in groups(input) {
            asserts.extend(quote!(const _: () = { let __records = #records; #group };));
        }
    }
    asserts
}

/// The assertions that go inside the `SHAPE` of a generic type.
pub fn generic(input: &Input<'_>) -> Option<TokenStream> {
    if !input.is_generic() || input.keys().via.is_some() {
        return None;
    }
    let (records, groups) = (wrapped_records(input).into_iter(), groups(input));
    Some(quote!(#(let __records = #records;)* #(#groups)*))
}

/// A `transparent` struct has no record in the schema, so its keys are checked in that of a plain
/// one.
fn wrapped_records(input: &Input<'_>) -> Option<TokenStream> {
    let records = input.is_wrapper().then(|| schema::records(input))?;
    Some(quote!(const { #records }))
}

fn assertion(span: Span, condition: &TokenStream, message: &str) -> TokenStream {
    quote_spanned!(at(span)=> ::core::assert!(#condition, #message);)
}

fn tags_fit(input: &Input<'_>) -> TokenStream {
    let Data::Enum(data) = &input.data else { return TokenStream::new() };
    let (_, Width { bytes, signed }) = tag::form(data);
    let variants = data
        .variants
        .iter()
        .filter_map(|record| record.variant)
        .enumerate()
        .filter(|(i, _)| data.other() != Some(*i));
    let magnitude_bits = u32::from(bytes) * 8 - u32::from(signed);
    let range = if signed { -(1 << magnitude_bits) } else { 0 }..1i128 << magnitude_bits;
    // Each constant adds to the build time, so a tag that is known to fit gets none.
    let in_doubt = variants.filter(|(i, _)| match data.discriminants[*i] {
        Discriminant::Known(tag) => !range.contains(&tag),
        Discriminant::Computed { .. } => true,
    });
    let asserts = in_doubt.map(|(i, variant)| {
        let tag = tag::value(data, i);
        let fits = quote!(__p::Int { bytes: #bytes, signed: #signed }.holds(#tag));
        let negative = if signed { "" } else { ", or a signed one for a negative discriminant" };
        let message = format!(
            "this discriminant does not fit the enum's tag; use a wider `#[flagpack(tag = ...)]`\
             {negative}"
        );
        let assert = assertion(variant.ident.span(), &fits, &message);
        quote!(const _: () = { #assert };)
    });
    asserts.collect()
}

/// Statements that can use `__records`: a group for each field with keys to check, and one for the
/// other fields, since each constant adds to the build time.
fn groups(input: &Input<'_>) -> Vec<TokenStream> {
    let (mut groups, mut others) = (Vec::new(), TokenStream::new());
    for (number, record) in input.records().iter().enumerate() {
        for (index, field) in record.sent().enumerate() {
            let mut checks = Checks { field, asserts: TokenStream::new() };
            checks.bits();
            checks.flag_keys();
            checks.numbers();
            checks.none();
            checks.lengths(&quote!(__records.get(#number).writes_after(#index)));
            checks.constants_fit();
            checks.placement();
            checks.names(record, number);
            checks.other(input, record, number);
            if !input.is_generic() {
                checks.default_is_absent(input);
            }
            // What a `transparent` struct lacks, the field that has its type may give.
            let check = (!input.is_wrapper()).then(
                || quote_spanned!(field.span()=> __p::Records::check(__records, #number, #index);),
            );
            match checks.asserts {
                asserts if asserts.is_empty() => others.extend(check),
                asserts => groups.push(quote! {
                    let __slot = __records.get(#number).fields[#index].slot;
                    #asserts
                    #check
                }),
            }
        }
    }
    groups.extend((!others.is_empty()).then_some(others));
    groups
}

/// Gathers the assertions about one field.
struct Checks<'a> {
    field: &'a Field<'a>,
    asserts: TokenStream,
}

impl Checks<'_> {
    /// `condition` can use `__slot`, the field's `SlotShape`.
    fn require(&mut self, span: Span, condition: TokenStream, message: &str) {
        self.asserts.extend(assertion(span, &condition, message));
    }

    fn bits(&mut self) {
        let Field { flag, wire, .. } = self.field;
        let Some(key) = &flag.bits else { return };
        let (span, count, shape) = (key.value_span, key.value.len(), quote!(__slot.keyed.shape));
        let message = format!(
            "`bits` names {count}, but the array has another length; give it one bit for each \
             element"
        );
        self.require(span, quote!(#shape.has_one_element_for(#count)), &message);
        let count = count as u32;
        let message =
            format!("{count} bits are more than this integer holds; use fewer, or a wider integer");
        self.require(span, quote!(#shape.holds_bits(#count)), &message);
        let message = "a discriminant of this enum is negative or does not fit these bits; give it \
                       more bits, or change the discriminant";
        self.require(span, quote!(#shape.has_tags_within(#count)), message);
        let message =
            "an enum with a `magic` cannot live in the word; move the magic to its variants";
        self.require(span, quote!(!#shape.has_magic_before_tag()), message);
        let message = "the size of an enum that lives in the word cannot come before its tag; give \
                       it `size_after = tag`";
        self.require(span, quote!(!#shape.has_size_before_tag()), message);
        let message = "a float in the word needs a `scale`; give it one, or use `bit = N`";
        self.require(span, quote!(!__slot.keyed.is_unscaled_float()), message);
        if let (Some(key), None) = (&wire.scale, &wire.repr) {
            let message = "`scale` needs `as`, unless the float itself lives in the word";
            self.require(key.span, quote!(#shape.is_packable()), message);
        }
        let in_word = ["bits", "via", "scale", "round", "wrap", "offset", "clamp", "context"];
        if let Some((name, span)) =
            flag.given().chain(wire.given()).find(|key| !in_word.contains(&key.0))
        {
            let message = format!(
                "this value lives in the word, so `{name}` has no meaning; remove it, or use \
                 `bit = N`"
            );
            self.require(span, quote!(!#shape.is_packable()), &message);
        }
    }

    fn flag_keys(&mut self) {
        let flag = &self.field.flag;
        if let Some((name, span)) =
            flag.given().find(|key| matches!(key.0, "present_if" | "default"))
        {
            let message = format!(
                "the bit alone tells the state of a `bool` or an `Option`; remove `{name}`"
            );
            // Under `when` a `bool` has a byte of its own, and so can have a default.
            let (leaf, has_byte) = (quote!(__slot.keyed.shape.leaf()), flag.when.is_some());
            let has_default = quote! {
                !#leaf.is_bool_or_option() || #has_byte && ::core::matches!(#leaf, __p::Shape::Bool)
            };
            let message = if has_byte {
                "an `Option` is `None` when it is not sent; remove `default`"
            } else {
                &message
            };
            self.require(span, has_default, message);
        }
        if let Some(key) = flag.present_if.as_ref().filter(|key| !key.value.path.is_empty()) {
            let path = key.value.path.iter().map(model::name);
            let message = "this member may not arrive as it is, since it has `skip` or `lossy`, or \
                           is inside a field that has or a type that is written as another; \
                           compare another member, or the whole value";
            self.require(key.value_span, quote!(__slot.keyed.keeps_member(&[#(#path),*])), message);
        }
        if let Some(key) = &flag.narrow {
            let bytes = key.value.bytes;
            let message =
                "`narrow` must be narrower than the field; use a smaller type, or remove it";
            self.require(key.value_span, quote!(__slot.keyed.is_wider_than(#bytes)), message);
            let message = "`narrow` cannot go with the `offset` or the `clamp` of this type";
            self.require(key.span, quote!(!__slot.keyed.is_adjusted()), message);
        }
    }

    fn numbers(&mut self) {
        let (wire, scale) = (&self.field.wire, quote!(__slot.keyed.keys.scale));
        if let Some(key) = &wire.repr {
            let message = "`as` does not enter a derived type; if that is a newtype, give it \
                           `#[flagpack(transparent)]`, and otherwise put `as` on its fields";
            self.require(key.span, quote!(!__slot.keyed.shape.holds_derived()), message);
        }
        if let Some(key) = &wire.scale {
            let message =
                "`scale` is for floats; remove it, or make the field an `f32` or an `f64`";
            self.require(key.span, quote!(__slot.key_targets.takes_scale()), message);
            if let ScaleValue::Expr(_) = key.value {
                let message = "`scale` must be a finite number above zero";
                self.require(key.value_span, quote!(#scale.unwrap().is_positive()), message);
            }
            let message = "the largest number of steps would decode as infinity; use a smaller \
                           `scale`, or a narrower `as`";
            let is_finite = quote!(__slot.key_targets.holds_steps(#scale.unwrap()));
            self.require(key.value_span, is_finite, message);
        } else if let Some(key) = &wire.repr {
            let message = "`as` is for integers, and for floats that have a `scale`; give a float \
                           its `scale`, or remove `as`";
            self.require(key.span, quote!(__slot.key_targets.takes_as()), message);
        }
        if let Some((name, span)) = wire.given().find(|key| ["offset", "clamp"].contains(&key.0)) {
            let message =
                format!("`{name}` is for integers, and for floats that have a `scale`; remove it");
            let has_scale = quote!(__slot.keyed.leaf().resolved().keys.scale.is_some());
            self.require(span, quote!(#has_scale || __slot.key_targets.takes_as()), &message);
        }
        if let Some(key) = &self.field.flag.relative {
            let message = "a `relative` float needs a `scale`; give it one, or remove `relative`";
            self.require(key.span, quote!(!__slot.unit().leaf().is_unscaled_float()), message);
        }
        if let Some(key) = wire.trunc.as_ref().filter(|key| key.value) {
            let message = "`trunc` needs a scale whose every step is exact in the float, such as \
                           0.125; use `round = nearest`, or a narrower `as`";
            self.require(key.value_span, quote!(__slot.key_targets.takes_trunc(#scale)), message);
        }
        let has_word = wire.mask.is_some() || wire.smallest_three.is_some();
        if let (Some(key), false) = (&wire.big, self.field.has_ordered_prefix() || has_word) {
            let message = "this field has no number or fixed length prefix for `endian` to reach, \
                           and a derived type keeps its own; remove it";
            self.require(key.span, quote!(__slot.key_targets.takes_endian()), message);
        }
    }

    fn none(&mut self) {
        let Some(key) = &self.field.wire.none else { return };
        let message = "`none` is for an `Option` of a number; remove it";
        self.require(key.span, quote!(__slot.key_targets.takes_none()), message);
        if !self.field.bits().is_empty() || self.field.flag.when.is_some() {
            let message = match self.field.flag.when {
                Some(_) => "the `when` already says whether this is `None`; remove one of them",
                None => "the bit already says whether this is `None`; remove `none`, or the bit",
            };
            self.require(key.span, quote!(!__slot.unit().is_optional_number()), message);
        }
        let message = "this value does not fit the number as it is written; use one that does, or \
                       give a wider `as`";
        self.require(key.value_span, quote!(__slot.keyed.holds_none()), message);
    }

    fn lengths(&mut self, is_followed: &TokenStream) {
        let (wire, is_list) = (&self.field.wire, quote!(__slot.key_targets.is_list()));
        if let Some(key) = &wire.until {
            let message = "`until` is for a string or a list; remove it, or use a `Vec`";
            self.require(key.span, quote!(#is_list && !__slot.key_targets.is_map()), message);
        }
        let mut of_elements =
            self.field.flag.given().chain(wire.given()).filter(|_| wire.mask.is_some());
        if let Some((name, span)) =
            of_elements.find(|key| ["count", "default", "present_if"].contains(&key.0))
        {
            let message = format!(
                "under `mask` a map has a bit for each key and a prefix for its words; remove \
                 `{name}`"
            );
            self.require(span, quote!(!__slot.key_targets.is_map()), &message);
        }
        match (wire.len.as_ref().map(|key| (key, &key.value)), &wire.count, &wire.max) {
            (Some((key, Len::Prefix(_))), ..) => {
                let message = "`len` is for a string, a list or a derived type; remove it";
                self.require(key.span, quote!(__slot.key_targets.takes_prefix()), message);
            }
            (Some((key, Len::Padded(bytes))), ..) => {
                let message = "a `len` that is a number is for a string or a list of `u8`; for \
                               other elements use an array";
                self.require(key.span, quote!(__slot.key_targets.takes_padding()), message);
                if bytes.to_string().parse::<usize>().is_err() {
                    self.require(
                        key.value_span,
                        quote!(__slot.size.max.unwrap() > 0),
                        "`len` must be above zero",
                    );
                }
            }
            (Some((key, Len::Nul)), ..) => {
                let message = "`len = nul` is for a string or a list of integers; use a prefix, \
                               as in `len = u16`";
                self.require(key.span, quote!(__slot.key_targets.takes_nul()), message);
            }
            (Some((key, Len::Rest)), ..) => {
                let message = "`len = rest` is for a string, a list or an `Option`; remove it";
                self.require(key.span, quote!(#is_list || __slot.keyed.is_trailing()), message);
                if let Some(max) = &wire.max {
                    self.require(max.span, is_list, "`max` is for a string or a list; remove it");
                }
                let message = "nothing may be written after `len = rest`; move this field last, \
                               or give it a prefix";
                self.require(key.value_span, quote!(!#is_followed), message);
            }
            (None, Some(key), _) => {
                self.require(key.span, is_list, "`count` is for a string or a list; remove it");
            }
            (None, None, Some(key)) => {
                let message =
                    "`max` is for a string, a list, or a derived type with a `len`; remove it";
                self.require(key.span, is_list, message);
            }
            (None, None, None) => {}
        }
    }

    fn placement(&mut self) {
        let Field { flag, wire, .. } = self.field;
        if let (Some(key), true) = (&wire.align, flag.bit.is_some() || flag.bits.is_some()) {
            let message =
                "the bit of a `bool` is its value, so there are no bytes to `align`; remove it";
            self.require(key.span, quote!(!__slot.unit().shape.is_bool()), message);
        }
        if let Some(key) = &wire.context {
            let message =
                "this field has no derived type in it that could test a `context`; remove it";
            self.require(key.span, quote!(__slot.key_targets.takes_context()), message);
        }
    }

    /// About the fields that it names, which are in the record `number`.
    fn names(&mut self, record: &Record<'_>, number: usize) {
        let shape = |field| {
            let index = record.index_of(field);
            quote!(__records.get(#number).fields[#index].slot.keyed.shape)
        };
        for (subject, span) in
            self.field.names().filter_map(|(name, span)| Some((record.subject(name)?, span)))
        {
            let (name, shape) = (&subject.name, shape(subject));
            self.require(
                span,
                quote!(!#shape.is_wide_integer()),
                &format!("`{name}` has more than 64 bits; use a narrower integer"),
            );
            if subject.flag.bit.is_some() && subject.is_in_word() {
                let message = format!(
                    "`{name}` has a bit, so it is not always sent; name a field that is, or one \
                     that lives in the word"
                );
                self.require(span, quote!(#shape.is_bool()), &message);
            }
        }
        for factor in record.factors(self.field).filter(|factor| factor.is_in_word()) {
            let (span, shape) = (
                self.field.wire.count.as_ref().map_or(factor.ty_span, |key| key.value_span),
                shape(factor),
            );
            let message =
                format!("`{}` is not an integer of up to 64 bits; name one that is", factor.name);
            let is_integer = quote!(::core::matches!(#shape.bare(), __p::Shape::Int(..)));
            self.require(span, quote!(#is_integer && !#shape.is_wide_integer()), &message);
        }
    }

    /// If it holds the tag of the `other` variant, which is the record `number`.
    fn other(&mut self, input: &Input<'_>, record: &Record<'_>, number: usize) {
        let Some(key) = record.keys.other.as_ref().filter(|_| self.field.holds_tag) else { return };
        let message = "this field holds the tag; make it an integer of up to 64 bits, with no keys \
                       of its own";
        self.require(
            self.field.ty_span,
            quote!(__slot.keyed.shape.plain_integer().is_some()),
            message,
        );
        let mut known = input.records().iter().filter(|variant| variant.keys.other.is_none());
        if !record.skips_rest
            && known.any(|variant| {
                variant.sent().next().is_some()
                    || variant.keys.magic.is_some()
                    || variant.size.is_some()
            })
        {
            let message = "a variant that is added later may have fields too, and a reader must \
                           find their end; give the enum or this variant a `size`, or end this \
                           variant in a `#[wire(len = rest)] Vec<u8>`";
            self.require(key.span, quote!(__records.get(#number).size().open), message);
        }
    }

    fn constants_fit(&mut self) {
        let flag = &self.field.flag;
        let predicate =
            flag.present_if.as_ref().map(|key| (&key.value.constant, &key.value.path[..]));
        let default = flag.default.as_ref().map(|key| (&key.value, &[][..]));
        for (constant, path) in predicate.into_iter().chain(default) {
            if let Syntax::Fraction { .. } = constant.syntax {
                let path = path.iter().map(model::name);
                let message = "the field is an integer; use a whole number";
                self.require(
                    constant.span,
                    quote!(__slot.keyed.holds_fraction(&[#(#path),*])),
                    message,
                );
            }
            // Zero fits nearly every number, and most predicates compare with it.
            if let Syntax::Whole { negative, magnitude: magnitude @ 1.. } = constant.syntax {
                let (path, sign) = (path.iter().map(model::name), if negative { "-" } else { "" });
                let fits = quote!(__slot.keyed.holds_whole(&[#(#path),*], #negative, #magnitude));
                let message = format!(
                    "{sign}{magnitude} does not fit the field's type; use a number that does, or \
                     another type"
                );
                self.require(constant.span, fits, &message);
            }
        }
    }

    /// The default must fail `present_if`. `check` sees to that for two literals; this is for a
    /// path such as `i16::MIN`, whose value only the compiler knows.
    fn default_is_absent(&mut self, input: &Input<'_>) {
        let Some(key) = &self.field.flag.present_if else { return };
        let (predicate, default) = (&key.value, self.field.default());
        let syntaxes = [Some(predicate.constant.syntax), default.map(|default| default.syntax)];
        let has_number = self.field.constants().any(|constant| constant.number.is_some());
        let is_numeric = predicate.path.is_empty() && (has_number || !predicate.op.is_equality());
        // Only a primitive can be cast, and a newtype's constant is none.
        let starts_with_number = |tokens: TokenStream| {
            spelling::flatten(tokens).first().is_some_and(|it| spelling::is_number(it))
        };
        let mut paths = self.field.constants().filter(|constant| constant.syntax == Syntax::Path);
        let can_cast = starts_with_number(spelling::innermost(self.field.ty).to_token_stream())
            || paths.all(|path| starts_with_number(path.tokens.clone()));
        if !is_numeric
            || !can_cast
            || !syntaxes.contains(&Some(Syntax::Path))
            || syntaxes.contains(&Some(Syntax::Expr))
        {
            return;
        }
        let number = |constant: &Constant| match constant.number.map(f64::to_bits) {
            Some(bits) => quote!(__p::f64::from_bits(#bits)),
            None => {
                let path = model::replace_self(constant.tokens.clone(), input.ident);
                quote_spanned!(at(constant.span)=> (#path as __p::f64))
            }
        };
        let (left, right) = (default.map_or(quote!(0.0), number), number(&predicate.constant));
        let op = format_ident!("{}", format!("{:?}", predicate.op));
        let message = "the default satisfies `present_if`, so an absent value would decode as a \
                       present one; give a `default` that fails it";
        self.require(
            key.value_span,
            quote!(!__p::Comparison::#op.surely_holds(#left, #right)),
            message,
        );
    }
}
