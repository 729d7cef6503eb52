//! One request to a driver, with the answer that Rust gives.

use std::fmt::{self, Display};

use flagpack::delta::{self, DecodeDelta, EncodeDelta};
use flagpack::schema::registry::{Registry, Type};
use flagpack::{Decode, Encode, Error, Options};
use flagpack_export::{Lang, probe};

use crate::port::{Port, has_huge_float, has_signalling_nan};

pub struct Vector {
    /// What it tests, for the summary.
    pub group: &'static str,
    pub request: String,
    pub answer: String,
}

impl Vector {
    /// Asks for something that the generated file holds, and so has no input.
    pub fn constant(operation: &str, value: &str) -> Self {
        Self {
            group: "fingerprints and defaults",
            request: format!("{operation}\t{}\t-\t-", Limits::DEFAULT),
            answer: format!("ok\t{value}"),
        }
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
    pub context: Option<i64>,
}

impl Limits {
    pub const DEFAULT: Self =
        Self { strict: false, max_alloc: 64 << 20, max_depth: 100, context: None };
    pub const STRICT: Self = Self { strict: true, ..Self::DEFAULT };

    pub fn options(self) -> Options {
        let options =
            Options::new().strict(self.strict).max_alloc(self.max_alloc).max_depth(self.max_depth);
        self.context.map_or(options, |context| options.context(context))
    }

    /// The column for `context`.
    pub fn context_column(self) -> String {
        self.context.map_or("-".to_owned(), |context| context.to_string())
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { strict, max_alloc, max_depth, .. } = *self;
        write!(f, "{}\t{max_alloc}\t{max_depth}\t{}", u8::from(strict), self.context_column())
    }
}

/// The longest answer that a driver is asked for.
const MAX_ANSWER: usize = 1 << 20;

/// Bytes as lower-case hexadecimal, or a dash if there are none.
pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let text: String =
        digits.map(|digit| b"0123456789abcdef"[usize::from(digit)] as char).collect();
    if text.is_empty() { "-".to_owned() } else { text }
}

pub fn probed<T: Encode>(value: &T) -> String {
    hex(&probe::to_vec(value))
}

pub fn answer(result: Result<String, Error>) -> String {
    result.map_or_else(|error| failure(&error), |text| format!("ok\t{text}"))
}

pub fn failure(error: &Error) -> String {
    let message = error.to_string();
    let path = message.split(" at byte ").next().unwrap_or_default();
    format!("error\t{:?}\t{path}\t{}", error.kind(), error.offset())
}

fn to_vec<T: Wire>(limits: Limits, base: Option<&T>, value: &T) -> Result<Vec<u8>, Error> {
    match base {
        Some(base) => limits.options().delta_to_vec(base, value),
        None => limits.options().to_vec(value),
    }
}

/// The value at the start of `bytes`, and the column that says how many it took.
fn take<T: Wire>(options: Options, base: Option<&T>, bytes: &[u8]) -> Result<(T, String), Error> {
    let mut rest = bytes;
    let value = match base {
        Some(base) => options.delta_take(base, &mut rest),
        None => options.take(&mut rest),
    };
    Ok((value?, format!("\t{}", bytes.len() - rest.len())))
}

/// Whether `test` holds for a type anywhere in `T`.
fn has_part<T: Encode>(test: fn(&Type) -> bool) -> bool {
    let (registry, mut found) = (Registry::new([flagpack::private::shape_of::<T>()]), false);
    for field in registry.definitions.iter().flat_map(|definition| definition.fields()) {
        field.ty.visit(&mut |part| found |= test(part));
    }
    found
}

pub fn holds_maps<T: Encode>() -> bool {
    has_part::<T>(|part| matches!(part, Type::Map(..)))
}

/// Whether it is a float whose steps can be above `i64::MAX`.
fn has_wide_steps(part: &Type) -> bool {
    let Type::Scaled(_, _, steps) = part else { return false };
    steps.repr.range().unwrap_or(steps.int).max() > i64::MAX.into()
}

/// A verb, its limits, its baseline, and the columns that follow.
type Request<'a, T> = (&'a str, Limits, Option<&'a T>, String);

/// The vectors of one type. An operation that is given a baseline is about a delta.
pub struct Vectors {
    pub port: Port,
    pub group: &'static str,
    /// The caller's `context`, for every request from here on.
    pub context: Option<i64>,
    pub all: Vec<Vector>,
    /// Whether the type has a `Bytes` in it.
    pub holds_bytes: bool,
    /// Whether it has a map, for which Rust and a port charge very different amounts.
    pub holds_maps: bool,
    /// Whether a field's default is a NaN, which this port takes any other NaN for.
    confuses_defaults: bool,
    /// Whether a float can be more steps than this port holds.
    lacks_steps: bool,
}

impl Vectors {
    pub fn new<T: Encode>(port: Port, holds_bytes: bool) -> Self {
        let confuses_defaults = !port.keeps_nans() && flagpack::layout::<T>().contains("NaN");
        Self {
            port,
            group: "",
            context: None,
            all: Vec::new(),
            holds_bytes,
            holds_maps: holds_maps::<T>(),
            confuses_defaults,
            lacks_steps: port.lang == Lang::GdScript && has_part::<T>(has_wide_steps),
        }
    }

    pub fn under(&mut self, group: &'static str) -> &mut Self {
        self.group = group;
        self
    }

