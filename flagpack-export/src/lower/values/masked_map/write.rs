//! Writing a map with `mask`, in full or as a delta.

use flagpack::schema::Comparison::{Eq, Gt, Lt};
use flagpack::schema::registry::Type;

use super::{KEY_LIMIT, Side, plain};
use crate::lower::records::word::{set_bit, unsigned_for};
use crate::lower::state::Lower;
use crate::lower::values::bitmap::Words;
use crate::lower::values::context::Context;
use crate::lower::values::map::Map;
use crate::plan::{Expr, Track, Ty, Write};

/// A map that is being written, and any baseline.
struct Sides<'a> {
    map: Map<'a>,
    old: Option<Side>,
    new: Side,
    context: &'a Context<'a>,
}

/// A key whose bit is set. For each side, it has whether the key is there and, if so, its index.
struct Named {
    key: Expr,
    old: Option<(Expr, Expr)>,
    new: (Expr, Expr),
}

impl Lower<'_> {
    pub fn write_masked_map(&mut self, wire: &Type, whole: &Expr, context: &Context<'_>) {
        let (map, words) = self.masked_map(wire);
        let old = context.base.as_ref().map(|base| self.numbered(&map, base, "old"));
        let new = self.numbered(&map, whole, context.hint);
        let sides = Sides { map, old, new, context };
        let Sides { map, new, .. } = &sides;

        let highest = self.key_at(map, new, &new.items.len().minus(Expr::size(1)));
        let count = new.items.len().versus(Gt, 0).choose(words.up_to(highest), Expr::size(0));
        let count = self.variable("words", count);
        if sides.old.is_some() {
            self.check_length(map.length, &count, context);
            self.assign(&count, Expr::size(0));
            self.each_named(&sides, |this, named| {
                this.assign(&count, words.up_to(named.key.clone()))
            });
        }
        self.write_length(map.length, &count, context);
        self.when(count.versus(Gt, 0), |this| this.write_keys(&sides, words));
        if map.value.is_some() || sides.old.is_some() {
            self.in_subpath(|this| {
                this.each_named(&sides, |this, named| this.write_named(&sides, named))
            });
        }
    }

    /// Runs `body` on each key whose bit is set, from the lowest up.
    fn each_named(
        &mut self,
        Sides { map, old, new, context }: &Sides<'_>,
        body: impl FnOnce(&mut Self, &Named),
    ) {
        let Some(old) = old else {
            return self.repeat(new.items.len(), |this, i| {
                let key = this.variable("key", this.key_at(map, new, i));
                body(this, &Named { key, old: None, new: (Expr::bool(true), i.clone()) });
            });
        };
        let sides = [("old", old), ("new", new)].map(|(hint, side)| {
            (hint, side, self.variable(&format!("{hint} index"), Expr::size(0)))
        });
        let has_more = |side: &Side, index: &Expr| index.clone().compare(Lt, side.items.len());
        self.repeat_while(
            Expr::or(sides.iter().map(|(_, side, index)| has_more(side, index))),
            None,
            |this| {
                let [old_key, new_key] = sides.each_ref().map(|(hint, side, index)| {
                    let key = has_more(side, index)
                        .choose(this.key_at(map, side, index), Expr::size(KEY_LIMIT));
                    this.variable(&format!("{hint} key"), key)
                });
                let key = this.variable(
                    "key",
                    old_key
                        .clone()
                        .compare(Lt, new_key.clone())
                        .choose(old_key.clone(), new_key.clone()),
                );
                let [was_there, is_there] =
                    [old_key, new_key].map(|it| it.compare(Eq, key.clone()));
                let [(_, _, i), (_, _, j)] = &sides;
                let is_changed = match map.value {
                    Some(_) => this.is_value_changed(
                        map,
                        &this.value_at(map, old, i),
                        &this.value_at(map, new, j),
                        context,
                    ),
                    None => Expr::bool(false),
                };
                let is_named =
                    Expr::or([was_there.clone().negated(), is_there.clone().negated(), is_changed]);
                let named = Named {
                    key,
                    old: Some((was_there.clone(), i.clone())),
                    new: (is_there.clone(), j.clone()),
                };
                this.when(is_named, |this| body(this, &named));
                this.when(was_there, |this| this.count_up(i));
                this.when(is_there, |this| this.count_up(j));
            },
        );
    }

    /// Writes the words, of which there is at least one.
    fn write_keys(&mut self, sides: &Sides<'_>, words: Words) {
        let (ty, bits) = (Ty::Int(unsigned_for(words.int.bits())), words.int.bits() as usize);
        let (word, done) =
            (self.variable("word", Expr::mask(&ty, 0)), self.variable("words done", Expr::size(0)));
        self.each_named(sides, |this, Named { key, .. }| {
            this.repeat_while(done.clone().compare(Lt, key.clone().divided(bits)), None, |this| {
                this.write_fixed(word.clone(), words.int, words.big);
                this.assign(&word, Expr::mask(&ty, 0));
                this.count_up(&done);
            });
            let mask = this.nth_bit(&ty, key.clone().remainder(bits));
            this.push(set_bit(&word, mask));
        });
        self.write_fixed(word, words.int, words.big);
    }

    fn write_named(&mut self, Sides { map, old, new, context }: &Sides<'_>, named: &Named) {
        self.push(Track::Element(named.key.clone()));
        let (is_there, index) = &named.new;
        let value = map.value.map(|wire| (wire, self.value_at(map, new, index)));
        let added = |this: &mut Self| {
            if let Some((wire, value)) = &value {
                this.write(wire, value, &plain(context));
            }
        };
        let Some((old, (was_there, old_index))) = old.as_ref().zip(named.old.as_ref()) else {
            return added(self);
        };
        let known = |this: &mut Self| {
            this.push(Write::Bool(is_there.clone()));
            let Some((wire, value)) = &value else { return };
            this.when(is_there.clone(), |this| {
                this.in_change(
                    map,
                    &this.value_at(map, old, old_index),
                    context,
                    |this, context| this.write(wire, value, context),
                );
            });
        };
        self.branch(was_there.clone(), known, added);
    }
}
