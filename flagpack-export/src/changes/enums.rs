//! Tags and variants. A variant is known by its name, and then by its tag.

use std::collections::HashMap;

use super::crossing::{Crossing, Scope};
use super::pairing::Paired;
use super::report::Effect;
use crate::schema::{Coding, End, Enum, Integer, Length, Record, Role, Type, Variant, Width};

/// An enum whose variants can be looked up, since it may have thousands.
struct Indexed<'a> {
    it: &'a Enum,
    by_name: HashMap<&'a str, &'a Variant>,
    by_tag: HashMap<Option<i128>, &'a Variant>,
}

impl<'a> Indexed<'a> {
    fn new(it: &'a Enum) -> Self {
        let by_name = it.variants.iter().map(|variant| (&variant.name[..], variant)).collect();
        let by_tag = it.variants.iter().map(|variant| (variant.tag, variant)).collect();
        Self { it, by_name, by_tag }
    }

    fn has(&self, variant: &Variant) -> bool {
        self.by_name.contains_key(&variant.name[..])
    }

    /// Its `other` variant, if that can hold `tag`.
    fn other_for(&self, tag: i128, scope: &Scope) -> Option<&'a Variant> {
        let other = *self.by_tag.get(&None)?;
        let Type::Int(field) = &other.record.fields.first()?.ty else { return None };
        let is_sent = scope.in_word || self.it.tag.range().contains(&tag);
        (is_sent && field.range().contains(&tag)).then_some(other)
    }
}

fn tag_text(variant: &Variant) -> String {
    variant.tag.map_or("`other`".to_owned(), |tag| tag.to_string())
}

/// Whether `record` is a tag, and then any number of any bytes.
fn keeps_any_bytes(record: &Record) -> bool {
    let [_, rest] = &record.fields[..] else { return false };
    let Type::List { of, length: Length { end: End::Rest, max: None }, .. } = &rest.ty else {
        return false;
    };
    let is_byte = matches!(
        **of,
        Type::Int(Integer {
            own: Width::BYTE,
            written_as: None | Some(Coding::BYTE),
            offset: 0,
            only: None,
            ..
        })
    );
    is_byte
        && record.word.is_none()
        && rest.role == Role::Always
        && rest.align.is_none()
        && rest.context.is_none()
}

/// Whether `other` reads all the bytes of `variant`, and no more.
fn can_stand_for(other: &Variant, variant: &Variant, scope: &Scope) -> bool {
    let (record, size) = (&other.record, variant.record.size.as_ref());
    // The first field of `other` takes no bytes, so a size after it is at the start too.
    let has_same_size = match (&record.size, size) {
        (Some(a), Some(b)) => {
            a.position <= 1
                && b.position == 0
                && variant.magic.is_none()
                && (&a.coding, a.counts_all) == (&b.coding, b.counts_all)
        }
        (a, b) => a.is_none() && b.is_none(),
    };
    let takes_the_rest = if other.has_no_contents() {
        record.skips_rest || variant.has_no_contents()
    } else {
        other.magic.is_none() && keeps_any_bytes(record) && (scope.is_last || size.is_some())
    };
    has_same_size && takes_the_rest
}

impl<'a> Crossing<'a> {
    pub fn enumeration(
        &mut self,
        place: &str,
        written: &'a Enum,
        read: &'a Enum,
        is_delta: bool,
        scope: &Scope,
    ) {
        self.compare_optional(
            place,
            "its size",
            written.size.as_ref(),
            read.size.as_ref(),
            Effect::Misread,
        );
        if !scope.in_word {
            self.tag(place, written, read);
        }
        let scope = &Scope { is_last: scope.is_last || written.size.is_some(), ..scope.clone() };
        let (writer, reader) = (Indexed::new(written), Indexed::new(read));
        for variant in &written.variants {
            let own_place = &format!("{place}.{}", variant.name);
            match (reader.by_name.get(&variant.name[..]), reader.by_tag.get(&variant.tag)) {
                (Some(moved), _) if moved.tag != variant.tag => {
                    self.changed(
                        own_place,
                        "its tag",
                        tag_text(variant),
                        tag_text(moved),
                        Effect::Misread,
                    );
                }
                (None, Some(moved)) if writer.has(moved) => {
                    self.note(own_place, self.only_written(), Effect::Misread)
                }
                (_, Some(same)) => {
                    let place = &format!("{place}.{}", self.newer(&variant.name, &same.name));
                    self.renamed(place, &variant.name, &same.name);
                    self.magic(place, &variant.magic, &same.magic);
                    self.record(
                        place,
                        &Paired::new(&variant.record, &same.record),
                        is_delta,
                        scope,
                    );
                }
                (_, None) => {
                    let effect = match variant.tag.and_then(|tag| reader.other_for(tag, scope)) {
                        Some(other)
                            if can_stand_for(other, variant, scope)
                                && (!scope.is_exact || variant.has_no_contents()) =>
                        {
                            Effect::Other
                        }
                        Some(_) => Effect::Misread,
                        None => Effect::Refused,
                    };
                    self.note(own_place, self.only_written(), effect);
                }
            }
        }
        for variant in read
            .variants
            .iter()
            .filter(|it| !writer.has(it) && !writer.by_tag.contains_key(&it.tag))
        {
            self.tag_taken_from_other(
                &format!("{place}.{}", variant.name),
                variant,
                &writer,
                scope,
            );
        }
    }

    fn tag(&mut self, place: &str, written: &Enum, read: &Enum) {
        let tags =
            written.variants.iter().map(|it| it.tag.and_then(|tag| u128::try_from(tag).ok()));
        let highest = tags.map(|tag| tag.unwrap_or(u128::MAX)).max().unwrap_or(0);
        let (a, b) = (written.tag.coding(), read.tag.coding());
        let effect = Effect::Misread.when(!a.agrees_up_to(&b, highest));
        self.compare(place, "its tag", a, b, effect);
        // Any other tag is that of a variant, which is compared on its own.
        if written.variant(None).is_some() && !read.tag.holds_all_of(&written.tag) {
            self.changed(place, "the range of its tag", &written.tag, &read.tag, Effect::Refused);
        }
    }

    /// The writer can send the tag of a variant that only the reader has, if its `other` holds it.
    /// Where `other` stands for that variant, it is taken to be for receiving, as `Changes` says.
    fn tag_taken_from_other(
        &mut self,
        place: &str,
        variant: &Variant,
        writer: &Indexed<'_>,
        scope: &Scope,
    ) {
        let Some(tag) = variant.tag else { return };
        let Some(other) = writer.other_for(tag, scope) else { return };

        let effect = Effect::Unless(format!("its `{}` never holds the tag {tag}", other.name));
        self.note(place, self.only_read(), effect.when(!can_stand_for(other, variant, scope)));
    }
}
