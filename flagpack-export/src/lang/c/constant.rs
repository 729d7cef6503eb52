//! Static data: the plan's constants and scales, and what they point to.

use flagpack::schema::Repr;

use super::Printer;
use super::literal::{finite, string};
use super::types::{is_newtype, is_nullable};
use crate::Error;
use crate::plan::{Expr, Kind, Scaling, Ty};
use crate::print::{Case, join};

fn braced(parts: impl IntoIterator<Item = String>) -> String {
    format!("{{{}}}", join(parts, ", "))
}

impl Printer<'_> {
    pub fn constants(&mut self) -> Result<(), Error> {
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            let (ty, name) = (self.renamed("XyzScale"), &self.names.scales[id]);
            self.lang.statics.push(format!("static const {ty} {name} = {}", self.scale(scaling)));
        }
        for (id, constant) in self.plan.constants.iter().enumerate() {
            self.constant(&self.names.constants[id].clone(), &constant.value, &constant.name)?;
        }
        Ok(())
    }

    fn scale(&self, &Scaling { scale, repr, big, .. }: &Scaling) -> String {
        let options = [
            (scale.range.signed, "XYZ_SCALE_SIGNED"),
            (big, "XYZ_SCALE_BIG_ENDIAN"),
            (repr == Repr::Varint, "XYZ_SCALE_VARINT"),
            (scale.trunc, "XYZ_SCALE_TRUNC"),
            (scale.wrap, "XYZ_SCALE_WRAP"),
        ];
        let set = options.iter().filter(|option| option.0).map(|option| self.renamed(option.1));
        let options = Some(join(set, " | ")).filter(|set| !set.is_empty());
        format!(
            "{{{:?}, {}, {}}}",
            scale.step,
            scale.range.bytes,
            options.as_deref().unwrap_or("0")
        )
    }

    /// Defines `name` as `value`. `field` is what an error calls it.
    pub fn constant(&mut self, name: &str, value: &Expr, field: &str) -> Result<(), Error> {
        let initializer = self.initializer(value, field)?;
        let variable = self.declarator(&value.ty, name, true);
        self.lang.statics.push(format!("static {variable} = {initializer}"));
        Ok(())
    }

    fn initializer(&mut self, value: &Expr, field: &str) -> Result<String, Error> {
        let ty = &value.ty;
        Ok(match (&value.kind, ty) {
            (Kind::Float(_), _) => self.float(value, field)?,
            (Kind::Text(text), _) => format!("{{{}, {}}}", string(text.as_bytes()), text.len()),
            (Kind::Bytes(_) | Kind::Items, Ty::Bytes | Ty::List(_)) if self.is_zero(value) => {
                "{NULL, 0}".to_owned()
            }
            (Kind::Bytes(bytes), _) => {
                format!("{{(const uint8_t *){}, {}}}", string(bytes), bytes.len())
            }
            (Kind::Items, Ty::List(_)) => {
                format!("{{{}, {}}}", self.storage(value, field)?, value.args.len())
            }
            (Kind::Wrap, Ty::Boxed(_)) => self.storage(value, field)?,
            (Kind::Wrap, _) if is_nullable(ty) => self.initializer(&value.args[0], field)?,
            (Kind::Wrap, _) => format!("{{true, {}}}", self.initializer(&value.args[0], field)?),
            (Kind::None, _) | (_, Ty::Array(_, 0)) => self.zero(ty),
            (Kind::Fill, _) if self.is_zero(value) => self.zero(ty),
            (Kind::Fill, &Ty::Array(_, len)) => {
                braced(vec![self.initializer(&value.args[0], field)?; len])
            }
            (Kind::Items, _) => {
                let items = value.args.iter().map(|item| self.initializer(item, field));
                braced(items.collect::<Result<Vec<_>, _>>()?)
            }
            (&Kind::Record(case), _) if self.is_record(ty) => self.record(value, case)?,
            _ => self.expr(value).to_string(),
        })
    }

    fn float(&mut self, value: &Expr, field: &str) -> Result<String, Error> {
        if let Some(literal) = finite(value) {
            return Ok(literal.to_string());
        }
        let (name, is_negative) = match (&value.kind, &value.ty) {
            _ if value.float().is_infinite() => ("INFINITY", value.float() < 0.0),
            (Kind::Float(bits @ (0x7fc0_0000 | 0xffc0_0000)), Ty::Float(4)) => {
                ("NAN", bits >> 31 == 1)
            }
            (Kind::Float(bits), Ty::Float(8)) if bits << 1 == 0xfff << 52 => {
                ("NAN", bits >> 63 == 1)
            }
            _ => return Err(Error::new(field, "C has no constant for a NaN with a payload")),
        };
        self.lang.needs_math = true;
        let cast = if value.ty == Ty::Float(8) { "(double)" } else { "" };
        Ok(format!("{}{cast}{name}", if is_negative { "-" } else { "" }))
    }

    /// Defines the array that a list or a box points to, and returns its name.
    fn storage(&mut self, value: &Expr, field: &str) -> Result<String, Error> {
        let (ty, mut items) = (value.ty.inner(), Vec::new());
        for item in &value.args {
            let item = self.initializer(item, field)?;
            items.push(if let Ty::Array(..) = ty { braced([item]) } else { item });
        }
        let name = self.private(Case::Upper, &format!("stored {}", self.describe(ty)));
        let array = self.pointee(ty, &format!("{name}[]"), matches!(value.ty, Ty::Boxed(_)));
        self.lang.statics.push(format!("static {array} = {}", braced(items)));
        Ok(name)
    }

    fn record(&mut self, value: &Expr, case: usize) -> Result<String, Error> {
        let (id, def) = (value.ty.id(), &self.plan.types[value.ty.id()]);
        let mut parts = Vec::new();
        for (part, member) in value.args.iter().zip(&def.cases[case].members) {
            let variant =
                if def.is_enum { format!(".{}", def.cases[case].name) } else { String::new() };
            parts.push(self.initializer(part, &format!("{}{variant}.{}", def.name, member.name))?);
        }
        if !def.is_enum {
            return Ok(self.members_of(id, case, parts));
        }
        let first = self.union_cases(id)[0];
        let union = match self.members_of(id, case, parts) {
            _ if value.args.is_empty() => self.zero_members(id, first),
            members if case == first => members,
            members => format!(".{} = {members}", self.lang.types.variants[id][case].member),
        };
        Ok(format!("{{{}, {{{union}}}}}", self.enumerator(&value.ty, case)))
    }

    /// The initializer of a struct or a variant, from those of its members.
    fn members_of(&self, id: usize, case: usize, mut parts: Vec<String>) -> String {
        let def = &self.plan.types[id];
        match parts.len() {
            0 => "{0}".to_owned(),
            _ if def.is_enum && is_newtype(&def.cases[case]) => parts.remove(0),
            _ => braced(parts),
        }
    }

    fn zero_members(&self, id: usize, case: usize) -> String {
        let members = &self.plan.types[id].cases[case].members;
        self.members_of(id, case, members.iter().map(|member| self.zero(&member.ty)).collect())
    }

    /// An initializer that is all zeros. Only in C does `{0}` do for every type.
    fn zero(&self, ty: &Ty) -> String {
        match ty {
            Ty::Bool => "false".to_owned(),
            Ty::Text | Ty::Bytes | Ty::List(_) => "{NULL, 0}".to_owned(),
            Ty::Option(inner) if !is_nullable(ty) => format!("{{false, {}}}", self.zero(inner)),
            Ty::Option(_) | Ty::Boxed(_) => "NULL".to_owned(),
            Ty::Array(inner, _) => braced([self.zero(inner)]),
            &Ty::Named(id) if self.plan.types[id].is_enum => {
                let kind = format!("({})0", self.lang.types.kinds[id]);
                match self.union_cases(id).first() {
                    Some(&case) => format!("{{{kind}, {{{}}}}}", self.zero_members(id, case)),
                    None => kind,
                }
            }
            &Ty::Named(id) => self.zero_members(id, 0),
            _ => "0".to_owned(),
        }
    }
}
