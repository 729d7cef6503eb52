//! The names that only this back end has.
//!
//! Programs depend on the names of types, of their `new` functions and of the shared public
//! functions. So those are claimed first, and everything here gives way to them.

use std::collections::BTreeMap;

use super::Printer;
use super::types::DISCRIMINANT;
use crate::plan::{Root, Ty};
use crate::print::{Case, Scope};

/// A keyword may name a property, so these are not in `Naming::keywords`. Adding or removing a
/// capitalised name would rename a user's type.
pub const GLOBALS: &str = "
    arguments await break case catch class const continue debugger default delete do else enum eval
    export exports extends false finally for function if implements import in instanceof interface
    let new null package private protected public require return static super switch this throw
    true try typeof undefined var void while with yield
    Array BigInt DataView Error Infinity Math NaN Number Object TextDecoder TextEncoder Uint8Array
    Checker Cursor DECODER ENCODER Encoded ErrorKind FlagpackError Frame Options Reader
    ReturnType Scale Taken Writer
    byteCount checker error filled fits fromSteps hasFullMarker hasLength isBigInt isBigUint isBool
    isBytes isF32 isF64 isI8 isI16 isI32 isList isObject isString isText isU8 isU16 isU32 locate
    reasonOf sameBytes sameScaled sameSingle settle spareBuffer toSteps utf8 varintWidth
    bigSteps canScale isMap isSet orderOctets orderUtf8 smallSteps
    isRotation packRotation restSquared rotationPart rotationSteps wholeSteps";

/// Values that the helpers use. A type may have such a name, but a constant may not.
const HELPER_VALUES: &str =
    "ArrayBuffer FULL_MARKER HEADER_LENGTH NO_BYTES RangeError SCRATCH Symbol";

/// Types in the helpers that take another name if the user has a type with theirs.
const HELPER_TYPES: [&str; 13] = [
    "Baselines",
    "Received",
    "Receiver",
    "Sender",
    "Sent",
    "Site",
    "StateCodec",
    "SyncOptions",
    "Applied",
    "EntityCodec",
    "Replica",
    "ReplicaOptions",
    "Revision",
];

#[derive(Default)]
pub struct Extras {
    /// By root.
    pub roots: Vec<RootNames>,
    /// By index in `Plan::bitflags`.
    pub bitflags: Vec<String>,
    /// The function that copies a value, for each type inside a state that needs one.
    pub cloners: BTreeMap<usize, String>,
    helper_types: BTreeMap<&'static str, String>,
}

/// Those that the root has no use for are empty.
#[derive(Clone, Default)]
pub struct RootNames {
    pub fingerprint: String,
    pub encode_into: String,
    pub take_at: String,
    pub encode_delta_into: String,
    pub take_delta_at: String,
    pub default: String,
    pub new_sender: String,
    pub new_receiver: String,
    pub codec: String,
    pub new_replica: String,
}

impl Extras {
    /// What one of [`HELPER_TYPES`] is called in this file.
    pub fn helper_type(&self, name: &str) -> &str {
        &self.helper_types[name]
    }

    pub fn rename_helper_types(&self, source: &str) -> String {
        let is_boundary = |c: char| !c.is_alphanumeric();
        let pieces = source.split_inclusive(is_boundary).flat_map(|piece| {
            let (word, boundary) = piece.split_at(piece.trim_end_matches(is_boundary).len());
            [self.helper_types.get(word).map_or(word, String::as_str), boundary]
        });
        pieces.collect()
    }
}

impl Printer<'_> {
    pub fn name_extras(&mut self) {
        (0..self.plan.types.len()).for_each(|id| self.name_maker_and_members(id));
        self.names.scope.reserve(HELPER_VALUES);
        let plan = self.plan;
        let roots = plan.roots.iter().map(|root| self.name_root(root)).collect();
        let cloned = self.cloned_types().into_iter().map(|id| {
            let words = format!("clone {}", self.names.stems[id]);
            (id, self.names.claim(Case::Camel, &words))
        });
        let cloners = cloned.collect();
        let mut claim = |words: &str| self.names.claim(Case::Pascal, words);
        let bitflags = plan.bitflags.iter().map(|set| claim(&set.name)).collect();
        let helper_types = HELPER_TYPES.into_iter().map(|name| (name, claim(name))).collect();
        self.lang.extras = Extras { roots, bitflags, cloners, helper_types };
    }

    /// Names a struct's `new` function, and renames a variant's member if it is called `kind`.
    fn name_maker_and_members(&mut self, id: usize) {
        let def = &self.plan.types[id];
        let has_maker = def.definition.is_some() && !def.is_enum;
        let initial = self.plan.initial(&Ty::Named(id)).filter(|_| has_maker);
        let words = format!("new {}", self.names.stems[id]);
        let maker = initial.map(|value| (self.names.claim(Case::Camel, &words), value));
        self.lang.makers.push(maker);
        for (case, names) in def.cases.iter().zip(&mut self.names.members[id]) {
            let mut scope = Scope::default();
            scope.reserve(if def.is_enum { DISCRIMINANT } else { "" });
            *names = case.members.iter().map(|m| scope.claim(Case::Camel, m.name)).collect();
        }
    }

    fn name_root(&mut self, root: &Root) -> RootNames {
        let stem = format!("{} {}", root.prefix, self.names.stems[root.ty]);
        let mut name = |is_wanted: bool, case, pattern: &str| match is_wanted {
            true => self.names.claim(case, &pattern.replace("{}", &stem)),
            false => String::new(),
        };
        let (has_delta, has_state) = (root.delta.is_some(), root.state.is_some());
        RootNames {
            fingerprint: name(root.fingerprint.is_some(), Case::Upper, "{} fingerprint"),
            encode_into: name(true, Case::Camel, "encode {} into"),
            take_at: name(true, Case::Camel, "take {} at"),
            encode_delta_into: name(has_delta, Case::Camel, "encode {} delta into"),
            take_delta_at: name(has_delta, Case::Camel, "take {} delta at"),
            default: name(has_state, Case::Camel, "default {}"),
            new_sender: name(has_state, Case::Camel, "new {} sender"),
            new_receiver: name(has_state, Case::Camel, "new {} receiver"),
            codec: name(has_state, Case::Upper, "{} codec"),
            new_replica: name(root.replica.is_some(), Case::Camel, "new {} replica"),
        }
    }
}
