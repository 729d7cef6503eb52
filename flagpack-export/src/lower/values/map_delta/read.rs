//! Reading the delta of a map.

use flagpack::ErrorKind::{Conflict, OutOfRange};
use flagpack::schema::Comparison::{Eq, Ge, Gt, Lt, Ne};

use super::{BY_BITS, naming, varint};
use crate::lower::builder::Signature;
use crate::lower::records::unit::wrong_bit;
use crate::lower::state::Lower;
use crate::lower::values::bitmap::{Bitmap, Words, byte_at};
use crate::lower::values::context::Context;
use crate::lower::values::int::read_int;
use crate::lower::values::length::position;
use crate::lower::values::map::{Map, REPEATED_KEY};
use crate::plan::{Expr, FunctionRole, Read, Require, Stmt, Ty};

const NO_SUCH_ENTRY: &str = "it names an entry that the baseline does not have";

const LONGEST_VARINT: usize = 10;

fn read_number() -> Expr {
    Expr::read(Ty::Size, Read::Length(varint()))
}

fn one() -> Expr {
    Expr::size(1)
}

/// Gaps that have been read and checked: how many, and where they start.
struct Gaps {
    count: Expr,
    start: Expr,
}

/// The locals that go over some [`Gaps`] again. `next` is the position that the last one named.
struct Walk {
    left: Expr,
    at: Expr,
    next: Expr,
}

/// What a delta does with the `len` entries of its baseline, and how many it adds.
struct Outline {
    len: Expr,
    removed: Gaps,
    naming: Expr,
    changed: Gaps,
    bits: Bitmap,
    added: Expr,
}

