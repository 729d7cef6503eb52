//! The result of a program, and the line of text that carries it to the runner.

use std::hash::{DefaultHasher, Hasher};

/// What one contender did on one workload, for each value.
#[derive(Clone, Copy)]
pub struct Score {
    pub bytes: f64,
    /// A hash of all that it wrote, to compare with flagpack's.
    pub digest: u64,
    /// Nanoseconds in the best pass, unless that direction is not timed.
    pub encode: Option<f64>,
    pub decode: Option<f64>,
}

impl Score {
    /// The score of a contender that wrote `values` values as `bytes`.
    pub fn new(bytes: &[u8], values: usize, encode: Option<f64>, decode: Option<f64>) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self { bytes: bytes.len() as f64 / values as f64, digest: hasher.finish(), encode, decode }
    }

    pub fn print(self) {
        let cell = |time: Option<f64>| time.map_or("-".to_owned(), |time| time.to_string());
        println!("{} {} {} {}", self.bytes, self.digest, cell(self.encode), cell(self.decode));
    }

    /// Reads what [`Self::print`] wrote.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        Some(Self {
            bytes: words.next()?.parse().ok()?,
            digest: words.next()?.parse().ok()?,
            encode: words.next()?.parse().ok(),
            decode: words.next()?.parse().ok(),
        })
    }

    /// The better time of two rounds, in each direction.
    pub fn best(self, other: Self) -> Self {
        let min = |a: Option<f64>, b: Option<f64>| Some(a?.min(b?));
        Self {
            encode: min(self.encode, other.encode),
            decode: min(self.decode, other.decode),
            ..self
        }
    }
}
