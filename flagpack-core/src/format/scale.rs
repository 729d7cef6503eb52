//! The arithmetic of `scale`: between a float and a whole number of steps.

use core::time::Duration;

use super::{Domain, Int, Repr, Span};

/// A `scale`, with the keys that go with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// What one unit on the wire is worth.
    pub step: f64,
    /// `round = trunc`.
    pub trunc: bool,
    /// `wrap`.
    pub wrap: bool,
    /// `clamp`.
    pub clamp: bool,
    /// `offset`, or 0.
    pub offset: f64,
    /// The integer that holds the steps. For a varint it is an `i64`.
    pub range: Int,
    /// The steps that can be written. In the word they are fewer than `range` holds.
    pub span: Span,
}

/// From here up every `f64` is a whole number.
const WHOLE: f64 = (1u64 << 52) as f64;

impl Scale {
    pub(crate) const fn new(step: u64, trunc: bool, wrap: bool, repr: Option<Repr>) -> Self {
        let range = match repr {
            Some(Repr::Fixed(int)) => int,
            Some(Repr::Escape(escapes)) => escapes.widest(),
            Some(Repr::Uvarint) => Int { bytes: 8, signed: false },
            _ => Int { bytes: 8, signed: true },
        };
        Self {
            step: f64::from_bits(step),
            trunc,
            wrap,
            clamp: false,
            offset: 0.0,
            range,
            span: Span::of(range),
        }
    }

    /// The steps that stand for `value`, in range or not. `None` for NaN, and for
    /// infinity unless it is clamped.
    #[inline(always)]
    pub fn steps(self, value: f64) -> Option<i128> {
        let exact = (value - self.offset) / self.step;
        let steps = if exact.abs() < WHOLE {
            // `core` has no `round`. Adding the largest float below one half gives its result.
            let nudge = if self.trunc { 0.0 } else { 0.499_999_999_999_999_94_f64.copysign(exact) };
            i128::from((exact + nudge) as i64)
        } else if self.clamp && !exact.is_nan() {
            exact as i128
        } else {
            huge_steps(exact, self.wrap)?
        };
        Some(self.fitted(steps))
    }

    /// `steps` after any `wrap` or `clamp`.
    #[inline(always)]
    pub(crate) fn fitted(self, steps: i128) -> i128 {
        if self.wrap {
            self.span.wrap(steps)
        } else if self.clamp {
            self.span.clamp(steps)
        } else {
            steps
        }
    }

    /// The value that `steps`, which is in range, stands for.
    #[inline(always)]
    pub fn value(self, steps: i128) -> f64 {
        let steps = if self.range.signed { steps as i64 as f64 } else { steps as u64 as f64 };
        if self.offset == 0.0 { steps * self.step } else { steps * self.step + self.offset }
    }

    /// The step in nanoseconds, if it is a whole number of them. A time then needs no float, which
    /// could not hold today's date to the millisecond exactly.
    #[inline(always)]
    fn whole_nanoseconds(self) -> Option<u128> {
        let nanos = (self.step * 1e9 + 0.5) as u64;
        (nanos as f64 / 1e9 == self.step && self.offset == 0.0).then_some(nanos.into())
    }

    /// The steps that stand for `time`, after any `wrap` or `clamp`.
    #[inline]
    pub(crate) fn steps_in(self, time: Duration) -> i128 {
        match self.whole_nanoseconds() {
            Some(step) => self
                .fitted(((time.as_nanos() + if self.trunc { 0 } else { step / 2 }) / step) as i128),
            None => self.steps(time.as_secs_f64()).unwrap_or(i128::MAX),
        }
    }

    /// The time that `steps` stands for, if there is one.
    #[inline]
    pub(crate) fn time(self, steps: i128) -> Option<Duration> {
        const SECOND: u128 = 1_000_000_000;
        let seconds =
            Some(self.value(steps)).filter(|it| (0.0..Domain::SECONDS_LIMIT).contains(it))?;
        let Some(step) = self.whole_nanoseconds() else {
            return Duration::try_from_secs_f64(seconds).ok();
        };
        let nanos = steps as u128 * step;
        Some(Duration::new((nanos / SECOND) as u64, (nanos % SECOND) as u32))
    }

    /// Whether `strict` refuses `steps`, which decode as `value` in a float with `mantissa` bits.
    ///
    /// Steps that an encoder wrote come back when their value is encoded again, with two
    /// exceptions. Under `wrap`, `clamp` or `offset` the original may have been where floats are
    /// closer together, or further apart. And just below 2⁵² steps, dividing an `f64` can round up
    /// to a half.
    #[inline]
    pub(crate) fn is_never_written(self, steps: i128, value: f64, mantissa: u32) -> bool {
        let may_round_twice = mantissa == f64::MANTISSA_DIGITS && steps.unsigned_abs() < 1 << 52;
        !self.moves_values() && !may_round_twice && self.steps(value) != Some(steps)
    }

    /// Whether the steps depend on more than the value and the step.
    pub const fn moves_values(self) -> bool {
        self.wrap || self.clamp || self.offset != 0.0
    }

    /// Whether it moves values, and has more steps than a float with `mantissa` bits tells apart.
    pub const fn is_finer_than(self, mantissa: u32) -> bool {
        let farthest = (1u128 << self.span.bits) as f64 + self.offset.abs() / self.step;
        self.moves_values() && farthest >= (1u128 << mantissa) as f64
    }

    /// Whether every step, times the scale, is exact in a float with `mantissa` bits.
    /// Truncation needs that: a product rounded towards zero would lose a step at each trip.
    pub(crate) const fn is_exact_in(self, mantissa: u32) -> bool {
        let significand = self.step.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let odd = (significand >> significand.trailing_zeros()) as u128;
        let offset_steps = self.offset.abs() / self.step;
        let farthest = (self.span.max() as u128).saturating_add(offset_steps as u128);
        let is_exact = odd.saturating_mul(farthest) >> mantissa == 0;
        if self.offset == 0.0 {
            odd == 1 || is_exact
        } else {
            is_exact && offset_steps as u128 as f64 == offset_steps
        }
    }
}

#[cold]
fn huge_steps(exact: f64, wrap: bool) -> Option<i128> {
    const TWO_TO_THE_64: f64 = (1u128 << 64) as f64;
    exact.is_finite().then(|| if wrap { exact % TWO_TO_THE_64 } else { exact } as i128)
}
