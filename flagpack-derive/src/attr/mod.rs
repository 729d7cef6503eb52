//! The three attributes and their keys. Whether keys go together is for `check` to say.

mod condition;
mod entry;
mod predicate;
mod repr;
mod value;

use proc_macro2::{Span, TokenStream};
use syn::spanned::Spanned;
use syn::{Attribute, LitByteStr, Path, Type};

pub use self::condition::{CONTEXT, Term};
pub use self::entry::Key;
use self::entry::entries;
pub use self::predicate::{Constant, Predicate, Syntax};
pub use self::repr::{Repr, Width};
pub use self::value::{Bit, Len, ScaleValue};
use crate::errors::Errors;

/// Declares the keys of one attribute: for each, its name, its field, and if it takes a value,
/// the value's type, an example for error messages, its parser, and any value that it has alone.
macro_rules! keys {
    (
        $(#[$doc:meta])*
        $keys:ident, $attribute:literal {
            $(
                $name:literal $field:ident
                $(: $ty:ty = $example:literal, $parse:expr $(, or $alone:expr)?)?;
            )*
        }
    ) => {
        $(#[$doc])*
        #[derive(Default)]
        pub struct $keys {
            /// Whether a key was malformed. It is then missing here, so the checks must not
            /// complain of its absence as well.
            pub broken: bool,
            $(pub $field: Option<Key<$($ty)?>>,)*
        }

        impl $keys {
            const NAMES: &[&str] = &[$($name),*];

            pub fn parse(attrs: &[Attribute], errors: &mut Errors) -> Self {
                let (mut keys, before) = (Self::default(), errors.count());
                for entry in entries(attrs, $attribute, errors) {
                    let result = match entry.name.as_str() {
                        $($name => keys!(@value entry $($example, $parse $(, $alone)?)?)
                            .and_then(|key| entry.store(key, &mut keys.$field)),)*
                        _ => Err(entry.unknown(unknown_hint(&entry.name, $attribute, Self::NAMES))),
                    };
                    result.unwrap_or_else(|error| errors.push(error));
                }
                Self { broken: errors.count() > before, ..keys }
            }

            /// The name and the span of each key that the user wrote.
            pub fn given(&self) -> impl Iterator<Item = (&'static str, Span)> + use<> {
                [$(self.$field.as_ref().map(|key| ($name, key.span))),*].into_iter().flatten()
            }
        }
    };
    (@value $entry:ident) => { $entry.switch() };
    (@value $entry:ident $example:literal, $parse:expr) => { $entry.value($example, $parse) };
    (@value $entry:ident $example:literal, $parse:expr, $alone:expr) => {
        $entry.value_or($example, $parse, $alone)
    };
}

keys! {
    /// `#[flag(...)]`: a field's place in the word.
    FlagKeys, "flag" {
        "bit" bit: Bit = "5", value::bit, or Bit::next;
        "bits" bits: Vec<Bit> = "5..=10", value::bits;
        "present_if" present_if: Predicate = "\"> 0\"", Predicate::parse;
        "default" default: Constant = "-1", Constant::parse;
        "lossy" lossy;
        "when" when: Vec<Term> = "\"qos > 0\"", condition::parse;
        "shared" shared;
        "inverted" inverted;
        "narrow" narrow: Width = "u8", repr::fixed;
        "transient" transient;
        "delta" delta;
        "relative" relative;
    }
}

keys! {
    /// `#[wire(...)]`: how a value is written.
    WireKeys, "wire" {
        "as" repr: Repr = "u24", repr::repr;
        "scale" scale: ScaleValue = "0.125", value::step;
        "round" trunc: bool = "trunc", value::is_trunc;
        "wrap" wrap;
        "offset" offset: Constant = "-40", value::offset;
        "clamp" clamp;
        "smallest_three" smallest_three: u8 = "10", value::rotation_bits;
        "endian" big: bool = "big", value::is_big;
        "len" len: Len = "u16", value::len;
        "count" count: Vec<String> = "\"width * height\"", value::factors;
        "until" until: Vec<u8> = "b\"\\xff\"", value::until;
        "max" max: TokenStream = "64", value::max;
        "mask" mask: Width = "u32", repr::mask;
        "none" none: TokenStream = "-1", value::none;
        "align" align: usize = "4", value::align;
        "context" context: String = "version", value::field;
        "via" via: Type = "u32", value::target;
        "with" with: Type = "MyCodec", value::codec;
        "skip" skip;
    }
}

keys! {
    /// `#[flagpack(...)]`: a struct, an enum or a variant.
    TypeKeys, "flagpack" {
        "flags" flags: Width = "u32", repr::word;
        "flags_after" flags_after: String = "id", value::field;
        "extend" extend: Vec<Bit> = "[0]", value::bits;
        "always" always: Vec<Bit> = "[7]", value::bits;
        "endian" big: bool = "big", value::is_big;
        "magic" magic: LitByteStr = "b\"MAP1\"", value::magic;
        "tag" tag: Repr = "u8", repr::repr;
        "other" other;
        "size" size: Repr = "u16", repr::size;
        "size_after" size_after: String = "id", value::field;
        "size_counts" size_counts_all: bool = "all", value::counts_all;
        "extensible" extensible;
        "delta" delta;
        "transparent" transparent;
        "via" via: Type = "u32", value::target;
        "crate" krate: Path = "my_flagpack", value::krate;
    }
}

fn unknown_hint(name: &str, attribute: &str, names: &[&str]) -> String {
    let homes =
        [("flag", FlagKeys::NAMES), ("wire", WireKeys::NAMES), ("flagpack", TypeKeys::NAMES)];
    match homes.iter().find(|(_, names)| names.contains(&name)) {
        Some((home, _)) => format!("it belongs in `#[{home}(...)]`"),
        None => format!("`#[{attribute}]` takes `{}`", names.join("`, `")),
    }
}

/// Refuses the attributes in `names`, which have no meaning where `attrs` are.
pub fn refuse(attrs: &[Attribute], names: &[&str], hint: &str, errors: &mut Errors) {
    for attr in attrs {
        if let Some(name) = names.iter().find(|name| attr.path().is_ident(name)) {
            errors.at(attr.path().span(), format!("`#[{name}]` has no meaning here; {hint}"));
        }
    }
}
