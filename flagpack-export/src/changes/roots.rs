//! The types that were added to each export.

use super::crossing::{Crossing, Scope};
use super::report::Effect;
use crate::schema::{Body, Root, Schema, Type};

/// The names of a type's fields or variants.
fn members<'a>(schema: &'a Schema, root: &Root) -> Vec<&'a String> {
    match &schema.named(&root.name).body {
        Body::Struct(record) => record.fields.iter().map(|it| &it.name).collect(),
        Body::Enum(it) => it.variants.iter().map(|it| &it.name).collect(),
    }
}

/// Each root of `old`, with the root of `new` that stands for it. A root keeps its name, or else is
/// taken to be renamed if its members keep theirs, or else if as many roots came as went.
fn pair<'a>(old: &'a Schema, new: &'a Schema) -> Vec<(&'a Root, &'a Root)> {
    let namesake = |root: &'a Root| Some((root, new.roots.iter().find(|it| it.name == root.name)?));
    let mut pairs: Vec<_> = old.roots.iter().filter_map(namesake).collect();
    let mut came: Vec<_> = new.roots.iter().filter(|it| old.find(&it.name).is_none()).collect();
    let mut went = Vec::new();
    for root in old.roots.iter().filter(|it| new.find(&it.name).is_none()) {
        match came.iter().position(|it| members(new, it) == members(old, root)) {
            Some(index) => pairs.push((root, came.remove(index))),
            None => went.push(root),
        }
    }
    if went.len() == came.len() {
        pairs.extend(went.into_iter().zip(came));
    }
    pairs
}

impl<'a> Crossing<'a> {
    pub fn roots(&mut self) {
        let (old, new) = self.old_and_new(self.writer, self.reader);
        // The same swap leads back from the old and the new.
        let pairs: Vec<_> =
            pair(old, new).into_iter().map(|(old, new)| self.old_and_new(old, new)).collect();
        for written in &self.writer.roots {
            match pairs.iter().find(|pair| pair.0.name == written.name) {
                Some((_, read)) => self.root(written, read),
                None => self.note(
                    &written.name,
                    format!("{} as a root", self.only_written()),
                    Effect::Refused,
                ),
            }
        }
    }

    fn root(&mut self, written: &'a Root, read: &'a Root) {
        let place = self.newer(&written.name, &read.name);
        let scope = Scope { is_last: true, ..Scope::default() };
        self.meet(&written.name, &read.name, scope);

        // A form that only the reader knows is never sent.
        let has_delta =
            (self.writer.named(&written.name).delta, self.reader.named(&read.name).delta);
        for (key, (is_written, is_read)) in [
            ("delta", has_delta),
            ("state", (written.state.is_some(), read.state.is_some())),
            ("replica", (written.replica.is_some(), read.replica.is_some())),
        ] {
            self.key(place, key, is_written, is_read, Effect::Refused.when(is_written));
        }

        if let (Some(a), Some(b)) = (&written.state, &read.state) {
            let [of_a, of_b] =
                [written, read].map(|it| Type::Named { name: it.name.clone(), frame: None });
            self.constant(place, "the `Default` that a sender starts from", (&of_a, a), (&of_b, b));
        }
        if let (Some(a), Some(b)) = (&written.replica, &read.replica) {
            let scope = Scope { is_exact: true, ..Scope::default() };
            self.ty(&format!("the key of the replica of {place}"), a, b, &scope);
            // In a packet, other entities follow.
            self.meet(&written.name, &read.name, Scope::default());
        }
    }
}
