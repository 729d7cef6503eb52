//! What `Export::state` adds: the type's default, and typed subclasses of the helpers in `sync.gd`.

use std::collections::{BTreeSet, HashMap};

use super::types::{is_array, unboxed};
use super::{Printer, memory};
use crate::plan::{Delta, Plan, Root, State, Ty};
use crate::print::{Case, Text};

/// The types that a state may hold, whose classes need a `_clone`.
pub fn cloned_types(plan: &Plan) -> BTreeSet<usize> {
    let states = plan.roots.iter().filter(|root| root.state.is_some());
    let (mut pending, mut found): (Vec<_>, _) = (states.map(|it| it.ty).collect(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            let members = plan.types[id].cases.iter().flat_map(|case| &case.members);
            pending.extend(members.flat_map(|member| member.ty.mentions()));
        }
    }
    found
}

impl Printer<'_> {
    /// Adds to the class of this case the method that `_Values.clone` calls.
    pub fn clone_method(&mut self, id: usize, case: usize) {
        let members = self.plan.types[id].cases[case].members.iter();
        let args = members.zip(&self.names.members[id][case]).map(|(member, name)| {
            let (ty, name) = (unboxed(&member.ty), Text::atom(name));
            if *ty == Ty::Bytes || is_array(ty) && !self.is_shared(ty.inner()) {
                name.then(".duplicate()")
            } else if self.is_shared(ty) {
                self.as_type(self.helpers.call("_Values.clone", [name]), ty)
            } else {
                name
            }
        });
        let class = &self.lang.classes[id][case];
        let (head, new) = (format!("func _clone() -> {class}"), format!("{class}.new"));
        let copy = Text::call(new, args);
        self.code.blank();
        self.one_line_method(head, copy);
    }

    /// Whether assigning a value of the type leaves the two sharing something.
    fn is_shared(&self, ty: &Ty) -> bool {
        if let Ty::Option(inner) | Ty::Boxed(inner) = ty {
            return self.is_shared(inner);
        }
        matches!(ty, Ty::Bytes | Ty::Map(..)) || is_array(ty) || self.is_object(ty)
    }

    fn as_type(&self, variant: Text, ty: &Ty) -> Text {
        match &self.outer_ty(ty)[..] {
            "Variant" => variant,
            name => super::expr::cast(&variant, name),
        }
    }

    pub fn one_line_method(&mut self, head: impl AsRef<str>, result: Text) {
        self.code.open(head);
        self.code.line(format!("return {result}"));
        self.code.close();
    }

    pub fn state(&mut self, root: &Root, delta: &Delta, state: &State) {
        let (ty, stem) = (Ty::Named(root.ty), self.names.stems[root.ty].clone());
        let default = self.names.claim(Case::Snake, &format!("default {stem}"));
        self.gap();
        self.code.docs(&[&format!(
            "Rust's `{}::default()`, which is the baseline until one is acknowledged.",
            root.label
        )]);
        let head = format!("static func {default}() -> {}", self.ty(&ty));
        self.one_line_method(head, self.declared(&state.default));
        self.sender(root, delta, &default);
        self.receiver(root, delta, &default);
    }

    /// Starts the root's subclass of the helper `role`, and its constructor.
    fn open_role(&mut self, root: &Root, role: &str, docs: &str, params: &[&str], default: &str) {
        let words = format!("{} {role}", self.names.stems[root.ty]);
        let name = self.claim_alias(&words);
        let params =
            [&["history: int = 64"], params, &["options: FlagpackOptions = null"]].concat();
        let args = params.iter().filter_map(|param| param.split(':').next());
        self.helpers.add(role);
        self.gap();
        self.code.docs(&[docs]);
        self.code.open(format!("class {name}"));
        self.code.line(format!("extends _{role}"));
        self.code.blank();
        self.code.open(format!("func {} -> void", Text::call("_init", &params)));
        self.code.line(Text::call("super", args));
        self.code.line(format!("_type = {}", Text::string(root.label)));
        self.code.line(format!("_default = {}.{default}()", self.lang.script));
    }

    fn sender(&mut self, root: &Root, delta: &Delta, default: &str) {
        let (ty, script) = (Ty::Named(root.ty), self.lang.script.clone());
        let docs = "Turns a series of states into packets that survive loss, reordering and \
                    duplication.\n\
            It keeps the last `history` states, from 1 to 255. The receiver must keep as many.";
        self.open_role(root, "Sender", docs, &["first_sequence: int = 0"], default);
        self.code.close();
        self.code.blank();
        self.code.docs(&["The next packet, which carries `state`. A failure changes nothing."]);
        let check = self.admit(root, "state", "_depth");
        let send = Text::call("_send", ["state".to_owned(), format!("{script}.{check}")]);
        self.one_line_method(format!("func send(state: {}) -> Encoded", self.ty(&ty)), send);
        let [base, state] = ["base", "state"].map(|name| format!("{name} as {}", self.ty(&ty)));
        self.override_with(
            "func _write(bytes: PackedByteArray, base: Variant, state: Variant) -> FlagpackError",
            self.start_writing(root.write, "_context", &[&state, "_depth"]),
            self.start_writing(delta.write, "_context", &[&base, &state, "_depth"]),
        );
    }

    fn receiver(&mut self, root: &Root, delta: &Delta, default: &str) {
        let (ty, name) = (Ty::Named(root.ty), self.ty(&Ty::Named(root.ty)));
        let docs = "Turns the packets of a sender back into states, each newer than the last.\n\
            It keeps up to `history` states, which take at most `max_alloc` or 1 MiB together.";
        self.open_role(root, "Receiver", docs, &[], default);
        let size = memory::fixed_size(self.plan, &ty, &mut HashMap::new());
        self.code.line(format!("_fixed_size = {size}"));
        self.code.close();
        for (method, docs, value) in [
            (
                "latest",
                "A copy of the newest state, or of the default before any.",
                "_Values.clone(_newest())",
            ),
            (
                "peek",
                "The newest state itself. Do not change it: later packets build on it.",
                "_newest()",
            ),
        ] {
            self.code.blank();
            self.code.docs(&[docs]);
            self.one_line_method(format!("func {method}() -> {name}"), Text::atom(value));
        }
        self.override_read(root, delta);
    }

    /// Finishes a receiver or a replica with its `_read`.
    pub fn override_read(&mut self, root: &Root, delta: &Delta) {
        let name = self.ty(&Ty::Named(root.ty));
        let params =
            ["reader: Decoded", "bytes: PackedByteArray", "at: int", "base: Variant", "depth: int"];
        self.override_with(
            &format!("func {} -> Variant", Text::call("_read", params)),
            self.start_reading(root.read, "at", &["depth"]),
            self.start_reading(delta.read, "at", &[&format!("base as {name}"), "depth"]),
        );
    }

    /// Finishes a class with the method that calls the full form's codec or the delta's.
    fn override_with(&mut self, head: &str, full: Text, delta: Text) {
        self.code.blank();
        self.code.open(head);
        self.code.open("if base == null");
        self.code.line(format!("return {}.{full}", self.lang.script));
        self.code.close();
        self.code.line(format!("return {}.{delta}", self.lang.script));
        self.code.close();
        self.code.close();
    }
}
