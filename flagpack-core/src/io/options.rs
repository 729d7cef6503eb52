//! The settings of an encode or a decode. The methods that use them are in [`api`](crate::api).

use super::Inherited;

/// Limits and strictness. The free functions use `Options::new()`.
///
/// ```
/// use flagpack::{ErrorKind, Options};
///
/// let options = Options::new().strict(true).max_alloc(4);
/// assert_eq!(options.from_slice::<String>(b"\x02hi")?, "hi");
///
/// let padded = options.from_slice::<String>(b"\x82\x00hi").unwrap_err();
/// assert_eq!(padded.kind(), ErrorKind::NonCanonical);
///
/// let large = options.from_slice::<String>(b"\x05hello").unwrap_err();
/// assert_eq!(large.kind(), ErrorKind::AllocLimit);
/// # Ok::<(), flagpack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) strict: bool,
    pub(crate) max_alloc: usize,
    pub(crate) max_depth: usize,
    pub(crate) context: Option<i64>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The options of the free functions, as a constant that they can borrow.
    pub(crate) const DEFAULT: &Self = &Self::new();

    /// Not strict, with limits of 64 MiB and 100 levels.
    #[inline]
    pub const fn new() -> Self {
        let max_alloc = if usize::BITS < 32 { usize::MAX } else { (64u64 << 20) as usize };
        Self { strict: false, max_alloc, max_depth: 100, context: None }
    }

    /// Whether to refuse every form that the encoder would not write, so that what is accepted
    /// encodes back to the same bytes.
    #[inline]
    pub const fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// The most bytes that one decode may allocate, all collections and boxes together.
    #[inline]
    pub const fn max_alloc(self, bytes: usize) -> Self {
        Self { max_alloc: bytes, ..self }
    }

    /// The most levels of derived and hand-written types, one inside another, on encode and on
    /// decode. Each level takes stack, so a much higher limit may need a larger one.
    #[inline]
    pub const fn max_depth(self, levels: usize) -> Self {
        Self { max_depth: levels, ..self }
    }

    /// The value of `context` in the conditions of `#[flag(when = ...)]`, on encode and on decode,
    /// except inside a field that has a `#[wire(context = ...)]` of its own.
    ///
    /// ```
    /// # use flagpack::{FlagPack, Options};
    /// #[derive(FlagPack)]
    /// struct Hero { health: u8, #[flag(when = "context >= 2")] mana: u8 }
    ///
    /// assert_eq!(Options::new().context(1).from_slice::<Hero>(&[90])?.mana, 0);
    /// assert_eq!(Options::new().context(2).from_slice::<Hero>(&[90, 7])?.mana, 7);
    /// # Ok::<(), flagpack::Error>(())
    /// ```
    #[inline]
    pub const fn context(self, context: i64) -> Self {
        Self { context: Some(context), ..self }
    }

    /// What the outermost value starts with.
    #[inline(always)]
    pub(crate) const fn inherited(&self) -> Inherited {
        Inherited { levels_left: self.max_depth, context: self.context }
    }
}
