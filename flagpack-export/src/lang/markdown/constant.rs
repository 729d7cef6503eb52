//! Constants, written as Rust would write them.

use super::Page;
use crate::plan::{Expr, Kind, Ty};
use crate::print::{join, quoted};

impl Page<'_> {
    pub fn constant(&self, value: &Expr) -> String {
        let parts = || join(value.args.iter().map(|part| self.constant(part)), ", ");
        match (&value.kind, &value.ty) {
            (Kind::Bool(value), _) => value.to_string(),
            (Kind::Int(negative, n), _) => format!("{}{n}", if *negative { "-" } else { "" }),
            (Kind::Float(_), Ty::Float(4)) => format!("{:?}", value.float() as f32),
            (Kind::Float(_), _) => format!("{:?}", value.float()),
            (Kind::Text(text), _) => quoted(text),
            (Kind::Bytes(bytes), _) => format!("{bytes:?}"),
            (Kind::None, _) => "None".to_owned(),
            (Kind::Wrap, Ty::Option(_)) => format!("Some({})", parts()),
            (Kind::Wrap, _) => parts(),
            (Kind::Fill, Ty::Array(_, len)) => format!("[{}; {len}]", parts()),
            (Kind::Items, _) => format!("[{}]", parts()),
            (Kind::Record(case), Ty::Named(id)) => {
                let def = &self.plan.types[*id];
                let case = &def.cases[*case];
                let members = case.members.iter().zip(&value.args);
                let named = members.map(|(m, part)| format!("{}: {}", m.name, self.constant(part)));
                match case.members.first().map(|member| member.name) {
                    None if def.is_enum => case.name.to_owned(),
                    // The wrapper of an option inside another.
                    Some("value") if def.definition.is_none() => parts(),
                    None | Some("0") => format!("{}({})", case.name, parts()),
                    _ => format!("{} {{ {} }}", case.name, join(named, ", ")).trim().to_owned(),
                }
            }
            (kind, _) => unreachable!("{kind:?} is not a constant"),
        }
    }
}
