//! Static data: the plan's constants and scales, and what they point to.

use flagpack::schema::Repr;

use super::literal::{finite, string};
use super::types::{is_newtype, is_nullable};
use super::{NO_MAPS, Printer};
use crate::Error;
use crate::plan::{Expr, Kind, New, Scaling, Ty, float_value};
use crate::print::{Case, Text, join};

fn braced(parts: impl IntoIterator<Item = String>) -> String {
    Text::list("{", parts, "}").into()
}

impl Printer<'_> {
    pub fn constants(&mut self) -> Result<(), Error> {
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            self.helpers.add("Scale");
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
            (scale.clamp, "XYZ_SCALE_CLAMP"),
        ];
        let set = options.iter().filter(|option| option.0).map(|option| self.renamed(option.1));
        let options = Some(join(set, " | ")).filter(|set| !set.is_empty());
        let options = options.unwrap_or_else(|| "0".to_owned());
        braced([
            format!("UINT64_C({:#x})", scale.step.to_bits()),
            format!("UINT64_C({:#x})", (scale.offset + 0.0).to_bits()),
            scale.range.bytes.to_string(),
            scale.span.bits.to_string(),
            options,
        ])
    }

    /// Defines `name` as `value`. `field` names it in an export error.
    pub fn constant(&mut self, name: &str, value: &Expr, field: &str) -> Result<(), Error> {
        let initializer = self.initializer(value, field)?;
        let variable = self.declarator(&value.ty, name, true);
        self.lang.statics.push(format!("static {variable} = {initializer}"));
        Ok(())
    }

    fn initializer(&mut self, value: &Expr, field: &str) -> Result<String, Error> {
        let ty = &value.ty;
        if let Kind::New(new) = &value.kind {
            self.compound(value, new, field)
        } else if let Kind::Float(bits) = value.kind {
            self.float(bits, ty, field)
        } else if let Kind::Text(text) = &value.kind {
            Ok(braced([string(text.as_bytes()).into(), text.len().to_string()]))
        } else if let Kind::Bytes(bytes) = &value.kind {
            let data = format!("(const uint8_t *){}", string(bytes));
            Ok(if bytes.is_empty() {
                self.zero(ty)
            } else {
                braced([data, bytes.len().to_string()])
            })
        } else {
            Ok(self.expr(value).into())
        }
    }

    /// The initializer of `value`, whose kind is the constructor `new`.
    fn compound(&mut self, value: &Expr, new: &New, field: &str) -> Result<String, Error> {
        let ty = &value.ty;
        Ok(match new {
            New::None => self.zero(ty),
            New::Map { .. } => unreachable!("{NO_MAPS}"),
            New::Wrap(contents) if matches!(ty, Ty::Boxed(_)) => {
                self.storage(ty, std::slice::from_ref(contents), field)?
            }
            New::Wrap(contents) if is_nullable(ty) => self.initializer(contents, field)?,
            New::Wrap(contents) => braced(["true".to_owned(), self.initializer(contents, field)?]),
            New::Items(items) if items.is_empty() => self.zero(ty),
            New::Items(items) if matches!(ty, Ty::List(_)) => {
                braced([self.storage(ty, items, field)?, items.len().to_string()])
            }
            New::Items(items) => {
                let items = items.iter().map(|item| self.initializer(item, field));
                braced(items.collect::<Result<Vec<_>, _>>()?)
            }
            New::Fill { len, .. } if *len == 0 || self.is_zero(value) => self.zero(ty),
            New::Fill { element, len } => braced(vec![self.initializer(element, field)?; *len]),
            New::Record { case, members } if self.is_record(ty) => {
                self.record(ty, *case, members)?
            }
            New::Record { case, .. } => self.enumerator(ty, *case).into(),
            New::Blank { .. } | New::Copy(_) => unreachable!("{new:?} is not a constant"),
        })
    }

    fn float(&mut self, bits: u64, ty: &Ty, field: &str) -> Result<String, Error> {
        if let Some(literal) = finite(bits, ty) {
            return Ok(literal.into());
        }
        let value = float_value(bits, ty);
        let (name, is_negative) = match (bits, ty) {
            _ if value.is_infinite() => ("INFINITY", value < 0.0),
            (0x7fc0_0000 | 0xffc0_0000, Ty::Float(4)) => ("NAN", bits >> 31 == 1),
            (_, Ty::Float(8)) if bits << 1 == 0xfff << 52 => ("NAN", bits >> 63 == 1),
            _ => return Err(Error::new(field, "C has no constant for a NaN with a payload")),
        };
        self.lang.needs_math = true;
        let cast = if *ty == Ty::Float(8) { "(double)" } else { "" };
        Ok(format!("{}{cast}{name}", if is_negative { "-" } else { "" }))
    }

    /// Defines the array that a list or a box points to, and returns its name.
    fn storage(&mut self, container: &Ty, values: &[Expr], field: &str) -> Result<String, Error> {
        let (ty, mut items) = (container.inner(), Vec::new());
        for item in values {
            let item = self.initializer(item, field)?;
            items.push(if let Ty::Array(..) = ty { braced([item]) } else { item });
        }
        let name = self.private(Case::Upper, &format!("stored {}", self.describe(ty)));
        let array = self.pointee(ty, &format!("{name}[]"), matches!(container, Ty::Boxed(_)));
        self.lang.statics.push(format!("static {array} = {}", braced(items)));
        Ok(name)
    }

    fn record(&mut self, ty: &Ty, case: usize, values: &[Expr]) -> Result<String, Error> {
        let (id, def) = (ty.id(), &self.plan.types[ty.id()]);
        let mut parts = Vec::new();
        for (part, member) in values.iter().zip(&def.cases[case].members) {
            let variant =
                if def.is_enum { format!(".{}", def.cases[case].name) } else { String::new() };
            parts.push(self.initializer(part, &format!("{}{variant}.{}", def.name, member.name))?);
        }
        if !def.is_enum {
            return Ok(self.members_of(id, case, parts));
        }
        let first = self.union_cases(id)[0];
        let union = match self.members_of(id, case, parts) {
            _ if values.is_empty() => self.zero_members(id, first),
            members if case == first => members,
            members => format!(".{} = {members}", self.lang.types.variants[id][case].member),
        };
        Ok(braced([self.enumerator(ty, case).into(), braced([union])]))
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

    /// An initializer that is all zeros. It is spelled out, since C++ does not take `{0}` for all.
    fn zero(&self, ty: &Ty) -> String {
        match ty {
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Bool => "false".to_owned(),
            Ty::Text | Ty::Bytes | Ty::List(_) => "{NULL, 0}".to_owned(),
            Ty::Option(inner) if !is_nullable(ty) => braced(["false".to_owned(), self.zero(inner)]),
            Ty::Option(_) | Ty::Boxed(_) => "NULL".to_owned(),
            Ty::Array(inner, _) => braced([self.zero(inner)]),
            &Ty::Named(id) if self.plan.types[id].is_enum => {
                let kind = format!("({})0", self.lang.types.kinds[id]);
                match self.union_cases(id).first() {
                    Some(&case) => braced([kind, braced([self.zero_members(id, case)])]),
                    None => kind,
                }
            }
            &Ty::Named(id) => self.zero_members(id, 0),
            Ty::Void | Ty::Int(_) | Ty::Size | Ty::Float(_) => "0".to_owned(),
        }
    }
}
