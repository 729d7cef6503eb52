//! Maps and sets: a length, then the entries in the order of their keys.
//!
//! A port holds one either in the language's own map or as a list of entries. Both are walked as a
//! list of *items*: the keys of the first, or the entries of the second.

use flagpack::ErrorKind::Conflict;
use flagpack::schema::registry::{Length, Type, Value};

use super::context::Context;
use super::list::List;
use crate::lower::state::Lower;
use crate::plan::{Builtin, Expr, New, Require, Stmt, Ty};

/// About what a hash table takes for an entry, besides its key and its value.
const TABLE_ENTRY: usize = 64;

/// A map or a set, as it is written and as a port holds it.
#[derive(Clone)]
pub struct Map<'a> {
    pub entry: &'a Type,
    pub key: &'a Type,
    /// `None` for a set.
    pub value: Option<&'a Type>,
    pub length: Length,
    pub ty: Ty,
}

impl Map<'_> {
    pub fn is_native(&self) -> bool {
        matches!(self.ty, Ty::Map(..))
    }

    /// The type of a list of its items.
    pub fn items_ty(&self) -> Ty {
        if let Ty::Map(key, _) = &self.ty { Ty::List(key.clone()) } else { self.ty.clone() }
    }

    pub fn empty(&self) -> Expr {
        Expr::construct(self.ty.clone(), New::Map { keys: Vec::new(), values: Vec::new() })
    }
}

