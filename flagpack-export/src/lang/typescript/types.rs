//! Declaring types and constants.

use flagpack::schema::Int;

use super::Printer;
use super::calls::{Method, read_int, write_int};
use crate::plan::{Expr, IntFormat, Kind, New, Scaling, Ty};
use crate::print::{Case, Scope, Text, join, quoted};

/// The property that holds the name of a variant.
pub const DISCRIMINANT: &str = "kind";

/// Whether it is held in a `bigint`.
pub fn is_big(ty: &Ty) -> bool {
    matches!(ty, Ty::Int(Int { bytes: 5.., .. }))
}

/// Whether its TypeScript type is a union with `null`.
fn is_nullable(ty: &Ty) -> bool {
    if let Ty::Boxed(inner) = ty { is_nullable(inner) } else { matches!(ty, Ty::Option(_)) }
}

/// The Rust type, where it says more than TypeScript's: the range of a number, or a length.
fn range(ty: &Ty) -> Option<String> {
    match ty {
        Ty::Int(int) => Some(int.to_string()),
        Ty::Float(bytes) => Some(format!("f{}", bytes * 8)),
        Ty::Array(inner, len) => Some(format!("[{}; {len}]", range(inner).unwrap_or("_".into()))),
        Ty::List(inner) => Some(format!("[{}]", range(inner)?)),
        Ty::Map(key, value) => match (range(key), range(value)) {
            (key, _) if **value == Ty::Void => key,
            (None, None) => None,
            (key, value) => {
                Some(format!("{} to {}", key.unwrap_or("_".into()), value.unwrap_or("_".into())))
            }
        },
        Ty::Option(inner) | Ty::Boxed(inner) => range(inner),
        Ty::Void | Ty::Bool | Ty::Size | Ty::Text | Ty::Bytes | Ty::Named(_) => None,
    }
}

