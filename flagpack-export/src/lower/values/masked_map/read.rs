//! Reading a map with `mask`, in full or as a delta.

use flagpack::schema::Comparison::{Eq, Ge, Gt, Lt};
use flagpack::schema::registry::Type;

use super::{Side, plain};
use crate::lower::records::unit::wrong_bit;
use crate::lower::state::Lower;
use crate::lower::values::bitmap::{Bitmap, Words};
use crate::lower::values::context::Context;
use crate::lower::values::length::{position, skip};
use crate::lower::values::map::Map;
use crate::plan::{Expr, Read, Require, Stmt, Track, Ty};

const WRONG_ENTRY: &str = "an entry that is named, or not, against the rules";

/// The words that have been read, how many bits are set, and one more than the highest of those.
struct Keys {
    bitmap: Bitmap,
    count: Expr,
    end: Expr,
}

/// A map that is being read, and the local that it is built in.
struct Building<'a> {
    map: Map<'a>,
    local: Expr,
    context: &'a Context<'a>,
}

impl Lower<'_> {
    pub fn read_masked_map(&mut self, wire: &Type, context: &Context<'_>) -> Expr {
        let (map, words) = self.masked_map(wire);
        let old = context.base.as_ref().map(|base| self.numbered(&map, base, "old"));
        let Keys { bitmap, count, end } = self.read_keys(&map, words, context);
        let most = old.as_ref().map_or(Expr::size(0), |old| old.items.len()).plus(count);
        self.push(Require::Memory { bytes: most.times(self.entry_memory(&map.ty)) });

        let empty =
            if map.is_native() { map.empty() } else { Expr::blank(map.ty.clone(), Expr::size(0)) };
        let built = Building { local: self.variable(context.hint, empty), map, context };
        let key = self.variable("key", Expr::size(0));
        let old = old.map(|side| (side, self.variable("old index", Expr::size(0))));
        let is_in_mask = key.clone().compare(Lt, end.clone());
        let has_old = old
            .as_ref()
            .map_or(Expr::bool(false), |(side, index)| index.clone().compare(Lt, side.items.len()));
        let round = |this: &mut Self| {
            let is_set = this.bit_of(&bitmap, &key);
            if let Some((side, index)) = &old {
                let old_key = this.key_at(&built.map, side, index);
                this.when(key.clone().compare(Ge, end.clone()), |this| {
                    this.assign(&key, old_key.clone())
                });
                let is_named = this.variable("is named", Expr::and([is_in_mask.clone(), is_set]));
                this.push(Track::Element(key.clone()));
                let known = |this: &mut Self| {
                    this.read_known(&built, side, index, &is_named);
                    this.count_up(index);
                };
                let is_known = Expr::and([has_old.clone(), old_key.compare(Eq, key.clone())]);
                this.branch(is_known, known, |this| {
                    this.when(is_named.clone(), |this| this.read_added(&built, &key))
                });
            } else {
                this.push(Track::Element(key.clone()));
                this.when(is_set, |this| this.read_added(&built, &key));
            }
            this.count_up(&key);
        };
        let list = (!built.map.is_native()).then_some(&built.local);
        self.in_subpath(|this| {
            this.repeat_while(Expr::or([is_in_mask.clone(), has_old.clone()]), list, round)
        });
        built.local
    }

    fn read_keys(&mut self, map: &Map<'_>, words: Words, context: &Context<'_>) -> Keys {
        let len = self.read_length(map.length, context);
        let size = self.variable("mask size", len.clone().times(words.int.bytes.into()));
        self.push(Require::Input { len: size.clone() });
        let bitmap = Bitmap { words, start: self.variable("mask at", position()) };
        self.push(skip(size.clone()));
        let [count, end] = ["key count", "key end"].map(|hint| self.variable(hint, Expr::size(0)));
        self.repeat(size.times(8), |this, i| {
            let is_set = this.bit_of(&bitmap, i);
            this.when(is_set, |this| {
                this.check_key(i.clone());
                this.count_up(&count);
                this.assign(&end, i.clone().plus(Expr::size(1)));
            });
        });
        let needed = end.clone().divided_up(words.int.bits() as usize);
        self.fail_if_strict(len.compare(Gt, needed), "a needless word in a mask");
        Keys { bitmap, count, end }
    }

    /// Reads the value of a key that no baseline has.
    fn read_added(&mut self, built: &Building<'_>, number: &Expr) {
        let wire = built.map.key.layers().last().expect("a type is its own first layer");
        let key = self.number_from(wire, number.clone().cast(&Ty::unsigned(4)));
        let value = built.map.value.map(|wire| {
            let value = self.read(wire, &plain(built.context));
            self.bind("item", value)
        });
        self.keep(built, key, value);
    }

    /// Reads what became of the baseline's entry at `index`.
    fn read_known(&mut self, built: &Building<'_>, old: &Side, index: &Expr, is_named: &Expr) {
        let Building { map, context, .. } = built;
        let stays = self.select(
            "stays",
            is_named.clone(),
            |_| Expr::read(Ty::Bool, Read::Bool),
            |_| Expr::bool(true),
        );
        self.when(stays, |this| {
            let key = this.key_of(map, &old.items.at(index));
            let Some(wire) = map.value else {
                this.fail_if_strict(is_named.clone(), WRONG_ENTRY);
                return this.keep(built, key, None);
            };
            let old = this.value_at(map, old, index);
            let changed = |this: &mut Self| {
                this.in_change(map, &old, context, |this, context| {
                    let value = this.read(wire, context);
                    this.bind("changed", value)
                })
            };
            let value = this
                .select("item", is_named.clone(), changed, |this| this.copy(wire, &old, "copy"));
            let value = this.bind("item", value);
            let is_changed = this.is_value_changed(map, &old, &value, context);
            this.fail_if_strict(wrong_bit(wire, is_changed, is_named.clone()), WRONG_ENTRY);
            this.keep(built, key, Some(value));
        });
    }

    fn keep(&mut self, Building { map, local, .. }: &Building<'_>, key: Expr, value: Option<Expr>) {
        let item = self.add_entry(map, map.is_native().then_some(local), key, value);
        if !map.is_native() {
            self.push(Stmt::Push { list: local.clone(), item });
        }
    }
}
