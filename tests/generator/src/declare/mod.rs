//! Turns a seed into a few declarations that the derive must accept.
//!
//! These valid combinations are left out, each for the reason given:
//!
//! | Left out | Because |
//! |---|---|
//! | a default that the field's `as` cannot hold | a delta to it is an error, by design |
//! | a list whose elements can take no bytes | encoding it is an error, by design |
//! | `count` with `default` or `present_if` | a delta to a default of another length is an error, by design |
//! | a big-endian type around a derived type with no `endian` | the derive warns about it |
//! | a `default` that is not a number, a string or a unit variant; a `present_if` on a float member, or two members deep | the generator has no constants of those types |
//! | `present_if` or `default` on a generic parameter | a literal need not suit every argument |
//! | `bits` on a bare generic parameter that stands for an array | the derive takes it for a value in the word |
//! | `mask` on a bare generic parameter | the derive cannot see that it has elements, and says so |
//! | `as` on `Bytes`, `&[u8]` or a `bitflags` type | their seeded values take no range |
//! | `count` on a map; keys on the standard types that roll themselves | their seeded values take no length or range; the kit has these |
//! | `context` in the condition of an `Option`, or beside `count` or `default`; `when` on a recursive field | a `Default` must be finite, and valid under every context; the kit has these |
//! | a `context` that the caller sets | the checks use the free functions; the property tests have it |
//! | an element that a condition leaves empty; an enum in the word that has `other` or reads a `context` | the generator does not track what they need; the kit has these |
//! | `when` with a default that lies between two steps | a baseline counts a sent value of those steps as the default, by design |
//! | a terminator that seeded contents could hold | encoding them is an error, by design; the kit has these |
//! | `skip` on a derived type | that type might then go unchecked |
//! | seeded floats of over 2²¹ steps (2⁵⁰ for `f64`) | they do not come back exactly; damaged bytes reach them |
//! | where `wrap` has more steps than the float tells apart: values beyond one turn, and encoding damaged bytes again | the wire format says that such steps need not come back |
//! | `from_buf` and `Codec` on a type that borrows | they need an owned type |
//! | `Codec` on a type that ends in `len = rest`, or can take no bytes | a stream cannot tell where it ends |
//! | in the ports: 128 bits, hand-written codecs, `with`, tags above `i64::MAX` | the exporter refuses them for some language |
//! | in the ports: arrays of length 0 | a nested delta of one leaves an unused local, which the linters refuse |
//! | in the ports: borrowed fields, and an outermost type with no `delta` | the harness needs an owned type with deltas |

mod choose_type;
mod conditions;
mod declaration;
mod field;
mod field_keys;
mod presence;
mod record;
mod sizing;
mod source;
mod types;
mod values;

use std::rc::Rc;

use flagpack_test_kit::Dice;

use self::declaration::Declaration;
use self::types::Derived;

/// Types that are written as another, for any field to use.
const WRAPPERS: &str = "\
#[derive(FlagPack, Clone, Debug, Default)] #[flagpack(transparent)] struct Newtype<T>(T);
#[derive(FlagPack, Clone, Debug, Default)] #[flagpack(via = u16)] struct Port(u16);
";

const WRAPPER_IMPLS: &str = "\
impl From<u16> for Port { fn from(number: u16) -> Self { Self(!number) } }
impl From<Port> for u16 { fn from(port: Port) -> Self { !port.0 } }
impl Roll for Port { fn roll(&mut self, d: &mut Dice) { self.0.roll(d) } }
";

/// The declarations of one seed. Each holds the one before it, and the last is the root.
pub struct Family {
    pub seed: u64,
    /// Whether every port can be tested on it.
    pub is_portable: bool,
    /// Whether a field can be a `&str` or a `&[u8]`.
    borrows: bool,
    /// Whether its types state their `endian`.
    may_be_big: bool,
    /// Whether the root derives deltas.
    pub has_delta: bool,
    /// Whether the root ends in `len = rest`.
    is_open: bool,
    /// See `checks::Case`.
    pub is_exact: bool,
    /// See `checks::Case`.
    pub may_overflow: bool,
    /// See `checks::Case`.
    pub has_fine_steps: bool,
    declared: Vec<Rc<Derived>>,
    /// The source code of the declarations.
    pub items: String,
    /// The source code that makes their values.
    pub impls: String,
}

impl Family {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice::exact(seed);
        let is_portable = dice.percent(55);
        let mut family = Self {
            seed,
            is_portable,
            borrows: !is_portable && dice.percent(30),
            may_be_big: dice.percent(35),
            has_delta: is_portable || dice.percent(60),
            is_open: dice.percent(10),
            is_exact: true,
            may_overflow: false,
            has_fine_steps: false,
            declared: Vec::new(),
            items: String::new(),
            impls: String::new(),
        };
        family.items += WRAPPERS;
        family.impls += WRAPPER_IMPLS;
        for letter in "abc".chars().take(dice.pick(&[0, 1, 2, 2, 3, 3])) {
            let (has_delta, is_open) = (dice.percent(75), dice.percent(10));
            let name = format!("Part{seed}{letter}");
            family.add(Declaration { name, has_delta, is_open, ..Declaration::default() }, dice);
        }
        let (name, has_delta, is_open) = (family.root_name(), family.has_delta, family.is_open);
        let root =
            Declaration { name, has_delta, is_open, is_root: true, ..Declaration::default() };
        family.add(root, dice);
        family
    }

    fn add(&mut self, outline: Declaration, dice: &mut Dice) {
        let declaration = outline.fill(self, dice);
        let (item, spelling) = source::item(&declaration, dice);
        self.items += &item;
        self.impls += &values::impls(&declaration, &spelling);
        self.declared.push(Rc::new(declaration.summary(spelling)));
    }

    fn root(&self) -> &Derived {
        self.declared.last().expect("a family has a root")
    }

    pub fn root_name(&self) -> String {
        format!("Root{}", self.seed)
    }

    pub fn declaration_count(&self) -> usize {
        self.declared.len()
    }

    pub fn is_owned(&self) -> bool {
        !self.root().spelling.contains("'a")
    }

    pub fn can_stream(&self) -> bool {
        self.is_owned() && !self.is_open && !self.root().may_be_empty
    }
}

#[cfg(test)]
mod tests {
    use super::Family;

    /// The reference starts with a table of keys, each a link such as ``[`bit`](#bit)``.
    #[test]
    fn every_documented_key_is_generated() {
        let reference = include_str!("../../../../flagpack/src/attributes.md");
        let items: String = (0..500).map(|seed| Family::new(seed).items).collect();
        let rows: Vec<_> = reference.lines().filter(|line| line.starts_with("| `#[")).collect();
        assert_eq!(rows.len(), 3);
        for row in rows {
            let start = format!("{}(", row.split('`').nth(1).unwrap().trim_end_matches(']'));
            let lists = items.split(&start).skip(1).map(|rest| rest.split(")]").next().unwrap());
            let generated: Vec<_> = lists
                .flat_map(|list| list.split(", "))
                .flat_map(|key| key.split(' ').next())
                .collect();
            for key in row.split("[`").skip(1).map(|link| link.split('`').next().unwrap()) {
                assert!(generated.contains(&key), "add `{key}` to the generator's table of keys");
            }
        }
    }

    #[test]
    fn a_seed_always_gives_the_same_source() {
        let (first, second) = (Family::new(7), Family::new(7));
        assert_eq!((first.items, first.impls), (second.items, second.impls));
    }
}
