//! What the fuzz targets and their seeds share: the form of an input. `docs/testing.md` says how
//! to run them.

use flagpack::Options;

/// It stands between the pieces of an input. Unlike a length, it survives a mutation beside it.
pub const SEPARATOR: [u8; 2] = [0xe7, 0x7e];

/// Expands to `rolled!(snake_case_name, Type);` for each type that has a generator, and then to
/// `walked!` for the others. An input names a type by its place here.
#[macro_export]
macro_rules! for_each_fuzzed_type {
    ($rolled:ident, $walked:ident) => {
        flagpack_test_kit::for_each_type!($rolled);
        flagpack_test_kit::for_each_protocol_type!($rolled);
        flagpack_test_kit::for_each_odd_type!($walked);
        flagpack_test_kit::for_each_odd_protocol_type!($walked);
    };
}

/// A list of `function::<T>` for each type.
#[macro_export]
macro_rules! for_all_types {
    ($function:ident as $pointer:ty) => {{
        let mut all: Vec<$pointer> = Vec::new();
        macro_rules! add {
            ($name:ident, $ty:ty) => {
                all.push($function::<$ty>)
            };
        }
        $crate::for_each_fuzzed_type!(add, add);
        all
    }};
}

/// An array of `function::<K, T>` for the keys and the entities of each replica.
#[macro_export]
macro_rules! for_all_replicas {
    ($function:ident) => {{
        use flagpack_test_kit::{protocols, versions, worlds};
        [
            $function::<i64, worlds::Unit>,
            $function::<String, protocols::Conditions>,
            $function::<u8, protocols::MaskedMaps>,
            $function::<(u8, bool), versions::MessageV3>,
        ]
    }};
}

/// An input, less the byte that chose its check.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// Strict or not, perhaps with a low limit.
    pub options: Options,
    /// A size of up to a few thousand bytes, for a limit.
    pub size: usize,
    pub bytes: &'a [u8],
}

impl<'a> Case<'a> {
    /// Its bytes, cut at each [`SEPARATOR`].
    pub fn pieces(self) -> Vec<&'a [u8]> {
        let (mut pieces, mut bytes) = (Vec::new(), self.bytes);
        while let Some(at) = bytes.windows(2).position(|pair| pair == SEPARATOR) {
            pieces.push(&bytes[..at]);
            bytes = &bytes[at + 2..];
        }
        pieces.push(bytes);
        pieces
    }
}

/// Runs one of `checks`. The first three bytes of `input` choose it, the options and the size.
pub fn run(checks: &[fn(Case<'_>)], input: &[u8]) {
    let &[check, mode, size, ref bytes @ ..] = input else { return };
    let (options, size) = (Options::new().strict(mode & 1 == 1), usize::from(size).pow(2) / 16);
    let options = match mode >> 1 {
        1 => options.max_alloc(size),
        2 => options.max_depth(size),
        _ => options,
    };
    checks[usize::from(check) % checks.len()](Case { options, size, bytes });
}
