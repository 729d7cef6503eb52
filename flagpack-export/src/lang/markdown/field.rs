//! A field's row in the table of its struct or variant.

use flagpack::schema::registry::{Field, Integer, Record, Role, Type, wording};

use super::Page;
use super::text::{code, paragraphs};
use crate::print::join;

impl Page<'_> {
    pub fn field_row(&self, record: &Record, field: &Field, has_delta: bool) -> [String; 7] {
        [
            code(field.name),
            self.field_type(record, field),
            wording::size(self.registry.sizes().field(record, field)),
            field.bits.to_string(),
            self.meaning(record, field),
            if has_delta { in_delta(record, field) } else { String::new() },
            paragraphs(field.docs).join("<br>"),
        ]
    }

    /// The type as code. A code span cannot hold links, so with one derived type in it the whole
    /// span is the link, and with several the links follow it.
    fn field_type(&self, record: &Record, field: &Field) -> String {
        let ty = match (&field.role, &field.ty) {
            // A number in the flags word has no byte order of its own.
            (Role::InWord, Type::Int(integer)) => &Type::Int(Integer { big: false, ..*integer }),
            (_, ty) => ty,
        };
        let text = code(&wording::ty(self, ty, &wording::count(record, field)));
        let mut mentions = ty.mentions();
        mentions.sort_unstable();
        mentions.dedup();
        match mentions[..] {
            [] => text,
            [id] => self.link(&text, id),
            _ => {
                let links = mentions.iter().map(|&id| self.link(&self.names[id.0], id));
                format!("{text}: see {}", join(links, ", "))
            }
        }
    }

    fn meaning(&self, record: &Record, field: &Field) -> String {
        let each = if field.each { "each: " } else { "" };
        let of_bits = format!("{each}{}", wording::bit_meaning(self, field));
        let clauses = [of_bits].into_iter().chain(wording::placement(self, record, field));
        let meaning = join(clauses.filter(|clause| !clause.is_empty()), "; ");
        let sharing = record.sharing_bit_of(field).into_iter().map(|i| record.fields[i].name);
        match join(sharing.filter(|name| *name != field.name).map(code), ", ") {
            others if others.is_empty() => meaning,
            others => format!("{meaning}; the bit is also that of {others}"),
        }
    }
}

/// One of the terms that `deltas.md` explains.
fn in_delta(record: &Record, field: &Field) -> String {
    let is_masked = matches!(field.ty, Type::Masked(..) | Type::MaskedMap(..));
    let when = match field.role {
        Role::Presence(_) if field.unit().is_bool() => "as in full",
        Role::Presence(_) if record.has_baseline(field) => "if changed",
        Role::Presence(_) => "transient",
        Role::When(_) if field.is_nested() || field.relative || is_masked => "on its condition",
        _ if field.is_nested() || field.relative || is_masked => "always",
        _ => "as in full",
    };
    let ways = [
        (when, true),
        ("masked", is_masked),
        ("nested", field.is_nested()),
        ("relative", field.relative),
    ];
    join(ways.iter().filter(|(_, applies)| *applies).map(|(term, _)| term), ", ")
}
