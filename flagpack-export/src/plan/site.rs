//! Where an operation is, for its error. It is known when the code is generated, so success pays
//! nothing to keep track of it.
//!
//! An operation that fails records its own site, and leaves its function at once. On the way out,
//! each caller puts the steps of its call's site in front of the path.

use super::{Expr, Kind, Operator, Ty};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    /// The part of the path that lies inside this function, outermost first.
    pub steps: Vec<Step>,
    pub offset: Offset,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// A field or a variant.
    Name(&'static str),
    /// An element.
    Index(Expr),
}

/// Where the value that failed starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offset {
    /// This many bytes before the position, as that is just before the operation.
    Back(usize),
    /// At the position that this local holds.
    Saved(usize),
}

impl Default for Offset {
    fn default() -> Self {
        Self::Back(0)
    }
}

impl Site {
    /// The steps as text, such as `.rows[].lights[2]`, and the index that goes in each `[]`.
    pub fn path(&self) -> (String, Vec<&Expr>) {
        let (mut text, mut indices) = (String::new(), Vec::new());
        for step in &self.steps {
            text += &match step {
                Step::Name(name) => format!(".{name}"),
                Step::Index(Expr { kind: Kind::Int { magnitude, .. }, .. }) => {
                    format!("[{magnitude}]")
                }
                Step::Index(index) => {
                    indices.push(index);
                    "[]".to_owned()
                }
            };
        }
        (text, indices)
    }

    /// The locals that its offset and its indices are in.
    pub(super) fn locals(&self) -> Vec<usize> {
        let mut locals = Vec::new();
        if let Offset::Saved(id) = self.offset {
            locals.push(id);
        }
        for step in &self.steps {
            let Step::Index(index) = step else { continue };
            index.visit(&mut |part| {
                if let Kind::Local(id) = part.kind {
                    locals.push(id);
                }
            });
        }
        locals
    }

    /// The offset, to be evaluated before the operation moves the position.
    pub fn start(&self) -> Expr {
        let position = Expr::new(Ty::Size, Kind::Position);
        match self.offset {
            Offset::Back(0) => position,
            Offset::Back(bytes) => {
                let (left, right) = (position.into(), Expr::size(bytes).into());
                Expr::operator(Ty::Size, Operator::Subtract { left, right })
            }
            Offset::Saved(local) => Expr::new(Ty::Size, Kind::Local(local)),
        }
    }
}
