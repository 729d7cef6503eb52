//! Declaring enums. One with members has a nested type for each variant, whether it is a struct or
//! a class, so that the same code makes and reads both.

use std::collections::HashSet;

use flagpack::schema::Int;

use super::types::{Hidden, integer};
use super::{Printer, RESERVED_MEMBERS};
use crate::plan::{Ty, TypeDef};
use crate::print::{Case, Scope, Text, width};

/// In an enum that is a struct, the offset of the variant's members, which follow its kind.
pub const PAYLOAD_OFFSET: usize = 8;

/// The extra names that an enum with members declares.
pub struct Union {
    /// The plain enum of its variants.
    kinds: String,
    /// The property that returns the current variant.
    pub kind: String,
    /// For each variant, the property that casts to it, such as `AsChat`.
    pub casts: Vec<String>,
}

/// The smallest integer that holds every discriminant.
pub fn underlying(def: &TypeDef) -> Int {
    let mut ints = [1, 2, 4, 8].into_iter().flat_map(|bytes| {
        let signed_first = bytes > 1;
        [signed_first, !signed_first].map(|signed| Int { bytes, signed })
    });
    let holds =
        |int: &Int| def.cases.iter().all(|case| (int.min()..=int.max()).contains(&case.tag));
    ints.find(holds).expect("a wider tag is refused")
}

