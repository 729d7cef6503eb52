//! A struct or a variant: its fields, and the word that they make.

use std::collections::BTreeMap;

use syn::Fields;

use super::Field;
use crate::attr::{Bit, FlagKeys, TypeKeys, Width};
use crate::errors::Errors;
use crate::spelling;

/// A struct or a variant.
pub struct Record<'a> {
    pub variant: Option<&'a syn::Variant>,
    pub keys: TypeKeys,
    /// `endian = big`, its own or the enum's.
    pub big: bool,
    /// `flags`, its own or the enum's.
    pub flags: Option<Width>,
    pub fields: Vec<Field<'a>>,
    syntax: &'a Fields,
}

impl<'a> Record<'a> {
    pub(super) fn new(
        keys: TypeKeys,
        outer: Option<&TypeKeys>,
        fields: &'a Fields,
        next_id: &mut usize,
        errors: &mut Errors,
    ) -> Self {
        let nearest = || [Some(&keys), outer].into_iter().flatten();
        let big = nearest().find_map(|keys| keys.big.as_ref()).is_some_and(|key| key.value);
        let flags = nearest().find_map(|keys| keys.flags.as_ref()).map(|key| key.value);
        let (syntax, mut next_bit) = (fields, 0);
        let fields = fields.iter().zip(fields.members()).map(|(field, member)| {
            *next_id += 1;
            let mut field = Field::new(*next_id, member, field, big, errors);
            field.states_order |= keys.transparent.is_some() && keys.big.is_some();
            number_bit(&mut field, &mut next_bit, errors);
            field
        });
        Self { variant: None, fields: fields.collect(), keys, big, flags, syntax }
    }

    /// The same, as a variant.
    pub(super) fn of_variant(self, variant: &'a syn::Variant) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// The sent fields that are not spelled `PhantomData`. A `transparent` struct has one.
    pub fn wrapped_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.sent().filter(|field| !spelling::is_named(field.ty, &["PhantomData"]))
    }

    /// How many fields have a `bit` with no number, after the first field that has `cfg`.
    ///
    /// A derive is not given the fields that are configured out, so this reads the source again.
    pub fn implied_bits_after_cfg(&self) -> usize {
        let source = match self.syntax {
            Fields::Named(fields) => {
                let text = fields.brace_token.span.join().source_text();
                text.and_then(|text| syn::parse_str(&text).ok()).map(Fields::Named)
            }
            Fields::Unnamed(fields) => {
                let text = fields.paren_token.span.join().source_text();
                text.and_then(|text| syn::parse_str(&text).ok()).map(Fields::Unnamed)
            }
            Fields::Unit => None,
        };
        let has_cfg =
            |field: &syn::Field| field.attrs.iter().any(|attr| attr.path().is_ident("cfg"));
        let is_implied = |field: &&syn::Field| {
            FlagKeys::parse(&field.attrs, &mut Errors::default())
                .bit
                .is_some_and(|key| key.value.is_implied)
        };
        let fields = source.as_ref().unwrap_or(self.syntax).iter();
        fields.skip_while(|field| !has_cfg(field)).skip(1).filter(is_implied).count()
    }

    /// The fields that are on the wire.
    pub fn sent(&self) -> impl Iterator<Item = &Field<'a>> + Clone {
        self.fields.iter().filter(|field| field.wire.skip.is_none())
    }

    /// Whether it has no field and no magic, so that a variant's tag says all there is to say.
    pub fn is_bare(&self) -> bool {
        self.fields.is_empty() && self.keys.magic.is_none()
    }

    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The fields that the `count` of `field` names.
    pub fn factors(&self, field: &Field<'_>) -> impl Iterator<Item = &Field<'a>> {
        field.wire.count.iter().flat_map(|key| &key.value).filter_map(|name| self.field(name))
    }

    /// Whether the `count` of another field names `field`.
    pub fn is_factor(&self, field: &Field<'_>) -> bool {
        self.fields.iter().flat_map(|list| self.factors(list)).any(|factor| factor.id == field.id)
    }

    /// The index of `field` among those that are sent.
    pub fn index_of(&self, field: &Field<'_>) -> usize {
        self.sent().take_while(|sent| sent.id < field.id).count()
    }

    /// The width of the flags word, if there is one.
    pub fn word(&self) -> Option<Width> {
        self.fields.iter().find(|field| !field.bits().is_empty())?;
        let needed = (self.claimed().ilog2() / 8 + 1).next_power_of_two();
        Some(self.flags.unwrap_or(Width::unsigned(needed as u8)))
    }

    /// How many sent fields come before the word.
    pub fn word_position(&self) -> usize {
        let last = self.keys.flags_after.as_ref().and_then(|key| self.field(&key.value));
        last.map_or(0, |last| self.sent().take_while(|field| field.id <= last.id).count())
    }

    pub fn extend(&self) -> &[Bit] {
        self.keys.extend.as_ref().map_or(&[], |key| &key.value)
    }

    pub fn always(&self) -> &[Bit] {
        self.keys.always.as_ref().map_or(&[], |key| &key.value)
    }

    /// The mask of every bit that may be set.
    pub fn claimed(&self) -> u128 {
        mask(self.fields.iter().flat_map(Field::bits).chain(self.extend()).chain(self.always()))
    }

    /// The fields that share a bit, one group for each such bit.
    pub fn groups(&self) -> Vec<Vec<&Field<'a>>> {
        let mut groups = BTreeMap::<u8, Vec<_>>::new();
        for field in &self.fields {
            if let Some(bit) = field.shared_bit() {
                groups.entry(bit).or_default().push(field);
            }
        }
        groups.into_values().collect()
    }
}

/// Gives a `bit` with no number the `next` one, and moves `next` past the field's highest bit.
fn number_bit(field: &mut Field<'_>, next: &mut u8, errors: &mut Errors) {
    if let Some(key) = field.flag.bit.as_mut().filter(|key| key.value.is_implied) {
        key.value.number = *next;
        if *next > 127 {
            errors.at(
                key.span,
                "the field before has bit 127, the last of the widest word; give a free bit",
            );
            (field.flag.bit, field.flag.broken) = (None, true);
        }
    }
    if let Some(highest) = field.bits().iter().map(|bit| bit.number).max() {
        *next = highest + 1;
    }
}

pub fn mask<'a>(bits: impl IntoIterator<Item = &'a Bit>) -> u128 {
    bits.into_iter().fold(0, |mask, bit| mask | 1 << bit.number)
}