    fn in_context(&self, limits: Limits) -> Limits {
        Limits { context: self.context, ..limits }
    }

    fn add<T: Encode>(
        &mut self,
        (verb, limits, base, input): Request<T>,
        value: Option<&T>,
        answer: String,
    ) {
        let is_held =
            |value| self.port.holds(value) && !(self.lacks_steps && has_huge_float(value));
        if !base.into_iter().chain(value).all(is_held) {
            return;
        }
        let limits = self.in_context(limits);
        let base_column = base.map_or("-".to_owned(), probed);
        let suffix = if base.is_some() && verb != "changed" { "_delta" } else { "" };
        let signals = base.into_iter().chain(value).any(has_signalling_nan);
        self.all.push(Vector {
            group: if signals { "signalling NaNs" } else { self.group },
            request: format!("{verb}{suffix}\t{limits}\t{base_column}\t{input}"),
            answer,
        });
    }

    /// Returns the bytes, if `value` has any.
    pub fn encode<T: Wire>(
        &mut self,
        limits: Limits,
        base: Option<&T>,
        value: &T,
    ) -> Option<Vec<u8>> {
        self.write(limits, base, value, to_vec(self.in_context(limits), base, value))
    }

    /// [`encode`](Self::encode), for a type that need not have deltas.
    pub fn encode_full<T: Encode>(&mut self, value: &T) -> Option<Vec<u8>> {
        self.write(
            Limits::DEFAULT,
            None,
            value,
            self.in_context(Limits::DEFAULT).options().to_vec(value),
        )
    }

    fn write<T: Encode>(
        &mut self,
        limits: Limits,
        base: Option<&T>,
        value: &T,
        result: Result<Vec<u8>, Error>,
    ) -> Option<Vec<u8>> {
        let expected = answer(result.clone().map(|bytes| hex(&bytes)));
        self.add(("encode", limits, base, probed(value)), Some(value), expected);
        result.ok()
    }

    /// Encodes into a buffer that has `room` bytes after `offset`.
    pub fn encode_into<T: Wire>(
        &mut self,
        base: Option<&T>,
        value: &T,
        offset: usize,
        room: usize,
    ) {
        let expected = match to_vec(self.in_context(Limits::DEFAULT), base, value) {
            Ok(bytes) if bytes.len() > room && !self.port.grows_buffers() => {
                "error\tBufferFull\t..".to_owned()
            }
            result => answer(result.map(|bytes| hex(&bytes))),
        };
        let input = format!("{}\t{offset}\t{room}", probed(value));
        self.add(("into", Limits::DEFAULT, base, input), Some(value), expected);
    }

    pub fn changed<T: Wire>(&mut self, base: &T, value: &T) {
        let expected = format!("ok\t{}", u8::from(delta::changed(base, value)));
        self.add(("changed", Limits::DEFAULT, Some(base), probed(value)), Some(value), expected);
    }

    /// Returns the value, if `bytes` are one.
    pub fn decode<T: Wire>(&mut self, limits: Limits, base: Option<&T>, bytes: &[u8]) -> Option<T> {
        self.read(("decode", limits, base, hex(bytes)), &|options| {
            let value = match base {
                Some(base) => options.delta_from_slice(base, bytes),
                None => options.from_slice(bytes),
            };
            Ok((value?, String::new()))
        })
    }

    /// [`decode`](Self::decode), for a type that need not have deltas.
    pub fn decode_full<T: for<'de> Decode<'de>>(
        &mut self,
        limits: Limits,
        bytes: &[u8],
    ) -> Option<T> {
        self.read(("decode", limits, None, hex(bytes)), &|options| {
            Ok((options.from_slice(bytes)?, String::new()))
        })
    }

    /// Returns the value, if `bytes` start with one.
    pub fn take<T: Wire>(&mut self, limits: Limits, base: Option<&T>, bytes: &[u8]) -> Option<T> {
        self.read(("take", limits, base, hex(bytes)), &|options| take(options, base, bytes))
    }

    /// Takes the value that starts at `offset` in `bytes`.
    pub fn take_at<T: Wire>(&mut self, base: Option<&T>, bytes: &[u8], offset: usize) {
        let request = ("at", Limits::DEFAULT, base, format!("{}\t{offset}", hex(bytes)));
        self.read(request, &|options| take(options, base, &bytes[offset..]));
    }

    fn read<T: Encode>(
        &mut self,
        request @ (_, limits, base, _): Request<T>,
        run: &dyn Fn(Options) -> Result<(T, String), Error>,
    ) -> Option<T> {
        let with = |max_alloc| run(Limits { max_alloc, ..self.in_context(limits) }.options());
        let [low, high] = self.port.alloc_margin(limits.max_alloc).map(with);
        let [low_answer, expected] = [&low, &high].map(|result| {
            answer(result.as_ref().map(|(value, tail)| probed(value) + tail).map_err(Error::clone))
        });
        let value = high.ok().map(|(value, _)| value);
        // A damaged count can ask for millions of elements that take no bytes.
        if expected.len() > MAX_ANSWER {
            return None;
        }
        let may_fail_sooner = limits.strict
            && value.is_none()
            && (self.confuses_defaults
                || base.is_some_and(|base| self.port.confuses_changes_to(base)));
        if low_answer == expected && !may_fail_sooner {
            self.add(request, value.as_ref(), expected);
        }
        value
    }
}
