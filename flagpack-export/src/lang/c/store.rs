//! Storing a value in a place. No struct literal is valid in both C and C++, so a constructor
//! becomes one statement for each member.

use super::place::Place;
use super::types::is_nullable;
use super::{NO_MAPS, Printer};
use crate::plan::{Expr, Kind, New, Site, Ty};
use crate::print::{Case, Text};

/// The site of an expression that is known to be able to fail.
fn site(value: &Expr) -> &Site {
    value.site.as_deref().expect("the plan gives a site to whatever can fail")
}

impl Printer<'_> {
    /// Whether the value is spelled as one expression that can be assigned.
    pub fn is_simple(&self, value: &Expr) -> bool {
        if let Ty::Array(..) = value.ty {
            false
        } else if let Kind::Call { .. } = value.kind {
            value.ty.is_scalar() && value.site.is_none()
        } else if let Kind::Read(_) | Kind::BeginPrefix { .. } = value.kind {
            value.site.is_none()
        } else if let Kind::Choose { then, otherwise, .. } = &value.kind {
            self.is_simple(then) && self.is_simple(otherwise)
        } else if let Kind::New(new) = &value.kind {
            match new {
                New::Record { .. } => !self.is_record(&value.ty),
                New::None
                | New::Wrap(_)
                | New::Items(_)
                | New::Fill { .. }
                | New::Blank { .. }
                | New::Map { .. }
                | New::Copy(_) => false,
            }
        } else {
            true
        }
    }

    /// Whether `memset` to zero gives this value.
    pub fn is_zero(&self, value: &Expr) -> bool {
        let Kind::New(new) = &value.kind else {
            return value.is_zero_scalar() || value.kind == Kind::Bytes(Vec::new());
        };
        let all_zero = |parts: &[Expr]| parts.iter().all(|part| self.is_zero(part));
        match new {
            New::None => true,
            New::Items(items) if matches!(value.ty, Ty::List(_)) => items.is_empty(),
            New::Items(items) => all_zero(items),
            New::Fill { element, len } => *len == 0 || self.is_zero(element),
            New::Record { case, members } => {
                self.enumerator_value(value.ty.id(), *case) == 0 && all_zero(members)
            }
            New::Wrap(_) | New::Blank { .. } | New::Map { .. } | New::Copy(_) => false,
        }
    }

    pub fn assign(&mut self, place: &Place, value: impl std::fmt::Display) {
        self.code.statement(format!("{} = {value}", place.value()));
    }

    /// Calls `memset` or `memcpy` on the whole of a `ty` at `place`.
    fn overwrite(&mut self, function: &str, place: &Place, ty: &Ty, source: Text) {
        let start = if let Ty::Array(..) = ty { place.value() } else { place.address() };
        let call = Text::call(function, [start, source, place.value().after("sizeof ")]);
        self.code.statement(call);
    }

    pub fn clear(&mut self, place: &Place, ty: &Ty) {
        self.overwrite("memset", place, ty, Text::number(0));
    }

    pub fn store(&mut self, place: &Place, value: &Expr) {
        if matches!(&value.kind, Kind::Local(id) if self.was_built_at(*id, place)) {
            return;
        }
        if self.is_simple(value) {
            self.ignore_sites(value);
            self.assign(place, self.expr(value));
        } else if let Kind::New(new) = &value.kind {
            self.construct(place, value, new);
        } else if let Kind::Call { function, args } = &value.kind {
            let call = self.call(*function, args, Some(place.address()));
            match &value.site {
                Some(site) => self.attempt(call, site),
                None => self.code.statement(call),
            }
        } else if let Kind::Read(read) = &value.kind {
            self.attempt(self.read(read, &value.ty, Some(place.address())), site(value));
        } else if let Kind::BeginPrefix { width } = value.kind {
            let call = self.with_cursor("begin_frame", [Text::number(width), place.address()]);
            self.attempt(call, site(value));
        } else if let Kind::Choose { condition, then, otherwise } = &value.kind {
            self.code.open(format!("if {}", self.expr(condition).parenthesized()));
            self.store(place, then);
            self.code.reopen("else");
            self.store(place, otherwise);
            self.code.close();
        } else {
            self.overwrite("memcpy", place, &value.ty, self.expr(value));
        }
    }

    fn was_built_at(&self, local: usize, place: &Place) -> bool {
        self.lang.locals.places.get(&local).is_some_and(|built| built.value() == place.value())
    }

    /// Stores `value`, whose kind is the constructor `new`.
    fn construct(&mut self, place: &Place, value: &Expr, new: &New) {
        let ty = &value.ty;
        match new {
            New::None if is_nullable(ty) => self.assign(place, "NULL"),
            New::None if ty.inner().is_scalar() => self.clear(place, ty),
            New::None => self.assign(&place.member("present"), false),
            New::Record { .. } | New::Items(_) | New::Fill { .. } if self.is_zero(value) => {
                self.ignore_sites(value);
                self.clear(place, ty);
            }
            New::Record { case, members } => {
                if self.plan.types[ty.id()].is_enum {
                    self.assign(&place.member("kind"), self.enumerator(ty, *case));
                }
                for (i, member) in members.iter().enumerate() {
                    self.store(&self.member(place, ty.id(), *case, i), member);
                }
            }
            New::Wrap(contents) if matches!(ty, Ty::Boxed(_)) => {
                self.store_box(place, contents, site(value))
            }
            New::Wrap(contents) => {
                if !is_nullable(ty) {
                    self.assign(&place.member("present"), true);
                }
                self.store(&place.contents(ty), contents);
            }
            New::Blank { len } => self.allocate_items(place, value, len),
            New::Items(items) => {
                self.allocate_items(place, value, &Expr::size(items.len()));
                for (i, item) in items.iter().enumerate() {
                    self.store(&place.at(ty, &Text::number(i)), item);
                }
            }
            New::Fill { element, len } => {
                let outer = self.scope.clone();
                let i = self.scope.claim(Case::Snake, "n");
                let head = format!("for (size_t {i} = 0; {i} < {len}; {i}++)");
                self.code.open(self.unrolled(Some(*len)) + &head);
                self.store(&place.at(ty, &Text::atom(i)), element);
                self.code.close();
                self.scope = outer;
            }
            New::Map { .. } => unreachable!("{NO_MAPS}"),
            New::Copy(original) => {
                let name = if *ty == Ty::Text { "copy_text" } else { "copy_bytes" };
                let call = self.with_cursor(name, [self.expr(original), place.address()]);
                self.attempt(call, site(value));
            }
        }
    }

    /// A call of the helper `name`, which allocates the memory for `pointer` to point to.
    fn memory(&self, name: &str, args: Vec<Text>, pointer: &Text, ty: &Ty) -> Text {
        let args = args.into_iter().chain([pointer.after("sizeof *")]);
        self.with_cursor(name, args).after(format!("({})", self.pointee(ty, "*", false)))
    }

    /// Allocates a list's elements, zeroed. An array needs no allocation.
    fn allocate_items(&mut self, place: &Place, list: &Expr, count: &Expr) {
        let Ty::List(element) = &list.ty else { return };
        if *count == Expr::size(0) {
            self.ignore_sites(list);
            return self.clear(place, &list.ty);
        }
        let (items, length) = (place.member("items"), self.expr(count));
        self.assign(&items, self.memory("allocate", vec![length.clone()], &items.value(), element));
        let mut has_failed = items.value().after("!");
        if count.as_size().is_none() {
            has_failed = has_failed.binary("&&", length.clone().binary(">", Text::number(0)));
        }
        self.return_if(has_failed, self.failure(site(list)));
        self.assign(&place.member("length"), length);
    }

    /// Appends to a list. The variable `capacity` holds how many elements it has memory for.
    pub fn push(&mut self, list: &Expr, capacity: &str, item: &Expr) {
        let place = self.place(list);
        let (items, length) = (place.member("items"), place.member("length").value());
        let args = vec![items.value(), length.clone(), Text::atom(capacity).after("&")];
        self.assign(&items, self.memory("grow", args, &items.value(), &item.ty));
        self.attempt(items.value(), site(list));
        self.store(&place.at(&list.ty, &length), item);
        self.code.statement(format!("{length}++"));
    }

    fn store_box(&mut self, place: &Place, contents: &Expr, site: &Site) {
        let name = self.scope.claim(Case::Snake, "box");
        let (pointer, ty) = (Text::atom(&name), &contents.ty);
        let memory = self.memory("allocate", vec![Text::number(1)], &pointer, ty);
        self.code.statement(format!("{} = {memory}", self.pointee(ty, &format!("*{name}"), false)));
        self.attempt(pointer.clone(), site);
        self.assign(place, &pointer);
        self.store(&Place::Direct(pointer).contents(&Ty::Boxed(ty.clone().into())), contents);
    }
}
