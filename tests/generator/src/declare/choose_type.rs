//! Picks the type of a field.

use std::rc::Rc;

use flagpack_test_kit::Dice;

use super::Family;
use super::types::{Derived, Int, Type};

const OPAQUE: [&str; 10] = [
    "char",
    "Duration",
    "Moment",
    "Peer",
    "Outcome",
    "Slope",
    "EntityId",
    "Port",
    "BTreeSet<i16>",
    "BTreeSet<(u8, String)>",
];

const MAP_KEYS: [&str; 9] =
    ["u8", "u8", "i32", "i64", "String", "Suit", "EntityId", "(i8, u16)", "Option<bool>"];

/// Any type that `family` allows, in up to three containers.
pub fn any(dice: &mut Dice, family: &Family) -> Type {
    let core = match dice.below(39) {
        0..=8 => Type::Int(int(dice, family)),
        9 => Type::Size(dice.pick(&[Int::unsigned(64), Int::signed(64)])),
        10..=14 => Type::Float(dice.pick(&[32, 32, 64])),
        15..=17 => Type::Bool,
        18..=20 if family.borrows => Type::Text("&'a str"),
        18..=21 => Type::Text("String"),
        22 if family.borrows => Type::Bytes("&'a [u8]"),
        22 | 23 => Type::Bytes("Bytes"),
        24 | 25 => vector(dice),
        26 => dice.pick(&[Type::Flags, Type::Nothing("()"), Type::Nothing("PhantomData<u8>")]),
        27 | 28 if !family.is_portable => dice.pick(&[Type::HandWritten, Type::Foreign]),
        29 | 30 if !family.declared.is_empty() => Type::Derived(dice.pick(&family.declared)),
        32 => Type::Converted,
        33 | 34 => Type::Opaque(dice.pick(&OPAQUE)),
        35 => Type::Option(Type::Int(int(dice, family)).into()),
        36 => Type::Map("u8", Type::Int(int(dice, family)).into()),
        37 => Type::Opaque("BTreeSet<u8>"),
        _ => Type::Vec(Type::Int(int(dice, family)).into()),
    };
    wrapped(dice, family, core)
}

/// `core`, in up to three containers.
pub fn wrapped(dice: &mut Dice, family: &Family, core: Type) -> Type {
    // A length prefix must reach an open type, and enters no list. `with` and `via` enter no tuple.
    let (needs_prefix, is_foreign) =
        (core.is_open(), matches!(core, Type::Foreign | Type::Converted));
    let shortest = usize::from(family.is_portable);
    let mut ty = core.clone();
    for _ in 0..dice.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 2, 3]) {
        ty = match dice.below(12) {
            0..=2 if !needs_prefix && !ty.may_be_empty() => Type::Vec(ty.into()),
            3 if !needs_prefix && !is_foreign => match dice.below(4) {
                0 => Type::Tuple(vec![ty]),
                // `as` must suit every member, and a `usize` cannot do without it.
                1 if !matches!(core, Type::Size(_)) => {
                    Type::Tuple(vec![Type::Bool, ty, Type::Int(Int::signed(16))])
                }
                _ => Type::Tuple(vec![ty, core.clone()]),
            },
            4 => Type::Boxed(ty.into()),
            5..=7 => Type::Array(ty.into(), dice.pick(&[shortest, 1, 2, 2, 2, 2, 3, 3, 3, 9])),
            10 if !needs_prefix => Type::Map(dice.pick(&MAP_KEYS), ty.into()),
            11 if !is_foreign && !matches!(ty.leaf(), Type::Bool | Type::Option(_)) => {
                Type::Newtype(ty.into())
            }
            _ => Type::Option(ty.into()),
        };
    }
    ty
}

/// A type that leads back to `target`, which is still being declared.
pub fn recursive(dice: &mut Dice, target: Derived) -> Type {
    let may_be_empty = target.may_be_empty;
    let target = Box::new(Type::Derived(Rc::new(Derived { is_recursive: true, ..target })));
    let optional = |contents| Type::Option(Type::Boxed(contents).into());
    match dice.below(5) {
        0 | 1 if !may_be_empty => Type::Vec(target),
        2 => optional(Type::Array(target, 2).into()),
        3 => Type::Array(optional(target).into(), 2),
        _ => optional(target),
    }
}

/// The last fields of a record that ends in `len = rest`: a string or a list, or trailing options.
pub fn ending(dice: &mut Dice, family: &Family) -> Vec<Type> {
    match dice.below(5) {
        count @ (1 | 2) => (0..count).map(|_| trailing(dice, family)).collect(),
        _ => vec![list(dice, family)],
    }
}

/// An `Option` whose contents take some bytes, and have no length that `len` would reach.
fn trailing(dice: &mut Dice, family: &Family) -> Type {
    loop {
        let ty = any(dice, family);
        let has_length = |ty: &Type| {
            ty.is_list() || ty.is_map() || ty.is_open() || matches!(ty, Type::Opaque(_))
        };
        if !(ty.may_be_empty() || ty.reads_context() || ty.outermost().into_iter().any(has_length))
        {
            return Type::Option(ty.into());
        }
    }
}

fn list(dice: &mut Dice, family: &Family) -> Type {
    loop {
        match any(dice, family) {
            Type::Option(inner) if inner.is_list() => return Type::Option(inner),
            ty if ty.is_list() => return ty,
            _ => {}
        }
    }
}

fn int(dice: &mut Dice, family: &Family) -> Int {
    let widest = if family.is_portable { 64 } else { 128 };
    Int { is_signed: dice.percent(45), bits: dice.pick(&[8, 8, 16, 16, 32, 32, 64, widest]) }
}

fn vector(dice: &mut Dice) -> Type {
    let len = dice.pick(&[2, 3, 4]);
    let (name, len, component) = match dice.below(8) {
        0 | 1 => (format!("Vec{len}"), len, Type::Float(32)),
        2 => (format!("DVec{len}"), len, Type::Float(64)),
        3 => ("Vec3A".into(), 3, Type::Float(32)),
        4 => {
            dice.pick(&[("Quat".into(), 4, Type::Float(32)), ("DQuat".into(), 4, Type::Float(64))])
        }
        _ => {
            let int = Int { is_signed: dice.percent(50), bits: dice.pick(&[8, 16, 32, 64]) };
            let prefix = int.to_string().to_uppercase().replace("32", "");
            (format!("{prefix}Vec{len}"), len, Type::Int(int))
        }
    };
    Type::Vector(name, len, component.into())
}
