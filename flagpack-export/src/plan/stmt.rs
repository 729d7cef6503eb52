//! Statements.

use flagpack::ErrorKind;

use super::{Expr, Require, Site, Track, Write};

/// A statement. A `local` is an index into `Function::locals`.
#[derive(Clone, Debug, PartialEq)]
pub enum Stmt {
    /// Declares a local. With no value, every path sets it before it is read.
    Let {
        local: usize,
        value: Option<Expr>,
    },
    /// Assigns to a local, or to an element of a `New::Blank`. Elements are set in order from 0.
    Set {
        target: Expr,
        value: Expr,
    },
    /// Appends to the list of the enclosing `While`.
    Push {
        list: Expr,
        item: Expr,
    },
    /// Adds an entry to a map, or with no value a key to a set.
    Insert {
        map: Expr,
        key: Expr,
        value: Option<Expr>,
    },
    /// Sorts a local list by the function `order`, which takes two elements and returns an `i32`.
    Sort {
        list: Expr,
        order: usize,
    },
    /// `word |= value << low`, for an unsigned local and a value of the same type.
    SetBits {
        word: Expr,
        low: u8,
        value: Expr,
    },
    /// Evaluates a call or a read, and discards any result.
    Do(Expr),

    /// Only lowering makes these. `passes` turns them into sites, so a back end meets none.
    Track(Track),
    Require(Require, Site),
    /// It has a site if it can fail.
    Write(Write, Option<Site>),
    /// Fails unless the value suits its type, without looking at its members or elements. An
    /// integer must be whole and in range, an array the right length, a string valid Unicode, and
    /// anything else not null.
    Validate(Expr, Site),

    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    /// Runs `body` with the new local `index` going from 0 to `count - 1`.
    Repeat {
        index: usize,
        count: Expr,
        body: Vec<Stmt>,
    },
    /// A loop. It may append to the local `list`, which starts as a `New::Blank` of length 0.
    While {
        condition: Expr,
        list: Option<usize>,
        body: Vec<Stmt>,
    },
    /// Leaves the innermost loop. It is never inside a `Switch`.
    Break,
    Switch(Switch),
    Return(Expr),
    /// Fails and leaves the function. `number` replaces the `{}` in the message.
    Fail {
        kind: ErrorKind,
        message: String,
        number: Option<Expr>,
        site: Site,
    },
}

/// Branches on an integer, or on the variant of an enum. An enum here is always a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub value: Expr,
    pub arms: Vec<Arm>,
    /// Runs if no arm matches, which for an enum means that it holds no valid variant.
    pub otherwise: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// The integer, or the index of the variant.
    pub key: i128,
    pub body: Vec<Stmt>,
    /// Filled in by `passes`: whether the body uses a member of the variant.
    pub uses_members: bool,
}

impl Arm {
    pub fn new(key: i128, body: Vec<Stmt>) -> Self {
        Self { key, body, uses_members: false }
    }
}

/// The expressions directly in a `&Stmt` or a `&mut Stmt`.
macro_rules! exprs {
    ($stmt:expr) => {
        match $stmt {
            Stmt::Let { value, .. } | Stmt::Fail { number: value, .. } => Vec::from_iter(value),
            Stmt::Set { target, value }
            | Stmt::Push { list: target, item: value }
            | Stmt::SetBits { word: target, value, .. } => vec![target, value],
            Stmt::Insert { map, key, value } => [map, key].into_iter().chain(value).collect(),
            Stmt::Do(only)
            | Stmt::Sort { list: only, .. }
            | Stmt::Validate(only, _)
            | Stmt::Return(only)
            | Stmt::If { condition: only, .. }
            | Stmt::While { condition: only, .. }
            | Stmt::Repeat { count: only, .. }
            | Stmt::Switch(Switch { value: only, .. }) => vec![only],
            Stmt::Break => vec![],
            Stmt::Track(track) => match track {
                Track::Element(index) => vec![index],
                Track::Open | Track::Close | Track::Enter | Track::Leave => vec![],
                Track::Field(_) | Track::Variant(_) => vec![],
                Track::Mark | Track::MarkWord | Track::PointAtWord => vec![],
            },
            Stmt::Require(require, _) => match require {
                Require::Magic(only)
                | Require::Depth { levels: only, .. }
                | Require::Input { len: only }
                | Require::Memory { bytes: only }
                | Require::EndWindow { outer_end: only } => vec![only],
                Require::Word { word, claimed, always } => vec![word, claimed, always],
                Require::Elements { count, memory_each, input_each } => {
                    vec![count, memory_each, input_each]
                }
            },
            Stmt::Write(write, _) => match write {
                Write::Bool(value)
                | Write::Int { value, .. }
                | Write::Float { value, .. }
                | Write::Scaled { value, .. }
                | Write::Length { len: value, .. }
                | Write::Bytes(value)
                | Write::WidenPrefix { start: value, .. }
                | Write::EndPrefix { start: value, .. } => vec![value],
                Write::FillPrefix { start, number, .. } => vec![start, number],
                Write::End => vec![],
            },
        }
    };
}