impl Printer<'_> {
    pub fn name_unions(&mut self) {
        for (id, def) in self.plan.types.iter().enumerate() {
            let union = (def.is_enum && !def.is_plain_enum()).then(|| {
                let words = format!("{} kind", self.names.stems[id]);
                let (kinds, mut scope) = (self.names.claim(Case::Pascal, &words), Scope::default());
                let variants = &self.names.variants[id];
                scope.reserve(RESERVED_MEMBERS);
                variants.iter().chain([&self.names.types[id]]).for_each(|name| scope.reserve(name));
                let kind = scope.claim(Case::Pascal, "kind");
                let casts = variants.iter().map(|v| scope.claim(Case::Pascal, &format!("as {v}")));
                Union { kinds, kind, casts: casts.collect() }
            });
            self.lang.unions.push(union);
        }
    }

    pub fn union_names(&self, id: usize) -> &Union {
        self.lang.unions[id].as_ref().expect("the enum has members")
    }

    /// The names of its public members, nested types included.
    fn union_members(&self, id: usize) -> HashSet<String> {
        let Union { kind, casts, .. } = self.union_names(id);
        self.names.variants[id].iter().chain(casts).chain([kind]).cloned().collect()
    }

    /// The constant that stands for a variant: for a plain enum, the value itself.
    pub fn variant_kind(&self, id: usize, case: usize) -> String {
        let owner = self.lang.unions[id].as_ref().map_or(&self.names.types[id], |u| &u.kinds);
        format!("{}.{}", self.outer_value(owner), self.names.variants[id][case])
    }

    pub fn plain_enum(&mut self, id: usize) {
        let def = &self.plan.types[id];
        self.code.open(format!(
            "public enum {} : {}",
            self.names.types[id],
            integer(underlying(def))
        ));
        for (case, name) in def.cases.iter().zip(&self.names.variants[id]) {
            self.code.docs(case.docs);
            self.code.line(format!("{name} = {},", case.tag));
        }
        self.code.close();
    }

    pub fn union(&mut self, id: usize) {
        let (def, name) = (&self.plan.types[id], self.names.types[id].clone());
        let variants = self.names.variants[id].clone();
        let is_class = self.is_reference(&Ty::Named(id));
        if !is_class {
            self.code
                .line("[StructLayout(global::System.Runtime.InteropServices.LayoutKind.Explicit)]");
        }
        self.code
            .open(format!("public {} {name}", if is_class { "abstract class" } else { "struct" }));
        self.lang.hidden = Hidden {
            types: variants.iter().cloned().collect(),
            members: Vec::new(),
            enum_members: self.union_members(id),
        };
        if is_class {
            self.class_members(id)
        } else {
            self.struct_members(id)
        }
        for (i, case) in def.cases.iter().enumerate() {
            self.code.blank();
            self.code.docs(case.docs);
            self.record(id, i);
        }
        self.lang.hidden = Hidden::default();
        self.code.close();
        self.code.blank();
        self.code.docs(&[&format!("The variants of `{name}`.")]);
        self.code.open(format!("public enum {}", self.union_names(id).kinds));
        variants.iter().for_each(|variant| self.code.line(format!("{variant},")));
        self.code.close();
    }

    /// Adds the property that gives each variant with members, whose value `body` spells.
    fn casts(&mut self, id: usize, modifier: &str, body: impl Fn(&Self, usize) -> String) {
        for (i, case) in self.plan.types[id].cases.iter().enumerate() {
            if !case.members.is_empty() {
                let (variant, cast) = (&self.names.variants[id][i], &self.union_names(id).casts[i]);
                let (head, body) = (format!("public {modifier}{variant} {cast} =>"), body(self, i));
                let docs = format!("The fields of `{variant}`. Throws for any other variant.");
                self.code.blank();
                self.code.docs(&[&docs]);
                self.expression_body(&head, &body);
            }
        }
    }

    /// `head body;`, on two lines if that is long.
    pub fn expression_body(&mut self, head: &str, body: &str) {
        if width(head) + width(body) < 90 {
            return self.code.statement(format!("{head} {body}"));
        }
        self.code.line(head);
        self.code.indent();
        self.code.statement(body);
        self.code.dedent();
    }

    fn class_members(&mut self, id: usize) {
        let Union { kinds, kind, .. } = self.union_names(id);
        let (kinds, kind, name) = (self.outer_type(kinds), kind.clone(), &self.names.types[id]);
        self.code.statement(format!("private {name}({kinds} kind) => {kind} = kind"));
        self.code.blank();
        self.code.docs(&["Which variant it is."]);
        self.code.line(format!("public {kinds} {kind} {{ get; }}"));
        self.casts(id, "", |this, case| format!("({})this", this.names.variants[id][case]));
    }

    /// The variants overlap, so that it is only as large as the largest.
    fn struct_members(&mut self, id: usize) {
        let Union { kinds, kind, .. } = self.union_names(id);
        let (kinds, kind) = (self.outer_type(kinds), kind.clone());
        let (name, variants) = (self.names.types[id].clone(), self.names.variants[id].clone());
        let mut scope = Scope::default();
        scope.reserve("kind");
        let cases = self.plan.types[id].cases.iter().zip(&variants);
        let fields = cases.map(|(case, variant)| {
            (!case.members.is_empty()).then(|| format!("_{}", scope.claim(Case::Camel, variant)))
        });
        let fields: Vec<_> = fields.collect();
        self.code.statement(format!("[FieldOffset(0)] private {kinds} _kind"));
        for (variant, field) in
            variants.iter().zip(&fields).filter_map(|(v, f)| Some((v, f.as_ref()?)))
        {
            self.code
                .statement(format!("[FieldOffset({PAYLOAD_OFFSET})] private {variant} {field}"));
        }
        self.code.blank();
        self.code.docs(&["Which variant it is."]);
        self.code.statement(format!("public readonly {kinds} {kind} => _kind"));
        self.casts(id, "readonly ", |this, case| {
            let (kind, field) =
                (this.variant_kind(id, case), fields[case].as_deref().unwrap_or(""));
            let exception = "global::System.InvalidCastException";
            let parts =
                [format!("_kind == {kind}"), field.to_owned(), format!("throw new {exception}()")];
            let [condition, then, otherwise] = parts.map(Text::atom);
            this.conditional(condition, then, otherwise).into()
        });
        for (i, (variant, field)) in variants.iter().zip(&fields).enumerate() {
            let payload = field.as_ref().map(|field| format!("{field} = value"));
            let head = format!("public static implicit operator {name}({variant} value) =>");
            let members =
                [format!("_kind = {}", self.variant_kind(id, i))].into_iter().chain(payload);
            let body = format!("new {name} {}", Text::list("{ ", members, " }"));
            self.code.blank();
            self.expression_body(&head, &body);
        }
    }
}
