//! Rules about keys that name another field: `count`, `when` and `context`. A decoder must know
//! that field's value by then, in a delta too.

use crate::attr::CONTEXT;
use crate::errors::Errors;
use crate::model::{Field, Record};

pub fn field(record: &Record<'_>, field: &Field<'_>, errors: &mut Errors) {
    for key in field.wire.count.iter() {
        for name in &key.value {
            let problem = match record.field(name) {
                None => Some("is not a field; name an earlier integer"),
                Some(factor) if factor.flag.bit.is_some() => Some(
                    "has a bit; a factor must be an integer that is always sent, or lives in the \
                     word",
                ),
                Some(factor) => unknown_yet(record, factor, field),
            };
            if let Some(problem) = problem {
                errors.at(key.value_span, format!("`{name}` {problem}"));
            }
        }
    }
    for (name, span) in field.names() {
        let problem = match (record.field(name), name == CONTEXT) {
            (None, true) => None,
            (None, false) => Some("is not a field; name an earlier one, or `context`"),
            (Some(_), true) => {
                Some("could mean the context or the field of that name; rename the field")
            }
            (Some(subject), false) => unknown_yet(record, subject, field),
        };
        if let Some(problem) = problem {
            errors.at(span, format!("`{name}` {problem}"));
        }
    }
    for key in field.flag.when.iter() {
        let constants = key.value.iter().filter(|term| term.constant.number.is_none());
        if let Some(other) =
            constants.filter_map(|term| record.field(&term.constant.tokens.to_string())).next()
        {
            errors.at(
                key.value_span,
                format!("`{}` is a field; a condition compares with a constant", other.name),
            );
        }
    }
}

/// Why a decoder that comes to `user` would not know the value of `named`, if it would not.
fn unknown_yet(record: &Record<'_>, named: &Field<'_>, user: &Field<'_>) -> Option<&'static str> {
    if named.id == user.id {
        Some("is this field; name another")
    } else if named.wire.skip.is_some() {
        Some("is not on the wire; remove its `skip`")
    } else if named.flag.when.is_some() {
        Some("has a `when`, so it is not always sent; name a field that is")
    } else if named.is_in_word() {
        (record.word_position() > record.index_of(user)).then_some(
            "lives in a word that is not read yet; name an earlier field in `flags_after`",
        )
    } else {
        (named.id > user.id).then_some("is not read yet; move it before this field")
    }
}
