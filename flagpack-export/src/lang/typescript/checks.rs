//! The statements that throw: checks of the input, and of the caller's values.

use flagpack::ErrorKind;

use super::Printer;
use super::types::is_big;
use crate::plan::{Expr, Kind, Require, Site, Ty};
use crate::print::Text;

/// Messages that many fields have, and the helper that holds each so that the file says it once.
const COMMON_FAILURES: [(&str, &str); 2] = [
    ("strict decoding refuses a bit unsuited to the value", "wrongBit"),
    ("it fails `present_if`, yet is not the default", "lost"),
];

/// A check: a helper that throws, or a condition and the error to throw if it holds.
pub enum Check {
    Call(Text),
    Guard { fails: Text, error: Text },
}

impl Printer<'_> {
    pub fn require(&self, require: &Require, site: &Site) -> Check {
        let call = |name, args: &[&Expr]| {
            Check::Call(self.method_at(name, self.exprs(args.iter().copied()), Some(site)))
        };
        match require {
            Require::Magic(bytes) => call("magic", &[bytes]),
            Require::Word { word, claimed, always } => Check::Guard {
                fails: self.is_bad_word(word, claimed, always),
                error: self.method_at("badWord", self.exprs([word, claimed, always]), Some(site)),
            },
            Require::Input { len } => call("need", &[len]),
            Require::Memory { bytes } => call("charge", &[bytes]),
            Require::Elements { count, memory_each, input_each } => {
                call("claim", &[count, memory_each, input_each])
            }
            Require::Depth { levels, needed } => Check::Guard {
                fails: self.expr(levels).binary("<", Text::number(needed)),
                error: self.method_at("tooDeep", [], Some(site)),
            },
            Require::EndWindow { outer_end } => call("endWindow", &[outer_end]),
        }
    }

    fn is_bad_word(&self, word: &Expr, claimed: &Expr, always: &Expr) -> Text {
        let (flags, zero) = (self.expr(word), self.expr(&Expr::mask(&word.ty, 0)));
        // This form also refuses a varint of over 32 bits, which `&` would cut short.
        let mut fails = match matches!(claimed.kind, Kind::Mask(bits) if bits < 1 << 31) {
            true => self.binary(word, "&", claimed).binary("!==", flags.clone()),
            false => {
                let unclaimed = flags.clone().binary("&", self.expr(claimed).after("~"));
                unclaimed.binary("!==", zero.clone())
            }
        };
        if always.kind != Kind::Mask(0) {
            let missing = flags.after("~").binary("&", self.expr(always));
            fails = fails.binary("||", missing.binary("!==", zero));
        }
        fails
    }

    /// The error that a `Stmt::Fail` throws.
    pub fn failure(
        &self,
        kind: ErrorKind,
        message: &str,
        number: Option<&Expr>,
        site: &Site,
    ) -> Text {
        if let Some((_, helper)) = COMMON_FAILURES.iter().find(|(text, _)| *text == message) {
            return self.method_at(helper, [], Some(site));
        }
        let message = match number {
            Some(number) => {
                let number = format!("${{{}}}", self.expr(number).unbroken());
                Text::atom(format!("`{}`", message.replace('`', "\\`").replace("{}", &number)))
            }
            None => Text::string(message),
        };
        self.method_at("error", [Text::string(&format!("{kind:?}")), message], Some(site))
    }

    pub fn validate(&self, value: &Expr, site: &Site) -> Check {
        let subject = self.unasserted(value);
        let guard = |test: &str, test_arg: Option<Text>, error: &str, error_arg: Option<Text>| {
            let args = |arg| [subject.clone()].into_iter().chain(arg);
            Check::Guard {
                fails: self.helpers.call(test, args(test_arg)).after("!"),
                error: self.method_at(error, args(error_arg), Some(site)),
            }
        };
        let typed = |test, expected| guard(test, None, "mistyped", Some(Text::string(expected)));
        let number =
            |test: &str, bits, name: &str| guard(test, bits, "unfit", Some(Text::string(name)));
        match &value.ty {
            Ty::Int(int) if is_big(&value.ty) => {
                let test = if int.signed { "isBigInt" } else { "isBigUint" };
                number(test, Some(Text::number(int.bits())), &int.to_string())
            }
            Ty::Int(int) => {
                number(&format!("is{}", int.to_string().to_uppercase()), None, &int.to_string())
            }
            Ty::Float(4) => number("isF32", None, "f32"),
            Ty::Float(_) | Ty::Size => typed("isF64", "a number"),
            Ty::Bool => typed("isBool", "a boolean"),
            Ty::Text => guard("isText", None, "unfitText", None),
            Ty::Bytes => typed("isBytes", "a Uint8Array"),
            Ty::Array(_, len) => {
                guard("hasLength", Some(Text::number(len)), "unfitArray", Some(Text::number(len)))
            }
            Ty::List(_) => typed("isList", "an array"),
            Ty::Map(_, values) if **values == Ty::Void => typed("isSet", "a Set"),
            Ty::Map(..) => typed("isMap", "a Map"),
            Ty::Named(id) if self.plan.types[*id].is_plain_enum() => typed("isString", "a string"),
            Ty::Named(_) => typed("isObject", "an object"),
            Ty::Void | Ty::Option(_) | Ty::Boxed(_) => unreachable!("only contents are validated"),
        }
    }
}
