//! A struct or a variant: its fields, and the word that they make.

use std::collections::BTreeMap;

use syn::Fields;

use super::{Field, Size};
use crate::attr::{Bit, CONTEXT, FlagKeys, Key, TypeKeys, Width};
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
    /// `extensible`, its own or the enum's.
    pub is_extensible: bool,
    /// Its own `size`, or the enum's if that follows the tag.
    pub size: Option<Size>,
    /// Whether a reader skips what is left in its size, or in the enum's.
    pub skips_rest: bool,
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
        // The bytes after an unknown tag are not known to start with a word.
        let is_other = keys.other.is_some() && outer.is_some();
        let is_extensible =
            nearest().take(if is_other { 1 } else { 2 }).any(|keys| keys.extensible.is_some());
        let flags = nearest().find_map(|keys| keys.flags.as_ref()).map(|key| key.value);
        let flags = flags.or(is_extensible.then_some(Width::VARINT));
        let enum_size = outer.and_then(Size::of_enum);
        let skips_rest = is_extensible || is_other && (enum_size.is_some() || keys.size.is_some());
        let (syntax, first_id, mut next_bit) = (fields, *next_id + 1, 0);
        let fields = fields.iter().zip(fields.members()).map(|(field, member)| {
            *next_id += 1;
            let mut field = Field::new(*next_id, member, field, big, errors);
            field.states_order |= keys.transparent.is_some() && keys.big.is_some();
            number_bit(&mut field, &mut next_bit, errors);
            field.holds_tag = is_other && field.id == first_id;
            field
        });
        let fields = fields.collect();
        let mut record = Self {
            variant: None,
            fields,
            keys,
            big,
            flags,
            is_extensible,
            size: None,
            skips_rest,
            syntax,
        };
        record.size = match enum_size {
            Some(size) => outer.and_then(|keys| keys.size_after.as_ref()).map(|_| size),
            None => Size::of(&record.keys, big).map(|size| Size {
                position: record.position_after(&record.keys.size_after),
                ..size
            }),
        };
        record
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

    /// Whether it writes nothing, so that a variant's tag says all there is to say.
    pub fn is_bare(&self) -> bool {
        self.fields.is_empty()
            && self.keys.magic.is_none()
            && self.size.is_none()
            && !self.is_extensible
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

    /// The field that a name in a `when` or a `context` stands for, unless it is `context`.
    pub fn subject(&self, name: &str) -> Option<&Field<'a>> {
        self.field(name).filter(|_| name != CONTEXT)
    }

    /// Whether another field needs the number of `field`: for a `when` or a `context`, or as a
    /// factor that lives in the word.
    pub fn is_subject(&self, field: &Field<'_>) -> bool {
        let mut named =
            self.fields.iter().flat_map(Field::names).filter_map(|(name, _)| self.subject(name));
        named.any(|subject| subject.id == field.id) || field.is_in_word() && self.is_factor(field)
    }

    /// Whether it has to know where its type starts.
    pub fn needs_origin(&self) -> bool {
        self.size.is_some_and(|size| size.counts_all)
            || self.fields.iter().any(|field| field.wire.align.is_some())
    }

    /// The mask of the bits that a reader ignores.
    pub fn skipped(&self) -> u128 {
        let Some(width) = self.flags.filter(|_| self.is_extensible) else { return 0 };
        let known =
            u128::MAX.checked_shr(mask(self.fields.iter().flat_map(Field::bits)).leading_zeros());
        u128::MAX >> (128 - width.word_bits()) & !known.unwrap_or(0) & !self.claimed()
    }

    /// The index of `field` among those that are sent.
    pub fn index_of(&self, field: &Field<'_>) -> usize {
        self.sent().take_while(|sent| sent.id < field.id).count()
    }

    /// The width of the flags word, if there is one.
    pub fn word(&self) -> Option<Width> {
        if self.is_extensible {
            return self.flags;
        }
        self.fields.iter().find(|field| !field.bits().is_empty())?;
        let needed = (self.claimed().ilog2() / 8 + 1).next_power_of_two();
        Some(self.flags.unwrap_or(Width::unsigned(needed as u8)))
    }

    /// How many sent fields come before the word.
    pub fn word_position(&self) -> usize {
        self.position_after(&self.keys.flags_after)
    }

    /// How many sent fields there are up to the one that `key` names, or 0 with no key.
    fn position_after(&self, key: &Option<Key<String>>) -> usize {
        let last = key.as_ref().and_then(|key| self.field(&key.value));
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
