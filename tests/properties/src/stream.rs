//! The stream codec against `take`, for the types whose reads it can take up again in the middle.

use flagpack_test_kit::any_bytes::check_stream;
use flagpack_test_kit::protocols::{Aligned, Conditions, Ends, Envelope, MaskedMaps};
use flagpack_test_kit::{Command, Custom, Dice, Entity, Lengths, Numbers, Packed, Tree, World};

use crate::values::{damaged, encoded, limits};
use crate::{Subject, for_each_seed};

fn any_pieces_give_the_same_values<T: Subject>(dice: &mut Dice) {
    let valid = [encoded::<T>(dice), encoded::<T>(dice), encoded::<T>(dice)].concat();
    for bytes in [damaged(dice, &valid), valid] {
        let max_frame = if dice.percent(20) { 1 + dice.below(100) } else { usize::MAX };
        let largest = dice.pick(&[1, 4, 50]);
        check_stream::<T>(limits(dice), max_frame, &bytes, || 1 + dice.below(largest));
    }
}

macro_rules! streams {
    ($($name:ident: $ty:ty),*) => {$(
        #[test]
        fn $name() {
            for_each_seed(Dice::rough, any_pieces_give_the_same_values::<$ty>);
        }
    )*};
}

streams! {
    packed: Packed, entity: Entity, numbers: Numbers, lengths: Lengths,
    command: Command, world: World, tree: Tree, custom: Custom,
    ends: Ends,
    masked_maps: MaskedMaps,
    aligned: Aligned,
    envelope: Envelope,
    conditions: Conditions
}
