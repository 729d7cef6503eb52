//! The harness, for the types that are written by hand.

mod corpus;
mod edges;
mod formats;
mod mixtures;
mod others;
mod spoil;
mod states;
mod versions;

use std::any::type_name;

use flagpack_engines::contexts::{self, Journal};
use flagpack_engines::port::Port;
use flagpack_engines::recorded::{ALL_RUNS, CONTEXT_RUNS, SHORT_RUNS};
use flagpack_engines::vector::{Vector, Wire};
use flagpack_engines::{Outcome, State, Subject, seeded};
use flagpack_export::Lang;
use flagpack_test_kit::protocols::{Conditions, Envelope};
use flagpack_test_kit::{Command, Entity, Lengths, Roll, Scaled, Tree, World};

use self::spoil::Spoil;
use self::states::{Convoy, Lobby, Player, Unborn};

/// `Custom` and `Words` hold a codec that is written in Rust, and `Wide` has 128-bit integers.
fn left_out(lang: Lang) -> &'static [&'static str] {
    if lang == Lang::TypeScript { &["Custom", "Words"] } else { &["Wide", "Custom", "Words"] }
}

fn rolled<T: Wire + Roll + Spoil + Clone>(port: Port) -> Outcome<Vec<Vector>> {
    seeded::rolled::<T>(port, type_name::<T>() == type_name::<Lengths>(), Some(T::spoil))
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
    rolled!(player, Player);
    rolled!(lobby, Lobby);
    rolled!(unborn, Unborn);
    rolled!(convoy, Convoy);
    flagpack_test_kit::for_each_protocol_type!(rolled);
    flagpack_test_kit::for_each_odd_protocol_type!(walked);
    all.push(Subject::new::<Journal>("journal", true, contexts::vectors));
    all.extend(formats::subjects());
    let others = Subject::new::<Envelope>("envelope", true, others::known_tags);
    for further in versions::subjects().into_iter().chain([others]) {
        match all.iter_mut().find(|subject| subject.name == further.name) {
            Some(subject) => subject.vectors.extend(further.vectors),
            None => all.push(further),
        }
    }

    let states = [
        State::new::<Player>(ALL_RUNS),
        State::new::<Lobby>(ALL_RUNS),
        State::new::<Convoy>(ALL_RUNS),
        State::new::<Unborn>(SHORT_RUNS),
        State::new::<Command>(SHORT_RUNS),
        State::new::<Entity>(SHORT_RUNS),
        State::new::<Scaled>(SHORT_RUNS),
        State::new::<Tree>(SHORT_RUNS),
        State::new::<World>(SHORT_RUNS),
        State::new::<Envelope>(SHORT_RUNS),
        State::new::<Conditions>(SHORT_RUNS),
        State::new::<Journal>(CONTEXT_RUNS),
    ];
    for state in states {
        let subject = all.iter_mut().find(|subject| subject.name == state.name);
        subject.expect("each state is listed above").state = Some(state);
    }
    all
}

fn main() -> Outcome {
    flagpack_engines::run(&subjects(), left_out)
}
