//! What `Export::replica` adds: a typed subclass of the helper in `replica.gd`.

use std::collections::HashMap;

use super::{Printer, memory};
use crate::plan::{Delta, Key, Root, Ty};
use crate::print::Text;

impl Printer<'_> {
    pub fn replica(&mut self, root: &Root, delta: &Delta, key: Key) {
        let (ty, name) = (Ty::Named(root.ty), self.ty(&Ty::Named(root.ty)));
        let class = self.claim_alias(&format!("{} replica", self.names.stems[root.ty]));
        self.helpers.add("Replica");
        self.gap();
        self.code.docs(&["The entities that one Rust `Replicator` sends."]);
        self.code.open(format!("class {class}"));
        self.code.line("extends _Replica");
        self.code.blank();
        self.code
            .open("func _init(max_entities: int = 65536, options: FlagpackOptions = null) -> void");
        self.code.line("super(max_entities, options)");
        self.code.line(format!("_type = {}", Text::string(root.label)));
        self.code.line(format!(
            "_fixed_size = {}",
            memory::fixed_size(self.plan, &ty, &mut HashMap::new())
        ));
        self.code.line(format!("_is_signed = {}", key.int.signed));
        self.code.line(format!("_lowest = {}", key.lowest));
        self.code.line(format!("_highest = {}", key.highest.min(i64::MAX as u64)));
        self.code.close();
        self.code.blank();
        self.code
            .docs(&["The value for `key`, or null. Do not change it: later packets build on it."]);
        let returns = self.ty(&Ty::Option(ty.into()));
        self.one_line_method(
            format!("func entity(key: int) -> {returns}"),
            Text::atom("_shown(key)"),
        );
        self.code.blank();
        let changed = format!("{}.{}", self.lang.script, self.names.functions[delta.changed]);
        let changed = Text::call(changed, ["base", "value"].map(|it| format!("{it} as {name}")));
        self.one_line_method("func _changed(base: Variant, value: Variant) -> bool", changed);
        self.override_read(root, delta);
    }
}
