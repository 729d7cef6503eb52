//! What a field passes down to the values inside it.

use flagpack::schema::Comparison::Lt;
use flagpack::schema::registry::{Field, Type, Value};

use crate::lower::state::Lower;
use crate::plan::{Expr, Ty};

/// What a value needs to know about the field that holds it.
#[derive(Clone)]
pub struct Context<'a> {
    /// A name for locals.
    pub hint: &'static str,
    pub count: Option<Count>,
    /// In a nested delta, the baseline.
    pub base: Option<Expr>,
    /// What is done with that baseline.
    pub patch: Patch,
    /// The baseline for new contents of each list or option from here inwards.
    pub new_baselines: &'a [Value],
}

/// How a delta sends a value that has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patch {
    Whole,
    /// `delta`.
    Nested,
    /// `relative`.
    Relative,
}

impl Patch {
    pub fn of(field: &Field) -> Self {
        match field.is_nested() {
            true => Self::Nested,
            false if field.relative => Self::Relative,
            false => Self::Whole,
        }
    }

    /// Whether a value of the type `wire` is written against its baseline. A mask always is.
    pub fn uses_baseline(self, wire: &Type) -> bool {
        self != Self::Whole || has_mask(wire)
    }
}

fn has_mask(wire: &Type) -> bool {
    matches!(wire, Type::Masked(..) | Type::MaskedMap(..))
}

/// The value of a `count`.
#[derive(Clone)]
pub struct Count {
    /// Whether a factor is below zero.
    pub negative: Expr,
    pub product: Expr,
}

impl Count {
    /// `None` with no factors.
    pub fn new(factors: impl Iterator<Item = Expr> + Clone) -> Option<Self> {
        let negative = Expr::or(factors.clone().map(|factor| factor.versus(Lt, 0)));
        let sizes = factors.map(|factor| factor.cast(&Ty::Size));
        let product = sizes.reduce(Expr::product)?;
        Some(Self { negative, product })
    }
}

impl<'a> Context<'a> {
    /// For the value of `field`, whose `count` is the product of `factors`.
    pub fn of(field: &'a Field, factors: &[Expr]) -> Self {
        let count = Count::new(factors.iter().cloned());
        let new_baselines = field.nested_delta.as_deref().unwrap_or_default();
        Self { hint: field.name, count, base: None, patch: Patch::of(field), new_baselines }
    }

    /// For the element `index` of an array.
    pub fn at(&self, index: &Expr) -> Self {
        Self { hint: "item", base: self.base.as_ref().map(|base| base.at(index)), ..self.clone() }
    }

    /// If a value of the type `wire` is sent as a difference: the baseline, and the context without
    /// it.
    pub fn relative(&self, wire: &Type) -> Option<(&Expr, Self)> {
        let is_relative = self.patch == Patch::Relative && !has_mask(wire);
        Some((self.base.as_ref().filter(|_| is_relative)?, Self { base: None, ..self.clone() }))
    }

    /// For the contents of a box.
    pub fn unboxed(&self) -> Self {
        Self { base: self.base.as_ref().map(Expr::contents), ..self.clone() }
    }
}

impl Lower<'_> {
    /// The context inside an option, or at `index` in a list. Where the baseline has nothing
    /// there, the `Default` of the contents stands in.
    pub fn inside<'a>(
        &mut self,
        inner: &Type,
        index: Option<&Expr>,
        context: &Context<'a>,
    ) -> Context<'a> {
        let hint = if index.is_some() { "item" } else { context.hint };
        let (Some(base), [default, new_baselines @ ..]) = (&context.base, context.new_baselines)
        else {
            return Context { hint, ..context.clone() };
        };
        let default = self.literal(inner, default);
        let default = self.operand(default);
        let chosen = match index {
            Some(index) => index.clone().compare(Lt, base.len()).choose(base.at(index), default),
            None => base.is_some().choose(self.unwrap(inner, base), default),
        };
        let base = Some(self.bind("old", chosen));
        Context { hint, base, new_baselines, ..context.clone() }
    }
}
