//! Scaled floats. The usual scales are arithmetic in place, and `scale.gd` has the others.

use flagpack::schema::{Scale, Span};

use super::stmt::Target;
use super::{Printer, Use, literal};
use crate::plan::{Expr, IntFormat, Kind, Scaling, Site, Ty, float_value};
use crate::print::{Binding, Text, join};

/// `value` rounded to an `f32`, which is how a `Color` holds it in every build of Godot.
fn to_f32(value: &Text) -> Text {
    Text::call("Color", [value.as_ref(), "0", "0"]).then(".r")
}

impl Scaling {
    fn format(&self) -> IntFormat {
        IntFormat::new(self.scale.range, self.repr, self.big)
    }

    /// The step as a literal, if it is all that scaling takes and a double holds every number of
    /// steps.
    fn plain_step(&self) -> Option<Text> {
        let Scale { step, clamp, offset, range, span, .. } = self.scale;
        let is_plain = !clamp && offset == 0.0 && span == Span::of(range) && range.bytes <= 4;
        literal::decimal(step).filter(|_| is_plain).map(Text::atom)
    }

    /// Whether its float holds every multiple of the step that can be sent.
    fn is_exact(&self) -> bool {
        let is_power_of_two = self.scale.step.to_bits() << 12 == 0;
        self.plain_step().is_some() && is_power_of_two && self.scale.range.bytes <= 3
    }

    /// Whether `strict` has nothing to refuse, as each number of steps survives a round trip.
    fn is_always_canonical(&self) -> bool {
        let is_coarse = self.scale.range.bytes <= 2 && !self.scale.trunc;
        let is_precise = self.plain_step().is_some() && (is_coarse || !self.single);
        self.scale.moves_values() || self.is_exact() || is_precise
    }
}

impl Printer<'_> {
    /// The constructor of the scale's `_Scale`.
    pub fn new_scale(&self, Scaling { scale, single, .. }: &Scaling) -> Text {
        let traits = [
            (scale.range.signed, "_Scale.SIGNED"),
            (scale.trunc, "_Scale.TRUNC"),
            (scale.wrap, "_Scale.WRAP"),
            (scale.clamp, "_Scale.CLAMP"),
            (*single, "_Scale.F32"),
        ];
        let traits = join(traits.iter().filter(|(has, _)| *has).map(|(_, name)| name), " | ");
        let traits = Text::atom(if traits.is_empty() { "0" } else { &traits });
        let step = literal::double(scale.step, &self.helpers);
        Text::call(
            "_Scale.new",
            [
                step,
                literal::double(scale.offset + 0.0, &self.helpers),
                Text::number(scale.span.bits),
                traits,
            ],
        )
    }

    pub fn scale_method(
        &self,
        id: usize,
        name: &str,
        args: impl IntoIterator<Item = Text>,
    ) -> Text {
        self.note(Use::Scale(id));
        self.helpers.call(&format!("{}.{name}", self.scale_name(id)), args)
    }

    /// The steps that stand for `value`, if rounding is all that it takes to find them.
    fn rounded_steps(&self, value: &Expr, id: usize) -> Option<Text> {
        let scaling = &self.plan.scales[id];
        let step = scaling.plain_step().filter(|_| !scaling.scale.trunc && !scaling.scale.wrap)?;
        let value = if scaling.single { to_f32(&self.expr(value)) } else { self.expr(value) };
        Some(Text::call("roundf", [format!("{} / {step}", value.at_least(Binding::Prefix))]))
    }

    /// Whether both scale to the same steps, or with `holds` false whether they do not.
    pub fn same_scaled(&self, left: &Expr, right: &Expr, id: usize, holds: bool) -> Text {
        if let Kind::Float(bits) = right.kind {
            let steps = (float_value(bits, &right.ty) / self.plan.scales[id].scale.step).round();
            if let Some((steps, found)) = literal::decimal(steps).zip(self.rounded_steps(left, id))
            {
                return found.binary(if holds { "==" } else { "!=" }, Text::atom(steps));
            }
        }
        let same = self.scale_method(id, "same", self.exprs([left, right]));
        if holds { same } else { Text::new(Binding::Negation, format!("not {same}")) }
    }

    pub fn write_scaled(&mut self, value: &Expr, id: usize, site: &Site) {
        let scaling = &self.plan.scales[id];
        let (range, float) = (scaling.scale.range, &Ty::Float(8));
        let (steps, fits, number);
        if let Some(rounded) = self.rounded_steps(value, id) {
            steps = self.temporary("steps", float, rounded);
            fits =
                Text::atom(format!("({steps} >= {} and {steps} <= {})", range.min(), range.max()));
            number = Text::call("int", [&steps]);
        } else {
            let found = self.scale_method(id, "steps_of", [self.expr(value)]);
            steps = self.temporary("steps", float, found);
            fits = self.scale_method(id, "fits", [steps.clone()]);
            number = self.scale_method(id, "number_of", [steps.clone()]);
        }
        let failure =
            self.failure("_Write.unscalable", site, [steps, Text::string(&range.to_string())]);
        self.guard(fits.after("not "), failure);
        self.check_not_ended(None, Some(site));
        self.put_int(number, scaling.format());
    }

    pub fn read_scaled(&mut self, target: Target<'_>, id: usize, site: &Site) {
        let scaling = &self.plan.scales[id];
        self.read_int(Target::Temporary("steps"), scaling.format(), Some(site), |this, steps| {
            let value = match scaling.plain_step().map(|step| steps.clone().binary("*", step)) {
                Some(product) if scaling.is_exact() || !scaling.single => product,
                Some(product) => to_f32(&product),
                None => this.scale_method(id, "value_of", [steps.clone()]),
            };
            if scaling.is_always_canonical() {
                return this.store(target, value);
            }
            this.store_checked(target, &Ty::Float(8), value, |this, value| {
                let is_odd = this.scale_method(id, "is_never_written", [steps, value]);
                let what = Text::string("a number of steps that the float cannot hold exactly");
                let failure = this.failure("_Read.not_strict", site, [what]);
                this.guard(this.var("strict").binary("and", is_odd), failure);
            });
        });
    }
}