impl Lower<'_> {
    fn read_gaps(&mut self, hint: &str, count: Expr, len: &Expr) -> Gaps {
        let start = self.variable(&format!("{hint} at"), position());
        let left = self.variable(&format!("{hint} room"), len.clone());
        self.repeat(count.clone(), |this, _| {
            let gap = this.variable("gap", read_number());
            this.fail_if(gap.clone().compare(Ge, left.clone()), OutOfRange, NO_SUCH_ENTRY);
            this.assign(&left, left.clone().minus(gap.plus(one())));
        });
        Gaps { count, start }
    }

    /// The value of the varint that was read at `start`, or with `wants_end` the position after it.
    fn varint_at(&mut self, start: &Expr, wants_end: bool) -> Expr {
        let (verb, params) =
            (if wants_end { "gap end" } else { "gap at" }, vec![("start", Ty::Size)]);
        let head =
            Signature { verb, subject: None, role: FunctionRole::Read, params, returns: Ty::Size };
        let function = self.function(head, |this, params| {
            let result =
                this.variable("number", if wants_end { params[0].clone() } else { Expr::size(0) });
            let unit = (!wants_end).then(|| this.variable("unit", one()));
            this.repeat(Expr::size(LONGEST_VARINT), |this, i| {
                let byte = this
                    .variable("part", byte_at(params[0].clone().plus(i.clone())).cast(&Ty::Size));
                if let Some(unit) = &unit {
                    this.assign(
                        &result,
                        result.clone().plus(byte.clone().remainder(128).product(unit.clone())),
                    );
                    this.assign(unit, unit.clone().times(128));
                } else {
                    this.count_up(&result);
                }
                this.when(byte.versus(Lt, 128), |this| this.push(Stmt::Break));
            });
            this.push(Stmt::Return(result));
        });
        let call = self.call(function, [start.clone()]);
        self.variable(verb, call)
    }

    fn start_walk(&mut self, hint: &str, gaps: &Gaps, len: &Expr) -> Walk {
        let [left, at, next] = [("left", &gaps.count), ("cursor", &gaps.start), ("next", len)]
            .map(|(part, first)| self.variable(&format!("{hint} {part}"), first.clone()));
        let walk = Walk { left, at, next };
        self.advance(&walk, Expr::size(0));
        walk
    }

    /// Finds the next position that is named, counting from `from`.
    fn advance(&mut self, Walk { left, at, next }: &Walk, from: Expr) {
        self.when(left.clone().versus(Gt, 0), |this| {
            let gap = this.varint_at(at, false);
            this.assign(next, from.plus(gap));
            this.assign(left, left.clone().minus(one()));
            let end = this.varint_at(at, true);
            this.assign(at, end);
        });
    }

    /// Runs `body` on each position of the baseline, with whether it is removed and whether it is
    /// changed. With `marked`, the position is in the path of an error.
    fn walk(
        &mut self,
        outline: &Outline,
        marked: bool,
        body: impl FnOnce(&mut Self, &Expr, Expr, Expr),
    ) {
        let (len, stage) = (&outline.len, if marked { "" } else { "checked" });
        let removed = self.start_walk(&format!("{stage} removal"), &outline.removed, len);
        let changed = self.start_walk(&format!("{stage} change"), &outline.changed, len);
        let round = |this: &mut Self, i: &Expr| {
            let is_next = |walk: &Walk| walk.next.clone().compare(Eq, i.clone());
            let by_bit = Expr::and([
                outline.naming.clone().versus(Eq, BY_BITS),
                this.bit_of(&outline.bits, i),
            ]);
            let is_named = this.variable("is named", Expr::or([is_next(&changed), by_bit]));
            body(this, i, is_next(&removed), is_named);
            for walk in [&removed, &changed] {
                this.when(is_next(walk), |this| this.advance(walk, i.clone().plus(one())));
            }
        };
        if marked { self.elements(len.clone(), round) } else { self.repeat(len.clone(), round) }
    }

    fn read_outline(&mut self, len: Expr) -> Outline {
        let head = self.variable("head", read_int(varint()));
        let [removed, added] = [("removed", 1), ("added", 0)].map(|(hint, bit)| {
            let count = |this: &mut Self| this.variable("count", read_number()).sum(one());
            self.select(hint, head.bits(bit, 1).versus(Ne, 0), count, |_| Expr::size(0))
        });
        let named = self.variable("naming", head.bits(2, 62).cast(&Ty::Size));
        let gaps = named.clone().versus(Gt, 0).choose(named.clone().minus(one()), Expr::size(0));
        let gaps = self.variable("gaps", gaps);
        let is_too_many = [&removed, &gaps].map(|count| count.clone().compare(Gt, len.clone()));
        self.fail_if(Expr::or(is_too_many), OutOfRange, NO_SUCH_ENTRY);
        let (removed, changed) =
            (self.read_gaps("removed", removed, &len), self.read_gaps("changed", gaps, &len));
        let bit_count = named.clone().versus(Eq, BY_BITS).choose(len.clone(), Expr::size(0));
        let bit_count = self.variable("bit count", bit_count);
        let bits = self.read_bitmap(Words::BYTES, &bit_count, |_| {});
        let outline = Outline { len, removed, naming: named, changed, bits, added };

        let changes = self.variable("changes", Expr::size(0));
        self.walk(&outline, false, |this, _, is_removed, is_named| {
            this.fail_if(
                Expr::and([is_removed, is_named.clone()]),
                Conflict,
                "it both removes and changes an entry",
            );
            this.when(is_named, |this| this.count_up(&changes));
        });
        let is_longer = naming(&changes, &outline.len).compare(Ne, outline.naming.clone());
        self.fail_if_strict(is_longer, "the longer way to name the changed entries");
        outline
    }

    pub fn read_map_delta(&mut self, map: &Map<'_>, base: &Expr, context: &Context<'_>) -> Expr {
        let old = self.items_to_write(map, base, "old");
        let outline = self.read_outline(old.len());
        let (added, plain) = (&outline.added, &Context { base: None, ..context.clone() });
        let kept = self.variable("kept", old.len().minus(outline.removed.count.clone()));
        let len = self.variable("length", kept.clone().sum(added.clone()));
        self.check_length(map.length, &len, context);
        self.push(Require::Memory { bytes: len.clone().times(self.entry_memory(&map.ty)) });
        self.push(Require::Input {
            len: added.clone().times(self.registry.const_sizes().of(map.entry).min.max(1)),
        });

        let native = map.is_native().then(|| self.variable(context.hint, map.empty()));
        let items = self.variable(
            if map.is_native() { "keys" } else { context.hint },
            Expr::blank(map.items_ty(), len),
        );
        let filled = self.variable("filled", Expr::size(0));
        let keep = |this: &mut Self, (key, value)| {
            let item = this.add_entry(map, native.as_ref(), key, value);
            this.assign(&items.at(&filled), item);
            this.count_up(&filled);
        };
        self.walk(&outline, true, |this, i, is_removed, is_named| {
            this.when(is_removed.negated(), |this| {
                let entry = this.read_kept(map, base, &old.at(i), is_named, context);
                keep(this, entry);
            });
        });
        self.elements(added.clone(), |this, _| {
            let entry = this.check_not_empty(this.may_be_empty(map.entry, plain), |this| {
                this.read_entry(map, plain)
            });
            keep(this, entry);
        });
        self.when(added.clone().versus(Gt, 0), |this| {
            this.merge_added(map, &old, &items, &kept, added)
        });
        native.unwrap_or(items)
    }

    /// The key and any value of an entry that stays.
    fn read_kept(
        &mut self,
        map: &Map<'_>,
        base: &Expr,
        item: &Expr,
        is_named: Expr,
        context: &Context<'_>,
    ) -> (Expr, Option<Expr>) {
        const FORM: &str = "an entry that is named, or not, against the rules";
        let key = self.copy(map.key, &self.key_of(map, item), "key");
        let key = self.bind("key", key);
        let Some(wire) = map.value else {
            self.fail_if_strict(is_named, FORM);
            return (key, None);
        };
        let old = self.value_of(map, base, item);
        let context = &self.value_context(map, &old, context);
        let changed = |this: &mut Self| {
            this.in_subpath(|this| {
                this.in_field("value", |this| {
                    let value = this.read(wire, context);
                    this.bind("changed", value)
                })
            })
        };
        let value =
            self.select("item", is_named.clone(), changed, |this| this.copy(wire, &old, "copy"));
        let value = self.bind("item", value);
        let is_wrong = wrong_bit(wire, self.is_changed(map, &old, &value), is_named);
        self.fail_if_strict(is_wrong, FORM);
        (key, Some(value))
    }

    /// Checks the keys of the `added` items after the `kept` ones, and sorts them in.
    fn merge_added(&mut self, map: &Map<'_>, old: &Expr, items: &Expr, kept: &Expr, added: &Expr) {
        let (order, falls) = (self.item_order(map), self.variable("falls", Expr::size(0)));
        self.repeat(added.clone(), |this, i| {
            let index = this.variable("index", kept.clone().plus(i.clone()));
            let is_known = this.find(map, old, &items.at(&index)).compare(Lt, old.len());
            this.fail_if(is_known, Conflict, REPEATED_KEY);
            let pair = [items.at(&index.clone().minus(one())), items.at(&index)];
            let has_fallen =
                Expr::and([i.clone().versus(Gt, 0), this.call(order, pair).versus(Ge, 0)]);
            this.when(has_fallen, |this| this.count_up(&falls));
        });
        let is_unordered = falls.versus(Gt, 0);
        self.when(Expr::or([Expr::bool(!map.is_native()), is_unordered.clone()]), |this| {
            this.push(Stmt::Sort { list: items.clone(), order });
            this.check_rising(map, items, REPEATED_KEY);
            this.fail_if_strict(is_unordered, "keys that are out of order");
        });
    }
}
