//! The types of the standard library.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};
use std::num::{NonZeroI8, NonZeroU16, NonZeroU32, Saturating, Wrapping};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use flagpack::ErrorKind::{AllocLimit, BadTag, Lost, OutOfRange};
use flagpack::Options;

use crate::{becomes, both_ways, fails, hex, packets, unreadable, unwritable};

#[test]
fn wrapped_integers_take_the_keys_of_the_integer() {
    packets! {
        struct P {
            #[flag(bits = 0..3)] sides: NonZeroU16,
            #[wire(as = varint)] id: NonZeroU32,
            #[wire(endian = big)] tick: Wrapping<u16>,
            #[flag(bit, present_if = "> 0")] heat: Saturating<i8>,
            #[wire(as = u24)] letter: char,
        }
    }
    let (sides, id) = (NonZeroU16::new(6).unwrap(), NonZeroU32::new(300).unwrap());
    both_ways(
        P { sides, id, tick: Wrapping(1), heat: Saturating(2), letter: '🦀' },
        "0e ac02 0001 02 80f901",
    );
    unreadable::<P>("00 01 0000 000000", OutOfRange, "P.sides at byte 0");
    assert!(unreadable::<P>("01 00", OutOfRange, "P.id at byte 1").contains("zero"));
    assert!(
        unreadable::<P>("01 01 0000 00d800", OutOfRange, "P.letter at byte 4").contains("d800")
    );
    unreadable::<P>("01 01 0000 000011", OutOfRange, "P.letter at byte 4");
    both_ways(NonZeroI8::MIN, "80");
    both_ways('é', "e9000000");
}

#[test]
fn a_duration_is_seconds_and_nanoseconds_or_steps() {
    packets! {
        struct P(Duration);
        struct Steps(#[wire(as = i16, scale = 0.001)] Duration);
    }
    both_ways(P(Duration::new(2, 999_999_999)), "0200000000000000 ffc99a3b");
    both_ways(P(Duration::MAX), "ffffffffffffffff ffc99a3b");
    unreadable::<P>("ffffffffffffffff 00ca9a3b", OutOfRange, "P.0.nanos at byte 8");
    becomes(&Steps(Duration::from_micros(1500)), "0200", &Steps(Duration::from_millis(2)));
    unwritable(Steps(Duration::from_secs(33)), OutOfRange, "Steps.0 at byte 0");
    unreadable::<Steps>("ffff", OutOfRange, "Steps.0 at byte 0");
}

#[test]
fn a_system_time_counts_from_1970() {
    packets! {
        struct P(SystemTime);
        struct Millis(#[wire(as = u48, scale = 0.001, endian = big)] SystemTime);
    }
    both_ways(P(UNIX_EPOCH + Duration::new(1, 2)), "0100000000000000 02000000");
    both_ways(Millis(UNIX_EPOCH + Duration::from_millis(0x0190_0000_0001)), "019000000001");
    unwritable(P(UNIX_EPOCH - Duration::from_secs(1)), OutOfRange, "P.0 at byte 0");
    unreadable::<P>("ffffffffffffffff 00000000", OutOfRange, "P.0.secs at byte 0");
}

#[test]
fn an_address_is_its_octets() {
    packets! {
        #[flagpack(endian = big)]
        struct P(SocketAddr);
    }
    let loopback = "00000000 00000000 00000000 00000001";
    both_ways(Ipv4Addr::new(10, 0, 0, 1), "0a000001");
    both_ways(IpAddr::V6(Ipv6Addr::LOCALHOST), &format!("06 {loopback}"));
    both_ways(P(([10, 0, 0, 1], 80).into()), "04 0a000001 0050");
    both_ways(SocketAddr::from((Ipv6Addr::LOCALHOST, 80)), &format!("06 {loopback} 5000"));
    unreadable::<P>("05", BadTag, "P.0 at byte 0");
    let scoped = SocketAddrV6::new(Ipv6Addr::LOCALHOST, 80, 0, 3);
    unwritable(P(scoped.into()), Lost, "P.0.V6.0 at byte 1");
}

#[test]
fn results_and_ranges() {
    both_ways(Ok::<u8, String>(7), "00 07");
    both_ways(Err::<u8, String>("no".into()), "01 02 6e6f");
    both_ways((1u8..3, -1i16..=2), "01 03  ffff 0200");
    assert_eq!(flagpack::from_slice::<Result<u8, u8>>(&[2, 0]).unwrap_err().kind(), BadTag);
}

#[test]
fn pointers_and_queues_are_written_as_what_they_hold() {
    packets! {
        struct P {
            #[wire(len = u16)] name: Arc<str>,
            #[wire(len = nul)] title: Box<str>,
            #[wire(as = u8)] shared: Rc<u32>,
            #[wire(as = varint)] samples: Box<[i32]>,
            text: Cow<'static, str>,
            queue: VecDeque<u8>,
        }
    }
    let mut queue = VecDeque::from([2, 3]);
    queue.push_front(1);
    let (name, title, samples) = ("a".into(), "b".into(), [-1].into());
    let value = P { name, title, shared: Rc::new(9), samples, text: "c".into(), queue };
    both_ways(value, "0100 61  62 00  09  01 01  01 63  03 010203");
}

#[test]
fn pointers_are_charged_to_the_budget() {
    packets! { struct P(Arc<[u8; 100]>); }
    let bytes = hex(&"00".repeat(100));
    fails(Options::new().max_alloc(100).from_slice::<P>(bytes), AllocLimit, "P.0 at byte 0");
    assert!(Options::new().max_alloc(128).from_slice::<P>(bytes).is_ok());
}
