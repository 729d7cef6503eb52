//! The keys of a field that both sides have.

use super::conditions::condition_text;
use super::crossing::{Crossing, Scope, or_none};
use super::pairing::Paired;
use super::report::Effect;
use super::word::{BitUse, BitUses, bits_text};
use crate::schema::{Body, Field, Predicate, Presence, Role, Term, Type};

fn role_text(role: &Role) -> String {
    match role {
        Role::Always => "always sent".to_owned(),
        Role::IsTrue => "a `bool` in the word".to_owned(),
        Role::IsSome => "sent if `Some`".to_owned(),
        Role::IsPresent(_) => "sent if present".to_owned(),
        Role::Narrow(small) => format!("narrowed to {small}"),
        Role::InWord => "held in the word".to_owned(),
        Role::When { default: Some(_), .. } => "sent on a condition".to_owned(),
        Role::When { default: None, .. } => "`Some` on a condition".to_owned(),
        Role::Tag => "the tag".to_owned(),
    }
}

/// A field with no bit has a condition, which may be empty.
fn terms(role: &Role) -> &[Term] {
    if let Role::When { terms, .. } = role { terms } else { &[] }
}

/// Whether a field with the bit of `field` has a `present_if`. It then matters, to a baseline,
/// whether `field` is present, so the reader must see all of it.
fn shares_with_predicate(field: &Field, records: &Paired<'_>) -> bool {
    records.read.fields.iter().any(|other| {
        let has_predicate = matches!(&other.role, Role::IsPresent(it) if it.present_if.is_some());
        has_predicate && other.bits == field.bits && other.name != field.name
    })
}

impl<'a> Crossing<'a> {
    pub fn field(
        &mut self,
        place: &str,
        fields: (&'a Field, &'a Field),
        records: &Paired<'a>,
        is_delta: bool,
        outer: &Scope,
    ) {
        let (written, read) = fields;
        self.renamed(place, &written.name, &read.name);
        self.bits(place, fields, records);
        self.key(place, "inverted", written.inverted, read.inverted, Effect::Misread);
        self.compare_optional(place, "`align`", written.align, read.align, Effect::Misread);
        self.count(place, fields, records);
        self.bitflags(place, fields);
        for (key, is_written, is_read) in [
            ("transient", written.transient, read.transient),
            ("relative", written.relative, read.relative),
            ("delta", written.delta, read.delta),
        ] {
            self.key(place, key, is_written, is_read, Effect::Misread.when(is_delta));
        }
        self.context(place, fields, records, outer);

        let scope = Scope {
            is_last: outer.is_last,
            in_baseline: outer.in_baseline,
            is_exact: outer.is_exact || outer.in_baseline && shares_with_predicate(read, records),
            is_nested_delta: is_delta && written.delta,
            in_word: written.role == Role::InWord,
            needs_same_width: is_delta && written.relative
                || matches!(written.role, Role::Narrow(_)),
            context: self.context_inside(fields, records, &outer.context),
        };
        match (&written.role, &read.role) {
            (Role::Always, Role::When { default: Some(_), .. })
            | (Role::When { default: Some(_), .. }, Role::Always) => {}
            (a, b) => self.role(place, (written.unit(), a), (read.unit(), b), &scope),
        }
        let (a, b) = (terms(&written.role), terms(&read.role));
        let agree = self.conditions_agree(a, b, records, &outer.context);
        let [a, b] = [a, b].map(|terms| format!("`{}`", condition_text(terms)));
        if a != b {
            self.changed(place, "its condition", a, b, Effect::Misread.when(!agree));
        } else if !agree {
            self.note(place, format!("its condition {a} tests another number"), Effect::Misread);
        }
        self.ty(place, &written.ty, &read.ty, &scope);
    }

    fn bits(&mut self, place: &str, (written, read): (&Field, &Field), records: &Paired<'_>) {
        // A number or a tag may grow at the top, by bits that the writer leaves clear.
        let in_word = written.role == Role::InWord && read.role == Role::InWord;
        let effect = match (
            read.bits.strip_prefix(&written.bits[..]),
            written.bits.strip_prefix(&read.bits[..]),
        ) {
            (Some(more), _)
                if in_word && BitUses::of(records.written).are_fixed_at(more, false) =>
            {
                Effect::None
            }
            (_, Some(more))
                if in_word
                    && more
                        .iter()
                        .all(|bit| BitUses::of(records.read).get(*bit) == BitUse::Free) =>
            {
                Effect::Refused
            }
            _ => Effect::Misread,
        };
        self.compare(
            place,
            "its place in the word",
            bits_text(&written.bits),
            bits_text(&read.bits),
            effect,
        );
        if written.bits == read.bits {
            self.key(place, "bits", written.each, read.each, Effect::Misread);
        }
    }

