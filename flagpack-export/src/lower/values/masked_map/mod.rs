//! `mask` on a map or a set: words whose set bits are its keys, and then its values. In a delta a
//! bit says that its entry was added, removed or changed.
//!
//! A key's number stands in the path of an error, as an index.

mod read;
mod write;

use flagpack::ErrorKind::OutOfRange;
use flagpack::schema::Comparison::{Ge, Gt};
use flagpack::schema::registry::Type;

use super::bitmap::Words;
use super::context::{Context, Patch};
use super::map::Map;
use crate::lower::state::Lower;
use crate::plan::{Expr, Ty};

/// One more than the highest key.
const KEY_LIMIT: usize = 1 << 24;

/// A map that is a value or a baseline, and its items in the order of their keys.
struct Side {
    whole: Expr,
    items: Expr,
}

impl Lower<'_> {
    /// The parts of a [`Type::MaskedMap`].
    fn masked_map<'a>(&mut self, wire: &'a Type) -> (Map<'a>, Words) {
        let Type::MaskedMap(map, word) = wire else { unreachable!("{wire:?} is no masked map") };
        (self.map(map), Words { int: word.int, big: word.big })
    }

    /// The key of the item at `index`, as a size.
    fn key_at(&self, map: &Map<'_>, side: &Side, index: &Expr) -> Expr {
        self.key_of(map, &side.items.at(index)).cast(&Ty::Size)
    }

    fn value_at(&self, map: &Map<'_>, side: &Side, index: &Expr) -> Expr {
        self.value_of(map, &side.whole, &side.items.at(index))
    }

    fn check_key(&mut self, key: Expr) {
        self.fail_if(
            key.compare(Ge, Expr::size(KEY_LIMIT)),
            OutOfRange,
            "a key of 2^24 or more has no bit in a mask",
        );
    }

    /// Sorts `whole`, and refuses it if a key has no bit.
    fn numbered(&mut self, map: &Map<'_>, whole: &Expr, hint: &str) -> Side {
        let side = Side { whole: whole.clone(), items: self.items_to_write(map, whole, hint) };
        self.when(side.items.len().versus(Gt, 0), |this| {
            this.check_key(this.key_at(map, &side, &side.items.len().minus(Expr::size(1))));
        });
        side
    }

    /// Whether a delta sends the value of a key that stays.
    fn is_value_changed(
        &mut self,
        map: &Map<'_>,
        old: &Expr,
        new: &Expr,
        context: &Context<'_>,
    ) -> Expr {
        match map.value {
            Some(_) if context.patch == Patch::Nested => self.is_changed(map, old, new),
            Some(wire) => self.same(wire, old, new).negated(),
            None => Expr::bool(false),
        }
    }

    /// Runs `body` with the context of a value that has changed from `old`.
    fn in_change<T>(
        &mut self,
        map: &Map<'_>,
        old: &Expr,
        context: &Context<'_>,
        body: impl FnOnce(&mut Self, &Context<'_>) -> T,
    ) -> T {
        if context.patch != Patch::Nested {
            return body(self, &plain(context));
        }
        let context = self.value_context(map, old, context);
        self.in_subpath(|this| this.in_field("value", |this| body(this, &context)))
    }
}

/// The context of a value in its plain form.
fn plain<'a>(context: &Context<'a>) -> Context<'a> {
    Context { hint: "item", base: None, ..context.clone() }
}
