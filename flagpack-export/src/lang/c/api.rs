//! The public functions: their documented prototypes, and their definitions.

use super::literal::string;
use super::place::Place;
use super::{NO_MAPS, Printer};
use crate::Error;
use crate::plan::{Expr, Kind, New, Root, Ty};
use crate::print::{Case, Scope, Text};

pub const SHARES_POINTERS: &str =
    "\nEvery such value points to the same lists and boxes, so do not write to them.";

/// The most bytes on the wire of a type whose whole codec is inlined into its public functions.
const LONGEST_FLAT: usize = 256;

const ENCODE: [&str; 2] = [
    "Writes `value` to `out`, and sets `length`. If `out` is NULL it only measures.",
    "Writes the bytes that turn `base` into `value` to `out`, and sets `length`.",
];
const DECODE: [&str; 2] = [
    "Sets `value` from all of `bytes`. A failure leaves it as it was.",
    "Sets `value` to what all of `bytes` make of `base`. A failure leaves it as it was.\n\
     Both may be the same object. The result does not point into the memory that `base` holds.",
];
const TAKE: [&str; 2] = [
    "Sets `value` from the start of `bytes`, and `taken` to the length of that.",
    "Sets `value` to what the start of `bytes` makes of `base`, and `taken` to the length of that.",
];

/// The `new` function of a derived struct, and the value that it returns.
pub struct Maker {
    name: String,
    value: Expr,
}

/// The last parameters of a function that runs the codec of `root`. Other headers share
/// `FlagpackContext`, so it cannot gain a member for the `context` of a condition.
pub fn last_params(root: &Root) -> &'static [&'static str] {
    &["FlagpackContext *context", "const int64_t *wire_context"]
        [..1 + usize::from(root.takes_context)]
}

/// Whether a constant has a box, or a list with elements.
pub fn has_pointers(value: &Expr) -> bool {
    value.any(&|part| matches!(part.ty, Ty::Boxed(_) | Ty::List(_)) && !part.operands().is_empty())
}

