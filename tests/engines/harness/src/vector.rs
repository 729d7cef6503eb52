//! One request to a driver, with the answer that Rust gives.

use std::fmt::{self, Display};

use flagpack::delta::{self, DecodeDelta, EncodeDelta};
use flagpack::schema::Token;
use flagpack::{Decode, Encode, Error, Options};
use flagpack_export::probe;

pub struct Vector {
    /// What it tests, for the summary.
    pub group: &'static str,
    pub request: String,
    pub answer: String,
    pub unusual: Unusual,
}

/// What the values in a vector have that some language cannot hold.
#[derive(Clone, Copy, Default)]
pub struct Unusual {
    /// A NaN with a payload or a sign.
    pub nan: bool,
    pub large_u64: bool,
    /// A zero inside a string.
    pub nul: bool,
}

impl Unusual {
    fn and<T: Encode>(mut self, value: &T) -> Self {
        flagpack::private::reflect(value, |token| match token {
            Token::F32(x) => self.nan |= x.is_nan() && x.to_bits() != f32::NAN.to_bits(),
            Token::F64(x) => self.nan |= x.is_nan() && x.to_bits() != f64::NAN.to_bits(),
            Token::Unsigned(n) => self.large_u64 |= i64::try_from(n).is_err(),
            Token::Text(text) => self.nul |= text.contains('\0'),
            _ => {}
        });
        self
    }
}

/// A type with every function that a driver can call.
pub trait Wire: for<'de> Decode<'de> + EncodeDelta + for<'de> DecodeDelta<'de> {}

impl<T: for<'de> Decode<'de> + EncodeDelta + for<'de> DecodeDelta<'de>> Wire for T {}

#[derive(Clone, Copy)]
pub struct Limits {
    pub strict: bool,
    pub max_alloc: usize,
    pub max_depth: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self { strict: false, max_alloc: 64 << 20, max_depth: 100 };
    pub const STRICT: Self = Self { strict: true, ..Self::DEFAULT };

    fn options(self) -> Options {
        Options::new().strict(self.strict).max_alloc(self.max_alloc).max_depth(self.max_depth)
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}\t{}", u8::from(self.strict), self.max_alloc, self.max_depth)
    }
}

/// Bytes as lower-case hexadecimal, or a dash if there are none.
pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let text: String =
        digits.map(|digit| b"0123456789abcdef"[usize::from(digit)] as char).collect();
    if text.is_empty() { "-".to_owned() } else { text }
}

fn probed<T: Encode>(value: &T) -> String {
    hex(&probe::to_vec(value))
}

fn answer(result: Result<String, Error>) -> String {
    match result {
        Ok(text) => format!("ok\t{text}"),
        Err(error) => {
            let message = error.to_string();
            let path = message.split(" at byte ").next().unwrap_or_default();
            format!("error\t{:?}\t{path}\t{}", error.kind(), error.offset())
        }
    }
}

/// The vectors of one type. An operation that is given a baseline is about a delta.
#[derive(Default)]
pub struct Vectors {
    pub group: &'static str,
    pub all: Vec<Vector>,
    /// Whether the type has a `Bytes` in it.
    pub holds_bytes: bool,
}

impl Vectors {
    pub fn under(&mut self, group: &'static str) -> &mut Self {
        self.group = group;
        self
    }

    fn add<T: Wire>(
        &mut self,
        (verb, limits, base, input): (&str, Limits, Option<&T>, String),
        value: Option<&T>,
        answer: String,
    ) {
        let base_column = base.map_or("-".to_owned(), probed);
        let suffix = if base.is_some() && verb != "changed" { "_delta" } else { "" };
        self.all.push(Vector {
            group: self.group,
            request: format!("{verb}{suffix}\t{limits}\t{base_column}\t{input}"),
            answer,
            unusual: base.into_iter().chain(value).fold(Unusual::default(), Unusual::and),
        });
    }

    /// Returns the bytes, if `value` has any.
    pub fn encode<T: Wire>(
        &mut self,
        limits: Limits,
        base: Option<&T>,
        value: &T,
    ) -> Option<Vec<u8>> {
        let result = match base {
            Some(base) => limits.options().delta_to_vec(base, value),
            None => limits.options().to_vec(value),
        };
        let expected = answer(result.clone().map(|bytes| hex(&bytes)));
        self.add(("encode", limits, base, probed(value)), Some(value), expected);
        result.ok()
    }

    pub fn changed<T: Wire>(&mut self, base: &T, value: &T) {
        let expected = format!("ok\t{}", u8::from(delta::changed(base, value)));
        self.add(("changed", Limits::DEFAULT, Some(base), probed(value)), Some(value), expected);
    }

    /// Returns the value, if `bytes` are one.
    pub fn decode<T: Wire>(&mut self, limits: Limits, base: Option<&T>, bytes: &[u8]) -> Option<T> {
        self.read("decode", limits, base, bytes, &|options| {
            let value = match base {
                Some(base) => options.delta_from_slice(base, bytes),
                None => options.from_slice(bytes),
            };
            Ok((value?, String::new()))
        })
    }

    /// Returns the value, if `bytes` start with one.
    pub fn take<T: Wire>(&mut self, limits: Limits, base: Option<&T>, bytes: &[u8]) -> Option<T> {
        self.read("take", limits, base, bytes, &|options| {
            let mut rest = bytes;
            let value = match base {
                Some(base) => options.delta_take(base, &mut rest),
                None => options.take(&mut rest),
            };
            Ok((value?, format!("\t{}", bytes.len() - rest.len())))
        })
    }

    fn read<T: Wire>(
        &mut self,
        verb: &str,
        limits: Limits,
        base: Option<&T>,
        bytes: &[u8],
        run: &dyn Fn(Options) -> Result<(T, String), Error>,
    ) -> Option<T> {
        let with = |max_alloc| run(Limits { max_alloc, ..limits }.options());
        // A port's values have sizes of their own, so a close call on the budget may go either way.
        let [low, high] = [limits.max_alloc / 3, limits.max_alloc * 3].map(with);
        let [low_answer, expected] = [&low, &high].map(|result| {
            answer(result.as_ref().map(|(value, tail)| probed(value) + tail).map_err(Error::clone))
        });
        let value = high.ok().map(|(value, _)| value);
        if low_answer == expected {
            self.add((verb, limits, base, hex(bytes)), value.as_ref(), expected);
        }
        value
    }
}
