//! Whether two versions of a program read each other's data, from their schemas.
//!
//! Each direction is a [`Crossing`], from a writer to a reader. It walks both schemas side by side,
//! and notes each difference with its effect. A difference is safe only where a rule here shows it
//! to be, for every value that the writer can encode; anything else is a break.
//!
//! | Module | Compares |
//! |---|---|
//! | `roots` | the added types, their states and their replicas |
//! | `enums` | tags and variants |
//! | `records` | sizes, the order of bytes, and the fields that only one side has |
//! | `word` | flags words |
//! | `fields` | the keys of a field that both sides have |
//! | `conditions` | `when` and `context` |
//! | `types`, `constants` | the types and the defaults of fields |
//!
//! `pairing` decides which field of the reader stands for which of the writer.

mod conditions;
mod constants;
mod crossing;
mod enums;
mod fields;
mod pairing;
mod records;
mod report;
mod roots;
mod types;
mod word;

use std::collections::HashMap;

use self::crossing::{Crossing, Direction};
use self::report::{Change, Effect};
use crate::Error;
use crate::schema::{Schema, Type};

/// How the types of an [`Export`](crate::Export) differ from those in a schema file.
///
/// It displays each change with its place and its effect. The breaks that may raise no error come
/// first, and the safe changes last.
///
/// A direction is safe if every value that the writer can encode is read with the same meaning, in
/// the full form and in deltas. A field that only the reader has is then absent, and a field or a
/// variant that only the writer has goes to `extensible` or `other`. The reader must not be
/// `strict`. Code cannot be compared, so hand-written codecs and the conversions of `via` are taken
/// to be unchanged. And `other` is taken to be for receiving: a program that makes up a tag for it,
/// or sends one on without the bytes that came with it, may clash with a new variant.
#[derive(Clone, Debug)]
#[must_use]
pub struct Changes {
    changes: Vec<Change>,
    /// The fields whose bytes are up to code.
    hand_written: Vec<String>,
}

impl Changes {
    pub(crate) fn between(old: &Schema, new: &Schema) -> Result<Self, Error> {
        let mut changes = Vec::<Change>::new();
        // Both directions word a change alike, so that it gets one line.
        let mut positions = HashMap::new();
        for direction in [Direction::OldToNew, Direction::NewToOld] {
            for (subject, effect) in Crossing::run(old, new, direction)? {
                let position = *positions.entry(subject.clone()).or_insert_with(|| {
                    changes.push(Change { subject, effects: [Effect::None, Effect::None] });
                    changes.len() - 1
                });
                let known = &mut changes[position].effects[direction as usize];
                *known = effect.max(known.clone());
            }
        }
        Ok(Self { changes, hand_written: hand_written(new) })
    }

    /// Whether this program reads all that the old one can write, with the same meaning.
    #[must_use]
    pub fn reads_old(&self) -> bool {
        self.is_safe(Direction::OldToNew)
    }

    /// Whether the old program reads all that this one can write, with the same meaning.
    #[must_use]
    pub fn read_by_old(&self) -> bool {
        self.is_safe(Direction::NewToOld)
    }

    /// Whether nothing has changed, not even a name.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    fn is_safe(&self, direction: Direction) -> bool {
        self.changes.iter().all(|change| change.effects[direction as usize].is_safe())
    }
}

fn hand_written(schema: &Schema) -> Vec<String> {
    let mut places = Vec::new();
    for (place, record) in schema.types.iter().flat_map(|it| it.records()) {
        let fields = record
            .fields
            .iter()
            .filter(|it| it.ty.any(&|ty| matches!(ty, Type::HandWritten { .. })));
        places.extend(fields.map(|field| format!("{place}.{}", field.name)));
    }
    places
}