    fn count(&mut self, place: &str, (written, read): (&Field, &Field), records: &Paired<'_>) {
        let as_written = read.count.iter().map(|name| records.written_as(name).map(|it| &it.name));
        let mut factors =
            [written.count.iter().map(Some).collect::<Vec<_>>(), as_written.collect()];
        factors.iter_mut().for_each(|names| names.sort_unstable());
        if factors[0] != factors[1] {
            let [a, b] = [written, read].map(|it| format!("{:?}", it.count.join(" * ")));
            self.changed(place, "its `count`", a, b, Effect::Misread);
        }
    }

    /// Unnamed bits are kept, so only a flag that has moved does harm.
    fn bitflags(&mut self, place: &str, (written, read): (&Field, &Field)) {
        for (written, read) in written.bitflags.iter().zip(&read.bitflags) {
            for (name, value) in written {
                self.compare(
                    place,
                    &format!("its flag {name}"),
                    value,
                    read.get(name).unwrap_or(value),
                    Effect::Misread,
                );
            }
        }
    }

    /// What a new context does to a condition is noted at that condition.
    fn context(
        &mut self,
        place: &str,
        (written, read): (&Field, &Field),
        records: &Paired<'_>,
        outer: &Scope,
    ) {
        let effect = self.setting_context(Some(written), read, records, &outer.context);
        let is_same = match (&written.context, &read.context) {
            (Some(a), Some(b)) => records.is_same_subject(a, b),
            (a, b) => a == b,
        };
        if !is_same || !effect.is_safe() {
            self.changed(
                place,
                "its `context`",
                or_none(written.context.as_ref()),
                or_none(read.context.as_ref()),
                effect,
            );
        }
    }

    /// The roles of a field or of the elements of a mask, each with the type that it is about.
    pub fn role(
        &mut self,
        place: &str,
        written: (&Type, &Role),
        read: (&Type, &Role),
        scope: &Scope,
    ) {
        match (written.1, read.1) {
            (Role::IsPresent(a), Role::IsPresent(b)) => {
                self.presence(place, (written.0, a), (read.0, b), scope)
            }
            (Role::When { default: Some(a), .. }, Role::When { default: Some(b), .. }) => {
                self.constant(place, "its default", (written.0, a), (read.0, b));
            }
            (a, b) => self.compare(place, "it", role_text(a), role_text(b), Effect::Misread),
        }
    }

    fn presence(
        &mut self,
        place: &str,
        (written, a): (&Type, &Presence),
        (read, b): (&Type, &Presence),
        scope: &Scope,
    ) {
        self.constant(place, "its default", (written, &a.default), (read, &b.default));
        self.key(place, "lossy", a.lossy, b.lossy, Effect::None);
        let is_same = match (&a.present_if, &b.present_if) {
            (Some(a), Some(b)) => self.is_same_predicate((written, a), (read, b)),
            (a, b) => a == b,
        };
        if !is_same {
            // A reader takes any payload, but its baseline loses one that fails its own test.
            let effect = Effect::Misread.when(scope.in_baseline && b.present_if.is_some());
            let [a, b] =
                [a, b].map(|it| or_none(it.present_if.as_ref().map(|test| format!("`{test}`"))));
            self.changed(place, "its `present_if`", a, b, effect);
        }
    }

    fn is_same_predicate(
        &self,
        (written, a): (&Type, &Predicate),
        (read, b): (&Type, &Predicate),
    ) -> bool {
        let mut tested = (written, read);
        for (x, y) in a.path.iter().zip(&b.path) {
            match self.same_member(tested, x, y) {
                Some(members) => tested = members,
                None => return false,
            }
        }
        a.test == b.test
            && a.path.len() == b.path.len()
            && self.is_same_constant((tested.0, &a.constant), (tested.1, &b.constant))
    }

    /// The types of the writer's member `x` and the reader's `y`, if they are one member. Where
    /// the schema has no types for them it goes by name, and gives back the types around them.
    fn same_member<'t>(
        &'t self,
        around: (&'t Type, &'t Type),
        x: &str,
        y: &str,
    ) -> Option<(&'t Type, &'t Type)> {
        match around {
            (Type::Array { of: a, .. }, Type::Array { of: b, .. }) => {
                return self.same_member((a, b), x, y);
            }
            (Type::Named { name: a, .. }, Type::Named { name: b, .. }) => {
                if let (Body::Struct(a), Body::Struct(b)) =
                    (&self.writer.named(a).body, &self.reader.named(b).body)
                {
                    if let Some(index) = b.position(y) {
                        let written = Paired::new(a, b).written_as(y).filter(|it| it.name == x)?;
                        return Some((&written.ty, &b.fields[index].ty));
                    }
                }
            }
            _ => {}
        }
        (x == y).then_some(around)
    }
}
