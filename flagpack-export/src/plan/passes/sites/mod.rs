//! Replaces the `Track` statements with a site on each operation that can fail.
//!
//! Lowering only says where each field and element starts. This pass follows those statements as a
//! cursor would at run time, and counts the bytes in between. It saves the position at every start,
//! and `tidy` removes the locals that no site came to need. Counting bytes also shows which reads
//! need no bounds check.

mod params;
mod trail;
mod widths;

use std::mem::take;

use self::params::Callee;
use self::trail::{Anchor, Position, Trail};
use self::widths::Widths;
use super::calls::CallGraph;
use crate::plan::{
    Dialect, Expr, FunctionRole, Kind, Local, Offset, Operator, Plan, Read, Require, Site, Step,
    Stmt, Track, Ty, Write,
};

pub fn derive(plan: &mut Plan, calls: &CallGraph, dialect: Dialect) {
    let widths = Widths::of(plan, calls);
    let callees = params::add(plan, calls);
    let any_write_can_fail = dialect.writes_can_fail || plan.ends_output;
    for (function, &own) in plan.functions.iter_mut().zip(&callees) {
        if !own.role.can_fail() {
            continue;
        }
        let (mut body, locals) = (Vec::new(), &mut function.locals);
        let entry = Position { origin: 0, bytes: 0 };
        let start = match own.start {
            Some(local) => Anchor { position: Position { origin: 1, bytes: 0 }, local },
            None => save(entry, "start", locals, &mut body),
        };
        let mut walker = Walker {
            dialect,
            any_write_can_fail,
            widths: &widths,
            callees: &callees,
            own,
            locals,
            trail: Trail::new(start, entry),
            last_origin: 1,
            checked_elements: None,
        };
        walker.block(take(&mut function.body), &mut body);
        function.body = body;
    }
}

/// Saves the current position, which is `position`, in a new local.
fn save(position: Position, hint: &str, locals: &mut Vec<Local>, out: &mut Vec<Stmt>) -> Anchor {
    let local = locals.len();
    locals.push(Local::new(hint, Ty::Size));
    out.push(Stmt::Let { local, value: Some(Expr::new(Ty::Size, Kind::Position)) });
    Anchor { position, local }
}

/// Goes through one function. Each method adds the new statements to `out`.
struct Walker<'a> {
    dialect: Dialect,
    any_write_can_fail: bool,
    widths: &'a Widths,
    callees: &'a [Callee],
    own: Callee,
    locals: &'a mut Vec<Local>,
    trail: Trail,
    last_origin: usize,
    /// The count and the bytes for each of the last `Require::Elements`, until the position moves.
    checked_elements: Option<(Expr, usize)>,
}

