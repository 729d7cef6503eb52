//! The class of the codec, which holds every function and constant.

use flagpack::schema::Repr;

use super::Printer;
use super::clone::Cloners;
use crate::plan::{Kind, Scaling};
use crate::print::{Case, Text};

/// The declaration of a scale.
fn scale(name: &str, scaling: &Scaling) -> [String; 2] {
    let Scaling { scale, repr, big, single, .. } = *scaling;
    let width = if let Repr::Fixed(int) = repr { int.bytes } else { 0 };
    let switches = [
        ("isSigned", scale.range.signed),
        ("isSingle", single),
        ("bigEndian", big && width > 1),
        ("truncates", scale.trunc),
        ("wraps", scale.wrap),
        ("clamps", scale.clamp),
    ];
    let switches = switches.iter().filter(|(_, on)| *on).map(|(name, _)| format!("{name}: true"));
    let mut args = vec![
        format!("{:?}", scale.step),
        format!("width: {width}"),
        format!("bits: {}", scale.span.bits),
    ];
    args.extend((scale.offset != 0.0).then(|| format!("offset: {:?}", scale.offset)));
    let value = Text::call("new Wire.Scale", args.into_iter().chain(switches)).into();
    [format!("private static readonly Wire.Scale {name} ="), value]
}

impl Printer<'_> {
    pub fn name_codec(&mut self) {
        let product = self.lang.namespace.rsplit('.').next().unwrap_or_default();
        self.lang.codec = self.names.claim(Case::Pascal, &format!("{product} codec"));
    }

    pub fn codec(&mut self) {
        self.code.blank();
        self.code.docs(&[
            "Encodes and decodes. Every failure is a `FlagpackException`, which the methods that",
            "start with `Try` give back instead of throwing.",
        ]);
        self.code.open(format!("public static class {}", self.lang.codec));
        self.declare_bitflags();
        let mut cloners = Cloners::default();
        (0..self.plan.roots.len()).for_each(|id| self.api(id, &mut cloners));
        self.constants();
        (0..self.plan.functions.len()).for_each(|id| self.define(id));
        self.define_cloners(cloners);
        self.code.close();
    }

    fn constants(&mut self) {
        self.code.blank();
        for (id, constant) in self.plan.constants.iter().enumerate() {
            let is_mask = matches!(constant.value.kind, Kind::Mask(_));
            let modifier = if is_mask { "const" } else { "static readonly" };
            let (ty, value) = (self.ty(&constant.value.ty), self.expr(&constant.value));
            let head = format!("private {modifier} {ty} {} =", self.names.constants[id]);
            self.expression_body(&head, value.as_ref());
        }
        for (id, scaling) in self.plan.scales.iter().enumerate() {
            let [head, value] = scale(&self.names.scales[id], scaling);
            self.code.blank();
            self.expression_body(&head, &value);
        }
    }
}
