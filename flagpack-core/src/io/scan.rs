//! Finding where a value ends while its bytes are still arriving.
//!
//! With no framing, only reading a value shows where it ends, and starting over at each new piece
//! would take quadratic time. So a *scan* passes over the value without building it, and can stop
//! when the bytes run out and go on from there. Two things make that linear:
//!
//! - Each list and each derived value that is left unfinished leaves a [`Resume`], so the scan goes
//!   on in the innermost of them.
//! - When that one finishes, the record around it is scanned again from its start. The end of each
//!   of its finished parts is remembered, so they are jumped over and not read again.

use alloc::vec::Vec;

use super::{Cursor, Fail, Inherited, Input, Reader, TracedInput};
use crate::error::Cause;

/// The reader of a scan. It is the traced one, so that a stream adds no third copy of a decoder.
pub type Scanner<'de, 'feed> = Reader<'de, TracedInput<'de, 'feed, false>>;

/// Scans one item. It returns false if that item was the terminator of its list.
pub(crate) type ScanItem<'de> = fn(&mut Scanner<'de, '_>) -> Result<bool, Fail>;

/// Hand-written decoders cannot stop and go on, so they read their bytes again for each new piece.
/// This much of that is allowed in one frame, on top of `REREADS_PER_BYTE` times its length.
const FREE_REREADS: usize = 4 << 20;
const REREADS_PER_BYTE: usize = 8;

/// What one step of a [`Resume`] does.
#[derive(Clone, Copy)]
pub(crate) enum Step<'de> {
    /// Scans an element of a list or an array, or the outermost value.
    Item(ScanItem<'de>),
    /// Scans an element of a list that must end in a terminator.
    TerminatedItem(ScanItem<'de>),
    /// Scans the fields of a derived value.
    Fields(fn(&mut Scanner<'de, '_>) -> Result<(), Fail>),
    /// Runs the decoder of a hand-written value, which is the only way to find its end.
    HandWritten(fn(&mut Scanner<'de, '_>) -> Result<(), Fail>),
    /// Scans the variant with this tag.
    Variant(i128, fn(i128, usize, &mut Scanner<'de, '_>) -> Result<(), Fail>),
}

/// A place in the input, and the budget that is left there.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    offset: usize,
    budget: usize,
}

/// Work that was left unfinished: run `step` up to `steps_left` times, from `start`.
struct Resume<'de> {
    step: Step<'de>,
    steps_left: usize,
    start: Checkpoint,
    inherited: Inherited,
    /// The index in [`Progress::finished`] of the first part of the current step.
    first_part: usize,
    /// Whether the step around it jumps over it once it is finished. A decoder cannot do that.
    is_remembered: bool,
}

/// How far the scan of one frame has got.
#[derive(Default)]
pub struct Progress<'de> {
    /// Outermost first.
    unfinished: Vec<Resume<'de>>,
    /// What the current run has left unfinished, innermost first.
    suspended: Vec<Resume<'de>>,
    /// False while the traced reader is decoding, and not scanning.
    is_scanning: bool,
    /// Where each finished part of the unfinished steps ends, in order.
    finished: Vec<Checkpoint>,
    /// The index in `finished` of the next part that the scan will come to.
    next_part: usize,
    /// The bytes that hand-written decoders have read in vain.
    reread: usize,
}

impl Progress<'_> {
    pub(crate) fn clear(&mut self) {
        self.unfinished.clear();
        self.is_scanning = false;
        self.forget_parts_from(0);
        self.reread = 0;
    }

    fn forget_parts_from(&mut self, index: usize) {
        self.finished.truncate(index);
        self.next_part = index;
    }
}

#[inline]
pub(crate) fn checkpoint<'de, I: Input<'de>>(reader: &Reader<'de, I>) -> Checkpoint {
    Checkpoint { offset: reader.offset(), budget: reader.limits.budget }
}

fn jump(reader: &mut Scanner<'_, '_>, to: Checkpoint) {
    (reader.input.offset, reader.limits.budget) = (to.offset, to.budget);
}

/// Runs `scan`, and then `read` on the bytes that it passed over.
pub(crate) fn and_look_back<'de, 'feed, T>(
    reader: &mut Scanner<'de, 'feed>,
    scan: impl FnOnce(&mut Scanner<'de, 'feed>) -> Result<(), Fail>,
    read: impl FnOnce(&mut Scanner<'de, 'feed>) -> Result<T, Fail>,
) -> Result<T, Fail> {
    let start = checkpoint(reader);
    scan(reader)?;
    let end = checkpoint(reader);
    jump(reader, start);
    super::window::confine(end.offset - start.offset, reader, read).inspect(|_| jump(reader, end))
}

/// Replaces what is remembered from `first_part` on with one part, which ends here.
fn finish_part(reader: &mut Scanner<'_, '_>, first_part: usize) {
    let end = checkpoint(reader);
    let progress = &mut reader.input.progress;
    progress.forget_parts_from(first_part);
    progress.finished.push(end);
    progress.next_part += 1;
}

/// Scans a value from its start, or goes on from where the last call ran out of bytes.
pub(crate) fn value<'de>(reader: &mut Scanner<'de, '_>, scan: ScanItem<'de>) -> Result<(), Fail> {
    let result = if reader.input.progress.is_scanning {
        resume(reader)
    } else {
        reader.input.progress.is_scanning = true;
        repeat(reader, Step::Item(scan), 1)
    };
    let Progress { unfinished, suspended, .. } = &mut reader.input.progress;
    unfinished.extend(suspended.drain(..).rev());
    result
}

