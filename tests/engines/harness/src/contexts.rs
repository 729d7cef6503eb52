//! A type that reads the `context` that the caller sets.

use flagpack::FlagPack;
use flagpack_test_kit::protocols::Save;
use flagpack_test_kit::{Dice, Roll};

use crate::Outcome;
use crate::port::Port;
use crate::recorded::CONTEXT;
use crate::seeded::{exchange, seeds};
use crate::vector::{Limits, Vector, Vectors};

/// A few small ones, and those that a double or a narrower integer would get wrong.
const CONTEXTS: [i64; 8] = [0, 1, 2, 3, -1, 1 << 32, i64::MIN, i64::MAX];

#[derive(FlagPack, Clone, Debug, Default)]
#[flagpack(delta)]
pub struct Journal {
    #[flag(bit = 0, delta)]
    save: Save,
    #[flag(bit = 1)]
    day: u8,
}

impl Journal {
    fn roll_under(&mut self, context: i64, dice: &mut Dice) {
        self.save.roll_under(context, dice);
        self.day.roll(dice);
    }
}

impl Roll for Journal {
    fn roll(&mut self, dice: &mut Dice) {
        self.roll_under(CONTEXT, dice);
    }
}

/// Values under the `context` that suits them, under another, and under none.
pub fn vectors(port: Port) -> Outcome<Vec<Vector>> {
    let mut vectors = Vectors::new::<Journal>(port, false);
    for (seed, &context) in (0..seeds()?.div_ceil(3)).zip(CONTEXTS.iter().cycle()) {
        let dice = &mut Dice::exact(seed);
        let [mut value, mut new] = [Journal::default(), Journal::default()];
        value.roll_under(context, dice);
        new.roll_under(context, dice);
        vectors.context = Some(context);
        exchange(&mut vectors, dice, &value, &new);
        for base in [None, Some(&value)] {
            vectors.context = Some(context);
            let bytes = vectors
                .under("contexts")
                .encode(Limits::DEFAULT, base, &new)
                .ok_or("it suits its context")?;
            for other in [None, Some(dice.pick(&CONTEXTS))] {
                vectors.context = other;
                vectors.encode(Limits::DEFAULT, base, &new);
                vectors.decode(Limits::DEFAULT, base, &bytes);
            }
        }
    }
    Ok(vectors.all)
}
