//! Derived structs and enums, and their fields.

use alloc::vec;
use alloc::vec::Vec;

use super::bits::{Bits, Word};
use super::types::{Integer, Type, TypeId};
use super::value::Value;
use crate::schema::{Comparison, Int, OwnSize, Subject, Term};

/// A derived struct or enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// Its name, with no module or generic arguments.
    pub name: &'static str,
    /// Its name with modules and arguments. Types in two blocks of one function can share one.
    pub full_name: &'static str,
    /// The lines of its doc comment.
    pub docs: &'static [&'static str],
    /// Whether it has `#[flagpack(delta)]`.
    pub delta: bool,
    /// Constant leading bytes.
    pub magic: Vec<u8>,
    /// The `size` of an enum, if it comes before the tag. Any other is in a [`Record`].
    pub size: Option<OwnSize>,
    /// What follows the magic.
    pub body: Body,
}

/// The contents of a [`Definition`].
#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    /// A struct's fields.
    Struct(Record),
    /// A tag, then the variant that it selects. The variants are in declaration order.
    Enum(Integer, Vec<Variant>),
}

/// A variant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// Its name.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub docs: &'static [&'static str],
    /// Its discriminant.
    pub tag: i128,
    /// `other`. Its `tag` then means nothing on the wire, and its first field has [`Role::Tag`].
    pub is_other: bool,
    /// Constant bytes after the tag.
    pub magic: Vec<u8>,
    /// Its fields.
    pub record: Record,
}

/// The fields of a struct or a variant.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The flags word, if any field has a bit or the record is `extensible`.
    pub word: Option<Word>,
    /// The fields in wire order. Those with `skip` are left out.
    pub fields: Vec<Field>,
    /// The `size` of a struct or a variant, or that of an enum if it follows the tag.
    pub size: Option<OwnSize>,
    /// Whether a reader skips the bytes that are left in the size after the last field. That size
    /// is this record's or its enum's.
    pub skips_rest: bool,
}

/// A field that is on the wire.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name without `r#`, or its index in a tuple struct.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub docs: &'static [&'static str],
    /// Its type.
    pub ty: Type,
    /// With `count`, the positions in [`Record::fields`] of the fields to multiply.
    pub count: Vec<usize>,
    /// Its bits in the flags word.
    pub bits: Bits,
    /// Whether those bits are flipped on the wire.
    pub inverted: bool,
    /// Whether it is an array with a bit for each element. `role` then applies to the elements.
    pub each: bool,
    /// What the bits mean.
    pub role: Role,
    /// `transient`.
    pub transient: bool,
    /// `relative`.
    pub relative: bool,
    /// `Some` if a changed value is sent as a delta of its own (`#[flag(delta)]`). It holds the
    /// baseline for new contents of each list or `Option` in `ty`, from the outside in.
    pub nested_delta: Option<Vec<Value>>,
    /// The `bitflags!` types among the integers of `ty`, each once.
    pub bitflags: Vec<Bitflags>,
    /// `when`. It is empty unless the role is [`Role::When`].
    pub condition: Vec<Term>,
    /// `context`.
    pub context: Option<Subject>,
    /// `align`, or 1.
    pub align: usize,
}

/// A `bitflags!` type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitflags {
    /// Its name with its modules.
    pub full_name: &'static str,
    /// The integer that holds its bits.
    pub int: Int,
    /// The name and the value of each flag, in declaration order.
    pub flags: Vec<(&'static str, Value)>,
}

/// What a field's bits mean.
pub type Role = crate::schema::Role<Presence>;

/// When a value with a presence bit is sent.
#[derive(Clone, Debug, PartialEq)]
pub struct Presence {
    /// The value when it is not sent. For an array this is one innermost element.
    pub default: Value,
    /// `present_if`. Without it a value is sent when it differs from the default.
    pub predicate: Option<Predicate>,
    /// `lossy`.
    pub lossy: bool,
    /// `shared`.
    pub shared: bool,
}

/// A `present_if`. An array passes it if any of its innermost elements does.
#[derive(Clone, Debug, PartialEq)]
pub struct Predicate {
    /// The way to the member that is compared. It is empty for the value itself.
    pub path: Vec<PathStep>,
    /// The comparison.
    pub op: Comparison,
    /// The right-hand side.
    pub constant: Value,
    /// Whether the member is rounded to its `scale` before it is compared.
    pub rounds_to_scale: bool,
}

