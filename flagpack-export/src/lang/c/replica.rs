//! What `Export::replica` adds: a table of the type's codecs for the one replica in the helpers,
//! and public functions that keep the calls typed.

use super::Printer;
use super::api::last_params;
use super::literal::string;
use crate::plan::{Delta, Key, Root, Ty};
use crate::print::{Case, Text};

const REPLICA: &str = "The entities that one Rust `Replicator` sends.";
const INIT: &str = "\
Starts a replica of up to `max_entities` in `memory`. The strings, lists and boxes of one value
may take `extra` bytes. `FLAGPACK_REPLICA_SIZE` gives the capacity to use.";
const APPLY: &str = "\
Applies a packet. One that is not accepted changes nothing. Unless it is NULL, `listener` is then
told of each entity that was added, changed or removed. The context's memory is not used.";
const ACK: &str = "Writes the 12 bytes to send back, which Rust decodes as an `Ack`.";
const FIND: &str = "The value for `key`, or NULL. It lasts until the next packet is accepted.";
const NTH: &str =
    "The entity at `index`, counting from 0, and its `key`. It is NULL past the last.";

/// A root that has a replica, and its names.
pub struct Replicated<'a> {
    root: &'a Root,
    delta: &'a Delta,
    key: Key,
    name: String,
    /// Those that start it, apply a packet, acknowledge, find by key, and find by index.
    functions: [String; 5],
    table: String,
}

impl<'a> Printer<'a> {
    pub fn name_replicas(&mut self) -> Vec<Replicated<'a>> {
        let mut replicas = Vec::new();
        for root in &self.plan.roots {
            let (Some(key), Some(delta)) = (root.replica, &root.delta) else { continue };
            let words = format!("{} replica", self.names.stems[root.ty]);
            let name = self.names.claim(Case::Pascal, &words);
            let functions = ["init", "update", "ack", "find in", "nth in"]
                .map(|verb| self.names.claim(Case::Snake, &format!("{verb} {words}")));
            let table = self.private(Case::Upper, &words);
            replicas.push(Replicated { root, delta, key, name, functions, table });
        }
        replicas
    }

    /// Prints the type and the prototypes or, with `define`, the definitions.
    pub fn replica_api(&mut self, replica: &Replicated<'_>, define: bool) {
        let Replicated { root, name, functions: [init, apply, ack, find, nth], .. } = replica;
        if define {
            self.replica_table(replica)
        } else {
            self.handle(REPLICA, name, "FlagpackReplica")
        }
        let (ty, key) = (
            self.names.types[root.ty].clone(),
            self.declarator(&Ty::Int(replica.key.int), "", false),
        );
        let (this, table) = (&*format!("{name} *replica"), &*format!("&{}", replica.table));
        let (viewed, last_args) = (&*format!("const {this}"), self.last_args(root));
        let mut forward = |docs: &str,
                           returns: &str,
                           name: &str,
                           params: &[&str],
                           helper: &str,
                           args: &[&str]| {
            let call = self
                .helper(helper, ["&replica->inner"].iter().chain(args).map(|it| Text::atom(*it)));
            let body = match returns {
                "void " => call.into(),
                _ if returns.ends_with('*') => format!("return ({returns}){call}"),
                _ => format!("return {call}"),
            };
            self.one_liner(docs, &format!("{returns}{}", Text::call(name, params)), define, &body);
        };
        let params =
            [this, "void *memory", "size_t capacity", "size_t max_entities", "size_t extra"];
        forward(
            INIT,
            "FlagpackStatus ",
            init,
            &params,
            "init_replica",
            &[table, "memory", "capacity", "max_entities", "extra"],
        );
        let params = [
            this,
            "const void *packet",
            "size_t length",
            "FlagpackListener *listener",
            "void *user",
        ];
        forward(
            APPLY,
            "FlagpackReceipt ",
            apply,
            &[&params, last_params(root)].concat(),
            "replicate",
            &[&[table, "packet", "length", "listener", "user"], last_args].concat(),
        );
        forward(ACK, "void ", ack, &[viewed, "uint8_t ack[12]"], "ack", &["ack"]);
        let value = format!("const {ty} *");
        forward(
            FIND,
            &value,
            find,
            &[viewed, &format!("{key} key")],
            "entity",
            &[table, "(uint64_t)key"],
        );

        let head =
            format!("{value}{}", Text::call(nth, [viewed, "size_t index", &format!("{key} *key")]));
        if self.public(NTH, &head, define) {
            let [key_at, value_at] =
                [("key_at", table), ("value_at", "")].map(|(helper, table)| {
                    self.helper(
                        helper,
                        ["&replica->inner", table, "index"]
                            .into_iter()
                            .filter(|it| !it.is_empty())
                            .map(Text::atom),
                    )
                });
            self.code.statement("if (index >= replica->inner.count) return NULL");
            self.code.statement(format!("*key = ({key}){key_at}"));
            self.code.statement(format!("return ({value}){value_at}"));
            self.code.close();
        }
    }

    fn replica_table(&mut self, Replicated { root, delta, key, table, .. }: &Replicated<'_>) {
        let ty = self.names.types[root.ty].clone();
        let read = self.either_form(
            ("read", "reader", root.ty),
            [root.read, delta.read],
            &["size_t depth", "void *result"],
            ["depth".to_owned(), format!("({ty} *)result")],
        );
        let changed =
            self.private(Case::Snake, &format!("entity changed {}", self.names.stems[root.ty]));
        let call = Text::call(
            &self.names.functions[delta.changed],
            ["base", "value"].map(|it| format!("(const {ty} *){it}")),
        );
        self.one_liner(
            "",
            &format!("bool {changed}(const void *base, const void *value)"),
            true,
            &format!("return {call}"),
        );
        let Key { int, lowest, highest } = key;
        let parts = [
            string(root.label.as_bytes()).into(),
            format!("sizeof({ty})"),
            int.signed.to_string(),
            lowest.to_string(),
            format!("UINT64_C({highest})"),
            read,
            changed,
        ];
        let definition = format!(
            "static const {} {table} = {}",
            self.renamed("XyzEntities"),
            Text::list("{", parts, "}")
        );
        self.code.blank();
        self.code.statement(definition);
    }
}
