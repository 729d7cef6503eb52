//! What must hold for any input at all. The property tests and the fuzz targets both call it.

mod context;
mod deltas;
mod replicas;
mod stream;
mod values;

use std::any::type_name;
use std::fmt::Debug;

use allocation_counter::measure;
use flagpack::delta::DecodeDelta;
use flagpack::{Decode, Error, ErrorKind, Options};

pub use self::{context::*, deltas::*, replicas::*, stream::*, values::*};

/// A type that borrows nothing from its input.
pub trait Owned: for<'de> Decode<'de> + Debug {}

impl<T: for<'de> Decode<'de> + Debug> Owned for T {}

/// An owned type that has deltas too.
pub trait Wire: for<'de> DecodeDelta<'de> + Clone + Debug + Default {}

impl<T: for<'de> DecodeDelta<'de> + Clone + Debug + Default> Wire for T {}

/// Compares by `Debug`, under which NaN equals itself and the two zeros differ.
#[track_caller]
pub fn assert_same<T: Debug>(left: &T, right: &T) {
    assert_eq!(format!("{left:?}"), format!("{right:?}"));
}

/// Input gives the same result in `pieces` as it does `whole`. The budget is the exception: a
/// `len = nul` string is refused as soon as a piece passes it, before its length is known.
#[track_caller]
fn assert_same_in_pieces<T: Debug>(pieces: &Result<T, Error>, whole: &Result<T, Error>) {
    match (pieces, whole) {
        (Err(pieces), Err(whole)) if pieces.kind() == ErrorKind::AllocLimit => {
            let too_long = matches!(whole.kind(), ErrorKind::AllocLimit | ErrorKind::BadLength);
            assert!(too_long && pieces.offset() == whole.offset(), "{pieces}; {whole}");
        }
        _ => assert_same(pieces, whole),
    }
}

pub fn round_trip<T: Wire>(value: &T) -> T {
    flagpack::from_slice(&flagpack::to_vec(value).unwrap()).unwrap()
}

/// Whether it is a type whose steps can be finer than their float. `docs/wire-format.md` says
/// why `strict` accepts those, though they may encode back to nearby steps.
fn has_fine_steps<T>() -> bool {
    [type_name::<crate::worlds::Adjusted>(), type_name::<crate::Scaled>()]
        .contains(&type_name::<T>())
}

/// What `take` accepts under `strict` goes back through `encode` to the same bytes, and `strict`
/// refuses nothing that does.
pub fn strict_is_canonical<'de, T: Debug>(
    bytes: &'de [u8],
    options: Options,
    take: impl Fn(Options, &mut &'de [u8]) -> Result<T, Error>,
    encode: impl Fn(&T) -> Result<Vec<u8>, Error>,
) {
    let take = |options| {
        let mut rest = bytes;
        take(options, &mut rest).map(|value| (value, bytes.len() - rest.len()))
    };
    match (take(options.strict(false)), take(options.strict(true))) {
        (Ok((value, len)), Err(error)) => {
            assert_eq!(error.kind(), ErrorKind::NonCanonical, "{error}");
            assert_ne!(encode(&value).as_deref(), Ok(&bytes[..len]), "{error}");
        }
        (lenient, Ok(strict)) => {
            let again = encode(&strict.0).unwrap();
            assert!(again == bytes[..strict.1] || has_fine_steps::<T>(), "{strict:?} is {again:?}");
            assert_same(&lenient, &Ok(strict));
        }
        (Err(lenient), Err(strict)) => {
            assert!(strict == lenient || strict.kind() == ErrorKind::NonCanonical, "{strict}");
        }
    }
}

/// What `decode` returns owns at most `budget` bytes, and it never held much more, apart from
/// `uncharged` bytes.
fn stays_within<T>(
    budget: usize,
    uncharged: u64,
    decode: impl FnOnce(Options) -> Result<T, Error>,
) {
    /// A default is made before it can be charged, and one that stands in for a baseline never is.
    /// The largest is a node of a `BTreeMap`.
    const ONE_DEFAULT: usize = 512;

    let mut result = None;
    let used = measure(|| result = Some(decode(Options::new().max_alloc(budget))));
    // The allocator counts the old and the new block of a reallocation together.
    let peak = (2 * budget + ONE_DEFAULT) as u64 + uncharged;
    assert!(used.bytes_current <= budget as i64 && used.bytes_max <= peak, "{used:?} of {budget}");
}

/// A table from `explain` ends with the error if there is one, and is safe to print.
pub fn explains<T>(table: &str, result: &Result<T, Error>) {
    let error = table.lines().last().unwrap().strip_prefix("error: ");
    assert_eq!(error, result.as_ref().err().map(Error::to_string).as_deref(), "{table}");
    assert!(!table.contains(|c: char| c.is_control() && c != '\n'), "{table:?}");
}