impl Stmt {
    /// A failure, whose site `passes` fills in.
    pub fn fail(kind: ErrorKind, message: impl Into<String>, number: Option<Expr>) -> Self {
        Self::Fail { kind, message: message.into(), number, site: Site::default() }
    }

    /// An `If` with no `else`.
    pub fn when(condition: Expr, then: Vec<Self>) -> Self {
        Self::If { condition, then, otherwise: Vec::new() }
    }

    /// A check of a user's value, whose site `passes` fills in.
    pub fn validate(value: Expr) -> Self {
        Self::Validate(value, Site::default())
    }

    /// The first expression directly in it that moves the position or can fail.
    pub fn cursor_expr(&self) -> Option<&Expr> {
        fn find(expr: &Expr) -> Option<&Expr> {
            let inner = expr.operands().into_iter().find_map(find);
            inner.or((expr.site.is_some() || expr.width() != Some(0)).then_some(expr))
        }
        self.exprs().into_iter().find_map(find)
    }

    /// The expressions directly in it, not those in its blocks.
    pub fn exprs(&self) -> Vec<&Expr> {
        exprs!(self)
    }

    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        exprs!(self)
    }

    /// The blocks directly inside it.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Repeat { body, .. } | Self::While { body, .. } => vec![body],
            Self::Switch(Switch { arms, otherwise, .. }) => {
                arms.iter().map(|arm| &arm.body[..]).chain([&otherwise[..]]).collect()
            }
            _ => vec![],
        }
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Stmt>> {
        match self {
            Self::If { then, otherwise, .. } => vec![then, otherwise],
            Self::Repeat { body, .. } | Self::While { body, .. } => vec![body],
            Self::Switch(Switch { arms, otherwise, .. }) => {
                arms.iter_mut().map(|arm| &mut arm.body).chain([otherwise]).collect()
            }
            _ => vec![],
        }
    }

    /// Whether `test` holds for it or for any statement inside it.
    pub fn any(&self, test: &dyn Fn(&Stmt) -> bool) -> bool {
        test(self) || self.blocks().into_iter().flatten().any(|stmt| stmt.any(test))
    }

    /// Whether the statement itself, apart from its expressions and blocks, uses the cursor.
    pub fn uses_cursor(&self) -> bool {
        use Stmt::{Fail, Require, Track, Validate, Write};
        matches!(self, Track(_) | Require(..) | Write(..) | Validate(..) | Fail { .. })
    }

    /// Whether the statement after it is never reached.
    pub fn diverges(&self) -> bool {
        match self {
            Self::Return(_) | Self::Fail { .. } | Self::Break => true,
            Self::If { .. } | Self::Switch(_) => {
                self.blocks().iter().all(|block| block.last().is_some_and(Self::diverges))
            }
            _ => false,
        }
    }
}

impl From<Track> for Stmt {
    fn from(track: Track) -> Self {
        Self::Track(track)
    }
}

impl From<Require> for Stmt {
    fn from(require: Require) -> Self {
        Self::Require(require, Site::default())
    }
}

impl From<Write> for Stmt {
    fn from(write: Write) -> Self {
        Self::Write(write, None)
    }
}
