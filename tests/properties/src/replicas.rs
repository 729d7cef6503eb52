//! Damaged packets for a `Replica`.

use flagpack_test_kit::any_bytes::check_replica;
use flagpack_test_kit::protocols::Conditions;
use flagpack_test_kit::worlds::Unit;
use flagpack_test_kit::{Dice, replicated};

use crate::for_each_seed;
use crate::values::{damaged, limits};

fn with_damaged_copies(packets: Vec<Vec<u8>>, dice: &mut Dice) -> Vec<Vec<u8>> {
    packets.into_iter().flat_map(|packet| [damaged(dice, &packet), packet]).collect()
}

#[test]
fn damaged_packets_are_handled() {
    for_each_seed(Dice::exact, |dice| {
        let packets = with_damaged_copies(replicated::<i64, Unit>(dice), dice);
        check_replica::<i64, Unit>(limits(dice), &packets);
        let packets = with_damaged_copies(replicated::<String, Conditions>(dice), dice);
        check_replica::<String, Conditions>(limits(dice), &packets);
    });
}
