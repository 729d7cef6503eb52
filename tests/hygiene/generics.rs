//! Generic types, which must derive with no bounds beyond those that they need to exist.

extern crate std;

use core::marker::PhantomData;
use std::boxed::Box;
use std::vec;
use std::vec::Vec;

use flagpack::FlagPack;

use crate::{Doubled, check, check_delta};

#[derive(FlagPack, Debug, Default, PartialEq)]
#[flagpack(delta)]
struct Flagged<T>(#[flag(bit = 0)] T);

/// Has no wire form.
#[derive(Debug, Default, PartialEq)]
struct Marker;

#[test]
fn defaults_where_clauses_and_const_parameters() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Row<T: Copy = u8, const N: usize = 2>
    where
        T: PartialOrd,
        Self: Sized,
    {
        #[flag(bits = 0..=1)]
        each: [T; N],
        #[flag(bit = 2)]
        whole: [u8; N],
        #[wire(max = N)]
        list: Vec<T>,
    }

    let row: Row = Row { each: [0, 1], whole: [2, 0], list: vec![3] };
    check(&row, &[0b110, 1, 2, 0, 1, 3]);
}

#[test]
fn keys_on_a_parameter() {
    trait Sentinel {
        const NONE: Self;
    }

    impl Sentinel for u16 {
        const NONE: Self = 0xffff;
    }

    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Keys<T: Sentinel, U, C> {
        size: T,
        #[flag(bit = 0, present_if = "> 0")]
        compared: T,
        #[flag(bit = 1, present_if = "!= T::NONE")]
        sentinel: T,
        #[flag(bits = 2..=3, narrow = u8)]
        narrow: [T; 2],
        #[flag(bits = 4..=5)]
        packed: T,
        #[wire(count = "size", as = u8)]
        list: Vec<T>,
        #[flag(bits = 6..=7)]
        #[wire(with = C)]
        coded: [U; 2],
        codec: PhantomData<C>,
    }

    let keys = Keys::<u16, u8, Doubled> {
        size: 1,
        compared: 2,
        sentinel: 0xffff,
        narrow: [3, 256],
        packed: 2,
        list: vec![4],
        coded: [0, 5],
        codec: PhantomData,
    };
    let bytes = [0b1010_1001, 1, 0, 2, 0, 3, 0, 1, 4, 10];
    assert_eq!(flagpack::to_vec(&keys).unwrap(), bytes);
    let read = flagpack::from_slice::<Keys<u16, u8, Doubled>>(&bytes).unwrap();
    assert_eq!((read.sentinel, read.narrow, read.coded), (0xffff, [3, 256], [0, 5]));
}

#[test]
fn nested_generic_types() {
    type Pair<T> = [T; 2];

    #[derive(FlagPack, Debug, Default, PartialEq)]
    struct Id<T>(u8, PhantomData<T>);

    #[derive(FlagPack, Debug, PartialEq)]
    enum Either<T> {
        Left,
        Right(T),
    }

    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Outer<T, M> {
        plain: Flagged<T>,
        #[flag(bit = 0)]
        option: Option<Flagged<T>>,
        #[flag(bit = 1, present_if = ".0 > 0")]
        id: Id<M>,
        #[flag(bits = 2..=3, delta)]
        each: [Flagged<T>; 2],
        #[flag(bits = [4])]
        either: Either<T>,
    }

    #[derive(FlagPack, Debug, PartialEq)]
    struct Aliased<T: Default>(#[flag(bits = 0..=1)] Pair<Option<T>>);

    let outer = |last| Outer::<u8, Marker> {
        plain: Flagged(1),
        option: None,
        id: Id(2, PhantomData),
        each: [Flagged(0), Flagged(last)],
        either: Either::Right(4),
    };
    check(&outer(3), &[0b1_1010, 1, 1, 2, 1, 3, 4]);
    check_delta(&outer(3), &outer(0), &[0b1_1000, 1, 1, 1, 0, 4]);
    check(&Aliased([None, Some(5u8)]), &[0b10, 5]);
}

#[test]
fn another_type_of_the_same_name() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Flagged<T>(self::Flagged<T>);

    check(&Flagged(self::Flagged(7u8)), &[1, 7]);
}

#[test]
fn recursive_types() {
    #[derive(FlagPack, Debug, PartialEq)]
    enum List<T> {
        Nil,
        Cons(Box<(T, List<T>)>),
    }

    #[derive(FlagPack, Debug, Default, PartialEq)]
    #[flagpack(delta)]
    struct Tree<T> {
        #[flag(bit = 0)]
        value: T,
        #[flag(bit = 1, delta)]
        kids: Vec<Self>,
        #[flag(bits = 2..=3)]
        sides: [Option<Box<Tree<T>>>; 2],
    }

    #[derive(FlagPack, Debug, PartialEq)]
    struct Folder<T>(#[flag(bit = 0)] Vec<Entry<T>>);
    #[derive(FlagPack, Debug, PartialEq)]
    struct Entry<T>(T, Folder<T>);

    check(&List::Cons(Box::new((7u8, List::Nil))), &[1, 7, 0]);
    check(&Folder(vec![Entry(7u8, Folder(vec![]))]), &[1, 1, 7, 0]);

    let tree =
        |value: u8| Tree { kids: vec![Tree { value, ..Tree::default() }], ..Tree::default() };
    check(&tree(7), &[0b10, 1, 1, 7]);
    check_delta(&tree(7), &tree(0), &[0b10, 1, 1, 0]);
}

#[test]
fn associated_types() {
    trait Protocol {
        type Id;
    }

    impl Protocol for Marker {
        type Id = u8;
    }

    #[derive(FlagPack)]
    struct Message<P: Protocol> {
        #[flag(bit = 0)]
        from: P::Id,
        to: Vec<<P as Protocol>::Id>,
    }

    assert_eq!(
        flagpack::to_vec(&Message::<Marker> { from: 1, to: vec![2] }).unwrap(),
        [1, 1, 1, 2]
    );
    assert_eq!(flagpack::from_slice::<Message<Marker>>(&[0, 1, 2]).unwrap().to, [2]);
}

#[test]
fn lifetimes() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Two<'a, 'b: 'a>(&'a str, #[flag(bit = 0)] Option<&'b [u8]>);

    check(&Two("a", Some(&[1])), &[1, 1, b'a', 1, 1]);
}

#[test]
fn parameters_that_are_not_on_the_wire() {
    #[derive(FlagPack, Debug, PartialEq)]
    struct Local<'a, T: ?Sized, U>(u8, PhantomData<T>, #[wire(skip)] Option<&'a U>);

    let local = Local::<str, Marker>(7, PhantomData, None);
    check(&local, &[7]);
    assert_eq!(flagpack::from_buf::<Local<'_, str, Marker>>(&mut &[7][..]).unwrap(), local);
}

#[test]
fn the_values_of_a_masked_map() {
    #[derive(FlagPack, Debug, PartialEq)]
    #[flagpack(delta)]
    struct Update<T>(
        #[flag(bit = 0, delta)]
        #[wire(mask = u8)]
        std::collections::BTreeMap<u8, T>,
    );

    let (base, new) = (Update([(1, Flagged(5u8))].into()), Update([(1, Flagged(0))].into()));
    check(&base, &[1, 1, 0b10, 1, 5]);
    check_delta(&base, &new, &[1, 1, 0b10, 1, 1, 0]);
    check(&Update([(2, 7u8)].into()), &[1, 1, 0b100, 7]);
}
