//! Places (C's lvalues): where a value is stored, so that it can be read, set or pointed to.

use super::Printer;
use super::types::{is_newtype, is_nullable};
use crate::plan::{Builtin, Expr, Kind, Ty};
use crate::print::Text;

#[derive(Clone)]
pub enum Place {
    /// The value itself.
    Direct(Text),
    /// A pointer to it.
    Behind(Text),
}

impl Place {
    pub fn value(&self) -> Text {
        match self {
            Self::Direct(value) => value.clone(),
            Self::Behind(pointer) => pointer.after("*"),
        }
    }

    pub fn address(&self) -> Text {
        match self {
            Self::Direct(value) => value.after("&"),
            Self::Behind(pointer) => pointer.clone(),
        }
    }

    pub fn member(&self, name: &str) -> Self {
        Self::Direct(match self {
            Self::Direct(value) => value.then(format!(".{name}")),
            Self::Behind(pointer) => pointer.then(format!("->{name}")),
        })
    }

    /// An element of the array or the list `ty`.
    pub fn at(&self, ty: &Ty, index: &Text) -> Self {
        let index = |items: &Self| Self::Direct(items.value().at(index));
        if let Ty::List(inner) = ty {
            index(&self.member("items")).unwrapped(inner)
        } else {
            index(self)
        }
    }

    /// What the option or the box `ty` holds.
    pub fn contents(&self, ty: &Ty) -> Self {
        if let Ty::Boxed(inner) = ty {
            Self::Behind(self.value()).unwrapped(inner)
        } else if is_nullable(ty) {
            self.clone()
        } else {
            self.member("value")
        }
    }

    /// An array behind a pointer is wrapped in a struct. If `ty` is one, this reaches inside.
    fn unwrapped(self, ty: &Ty) -> Self {
        if let Ty::Array(..) = ty { self.member("at") } else { self }
    }
}

/// Whether the expression names something that has an address.
pub fn has_address(expr: &Expr) -> bool {
    if let Kind::Member { record: whole, .. }
    | Kind::Index { items: whole, .. }
    | Kind::Contents(whole) = &expr.kind
    {
        return has_address(whole);
    }
    matches!(expr.kind, Kind::Local(_) | Kind::Constant(_))
}

impl Printer<'_> {
    /// The place that `expr` names. Any other expression counts as a value with no address.
    pub fn place(&self, expr: &Expr) -> Place {
        if let Kind::Local(id) = expr.kind {
            let place = self.lang.locals.places.get(&id).cloned();
            place.unwrap_or_else(|| Place::Direct(self.local(id)))
        } else if let Kind::Member { record, case, index } = &expr.kind {
            self.member(&self.place(record), record.ty.id(), *case, *index)
        } else if let Kind::Index { items, index } = &expr.kind {
            self.place(items).at(&items.ty, &self.expr(index))
        } else if let Kind::Contents(container) = &expr.kind {
            self.place(container).contents(&container.ty)
        } else {
            Place::Direct(self.expr(expr))
        }
    }

    /// The member `index` of this case of the type `id`.
    pub fn member(&self, whole: &Place, id: usize, case: usize, index: usize) -> Place {
        let (def, name) = (&self.plan.types[id], &self.names.members[id][case][index]);
        if !def.is_enum {
            return whole.member(name);
        }
        let variant = whole.member("as").member(&self.lang.types.variants[id][case].member);
        if is_newtype(&def.cases[case]) { variant } else { variant.member(name) }
    }

    /// Where an enum of the type `ty` keeps its enumerator.
    pub fn kind(&self, whole: &Place, ty: &Ty) -> Text {
        if self.is_record(ty) { whole.member("kind").value() } else { whole.value() }
    }

    /// If `bytes` is the UTF-8 of a string, returns that string.
    pub fn as_text<'a>(&'a self, bytes: &'a Expr) -> Option<&'a Expr> {
        if let Kind::Builtin(Builtin::Utf8(text)) = &bytes.kind {
            return Some(text);
        }
        let Kind::Local(id) = bytes.kind else { return None };
        self.lang.locals.texts.get(&id)
    }
}
