//! Writing the delta of a map.

use flagpack::schema::Comparison::{Eq, Gt, Lt};

use super::{BY_BITS, naming, varint};
use crate::lower::state::Lower;
use crate::lower::values::bitmap::Words;
use crate::lower::values::context::Context;
use crate::lower::values::map::Map;
use crate::plan::{Expr, Track, Write};

/// The baseline and the new map, each with its sorted items.
struct Sides<'a> {
    map: &'a Map<'a>,
    base: &'a Expr,
    whole: &'a Expr,
    old: Expr,
    new: Expr,
}

impl Lower<'_> {
    fn write_number(&mut self, len: Expr) {
        self.push(Write::Length { len, format: varint() });
    }

    fn is_removed(&mut self, sides: &Sides<'_>, position: &Expr) -> Expr {
        self.find(sides.map, &sides.new, &sides.old.at(position)).compare(Eq, sides.new.len())
    }

    /// Whether the baseline's entry at `position` has changed, and if so its two values.
    fn change_at(&mut self, sides: &Sides<'_>, position: &Expr) -> (Expr, [Expr; 2]) {
        let Sides { map, base, whole, old, new } = sides;
        let found = self.find(map, new, &old.at(position));
        let found = self.variable("match", found);
        let values = [
            self.value_of(map, base, &old.at(position)),
            self.value_of(map, whole, &new.at(&found)),
        ];
        (
            Expr::and([found.compare(Lt, new.len()), self.is_changed(map, &values[0], &values[1])]),
            values,
        )
    }

    /// How many positions pass `test`.
    fn count_where(
        &mut self,
        hint: &str,
        len: Expr,
        test: impl FnOnce(&mut Self, &Expr) -> Expr,
    ) -> Expr {
        let count = self.variable(hint, Expr::size(0));
        self.repeat(len, |this, i| {
            let passes = test(this, i);
            this.when(passes, |this| this.count_up(&count));
        });
        count
    }

    /// Writes each position that passes `test`, as the number that were skipped before it.
    fn write_gaps(&mut self, len: Expr, test: impl FnOnce(&mut Self, &Expr) -> Expr) {
        let next = self.variable("next", Expr::size(0));
        self.repeat(len, |this, i| {
            let passes = test(this, i);
            this.when(passes, |this| {
                this.write_number(i.clone().minus(next.clone()));
                this.assign(&next, i.clone().plus(Expr::size(1)));
            });
        });
    }

    pub fn write_map_delta(
        &mut self,
        map: &Map<'_>,
        base: &Expr,
        whole: &Expr,
        context: &Context<'_>,
    ) {
        let (old, new) =
            (self.items_to_write(map, base, "old"), self.items_to_write(map, whole, "new"));
        let (len, sides) = (old.len(), &Sides { map, base, whole, old, new });
        self.check_length(map.length, &sides.new.len(), context);

        let removed = self.count_where("removed", len.clone(), |this, i| this.is_removed(sides, i));
        let added =
            self.variable("added", sides.new.len().plus(removed.clone()).minus(len.clone()));
        let naming = map.value.map(|_| {
            let changed =
                self.count_where("changed", len.clone(), |this, i| this.change_at(sides, i).0);
            self.variable("naming", naming(&changed, &len))
        });
        let bit =
            |count: &Expr, bit| count.clone().versus(Gt, 0).choose(Expr::size(bit), Expr::size(0));
        let high_bits = naming.clone().map_or(Expr::size(0), |it| it.times(4));
        self.write_number(high_bits.plus(bit(&removed, 2)).plus(bit(&added, 1)));
        for count in [&removed, &added] {
            self.when(count.clone().versus(Gt, 0), |this| {
                this.write_number(count.clone().minus(Expr::size(1)))
            });
        }
        self.when(removed.versus(Gt, 0), |this| {
            this.write_gaps(len.clone(), |this, i| this.is_removed(sides, i))
        });
        if let Some(naming) = naming {
            self.when(naming.clone().versus(Gt, 0), |this| {
                this.write_changed(sides, naming, context)
            });
        }
        self.when(added.versus(Gt, 0), |this| this.write_added(sides, context));
    }

    fn write_changed(&mut self, sides: &Sides<'_>, naming: Expr, context: &Context<'_>) {
        let (len, wire) = (sides.old.len(), sides.map.value.expect("a set has no values"));
        self.branch(
            naming.versus(Eq, BY_BITS),
            |this| this.write_bitmap(Words::BYTES, &len, |this, i| this.change_at(sides, i).0),
            |this| this.write_gaps(len.clone(), |this, i| this.change_at(sides, i).0),
        );
        self.elements(len, |this, i| {
            let (is_changed, [old, new]) = this.change_at(sides, i);
            let context = this.value_context(sides.map, &old, context);
            this.when(is_changed, |this| {
                this.in_subpath(|this| {
                    this.in_field("value", |this| this.write(wire, &new, &context))
                })
            });
        });
    }

    fn write_added(&mut self, sides: &Sides<'_>, context: &Context<'_>) {
        let Sides { map, whole, old, new, .. } = sides;
        let (index, context) =
            (self.variable("index", Expr::size(0)), &Context { base: None, ..context.clone() });
        self.in_subpath(|this| {
            this.repeat(new.len(), |this, i| {
                let is_added = this.find(map, old, &new.at(i)).compare(Eq, old.len());
                this.when(is_added, |this| {
                    this.push(Track::Element(index.clone()));
                    this.check_not_empty(this.may_be_empty(map.entry, context), |this| {
                        this.write_entry(map, whole, &new.at(i), context)
                    });
                    this.count_up(&index);
                });
            });
        });
    }
}