impl Lower<'_> {
    /// The description of `wire`, which is a map or a set.
    pub fn map<'a>(&mut self, wire: &'a Type) -> Map<'a> {
        let &Type::Map(ref entry, length, kind) = wire else {
            unreachable!("{wire:?} is not a map")
        };
        Map {
            entry,
            key: entry.key(kind),
            value: entry.value(kind),
            length,
            ty: self.plan_type(wire),
        }
    }

    pub fn key_of(&self, map: &Map<'_>, item: &Expr) -> Expr {
        if map.is_native() || map.value.is_none() { item.clone() } else { self.member(item, 0, 0) }
    }

    /// The value that `whole`, which is not a set, has for one of its items.
    pub fn value_of(&self, map: &Map<'_>, whole: &Expr, item: &Expr) -> Expr {
        if map.is_native() { whole.at(item) } else { self.member(item, 0, 1) }
    }

    /// The items of `whole`, in any order.
    pub fn items(&mut self, map: &Map<'_>, whole: &Expr) -> Expr {
        if map.is_native() { self.listed("keys", map, whole) } else { whole.clone() }
    }

    fn listed(&mut self, hint: &str, map: &Map<'_>, whole: &Expr) -> Expr {
        self.variable(hint, Expr::builtin(map.items_ty(), Builtin::Listed(whole.clone().into())))
    }

    /// The items of `whole`, in the order of their keys.
    pub fn sorted_items(&mut self, owner: &str, map: &Map<'_>, whole: &Expr) -> Expr {
        if self.target.dialect.takes_sorted_entries {
            return whole.clone();
        }
        let what = if map.is_native() { "keys" } else { "entries" };
        let list = self.listed(&format!("{owner} {what}"), map, whole);
        let order = self.item_order(map);
        self.push(Stmt::Sort { list: list.clone(), order });
        list
    }

    /// What an entry costs against `max_alloc`.
    pub fn entry_memory(&self, ty: &Ty) -> usize {
        match ty {
            Ty::Map(key, value) => TABLE_ENTRY + self.memory(key) + self.memory(value),
            _ => self.memory(ty.inner()),
        }
    }

    /// Adds an entry to `whole` if that is the language's own map, and returns it as an item.
    pub fn add_entry(
        &mut self,
        map: &Map<'_>,
        whole: Option<&Expr>,
        key: Expr,
        value: Option<Expr>,
    ) -> Expr {
        match (whole, value) {
            (Some(whole), value) => {
                self.push(Stmt::Insert { map: whole.clone(), key: key.clone(), value });
                key
            }
            (None, Some(value)) => Expr::record(map.ty.inner().clone(), 0, [key, value]),
            (None, None) => key,
        }
    }

    /// Refuses `items` unless each key is above the one before.
    pub fn check_rising(&mut self, map: &Map<'_>, items: &Expr, message: &str) {
        let is_rising = self.is_rising(map, items);
        self.fail_if(is_rising.negated(), Conflict, message);
    }

    /// The sorted items of a map that is about to be written.
    pub fn items_to_write(&mut self, map: &Map<'_>, whole: &Expr, hint: &str) -> Expr {
        let items = self.sorted_items(hint, map, whole);
        if self.target.dialect.takes_sorted_entries {
            self.check_rising(map, &items, "its keys are repeated, or not in rising order");
        } else if !map.is_native() {
            self.check_rising(map, &items, REPEATED_KEY);
        }
        items
    }

    pub fn write_map(&mut self, map: &Map<'_>, whole: &Expr, context: &Context<'_>) {
        let items = self.items_to_write(map, whole, context.hint);
        self.write_elements(map.length, map.entry, &items, context, &|this, item, context| {
            this.write_entry(map, whole, item, context)
        });
    }

    pub fn write_entry(&mut self, map: &Map<'_>, whole: &Expr, item: &Expr, context: &Context<'_>) {
        let key = self.key_of(map, item);
        let Some(wire) = map.value else { return self.write(map.key, &key, context) };
        self.in_subpath(|this| {
            this.in_field("key", |this| this.write(map.key, &key, context));
            this.in_field("value", |this| {
                let value = this.value_of(map, whole, item);
                let value = if map.is_native() { this.variable("item", value) } else { value };
                this.write(wire, &value, context)
            });
        });
    }

    /// Reads an entry, as a key and any value.
    pub fn read_entry(&mut self, map: &Map<'_>, context: &Context<'_>) -> (Expr, Option<Expr>) {
        let part = |this: &mut Self, wire, hint| {
            let value = this.read(wire, &Context { hint, ..context.clone() });
            this.bind(hint, value)
        };
        let Some(value) = map.value else { return (part(self, map.key, "key"), None) };
        self.in_subpath(|this| {
            let key = this.in_field("key", |this| part(this, map.key, "key"));
            (key, Some(this.in_field("value", |this| part(this, value, "item"))))
        })
    }

    pub fn read_map(&mut self, map: &Map<'_>, context: &Context<'_>) -> Expr {
        let native = map.is_native().then(|| self.variable(context.hint, map.empty()));
        let hint = if map.is_native() { "keys" } else { context.hint };
        let list = List {
            ty: map.items_ty(),
            element: map.entry,
            length: map.length,
            memory_each: self.entry_memory(&map.ty),
            read: &|this, context| {
                let (key, value) = this.read_entry(map, context);
                this.add_entry(map, native.as_ref(), key, value)
            },
        };
        let items = self.read_list(&list, &Context { hint, ..context.clone() });
        self.put_in_order(map, &items);
        native.unwrap_or(items)
    }

    /// Sorts items that were read. It refuses a repeated key, and under `strict` the need to sort.
    pub fn put_in_order(&mut self, map: &Map<'_>, items: &Expr) {
        let is_rising = self.is_rising(map, items);
        self.when(is_rising.negated(), |this| {
            let order = this.item_order(map);
            this.push(Stmt::Sort { list: items.clone(), order });
            this.check_rising(map, items, REPEATED_KEY);
            this.fail_if_strict(Expr::bool(true), "keys that are out of order");
        });
    }

    pub fn copy_map(&mut self, map: &Map<'_>, base: &Expr, hint: &str) -> Expr {
        let each = Expr::size(self.entry_memory(&map.ty));
        self.push(Require::Memory { bytes: base.len().product(each) });
        let (items, copy) = (self.items(map, base), self.variable(hint, map.empty()));
        self.repeat(items.len(), |this, i| {
            let key = this.copy(map.key, &items.at(i), "key");
            let key = this.bind("key", key);
            let value = map.value.map(|wire| {
                let value = this.copy(wire, &base.at(&items.at(i)), "item");
                this.bind("item", value)
            });
            this.add_entry(map, Some(&copy), key, value);
        });
        copy
    }

    /// The constant for the language's own map with these `entries`.
    pub fn map_literal(&mut self, map: &Map<'_>, entries: &[Value]) -> New {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for entry in entries {
            let key = if map.value.is_some() { &entry.parts()[0] } else { entry };
            keys.push(self.literal(map.key, key));
            values.extend(map.value.map(|wire| self.literal(wire, &entry.parts()[1])));
        }
        New::Map { keys, values }
    }
}

pub const REPEATED_KEY: &str = "a key is repeated";
