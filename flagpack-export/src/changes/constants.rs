//! Defaults. One is never sent, so the reader's must be what it would have made of the writer's.

use serde_json::json;

use super::crossing::Crossing;
use super::pairing::Paired;
use super::report::Effect;
use crate::print::join;
use crate::schema::{Body, Constant, Domain, Field, Record, Role, Type, constant};

/// A constant and its type.
type Typed<'a> = (&'a Type, &'a Constant);

/// The innermost parts at which two constants differ.
struct Difference {
    /// The way to them, such as `.at.x`.
    path: String,
    written: String,
    read: String,
}

impl Difference {
    fn new(written: &Constant, read: &Constant) -> Self {
        Self { path: String::new(), written: text(written), read: text(read) }
    }
}

fn text(constant: &Constant) -> String {
    match (constant, &constant["float"], &constant["each"]) {
        (Constant::Array(parts), ..) => format!("[{}]", join(parts.iter().map(text), ", ")),
        (_, Constant::String(float), _) => float.clone(),
        (_, _, Constant::Null) => constant.to_string(),
        (_, _, element) => format!("all {}", text(element)),
    }
}

impl Crossing<'_> {
    pub fn constant(&mut self, place: &str, what: &str, written: Typed<'_>, read: Typed<'_>) {
        if let Some(Difference { path, written, read }) = self.difference(written, read) {
            let what =
                if path.is_empty() { what.to_owned() } else { format!("`{path}` of {what}") };
            self.changed(place, &what, written, read, Effect::Misread);
        }
    }

    pub fn is_same_constant(&self, written: Typed<'_>, read: Typed<'_>) -> bool {
        self.difference(written, read).is_none()
    }

    /// What the reader's `field` decodes as if its bits are clear and it finds no bytes.
    pub fn absent_value(&self, field: &Field) -> Option<Constant> {
        let unit = match (&field.role, &field.ty) {
            (Role::IsTrue, _) => json!(false),
            (Role::IsPresent(presence), _) => presence.default.clone(),
            (Role::When { default: Some(default), .. }, _) => default.clone(),
            (Role::Always, ty) if !ty.may_be_cut_off() => return None,
            (Role::Always, Type::Text(_)) => json!(""),
            (Role::IsSome | Role::When { .. } | Role::Always, _) => json!([]),
            (Role::InWord, Type::Int(it))
                if it.range().contains(&it.offset)
                    && matches!(it.only, None | Some(Domain::AtMost(_))) =>
            {
                constant::integer(it.offset)
            }
            (Role::InWord, Type::Scaled(it)) if it.steps.only.is_none() => {
                constant::float(it.offset.as_deref().unwrap_or("0.0"), 0)
            }
            (Role::InWord, ty) => {
                let first =
                    self.reader.enum_of(ty).filter(|it| it.size.is_none())?.variant(Some(0));
                first.filter(|it| it.is_empty()).map(|_| constant::variant(0, Vec::new()))?
            }
            (Role::Narrow(_) | Role::Tag, _) => return None,
        };
        Some(match &field.ty {
            Type::Array { .. } if field.each => constant::each(unit),
            Type::Tuple { members, .. } if field.each => vec![unit; members.len()].into(),
            _ => unit,
        })
    }

    fn difference(&self, (written, a): Typed<'_>, (read, b): Typed<'_>) -> Option<Difference> {
        let parts = a.as_array().zip(b.as_array());
        let alike = parts.filter(|(a, b)| a.len() == b.len()).map(|(a, b)| a.iter().zip(b));
        match (written, read, alike) {
            (Type::Masked { of: x, .. }, Type::Masked { of: y, .. }, _) => {
                self.difference((x, a), (y, b))
            }
            (Type::Array { of: x, .. }, Type::Array { of: y, .. }, _)
                if a.get("each").and(b.get("each")).is_some() =>
            {
                self.difference((x, &a["each"]), (y, &b["each"]))
            }
            (Type::Array { of: x, .. }, Type::Array { of: y, .. }, Some(mut parts))
            | (Type::List { of: x, .. }, Type::List { of: y, .. }, Some(mut parts))
            | (Type::Option { of: x, .. }, Type::Option { of: y, .. }, Some(mut parts))
            | (
                Type::Map { key: x, value: None, .. },
                Type::Map { key: y, value: None, .. },
                Some(mut parts),
            ) => parts.find_map(|(a, b)| self.difference((x, a), (y, b))),
            (
                Type::Map { key: x, value: Some(v), .. },
                Type::Map { key: y, value: Some(w), .. },
                Some(mut entries),
            ) => entries.find_map(|(a, b)| {
                self.difference((x, &a[0]), (y, &b[0]))
                    .or_else(|| self.difference((v, &a[1]), (w, &b[1])))
            }),
            (Type::Tuple { members: x, .. }, Type::Tuple { members: y, .. }, Some(parts)) => parts
                .zip(x.iter().zip(y))
                .find_map(|((a, b), (x, y))| self.difference((x, a), (y, b))),
            (Type::Named { name: x, .. }, Type::Named { name: y, .. }, _) => {
                match (&self.writer.named(x).body, &self.reader.named(y).body) {
                    (Body::Struct(x), Body::Struct(y)) => self.in_record((x, a), (y, b)),
                    (Body::Enum(x), Body::Enum(y)) if a["tag"] == b["tag"] => {
                        let tag = constant::number(a);
                        match [x, y]
                            .map(|it| tag.and_then(|_| it.variant(tag).or(it.variant(None))))
                        {
                            [Some(x), Some(y)] => {
                                self.in_record((&x.record, &a["parts"]), (&y.record, &b["parts"]))
                            }
                            _ => (a != b).then(|| Difference::new(a, b)),
                        }
                    }
                    _ => Some(Difference::new(a, b)),
                }
            }
            _ => (a != b).then(|| Difference::new(a, b)),
        }
    }

    /// A field that only the writer has is dropped, and one that only the reader has must be
    /// absent.
    fn in_record(
        &self,
        (written, a): (&Record, &Constant),
        (read, b): (&Record, &Constant),
    ) -> Option<Difference> {
        let fits = |record: &Record, parts: &Constant| {
            parts.as_array().is_some_and(|it| it.len() == record.fields.len())
        };
        if !fits(written, a) || !fits(read, b) {
            return (a != b).then(|| Difference::new(a, b));
        }
        let records = Paired::new(written, read);
        read.fields.iter().enumerate().find_map(|(index, field)| {
            let (name, inner) = match records.to_written[index] {
                Some(at) => {
                    let other = &written.fields[at];
                    (
                        self.newer(&other.name, &field.name),
                        self.difference((&other.ty, &a[at]), (&field.ty, &b[index]))?,
                    )
                }
                None => {
                    // A field that cannot be absent is a break of its own.
                    let absent = self.absent_value(field).filter(|it| *it != b[index])?;
                    let written = format!("absent, which reads as {}", text(&absent));
                    (
                        &field.name,
                        Difference { path: String::new(), written, read: text(&b[index]) },
                    )
                }
            };
            Some(Difference { path: format!(".{name}{}", inner.path), ..inner })
        })
    }
}
