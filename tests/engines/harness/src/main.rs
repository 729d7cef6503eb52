//! The harness, for the types that are written by hand.

mod corpus;
mod edges;
mod mixtures;
mod spoil;

use std::any::type_name;

use flagpack_engines::vector::{Vector, Wire};
use flagpack_engines::{Outcome, Subject, seeded};
use flagpack_export::Lang;
use flagpack_test_kit::{Lengths, Roll};

use self::spoil::Spoil;

/// `Custom` and `Words` hold a codec that is written in Rust, and `Wide` has 128-bit integers.
fn left_out(lang: Lang) -> &'static [&'static str] {
    if lang == Lang::TypeScript { &["Custom", "Words"] } else { &["Wide", "Custom", "Words"] }
}

fn rolled<T: Wire + Roll + Spoil + Clone>() -> Outcome<Vec<Vector>> {
    seeded::rolled::<T>(type_name::<T>() == type_name::<Lengths>(), Some(T::spoil))
}

fn subjects() -> Vec<Subject> {
    let mut all = corpus::subjects();
    macro_rules! rolled {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), true, rolled::<$ty>));
        };
    }
    macro_rules! walked {
        ($name:ident, $ty:ty) => {
            all.push(Subject::new::<$ty>(stringify!($name), true, seeded::walked::<$ty>));
        };
    }
    flagpack_test_kit::for_each_type!(rolled);
    flagpack_test_kit::for_each_odd_type!(walked);
    walked!(nests, edges::Nests);
    walked!(nothing, edges::Nothing);
    walked!(voids, edges::Voids);
    walked!(extremes, edges::Extremes);
    walked!(variants, edges::Variants);
    walked!(predicates, mixtures::Predicates);
    walked!(factors, mixtures::Factors);
    walked!(long_word, mixtures::LongWord);
    walked!(hostile, flagpack_test_kit::hostile::Hostile);
    all
}

fn main() -> Outcome {
    flagpack_engines::run(&subjects(), left_out)
}
