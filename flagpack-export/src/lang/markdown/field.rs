//! The words for a field: its type, what its bits mean, and its part in a delta.

use flagpack::schema::{Field, Form, Len, Presence, Record, Repr, Role, Shape, Size, View};

use super::Page;
use super::text::{code, paragraphs};
use crate::lower::{group, has_baseline, is_nested, is_optional};
use crate::plan::{Expr, Kind, Member, New, Ty};
use crate::print::join;

/// `2`, `0 to 16` or `1 or more`.
pub fn bytes(size: Size) -> String {
    match size.max {
        Some(max) if max == size.min => max.to_string(),
        Some(max) => format!("{} to {max}", size.min),
        None => format!("{} or more", size.min),
    }
}

/// `4`, `0-3` or `9, 19`.
pub fn ranges(bits: &[u8]) -> String {
    let runs = bits.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    join(runs, ", ")
}

fn wire(repr: Repr, big: bool, signed: bool) -> String {
    match repr {
        Repr::Fixed(int) if big && int.bytes > 1 => format!("big-endian {int}"),
        Repr::Fixed(int) => int.to_string(),
        Repr::Varint if signed => "zigzag varint".to_owned(),
        Repr::Varint => "varint".to_owned(),
    }
}

/// How a word or a tag is written.
pub fn number(form: Form) -> String {
    let View::Int(int, repr) = form.view() else { unreachable!("it is an integer") };
    wire(repr, form.spec.big, int.signed)
}

/// How the length of a string, a list or a framed type is known.
fn length(form: Form, len: Len, count: &str) -> String {
    let how = match len {
        Len::Prefix(repr) => format!("{} length", wire(repr, form.spec.big, false)),
        Len::Nul => "ended by a zero".to_owned(),
        Len::Rest => "to the end".to_owned(),
        Len::Count => format!("length is {}", code(count)),
    };
    let max = form.spec.max.map(|max| format!("at most {max}"));
    format!("({})", join([how].into_iter().chain(max), ", "))
}

impl Page<'_> {
    pub fn field_row(
        &self,
        record: &Record,
        field: &Field,
        member: &Member,
        has_delta: bool,
    ) -> [String; 7] {
        let count = join(field.count.iter().map(|&i| record.fields[i].name), " * ");
        // What is in the word has no byte order of its own.
        let in_word = matches!(field.role, Role::InWord);
        let form = if in_word { Form::plain(field.form.shape) } else { field.form };
        [
            code(field.name),
            self.form(form, &member.ty, &count),
            bytes(field.size()),
            ranges(field.bits),
            self.meaning(record, field, member),
            if has_delta { in_delta(record, field) } else { String::new() },
            paragraphs(field.docs).join("<br>"),
        ]
    }

    fn form(&self, form: Form, ty: &Ty, count: &str) -> String {
        let (big, inner) = (form.spec.big, |inner| self.form(inner, ty.inner(), count));
        let member = |ty: &Ty, i: usize| &self.plan.types[ty.id()].cases[0].members[i].ty;
        match form.view() {
            View::Bool => "bool".to_owned(),
            View::Int(int, repr) if repr == Repr::Fixed(int) => number(form),
            View::Int(int, _) => format!("{int} as {}", number(form)),
            View::Float(bytes) => format!("{}f{}", if big { "big-endian " } else { "" }, bytes * 8),
            View::Scaled(bytes, scale, repr) => format!(
                "f{} as {} steps of {}{}{}",
                bytes * 8,
                wire(repr, big, true),
                scale.step,
                if scale.trunc { ", truncated" } else { "" },
                if scale.wrap { ", wrapping" } else { "" },
            ),
            View::Text(len) => format!("string {}", length(form, len, count)),
            View::Option(contents) if is_optional(contents.shape) => {
                format!("optional {}", self.form(contents, member(ty.inner(), 0), count))
            }
            View::Option(contents) => format!("optional {}", inner(contents)),
            View::Array(element, len) => format!("{len} × {}", inner(element)),
            View::Tuple(tuple) => {
                let members = tuple.members.iter().enumerate();
                let members = members.map(|(i, m)| self.form(form.with(m.1), member(ty, i), count));
                format!("{}({})", tuple.name.unwrap_or(""), join(members, ", "))
            }
            View::Boxed(edge) => inner(form.with(edge())),
            View::List(_, len) if *ty == Ty::Bytes => format!("bytes {}", length(form, len, count)),
            View::List(edge, len) => {
                format!("list {} of {}", length(form, len, count), inner(form.element(edge())))
            }
            View::Derived(_, None) => self.link(ty.id()),
            View::Derived(_, Some(prefix)) => {
                format!("{} {}", self.link(ty.id()), length(form, Len::Prefix(prefix), count))
            }
            View::Opaque(..) => unreachable!("refused when it was declared"),
        }
    }

    fn meaning(&self, record: &Record, field: &Field, member: &Member) -> String {
        let each = if field.each { "each: " } else { "" };
        let set = if field.inverted { "clear" } else { "set" };
        match &field.role {
            Role::Always => String::new(),
            Role::InWord if matches!(field.form.shape, Shape::Derived(_)) => {
                "the bits are its tag".to_owned()
            }
            Role::InWord => "the bits are its value".to_owned(),
            Role::Narrow(int) => {
                let narrow = wire(Repr::Fixed(*int), field.form.spec.big, false);
                format!("{each}{set} if it does not fit in {narrow}; otherwise sent as that")
            }
            Role::Presence(presence) => {
                let mut parts =
                    vec![format!("{each}{set} if {}", self.test(field, presence, member))];
                let others = group(record, field).into_iter().map(|i| record.fields[i].name);
                let others = join(others.filter(|name| *name != field.name).map(code), ", ");
                parts.extend(presence.lossy.then(|| "lossy".to_owned()));
                parts.extend((!others.is_empty()).then(|| format!("shared with {others}")));
                parts.join("; ")
            }
        }
    }

    /// When a value is present, and what it is otherwise.
    fn test(&self, field: &Field, presence: &Presence, member: &Member) -> String {
        let shape = field.units().0.shape;
        let mut default: &Expr = member.absent.as_ref().expect("it has a presence bit");
        while let Kind::New(New::Fill { element, .. }) = &default.kind {
            default = element;
        }
        let default = code(&self.constant(default));
        let (any, all) = match shape {
            Shape::Array(..) => ("any is ", "all "),
            _ => ("", ""),
        };
        match (presence.predicate, &member.threshold) {
            _ if shape.is_bool() => "true".to_owned(),
            _ if shape.is_switch() => "present".to_owned(),
            (Some(predicate), Some(threshold)) => {
                let path: String = predicate.path.iter().flat_map(|name| [".", name]).collect();
                let test = format!("{path} {} {}", predicate.op.symbol(), self.constant(threshold));
                format!("{any}{}; otherwise {all}{default}", code(test.trim_start()))
            }
            _ => format!("{any}not {default}"),
        }
    }
}

fn in_delta(record: &Record, field: &Field) -> String {
    let when = match field.role {
        Role::Presence(_) if field.units().0.shape.is_bool() => "as in full",
        Role::Presence(_) if has_baseline(record, field) => "if changed",
        Role::Presence(_) => "transient",
        _ if is_nested(field) => "always",
        _ => "as in full",
    };
    format!("{when}{}", if is_nested(field) { ", nested" } else { "" })
}