impl Printer<'_> {
    pub fn makers(&mut self) -> Vec<Maker> {
        let mut makers = Vec::new();
        for (id, def) in self.plan.types.iter().enumerate() {
            let has_maker = def.definition.is_some() && !def.is_enum;
            if let Some(value) = self.plan.initial(&Ty::Named(id)).filter(|_| has_maker) {
                let name = self.names.claim(Case::Snake, &format!("new {}", self.names.stems[id]));
                makers.push(Maker { name, value });
            }
        }
        makers
    }

    /// Prints the prototypes or, with `define`, the definitions.
    pub fn api(&mut self, makers: &[Maker], define: bool) -> Result<(), Error> {
        for maker in makers {
            self.maker(maker, define)?;
        }
        for (id, root) in self.plan.roots.iter().enumerate() {
            let api = std::mem::take(&mut self.names.roots[id]);
            let ty = self.names.types[root.ty].clone();
            if let Some(max) = root.max_len.filter(|_| !define) {
                self.code.blank();
                self.code.docs(&[&format!("The most bytes that one `{ty}` takes in full.")]);
                self.code.verbatim(format!("#define {} {max}", api.max_len));
            }
            let fingerprint = root.fingerprint.zip(self.lang.macros.fingerprints[id].clone());
            if let Some((number, name)) = fingerprint.filter(|_| !define) {
                self.code.blank();
                self.code.docs(&[&format!("What `flagpack::fingerprint` gives for `{ty}`.")]);
                self.code.verbatim(format!("#define {name} UINT64_C({number:#018x})"));
            }
            self.encoder(root, &api.encode, root.write, false, define);
            self.decoders(root, [&api.decode, &api.take], root.read, false, define);
            if let Some(delta) = &root.delta {
                self.encoder(root, &api.encode_delta, delta.write, true, define);
                self.decoders(root, [&api.decode_delta, &api.take_delta], delta.read, true, define);
                let docs = "Whether a delta from `base` to `value` has anything to say.";
                let params = ["base", "value"].map(|name| format!("const {ty} *{name}"));
                let head = format!("bool {}", Text::call(&api.changed, params));
                let body = format!("return {}(base, value)", self.names.functions[delta.changed]);
                self.one_liner(docs, &head, define, &body);
            }
            self.names.roots[id] = api;
        }
        Ok(())
    }

    /// The arguments for [`last_params`] in a call of a helper that all roots share.
    pub fn last_args(&self, root: &Root) -> &'static [&'static str] {
        match (root.takes_context, self.plan.takes_context()) {
            (true, _) => &["context", "wire_context"],
            (false, true) => &["context", "NULL"],
            (false, false) => &["context"],
        }
    }

    /// Prints a prototype or, with `define`, opens the function and returns true.
    pub fn public(&mut self, docs: &str, head: &str, define: bool) -> bool {
        self.code.blank();
        if define {
            self.code.open(format!("static inline {head}"));
        } else {
            self.code.docs(&[docs]);
            self.code.statement(format!("static inline {head}"));
        }
        define
    }

    /// Prints a prototype or, with `define`, a function of one statement.
    pub fn one_liner(&mut self, docs: &str, head: &str, define: bool, statement: &str) {
        if self.public(docs, head, define) {
            self.code.statement(statement);
            self.code.close();
        }
    }

    fn maker(&mut self, Maker { name, value }: &Maker, define: bool) -> Result<(), Error> {
        let (id, ty) = (value.ty.id(), self.declarator(&value.ty, "", false));
        let mut docs = "A value whose fields are absent, zero or empty.".to_owned();
        if has_pointers(value) {
            docs += SHARES_POINTERS;
        }
        if !self.public(&docs, &format!("{ty} {name}(void)"), define) {
            return Ok(());
        }
        if has_pointers(value) {
            let constant = self.private(Case::Upper, &format!("new {}", self.names.stems[id]));
            self.constant(&constant, value, &ty)?;
            self.code.statement(format!("return {constant}"));
        } else {
            let place = Place::Direct(Text::atom("value"));
            self.scope = Scope::default();
            self.code.statement(format!("{ty} value"));
            self.clear(&place, &value.ty);
            self.store_all_but_zeros(&place, value);
            self.code.statement("return value");
        }
        self.code.close();
        Ok(())
    }

    fn store_all_but_zeros(&mut self, place: &Place, value: &Expr) {
        if self.is_zero(value) {
            return;
        }
        match (&value.kind, value.ty.named()) {
            (Kind::New(New::Record { case, members }), Some(id))
                if !self.plan.types[id].is_enum =>
            {
                for (i, member) in members.iter().enumerate() {
                    self.store_all_but_zeros(&self.member(place, id, *case, i), member);
                }
            }
            _ => self.store(place, value),
        }
    }

    /// Whether the root is small, and reading it sets all its bytes but the padding.
    fn is_flat(&self, root: &Root) -> bool {
        root.max_len.is_some_and(|len| len <= LONGEST_FLAT) && self.is_dense(&Ty::Named(root.ty))
    }

    /// Whether a value has no pointer, and no part that its constructor may leave as it was.
    fn is_dense(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Bool | Ty::Int(_) | Ty::Size | Ty::Float(_) => true,
            Ty::Void | Ty::Text | Ty::Bytes | Ty::List(_) | Ty::Boxed(_) => false,
            Ty::Map(..) => unreachable!("{NO_MAPS}"),
            Ty::Option(inner) => inner.is_scalar(),
            Ty::Array(element, len) => *len > 0 && self.is_dense(element),
            Ty::Named(id) => match &self.plan.types[*id] {
                def if def.is_enum => def.is_plain_enum(),
                def => {
                    def.has_members && def.cases[0].members.iter().all(|it| self.is_dense(&it.ty))
                }
            },
        }
    }

    /// [`public`](Self::public), for a function that runs the codec of `root`.
    fn public_codec(&mut self, root: &Root, docs: &str, head: &str, define: bool) -> bool {
        let flat = (define && self.is_flat(root)).then(|| self.helper_macro("FLAT"));
        self.public(docs, &(flat.unwrap_or_default() + head), define)
    }

    /// The head of a function that returns a status, with a baseline first if it `is_delta`.
    fn status_head(&self, root: &Root, name: &str, is_delta: bool, params: &[&str]) -> String {
        let base = is_delta.then(|| format!("const {} *base", self.names.types[root.ty]));
        let params = base
            .as_deref()
            .into_iter()
            .chain(params.iter().copied())
            .chain(last_params(root).iter().copied());
        format!("FlagpackStatus {}", Text::call(name, params))
    }

    /// Declares the variable `cursor`, which the helper of the same name makes from `args`.
    fn start(&mut self, root: &Root, cursor: &str, args: &[&str]) {
        let value = self.helper(cursor, args.iter().copied().map(Text::atom));
        self.code.statement(format!("{} fault", self.renamed("XyzFault")));
        self.code.statement(format!("{} {cursor} = {value}", self.renamed("XyzCursor")));
        if root.takes_context {
            self.code.statement(format!("{cursor}.wire_context = wire_context"));
        }
        let depth = self.helper("max_depth", [Text::atom("context")]);
        self.code.statement(format!("size_t depth = {depth}"));
    }

    /// The call that ends a public function which failed. It zeroes the parameter `length`.
    fn report(&self, root: &Root, length: &str) -> Text {
        let label = string(root.label.as_bytes());
        self.helper("report", ["&fault", label.as_ref(), length, "context"].map(Text::atom))
    }

    fn encoder(&mut self, root: &Root, name: &str, write: usize, is_delta: bool, define: bool) {
        let ty = &self.names.types[root.ty];
        let params =
            [&format!("const {ty} *value"), "void *out", "size_t capacity", "size_t *length"];
        let head = self.status_head(root, name, is_delta, &params);
        if !self.public_codec(root, ENCODE[usize::from(is_delta)], &head, define) {
            return;
        }
        let base = if is_delta { "base, " } else { "" };
        self.start(root, "writer", &["out", "capacity", "&fault"]);
        let call = format!("{}(&writer, {base}value, depth)", self.names.functions[write]);
        self.return_if(Text::atom(call).after("!"), self.report(root, "length"));
        let end = self.helper("end_encode", ["&writer", "length", "context"].map(Text::atom));
        self.code.statement(format!("return {end}"));
        self.code.close();
    }

    fn decoders(
        &mut self,
        root: &Root,
        names: [&str; 2],
        read: usize,
        is_delta: bool,
        define: bool,
    ) {
        let (ty, [decode, take]) = (self.names.types[root.ty].clone(), names);
        let (form, base) = (usize::from(is_delta), if is_delta { "base, " } else { "" });
        let params = [&format!("{ty} *value"), "const void *bytes", "size_t length"];
        if self.public(DECODE[form], &self.status_head(root, decode, is_delta, &params), define) {
            let args = is_delta
                .then_some("base")
                .into_iter()
                .chain(["value", "bytes", "length", "NULL", "context"])
                .chain(root.takes_context.then_some("wire_context"));
            self.code.statement(format!("return {}", Text::call(take, args)));
            self.code.close();
        }
        let head =
            self.status_head(root, take, is_delta, &[&params[..], &["size_t *taken"]].concat());
        if !self.public_codec(root, TAKE[form], &head, define) {
            return;
        }
        self.code.statement(format!("{ty} result"));
        if !self.is_flat(root) {
            self.code.statement("memset(&result, 0, sizeof result)");
        }
        self.start(root, "reader", &["bytes", "length", "&fault", "context"]);
        let call = format!("{}(&reader, {base}depth, &result)", self.names.functions[read]);
        let end = self.helper("end_decode", ["&reader", "taken", "context"].map(Text::atom));
        let has_failed = Text::atom(call).after("!").binary("||", end.after("!"));
        self.return_if(has_failed, self.report(root, "taken"));
        self.code.statement("*value = result");
        self.code.statement("return FLAGPACK_OK");
        self.code.close();
    }
}
