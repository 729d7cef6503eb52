//! Where a value is, so that it can be read, set or pointed to.

use super::Printer;
use super::types::{is_newtype, is_nullable};
use crate::plan::{Expr, Kind, Pure, Ty};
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
        let index = |items: &Self| Self::Direct(items.value().then(format!("[{index}]")));
        match ty {
            Ty::List(inner) => index(&self.member("items")).unwrapped(inner),
            _ => index(self),
        }
    }

    /// What the option or the box `ty` holds.
    pub fn contents(&self, ty: &Ty) -> Self {
        match ty {
            Ty::Boxed(inner) => Self::Behind(self.value()).unwrapped(inner),
            _ if is_nullable(ty) => self.clone(),
            _ => self.member("value"),
        }
    }

    /// The `ty` that is pointed to here, without the struct around an array.
    fn unwrapped(self, ty: &Ty) -> Self {
        if let Ty::Array(..) = ty { self.member("at") } else { self }
    }
}

/// Whether the expression names something that has an address.
pub fn is_place(expr: &Expr) -> bool {
    match expr.kind {
        Kind::Local(_) | Kind::Constant(_) => true,
        Kind::Member(..) | Kind::Index | Kind::Contents => is_place(&expr.args[0]),
        _ => false,
    }
}

impl Printer<'_> {
    pub fn place(&self, expr: &Expr) -> Place {
        let whole = || self.place(&expr.args[0]);
        match expr.kind {
            Kind::Local(id) => match self.lang.locals.places.get(&id) {
                Some(place) => place.clone(),
                None => Place::Direct(self.common_expr(expr)),
            },
            Kind::Member(case, index) => self.member(&whole(), expr.args[0].ty.id(), case, index),
            Kind::Index => whole().at(&expr.args[0].ty, &self.expr(&expr.args[1])),
            Kind::Contents => whole().contents(&expr.args[0].ty),
            _ => Place::Direct(self.expr(expr)),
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

    /// The string whose bytes these are, if they are a string's.
    pub fn as_text<'a>(&'a self, bytes: &'a Expr) -> Option<&'a Expr> {
        match bytes.kind {
            Kind::Pure(Pure::Utf8) => Some(&bytes.args[0]),
            Kind::Local(id) => self.lang.locals.texts.get(&id),
            _ => None,
        }
    }
}
