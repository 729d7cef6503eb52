//! The walk over two schemas in one direction. The other files of this folder add methods to it.

use std::collections::{HashSet, VecDeque};
use std::fmt::Display;

use super::conditions::Context;
use super::pairing::Paired;
use super::report::Effect;
use crate::Error;
use crate::schema::{Body, Definition, Schema};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    OldToNew,
    NewToOld,
}

/// What is around a value. One edit can be safe in one place and a break in another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Scope {
    /// Whether the writer puts nothing between the value and the end of its size, prefix or input.
    pub is_last: bool,
    /// Whether it is part of a delta's baseline, which each side normalises by its own rules.
    pub in_baseline: bool,
    /// Whether the reader must tell apart and order values just as the writer does, as for a key.
    pub is_exact: bool,
    /// Whether the field has the key `delta`.
    pub is_nested_delta: bool,
    /// Whether the value, or its tag, lives in the word.
    pub in_word: bool,
    /// Whether the bytes depend on the Rust type of a number, as under `relative` and `narrow`.
    pub needs_same_width: bool,
    pub context: Context,
}

/// A derived type of the writer, that of the reader in its place, and what is around them.
type Meeting<'a> = (&'a str, &'a str, Scope);

/// How many meetings each of the program's types may have, on average. A real type has a few. A
/// file made to have millions would take minutes.
const MEETINGS_PER_TYPE: usize = 500;

pub struct Crossing<'a> {
    pub writer: &'a Schema,
    pub reader: &'a Schema,
    direction: Direction,
    /// Types are queued, and not compared in place, since they can be recursive or very deep.
    waiting: VecDeque<Meeting<'a>>,
    met: HashSet<Meeting<'a>>,
    findings: Vec<(String, Effect)>,
    noted: HashSet<(String, Effect)>,
}

impl<'a> Crossing<'a> {
    /// Each difference, as its place and what changed there, with its effect in this direction.
    pub fn run(
        old: &'a Schema,
        new: &'a Schema,
        direction: Direction,
    ) -> Result<Vec<(String, Effect)>, Error> {
        let (writer, reader) =
            if direction == Direction::OldToNew { (old, new) } else { (new, old) };
        let (waiting, met, findings, noted) = Default::default();
        let mut this = Self { writer, reader, direction, waiting, met, findings, noted };
        this.roots();
        while let Some((written, read, scope)) = this.waiting.pop_front() {
            if this.met.len() > MEETINGS_PER_TYPE * new.types.len() {
                return Err(Error::in_schema_file("its types are too unlike these to be compared"));
            }
            this.definition(writer.named(written), reader.named(read), scope);
        }
        Ok(this.findings)
    }

    /// Has two derived types compared, unless they already are in this scope.
    pub fn meet(&mut self, written: &'a str, read: &'a str, scope: Scope) {
        if self.met.insert((written, read, scope.clone())) {
            self.waiting.push_back((written, read, scope));
        }
    }

    fn definition(&mut self, written: &'a Definition, read: &'a Definition, mut scope: Scope) {
        let place = self.newer(&written.name, &read.name);
        if !self.is_another_type(&written.name, &read.name) {
            self.renamed(place, &written.name, &read.name);
        }
        self.magic(place, &written.magic, &read.magic);
        // The values of a map are sent as deltas if they can be.
        let effect = Effect::Misread.when(scope.is_nested_delta);
        self.key(place, "delta", written.delta, read.delta, effect);
        let is_delta = written.delta && read.delta;
        scope.in_baseline |= is_delta;
        match (&written.body, &read.body) {
            (Body::Struct(written), Body::Struct(read)) => {
                self.record(place, &Paired::new(written, read), is_delta, &scope)
            }
            (Body::Enum(written), Body::Enum(read)) => {
                self.enumeration(place, written, read, is_delta, &scope)
            }
            (Body::Struct(_), Body::Enum(_)) => {
                self.changed(place, "it", "a struct", "an enum", Effect::Misread)
            }
            (Body::Enum(_), Body::Struct(_)) => {
                self.changed(place, "it", "an enum", "a struct", Effect::Misread)
            }
        }
    }

    /// Whether both programs have both types, so that one is no new name for the other.
    pub fn is_another_type(&self, written: &str, read: &str) -> bool {
        written != read && self.reader.find(written).is_some() && self.writer.find(read).is_some()
    }

    /// The writer's and the reader's, as the old and the new.
    pub fn old_and_new<T>(&self, written: T, read: T) -> (T, T) {
        if self.direction == Direction::OldToNew { (written, read) } else { (read, written) }
    }

    /// Places have the names that they have now.
    pub fn newer<T>(&self, written: T, read: T) -> T {
        self.old_and_new(written, read).1
    }

    /// The word for a part that only the writer has.
    pub fn only_written(&self) -> &'static str {
        self.newer("added", "removed")
    }

    /// The word for a part that only the reader has.
    pub fn only_read(&self) -> &'static str {
        self.newer("removed", "added")
    }

    pub fn note(&mut self, place: &str, change: impl Display, effect: Effect) {
        let finding = (format!("{place}: {change}"), effect);
        if self.noted.insert(finding.clone()) {
            self.findings.push(finding);
        }
    }

    /// Notes that `what` is `written` for the writer, and `read` for the reader.
    pub fn changed<T: Display>(
        &mut self,
        place: &str,
        what: &str,
        written: T,
        read: T,
        effect: Effect,
    ) {
        let (old, new) = self.old_and_new(written, read);
        self.note(place, format!("{what} was {old}, and is now {new}"), effect);
    }

    /// The same, if the two differ.
    pub fn compare<T: Display + PartialEq>(
        &mut self,
        place: &str,
        what: &str,
        written: T,
        read: T,
        effect: Effect,
    ) {
        if written != read {
            self.changed(place, what, written, read, effect);
        }
    }

    /// The same, for something that either side may lack.
    pub fn compare_optional<T: Display>(
        &mut self,
        place: &str,
        what: &str,
        written: Option<T>,
        read: Option<T>,
        effect: Effect,
    ) {
        self.compare(place, what, or_none(written), or_none(read), effect);
    }

    /// Notes a key with no value, if only one side has it.
    pub fn key(&mut self, place: &str, key: &str, is_written: bool, is_read: bool, effect: Effect) {
        if is_written != is_read {
            let change = if is_written { self.only_written() } else { self.only_read() };
            self.note(place, format!("`{key}` was {change}"), effect);
        }
    }

    pub fn renamed(&mut self, place: &str, written: &str, read: &str) {
        if written != read {
            self.note(
                place,
                format!("renamed from {}", self.old_and_new(written, read).0),
                Effect::None,
            );
        }
    }

    /// One magic that starts with the other leaves the rest of it to be read as data.
    pub fn magic(&mut self, place: &str, written: &Option<String>, read: &Option<String>) {
        let [a, b] = [written, read].map(|magic| magic.as_deref().unwrap_or(""));
        let effect =
            if a.starts_with(b) || b.starts_with(a) { Effect::Misread } else { Effect::Refused };
        self.compare_optional(place, "its magic", written.as_ref(), read.as_ref(), effect);
    }
}

pub fn or_none(value: Option<impl Display>) -> String {
    value.map_or("none".to_owned(), |value| value.to_string())
}
