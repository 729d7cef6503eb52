//! What `Export::replica` adds: a function that gives the helpers' replica its codec.

use super::Printer;
use super::types::is_big;
use crate::plan::{Delta, Key, Root, Ty};
use crate::print::Text;

impl Printer<'_> {
    pub fn replica_api(&mut self, root: &Root, delta: &Delta, name: &str) {
        let Some(Key { int, lowest, highest }) = root.replica else { return };
        let (key_ty, ty) = (Ty::Int(int), &self.names.types[root.ty]);
        let [class, options] =
            ["Replica", "ReplicaOptions"].map(|it| self.lang.extras.helper_type(it));
        let class = format!("{class}<{}, {ty}>", self.ty(&key_ty));
        let head = Text::call(name, [format!("options: {options} = {{}}")]);
        let key = if int.signed { "(code >> 1n) ^ -(code & 1n)" } else { "code" };
        let function = |id: usize| &self.names.functions[id];
        let properties = [
            format!("root: {}", Text::string(root.label)),
            format!("footprint: {}", self.plan.types[root.ty].memory),
            format!("lowest: {lowest}n"),
            format!("highest: {highest}n"),
            if is_big(&key_ty) {
                format!("key: (code) => {key}")
            } else {
                format!("key: (code) => Number({key})")
            },
            format!("read: {}", function(root.read)),
            format!("readDelta: {}", function(delta.read)),
            format!("changed: {}", function(delta.changed)),
        ];
        self.code.blank();
        self.code.docs(&["The entities that one Rust `Replicator` sends."]);
        self.code.open(format!("export function {head}: {class}"));
        self.close_entry(Text::call(
            format!("new {class}"),
            ["options", Text::list("{ ", properties, " }").as_ref()],
        ));
    }
}
