//! The arithmetic of `scale`: between a float and a whole number of steps.

use core::time::Duration;

use super::{Domain, Int, Repr};

/// A `scale`, with the keys that go with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// What one unit on the wire is worth.
    pub step: f64,
    /// `round = trunc`.
    pub trunc: bool,
    /// `wrap`.
    pub wrap: bool,
    /// The steps that can be written. A varint holds an `i64`.
    pub range: Int,
}

/// From here up every `f64` is a whole number.
const WHOLE: f64 = (1u64 << 52) as f64;

impl Scale {
    pub(crate) const fn new(step: u64, trunc: bool, wrap: bool, repr: Option<Repr>) -> Self {
        let range = match repr {
            Some(Repr::Fixed(int)) => int,
            _ => Int { bytes: 8, signed: true },
        };
        Self { step: f64::from_bits(step), trunc, wrap, range }
    }

    /// The steps that stand for `value`, in range or not. `None` for NaN and infinity.
    #[inline(always)]
    pub fn steps(self, value: f64) -> Option<i128> {
        let exact = value / self.step;
        let steps = if exact.abs() < WHOLE {
            // `core` has no `round`. Adding the largest float below one half gives its result.
            let nudge = if self.trunc { 0.0 } else { 0.499_999_999_999_999_94_f64.copysign(exact) };
            i128::from((exact + nudge) as i64)
        } else {
            huge_steps(exact, self.wrap)?
        };
        Some(if self.wrap { self.range.wrap(steps) } else { steps })
    }

    /// The value that `steps`, which is in range, stands for.
    #[inline(always)]
    pub fn value(self, steps: i128) -> f64 {
        let steps = if self.range.signed { steps as i64 as f64 } else { steps as u64 as f64 };
        steps * self.step
    }

    /// The step in nanoseconds, if it is a whole number of them. A time then needs no float, which
    /// could not hold today's date to the millisecond exactly.
    #[inline(always)]
    fn whole_nanoseconds(self) -> Option<u128> {
        let nanos = (self.step * 1e9 + 0.5) as u64;
        (nanos as f64 / 1e9 == self.step).then_some(nanos.into())
    }

    /// The steps that stand for `time`, before any `wrap`.
    #[inline]
    pub(crate) fn steps_in(self, time: Duration) -> i128 {
        match self.whole_nanoseconds() {
            Some(step) => {
                ((time.as_nanos() + if self.trunc { 0 } else { step / 2 }) / step) as i128
            }
            None => Self { wrap: false, ..self }.steps(time.as_secs_f64()).unwrap_or(i128::MAX),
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
    /// Steps that an encoder wrote come back when their value is encoded again, with two exceptions.
    /// Under `wrap` the original may have been a whole turn nearer to zero, where floats are
    /// closer together. And just below 2⁵² steps, dividing an `f64` can round up to a half.
    #[inline]
    pub(crate) fn is_never_written(self, steps: i128, value: f64, mantissa: u32) -> bool {
        let may_round_twice = mantissa == f64::MANTISSA_DIGITS && steps.unsigned_abs() < 1 << 52;
        !self.wrap && !may_round_twice && self.steps(value) != Some(steps)
    }

    /// Whether it wraps, and a turn has more steps than a float with `mantissa` bits tells apart.
    pub const fn is_finer_than(self, mantissa: u32) -> bool {
        self.wrap && self.range.bits() >= mantissa
    }

    /// Whether every step, times the scale, is exact in a float with `mantissa` bits.
    /// Truncation needs that: a product rounded towards zero would lose a step at each trip.
    pub(crate) const fn is_exact_in(self, mantissa: u32) -> bool {
        let significand = self.step.to_bits() & ((1 << 52) - 1) | 1 << 52;
        let odd = (significand >> significand.trailing_zeros()) as u128;
        odd == 1 || (odd * self.range.max() as u128) >> mantissa == 0
    }
}

#[cold]
fn huge_steps(exact: f64, wrap: bool) -> Option<i128> {
    const TWO_TO_THE_64: f64 = (1u128 << 64) as f64;
    exact.is_finite().then(|| if wrap { exact % TWO_TO_THE_64 } else { exact } as i128)
}