/// One member on the path of a [`Predicate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathStep {
    /// The member's name.
    pub name: &'static str,
    /// Its position among the members on the wire. `None` if it is skipped, or lies inside a
    /// hand-written codec.
    pub index: Option<usize>,
}

impl Definition {
    /// The variants of an enum. A struct has none.
    pub fn variants(&self) -> &[Variant] {
        match &self.body {
            Body::Struct(_) => &[],
            Body::Enum(_, variants) => variants,
        }
    }

    /// The variant that takes `tag`, which may be the `other` one.
    pub fn variant_with(&self, tag: i128) -> Option<&Variant> {
        let variants = || self.variants().iter();
        variants()
            .find(|it| it.tag == tag && !it.is_other)
            .or_else(|| variants().find(|it| it.is_other))
    }

    /// The fields of a struct, or of the variant at `index`.
    pub fn record(&self, index: usize) -> &Record {
        match &self.body {
            Body::Struct(record) => record,
            Body::Enum(_, variants) => &variants[index].record,
        }
    }

    /// The one record of a struct, or that of each variant.
    pub fn records(&self) -> Vec<&Record> {
        match &self.body {
            Body::Struct(record) => vec![record],
            Body::Enum(_, variants) => variants.iter().map(|variant| &variant.record).collect(),
        }
    }

    /// The fields of all its records.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.records().into_iter().flat_map(|record| &record.fields)
    }

    /// The derived types that its fields name, in declaration order.
    pub fn mentions(&self) -> Vec<TypeId> {
        self.fields().flat_map(|field| field.ty.mentions()).collect()
    }

    pub(super) fn renumber(&mut self, new_id: &dyn Fn(TypeId) -> TypeId) {
        let renumber = |record: &mut Record| {
            record.fields.iter_mut().for_each(|field| field.ty.renumber(new_id));
        };
        match &mut self.body {
            Body::Struct(record) => renumber(record),
            Body::Enum(_, variants) => variants.iter_mut().for_each(|it| renumber(&mut it.record)),
        }
    }
}

impl Record {
    /// The positions of the fields that share the bit of `field`, its own included. It is empty
    /// unless the field is `shared`.
    pub fn sharing_bit_of(&self, field: &Field) -> Vec<usize> {
        let is_shared = |field: &Field| field.presence().is_some_and(|presence| presence.shared);
        if !is_shared(field) {
            return Vec::new();
        }
        let shares = |other: &Field| is_shared(other) && other.bits == field.bits;
        (0..self.fields.len()).filter(|&i| shares(&self.fields[i])).collect()
    }

    /// Whether a delta compares `field` with the baseline. A `transient` field is compared with
    /// its default, and so is one that shares its bit with a `bool`.
    pub fn has_baseline(&self, field: &Field) -> bool {
        let is_bool = |i: usize| self.fields[i].ty.is_bool();
        !field.transient && !self.sharing_bit_of(field).into_iter().any(is_bool)
    }
}

impl Field {
    /// The type that `role` applies to: an element if each has a bit, or else the whole field.
    pub fn unit(&self) -> &Type {
        match &self.ty {
            Type::Array(element, _) if self.each => element,
            Type::Tuple(_, components) if self.each => &components[0].1,
            ty => ty,
        }
    }

    /// When it is sent, if it has a presence bit.
    pub fn presence(&self) -> Option<&Presence> {
        match &self.role {
            Role::Presence(presence) => Some(presence),
            _ => None,
        }
    }

    /// Whether a changed value is sent as a delta of its own.
    pub fn is_nested(&self) -> bool {
        self.nested_delta.is_some()
    }

    /// Each baseline in [`nested_delta`](Self::nested_delta), with its type.
    pub fn new_baselines(&self) -> impl Iterator<Item = (&Type, &Value)> {
        let can_grow = |ty: &&Type| matches!(ty, Type::Option(_) | Type::List(..));
        let types = core::iter::successors(Some(&self.ty), |ty| ty.delta_contents())
            .filter(can_grow)
            .filter_map(Type::contents);
        types.zip(self.nested_delta.iter().flatten())
    }
}
