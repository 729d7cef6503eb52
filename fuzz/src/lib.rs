//! What the fuzz targets share: the choice of a type and its options by the first bytes of an
//! input. `docs/errors-and-limits.md` says how to run them.

use flagpack::Options;
use flagpack_test_kit::any_bytes::Wire;

/// An input, less the byte that chose its type.
pub struct Case<'a> {
    /// Strict or not, perhaps with a low limit.
    pub options: Options,
    /// A size of up to a few thousand bytes, for a limit.
    pub size: usize,
    pub bytes: &'a [u8],
}

/// The checks of one target.
pub trait Target {
    fn check<T: Wire>(case: Case<'_>);
}

/// Runs the checks of `C` on the type that `input` picks.
pub fn run<C: Target>(input: &[u8]) {
    let mut checks: Vec<fn(Case<'_>)> = Vec::new();
    macro_rules! add {
        ($name:ident, $ty:ty) => {
            checks.push(C::check::<$ty>)
        };
    }
    flagpack_test_kit::for_each_type!(add);
    flagpack_test_kit::for_each_odd_type!(add);
    pick(&checks, input);
}

/// As [`run`], for the types that can be streamed.
pub fn run_streamed<C: Target>(input: &[u8]) {
    let mut checks: Vec<fn(Case<'_>)> = Vec::new();
    macro_rules! add {
        // It ends in `len = rest`. `Frames` holds one behind a length.
        (message, $ty:ty) => {};
        ($name:ident, $ty:ty) => {
            checks.push(C::check::<$ty>)
        };
    }
    flagpack_test_kit::for_each_type!(add);
    flagpack_test_kit::for_each_odd_type!(add);
    pick(&checks, input);
}

fn pick(checks: &[fn(Case<'_>)], input: &[u8]) {
    let &[ty, mode, size, ref bytes @ ..] = input else { return };
    let (options, size) = (Options::new().strict(mode & 1 == 1), usize::from(size).pow(2) / 16);
    let options = match mode >> 1 {
        1 => options.max_alloc(size),
        2 => options.max_depth(size),
        _ => options,
    };
    checks[usize::from(ty) % checks.len()](Case { options, size, bytes });
}
