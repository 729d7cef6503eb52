//! Constants: from the registry's values to expressions.

use flagpack::schema::registry::{Definition, Integer, Type, Value};
use flagpack::schema::{Repr, Scale};

use crate::lower::state::Lower;
use crate::plan::{Constant, Expr, Kind, New, Scaling, Ty};

impl Lower<'_> {
    /// The expression for a constant of the type `wire`.
    pub fn literal(&mut self, wire: &Type, value: &Value) -> Expr {
        let ty = self.plan_type(wire);
        let new = match (wire, value) {
            (Type::Boxed(contents), _) => New::Wrap(self.literal(contents, value).into()),
            (
                Type::Sentinel(inner, _)
                | Type::Whole(inner)
                | Type::Rotation(inner, ..)
                | Type::Masked(inner, ..)
                | Type::MaskedMap(inner, _)
                | Type::Trailing(inner),
                _,
            ) => {
                return self.literal(inner, value);
            }
            (Type::Map(..), _) if matches!(ty, Ty::Map(..)) => {
                let map = self.map(wire);
                self.map_literal(&map, value.parts())
            }
            (Type::Option(inner), Value::Option(Some(contents))) => {
                return Self::some(&ty, self.literal(inner, contents));
            }
            (Type::Option(_), _) => New::None,
            (Type::Array(element, len @ 2..), Value::Parts(items))
                if items.iter().all(|item| *item == items[0]) =>
            {
                New::Fill { element: self.literal(element, &items[0]).into(), len: *len }
            }
            (Type::List(..), _) if ty == Ty::Bytes => {
                return Expr::new(ty, Kind::Bytes(value.parts().iter().map(byte).collect()));
            }
            (Type::Array(element, _) | Type::List(element, _) | Type::Map(element, ..), _) => {
                New::Items(self.literals(std::iter::repeat(&**element), value))
            }
            (Type::Tuple(_, members), _) => New::Record {
                case: 0,
                members: self.literals(members.iter().map(|member| &member.1), value),
            },
            (Type::Derived(derived, _), _) => {
                let definition = &self.registry[*derived];
                let case = case_of(definition, value);
                let types = definition.record(case).fields.iter().map(|field| &field.ty);
                New::Record { case, members: self.literals(types, value) }
            }
            _ => return Expr::new(ty, scalar(value)),
        };
        Expr::construct(ty, new)
    }

    /// The parts of `value`, which have these types.
    fn literals<'a>(&mut self, types: impl Iterator<Item = &'a Type>, value: &Value) -> Vec<Expr> {
        types.zip(value.parts()).map(|(wire, part)| self.literal(wire, part)).collect()
    }

    /// The value whose innermost elements are all `element`.
    pub fn repeated(&mut self, wire: &Type, element: &Value) -> Expr {
        match wire {
            &Type::Array(ref inner, len) => Expr::construct(
                self.plan_type(wire),
                New::Fill { element: self.repeated(inner, element).into(), len },
            ),
            _ => self.literal(wire, element),
        }
    }

    /// The value, ready to pass or compare. A constant that would need constructing each time gets
    /// a name at the top of the file.
    pub fn operand(&mut self, value: Expr) -> Expr {
        if !value.is_constructor() {
            return value;
        }
        self.constant(format!("default {}", self.describe(&value.ty)), value)
    }

    /// The constant with this name and value.
    pub fn constant(&mut self, name: String, value: Expr) -> Expr {
        let ty = value.ty.clone();
        let id = *self.constant_ids.entry(format!("{name} {value:?}")).or_insert_with(|| {
            self.plan.constants.push(Constant { name, value });
            self.plan.constants.len() - 1
        });
        Expr::new(ty, Kind::Constant(id))
    }

    /// The index in `Plan::scales` for a float of `bytes` bytes that is written as `steps`.
    pub fn scaling(&mut self, bytes: u8, scale: Scale, steps: Integer) -> usize {
        let Integer { repr, big, .. } = steps;
        // Lowering writes these itself, so a back end only has to find the steps.
        let repr = if let Repr::Uvarint | Repr::Escape(_) = repr {
            Repr::Fixed(scale.range)
        } else {
            repr
        };
        let step = match 1.0 / scale.step {
            inverse if inverse > 1.0 && inverse.fract() == 0.0 => format!("over {inverse}"),
            _ => format!("times {}", scale.step).replace('.', "p"),
        };
        let name =
            format!("{}{} {step}", if scale.span.signed { 'i' } else { 'u' }, scale.span.bits);
        let scaling = Scaling { name, scale, repr, big, single: bytes == 4 };
        *self.scale_ids.entry(format!("{scaling:?}")).or_insert_with(|| {
            self.plan.scales.push(scaling);
            self.plan.scales.len() - 1
        })
    }
}

/// The index of the variant that `value` is, or 0 for a struct.
pub fn case_of(definition: &Definition, value: &Value) -> usize {
    let Value::Variant(tag, _) = *value else { return 0 };
    let chosen = definition.variant_with(tag).expect("a value's tag has a variant");
    definition.variants().iter().take_while(|variant| variant.name != chosen.name).count()
}

fn scalar(value: &Value) -> Kind {
    match *value {
        Value::Bool(value) => Kind::Bool(value),
        Value::Signed(n) => Kind::Int { negative: n < 0, magnitude: n.unsigned_abs() },
        Value::Unsigned(magnitude) => Kind::Int { negative: false, magnitude },
        Value::F32(bits) => Kind::Float(bits.into()),
        Value::F64(bits) => Kind::Float(bits),
        Value::Text(ref text) => Kind::Text(text.clone()),
        _ => unreachable!("{value:?} does not match its type"),
    }
}

fn byte(value: &Value) -> u8 {
    let Value::Unsigned(byte) = *value else { unreachable!("{value:?} is not a byte") };
    byte as u8
}
