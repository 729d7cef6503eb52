//! A field, and the keys that have been chosen for it.

use super::types::{Int, Type};

/// Keys in the order chosen: the attribute, the name, and the value, which is empty if it has none.
#[derive(Default)]
pub struct Keys(pub Vec<(&'static str, &'static str, String)>);

impl Keys {
    pub fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|key| key.1 == name).map(|key| &key.2[..])
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.has(name))
    }

    /// The attributes as source code, each followed by a space.
    pub fn spell(&self) -> String {
        let mut source = String::new();
        for attribute in ["flagpack", "flag", "wire"] {
            let keys = self.0.iter().filter(|key| key.0 == attribute);
            let keys: Vec<_> = keys
                .map(|(_, name, value)| match &value[..] {
                    "" => name.to_string(),
                    _ => format!("{name} = {value}"),
                })
                .collect();
            if !keys.is_empty() {
                source += &format!("#[{attribute}({})] ", keys.join(", "));
            }
        }
        source
    }
}

pub struct Field {
    pub ty: Type,
    pub keys: Keys,
    /// How many bits of the word it takes. The record numbers them.
    pub bit_count: usize,
    /// Whether those bits hold the value itself.
    pub is_in_word: bool,
    /// The index of the first field with the same `shared` bit.
    pub shares_with: Option<usize>,
    /// The integer that sets the range of its `as`.
    pub width: Option<Int>,
    pub step: Option<f64>,
    /// The indices of the fields in its `count`.
    pub factors: Vec<usize>,
    /// Whether a later field's `count`, `when` or `context` names it.
    pub is_operand: bool,
    /// The source code of its `when`.
    pub condition: Option<String>,
    /// Whether its `when` names `context`.
    pub reads_context: bool,
    /// The source code of the number that its `context` sets.
    pub context: Option<String>,
    /// Whether it is an `Option` that is sent if any byte remains.
    pub is_trailing: bool,
    /// What an absent leaf decodes as, if that is not its `Default`.
    pub absent: Option<String>,
    /// A statement that makes the leaf `v` either present or the default.
    pub make_lossless: Option<String>,
    /// Whether it is a plain integer that is 1, not 0, in its record's `Default`.
    pub starts_at_one: bool,
}

impl Field {
    pub fn new(ty: Type) -> Self {
        Self {
            ty,
            keys: Keys::default(),
            bit_count: 0,
            is_in_word: false,
            shares_with: None,
            width: None,
            step: None,
            factors: Vec::new(),
            is_operand: false,
            condition: None,
            reads_context: false,
            context: None,
            is_trailing: false,
            absent: None,
            make_lossless: None,
            starts_at_one: false,
        }
    }

    pub fn all_innermost(&self, test: impl Fn(&Type) -> bool) -> bool {
        self.ty.innermost().into_iter().all(test)
    }

    pub fn all_outermost(&self, test: impl Fn(&Type) -> bool) -> bool {
        self.ty.outermost().into_iter().all(test)
    }

    /// Whether the width of `as` has more steps than its float can tell apart.
    pub fn is_finer_than_float(&self) -> bool {
        let is_double = self.all_innermost(|ty| matches!(ty, Type::Float(64)));
        let mantissa = if is_double { f64::MANTISSA_DIGITS } else { f32::MANTISSA_DIGITS };
        self.width.is_some_and(|width| width.bits >= mantissa)
    }

    /// Whether its `as` is one integer of a fixed width.
    pub fn has_fixed_width(&self) -> bool {
        self.width.is_some_and(|width| self.keys.value("as") == Some(&width.to_string()))
    }

    /// The number in its `len = 32`.
    pub fn padded_len(&self) -> Option<&str> {
        self.keys.value("len").filter(|len| len.parse::<usize>().is_ok())
    }

    /// Whether it needs a `context` from around its record.
    pub fn needs_context(&self) -> bool {
        self.reads_context || self.ty.reads_context() && self.context.is_none()
    }

    /// Whether it can add no bytes to its record.
    pub fn may_be_empty(&self) -> bool {
        let is_rest = self.keys.value("len") == Some("rest");
        self.ty.may_be_empty() || is_rest || self.keys.has_any(&["skip", "count", "when"])
    }
}
