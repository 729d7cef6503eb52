//! Operations that can fail. Each is an `if` that returns false, and only then says where it was.

use flagpack::ErrorKind;

use super::Printer;
use crate::plan::{Expr, Kind, Offset, Require, Site, Stmt, Ty};
use crate::print::{Text, quoted};

/// A form that many fields refuse. It has a helper, so that the file says it once.
const WRONG_BIT: &str = "a bit unsuited to the value";

/// How the message of a `NonCanonical` error starts. The helper of that name adds it.
const STRICT_PREFIX: &str = "strict decoding refuses ";

/// A statement that leaves the function if all its conditions hold.
pub struct Guard {
    conditions: Vec<Text>,
    /// Completes the cursor's error, and is false.
    failure: Text,
}

impl Printer<'_> {
    /// The statement as a guard, if that is all that it is.
    pub fn guard(&self, stmt: &Stmt) -> Option<Guard> {
        match stmt {
            Stmt::Do(call) => self.attempt(call, (call.ty != Ty::Void).then_some("_")),
            Stmt::Require(require, site) => Some(self.require(require, site)),
            Stmt::Write(write, site) => Some(self.unless(self.write(write), site.as_ref()?)),
            Stmt::Validate(value, site) => Some(self.unless(self.validate(value), site)),
            Stmt::Fail { kind, message, number, site } => {
                let error = self.new_error(*kind, message, number.as_ref());
                Some(Guard { conditions: Vec::new(), failure: self.located(error, site) })
            }
            Stmt::If { condition, then, otherwise } => {
                let ([only], []) = (&then[..], &otherwise[..]) else { return None };
                let mut guard = self.guard(only)?;
                guard.conditions.insert(0, self.expr(condition));
                Some(guard)
            }
            Stmt::Let { .. }
            | Stmt::Set { .. }
            | Stmt::Push { .. }
            | Stmt::Insert { .. }
            | Stmt::Sort { .. }
            | Stmt::SetBits { .. }
            | Stmt::Track(_)
            | Stmt::Repeat { .. }
            | Stmt::While { .. }
            | Stmt::Break
            | Stmt::Switch(_)
            | Stmt::Return(_) => None,
        }
    }

    /// The guard that puts `value` in `target`, if computing it can fail.
    pub fn attempt(&self, value: &Expr, target: Option<&str>) -> Option<Guard> {
        let site = value.site.as_deref()?;
        let out = target.map(|target| Text::atom(format!("out {target}")));
        // A function has given its error an offset already.
        let offset =
            if let Kind::Call { .. } = value.kind { Offset::default() } else { site.offset };
        Some(self.unless(self.operation(value, out), &Site { offset, ..site.clone() }))
    }

    pub fn print_guard(&mut self, Guard { mut conditions, failure }: Guard) {
        let statement = format!("return {failure}");
        match conditions.len() {
            0 => self.code.statement(statement),
            1 => self.short_if(&conditions.remove(0), &statement),
            _ => self.short_if(&Text::chain("&&", conditions), &statement),
        }
    }

    /// The guard of a call that is false if it has given the cursor an error.
    fn unless(&self, call: Text, site: &Site) -> Guard {
        let failure = match *site == Site::default() {
            true => Text::atom("false"),
            false => self.located(Text::atom(format!("{}.Error", self.cursor())), site),
        };
        Guard { conditions: vec![call.after("!")], failure }
    }

    /// Moves `error`, which is at the position before the operation, to `site`.
    fn located(&self, error: Text, site: &Site) -> Text {
        let error = match site.offset {
            Offset::Back(0) => error,
            Offset::Back(bytes) => error.then(format!(".Back({bytes})")),
            Offset::Saved(local) => error.then(format!(".From({})", self.local(local))),
        };
        let (path, indices) = site.path();
        error.method("At", [Text::string(&path)].into_iter().chain(self.exprs(indices)))
    }

    fn new_error(&self, kind: ErrorKind, message: &str, number: Option<&Expr>) -> Text {
        let text = |message: &str| match number {
            Some(number) => {
                let number = format!("{{{}}}", self.expr(number).unbroken());
                Text::atom(format!("${}", quoted(message).replace("{}", &number)))
            }
            None => Text::string(message),
        };
        match message.strip_prefix(STRICT_PREFIX).filter(|_| kind == ErrorKind::NonCanonical) {
            Some(WRONG_BIT) => self.method("WrongBit", []),
            Some(form) => self.method("NonCanonical", [text(form)]),
            None => {
                let kind = Text::atom(format!("FlagpackErrorKind.{kind:?}"));
                self.method("Fail", [kind, text(message)])
            }
        }
    }

    fn require(&self, require: &Require, site: &Site) -> Guard {
        let call = |name, args: &[&Expr]| self.method(name, self.exprs(args));
        let checked = |name, args: &[&Expr]| self.unless(call(name, args), site);
        let when =
            |fault, error| Guard { conditions: vec![fault], failure: self.located(error, site) };
        match require {
            Require::Depth { levels, needed } if self.function().is_recursive => {
                checked("CanRecurse", &[levels, &Expr::size(*needed)])
            }
            Require::Depth { levels, needed } => {
                when(self.expr(levels).binary("<", Text::number(needed)), call("TooDeep", &[]))
            }
            Require::Magic(bytes) => checked("ReadMagic", &[bytes]),
            Require::Word { word, claimed, always } => when(
                self.is_bad_word(word, claimed, always),
                call("BadWord", &[word, claimed, always]),
            ),
            Require::Input { len } => when(
                Text::atom("reader.Remaining").binary("<", self.expr(len)),
                call("Lacks", &[len]),
            ),
            Require::Memory { bytes } => checked("Charge", &[bytes]),
            Require::Elements { count, memory_each, input_each } => {
                checked("Claim", &[count, memory_each, input_each])
            }
            Require::EndWindow { outer_end } => checked("EndWindow", &[outer_end]),
        }
    }

    /// One test for both faults: outside the bits that may vary, the word must be `always`.
    fn is_bad_word(&self, word: &Expr, claimed: &Expr, always: &Expr) -> Text {
        let (Kind::Mask(claimed), Kind::Mask(fixed)) = (&claimed.kind, &always.kind) else {
            unreachable!("the bits of a word are constants")
        };
        let known = match claimed & !fixed {
            0 => self.expr(word),
            free => self.expr(word).binary("&", self.expr(&Expr::mask(&word.ty, free)).after("~")),
        };
        known.binary("!=", self.expr(always))
    }
}
