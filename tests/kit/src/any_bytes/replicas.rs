//! Any bytes as packets for a `Replica`.

use std::collections::BTreeMap;

use flagpack::Options;
use flagpack::delta::{Event, Rejected, Replica};

use super::{Owned, Wire};

const MAX_ENTITIES: usize = 6;

/// A packet either changes nothing, or is acknowledged and has an event for each key that came or
/// went. It is never applied twice.
pub fn check_replica<K: Owned + Ord + Clone, T: Wire>(
    options: Options,
    packets: &[impl AsRef<[u8]>],
) {
    let mut replica = Replica::<K, T>::new().options(options).max_entities(MAX_ENTITIES);
    let mut shown = BTreeMap::new();
    for packet in packets.iter().map(AsRef::as_ref) {
        let before = format!("{replica:?}");
        let Ok(events) = replica.receive(packet) else {
            assert_eq!(format!("{replica:?}"), before);
            continue;
        };
        for event in events {
            let (key, was_shown, is_shown) = match event {
                Event::Added(key) => (key, false, true),
                Event::Changed(key) => (key, true, true),
                Event::Removed(key) => (key, true, false),
            };
            assert_eq!(shown.remove(&key).is_some(), was_shown, "{key:?}");
            assert_eq!(replica.get(&key).is_some(), is_shown, "{key:?}");
            shown
                .extend(replica.get(&key).map(|value| (key.clone(), flagpack::to_vec(value).ok())));
        }
        // An entity with no event is written as it was before.
        let now = replica.iter().map(|(key, value)| (key.clone(), flagpack::to_vec(value).ok()));
        assert_eq!(BTreeMap::from_iter(now), shown);
        assert!(replica.len() <= MAX_ENTITIES);
        assert_eq!(flagpack::to_vec(&replica.ack()).unwrap()[..3], packet[..3]);
        assert!(matches!(replica.receive(packet), Err(Rejected::Duplicate)));
    }
}
