//! The resolved schema that `layout`, `fingerprint` and the exporter read.

use flagpack::schema::KeyedShape;
use flagpack::schema::registry::{Registry, Type, TypeId, Value};
use flagpack::{Encode, FlagPack, fingerprint, layout};
use flagpack_test_kit::{Bcd, for_each_type};

fn registry<T: Encode>() -> Registry {
    Registry::new([flagpack::private::shape_of::<T>()])
}

/// The default of each flagged field of the struct `T`.
fn defaults<T: Encode>() -> Vec<Value> {
    let registry = registry::<T>();
    let presences = registry[TypeId(0)].fields().filter_map(|field| field.presence());
    presences.map(|presence| presence.default.clone()).collect()
}

/// The ports take their sizes from the registry, and must fail where Rust's decoder does.
#[test]
fn const_sizes_are_those_that_the_compiler_works_out() {
    macro_rules! compare {
        ($name:ident, $ty:ty) => {
            let registry = registry::<$ty>();
            let expected = KeyedShape::plain(flagpack::private::shape_of::<$ty>()).size();
            assert_eq!(registry.const_sizes().of(&registry.roots[0]), expected, stringify!($ty));
        };
    }
    for_each_type!(compare);
}

#[test]
fn a_diamond_has_one_definition_for_each_level() {
    #[derive(FlagPack)]
    struct L0(u8);
    macro_rules! levels {
        ($inner:ident) => {};
        ($inner:ident $outer:ident $($rest:ident)*) => {
            #[derive(FlagPack)]
            struct $outer(Box<$inner>, Box<$inner>);
            levels!($outer $($rest)*);
        };
    }
    levels!(L0 L1 L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 L12 L13 L14 L15 L16 L17 L18 L19 L20 L21 L22 L23
        L24 L25 L26 L27 L28 L29 L30);
    assert_eq!(registry::<L30>().definitions.len(), 31);
    assert!(layout::<L30>().starts_with("struct L30: 1073741824 bytes"));
    assert_ne!(fingerprint::<L30>(), fingerprint::<L29>());
}

#[test]
fn a_recursive_type_mentions_itself() {
    #[derive(FlagPack)]
    struct Node(Vec<Node>, Option<Box<Node>>);
    let registry = Registry::new([
        flagpack::private::shape_of::<Node>(),
        flagpack::private::shape_of::<Vec<Node>>(),
    ]);
    assert_eq!(registry.definitions.len(), 1);
    assert_eq!(registry[TypeId(0)].mentions(), [TypeId(0); 2]);
}

#[test]
fn namesakes_that_differ_only_in_a_type_they_hold_stay_apart() {
    macro_rules! outer {
        ($number:ty) => {{
            #[derive(FlagPack)]
            struct Inner($number);
            #[derive(FlagPack)]
            struct Outer(Vec<Inner>);
            flagpack::private::shape_of::<Outer>()
        }};
    }
    let registry = Registry::new([outer!(u8), outer!(i8), outer!(u8)]);
    assert_eq!(registry[TypeId(0)].full_name, registry[TypeId(1)].full_name);
    assert_eq!(registry.roots, [0, 1, 0].map(|id| Type::Derived(TypeId(id), None)));
    assert_eq!(registry.definitions.len(), 4);
}

#[test]
fn a_constant_is_a_tree() {
    #[derive(FlagPack)]
    #[repr(u8)]
    enum Tool {
        Hand,
        Pen(Option<Box<i8>>, Vec<u8>) = 5,
    }
    impl Default for Tool {
        fn default() -> Self {
            Self::Pen(Some(Box::new(-1)), vec![7])
        }
    }
    #[derive(FlagPack)]
    struct Kit(#[flag(bit = 0)] (Tool, [bool; 1]));

    let some = Value::Option(Some(Value::Signed(-1).into()));
    let pen = Value::Variant(5, vec![some, Value::List(vec![Value::Unsigned(7)])]);
    assert_eq!(
        defaults::<Kit>(),
        [Value::Parts(vec![pen, Value::Parts(vec![Value::Bool(false)])])]
    );
}

#[test]
fn neighbouring_hand_written_values_are_not_split_by_guessing() {
    #[derive(FlagPack)]
    struct Clock(#[flag(bit = 0)] (Bcd, u8), #[flag(bit = 1)] (Bcd, Bcd));
    let zero = || Value::Bytes(vec![0]);
    let expected =
        [Value::Parts(vec![zero(), Value::Unsigned(0)]), Value::Untyped(vec![zero(), zero()])];
    assert_eq!(defaults::<Clock>(), expected);
}
