//! The order and the numbering of derived types that `layout` and `fingerprint` promise.
//!
//! Neither depends on names or on the order in which variants are declared.

use alloc::vec;
use alloc::vec::Vec;

use super::numbers::Numbers;
use crate::schema::registry::{Registry, TypeId, group_equal, split_by_mentions};

/// The types of a registry with one root.
pub(super) struct Canonical {
    root: Numbers,
    /// Every derived type in the order of its first mention, breadth first.
    types: Vec<(TypeId, Numbers)>,
    /// For each [`TypeId`], its place in `types`.
    places: Vec<usize>,
    /// For each place, the number of that type's layout.
    layouts: Vec<usize>,
}

impl Canonical {
    pub(super) fn new(registry: &Registry) -> Self {
        let root = Numbers::of_type(&registry.roots[0]);
        let mut places = vec![None; registry.definitions.len()];
        let mut types = Vec::new();
        let mut queue = root.mentions.clone();
        while !queue.is_empty() {
            for (id, _) in core::mem::take(&mut queue) {
                if places[id.0].is_none() {
                    places[id.0] = Some(types.len());
                    let numbers = Numbers::of_definition(&registry[id]);
                    queue.extend(&numbers.mentions);
                    types.push((id, numbers));
                }
            }
        }
        let places: Vec<_> =
            places.into_iter().map(|place| place.expect("the root reaches every type")).collect();

        let mentioned = |it: &Numbers| it.mentions.iter().map(|(id, _)| places[id.0]).collect();
        let mentions: Vec<_> = types.iter().map(|(_, numbers)| mentioned(numbers)).collect();
        let alike = group_equal(types.iter().map(|(_, numbers)| &numbers.series));
        let layouts = split_by_mentions(alike, &mentions);
        Self { root, types, places, layouts }
    }

    /// Every derived type, in order.
    pub(super) fn order(&self) -> impl Iterator<Item = TypeId> {
        self.types.iter().map(|(id, _)| *id)
    }

    /// A number that two types share if they differ only in names. The numbers count up from 0.
    pub(super) fn layout_number(&self, id: TypeId) -> usize {
        self.layouts[self.places[id.0]]
    }

    /// The numbers of the root, then those of each different layout.
    pub(super) fn series(&self) -> Vec<u128> {
        let number_of = |id| self.layout_number(id);
        let mut series = self.root.filled_in(number_of);
        let mut next = 0;
        for (id, numbers) in &self.types {
            if number_of(*id) == next {
                series.extend(numbers.filled_in(number_of));
                next += 1;
            }
        }
        series
    }
}
