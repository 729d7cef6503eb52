//! Constants, written as Rust would write them.

use super::Page;
use crate::plan::{Expr, Kind, New, Ty, float_value};
use crate::print::{join, quoted};

impl Page<'_> {
    pub fn constant(&self, value: &Expr) -> String {
        let parts = || join(value.operands().into_iter().map(|part| self.constant(part)), ", ");
        match (&value.kind, &value.ty) {
            (Kind::Bool(value), _) => value.to_string(),
            (Kind::Int { negative, magnitude: n }, _) => {
                format!("{}{n}", if *negative { "-" } else { "" })
            }
            (Kind::Float(bits), Ty::Float(4)) => {
                format!("{:?}", float_value(*bits, &value.ty) as f32)
            }
            (Kind::Float(bits), _) => format!("{:?}", float_value(*bits, &value.ty)),
            (Kind::Text(text), _) => quoted(text),
            (Kind::Bytes(bytes), _) => format!("{bytes:?}"),
            (Kind::New(New::None), _) => "None".to_owned(),
            (Kind::New(New::Wrap(_)), Ty::Option(_)) => format!("Some({})", parts()),
            (Kind::New(New::Wrap(_)), _) => parts(),
            (Kind::New(New::Fill { len, .. }), _) => format!("[{}; {len}]", parts()),
            (Kind::New(New::Items(_)), _) => format!("[{}]", parts()),
            (Kind::New(New::Record { case, .. }), Ty::Named(id)) => {
                let def = &self.plan.types[*id];
                let case = &def.cases[*case];
                let members = case.members.iter().zip(value.operands());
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
