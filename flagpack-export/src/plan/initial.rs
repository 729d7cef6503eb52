//! The value that a new object starts with.

use super::{Expr, Kind, Member, Plan, Ty};

impl Plan {
    /// A value of the type with every flagged field absent, the first variant of each enum that
    /// will do, and zero or nothing everywhere else. `None` if the type has no finite value.
    pub fn initial(&self, ty: &Ty) -> Option<Expr> {
        self.initial_inside(ty, &[])
    }

    /// What [`initial`](Self::initial) gives this member.
    pub fn initial_member(&self, member: &Member) -> Option<Expr> {
        member.absent.clone().or_else(|| self.initial(&member.ty))
    }

    fn initial_inside(&self, ty: &Ty, around: &[usize]) -> Option<Expr> {
        let (kind, args) = match ty {
            Ty::Void => return None,
            Ty::Bool => (Kind::Bool(false), vec![]),
            Ty::Int(_) | Ty::Size => (Kind::Int(false, 0), vec![]),
            Ty::Float(_) => (Kind::Float(0), vec![]),
            Ty::Text => (Kind::Text(String::new()), vec![]),
            Ty::Bytes => (Kind::Bytes(Vec::new()), vec![]),
            Ty::Option(_) => (Kind::None, vec![]),
            Ty::List(_) | Ty::Array(_, 0) => (Kind::Items, vec![]),
            Ty::Array(inner, _) => (Kind::Fill, vec![self.initial_inside(inner, around)?]),
            Ty::Boxed(inner) => (Kind::Wrap, vec![self.initial_inside(inner, around)?]),
            Ty::Named(id) if around.contains(id) => return None,
            Ty::Named(id) => {
                let around = [around, &[*id]].concat();
                let member =
                    |m: &Member| m.absent.clone().or_else(|| self.initial_inside(&m.ty, &around));
                self.types[*id].cases.iter().enumerate().find_map(|(i, case)| {
                    Some((Kind::Record(i), case.members.iter().map(member).collect::<Option<_>>()?))
                })?
            }
        };
        Some(Expr::new(ty.clone(), kind, args))
    }
}
