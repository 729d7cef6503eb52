//! `from_reader`.

use std::io::{self, Cursor, Read};

use flagpack::ErrorKind::{AllocLimit, BadLength, Truncated};
use flagpack::{Error, Options, from_reader};

use crate::{fails, hex, packets};

packets! {
    struct Tail(#[wire(len = rest)] Vec<u16>);
    #[flagpack(magic = b"P")]
    struct Packet {
        #[flag(bit = 0)] #[wire(as = varint)] id: u32,
        #[wire(len = nul)] name: String,
        #[wire(len = nul)] codes: Vec<u16>,
        lists: Vec<Vec<u8>>,
        #[wire(len = u8)] tail: Tail,
    }
}

const PACKET: &str = "50 01 ac02 686900 0700 0000 02 0109 00 02 0500";

fn packet() -> Packet {
    let lists = vec![vec![9], vec![]];
    Packet { id: 300, name: "hi".into(), codes: vec![7], lists, tail: Tail(vec![5]) }
}

fn cause<T>(result: io::Result<T>) -> Result<T, Error> {
    result.map_err(|error| error.downcast().unwrap())
}

/// Gives one byte at a time, and is interrupted before each.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        let len = out.len().min(1);
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { self.0.read(&mut out[..len]) }
    }
}

#[test]
fn it_reads_one_value_and_no_further() {
    let bytes = [hex(PACKET), hex(PACKET), &[9]].concat();
    let mut file = Cursor::new(&bytes);
    for count in 1..=2 {
        assert_eq!(from_reader::<Packet>(&mut file).unwrap(), packet());
        assert_eq!(file.position(), count * hex(PACKET).len() as u64);
    }
    let mut trickle = Trickle(&bytes, false);
    assert_eq!(from_reader::<Packet>(&mut trickle).unwrap(), packet());
    assert_eq!(trickle.0.len(), hex(PACKET).len() + 1);
}

#[test]
fn an_input_that_ends_early_gives_the_error_of_a_slice() {
    for len in 0..hex(PACKET).len() {
        let bytes = &hex(PACKET)[..len];
        let error = from_reader::<Packet>(&mut &bytes[..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::UnexpectedEof);
        assert_eq!(cause::<Packet>(Err(error)), flagpack::from_slice(bytes));
    }
}

#[test]
fn rest_reads_to_the_end_of_the_input() {
    assert_eq!(from_reader::<Tail>(&mut hex("0100 0200")).unwrap(), Tail(vec![1, 2]));
    fails(cause(from_reader::<Tail>(&mut hex("0100 02"))), BadLength, "Tail.0[1] at byte 2");
}

#[test]
fn an_endless_input_is_held_to_the_budget() {
    packets! {
        struct Name(#[wire(len = nul)] String);
        struct Framed(#[wire(len = u32)] Tail);
    }
    let options = Options::new().max_alloc(100_000);
    assert_eq!(
        cause(options.from_reader::<Tail>(&mut io::repeat(1))).unwrap_err().kind(),
        AllocLimit
    );
    fails(cause(options.from_reader::<Name>(&mut io::repeat(1))), AllocLimit, "Name.0 at byte 0");
    fails(
        cause(options.from_reader::<Framed>(&mut io::repeat(0x7f))),
        AllocLimit,
        "Framed.0 at byte 0",
    );
    fails(cause(from_reader::<Framed>(&mut hex("ffffff00"))), Truncated, "Framed.0 at byte 0");
}

#[test]
fn an_error_of_the_reader_is_passed_on() {
    struct Broken;

    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }

    let error = from_reader::<Tail>(&mut hex("0100").chain(Broken)).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::ConnectionReset);
}
