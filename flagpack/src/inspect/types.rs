//! The derived types that a shape reaches, and which of them have the same layout.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::canonical::Numbers;
use crate::schema::{Definition, Form};

/// Every definition, in the order of first mention, breadth first.
///
/// They are told apart by address, since two types can have one name. The compiler may copy a
/// constant, so one type can be here more than once; its copies have the same class.
pub(super) struct Types {
    pub(super) root: Numbers,
    pub(super) entries: Vec<Entry>,
    indices: BTreeMap<*const Definition, usize>,
}

pub(super) struct Entry {
    pub(super) definition: &'static Definition,
    pub(super) numbers: Numbers,
    /// The same for types that differ only in names. Classes count up from 0 as they first appear.
    pub(super) class: usize,
}

impl Types {
    pub(super) fn of(root: Form) -> Self {
        let mut types =
            Self { root: Numbers::of_form(root), entries: Vec::new(), indices: BTreeMap::new() };
        let mut queue: Vec<_> = types.root.mentions().collect();
        while !queue.is_empty() {
            for definition in core::mem::take(&mut queue) {
                let next = types.entries.len();
                if *types.indices.entry(definition).or_insert(next) == next {
                    let numbers = Numbers::of_definition(definition);
                    queue.extend(numbers.mentions());
                    types.entries.push(Entry { definition, numbers, class: 0 });
                }
            }
        }
        while types.refine() {}
        types
    }

    /// Splits each class by what its members say and the classes that they mention.
    /// Returns whether anything changed.
    fn refine(&mut self) -> bool {
        let keys: Vec<_> = self.entries.iter().map(|entry| self.resolve(&entry.numbers)).collect();
        let (mut classes, mut changed) = (BTreeMap::new(), false);
        for (entry, key) in self.entries.iter_mut().zip(keys) {
            let next = classes.len();
            let class = *classes.entry((entry.class, key)).or_insert(next);
            changed |= core::mem::replace(&mut entry.class, class) != class;
        }
        changed
    }

    /// `numbers`, with each mention of a type replaced by its class.
    pub(super) fn resolve(&self, numbers: &Numbers) -> Vec<u128> {
        numbers.resolve(|definition| self.entries[self.index(definition)].class)
    }

    /// The place of `definition` in [`entries`](Self::entries).
    pub(super) fn index(&self, definition: &Definition) -> usize {
        let by_address = self.indices.get(&core::ptr::from_ref(definition)).copied();
        // Following an edge again, where it is inlined, may lead to a copy that was not met.
        let by_name = || self.entries.iter().position(|e| (e.definition.id)() == (definition.id)());
        by_address.or_else(by_name).expect("every type that the root reaches has an entry")
    }
}
