//! Any bytes under a `context` that the caller sets.

use flagpack::{FlagPack, Options};

use super::{explains, strict_is_canonical};
use crate::protocols::Save;

#[derive(FlagPack)]
struct Versioned {
    version: i64,
    #[wire(context = version)]
    save: Save,
}

/// `Options::context` does what a field with the key `context` does.
pub fn check_context(options: Options, version: i64, bytes: &[u8]) {
    let under = options.context(version);
    let by_caller = under.from_slice::<Save>(bytes);
    explains(&under.explain::<Save>(bytes), &by_caller);
    let take = |options: Options, rest: &mut &[u8]| options.take::<Save>(rest);
    strict_is_canonical(bytes, under, take, |save| under.to_vec(save));

    // The field's value must win over the caller's. `Versioned` is also one level deeper.
    let whole = [&version.to_le_bytes(), bytes].concat();
    let by_field = options.context(!version).max_depth(9).from_slice::<Versioned>(&whole);
    assert_eq!(
        by_field.map(|it| it.save).map_err(|error| (error.kind(), error.offset())),
        under.max_depth(9).from_slice(bytes).map_err(|error| (error.kind(), error.offset() + 8)),
    );
}
