//! Putting a value in a place. C and C++ share no expression that makes a struct, so a
//! constructor becomes a statement for each part.

use super::Printer;
use super::expr::number;
use super::place::Place;
use super::types::is_nullable;
use crate::plan::{Expr, Kind, Ty};
use crate::print::{Case, Text};

impl Printer<'_> {
    /// Whether the value is spelled as one expression that can be assigned.
    pub fn is_simple(&self, value: &Expr) -> bool {
        match value.kind {
            _ if matches!(value.ty, Ty::Array(..)) => false,
            Kind::Call(_) => value.ty.is_scalar(),
            Kind::Choose => value.args[1..].iter().all(|arm| self.is_simple(arm)),
            Kind::Record(_) => !self.is_record(&value.ty),
            Kind::Copy => true,
            _ => !value.is_constructor(),
        }
    }

    /// Whether bytes that are all zero stand for the value.
    pub fn is_zero(&self, value: &Expr) -> bool {
        let parts_are = || value.args.iter().all(|part| self.is_zero(part));
        match (&value.kind, &value.ty) {
            (Kind::Bool(false) | Kind::Int(_, 0) | Kind::Float(0) | Kind::None, _) => true,
            (Kind::Bytes(bytes), _) => bytes.is_empty(),
            (Kind::Items, Ty::List(_)) => value.args.is_empty(),
            (Kind::Items | Kind::Fill, _) => parts_are(),
            (&Kind::Record(case), ty) => self.enumerator_value(ty.id(), case) == 0 && parts_are(),
            _ => false,
        }
    }

    pub fn assign(&mut self, place: &Place, value: impl std::fmt::Display) {
        self.code.statement(format!("{} = {value}", place.value()));
    }

    /// Calls `memset` or `memcpy` on the whole of a `ty` at `place`.
    fn overwrite(&mut self, function: &str, place: &Place, ty: &Ty, source: Text) {
        let start = if let Ty::Array(..) = ty { place.value() } else { place.address() };
        let call = Text::call(function, [start, source, place.value().after("sizeof ")]);
        self.code.statement(call.to_string());
    }

    pub fn clear(&mut self, place: &Place, ty: &Ty) {
        self.overwrite("memset", place, ty, number(0));
    }

    pub fn store(&mut self, place: &Place, value: &Expr) {
        let ty = &value.ty;
        let is_there = |id| self.lang.locals.places.get(id).map(|home| home.value().to_string());
        match &value.kind {
            Kind::Local(id) if is_there(id) == Some(place.value().to_string()) => {}
            _ if self.is_simple(value) => self.assign(place, self.expr(value)),
            Kind::None if is_nullable(ty) => self.assign(place, "NULL"),
            Kind::None => self.assign(&place.member("present"), false),
            _ if self.is_zero(value) => self.clear(place, ty),
            &Kind::Call(id) => {
                self.code.statement(self.call(id, value, Some(place.address())).to_string());
            }
            Kind::Choose => {
                self.code.open(format!("if ({})", self.expr(&value.args[0])));
                self.store(place, &value.args[1]);
                self.code.reopen("else");
                self.store(place, &value.args[2]);
                self.code.close();
            }
            &Kind::Record(case) => {
                if self.plan.types[ty.id()].is_enum {
                    self.assign(&place.member("kind"), self.enumerator(ty, case));
                }
                for (i, part) in value.args.iter().enumerate() {
                    self.store(&self.member(place, ty.id(), case, i), part);
                }
            }
            Kind::Wrap if matches!(ty, Ty::Boxed(_)) => self.store_box(place, &value.args[0]),
            Kind::Wrap => {
                if !is_nullable(ty) {
                    self.assign(&place.member("present"), true);
                }
                self.store(&place.contents(ty), &value.args[0]);
            }
            Kind::Blank => self.make_room(place, ty, &value.args[0]),
            Kind::Items => {
                self.make_room(place, ty, &Expr::size(value.args.len()));
                for (i, item) in value.args.iter().enumerate() {
                    self.store(&place.at(ty, &number(i)), item);
                }
            }
            Kind::Fill => {
                let outer = self.scope.clone();
                let i = self.scope.claim(Case::Snake, "n");
                self.code.open(format!(
                    "for (size_t {i} = 0; {i} < {}; {i}++)",
                    self.expr(&value.len())
                ));
                self.store(&place.at(ty, &Text::atom(i)), &value.args[0]);
                self.code.close();
                self.scope = outer;
            }
            _ => self.overwrite("memcpy", place, ty, self.expr(value)),
        }
    }

    /// A call of the helper `name`, which gives memory for what `pointer` is to point to.
    fn memory(&self, name: &str, args: Vec<Text>, pointer: &Text, ty: &Ty) -> Text {
        let args = args.into_iter().chain([pointer.after("sizeof *")]);
        self.with_cursor(name, args).after(format!("({})", self.pointee(ty, "*", false)))
    }

    /// Gives a list its elements, all zero. An array has them already.
    fn make_room(&mut self, place: &Place, ty: &Ty, length: &Expr) {
        let Ty::List(element) = ty else { return };
        if *length == Expr::size(0) {
            return self.clear(place, ty);
        }
        let (items, length) = (place.member("items"), self.expr(length));
        self.assign(&items, self.memory("allocate", vec![length.clone()], &items.value(), element));
        self.bail();
        self.assign(&place.member("length"), length);
    }

    /// Appends to a list that has memory for as many elements as the local `room` says.
    pub fn push(&mut self, list: &Expr, room: &str, item: &Expr) {
        let place = self.place(list);
        let (items, length) = (place.member("items"), place.member("length").value());
        let args = vec![items.value(), length.clone(), Text::atom(room).after("&")];
        self.assign(&items, self.memory("grow", args, &items.value(), &item.ty));
        self.bail();
        self.store(&place.at(&list.ty, &length), item);
        self.code.statement(format!("{length}++"));
    }

    fn store_box(&mut self, place: &Place, contents: &Expr) {
        let name = self.scope.claim(Case::Snake, "box");
        let (pointer, ty) = (Text::atom(&name), &contents.ty);
        let memory = self.memory("allocate", vec![number(1)], &pointer, ty);
        self.code.statement(format!("{} = {memory}", self.pointee(ty, &format!("*{name}"), false)));
        self.bail();
        self.assign(place, &pointer);
        self.store(&Place::Direct(pointer).contents(&Ty::Boxed(ty.clone().into())), contents);
    }
}
