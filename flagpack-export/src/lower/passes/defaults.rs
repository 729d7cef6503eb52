//! Tells back ends the constants of each flagged field: its default, and that of its `present_if`.

use flagpack::schema::registry::{Role, Type, Value};

use crate::lower::state::Lower;

impl Lower<'_> {
    /// Sets each member's `absent` and `threshold`. It runs last, because a constant may be of a
    /// type that is still being declared when its field is.
    pub fn fill_in_defaults(&mut self) {
        for ty in 0..self.plan.types.len() {
            if self.plan.types[ty].definition.is_none() {
                continue;
            }
            for (case, record) in self.definition(ty).records().into_iter().enumerate() {
                for (index, field) in record.fields.iter().enumerate() {
                    let presence = match &field.role {
                        Role::Presence(presence) | Role::When(presence) => Some(presence),
                        _ => None,
                    };
                    let absent = presence.map(|it| match &field.ty {
                        Type::Tuple(_, components) if field.each => self.literal(
                            &field.ty,
                            &Value::Parts(vec![it.default.clone(); components.len()]),
                        ),
                        wire => self.repeated(wire, &it.default),
                    });
                    let predicate = field.presence().and_then(|it| it.predicate.as_ref());
                    let threshold =
                        predicate.and_then(|it| {
                            Some(self.literal(
                                self.registry.tested_type(field.unit(), it)?,
                                &it.constant,
                            ))
                        });
                    let member = &mut self.plan.types[ty].cases[case].members[index];
                    (member.absent, member.threshold) = (absent, threshold);
                }
            }
        }
    }
}
