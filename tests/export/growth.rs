//! The work of an export grows in step with the declarations. Allocations stand for the work.

use flagpack::{Encode, FlagPack};
use flagpack_export::{Export, Lang};

use crate::ALL;

fn allocations<T: Encode>(lang: Lang) -> u64 {
    let export = Export::new("Game").add::<T>();
    allocation_counter::measure(|| drop(export.generate(lang).unwrap())).count_total
}

/// `Large` adds twice as many declarations to `Medium` as `Medium` adds to `Small`.
#[track_caller]
fn assert_linear<Small: Encode, Medium: Encode, Large: Encode>() {
    for lang in ALL {
        let counts = [allocations::<Small>, allocations::<Medium>, allocations::<Large>];
        let [small, medium, large] = counts.map(|count| count(lang));
        assert!(
            (large - medium) * 10 <= (medium - small) * 21,
            "{lang:?}: {small} {medium} {large}"
        );
    }
}

#[test]
fn each_further_variant_costs_the_same() {
    macro_rules! packets {
        ($name:ident: $($variant:ident)*) => {
            #[derive(FlagPack)]
            #[flagpack(delta)]
            enum $name { $($variant { #[flag(bit = 0)] id: Option<u8>, name: String },)* }
        };
    }
    packets!(Small: A B C D E F);
    packets!(Medium: A B C D E F G H I J K L);
    packets!(Large: A B C D E F G H I J K L M N O P Q R S T U V W X);
    assert_linear::<Small, Medium, Large>();
}
