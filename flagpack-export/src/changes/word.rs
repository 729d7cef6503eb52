//! Flags words.

use super::crossing::{Crossing, or_none};
use super::pairing::Paired;
use super::report::Effect;
use crate::print::join;
use crate::schema::{Coding, Record, Word};

/// What a record does with a bit of its word.
#[derive(Clone, Copy, PartialEq)]
pub enum BitUse {
    /// A field or `extend` has it.
    Claimed,
    /// It is written as 1.
    Always,
    /// It is written as 0, and ignored.
    Skipped,
    /// It is written as 0, and a 1 is invalid.
    Free,
}

/// The use of each bit of a record's word.
pub struct BitUses([BitUse; 128]);

impl BitUses {
    /// With no word, the bits are made of other bytes, so none can be counted on.
    pub fn of(record: &Record) -> Self {
        let Some(word) = &record.word else { return Self([BitUse::Claimed; 128]) };
        let of_fields = || record.fields.iter().flat_map(|field| &field.bits);
        let mut uses = [BitUse::Free; 128];
        if word.extensible {
            uses[of_fields().max().map_or(0, |highest| usize::from(*highest) + 1)..]
                .fill(BitUse::Skipped);
        }
        word.always.iter().for_each(|bit| uses[usize::from(*bit)] = BitUse::Always);
        of_fields().chain(&word.extend).for_each(|bit| uses[usize::from(*bit)] = BitUse::Claimed);
        Self(uses)
    }

    pub fn get(&self, bit: u8) -> BitUse {
        self.0[usize::from(bit)]
    }

    /// Whether the record always writes each of `bits` as `value`.
    pub fn are_fixed_at(&self, bits: &[u8], value: bool) -> bool {
        bits.iter().all(|bit| match self.get(*bit) {
            BitUse::Claimed => false,
            used => (used == BitUse::Always) == value,
        })
    }

    /// The greatest word that the record writes.
    fn greatest(&self) -> u128 {
        (0..128).filter(|bit| !self.are_fixed_at(&[*bit], false)).map(|bit| 1 << bit).sum()
    }
}

/// `bit 4` or `bits 4, 9`.
pub fn bits_text(bits: &[u8]) -> String {
    match bits {
        [] => "no bit".to_owned(),
        [bit] => format!("bit {bit}"),
        _ => format!("bits {}", join(bits, ", ")),
    }
}

fn word_text(word: &Word) -> String {
    match &word.extend[..] {
        [] => word.coding.to_string(),
        extend => format!("{} with extend = {extend:?}", word.coding),
    }
}

/// The bits of a little-endian word that are always sent.
fn bits_always_sent(word: &Word) -> Option<usize> {
    let Coding::Fixed { width, big: false } = word.coding else { return None };
    (width.0.bits as usize).checked_sub(8 * word.extend.len())
}

/// Whether the reader gets the writer's word, from the same bytes.
fn is_read_whole(written: &Word, read: &Word, writer: &BitUses) -> bool {
    let Some(further) = read.extend.strip_prefix(&written.extend[..]) else { return false };
    if read.extend.is_empty() {
        return written.coding.agrees_up_to(&read.coding, writer.greatest());
    }
    // A word may grow by optional bytes that the writer never announces.
    let starts_alike =
        bits_always_sent(written).is_some_and(|bits| bits_always_sent(read) == Some(bits));
    starts_alike && writer.are_fixed_at(further, false)
}

impl Crossing<'_> {
    /// All but the bits of fields, and the place of the word.
    pub fn word(&mut self, place: &str, records: &Paired<'_>) {
        let (Some(written), Some(read)) = (&records.written.word, &records.read.word) else {
            let [a, b] =
                [records.written, records.read].map(|it| or_none(it.word.as_ref().map(word_text)));
            return self.compare(place, "its flags word", a, b, Effect::Misread);
        };
        let (writer, reader) = (BitUses::of(records.written), BitUses::of(records.read));
        let effect = Effect::Misread.when(!is_read_whole(written, read, &writer));
        self.compare(place, "its flags word", word_text(written), word_text(read), effect);
        self.key(place, "extensible", written.extensible, read.extensible, Effect::None);

        // A field of the reader on such a bit is judged on its own.
        let is_refused = written.always.iter().any(|bit| reader.get(*bit) == BitUse::Free)
            || !writer.are_fixed_at(&read.always, true);
        let effect = Effect::Refused.when(is_refused);
        self.compare(
            place,
            "`always`",
            bits_text(&written.always),
            bits_text(&read.always),
            effect,
        );
    }
}
