//! Every reason for an error, with its kind and its wording.

use core::fmt;

use super::ErrorKind;
use crate::format::Int;

/// The reason for an error. The wording in `Display` documents each one.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Truncated { needs: u64, left: usize },
    Overrun { needs: u64, left: usize },
    Unterminated,
    Trailing(usize),
    Full { needs: usize, left: usize },
    Unclaimed(u32),
    MaskPastEnd,
    RemovedAndChanged,
    UnorderedEntities,
    Missing(u32),
    Magic(&'static [u8]),
    Tag { magnitude: u64, negative: bool },
    Bool(u8),
    Utf8(usize),
    Range { magnitude: Option<core::num::NonZeroU64>, negative: bool, int: Int },
    ScaledRange(Int),
    WordRange(u32),
    NotFinite,
    Outside(&'static str),
    NotChar(u32),
    TooLarge { value: u64, most: u64 },
    MeansNone,
    NoConversion(&'static str),
    RepeatedKey,
    Unwritable(&'static str),
    LongVarint,
    Marker(u8),
    LongForWidth { len: u64, width: usize },
    EarlyEnd,
    SmallSize { size: u64, header: usize },
    EmptySome,
    KnownTag,
    Unsent,
    NoneWhenSent,
    NoContext,
    LongForPrefix { len: u64, int: Int },
    LongForMax { len: u64, max: usize },
    NoEndWithinMax(usize),
    Count { len: usize, count: u64 },
    NegativeCount,
    StaleCount,
    InnerNul(usize),
    EmptyElement,
    AfterRest,
    Lost,
    UnwritableDefault(ErrorKind),
    Conflict,
    NonCanonical(&'static str),
    Budget { needs: u64, left: usize },
    OutOfMemory(usize),
    ManyEntities(usize),
    Depth(usize),
    LargeFrame(usize),
    EndlessFrame,
    EmptyFrame,
    SlowCodec,
    Invalid(&'static str),
}

impl Cause {
    #[inline]
    pub(crate) fn range(value: i128, int: Int) -> Self {
        let magnitude =
            u64::try_from(value.unsigned_abs()).ok().and_then(core::num::NonZeroU64::new);
        Self::Range { magnitude, negative: value < 0, int }
    }

    #[inline]
    pub(crate) fn tag(tag: i128) -> Self {
        let magnitude = u64::try_from(tag.unsigned_abs()).unwrap_or(u64::MAX);
        Self::Tag { magnitude, negative: tag < 0 }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        use Cause::*;
        match self {
            Truncated { .. } | Unterminated => ErrorKind::Truncated,
            Trailing(_) => ErrorKind::TrailingBytes,
            Full { .. } => ErrorKind::BufferFull,
            Unclaimed(_) | MaskPastEnd => ErrorKind::UnclaimedBit,
            Missing(_) => ErrorKind::MissingBit,
            Magic(_) => ErrorKind::BadMagic,
            Tag { .. } | KnownTag => ErrorKind::BadTag,
            Bool(_) => ErrorKind::BadBool,
            Utf8(_) => ErrorKind::BadUtf8,
            Range { .. }
            | ScaledRange(_)
            | WordRange(_)
            | NotFinite
            | LongVarint
            | Outside(_)
            | NotChar(_)
            | TooLarge { .. }
            | Marker(_)
            | MeansNone => ErrorKind::OutOfRange,
            Overrun { .. }
            | LongForPrefix { .. }
            | LongForMax { .. }
            | NoEndWithinMax(_)
            | Count { .. }
            | NegativeCount
            | StaleCount
            | InnerNul(_)
            | EmptyElement
            | LongForWidth { .. }
            | EarlyEnd
            | SmallSize { .. }
            | EmptySome
            | AfterRest => ErrorKind::BadLength,
            Lost | Unsent | Unwritable(_) => ErrorKind::Lost,
            UnwritableDefault(kind) => *kind,
            Conflict | NoneWhenSent | RepeatedKey | RemovedAndChanged | UnorderedEntities => {
                ErrorKind::Conflict
            }
            NonCanonical(_) => ErrorKind::NonCanonical,
            Budget { .. } | OutOfMemory(_) | ManyEntities(_) => ErrorKind::AllocLimit,
            Depth(_) => ErrorKind::DepthLimit,
            LargeFrame(_) | EndlessFrame | EmptyFrame | SlowCodec => ErrorKind::BadFrame,
            Invalid(_) | NoContext | NoConversion(_) => ErrorKind::Invalid,
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Cause::*;
        let sign = |negative| if negative { "-" } else { "" };
        match *self {
            Truncated { needs, left } => write!(f, "needs {}, {left} left", Bytes(needs)),
            Overrun { needs, left } => {
                write!(f, "needs {}, {left} left of the enclosing length", Bytes(needs))
            }
            Unterminated => f.write_str("the input ends before the terminating zero"),
            Trailing(extra) => write!(f, "{} trailing after the value", Bytes(extra as u64)),
            Full { needs, left } => {
                write!(f, "needs {}, {left} left in the output", Bytes(needs as u64))
            }
            Unclaimed(bit) => write!(f, "bit {bit} of the flags is set, but no field claims it"),
            RemovedAndChanged => f.write_str("it both removes and changes an entry"),
            UnorderedEntities => f.write_str("the keys do not rise"),
            MaskPastEnd => f.write_str("its mask has a bit set past the last element"),
            Missing(bit) => write!(f, "bit {bit} of the flags is clear, but must always be set"),
            Magic(magic) => write!(f, "expected the magic bytes \"{}\"", magic.escape_ascii()),
            Tag { magnitude: tag @ 10.., negative: false } => {
                write!(f, "unknown tag {tag} ({tag:#x})")
            }
            Tag { magnitude, negative } => write!(f, "unknown tag {}{magnitude}", sign(negative)),
            Bool(byte) => write!(f, "expected 0 or 1 for a bool or an option, found {byte}"),
            Utf8(valid) => write!(f, "invalid UTF-8 after {}", Bytes(valid as u64)),
            Range { magnitude: Some(magnitude), negative, int } => {
                write!(f, "{}{magnitude} does not fit in {int}", sign(negative))
            }
            Range { int, .. } => write!(f, "the value does not fit in {int}"),
            ScaledRange(int) => write!(f, "the scaled value does not fit in {int}"),
            WordRange(1) => f.write_str("the value does not fit in its 1 bit of the flags"),
            WordRange(bits) => write!(f, "the value does not fit in its {bits} bits of the flags"),
            NotFinite => f.write_str("NaN and infinity cannot be scaled"),
            NotChar(number) => write!(f, "{number:#x} is not a character"),
            TooLarge { value, most } => write!(f, "{value} is over the limit of {most}"),
            MeansNone => f.write_str("this number stands for `None`, so a `Some` cannot hold it"),
            NoConversion(target) => write!(f, "the value does not convert to `{target}`"),
            RepeatedKey => f.write_str("two entries have the same key"),
            LongVarint => f.write_str("the varint is too long for its type"),
            Marker(byte) => write!(f, "{byte} is neither a number nor a marker of its `escape`"),
            LongForWidth { len, width } => {
                write!(f, "length {len} does not fit in its {}", Bytes(width as u64))
            }
            EarlyEnd => {
                f.write_str("the bytes of `until` would be found early, and end the list there")
            }
            SmallSize { size, header } => {
                write!(f, "size {size} is below the {} of its own header", Bytes(header as u64))
            }
            EmptySome => f.write_str("this `Some` takes no bytes, so it would decode as `None`"),
            KnownTag => f.write_str("another variant has this tag, so it would decode as that one"),
            Unsent => f.write_str(
                "its `when` does not hold and it is not the default, so it would be lost",
            ),
            NoneWhenSent => f.write_str("its `when` holds, so it cannot be `None`"),
            NoContext => f.write_str(
                "it needs a `context`, and none is set; use `Options::context`, or \
                 `#[wire(context = ...)]` on a field around it",
            ),
            LongForPrefix { len, int } => write!(f, "length {len} is too long for a {int} prefix"),
            LongForMax { len, max } => write!(f, "length {len} is over the max of {max}"),
            NoEndWithinMax(max) => write!(f, "the length is over the max of {max}"),
            Count { len, count } => write!(f, "length {len} differs from its count of {count}"),
            NegativeCount => f.write_str("a factor of its count is negative"),
            StaleCount => f.write_str("its count changed, but its length did not"),
            InnerNul(index) => write!(f, "the zero at index {index} would end it early"),
            EmptyElement => f.write_str("the elements of a list must take at least one byte"),
            AfterRest => f.write_str("nothing may be written after a field with `len = rest`"),
            Lost => f.write_str(
                "the value fails `present_if` but is not the default, so it would be lost; \
                 add `lossy` to allow that",
            ),
            UnwritableDefault(_) => f.write_str(
                "a delta sends a changed field as a payload, but this one changed to its default, \
                 which has no wire form; choose a default that its `#[wire]` keys allow, or make \
                 it an `Option`",
            ),
            Conflict => f.write_str("it is absent, but a field that shares its bit is present"),
            NonCanonical(what) => write!(f, "strict decoding refuses {what}"),
            Budget { needs, left } => write!(
                f,
                "needs {} of memory, {left} left under the limit; raise it with \
                 `Options::max_alloc`",
                Bytes(needs)
            ),
            OutOfMemory(bytes) => write!(f, "could not allocate {}", Bytes(bytes as u64)),
            ManyEntities(max) => {
                write!(f, "more than {max} entities; raise the limit with `Replica::max_entities`")
            }
            Depth(max) => {
                write!(
                    f,
                    "nested deeper than {max} levels; raise the limit with `Options::max_depth`"
                )
            }
            LargeFrame(max) => write!(
                f,
                "the frame is larger than {}; raise the limit with `Codec::max_frame`",
                Bytes(max as u64)
            ),
            EndlessFrame => f.write_str("`len = rest` cannot be streamed; give it a length prefix"),
            EmptyFrame => f.write_str("a value that takes no bytes cannot be streamed"),
            SlowCodec => f.write_str(
                "a hand-written codec this long cannot be streamed, since it starts again at each \
                 piece; give its field a prefix, as in `#[wire(len = u32)]`",
            ),
            Invalid(reason) | Outside(reason) | Unwritable(reason) => f.write_str(reason),
        }
    }
}

/// A number of bytes, with its unit.
struct Bytes(u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