impl Walker<'_> {
    fn block(&mut self, block: Vec<Stmt>, out: &mut Vec<Stmt>) {
        for mut stmt in block {
            if let Stmt::Track(track) = stmt {
                self.track(track, out);
                continue;
            }
            self.place(&mut stmt, out);
            self.advance(self.widths.stmt(&stmt));
            match &mut stmt {
                Stmt::Require(require, _) => self.learn(require),
                Stmt::Repeat { count, body, .. } => self.repeat(Some(count), body),
                Stmt::While { body, .. } => self.repeat(None, body),
                other => self.branches(other.blocks_mut()),
            }
            out.push(stmt);
        }
    }

    fn track(&mut self, track: Track, out: &mut Vec<Stmt>) {
        match track {
            Track::Open => self.trail.open(),
            Track::Close | Track::Leave => self.trail.close(),
            Track::Enter => {
                if self.own.checks_depth {
                    out.push(self.depth_check());
                }
                self.trail.open();
                self.trail.top.levels += 1;
            }
            Track::Field(name) => {
                self.mark(Some(Step::Name(name)), &format!("{name} start"), out);
            }
            Track::Element(index) => self.mark(Some(Step::Index(index)), "item start", out),
            Track::Variant(name) => {
                self.mark(None, "start", out);
                self.trail.top.variant = Some(name);
            }
            Track::Mark => self.mark(None, "start", out),
            Track::MarkWord => {
                self.mark(None, "flags start", out);
                self.trail.top.word = self.trail.top.start;
            }
            Track::PointAtWord => self.trail.top.start = self.trail.top.word,
        }
    }

    fn mark(&mut self, part: Option<Step>, hint: &str, out: &mut Vec<Stmt>) {
        self.trail.top.part = part;
        self.trail.top.start = save(self.trail.position, hint, self.locals, out);
    }

    fn depth(&self) -> Expr {
        let local = self.own.depth.expect("a function that checks or passes the depth takes it");
        Expr::new(Ty::Size, Kind::Local(local))
    }

    /// Fails unless one more level can be entered.
    fn depth_check(&self) -> Stmt {
        let require = Require::Depth { levels: self.depth(), needed: self.trail.top.levels + 1 };
        Stmt::Require(require, self.trail.site())
    }

    /// Gives sites to the statement and its expressions. Of those, at most one moves the position.
    fn place(&mut self, stmt: &mut Stmt, out: &mut Vec<Stmt>) {
        for expr in stmt.exprs_mut() {
            expr.rewrite(&mut |part| self.place_operation(part, out));
        }
        let can_allocate = self.dialect.allocation_can_fail && self.own.role == FunctionRole::Read;
        match stmt {
            Stmt::Require(_, site) | Stmt::Validate(_, site) | Stmt::Fail { site, .. } => {
                *site = self.trail.site();
            }
            Stmt::Write(write, site) => {
                *site = self.write_can_fail(write).then(|| self.trail.site());
            }
            Stmt::Let { value: Some(value), .. }
            | Stmt::Set { value, .. }
            | Stmt::Return(value)
                if can_allocate =>
            {
                self.place_allocations(value);
            }
            Stmt::Push { list, item } if can_allocate => {
                list.site = Some(self.trail.site().into());
                self.place_allocations(item);
            }
            _ => {}
        }
    }

    fn write_can_fail(&self, write: &Write) -> bool {
        match write {
            Write::Scaled { .. } | Write::EndPrefix { .. } => true,
            Write::Length { format, .. } if !format.is_varint => true,
            Write::FillPrefix { .. } | Write::End => false,
            _ => self.any_write_can_fail,
        }
    }

    fn place_operation(&mut self, expr: &mut Expr, out: &mut Vec<Stmt>) {
        let fixed_width = self.dialect.plain_read_width(expr);
        let site = match (&mut expr.kind, fixed_width) {
            (_, Some(width)) if width <= self.trail.available => return,
            (_, Some(width)) if !self.dialect.nests_reads => {
                let require = Require::Input { len: Expr::size(width) };
                return out.push(Stmt::Require(require, self.trail.site()));
            }
            (Kind::Read(Read::BeginWindow { .. }), _) => {
                self.trail.available = 0;
                return;
            }
            (Kind::Read(read), _) if read.can_fail() => self.trail.site(),
            (Kind::BeginPrefix { .. }, _) if self.any_write_can_fail => self.trail.site(),
            (Kind::Call { function, args }, _) if self.callees[*function].role.can_fail() => {
                self.prepare_call(self.callees[*function], args, out);
                Site { offset: Offset::default(), ..self.trail.site() }
            }
            _ => return,
        };
        expr.site = Some(site.into());
    }

    fn prepare_call(&self, callee: Callee, args: &mut Vec<Expr>, out: &mut Vec<Stmt>) {
        if callee.start.is_some() {
            args.push(self.trail.site().start());
        } else if callee.is_level && self.trail.offset() != Offset::default() {
            // The callee's own check would point past the prefix that its value starts with.
            out.push(self.depth_check());
        }
        if callee.depth.is_some() {
            args.push(match self.trail.top.levels {
                0 => self.depth(),
                levels => {
                    let (left, right) = (self.depth().into(), Expr::size(levels).into());
                    Expr::operator(Ty::Size, Operator::Subtract { left, right })
                }
            });
        }
    }

    fn place_allocations(&self, value: &mut Expr) {
        let is_literal = matches!(value.kind, Kind::Text(_) | Kind::Bytes(_));
        let owns_memory = matches!(value.ty, Ty::List(_) | Ty::Boxed(_) | Ty::Text | Ty::Bytes);
        if owns_memory && (is_literal || matches!(value.kind, Kind::New(_))) {
            value.site = Some(self.trail.site().into());
        }
        if value.is_constructor() {
            value.operands_mut().into_iter().for_each(|part| self.place_allocations(part));
        }
    }

    /// Notes what a check that has passed says about the input.
    fn learn(&mut self, require: &Require) {
        match require {
            Require::Input { len } => {
                self.trail.available = self.trail.available.max(len.as_size().unwrap_or(0));
            }
            Require::Elements { count, input_each, .. } => {
                self.checked_elements = input_each.as_size().map(|each| (count.clone(), each));
            }
            _ => {}
        }
    }

    fn advance(&mut self, width: Option<usize>) {
        if width != Some(0) {
            self.checked_elements = None;
        }
        if let Some(bytes) = width {
            self.trail.position.bytes += bytes;
            self.trail.available = self.trail.available.saturating_sub(bytes);
        } else {
            self.last_origin += 1;
            self.trail.position = Position { origin: self.last_origin, bytes: 0 };
            self.trail.available = 0;
        }
    }

    /// Walks a block inside a statement, and returns the trail at its end. The current one is kept.
    fn inner_block(&mut self, block: &mut Vec<Stmt>) -> Trail {
        let (outer, stmts) = (self.trail.clone(), take(block));
        // If the value starts here, only the runs that come this way need to save its position.
        if self.trail.offset() == Offset::default() {
            self.trail.top.start = save(self.trail.position, "start", self.locals, block);
        }
        self.block(stmts, block);
        self.checked_elements = None;
        std::mem::replace(&mut self.trail, outer)
    }

    fn branches(&mut self, blocks: Vec<&mut Vec<Stmt>>) {
        let mut ends = Vec::new();
        for block in blocks {
            let end = self.inner_block(block);
            ends.extend((!block.last().is_some_and(Stmt::diverges)).then_some(end));
        }
        let Some(first) = ends.first() else { return };
        if ends.iter().all(|end| end.position == first.position) {
            self.trail.position = first.position;
            self.trail.available = ends.iter().map(|end| end.available).min().unwrap_or(0);
        } else {
            self.advance(None);
        }
    }

    fn repeat(&mut self, count: Option<&Expr>, body: &mut Vec<Stmt>) {
        let width = self.widths.block(body);
        let available_each = match (count, self.checked_elements.take()) {
            (Some(count), Some((checked, each))) if *count == checked => each,
            _ => {
                let rounds = count.and_then(Expr::as_size);
                rounds.and_then(|rounds| self.trail.available.checked_div(rounds)).unwrap_or(0)
            }
        };
        if width == Some(0) {
            self.inner_block(body);
            return;
        }
        self.advance(None);
        self.trail.available = width.filter(|&width| width <= available_each).unwrap_or(0);
        self.inner_block(body);
        self.advance(None);
    }
}
