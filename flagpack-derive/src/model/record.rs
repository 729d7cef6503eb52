//! A struct or a variant: its fields, and the word that they make.

use std::collections::BTreeMap;

use syn::Fields;

use super::Field;
use crate::attr::{Bit, TypeKeys, Width};
use crate::errors::Errors;

/// A struct or a variant.
pub struct Record<'a> {
    pub variant: Option<&'a syn::Variant>,
    pub keys: TypeKeys,
    /// `endian = big`, its own or the enum's.
    pub big: bool,
    /// `flags`, its own or the enum's.
    pub flags: Option<Width>,
    pub fields: Vec<Field<'a>>,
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
        let fields = fields.iter().zip(fields.members()).map(|(field, member)| {
            *next_id += 1;
            Field::new(*next_id, member, field, big, errors)
        });
        Self { variant: None, fields: fields.collect(), keys, big, flags }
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

pub fn mask<'a>(bits: impl IntoIterator<Item = &'a Bit>) -> u128 {
    bits.into_iter().fold(0, |mask, bit| mask | 1 << bit.number)
}
