//! Input that would exhaust the stack, the heap or the clock.

use flagpack::ErrorKind::{AllocLimit, BadLength, DepthLimit, Truncated};
use flagpack::{Error, Options, delta};

use crate::{both_ways, fails, hex, packets, unreadable, unwritable};

packets! {
    #[derive(Default)]
    #[flagpack(delta)]
    struct Node {
        #[flag(bit = 0, delta)] next: Option<Box<Node>>,
        #[flag(bit = 1)] #[wire(len = u32)] framed: Option<Box<Node>>,
        #[flag(bit = 2, delta)] list: Vec<Node>,
    }

    /// One byte on the wire, and 4 KiB in memory.
    #[flagpack(delta)]
    struct Large(#[flag(bit = 0)] [u64; 512]);
}

impl Default for Large {
    fn default() -> Self {
        Self([0; 512])
    }
}

const LINKS: [fn(Node) -> Node; 3] = [
    |node| Node { next: Some(Box::new(node)), ..Node::default() },
    |node| Node { framed: Some(Box::new(node)), ..Node::default() },
    |node| Node { list: vec![node], ..Node::default() },
];

fn nested(levels: usize, link: fn(Node) -> Node) -> Node {
    (1..levels).fold(Node::default(), |node, _| link(node))
}

/// Runs `test` with the 2 MiB of stack that a thread has by default.
fn on_a_default_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[track_caller]
fn too_deep<T: std::fmt::Debug>(result: Result<T, Error>) {
    let error = result.unwrap_err();
    assert!(error.kind() == DepthLimit && error.to_string().contains("max_depth"), "{error}");
}

#[test]
fn a_hundred_levels_pass_and_one_more_is_refused_both_ways() {
    on_a_default_stack(|| {
        let (base, raised) = (Node::default(), Options::new().max_depth(101));
        for link in LINKS {
            let (fits, over) = (nested(100, link), nested(101, link));
            assert_eq!(flagpack::from_slice(&flagpack::to_vec(&fits).unwrap()).as_ref(), Ok(&fits));
            assert_eq!(delta::from_slice(&base, &delta::to_vec(&base, &fits).unwrap()), Ok(fits));
            too_deep(flagpack::to_vec(&over));
            too_deep(flagpack::encoded_len(&over));
            too_deep(delta::to_vec(&base, &over));
            too_deep(delta::from_slice(&base, &raised.delta_to_vec(&base, &over).unwrap()));
            let bytes = raised.to_vec(&over).unwrap();
            too_deep(flagpack::from_slice::<Node>(&bytes));
            assert_eq!(raised.from_slice(&bytes), Ok(over));
        }
    });
}

#[test]
fn a_megabyte_of_nesting_is_refused() {
    on_a_default_stack(|| {
        for bytes in [[1, 1].repeat(1 << 19), [4, 1].repeat(1 << 19)] {
            too_deep(flagpack::from_slice::<Node>(&bytes));
            too_deep(flagpack::from_buf::<Node>(&mut &bytes[..]));
            too_deep(delta::from_slice(&Node::default(), &bytes));
        }
    });
}

#[test]
fn a_type_with_many_fields_reaches_the_limit_before_the_end_of_the_stack() {
    macro_rules! wide {
        ($($bit:literal)*) => {
            #[derive(flagpack::FlagPack, Debug, Default)]
            #[flagpack(delta)]
            struct Wide(#[flag(bit = 0, delta)] Option<Box<Wide>>, $(#[flag(bit = $bit)] Option<String>),*);
        };
    }
    wide!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    on_a_default_stack(|| {
        let bytes = [1, 0].repeat(1000);
        too_deep(flagpack::from_slice::<Wide>(&bytes));
        too_deep(delta::from_slice(&Wide::default(), &[1, 0, 1].repeat(1000)));
        assert!(flagpack::explain::<Wide>(&bytes).contains("max_depth"));
    });
}

#[test]
fn a_value_far_too_deep_is_refused_without_a_walk_to_its_end() {
    on_a_default_stack(|| {
        // Leaked, since dropping it would overflow the stack.
        let deep = Box::leak(Box::new(nested(20_000, LINKS[0])));
        too_deep(flagpack::to_vec(deep));
        too_deep(delta::to_vec(&Node::default(), deep));
    });
}

#[test]
fn depth_is_not_spent_by_siblings() {
    let wide = Node { list: vec![Node::default(); 1000], ..Node::default() };
    let options = Options::new().max_depth(2);
    assert_eq!(options.from_slice(&options.to_vec(&wide).unwrap()), Ok(wide));
}

#[test]
fn elements_that_take_no_bytes_are_an_error() {
    packets! {
        struct Empty;
        struct P(Vec<Empty>);
        struct Rest(#[wire(len = rest)] Vec<Empty>);
        struct Counted { n: u64, #[wire(count = "n")] list: Vec<[u8; 0]> }
    }
    both_ways(P(vec![]), "00");
    unwritable(P(vec![Empty]), BadLength, "P.0[0] at byte 1");
    unreadable::<Rest>("00", BadLength, "Rest.0[0] at byte 0");
    for count in ["01", "ffffffffffffffff7f"] {
        assert!(flagpack::from_slice::<P>(hex(count)).is_err());
    }
    assert!(flagpack::from_slice::<Counted>(hex("ffffffffffffffff")).is_err());
}

#[test]
fn a_megabyte_of_small_elements_that_are_large_in_memory_is_refused() {
    packets! {
        #[flagpack(delta)]
        struct Listed(#[flag(delta)] Vec<Large>);
        struct Boxed(Vec<Box<Large>>);
    }
    let bytes = [hex("808040"), &vec![0; 1 << 20]].concat();
    let message = fails(flagpack::from_slice::<Listed>(&bytes), AllocLimit, "Listed.0 at byte 0");
    assert!(message.contains("max_alloc"), "{message}");
    fails(delta::from_slice(&Listed(vec![]), &bytes), AllocLimit, "Listed.0 at byte 0");
    let fit = ((64 << 20) - size_of::<usize>() * (1 << 20)) / 4096;
    let place = format!("Boxed.0[{fit}] at byte {}", fit + 3);
    fails(flagpack::from_slice::<Boxed>(&bytes), AllocLimit, &place);
}

#[test]
fn one_budget_covers_boxes_strings_and_nested_lists() {
    packets! { struct P(Box<u32>, String, Vec<Vec<u16>>, #[wire(len = rest)] Vec<u16>); }
    let bytes = hex("01000000  02 6869  02 01 0100 02 0100 0200  0100 0200 0300");
    let total = 4 + 2 + 2 * size_of::<Vec<u16>>() + 2 + 4 + 6;
    let decode = |budget| Options::new().max_alloc(budget).from_slice::<P>(bytes);
    assert_eq!(decode(total).unwrap().3, [1, 2, 3]);
    assert_eq!(decode(total - 1).unwrap_err().kind(), AllocLimit);
    fails(decode(total - 7), AllocLimit, "P.2[1] at byte 11");
    fails(decode(5), AllocLimit, "P.1 at byte 4");
    fails(decode(3), AllocLimit, "P.0 at byte 0");
}

#[test]
fn borrowed_fields_cost_nothing() {
    assert_eq!(Options::new().max_alloc(0).from_slice(b"\x02hi"), Ok("hi"));
}

#[test]
fn sizes_near_the_limits_do_not_overflow() {
    packets! {
        struct P(Vec<u64>);
        struct Grid { w: u64, h: u64, #[wire(count = "w * w * h")] cells: Vec<u8> }
    }
    let unlimited = Options::new().max_alloc(usize::MAX).max_depth(usize::MAX);
    // 2^32, 2^61 (which wraps to no bytes at all), 2^63 and 2^64 - 1.
    for count in
        ["8080808010", "808080808080808020", "80808080808080808001", "ffffffffffffffffff01"]
    {
        unreadable::<P>(count, AllocLimit, "P.0 at byte 0");
        let kind = unlimited.from_slice::<P>(hex(count)).unwrap_err().kind();
        assert!([AllocLimit, Truncated].contains(&kind));
        assert!(unlimited.from_slice::<&[u8]>(hex(count)).is_err());
    }
    unreadable::<Grid>("0000000001000000 0100000000000000", AllocLimit, "Grid.cells at byte 16");
    unwritable(Grid { w: 1 << 32, h: 1, cells: vec![] }, BadLength, "Grid.cells at byte 16");
    both_ways(Grid { w: u64::MAX, h: 0, cells: vec![] }, "ffffffffffffffff 0000000000000000");
}

#[test]
fn more_bytes_could_not_mend_a_list_of_empty_elements() {
    for count in ["01", "ffffffffffffffff7f"] {
        assert_eq!(flagpack::from_slice::<Vec<()>>(hex(count)).unwrap_err().kind(), BadLength);
    }
}
