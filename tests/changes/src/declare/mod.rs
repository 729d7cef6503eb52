//! A protocol as plain data, so that it can be copied and edited.
//!
//! An edit is made blindly, and kept if `rules` finds that the derive would accept the result. A
//! seed's first protocol is itself a bare one after many edits.

mod choose;
pub mod edits;
mod rules;
mod source;

/// Each type may hold those before it, and itself. The last is the root.
#[derive(Clone, PartialEq)]
pub struct Protocol {
    types: Vec<Declaration>,
    /// Every record and field has an id, which no edit changes.
    next_id: usize,
}

#[derive(Clone, Default, PartialEq)]
struct Declaration {
    name: String,
    is_enum: bool,
    has_delta: bool,
    /// Keys of an enum. An empty one is not given.
    tag: &'static str,
    size: &'static str,
    /// The first is that of the `Default`.
    records: Vec<Record>,
}

#[derive(Clone, Default, PartialEq)]
struct Record {
    id: usize,
    name: String,
    tag: u8,
    is_other: bool,
    magic: &'static str,
    size: &'static str,
    flags: &'static str,
    /// A bit that announces the second byte of a `u16`.
    extend: Option<u8>,
    always: Option<u8>,
    has_word_after_first: bool,
    is_extensible: bool,
    fields: Vec<Field>,
}

#[derive(Clone, Default, PartialEq)]
struct Field {
    id: usize,
    name: String,
    leaf: Leaf,
    wrapper: Wrapper,
    slot: Slot,
    /// `len`, `until` and `max`.
    length: &'static str,
    /// `default`, `present_if` and `lossy`.
    rule: &'static str,
    /// `inverted`, `transient`, `relative` or `delta`.
    extra: &'static str,
    /// The id of the field that is its `context`.
    context: Option<usize>,
    is_aligned: bool,
    /// Whether it is 1, and not 0, in the `Default` of its record.
    starts_at_one: bool,
}

/// A number is its position in `INTS` or `FLOATS`, and a derived type in `Protocol::types`.
#[derive(Clone, Copy, Default, PartialEq)]
enum Leaf {
    Int(usize),
    Float(usize),
    #[default]
    Bool,
    Text,
    Derived(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Wrapper {
    #[default]
    Bare,
    Boxed,
    Option,
    Sentinel,
    Array,
    List,
    MaskedList,
    Map,
    MaskedMap,
    Set,
}

#[derive(Clone, Default, PartialEq)]
enum Slot {
    #[default]
    Always,
    Bit(u8),
    Shared(u8),
    Narrow(u8),
    /// A bit for each element of an array, or else the value itself.
    Bits(Vec<u8>),
    /// The id of a field, or `None` for the context; and the test.
    When(Option<usize>, &'static str),
    /// `len = rest`.
    Trailing,
}

/// A type and its keys. Neighbours are alike, and an edit moves to a neighbour.
const INTS: &[(&str, &str)] = &[
    ("u8", ""),
    ("i8", ""),
    ("u16", ""),
    ("u16", "endian = big"),
    ("u32", "as = u16"),
    ("u32", "as = u8"),
    ("u16", "as = u8"),
    ("u16", "as = u8, clamp"),
    ("i16", "as = u8"),
    ("i16", "as = u8, offset = -3"),
    ("i16", "as = u8, offset = -4"),
    ("i16", "as = i8"),
    ("i16", "as = varint"),
    ("i32", "as = varint"),
    ("u16", "as = varint"),
    ("u32", "as = varint"),
    ("u32", "as = uvarint"),
    ("i32", "as = uvarint"),
    ("i16", "as = uvarint"),
    ("u8", "as = escape(200 => u16)"),
    ("u16", "as = escape(200 => u16)"),
    ("u16", "as = escape(128 => u16)"),
];

const FLOATS: &[(&str, &str)] = &[
    ("f64", ""),
    ("f32", ""),
    ("f32", "as = i16, scale = 0.25"),
    ("f32", "as = i16, scale = 0.5"),
    ("f32", "as = i16, scale = 0.5, round = trunc"),
    ("f32", "as = i8, scale = 0.5"),
    ("f32", "as = i8, scale = 0.5, wrap"),
    ("f32", "as = i8, scale = 0.5, clamp"),
    ("f32", "as = i8, scale = 0.5, offset = 1"),
];

impl Field {
    fn bits(&self) -> &[u8] {
        match &self.slot {
            Slot::Bit(bit) | Slot::Shared(bit) | Slot::Narrow(bit) => std::slice::from_ref(bit),
            Slot::Bits(bits) => bits,
            Slot::Always | Slot::When(..) | Slot::Trailing => &[],
        }
    }

    /// The type of its numbers, and their keys.
    fn number(&self) -> Option<(&'static str, &'static str)> {
        match self.leaf {
            Leaf::Int(index) => Some(INTS[index]),
            Leaf::Float(index) => Some(FLOATS[index]),
            _ => None,
        }
    }

    fn is_bare_int(&self) -> bool {
        matches!((self.leaf, self.wrapper), (Leaf::Int(_), Wrapper::Bare))
    }
}

impl Record {
    /// The bits of its fields, of `extend` and of `always`.
    fn bits(&self) -> impl Iterator<Item = u8> {
        self.fields.iter().flat_map(Field::bits).copied().chain(self.extend).chain(self.always)
    }

    fn has_word(&self) -> bool {
        self.is_extensible || self.fields.iter().any(|field| !field.bits().is_empty())
    }

    fn field(&self, id: usize) -> Option<&Field> {
        self.fields.iter().find(|field| field.id == id)
    }
}

impl Declaration {
    fn fields(&self) -> impl Iterator<Item = &Field> {
        self.records.iter().flat_map(|record| &record.fields)
    }
}
