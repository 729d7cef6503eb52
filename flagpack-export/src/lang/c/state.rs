//! What `Export::state` adds: the Rust `Default`, a sender and a receiver.
//!
//! The helpers hold one sender and one receiver for all types. Each type gets a table of its
//! codecs for them, and public functions that keep the calls typed.

use super::Printer;
use super::api::{SHARES_POINTERS, has_pointers, last_params};
use super::literal::string;
use crate::Error;
use crate::plan::{Delta, Expr, Root, Ty};
use crate::print::{Case, Text};

const DEFAULT: &str = "The Rust `Default`, which a sender and a receiver start from.";
const SENDER: &str = "Turns states into packets that survive loss, reordering and duplication.";
const INIT_SENDER: &str = "\
Starts a sender that keeps the last `history` states (Rust's default is 64) in `memory`.
`FLAGPACK_HISTORY_SIZE` gives the capacity to use. Too little is `FLAGPACK_ALLOC_LIMIT`.";
const SEND: &str = "\
Writes the next packet to `out`, and sets `length` and, unless it is NULL, `sequence`.
The sender keeps its own copy of `state`. A failure leaves the sender as it was.";
const ACKNOWLEDGE: &str =
    "Notes that the receiver accepted this packet. An old or unknown number is ignored.";
const RECEIVER: &str = "Turns a sender's packets back into states, each newer than the last.";
const INIT_RECEIVER: &str = "\
Starts a receiver that keeps up to `history` states, no fewer than the sender, in `memory`.
`FLAGPACK_HISTORY_SIZE` gives the capacity to use. Too little is `FLAGPACK_ALLOC_LIMIT`.";
const RECEIVE: &str = "\
Applies a packet. One that is not accepted changes nothing.
The context gives the limits and takes the error. Its memory is not used.";
const LATEST: &str = "\
The newest state, or NULL before the first. It lasts until the next packet is accepted.
Unless `sequence` is NULL, it is set to the acknowledgement to send back.";

/// A root that has a sender and a receiver, and its names.
pub struct Synced<'a> {
    root: &'a Root,
    delta: &'a Delta,
    default: &'a Expr,
    sender: String,
    receiver: String,
    default_function: String,
    init_sender: String,
    send: String,
    acknowledge: String,
    init_receiver: String,
    receive: String,
    latest: String,
    /// The private table that describes the type to the helpers.
    table: String,
}

