//! The words that `layout` uses for types, keys and bits.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::text::{self, join};
use crate::schema::{
    Definition, Field, Form, Len, Patch, Reflect, Repr, Role, Shape, Size, Token, View,
};

/// `2`, `0 to 16` or `1 or more`. A bound that only some platforms can count to is left out.
pub(super) fn size(size: Size) -> String {
    match size.max.filter(|&max| u32::try_from(max).is_ok()) {
        Some(max) if max == size.min => max.to_string(),
        Some(max) => format!("{} to {max}", size.min),
        None => format!("{} or more", size.min),
    }
}

/// How a number within `form` is written.
pub(super) fn repr(repr: Repr, form: Form) -> String {
    match repr {
        Repr::Fixed(int) if form.spec.big && int.bytes > 1 => format!("{int} big-endian"),
        Repr::Fixed(int) => int.to_string(),
        Repr::Varint => "varint".into(),
    }
}

/// `what (first, second)`, or only `what` if there are no keys.
fn with_keys(what: &str, keys: impl IntoIterator<Item = Option<String>>) -> String {
    match join(keys.into_iter().flatten(), ", ") {
        keys if keys.is_empty() => what.into(),
        keys => format!("{what} ({keys})"),
    }
}

/// A type and its keys. `count` is the field's `count`, and `name` names a derived type.
pub(super) fn form(this: Form, count: &str, name: &dyn Fn(&Definition) -> String) -> String {
    let inner = |inner| form(inner, count, name);
    let sized = |what: &str, len: Option<Len>| {
        let len = len.map(|len| match len {
            Len::Prefix(prefix) => format!("len {}", repr(prefix, this)),
            Len::Nul => "len nul".into(),
            Len::Rest => "len rest".into(),
            Len::Count => format!("count {count}"),
        });
        with_keys(what, [len, this.spec.max.map(|max| format!("max {max}"))])
    };
    match this.view() {
        View::Bool => "bool".into(),
        View::Int(int, wire) if wire == Repr::Fixed(int) => repr(wire, this),
        View::Int(int, wire) => format!("{int} as {}", repr(wire, this)),
        View::Float(bytes) if this.spec.big => format!("f{} big-endian", bytes * 8),
        View::Float(bytes) => format!("f{}", bytes * 8),
        View::Scaled(bytes, scale, wire) => with_keys(
            &format!("f{} as {}", bytes * 8, repr(wire, this)),
            [
                Some(format!("scale {:?}", scale.step)),
                scale.trunc.then(|| "trunc".into()),
                scale.wrap.then(|| "wrap".into()),
            ],
        ),
        View::Text(len) => sized("string", Some(len)),
        View::Option(value) => format!("Option<{}>", inner(value)),
        View::Array(element, len) => format!("[{}; {len}]", inner(element)),
        View::Tuple(tuple) => {
            let members = tuple.members.iter().map(|member| inner(this.with(member.1)));
            format!("{}({})", tuple.name.unwrap_or(""), join(members, ", "))
        }
        View::Boxed(edge) => inner(this.with(edge())),
        View::List(edge, len) => sized(&format!("[{}]", inner(this.element(edge()))), Some(len)),
        View::Derived(definition, prefix) => sized(&name(definition), prefix.map(Len::Prefix)),
        View::Opaque(_, prefix) => sized("hand-written", prefix.map(Len::Prefix)),
    }
}

/// What a field's bit, or its bits together, say.
pub(super) fn meaning(field: &Field) -> String {
    let set = if field.inverted { "clear" } else { "set" };
    let shape = field.units().0.shape;
    let presence = match &field.role {
        Role::Presence(presence) => presence,
        Role::Narrow(int) => {
            return format!("{set} if it does not fit in {}", repr(Repr::Fixed(*int), field.form));
        }
        Role::InWord if shape.is_level() => return "holds its tag".into(),
        Role::InWord | Role::Always => return "holds its value".into(),
    };
    let default = || constant(presence.default);
    let (any, rest) = match shape {
        Shape::Array(..) => ("any is ", "all are"),
        _ => ("", "it is"),
    };
    let condition = match presence.predicate {
        _ if shape.is_bool() => "true".into(),
        _ if shape.is_switch() => "Some".into(),
        Some(test) => {
            let member: String = test.path.iter().flat_map(|name| [".", name]).collect();
            let test = format!("{member} {} {}", test.op.symbol(), constant(test.constant));
            format!("{any}{}, else {rest} {}", test.trim_start(), default())
        }
        None => format!("{any}not {}", default()),
    };
    let keys = [presence.lossy.then(|| "lossy".into()), presence.shared.then(|| "shared".into())];
    with_keys(&format!("{set} if {condition}"), keys)
}

/// How a field is treated in a delta, where that is not the usual way.
pub(super) fn in_delta(field: &Field) -> String {
    let nested = fresh_defaults(field).map(|defaults| {
        with_keys(
            "delta",
            defaults.into_iter().map(|new| Some(format!("new from {}", constant(new)))),
        )
    });
    join([field.transient.then(|| "transient".into()), nested].iter().flatten(), ", ")
}

/// With `delta`, the baselines of new contents of each list or `Option`, from the outside in.
pub(super) fn fresh_defaults(field: &Field) -> Option<Vec<Reflect>> {
    let Patch::Nested(fresh) = field.patch else { return None };
    Some(core::iter::successors(fresh, |link| link.inner).map(|link| link.default).collect())
}

/// The parts of a constant, in wire order.
fn constant(reflect: Reflect) -> String {
    let mut parts = Vec::new();
    reflect(&mut |token| match token {
        Token::Heap(_) => {}
        Token::Len(0) => parts.push("[]".into()),
        Token::Text(text) => parts.push(format!("{text:?}")),
        Token::Bytes(bytes) => parts.extend(bytes.iter().map(|byte| format!("{byte:#04x}"))),
        token => parts.push(text::token(token)),
    });
    let runs = parts.chunk_by(|a, b| a == b).map(|run| match run.len() {
        ..=4 => run.join(", "),
        len => format!("{} {len} times", run[0]),
    });
    if parts.len() == 1 { join(runs, "") } else { format!("({})", join(runs, ", ")) }
}