fn resume(reader: &mut Scanner<'_, '_>) -> Result<(), Fail> {
    while let Some(resume) = reader.input.progress.unfinished.pop() {
        jump(reader, resume.start);
        Inherited { levels_left: reader.limits.levels_left, context: reader.limits.context } =
            resume.inherited;
        reader.input.progress.next_part = resume.first_part;
        if repeat(reader, resume.step, resume.steps_left).is_err() {
            if let Some(again) = reader.input.progress.suspended.last_mut() {
                again.is_remembered = resume.is_remembered;
            }
            return Err(Fail(()));
        }
        if resume.is_remembered {
            finish_part(reader, resume.first_part);
        }
    }
    Ok(())
}

/// Runs `scan` on a part of a value, unless an earlier try already finished that part.
/// If `scan` calls [`repeat`], that must be the last thing that it does.
pub(crate) fn once<'de, 'feed>(
    reader: &mut Scanner<'de, 'feed>,
    scan: &dyn Fn(&mut Scanner<'de, 'feed>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    let progress = &mut reader.input.progress;
    let part = progress.next_part;
    if let Some(&end) = progress.finished.get(part) {
        progress.next_part += 1;
        jump(reader, end);
        return Ok(());
    }
    scan(reader)?;
    finish_part(reader, part);
    Ok(())
}

/// Runs `step` up to `count` times. If the bytes run out, it leaves a [`Resume`].
pub(crate) fn repeat<'de>(
    reader: &mut Scanner<'de, '_>,
    step: Step<'de>,
    count: usize,
) -> Result<(), Fail> {
    let first_part = reader.input.progress.next_part;
    for steps_left in (1..=count).rev() {
        let (start, inherited) = (checkpoint(reader), reader.inherited());
        let result = match step {
            Step::Item(scan) | Step::TerminatedItem(scan) => scan(reader),
            Step::Fields(scan) => scan(reader).map(|()| true),
            Step::HandWritten(read) => run_decoder(reader, read).map(|()| true),
            Step::Variant(tag, scan) => scan(tag, start.offset, reader).map(|()| true),
        };
        let Ok(goes_on) = result else {
            let resume =
                Resume { step, steps_left, start, inherited, first_part, is_remembered: true };
            reader.input.progress.suspended.push(resume);
            return Err(Fail(()));
        };
        reader.input.progress.forget_parts_from(first_part);
        // If an element takes no bytes, so do the rest. The decoder says whether they may.
        if !goes_on || reader.offset() == start.offset {
            return Ok(());
        }
    }
    match step {
        Step::TerminatedItem(_) => Err(reader.fail(Cause::NoEndWithinMax(count.saturating_sub(1)))),
        _ => Ok(()),
    }
}

fn in_level<'de>(reader: &mut Scanner<'de, '_>, step: Step<'de>) -> Result<(), Fail> {
    once(reader, &|reader| {
        let outer = reader.enter_level()?;
        let result = repeat(reader, step, 1);
        reader.leave_level(outer, false);
        result
    })
}

/// Scans a derived value with `scan_fields`.
pub(crate) fn level<'de>(
    reader: &mut Scanner<'de, '_>,
    scan_fields: fn(&mut Scanner<'de, '_>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    in_level(reader, Step::Fields(scan_fields))
}

/// Scans the fields of an enum whose `tag` was in a flags word.
pub(crate) fn variant<'de>(
    reader: &mut Scanner<'de, '_>,
    tag: i128,
    scan_variant: fn(i128, usize, &mut Scanner<'de, '_>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    in_level(reader, Step::Variant(tag, scan_variant))
}

/// Scans a hand-written value by running its decoder, `read`.
pub(crate) fn hand_written<'de>(
    reader: &mut Scanner<'de, '_>,
    read: fn(&mut Scanner<'de, '_>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    once(reader, &|reader| repeat(reader, Step::HandWritten(read), 1))
}

fn run_decoder<'de>(
    reader: &mut Scanner<'de, '_>,
    read: fn(&mut Scanner<'de, '_>) -> Result<(), Fail>,
) -> Result<(), Fail> {
    let start = reader.offset();
    let result = read(reader);
    let (end, available) = (reader.offset(), reader.offset() + reader.remaining());
    let progress = &mut reader.input.progress;
    if result.is_ok() {
        // It may have recovered from a failure in a list that it read.
        progress.suspended.clear();
        return Ok(());
    }
    progress.reread = progress.reread.saturating_add(end - start);
    if progress.reread > FREE_REREADS.saturating_add(available.saturating_mul(REREADS_PER_BYTE)) {
        return Err(reader.fail(Cause::SlowCodec));
    }
    result
}

/// Called when decoding a list fails at the element at `start`. If that happens in a scan, a
/// hand-written decoder is reading the list, and is not run again until all of the list is there.
pub(crate) fn wait_for_list<'de, I: Input<'de>>(
    reader: &mut Reader<'de, I>,
    start: Checkpoint,
    step: Step<'de>,
    steps_left: usize,
) {
    let inherited = reader.inherited();
    if let Some(progress) = reader.input.scan_progress().filter(|progress| progress.is_scanning) {
        let first_part = progress.finished.len();
        progress.suspended.push(Resume {
            step,
            steps_left,
            start,
            inherited,
            first_part,
            is_remembered: false,
        });
    }
}
