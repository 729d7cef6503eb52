//! Sorting types into classes of equal ones, when they may mention each other in cycles.
//!
//! A class is a number. Classes count up from 0 in the order of their first members.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The class of each key, where equal keys have the same class.
pub(crate) fn group_equal<K: Ord>(keys: impl IntoIterator<Item = K>) -> Vec<usize> {
    let mut classes = BTreeMap::new();
    let class_of = |key| {
        let next = classes.len();
        *classes.entry(key).or_insert(next)
    };
    keys.into_iter().map(class_of).collect()
}

/// Splits `classes` until the members of each one mention the same classes, in the same order.
/// `mentions[i]` holds the indices of the types that type `i` mentions.
///
/// This is partition refinement. A round carries each difference one level of nesting outwards.
pub(crate) fn split_by_mentions(mut classes: Vec<usize>, mentions: &[Vec<usize>]) -> Vec<usize> {
    loop {
        let split = group_equal(classes.iter().zip(mentions).map(|(class, mentioned)| {
            (*class, mentioned.iter().map(|&i| classes[i]).collect::<Vec<_>>())
        }));
        if split == classes {
            return classes;
        }
        classes = split;
    }
}
