//! How much stack a debug build takes. A probe inside the value notes how deep the stack is there.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::hint::black_box;

use bytes::BytesMut;
use flagpack::{Codec, Decode, Encode, Fail, FlagPack, Sink, Source, Value, delta};
use tokio_util::codec::Decoder;

include!(concat!(env!("OUT_DIR"), "/packets.rs"));

thread_local!(static DEEPEST: Cell<usize> = const { Cell::new(usize::MAX) });

/// The stack grows downwards on every platform that these tests run on.
#[inline(never)]
fn stack_address() -> usize {
    std::ptr::from_ref(black_box(&black_box(0u8))).addr()
}

#[derive(Debug, PartialEq)]
struct Probe;

impl Encode for Probe {
    type Kind = Value;

    fn encode<S: Sink>(&self, sink: &mut S) -> Result<(), Fail> {
        DEEPEST.set(DEEPEST.get().min(stack_address()));
        sink.put(&[0])
    }
}

impl<'de> Decode<'de> for Probe {
    fn decode<S: Source<'de>>(source: &mut S) -> Result<Self, Fail> {
        DEEPEST.set(DEEPEST.get().min(stack_address()));
        source.array::<1>().map(|_| Self)
    }
}

/// The bytes of stack between here and the deepest probe that `work` reaches.
fn stack_of(work: impl FnOnce()) -> usize {
    DEEPEST.set(usize::MAX);
    work();
    stack_address().checked_sub(DEEPEST.get()).expect("a probe was reached")
}

/// The stack that each way of coding takes, on batches nested 80 deep.
fn stacks<T: for<'de> delta::DecodeDelta<'de>>() -> [usize; 6] {
    let bytes = [[0, 1, 1].repeat(80), vec![1, 0]].concat();
    let value = flagpack::from_slice::<T>(&bytes).unwrap();
    [
        stack_of(|| assert!(flagpack::from_slice::<T>(&bytes).is_ok())),
        stack_of(|| assert!(flagpack::from_slice::<T>(&bytes[..bytes.len() - 1]).is_err())),
        stack_of(|| assert_eq!(flagpack::to_vec(&value).unwrap(), bytes)),
        stack_of(|| assert!(!delta::changed(&value, &value))),
        stack_of(|| assert!(delta::from_slice(&value, &[0, 0]).is_ok())),
        stack_of(|| assert!(in_two_pieces::<T>(&bytes).is_some())),
    ]
}

fn in_two_pieces<T: for<'de> Decode<'de>>(bytes: &[u8]) -> Option<T> {
    let (mut codec, mut stream) = (Codec::<T>::new(), BytesMut::from(&bytes[..bytes.len() - 1]));
    let _ = codec.decode(&mut stream).map(|early| assert!(early.is_none()));
    stream.extend(bytes.last());
    codec.decode(&mut stream).unwrap_or_default()
}

#[test]
fn the_stack_does_not_grow_with_the_variants() {
    let (few, many) = (stacks::<Few>(), stacks::<Many>());
    for (few, many) in few.into_iter().zip(many) {
        assert!(many <= few + few / 10, "{many} bytes, against {few}");
        assert!(many < 512 << 10, "{many} bytes");
    }
}

const SIZE: usize = 1 << 17;

#[derive(FlagPack)]
#[flagpack(delta)]
struct Flat(#[flag(bit = 0)] [u8; SIZE]);

#[derive(FlagPack)]
#[flagpack(delta)]
struct Square(#[flag(bit = 0)] [[u16; 256]; 256]);

#[derive(FlagPack)]
#[flagpack(delta)]
struct Unflagged([[f32; 256]; 128]);

/// Runs `work` with stack for `copies` of a large array, the caller's own among them.
fn within(copies: usize, work: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(copies * SIZE);
    std::thread::scope(|scope| drop(thread.spawn_scoped(scope, work).unwrap()));
}

fn takes_few_copies<T: for<'de> delta::DecodeDelta<'de> + Sync>(word: &[u8]) {
    let bytes = &[word, &[7; SIZE]].concat();
    let base = &flagpack::from_slice::<Box<T>>(bytes).unwrap();
    within(9, || assert!(flagpack::from_slice::<T>(bytes).is_ok()));
    within(14, || assert!(flagpack::from_slice::<T>(&bytes[..9]).is_err()));
    within(14, || assert!(in_two_pieces::<T>(bytes).is_some()));
    within(11, || assert!(delta::from_slice::<T>(base, bytes).is_ok()));
    within(11, || {
        assert!(delta::from_slice::<T>(base, &delta::to_vec::<T>(base, base).unwrap()).is_ok())
    });
}

/// An overflow aborts the test, so this fails by not returning.
#[test]
fn a_large_array_takes_a_fixed_number_of_copies() {
    takes_few_copies::<Flat>(&[1]);
    takes_few_copies::<Square>(&[1]);
    takes_few_copies::<Unflagged>(&[]);
}

#[derive(FlagPack)]
#[flagpack(transparent)]
struct Blocks([u8; SIZE]);

#[derive(FlagPack)]
#[flagpack(delta)]
struct Wrapped(#[flag(bit)] Option<Blocks>);

#[derive(FlagPack)]
#[flagpack(delta)]
struct Masked(#[wire(mask = u8)] [u16; SIZE / 2]);

#[derive(FlagPack)]
#[flagpack(delta)]
struct Either(Result<[u8; SIZE], u8>);

#[derive(FlagPack)]
#[flagpack(delta)]
struct Keyed(#[flag(bit, delta)] BTreeMap<u8, [u8; SIZE]>);

fn takes_more_copies<T: for<'de> delta::DecodeDelta<'de> + Sync>(head: &[u8]) {
    let [bytes, others] = &[7, 8].map(|byte| [head, &[byte; SIZE]].concat());
    let decode = |bytes| flagpack::from_slice::<Box<T>>(bytes).unwrap();
    within(64, || {
        let base = &decode(bytes);
        let change = &delta::to_vec::<T>(base, &decode(others)).unwrap();
        within(24, || assert!(flagpack::from_slice::<T>(bytes).is_ok()));
        within(24, || assert!(flagpack::from_slice::<T>(&bytes[..bytes.len() - 1]).is_err()));
        within(24, || assert!(delta::from_slice::<T>(base, change).is_ok()));
        within(24, || assert!(delta::from_slice::<T>(base, &change[..change.len() - 1]).is_err()));
    });
}

#[test]
fn a_large_array_inside_another_type_takes_a_fixed_number_too() {
    takes_more_copies::<Wrapped>(&[1]);
    takes_more_copies::<Masked>(&[0xff; SIZE / 16]);
    takes_more_copies::<Either>(&[0]);
    takes_more_copies::<Keyed>(&[1, 1, 5]);
}
