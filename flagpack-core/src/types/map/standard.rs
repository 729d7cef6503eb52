//! The maps and sets of the standard library.

use alloc::collections::{BTreeMap, BTreeSet};

use super::entry::{Member, Pair};
use super::{Map, MapOf, OwnedMap};
use crate::codec::{CoderOf, Decode, Encode};

/// A node has room for 11 entries. One that is filled in order is split when it has 6 to keep.
fn tree_bytes<Entry>(len: usize) -> usize {
    const NODE_OVERHEAD: usize = 32;
    let nodes = if len <= 11 { len.min(1) } else { len.div_ceil(6) };
    nodes.saturating_mul(11 * size_of::<Entry>() + NODE_OVERHEAD)
}

/// Implements a map and the set that goes with it. `$bounds` is what inserting needs of a key.
macro_rules! map_and_set {
    (
        [$($hasher:ident: $($hasher_bound:path),*)?] $map:ty, $set:ty,
        [$($bounds:tt)*], $heap_bytes:ident, $with_room:expr
    ) => {
        impl<K, V, $($hasher)?> Map for $map {
            type Key = K;
            type Value = V;

            #[inline]
            fn entries(&self) -> impl ExactSizeIterator<Item = (&K, &V)> {
                self.iter()
            }

            fn heap_bytes(len: usize) -> usize {
                $heap_bytes::<(K, V)>(len)
            }
        }

        impl<K, $($hasher)?> Map for $set {
            type Key = K;
            type Value = ();

            #[inline]
            fn entries(&self) -> impl ExactSizeIterator<Item = (&K, &())> {
                self.iter().map(|key| (key, &()))
            }

            fn heap_bytes(len: usize) -> usize {
                $heap_bytes::<K>(len)
            }
        }

        impl<K: $($bounds)*, V, $($hasher: $($hasher_bound +)*)?> OwnedMap for $map {
            fn with_room(len: usize) -> Option<Self> {
                let with_room: fn(Self, usize) -> Option<Self> = $with_room;
                with_room(Self::default(), len)
            }

            #[inline]
            fn add(&mut self, key: K, value: V) -> Result<(), K> {
                if self.contains_key(&key) {
                    return Err(key);
                }
                self.insert(key, value);
                Ok(())
            }
        }

        impl<K: $($bounds)*, $($hasher: $($hasher_bound +)*)?> OwnedMap for $set {
            fn with_room(len: usize) -> Option<Self> {
                let with_room: fn(Self, usize) -> Option<Self> = $with_room;
                with_room(Self::default(), len)
            }

            #[inline]
            fn add(&mut self, key: K, (): ()) -> Result<(), K> {
                self.replace(key).map_or(Ok(()), Err)
            }
        }

        impl<K: Encode, V: Encode, $($hasher)?> Encode for $map {
            encode_with!(MapOf<Pair<CoderOf<K>, CoderOf<V>>>);
        }

        impl<'de, K: Decode<'de> + $($bounds)*, V: Decode<'de>, $($hasher: $($hasher_bound +)*)?>
            Decode<'de> for $map
        {
            decode_with_coder!('de);
        }

        impl<K: Encode, $($hasher)?> Encode for $set {
            encode_with!(MapOf<Member<CoderOf<K>>>);
        }

        impl<'de, K: Decode<'de> + $($bounds)*, $($hasher: $($hasher_bound +)*)?> Decode<'de>
            for $set
        {
            decode_with_coder!('de);
        }

        container!([K: Encode, V, $($hasher)?] $map, V => MapOf<Pair<CoderOf<K>, W>>);
        container!([K, $($hasher)?] $set, K => MapOf<Member<W>>);
    };
}

map_and_set!([] BTreeMap<K, V>, BTreeSet<K>, [Ord], tree_bytes, |map, _| Some(map));

#[cfg(feature = "std")]
mod hashed {
    use core::hash::{BuildHasher, Hash};
    use std::collections::{HashMap, HashSet};

    use super::{CoderOf, Decode, Encode, Map, MapOf, Member, OwnedMap, Pair};

    /// A table has a power of two of buckets, an eighth of them spare, and a control byte for each.
    fn table_bytes<Entry>(len: usize) -> usize {
        const GROUP: usize = 16;
        let buckets = len.saturating_add(len.div_ceil(7)).max(4).checked_next_power_of_two();
        match len {
            0 => 0,
            _ => buckets
                .unwrap_or(usize::MAX)
                .saturating_mul(size_of::<Entry>() + 1)
                .saturating_add(GROUP),
        }
    }

    map_and_set!(
        [H: BuildHasher, Default] HashMap<K, V, H>, HashSet<K, H>, [Hash + Eq], table_bytes,
        |mut map, len| map.try_reserve(len).is_ok().then_some(map)
    );
}