impl<'a> Printer<'a> {
    pub fn name_states(&mut self) -> Vec<Synced<'a>> {
        let mut states = Vec::new();
        for root in &self.plan.roots {
            let (Some(state), Some(delta)) = (&root.state, &root.delta) else { continue };
            let stem = self.names.stems[root.ty].clone();
            let mut name = |case, words: &str| self.names.claim(case, &words.replace("{}", &stem));
            states.push(Synced {
                root,
                delta,
                default: &state.default,
                sender: name(Case::Pascal, "{} sender"),
                receiver: name(Case::Pascal, "{} receiver"),
                default_function: name(Case::Snake, "default {}"),
                init_sender: name(Case::Snake, "init {} sender"),
                send: name(Case::Snake, "send {}"),
                acknowledge: name(Case::Snake, "acknowledge {}"),
                init_receiver: name(Case::Snake, "init {} receiver"),
                receive: name(Case::Snake, "receive {}"),
                latest: name(Case::Snake, "latest {}"),
                table: self.private(Case::Upper, &format!("synced {stem}")),
            });
            self.name_owners(&Ty::Named(root.ty));
        }
        states
    }

    /// Prints the types and the prototypes or, with `define`, the definitions.
    pub fn state_api(&mut self, state: &Synced<'_>, define: bool) -> Result<(), Error> {
        let ty = self.names.types[state.root.ty].clone();
        let mut default = String::new();
        if define {
            default = self.default_constant(state, "baseline")?;
            self.table(state, &default);
            // A caller who writes to a list of the default must not change the baseline.
            if has_pointers(state.default) {
                default = self.default_constant(state, "default")?;
            }
        }
        let note = if has_pointers(state.default) { SHARES_POINTERS } else { "" };
        let head = format!("{ty} {}(void)", state.default_function);
        self.one_liner(&format!("{DEFAULT}{note}"), &head, define, &format!("return {default}"));
        self.sender(state, &ty, define);
        self.receiver(state, &ty, define);
        Ok(())
    }

    fn default_constant(&mut self, state: &Synced<'_>, word: &str) -> Result<String, Error> {
        let name =
            self.private(Case::Upper, &format!("{word} {}", self.names.stems[state.root.ty]));
        self.constant(&name, state.default, state.root.label)?;
        Ok(name)
    }

    fn table(&mut self, state: &Synced<'_>, baseline: &str) {
        let Synced { root, delta, table, .. } = state;
        let ty = self.names.types[root.ty].clone();
        let write = self.either_form(
            ("write", "writer", root.ty),
            [root.write, delta.write],
            &["const void *value", "size_t depth"],
            [format!("(const {ty} *)value"), "depth".to_owned()],
        );
        let read = self.either_form(
            ("read", "reader", root.ty),
            [root.read, delta.read],
            &["size_t depth", "void *result"],
            ["depth".to_owned(), format!("({ty} *)result")],
        );
        let own = self.lang.owners.functions.get(&root.ty).map_or("NULL", String::as_str);
        let (label, size) = (string(root.label.as_bytes()), format!("sizeof({ty})"));
        let parts = [label.as_ref(), &size, &format!("&{baseline}"), &write, &read, own];
        let (table_type, parts) = (self.renamed("XyzSynced"), Text::list("{", parts, "}"));
        let definition = format!("static const {table_type} {table} = {parts}");
        self.code.blank();
        self.code.statement(definition);
    }

    /// Defines a function that calls `full`, or `delta` if it has a baseline, and returns its name.
    pub fn either_form(
        &mut self,
        (verb, cursor, ty): (&str, &str, usize),
        [full, delta]: [usize; 2],
        params: &[&str],
        args: [String; 2],
    ) -> String {
        let name = self.private(Case::Snake, &format!("{verb} state {}", self.names.stems[ty]));
        let first = format!("{} *{cursor}", self.renamed("XyzCursor"));
        let params = [&[first.as_str(), "const void *base"], params].concat();
        let base = format!("(const {} *)base", self.names.types[ty]);
        self.code.blank();
        self.code.open(format!("static inline bool {}", Text::call(&name, params)));
        let full = Text::call(&self.names.functions[full], [cursor, &args[0], &args[1]]);
        self.return_if(Text::atom("base").after("!"), full);
        let delta = Text::call(&self.names.functions[delta], [cursor, &base, &args[0], &args[1]]);
        self.code.statement(format!("return {delta}"));
        self.code.close();
        name
    }

    fn sender(&mut self, state: &Synced<'_>, ty: &str, define: bool) {
        if !define {
            self.handle(SENDER, &state.sender, "FlagpackSending");
        }
        let this = format!("{} *sender", state.sender);
        let (table, size) = (format!("&{}", state.table), format!("sizeof({ty})"));

        let params = [
            &this,
            "void *memory",
            "size_t capacity",
            "uint8_t history",
            "uint32_t first_sequence",
        ];
        let head = format!("FlagpackStatus {}", Text::call(&state.init_sender, params));
        let args = ["&sender->inner", "memory", "capacity", "history", "first_sequence", &size];
        let call = self.helper("init_sender", args.map(Text::atom));
        self.one_liner(INIT_SENDER, &head, define, &format!("return {call}"));

        let value = format!("const {ty} *state");
        let output = ["void *out", "size_t capacity", "size_t *length", "uint32_t *sequence"];
        let params = [&[this.as_str(), &value][..], &output, last_params(state.root)].concat();
        let head = format!("FlagpackStatus {}", Text::call(&state.send, params));
        let args = ["&sender->inner", &table, "state", "out", "capacity", "length", "sequence"];
        let args = args.iter().chain(self.last_args(state.root));
        let call = self.helper("send", args.copied().map(Text::atom));
        self.one_liner(SEND, &head, define, &format!("return {call}"));

        let head = format!("void {}", Text::call(&state.acknowledge, [&this, "uint32_t sequence"]));
        let call = self.helper("acknowledge", ["&sender->inner", "sequence"].map(Text::atom));
        self.one_liner(ACKNOWLEDGE, &head, define, call.as_ref());
    }

    fn receiver(&mut self, state: &Synced<'_>, ty: &str, define: bool) {
        if !define {
            self.handle(RECEIVER, &state.receiver, "FlagpackReceiving");
        }
        let this = format!("{} *receiver", state.receiver);
        let (table, size) = (format!("&{}", state.table), format!("sizeof({ty})"));

        let params = [&this, "void *memory", "size_t capacity", "uint8_t history"];
        let head = format!("FlagpackStatus {}", Text::call(&state.init_receiver, params));
        let args = ["&receiver->inner", "memory", "capacity", "history", &size];
        let call = self.helper("init_receiver", args.map(Text::atom));
        self.one_liner(INIT_RECEIVER, &head, define, &format!("return {call}"));

        let params =
            [&[&this, "const void *packet", "size_t length"], last_params(state.root)].concat();
        let head = format!("FlagpackReceipt {}", Text::call(&state.receive, params));
        let args = ["&receiver->inner", &table, "packet", "length"];
        let args = args.iter().chain(self.last_args(state.root));
        let call = self.helper("receive", args.copied().map(Text::atom));
        self.one_liner(RECEIVE, &head, define, &format!("return {call}"));

        let params = [&format!("const {this}"), "uint32_t *sequence"];
        let head = format!("const {ty} *{}", Text::call(&state.latest, params));
        let call = self.helper("latest", ["&receiver->inner", "sequence"].map(Text::atom));
        self.one_liner(LATEST, &head, define, &format!("return (const {ty} *){call}"));
    }

    /// Declares a struct around the shared type `inner`, so that the compiler tells two apart.
    pub fn handle(&mut self, docs: &str, name: &str, inner: &str) {
        self.code.blank();
        self.code.docs(&[docs]);
        self.code.open(format!("typedef struct {name}"));
        self.code.statement(format!("{inner} inner"));
        self.code.close_with(&format!(" {name};"));
    }
}
