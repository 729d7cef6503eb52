//! Hand-written impls, and `with`.

use std::net::Ipv4Addr;

use bytes::Buf;
use flagpack::ErrorKind::{AllocLimit, BadLength, Invalid, Truncated};
use flagpack::{Decode, Encode, Fail, Options, Sink, Source, Value, delta};

use crate::{both_ways, fails, hex, packets, unreadable, unwritable};

/// An address as its octets, which must not be the broadcast address.
enum Octets {}

impl Encode<Octets> for Ipv4Addr {
    type Kind = Value;
    const MAX_LEN: Option<usize> = Some(4);

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        if self.is_broadcast() { Err(sink.invalid("broadcast")) } else { sink.put(&self.octets()) }
    }
}

impl<'de> Decode<'de, Octets> for Ipv4Addr {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        match source.array()? {
            [255, 255, 255, 255] => Err(source.invalid("broadcast")),
            octets => Ok(octets.into()),
        }
    }
}

const ONE: Ipv4Addr = Ipv4Addr::new(1, 2, 3, 4);
const NONE: Ipv4Addr = Ipv4Addr::UNSPECIFIED;

packets! {
    struct Route {
        #[flag(bit = 0, default = NONE)] #[wire(with = Octets)] to: Ipv4Addr,
        #[wire(with = Octets)] via: [Option<Ipv4Addr>; 2],
    }
}

#[test]
fn with_reaches_through_options_and_arrays() {
    both_ways(Route { to: NONE, via: [None, Some(ONE)] }, "00 00 01 01020304");
    both_ways(Route { to: ONE, via: [None; 2] }, "01 01020304 00 00");
    assert_eq!(flagpack::max_len::<Route>(), Some(15));
}

#[test]
fn a_refusal_by_a_codec_names_the_field() {
    let message = unwritable(
        Route { to: Ipv4Addr::BROADCAST, via: [None; 2] },
        Invalid,
        "Route.to at byte 1",
    );
    assert_eq!(message, "Route.to at byte 1: broadcast");
    unreadable::<Route>("01 ffffffff 00 00", Invalid, "Route.to at byte 1");
    unreadable::<Route>("01 0102", Truncated, "Route.to at byte 1");
}

/// All the bytes that are left, last one first.
#[derive(Clone, Debug, Default, PartialEq)]
struct Reversed(Vec<u8>);

impl Encode for Reversed {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        self.0.iter().rev().try_for_each(|byte| byte.encode(sink))?;
        sink.end();
        Ok(())
    }
}

impl<'de> Decode<'de> for Reversed {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        let len = source.rest()?;
        source.charge(len)?;
        let mut bytes = vec![0; len];
        source.fill(&mut bytes)?;
        bytes.reverse();
        Ok(Self(bytes))
    }
}

#[test]
fn a_codec_can_take_the_rest_and_is_held_to_the_limits() {
    packets! { struct P(#[wire(len = u8)] Reversed, Reversed); }
    both_ways(P(Reversed(vec![1, 2]), Reversed(vec![3, 4])), "02 0201 0403");
    fails(
        Options::new().max_alloc(3).from_slice::<P>(hex("02 0201 0403")),
        AllocLimit,
        "P.1 at byte 3",
    );
    assert_eq!(flagpack::from_buf(&mut hex("01").chain(hex("02"))), Ok(Reversed(vec![2, 1])));
    assert_eq!(flagpack::to_vec(&(Reversed(vec![]), 1u8)).unwrap_err().kind(), BadLength);
}

#[test]
fn a_delta_compares_and_keeps_a_long_hand_written_value() {
    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] Reversed);
    }
    let base = P(Reversed((0..1000).map(|i| (i % 251) as u8).collect()));
    assert_eq!(delta::to_vec(&base, &base).unwrap(), [0]);
    assert_eq!(delta::from_slice(&base, &[0]).as_ref(), Ok(&base));
    for at in [0, 487, 488, 743, 744, 999] {
        let mut new = base.clone();
        new.0.0[at] ^= 1;
        assert_eq!(delta::from_slice(&base, &delta::to_vec(&base, &new).unwrap()), Ok(new));
    }
}

#[test]
fn a_codec_that_borrows_acts_the_same_wherever_a_buf_is_split() {
    #[derive(Debug, PartialEq)]
    struct Peek(u8);

    impl Encode for Peek {
        type Kind = Value;

        fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
            sink.put(&[0, self.0])
        }
    }

    impl<'de> Decode<'de> for Peek {
        fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
            Ok(Self(source.lend(2)?[1]))
        }
    }

    assert_eq!(flagpack::from_slice(&[0, 7]), Ok(Peek(7)));
    let whole = flagpack::from_buf::<Peek>(&mut hex("00 07"));
    assert_eq!(whole, flagpack::from_buf(&mut hex("00").chain(hex("07"))));
}

#[test]
fn a_delta_over_a_large_hand_written_value_encodes_it_a_few_times() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    static ENCODES: AtomicUsize = AtomicUsize::new(0);

    enum Counted {}

    impl Encode<Counted> for Vec<u8> {
        type Kind = Value;

        fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
            ENCODES.fetch_add(1, Relaxed);
            <Self as Encode>::encode(self, sink)
        }
    }

    impl<'de> Decode<'de, Counted> for Vec<u8> {
        fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
            <Self as Decode>::decode(source)
        }
    }

    packets! {
        #[flagpack(delta)]
        struct P(#[flag(bit = 0)] u8, #[flag(bit = 1)] #[wire(with = Counted)] Vec<u8>);
    }
    let (base, new) = (P(0, vec![7; 512 << 10]), P(1, vec![7; 512 << 10]));
    assert_eq!(delta::to_vec(&base, &new).unwrap(), [1, 1]);
    assert_eq!(delta::from_slice(&base, &[1, 1]), Ok(new));
    assert!(ENCODES.load(Relaxed) <= 16, "{ENCODES:?} encodes");
}
