//! The types of fields.

use super::crossing::{Crossing, Scope};
use super::report::Effect;
use crate::schema::{Constant, End, Integer, Length, Scaled, Type};

impl<'a> Crossing<'a> {
    pub fn ty(&mut self, place: &str, written: &'a Type, read: &'a Type, scope: &Scope) {
        let inner = &Scope { is_last: false, ..scope.clone() };
        match (written, read) {
            (Type::Int(a), Type::Int(b)) => self.integer(place, a, b, scope),
            (Type::Scaled(a), Type::Scaled(b)) if a.bits == b.bits => {
                self.scaled(place, a, b, scope)
            }
            (Type::Text(a), Type::Text(b)) => self.length(place, a, b),
            (
                Type::Option { of, none, trailing, baseline },
                Type::Option { of: of_b, none: none_b, trailing: trailing_b, baseline: baseline_b },
            ) => {
                self.compare_optional(place, "`none`", *none, *none_b, Effect::Misread);
                self.key(place, "len = rest", *trailing, *trailing_b, Effect::Misread);
                self.baseline(place, (of, baseline), (of_b, baseline_b));
                self.ty(place, of, of_b, scope);
            }
            (Type::Array { of, len }, Type::Array { of: of_b, len: len_b }) if len == len_b => {
                self.ty(place, of, of_b, inner)
            }
            (Type::Tuple { name, members }, Type::Tuple { name: name_b, members: members_b })
                if name == name_b && members.len() == members_b.len() =>
            {
                for (index, (a, b)) in members.iter().zip(members_b).enumerate() {
                    self.ty(place, a, b, if index + 1 == members.len() { scope } else { inner });
                }
            }
            (
                Type::List { of, length, baseline },
                Type::List { of: of_b, length: length_b, baseline: baseline_b },
            ) => {
                self.length(place, length, length_b);
                self.baseline(place, (of, baseline), (of_b, baseline_b));
                self.ty(place, of, of_b, inner);
            }
            (
                Type::Map { key, value, length },
                Type::Map { key: key_b, value: value_b, length: length_b },
            ) if value.is_some() == value_b.is_some() => {
                self.length(place, length, length_b);
                self.ty(
                    place,
                    key,
                    key_b,
                    &Scope { is_exact: true, is_nested_delta: false, ..inner.clone() },
                );
                if let (Some(a), Some(b)) = (value, value_b) {
                    self.ty(place, a, b, inner);
                }
            }
            (
                Type::Masked { of, word, role },
                Type::Masked { of: of_b, word: word_b, role: role_b },
            ) => {
                self.compare(place, "its mask", word, word_b, Effect::Misread);
                if let ([a], [b]) = (&of.parts()[..], &of_b.parts()[..]) {
                    self.role(place, (a, role), (b, role_b), scope);
                }
                self.ty(place, of, of_b, inner);
            }
            (Type::Named { name, frame }, Type::Named { name: name_b, frame: frame_b }) => {
                self.frame(place, frame, frame_b);
                if self.is_another_type(name, name_b) {
                    return self.changed(place, "its type", name, name_b, Effect::Misread);
                }
                let is_last = scope.is_last || frame.is_some();
                self.meet(
                    name,
                    name_b,
                    Scope { is_last, needs_same_width: false, ..scope.clone() },
                );
            }
            (
                Type::HandWritten { max_len, frame },
                Type::HandWritten { max_len: max_len_b, frame: frame_b },
            ) => {
                self.frame(place, frame, frame_b);
                let effect = Effect::Unless("its codec does".to_owned());
                self.compare_optional(
                    place,
                    "the `MAX_LEN` of its codec",
                    *max_len,
                    *max_len_b,
                    effect,
                );
            }
            _ if written == read => {}
            _ => self.changed(place, "its type", written, read, Effect::Misread),
        }
    }

    fn integer(&mut self, place: &str, written: &Integer, read: &Integer, scope: &Scope) {
        let is_same_width = (written.own, written.coding()) == (read.own, read.coding());
        let effect = if !written.coding().agrees_with(&read.coding())
            || scope.needs_same_width && !is_same_width
        {
            Effect::Misread
        } else {
            Effect::Refused.when(!read.holds_all_of(written) && written.offset == read.offset)
        };
        if !is_same_width || written.only != read.only {
            self.changed(place, "its type", written, read, effect);
        }
        self.compare(place, "its offset", written.offset, read.offset, Effect::Misread);
        self.rounding(place, "clamp", written.clamp, read.clamp, scope);
    }

    fn scaled(&mut self, place: &str, written: &Scaled, read: &Scaled, scope: &Scope) {
        self.compare(place, "its scale", &written.scale, &read.scale, Effect::Misread);
        self.compare_optional(
            place,
            "its offset",
            written.offset.as_ref(),
            read.offset.as_ref(),
            Effect::Misread,
        );
        self.rounding(place, "round = trunc", written.trunc, read.trunc, scope);
        self.rounding(place, "wrap", written.wrap, read.wrap, scope);
        if written.steps.only != read.steps.only {
            let [a, b] = [written, read]
                .map(|it| if it.steps.only.is_some() { "a time" } else { "a float" });
            return self.changed(place, "it", a, b, Effect::Misread);
        }
        self.integer(place, &written.steps, &read.steps, scope);
    }

    /// A key that only picks the number to write. A reader uses it only on a baseline, where it
    /// can change the steps of a value, and which values equal the default.
    fn rounding(&mut self, place: &str, key: &str, is_written: bool, is_read: bool, scope: &Scope) {
        self.key(place, key, is_written, is_read, Effect::Misread.when(scope.in_baseline));
    }

    fn length(&mut self, place: &str, written: &Length, read: &Length) {
        let agree = match (&written.end, &read.end) {
            (End::Prefix(a), End::Prefix(b)) => a.agrees_up_to(b, written.greatest().into()),
            (a, b) => a == b,
        };
        self.compare(place, "its length", &written.end, &read.end, Effect::Misread.when(!agree));
        let effect = Effect::Refused.when(read.max.is_some_and(|max| max < written.greatest()));
        self.compare_optional(place, "its `max`", written.max, read.max, effect);
    }

    fn frame(&mut self, place: &str, written: &Option<Length>, read: &Option<Length>) {
        match (written, read) {
            (Some(a), Some(b)) => self.length(place, a, b),
            (a, b) => self.compare_optional(
                place,
                "its length",
                a.as_ref().map(|it| &it.end),
                b.as_ref().map(|it| &it.end),
                Effect::Misread,
            ),
        }
    }

    /// Only a field with the key `delta` has baselines, and that key is compared on its own.
    fn baseline(
        &mut self,
        place: &str,
        written: (&Type, &Option<Constant>),
        read: (&Type, &Option<Constant>),
    ) {
        if let ((of_a, Some(a)), (of_b, Some(b))) = (written, read) {
            self.constant(
                place,
                "the `Default` that new contents start from in a delta",
                (of_a, a),
                (of_b, b),
            );
        }
    }
}
