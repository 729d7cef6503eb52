//! The names of types.

use std::collections::HashSet;

use flagpack::schema::Int;

use super::Printer;
use crate::plan::Ty;

const COLLECTIONS: &str = "global::System.Collections.Generic";

/// The outer names that a type's nested types and members shadow.
#[derive(Default)]
pub struct Hidden {
    /// Its nested types, which hide a name everywhere.
    pub types: HashSet<String>,
    /// Its members, which hide a name at the start of an expression.
    pub members: Vec<String>,
    /// The members of the enum around it, which do the same.
    pub enum_members: HashSet<String>,
}

impl Hidden {
    fn has_member(&self, name: &str) -> bool {
        self.enum_members.contains(name) || self.members.iter().any(|member| member == name)
    }
}

/// The smallest C# integer that holds `int`.
pub fn integer(int: Int) -> &'static str {
    let names = match int.bytes {
        1 => ["byte", "sbyte"],
        2 => ["ushort", "short"],
        3 | 4 => ["uint", "int"],
        _ => ["ulong", "long"],
    };
    names[usize::from(int.signed)]
}

/// `name`, with its namespace if it is hidden.
fn qualified(name: &str, namespace: &str, is_hidden: bool) -> String {
    if is_hidden { format!("global::{namespace}.{name}") } else { name.to_owned() }
}

impl Printer<'_> {
    pub fn ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Void => "void".to_owned(),
            Ty::Bool => "bool".to_owned(),
            Ty::Int(int) => integer(*int).to_owned(),
            Ty::Size => "int".to_owned(),
            Ty::Float(4) => "float".to_owned(),
            Ty::Float(_) => "double".to_owned(),
            Ty::Text => "string".to_owned(),
            Ty::Bytes => "byte[]".to_owned(),
            Ty::Option(inner) => format!("{}?", self.ty(inner)),
            Ty::Array(element, len) if !self.is_reference(ty) => {
                self.inline_array(*len, &self.ty(element))
            }
            Ty::Array(element, _) | Ty::List(element) => format!("{}[]", self.ty(element)),
            Ty::Map(key, value) if **value == Ty::Void => {
                format!("{COLLECTIONS}.HashSet<{}>", self.ty(key))
            }
            Ty::Map(key, value) => {
                format!("{COLLECTIONS}.Dictionary<{}, {}>", self.ty(key), self.ty(value))
            }
            Ty::Boxed(inner) if self.is_box(ty) => format!("Box<{}>", self.ty(inner)),
            Ty::Boxed(inner) => self.ty(inner),
            Ty::Named(id) => self.outer_type(&self.names.types[*id]),
        }
    }

    /// A parameter. A struct goes by reference, to save copying it.
    pub fn parameter(&self, ty: &Ty, name: &str) -> String {
        let is_compound = matches!(ty, Ty::Array(..))
            || ty.named().is_some_and(|id| !self.plan.types[id].is_plain_enum());
        let is_struct = is_compound && !self.is_reference(ty);
        format!("{}{} {name}", if is_struct { "in " } else { "" }, self.ty(ty))
    }

    /// A type of the export's namespace.
    pub fn outer_type(&self, name: &str) -> String {
        qualified(name, &self.lang.namespace, self.lang.hidden.types.contains(name))
    }

    /// A type of the export's namespace, to go before one of its static members.
    pub fn outer_value(&self, name: &str) -> String {
        let name = self.outer_type(name);
        qualified(&name, &self.lang.namespace, self.lang.hidden.has_member(&name))
    }

    /// An attribute from `System.Diagnostics.CodeAnalysis` on an `out` parameter of a `Try` form.
    pub fn on_failure(&self, attribute: &str) -> String {
        let is_hidden = self.names.types.contains(&format!("{attribute}Attribute"));
        format!("[{}(false)]", qualified(attribute, "System.Diagnostics.CodeAnalysis", is_hidden))
    }

    pub fn declare(&mut self, id: usize) {
        let def = &self.plan.types[id];
        if self.lang.engine_types.contains(&id) {
            return;
        }
        self.code.blank();
        self.code.docs(def.docs);
        if def.is_plain_enum() {
            self.plain_enum(id);
        } else if def.is_enum {
            self.union(id);
        } else {
            self.record(id, 0);
        }
    }
}
