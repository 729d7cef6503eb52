//! Constants: from the schema's tokens to expressions.

use std::collections::VecDeque;

use flagpack::schema::{Form, Fresh, Patch, Reflect, Scale, Token, View};

use super::Lower;
use super::compare::tested;
use super::field::Flagged;
use super::types::records;
use crate::plan::{Constant, Expr, Kind, New, Scaling, Ty};

impl Lower {
    /// The constant that `reflect` describes.
    pub fn literal(&mut self, form: Form, reflect: Reflect) -> Expr {
        let mut tokens = VecDeque::new();
        reflect(&mut |token| {
            tokens.extend(match token {
                Token::Bool(value) | Token::Option(value) => Some(Kind::Bool(value)),
                Token::Signed(n) | Token::Tag(n) => {
                    Some(Kind::Int { negative: n < 0, magnitude: n.unsigned_abs() })
                }
                Token::Unsigned(n) => Some(Kind::Int { negative: false, magnitude: n }),
                Token::Len(n) => Some(Kind::Int { negative: false, magnitude: n as u128 }),
                Token::F32(value) => Some(Kind::Float(value.to_bits().into())),
                Token::F64(value) => Some(Kind::Float(value.to_bits())),
                Token::Text(text) => Some(Kind::Text(text.to_owned())),
                Token::Bytes(_) | Token::Heap(_) => None,
            });
        });
        self.parse(form, &mut tokens)
    }

    fn parse(&mut self, form: Form, tokens: &mut VecDeque<Kind>) -> Expr {
        let ty = self.ty(form);
        let mut next = || tokens.pop_front().expect("a constant has the shape of its type");
        let new = match form.view() {
            View::Option(inner) => match next() {
                Kind::Bool(true) => return Self::some(&ty, self.parse(inner, tokens)),
                _ => New::None,
            },
            View::Array(element, len) => {
                let mut items = self.parse_all(vec![element; len], tokens);
                if len >= 2 && items.iter().all(|item| *item == items[0]) {
                    New::Fill { element: items.swap_remove(0).into(), len }
                } else {
                    New::Items(items)
                }
            }
            View::Boxed(edge) => New::Wrap(self.parse(form.with(edge()), tokens).into()),
            View::Tuple(tuple) => {
                let forms = tuple.members.iter().map(|m| form.with(m.1));
                New::Record { case: 0, members: self.parse_all(forms, tokens) }
            }
            View::List(edge, _) => {
                let len = magnitude(&next()) as usize;
                if ty == Ty::Bytes {
                    let bytes = (0..len).map(|_| magnitude(&next()) as u8).collect();
                    return Expr::new(ty, Kind::Bytes(bytes));
                }
                New::Items(self.parse_all(vec![form.element(edge()); len], tokens))
            }
            View::Derived(definition, _) => {
                let id = self.declare(definition);
                let def = &self.plan.types[id];
                let tag = def.is_enum.then(&mut next);
                let has_tag = |tag_of: i128| tag == Some(Expr::int(&ty, tag_of).kind);
                let case = def.cases.iter().position(|case| has_tag(case.tag)).unwrap_or(0);
                let fields = records(definition)[case].fields;
                New::Record {
                    case,
                    members: self.parse_all(fields.iter().map(|field| field.form), tokens),
                }
            }
            _ => return Expr::new(ty, next()),
        };
        Expr::construct(ty, new)
    }

    fn parse_all(
        &mut self,
        forms: impl IntoIterator<Item = Form>,
        tokens: &mut VecDeque<Kind>,
    ) -> Vec<Expr> {
        forms.into_iter().map(|form| self.parse(form, tokens)).collect()
    }

    /// The value whose innermost elements are all `leaf`.
    pub fn repeated(&mut self, form: Form, leaf: Reflect) -> Expr {
        match form.view() {
            View::Array(element, len) => Expr::construct(
                self.ty(form),
                New::Fill { element: self.repeated(element, leaf).into(), len },
            ),
            _ => self.literal(form, leaf),
        }
    }

    /// Gives each member its constants, once every type is declared.
    pub fn fill_in_defaults(&mut self) {
        for ty in 0..self.plan.types.len() {
            let Some(definition) = self.plan.types[ty].definition else { continue };
            for (case, record) in records(definition).into_iter().enumerate() {
                for (index, field) in record.fields.iter().enumerate() {
                    let presence = Flagged::of(field).map(|unit| unit.presence);
                    let absent = presence.map(|it| self.repeated(field.form, it.default));
                    let threshold = presence.and_then(|it| it.predicate).and_then(|test| {
                        Some(self.literal(tested(field.form, test.path)?, test.constant))
                    });
                    let fresh = match field.patch {
                        Patch::Nested(fresh) => self.fresh_values(field.form, fresh),
                        Patch::Whole => Vec::new(),
                    };
                    let member = &mut self.plan.types[ty].cases[case].members[index];
                    (member.absent, member.threshold, member.fresh) = (absent, threshold, fresh);
                }
            }
        }
    }

    fn fresh_values(&mut self, form: Form, fresh: Option<&Fresh>) -> Vec<Expr> {
        let (inner, link) = match (form.view(), fresh) {
            (View::Array(inner, _), _) => return self.fresh_values(inner, fresh),
            (View::Boxed(edge), _) => return self.fresh_values(form.with(edge()), fresh),
            (View::Option(inner), Some(link)) => (inner, link),
            (View::List(edge, _), Some(link)) => (form.element(edge()), link),
            _ => return Vec::new(),
        };
        [vec![self.literal(inner, link.default)], self.fresh_values(inner, link.inner)].concat()
    }

    /// The value as an operand: a constant that needs constructing gets a name.
    pub fn operand(&mut self, value: Expr) -> Expr {
        if !value.is_constructor() {
            return value;
        }
        let ty = value.ty.clone();
        let known = self.plan.constants.iter().position(|constant| constant.value == value);
        let id = known.unwrap_or_else(|| {
            let name = format!("default {}", self.describe(&ty));
            self.plan.constants.push(Constant { name, value });
            self.plan.constants.len() - 1
        });
        Expr::new(ty, Kind::Constant(id))
    }

    /// The index in `Plan::scales` of how a float of this form is scaled.
    pub fn scaling(&mut self, form: Form, bytes: u8, scale: Scale) -> usize {
        let repr = form.spec.repr.expect("`scale` needs `as`");
        let step = match 1.0 / scale.step {
            inverse if inverse > 1.0 && inverse.fract() == 0.0 => format!("over {inverse}"),
            _ => format!("times {}", scale.step).replace('.', "p"),
        };
        let name = format!("{} {step}", scale.range);
        let scaling = Scaling { name, scale, repr, big: form.spec.big, single: bytes == 4 };
        self.plan.scales.iter().position(|old| *old == scaling).unwrap_or_else(|| {
            self.plan.scales.push(scaling);
            self.plan.scales.len() - 1
        })
    }
}

fn magnitude(kind: &Kind) -> u128 {
    match kind {
        Kind::Int { magnitude, .. } => *magnitude,
        _ => unreachable!("{kind:?} is not an integer"),
    }
}
