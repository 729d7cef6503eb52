//! Passing the `context` of conditions down, from the caller or from the field that sets it.

use flagpack::ErrorKind::{Invalid, OutOfRange};
use flagpack::schema::Comparison::Gt;
use flagpack::schema::registry::Field;
use flagpack::schema::{Int, Subject};

use super::condition::Numbers;
use crate::lower::builder::{Signature, signature};
use crate::lower::state::{Lower, WireContext};
use crate::plan::{Expr, FunctionRole, Read, Stmt, Track, Ty};

const CONTEXT: Ty = Ty::Int(Int { bytes: 8, signed: true });

impl Lower<'_> {
    /// Whether the codecs of `ty` look at the `context` around them.
    pub fn takes_context(&self, ty: usize) -> bool {
        self.context_users.contains(&self.registry_ids[&ty])
    }

    /// A function that reads or writes its subject. It takes the `context` last, if it needs it.
    pub fn codec(
        &mut self,
        mut head: Signature<'_>,
        body: impl FnOnce(&mut Self, &[Expr]),
    ) -> usize {
        let own = head.params.len();
        if head.subject.is_some_and(|ty| self.takes_context(ty)) {
            head.params.extend([("has context", Ty::Bool), ("context", CONTEXT)]);
        }
        self.function(head, |this, params| {
            if let [is_set, number] = &params[own..] {
                this.body.wire_context =
                    Some(WireContext { is_set: is_set.clone(), number: number.clone() });
            }
            body(this, &params[..own]);
        })
    }

    /// Calls a [`codec`](Self::codec) of the type `ty`.
    pub fn call_codec(
        &mut self,
        function: usize,
        ty: usize,
        args: impl IntoIterator<Item = Expr>,
    ) -> Expr {
        let context = self.takes_context(ty).then(|| self.wire_context());
        self.call(
            function,
            args.into_iter().chain(context.into_iter().flat_map(|it| [it.is_set, it.number])),
        )
    }

    pub fn run_codec(&mut self, function: usize, ty: usize, args: impl IntoIterator<Item = Expr>) {
        let call = self.call_codec(function, ty, args);
        self.push(Stmt::Do(call));
    }

    fn wire_context(&self) -> WireContext {
        self.body.wire_context.clone().expect("a function that needs the context is given it")
    }

    /// The `context`. Where `is_needed` holds, it is an error if nothing has set it.
    pub fn context_number(&mut self, is_needed: Expr) -> Expr {
        let WireContext { is_set, number } = self.wire_context();
        self.fail_if(
            Expr::and([is_needed, is_set.negated()]),
            Invalid,
            "it depends on `context`, which nothing has set",
        );
        number
    }

    /// Runs `body` with the `context` that `field` sets, if it sets one.
    pub fn inside_field<T>(
        &mut self,
        field: &Field,
        numbers: &Numbers,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let number = match field.context {
            None => return body(self),
            Some(Subject::Context) => self.context_number(Expr::bool(true)),
            Some(Subject::Field(index)) if numbers[&index].ty == Ty::Bool => {
                numbers[&index].clone().choose(Expr::int(&CONTEXT, 1), Expr::int(&CONTEXT, 0))
            }
            Some(Subject::Field(index)) => {
                let number = &numbers[&index];
                let is_high = number.clone().versus(Gt, i64::MAX.into());
                self.fail_with_number_if(
                    is_high,
                    OutOfRange,
                    "{} is too high for a `context`".into(),
                    number,
                );
                number.clone().cast(&CONTEXT)
            }
        };
        let outer =
            self.body.wire_context.replace(WireContext { is_set: Expr::bool(true), number });
        let result = body(self);
        self.body.wire_context = outer;
        result
    }

    pub fn root_writer(&mut self, ty: usize, delta: bool) -> usize {
        let writer = self.writer(ty, delta);
        self.outermost(writer, ty, FunctionRole::Write, &["base", "value"][usize::from(!delta)..])
    }

    pub fn root_reader(&mut self, ty: usize, delta: bool) -> usize {
        let reader = self.reader(ty, delta);
        self.outermost(reader, ty, FunctionRole::Read, &["base"][usize::from(!delta)..])
    }

    /// `codec` with the signature that a root has, which leaves the `context` to the cursor.
    fn outermost(&mut self, codec: usize, ty: usize, role: FunctionRole, names: &[&str]) -> usize {
        if !self.takes_context(ty) {
            return codec;
        }
        let inner = &self.plan.functions[codec];
        let (verb, returns) = (format!("{} outermost", inner.verb), inner.returns.clone());
        self.function(signature(&verb, ty, role, names, returns), |this, params| {
            this.push(Track::Mark);
            let is_set = Expr::read(Ty::Bool, Read::HasContext);
            let number =
                is_set.clone().choose(Expr::read(CONTEXT, Read::Context), Expr::int(&CONTEXT, 0));
            this.body.wire_context =
                Some(WireContext { is_set, number: this.variable("context", number) });
            let call = this.call_codec(codec, ty, params.to_vec());
            this.push(if role == FunctionRole::Read { Stmt::Return(call) } else { Stmt::Do(call) });
        })
    }
}
