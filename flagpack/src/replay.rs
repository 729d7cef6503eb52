//! Comparing and copying a value of a hand-written codec, through the bytes that it writes.
//!
//! Those bytes are seen a window at a time, by encoding again for each window. That needs no
//! heap. It is quadratic in the size of one such value, which is seldom larger than a window.

use core::marker::PhantomData;

use crate::cursor::Fail;
use crate::level::{Full, Whole};
use crate::options::DEFAULT_DEPTH;
use crate::schema::Token;
use crate::sink::{Output, Writer};
use crate::source::{End, Input, Lend, Source, State, Traced};
use crate::wire::{Decode, Encode, root};

const WINDOW: usize = 256;

/// An output that hands each piece to a function, with the position where it starts.
struct Tap<F>(F, usize);

impl<F: FnMut(usize, &[u8])> Output for Tap<F> {
    type Hole = ();

    #[inline]
    fn put(&mut self, bytes: &[u8]) -> Result<(), Fail> {
        (self.0)(self.1, bytes);
        self.1 = self.1.checked_add(bytes.len()).ok_or(Fail(()))?;
        Ok(())
    }

    fn position(&self) -> usize {
        self.1
    }
}

/// The written form of a value, from `start` on.
struct Window<'a, T, C> {
    value: Whole<'a, T, C>,
    start: usize,
    bytes: [u8; WINDOW],
}

impl<'a, T: Encode<C>, C> Window<'a, T, C> {
    #[inline]
    fn new(value: &'a T) -> Self {
        Self { value: Whole::new(value), start: 0, bytes: [0; WINDOW] }
    }

    /// Moves the window, and returns the length of the whole written form.
    #[inline]
    fn seek(&mut self, start: usize) -> Result<usize, Fail> {
        self.start = start;
        let keep = |position: usize, bytes: &[u8]| {
            let from = bytes.get(start.saturating_sub(position)..).unwrap_or_default();
            let to = self.bytes.get_mut(position.saturating_sub(start)..).unwrap_or_default();
            let len = from.len().min(to.len());
            to[..len].copy_from_slice(&from[..len]);
        };
        Writer::run(Tap(keep, 0), DEFAULT_DEPTH, &self.value)
    }
}

impl<T: Encode<C>, C> Input for Window<'_, T, C> {
    const MAY_BE_STRICT: bool = false;

    fn chunk(&mut self, position: usize) -> &[u8] {
        if position - self.start >= WINDOW && self.seek(position).is_err() {
            return &[];
        }
        &self.bytes[position - self.start..]
    }
}

impl<T: Encode<C>, C> Lend<'_> for Window<'_, T, C> {}

/// A value that cannot be written differs from all others, so it is sent and its error is seen.
#[inline]
pub(crate) fn same<T: Encode<C>, C>(a: &T, b: &T) -> bool {
    let (mut a, mut b) = (Window::<T, C>::new(a), Window::<T, C>::new(b));
    let mut start = 0;
    loop {
        let (Ok(len), Ok(other_len)) = (a.seek(start), b.seek(start)) else {
            return false;
        };
        if len != other_len || a.bytes != b.bytes {
            return false;
        }
        start = start.saturating_add(WINDOW);
        if start >= len {
            return true;
        }
    }
}

pub(crate) fn reflect<T: Encode<C>, C>(value: &T, visit: &mut impl FnMut(Token<'_>)) {
    let tap = Tap(|_, bytes: &[u8]| visit(Token::Bytes(bytes)), 0);
    // A default that cannot be written is described by as much of it as can.
    let _ = Writer::run(tap, DEFAULT_DEPTH, &Whole::<T, C>::new(value));
}

/// Decodes what `value` encodes to, within the limits of `source`.
pub(crate) fn round_trip<'de, T: Decode<'de, C>, C, S: Source<'de>>(
    value: &T,
    source: &mut S,
) -> Result<T, Fail> {
    let mut window = Window::<T, C>::new(value);
    let Ok(len) = window.seek(0) else {
        return Err(source.invalid("the baseline's value cannot be encoded"));
    };
    let state = State { end: End::Length, ..*source.state() };
    let mut replay = Traced::new(window, len, state, root::<T, C>());
    let result = replay.run(&Full::<C>(PhantomData));
    source.state().budget = replay.state.budget;
    result.map_err(|error| source.fail(error.cause))
}
