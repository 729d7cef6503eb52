//! What a codec must offer to be timed on one value a call.

use std::fmt::Debug;

/// A reference to the value in a decoder's `Result` or `Option`.
///
/// Moving the value out can cost a copy, and borrowing it in place can keep the wrapper in memory.
/// Which is faster depends on the decoder, so the feature `borrowed` chooses and both are timed.
#[cfg(not(feature = "borrowed"))]
#[macro_export]
macro_rules! unwrapped {
    ($result:expr) => {
        &$result.unwrap()
    };
}

/// A reference to the value in a decoder's `Result` or `Option`, which stays in place.
#[cfg(feature = "borrowed")]
#[macro_export]
macro_rules! unwrapped {
    ($result:expr) => {
        $result.as_ref().unwrap()
    };
}

/// One way to write values of type `V`. Every method that is timed is `#[inline(always)]`.
pub trait Contender<V>: Default {
    /// The value as this contender's users would hold it. Converting is not timed.
    type Item: PartialEq + Debug;

    fn item(value: &V) -> Self::Item;

    /// Writes at the start of `out`, and returns the length.
    fn encode(&mut self, item: &Self::Item, out: &mut [u8]) -> usize;

    /// Reads the packet of `len` bytes at the start of `rest`, and moves past it. A format that
    /// finds its own end ignores `len`. The item goes to `keep`, from wherever it was built.
    fn decode(&mut self, rest: &mut &[u8], len: usize, keep: impl FnOnce(&Self::Item));

    /// Reads a packet that is all of `packet`.
    #[inline(always)]
    fn decode_exact(&mut self, mut packet: &[u8], keep: impl FnOnce(&Self::Item)) {
        let len = packet.len();
        self.decode(&mut packet, len, keep);
        assert!(packet.is_empty());
    }
}

/// Hand-written code, as most people would write it with `bytes`.
#[derive(Default)]
pub struct Plain;

/// The derive, for any workload.
#[derive(Default)]
pub struct Derived;

impl<V> Contender<V> for Derived
where
    V: for<'de> flagpack::Decode<'de> + Clone + PartialEq + Debug,
{
    type Item = V;

    fn item(value: &V) -> V {
        value.clone()
    }

    #[inline(always)]
    fn encode(&mut self, value: &V, out: &mut [u8]) -> usize {
        flagpack::to_slice(value, out).unwrap()
    }

    #[inline(always)]
    fn decode(&mut self, rest: &mut &[u8], _: usize, keep: impl FnOnce(&V)) {
        keep(unwrapped!(flagpack::take(rest)));
    }

    #[inline(always)]
    fn decode_exact(&mut self, packet: &[u8], keep: impl FnOnce(&V)) {
        keep(unwrapped!(flagpack::from_slice(packet)));
    }
}