impl Printer<'_> {
    pub fn ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Void => "void".to_owned(),
            Ty::Bool => "boolean".to_owned(),
            _ if is_big(ty) => "bigint".to_owned(),
            Ty::Int(_) | Ty::Size | Ty::Float(_) => "number".to_owned(),
            Ty::Text => "string".to_owned(),
            Ty::Bytes => "Uint8Array".to_owned(),
            Ty::Option(inner) => format!("{} | null", self.ty(inner)),
            Ty::Array(inner, _) | Ty::List(inner) => match is_nullable(inner) {
                true => format!("({})[]", self.ty(inner)),
                false => format!("{}[]", self.ty(inner)),
            },
            Ty::Map(key, value) if **value == Ty::Void => {
                format!("{}<{}>", self.global("Set"), self.ty(key))
            }
            Ty::Map(key, value) => {
                format!("{}<{}, {}>", self.global("Map"), self.ty(key), self.ty(value))
            }
            Ty::Boxed(inner) => self.ty(inner),
            Ty::Named(id) => self.names.types[*id].clone(),
        }
    }

    /// A class of the language, whose name an exported type may have too.
    fn global(&self, name: &str) -> String {
        let is_hidden = self.names.types.iter().any(|it| it == name);
        format!("{}{name}", if is_hidden { "globalThis." } else { "" })
    }

    pub fn variant(&self, ty: usize, case: usize) -> String {
        quoted(&self.names.variants[ty][case])
    }

    pub fn declare(&mut self, id: usize) {
        let (def, name) = (&self.plan.types[id], self.names.types[id].clone());
        self.code.blank();
        self.code.docs(def.docs);
        if def.is_enum {
            return self.union(id, &name);
        }
        self.code.open(format!("export interface {name}"));
        self.properties(id, 0);
        self.code.close();
        if let Some((maker, Expr { kind: Kind::New(New::Record { members, .. }), .. })) =
            self.lang.makers[id].clone()
        {
            self.code.blank();
            self.code.docs(&[&format!("A new `{name}` whose fields are absent, zero or empty.")]);
            self.code.open(format!("export function {maker}(): {name}"));
            self.code.statement(format!("return {}", self.object(id, 0, self.exprs(&members))));
            self.code.close();
        }
    }

    fn properties(&mut self, id: usize, case: usize) {
        for (i, member) in self.plan.types[id].cases[case].members.iter().enumerate() {
            self.code.docs(member.docs);
            let sets = member.bitflags.iter().map(|&set| self.lang.extras.bitflags[set].clone());
            let note = join(range(&member.ty).into_iter().chain(sets), ", ");
            let note = if note.is_empty() { note } else { format!(" // {note}") };
            self.code.verbatim(format!("{};{note}", self.property(id, case, i)));
        }
    }

    fn property(&self, id: usize, case: usize, index: usize) -> String {
        let member = &self.plan.types[id].cases[case].members[index];
        format!("{}: {}", self.names.members[id][case][index], self.ty(&member.ty))
    }

    fn union(&mut self, id: usize, name: &str) {
        let def = &self.plan.types[id];
        self.code.line(format!("export type {name} ="));
        self.code.indent();
        for (i, case) in def.cases.iter().enumerate() {
            let end = if i + 1 == def.cases.len() { ";" } else { "" };
            let tag = format!("{DISCRIMINANT}: {}", self.variant(id, i));
            self.code.docs(case.docs);
            if def.is_plain_enum() {
                self.code.line(format!("| {}{end}", self.variant(id, i)));
            } else if case.members.len() <= 3 && case.members.iter().all(|m| m.docs.is_empty()) {
                let members = (0..case.members.len()).map(|index| self.property(id, i, index));
                let members = join([tag].into_iter().chain(members), "; ");
                self.code.line(format!("| {}{end}", Text::list("{ ", [members], " }")));
            } else {
                self.code.open("|");
                self.code.statement(tag);
                self.properties(id, i);
                self.code.close_with(end);
            }
        }
        self.code.dedent();
    }

    pub fn bitflags(&mut self, id: usize) {
        let (set, mut scope) = (&self.plan.bitflags[id], Scope::default());
        self.code.blank();
        self.code.docs(&[match set.int == (Int { bytes: 4, signed: false }) {
            true => {
                "Flags to combine as in `(a | b) >>> 0`, since `|` alone gives a signed number."
            }
            false => "Flags to combine with `|`.",
        }]);
        self.code.open(format!("export const {} =", self.lang.extras.bitflags[id]));
        for (name, value) in &set.flags {
            self.code.line(format!("{}: {},", scope.claim(Case::Upper, name), self.expr(value)));
        }
        self.code.close_with(" as const;");
    }

    pub fn constants(&mut self) {
        self.code.blank();
        for (id, constant) in self.plan.constants.iter().enumerate() {
            let (name, value) = (&self.names.constants[id], &constant.value);
            let ty = match value.ty.is_scalar() {
                true => String::new(),
                false => format!(": {}", self.ty(&value.ty)),
            };
            self.code.statement(format!("const {name}{ty} = {}", self.expr(value)));
        }
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            self.code.blank();
            self.code.open(format!("const {}: Scale =", self.names.scales[id]));
            self.scale(scaling);
            self.code.close_with(";");
        }
    }

    fn scale(&mut self, scaling: &Scaling) {
        let Scaling { scale, repr, big, single, .. } = *scaling;
        let format = IntFormat::new(scale.range, repr, big);
        let call = |cursor: &str, (name, args): Method| {
            let args = args.into_iter().chain([Text::atom("...site")]);
            self.helpers.call(&format!("{cursor}.{name}"), args)
        };
        let (read, write) = if is_big(&Ty::Int(format.int)) {
            let read = Text::call("Number", [call("reader", read_int(format))]);
            let steps = match scale.clamp {
                true => self.helpers.call(
                    "wholeSteps",
                    [Text::atom("steps"), Text::atom(format!("{}n", scale.span.max()))],
                ),
                false => Text::atom("BigInt(steps)"),
            };
            (read, write_int(steps, format))
        } else {
            (call("reader", read_int(format)), write_int(Text::atom("steps"), format))
        };
        let (read, write) = (read.unbroken(), call("writer", write).unbroken());
        self.helpers.add("Scale");
        let (step, bits, signed) = (scale.step, scale.span.bits, scale.range.signed);
        self.code.verbatim(format!(
            "step: {step:?}, trunc: {}, wrap: {}, single: {single}, turn: 2 ** {bits}, \
             signed: {signed},\n\
             offset: {:?}, clamp: {},\n\
             read: (reader, ...site) => {read},\n\
             write: (writer, steps, ...site) => {write},",
            scale.trunc, scale.wrap, scale.offset, scale.clamp
        ));
    }
}
