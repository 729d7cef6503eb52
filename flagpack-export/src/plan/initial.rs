//! The value that a new object starts with.

use super::{Expr, Kind, Member, New, Plan, Ty};

impl Plan {
    /// A value of the type with every flagged field absent, and zero or empty everywhere else. An
    /// enum is its first variant that does not contain itself. `None` if there is no such value.
    pub fn initial(&self, ty: &Ty) -> Option<Expr> {
        self.initial_inside(ty, &[])
    }

    /// What [`initial`](Self::initial) gives this member.
    pub fn initial_member(&self, member: &Member) -> Option<Expr> {
        member.absent.clone().or_else(|| self.initial(&member.ty))
    }

    fn initial_inside(&self, ty: &Ty, around: &[usize]) -> Option<Expr> {
        let kind = match ty {
            Ty::Void => return None,
            Ty::Bool => Kind::Bool(false),
            Ty::Int(_) | Ty::Size => Kind::Int { negative: false, magnitude: 0 },
            Ty::Float(_) => Kind::Float(0),
            Ty::Text => Kind::Text(String::new()),
            Ty::Bytes => Kind::Bytes(Vec::new()),
            Ty::Option(_) => Kind::New(New::None),
            Ty::List(_) | Ty::Array(_, 0) => Kind::New(New::Items(Vec::new())),
            Ty::Map(..) => Kind::New(New::Map { keys: Vec::new(), values: Vec::new() }),
            Ty::Array(inner, len) => Kind::New(New::Fill {
                element: self.initial_inside(inner, around)?.into(),
                len: *len,
            }),
            Ty::Boxed(inner) => Kind::New(New::Wrap(self.initial_inside(inner, around)?.into())),
            Ty::Named(id) if around.contains(id) => return None,
            Ty::Named(id) => {
                let around = [around, &[*id]].concat();
                let member =
                    |m: &Member| m.absent.clone().or_else(|| self.initial_inside(&m.ty, &around));
                self.types[*id].cases.iter().enumerate().find_map(|(i, case)| {
                    let members = case.members.iter().map(member).collect::<Option<_>>()?;
                    Some(Kind::New(New::Record { case: i, members }))
                })?
            }
        };
        Some(Expr::new(ty.clone(), kind))
    }
}
