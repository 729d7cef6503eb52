//! Seeded packets from a `Replicator`.

use std::collections::BTreeMap;

use flagpack::Decode;
use flagpack::delta::{DecodeDelta, Replica, Replicator};

use crate::{Dice, Roll};

/// A few packets, in which entities are added, changed and removed.
pub fn replicated<K, T>(dice: &mut Dice) -> Vec<Vec<u8>>
where
    K: for<'de> Decode<'de> + Roll + Ord + Clone,
    T: for<'de> DecodeDelta<'de> + Roll + Clone,
{
    let (mut server, mut replica) = (Replicator::new(), Replica::<K, T>::new());
    let (keys, mut world) = (dice.value::<[K; 3]>(), BTreeMap::<K, T>::new());
    let mut packets = vec![Vec::new(); 6];
    for packet in &mut packets {
        let key = dice.pick(&keys);
        match world.get(&key) {
            Some(_) if dice.percent(25) => world.remove(&key),
            Some(old) => world.insert(key, dice.near(old)),
            None => world.insert(key, dice.value()),
        };
        let visible = world.iter().map(|(key, value)| (key.clone(), value, 1.0));
        server.send(visible, 1200, packet).unwrap();
        replica.receive(packet).unwrap();
        if dice.percent(70) {
            server.acknowledge(replica.ack());
        }
    }
    packets
}
