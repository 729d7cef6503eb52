//! The schema file: what a program's types stand for on the wire, as data that outlives the
//! program.
//!
//! The registry is free to change with flagpack, so the file has types of its own. Users commit
//! these files. Each name that serde writes is therefore fixed, and a new key needs a new `VERSION`
//! in `json.rs`. `docs/versioning.md` describes the format.

pub mod constant;
mod describe;
mod integer;
mod json;
mod types;
mod validate;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::constant::Constant;
pub use self::integer::{Coding, Domain, Integer, Width};
pub use self::types::{End, Length, Scaled, Type};

/// The file leaves out a key that has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    format: String,
    version: u64,
    name: String,
    pub roots: Vec<Root>,
    /// In the order of their names, so that moving a declaration changes nothing.
    pub types: Vec<Definition>,
}

/// A type that was added to the export.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Root {
    #[serde(rename = "type")]
    pub name: String,
    /// The `Default` that a `Sender` starts from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Option<Constant>,
    /// The key of a `Replicator`, as its packets hold it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replica: Option<Type>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delta: bool,
    /// In hexadecimal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Option<String>,
    pub body: Body,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Struct(Record),
    Enum(Enum),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enum {
    /// One that comes before the tag.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    pub tag: Integer,
    pub variants: Vec<Variant>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub name: String,
    /// The `other` variant has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Option<i128>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub record: Record,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    #[serde(default, skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    /// Whether a reader skips the bytes that are left in the size, be it this one or the enum's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skips_rest: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub word: Option<Word>,
    pub fields: Vec<Field>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    #[serde(rename = "as")]
    pub coding: Coding,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counts_all: bool,
    /// How many fields come before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: usize,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Word {
    #[serde(rename = "as")]
    pub coding: Coding,
    /// How many fields come before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extend: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub always: Vec<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extensible: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bits: Vec<u8>,
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: Role,
    /// Whether each element has a bit. `role` is then about an element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inverted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub context: Option<Subject>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub align: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub transient: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub relative: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delta: bool,
    /// The value of each flag, for each `bitflags!` type in `ty`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bitflags: Vec<BTreeMap<String, Constant>>,
}

/// When a value is sent, and what its bits mean.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Role {
    #[default]
    Always,
    /// The bit is the value of a `bool`.
    IsTrue,
    /// The bit stands for the 0 or 1 of an `Option`.
    IsSome,
    IsPresent(Presence),
    Narrow(Coding),
    InWord,
    When {
        terms: Vec<Term>,
        /// An `Option` has none, and sends no 0 or 1.
        #[serde(default, skip_serializing_if = "is_default")]
        default: Option<Constant>,
    },
    /// The first field of an `other` variant.
    Tag,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Presence {
    pub default: Constant,
    #[serde(default, skip_serializing_if = "is_default")]
    pub present_if: Option<Predicate>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lossy: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Predicate {
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Vec<String>,
    pub test: Test,
    pub constant: Constant,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub subject: Subject,
    pub test: Test,
    pub constant: i128,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Context,
    Field(String),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Test {
    #[serde(rename = "==")]
    Eq,
    #[serde(rename = "!=")]
    Ne,
    #[serde(rename = "<")]
    Lt,
    #[serde(rename = "<=")]
    Le,
    #[serde(rename = ">")]
    Gt,
    #[serde(rename = ">=")]
    Ge,
    #[serde(rename = "&")]
    AnyBit,
}

impl Schema {
    pub fn find(&self, name: &str) -> Option<&Definition> {
        let index = self.types.binary_search_by_key(&name, |it| &it.name).ok()?;
        Some(&self.types[index])
    }

    /// A type that a root or a field names.
    pub fn named(&self, name: &str) -> &Definition {
        self.find(name).expect("a schema is validated before it is used")
    }

    /// The enum that `ty` is, if it is one.
    pub fn enum_of(&self, ty: &Type) -> Option<&Enum> {
        let Type::Named { name, .. } = ty else { return None };
        match &self.named(name).body {
            Body::Enum(it) => Some(it),
            Body::Struct(_) => None,
        }
    }
}

impl Definition {
    /// The record of a struct or of each variant, with its name in a report.
    pub fn records(&self) -> Vec<(String, &Record)> {
        match &self.body {
            Body::Struct(record) => vec![(self.name.clone(), record)],
            Body::Enum(Enum { variants, .. }) => variants
                .iter()
                .map(|it| (format!("{}.{}", self.name, it.name), &it.record))
                .collect(),
        }
    }
}

impl Enum {
    /// The variant that has `tag`, or for `None` the `other` variant.
    pub fn variant(&self, tag: Option<i128>) -> Option<&Variant> {
        self.variants.iter().find(|it| it.tag == tag)
    }
}

impl Variant {
    /// Whether nothing follows its tag.
    pub fn is_empty(&self) -> bool {
        self.record.size.is_none() && self.has_no_contents()
    }

    /// Whether nothing follows its tag but perhaps a size.
    pub fn has_no_contents(&self) -> bool {
        let Record { word, fields, .. } = &self.record;
        self.magic.is_none() && word.is_none() && fields.iter().all(|it| it.role == Role::Tag)
    }
}

impl Record {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|it| it.name == name)
    }
}

impl Field {
    /// The type that `role` is about.
    pub fn unit(&self) -> &Type {
        match &self.ty {
            Type::Array { of, .. } if self.each => of,
            Type::Tuple { members, .. } if self.each => members.first().unwrap_or(&self.ty),
            ty => ty,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Field(name) = self { name } else { "context" })
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.subject, self.test, self.constant)
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.iter().try_for_each(|member| write!(f, ".{member}"))?;
        let space = if self.path.is_empty() { "" } else { " " };
        write!(f, "{space}{} {}", self.test, self.constant)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.coding, if self.counts_all { " of the whole type" } else { "" })
    }
}
