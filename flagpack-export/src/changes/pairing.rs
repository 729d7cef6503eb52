//! Which field of the reader stands for which of the writer.
//!
//! A name that both sides have is one field, wherever it has moved. So two fields that changed
//! places are not taken for two renames. Of the rest, two in the same place are one renamed field.

use std::collections::HashMap;

use crate::schema::{Field, Record, Subject};

/// Two versions of a struct or a variant. Swapping them gives the same pairs.
pub struct Paired<'a> {
    pub written: &'a Record,
    pub read: &'a Record,
    /// For each field of the writer, the position of the reader's.
    pub to_read: Vec<Option<usize>>,
    /// For each field of the reader, the position of the writer's.
    pub to_written: Vec<Option<usize>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Name(&'a str),
    /// Its bits, and how many renamed fields before it share them.
    Bits(&'a [u8], usize),
    /// For a field with no bits: the last such field that kept its name, and how far back it is.
    After(Option<&'a str>, usize),
}

fn identities<'a>(record: &'a Record, other: &Record) -> Vec<Identity<'a>> {
    let mut anchor = None;
    let mut counts = HashMap::new();
    let identity = |field: &'a Field| {
        let has_bits = !field.bits.is_empty();
        if other.position(&field.name).is_some() {
            anchor = if has_bits { anchor } else { Some(&field.name[..]) };
            return Identity::Name(&field.name);
        }
        let place = (&field.bits, anchor.filter(|_| !has_bits));
        let count = *counts.entry(place).and_modify(|count| *count += 1).or_insert(0);
        if has_bits { Identity::Bits(&field.bits, count) } else { Identity::After(anchor, count) }
    };
    record.fields.iter().map(identity).collect()
}

impl<'a> Paired<'a> {
    pub fn new(written: &'a Record, read: &'a Record) -> Self {
        let (ours, theirs) = (identities(written, read), identities(read, written));
        let find = |from: &[Identity<'_>], among: &[Identity<'_>]| {
            from.iter().map(|it| among.iter().position(|other| other == it)).collect()
        };
        Self { written, read, to_read: find(&ours, &theirs), to_written: find(&theirs, &ours) }
    }

    /// The writer's field that stands for the reader's field `name`.
    pub fn written_as(&self, name: &str) -> Option<&'a Field> {
        Some(&self.written.fields[self.to_written[self.read.position(name)?]?])
    }

    /// Whether a name of the writer and one of the reader are those of one field.
    pub fn is_same_field(&self, written: &str, read: &str) -> bool {
        self.written_as(read).is_some_and(|field| field.name == written)
    }

    pub fn is_same_subject(&self, written: &Subject, read: &Subject) -> bool {
        match (written, read) {
            (Subject::Field(written), Subject::Field(read)) => self.is_same_field(written, read),
            _ => written == read,
        }
    }
}
