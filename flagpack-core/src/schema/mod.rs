//! The description of a wire layout, which the derive emits from the same model as the codec.
//!
//! It is all constants, so a binary that never asks for it does not contain it. Compile-time
//! checks and `explain` read it as it is. `layout`, `fingerprint` and `flagpack-export` read the
//! `registry` that is built from it. None of it is part of the stable interface.

mod check;
mod condition;
mod const_size;
mod keyed;
mod none;
mod order;
#[cfg(feature = "alloc")]
pub mod registry;
mod role;
mod size;
mod slot;
mod summary;
mod targets;

pub use self::condition::{Subject, Term, Test};
pub use self::keyed::{KeyedShape, Outermost};
pub(crate) use self::none::NoneBytes;
pub use self::role::Role;
pub use self::size::Size;
pub use self::slot::SlotShape;
pub use self::summary::{Records, Summary};
pub use self::targets::KeyTargets;
pub use crate::format::{
    Domain, Escapes, Int, Keys, Len, Offset, Repr, Scale, Span, Terminator, rotation_bytes,
};

/// A type, before any `#[wire]` key is applied. [`KeyedShape::outermost`] applies them.
#[derive(Debug)]
pub enum Shape {
    /// `bool`.
    Bool,
    /// An integer. `usize` and `isize` count as 64 bits. A `bitflags!` type adds its names.
    Int(Int, Option<&'static Bitflags>),
    /// A float of 4 or 8 bytes.
    Float(u8),
    /// A string.
    Text,
    /// An `Option`, and whether it holds a string or a list, which then takes any `len = rest`.
    Option(&'static Shape, bool),
    /// An array, and its length.
    Array(&'static Shape, usize),
    /// A tuple, or a vector of `glam`.
    Tuple(Tuple),
    /// A `Box`, or another pointer.
    Boxed(Edge),
    /// A list.
    List(Edge),
    /// A map or a set, and one of its entries. That of a map is a tuple of a key and a value.
    Map(Edge, MapKind),
    /// One of two values, such as a `Result`.
    Union(&'static Union),
    /// A time: this tuple of seconds and nanoseconds or, under `scale`, an `f64` of seconds.
    Seconds(&'static Tuple),
    /// A unit quaternion of this shape, with this many bits for each of its smallest components.
    Rotation(&'static Shape, u8),
    /// An array or a list with a bit for each element.
    Masked(&'static Masked),
    /// A map or a set whose keys are the set bits in words of this many bytes.
    MaskedMap(&'static Shape, u8),
    /// A type that is written as another.
    Alias(&'static Alias),
    /// A derived type.
    Derived(&'static Definition),
    /// A hand-written codec, and its largest size if it states one.
    Opaque(Option<usize>),
}

/// A link to the contents of a box or a list. It is a function because those contents may be the
/// type that holds them, and a constant cannot refer to itself.
pub type Edge = fn() -> &'static Shape;

/// The names that a `bitflags!` type gives to values of its integer. They are no part of the
/// layout.
#[derive(Debug)]
pub struct Bitflags {
    /// The type's name with its modules.
    pub id: fn() -> &'static str,
    /// The name and the value of each flag, in declaration order.
    pub flags: fn(&mut VisitFlag<'_>),
}

/// Takes the name and the value of one flag.
pub type VisitFlag<'a> = dyn FnMut(&'static str, Token<'_>) + 'a;

/// Values side by side, all reached by the same keys.
#[derive(Debug)]
pub struct Tuple {
    /// The type's name, unless it is a plain tuple.
    pub name: Option<&'static str>,
    /// Each member's name (`"0"` or `"x"`) and shape.
    pub members: &'static [(&'static str, &'static Shape)],
}

/// Whether the entries of a [`Shape::Map`] have values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    /// An entry is a key and a value.
    Map,
    /// An entry is only a key.
    Set,
}

/// A built-in enum: a byte, and then one value. Unlike a derived enum, it lets a field's keys in.
#[derive(Debug)]
pub struct Union {
    /// The type's name, with no module or arguments.
    pub name: &'static str,
    /// The name with modules and arguments.
    pub id: fn() -> &'static str,
    /// The name, the tag and the contents of each variant.
    pub variants: [(&'static str, u8, &'static Shape); 2],
}

/// An array or a list under the key `mask`.
#[derive(Debug)]
pub struct Masked {
    /// The array or the list.
    pub shape: &'static Shape,
    /// The bytes in each word of bits.
    pub word_bytes: u8,
    /// When an element is present.
    pub role: Role,
}

/// A type that is written as another. It is a leaf even if that other is an array.
#[derive(Debug)]
pub struct Alias {
    /// What the path of an error starts with, if it is the outermost value.
    pub name: &'static str,
    /// What it is written as.
    pub shape: &'static Shape,
    /// The keys that apply unless the field gives others.
    pub defaults: Keys,
    /// The element of a string or a list that is held inline, and so has a largest size.
    pub inline_element: Option<&'static Shape>,
}

/// A derived struct or enum.
#[derive(Debug)]
pub struct Definition {
    /// The type's name, with no module or arguments.
    pub name: &'static str,
    /// The name with modules and arguments. Types in two blocks of one function can share one.
    pub id: fn() -> &'static str,
    /// The lines of the doc comment.
    pub docs: &'static [&'static str],
    /// Whether it has `#[flagpack(delta)]`.
    pub delta: bool,
    /// Constant leading bytes.
    pub magic: &'static [u8],
    /// The `size` of an enum, if it comes before the tag. Any other is in a [`Record`].
    pub size: Option<OwnSize>,
    /// What follows the magic.
    pub body: Body,
    /// What the checks on the types around it need to know of the body.
    pub summary: Summary,
}

/// The contents of a [`Definition`].
#[derive(Debug)]
pub enum Body {
    /// A struct's fields.
    Struct(&'static Record),
    /// A tag, written as this integer, then the variant that it selects.
    ///
    /// The variants are behind a function because rustc compiles a constant once for each path to
    /// it, and enums can multiply those without limit.
    Enum(&'static KeyedShape, fn() -> &'static [Variant]),
}

/// A variant of an enum.
#[derive(Debug)]
pub struct Variant {
    /// Its name.
    pub name: &'static str,
    /// The doc comment.
    pub docs: &'static [&'static str],
    /// Its discriminant.
    pub tag: i128,
    /// `other`. Its `tag` then means nothing.
    pub is_other: bool,
    /// Constant bytes after the tag.
    pub magic: &'static [u8],
    /// Its fields.
    pub record: Record,
}

#[cfg(feature = "alloc")]
impl Variant {
    /// The one of `variants` that takes `tag`, which may be the `other` one.
    pub(crate) fn with_tag(variants: &[Self], tag: i128) -> Option<&Self> {
        let known = variants.iter().find(|it| it.tag == tag && !it.is_other);
        known.or_else(|| variants.iter().find(|it| it.is_other))
    }
}

/// The fields of a struct or a variant.
#[derive(Debug)]
pub struct Record {
    /// The flags word, if any field has a bit or the record is `extensible`.
    pub word: Option<Word>,
    /// The fields in wire order. Those with `skip` are left out.
    pub fields: &'static [Field],
    /// The `size` of a struct or a variant, or that of an enum if it follows the tag.
    pub size: Option<OwnSize>,
    /// Whether a reader skips the bytes that are left in the size after the last field.
    pub skips_rest: bool,
}

/// The key `size`: a type's own length in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnSize {
    /// How it is written. It is unsigned.
    pub repr: Repr,
    /// `endian = big`.
    pub big: bool,
    /// `size_counts = all`.
    pub counts_all: bool,
    /// How many of the record's fields come before it. A word at the same position follows it.
    pub position: usize,
}

/// A flags word.
#[derive(Debug)]
pub struct Word {
    /// The unsigned integer that it is written as. A varint is a `u64` unless a bit needs more.
    pub keyed: KeyedShape,
    /// How many of the record's fields come before it.
    pub position: usize,
    /// The bits that announce its last bytes.
    pub extend: &'static [u8],
    /// The mask of the bits that are always set.
    pub always: u128,
    /// The mask of every bit that may be set, `extend` and `always` included.
    pub claimed: u128,
    /// The mask of the bits that a reader ignores, under `extensible`.
    pub skipped: u128,
    /// `extensible`.
    pub extensible: bool,
}

/// A field that is on the wire.
#[derive(Debug)]
pub struct Field {
    /// Its name without `r#`, or its index in a tuple struct.
    pub name: &'static str,
    /// The doc comment.
    pub docs: &'static [&'static str],
    /// Its type, its `#[wire]` keys and the meaning of its bits.
    pub slot: &'static SlotShape,
    /// With `count`, the indices in [`Record::fields`] of the factors.
    pub count: &'static [usize],
    /// Its bits in the word, the lowest or element 0 first.
    pub bits: &'static [u8],
    /// Whether those bits are flipped on the wire.
    pub inverted: bool,
    /// `transient`.
    pub transient: bool,
    /// How a changed value is sent in a delta.
    pub patch: Patch,
    /// `when`.
    pub condition: &'static [Term<fn() -> i128>],
    /// `context`.
    pub context: Option<Subject>,
    /// `align`, or 1.
    pub align: usize,
}

impl Field {
    /// One that has yet to be named, and has no key that its slot does not know of.
    pub const fn new(slot: &'static SlotShape) -> Self {
        Self {
            name: "",
            docs: &[],
            slot,
            count: &[],
            bits: &[],
            inverted: false,
            transient: false,
            patch: Patch::Whole,
            condition: &[],
            context: None,
            align: 1,
        }
    }
}

/// When a value is present.
#[derive(Debug)]
pub struct Presence {
    /// The absent value; for an array, one innermost element.
    pub default: Reflect,
    /// `present_if`. Without it a value is present when it differs from the default.
    pub predicate: Option<Predicate>,
    /// `lossy`.
    pub lossy: bool,
    /// `shared`.
    pub shared: bool,
}

/// A `present_if`. It is tested on each innermost element of the field, and then of the member.
#[derive(Clone, Copy, Debug)]
pub struct Predicate {
    /// The names that lead to the member compared; empty for the value itself.
    pub path: &'static [&'static str],
    /// The comparison.
    pub op: Comparison,
    /// The right-hand side.
    pub constant: Reflect,
    /// The keys of the member. `==` and `!=` compare the steps of both sides; the others
    /// compare the member, as a round trip would leave it, with the constant.
    pub keys: Keys,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `<`
    Lt,
    /// `<=`
    Le,
    /// `>`
    Gt,
    /// `>=`
    Ge,
}

impl Comparison {
    /// The operator as it is written.
    pub const fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}

/// How a changed value is sent in a delta.
#[derive(Debug)]
pub enum Patch {
    /// In its full form.
    Whole,
    /// As its difference from the baseline.
    Relative,
    /// As a delta of its own, through any lists, options, arrays and boxes around the type.
    Nested(Option<&'static ContentDefault>),
}

/// The baselines for what a list or an `Option` holds when the real baseline has nothing there:
/// one link for each list or `Option`, from the outside in.
#[derive(Debug)]
pub struct ContentDefault {
    /// The `Default` of the contents.
    pub default: Reflect,
    /// The next link inwards.
    pub inner: Option<&'static ContentDefault>,
}

/// A constant, which describes itself to a visitor as a series of [`Token`]s.
pub type Reflect = fn(&mut dyn FnMut(Token<'_>));

/// A piece of a value. Arrays, tuples and structs are the tokens of their parts, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A `bool`.
    Bool(bool),
    /// A signed integer.
    Signed(i128),
    /// An unsigned integer.
    Unsigned(u128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A string.
    Text(&'a str),
    /// Whether an `Option` is `Some`. If so its value follows.
    Option(bool),
    /// The length of a list. Its elements follow.
    Len(usize),
    /// The discriminant of an enum. The variant's fields follow.
    Tag(i128),
    /// Some of the bytes that a hand-written codec writes.
    Bytes(&'a [u8]),
    /// The heap memory that the next value owns directly. It is not part of the value.
    Heap(usize),
    /// Comes before each element of a list, and says whether there is one. It is not part of the
    /// value: it lets a list be a map's key.
    More(bool),
}

impl Shape {
    /// The name that an error's path starts with.
    pub const fn name(&self) -> &'static str {
        match (self.bare(), self) {
            (Self::Derived(definition), _) => definition.name,
            (_, Self::Alias(alias)) => alias.name,
            _ => "value",
        }
    }

    /// What it is written as, which is the type itself unless it is an [`Alias`].
    pub const fn bare(&self) -> &Self {
        match self {
            Self::Alias(alias) => alias.shape.bare(),
            _ => self,
        }
    }

    /// Whether this is an integer or a float.
    pub(crate) const fn is_number(&self) -> bool {
        matches!(self.bare(), Self::Int(..) | Self::Float(_))
    }

    /// Whether this is a number, or a time, which `scale` makes one.
    pub(crate) const fn may_be_number(&self) -> bool {
        self.is_number() || matches!(self.bare(), Self::Seconds(_))
    }

    /// Whether this is `bool`.
    pub const fn is_bool(&self) -> bool {
        matches!(self.bare(), Self::Bool)
    }

    /// Whether this is a `bool` or an `Option`, whose bit needs no default or `present_if`.
    pub const fn is_bool_or_option(&self) -> bool {
        matches!(self.bare(), Self::Bool | Self::Option(..))
    }

    /// The element of an array, or the type itself.
    pub const fn element(&self) -> &Self {
        match self {
            Self::Array(element, _) => element,
            _ => self,
        }
    }

    /// The innermost element of nested arrays, or the type itself.
    pub const fn leaf(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.leaf(),
            _ => self,
        }
    }
}
