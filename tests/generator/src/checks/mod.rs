//! The laws that every declaration must obey.
//!
//! A type that borrows is checked with the lifetime `'static`, so each input is leaked.

mod deltas;
mod values;

use std::fmt::Debug;
use std::process::ExitCode;
use std::thread;

use flagpack::{Error, ErrorKind};
use flagpack_test_kit::{Dice, Roll};

pub use self::deltas::deltas;
pub use self::values::{buffers, streams, values};

/// How many values of each type a check starts from.
const VALUES: u64 = 24;

/// How many damaged copies are made of each encoding.
const DAMAGED: usize = 6;

/// Nested arrays can make a very large value, and a debug build keeps many copies on the stack.
const STACK: usize = 64 << 20;

/// The declarations of one seed.
pub struct Case {
    pub seed: u64,
    pub declarations: &'static str,
    /// False if a default lies between two steps of a `scale`, so that a round trip can change a
    /// value that is a whole number of steps.
    pub is_exact: bool,
    /// Whether a derived value has a limit on its bytes, which a seeded value may pass.
    pub may_overflow: bool,
    /// Whether a `wrap` has more steps than its float tells apart. Then `strict` accepts some
    /// bytes that do not encode back the same.
    pub has_fine_steps: bool,
    /// The checks that suit the outermost type.
    pub checks: &'static [fn(&Case)],
}

impl Case {
    /// A generator for each value. Only those that come with `true` make exact values.
    fn dice(&self) -> impl Iterator<Item = (Dice, bool)> {
        (0..VALUES).map(|i| {
            let seed = self.seed.wrapping_mul(VALUES).wrapping_add(i);
            if i % 2 == 0 { (Dice::exact(seed), self.is_exact) } else { (Dice::rough(seed), false) }
        })
    }

    /// The bytes of a seeded value, which must have some unless it overflowed.
    #[track_caller]
    fn written(&self, result: Result<Vec<u8>, Error>) -> Option<&'static [u8]> {
        match result {
            Ok(bytes) => Some(bytes.leak()),
            Err(error) if self.may_overflow && error.kind() == ErrorKind::BadLength => None,
            Err(error) => panic!("a valid value was refused: {error}"),
        }
    }
}

/// What every check needs of a type, besides its codec.
pub trait Sample: Roll + Clone + Debug {}

impl<T: Roll + Clone + Debug> Sample for T {}

/// Prints what a check was working on, if that check fails.
struct Context<'a>(&'static str, &'a dyn Debug);

impl Drop for Context<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("{}: {:.2000}", self.0, format!("{:?}", self.1));
        }
    }
}

/// Runs every case, and reports each one that fails.
pub fn run(cases: &'static [Case]) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for case in cases {
        // A stack overflow cannot be caught, but its message gives the name of the thread.
        let thread = thread::Builder::new().name(format!("seed {}", case.seed)).stack_size(STACK);
        let checks = thread.spawn(move || case.checks.iter().for_each(|check| check(case)));
        if checks.expect("a thread can be started").join().is_err() {
            let Case { seed, declarations, .. } = case;
            eprintln!("{declarations}");
            eprintln!("seed {seed} failed; rerun it: cargo run -p flagpack-generator -- {seed}");
            code = ExitCode::FAILURE;
        }
    }
    code
}
