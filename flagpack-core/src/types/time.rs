//! `Duration` and `SystemTime`: seconds and nanoseconds or, under `scale`, steps of seconds.

use core::borrow::Borrow;
use core::marker::PhantomData;
use core::time::Duration;

use super::convert::{Conversion, Converted};
use super::placeholder::Repeat;
use super::tuple::{Names, TupleOf, names};
use super::{Primitive, float};
use crate::codec::{Coder, Compare, Decoder, Describe, NotAnArray, Read, RoundTrip, Write};
use crate::error::Cause;
use crate::format::{AtMost, Format, Keys, Little, Scale};
use crate::io::{Cursor, Fail, Input, Output, Reader, Writer};
use crate::schema::{KeyTargets, Shape, Token};

/// Refuses an unsigned integer above `MOST`.
pub enum Limit<const MOST: u64> {}

impl<T: Copy + Into<u64>, const MOST: u64> Conversion<T> for Limit<MOST>
where
    Primitive: Coder<T>,
{
    type Wire = T;
    type Coder = Primitive;

    #[inline(always)]
    fn to_wire(value: &T) -> Result<impl Borrow<T>, Cause> {
        Ok(value)
    }

    #[inline(always)]
    fn from_wire(wire: T) -> Result<T, Cause> {
        match wire.into() {
            value if value > MOST => Err(Cause::TooLarge { value, most: MOST }),
            _ => Ok(wire),
        }
    }
}

type Limited<const MOST: u64> = Converted<Limit<MOST>, AtMost<Little, MOST>>;
type Parts<S, N> = TupleOf<(S, Limited<999_999_999>), N>;

/// The coder of a `Duration` whose seconds have the coder `S`. `N` names it and its parts.
pub struct Seconds<S, N>(PhantomData<(S, N)>);

impl<S, N> NotAnArray for Seconds<S, N> {}

const NO_TIME: Cause = Cause::Outside("the time is negative, or too long");

fn parts(time: &Duration) -> (u64, u32) {
    (time.as_secs(), time.subsec_nanos())
}

impl<S: Coder<u64>, N: Names> Describe<Duration> for Seconds<S, N> {
    const SHAPE: &'static Shape = match <Parts<S, N> as Describe<(u64, u32)>>::SHAPE {
        Shape::Tuple(parts) => &Shape::Seconds(parts),
        _ => unreachable!(),
    };
    const KEY_TARGETS: KeyTargets = KeyTargets::SECONDS;

    fn reflect<V: FnMut(Token<'_>)>(time: &Duration, visit: &mut V) {
        Parts::<S, N>::reflect(&parts(time), visit);
    }
}

impl<S, N> Compare<Duration> for Seconds<S, N> {
    #[inline(always)]
    fn same(a: &Duration, b: &Duration, keys: &Keys) -> bool {
        a == b || keys.scale.is_some_and(|scale| scale.steps_in(*a) == scale.steps_in(*b))
    }
}

impl<S: Coder<u64>, N: Names> Write<Duration> for Seconds<S, N> {
    #[inline(always)]
    fn write<F: Format, O: Output>(
        time: &Duration,
        format: F,
        writer: &mut Writer<O>,
    ) -> Result<(), Fail> {
        let Some(scale) = F::KEYS.scale else {
            return Parts::<S, N>::write(&parts(time), format, writer);
        };
        match scale.steps_in(*time) {
            steps if scale.range.holds(steps) && scale.time(steps).is_none() => {
                Err(writer.fail(NO_TIME))
            }
            steps => float::write_steps::<F, O>(steps, writer),
        }
    }
}

impl<'de, S: Decoder<'de, u64>, N: Names> Read<'de, Duration> for Seconds<S, N> {
    #[inline(always)]
    fn read<F: Format, I: Input<'de>>(
        format: F,
        reader: &mut Reader<'de, I>,
    ) -> Result<Duration, Fail> {
        let Some(scale) = F::KEYS.scale else {
            let (secs, nanos) = Parts::<S, N>::read(format, reader)?;
            return Ok(Duration::new(secs, nanos));
        };
        let (steps, seconds) = float::read_scaled::<f64, F, I>(reader)?;
        reader.explain_value(Token::F64(seconds));
        scale.time(steps).ok_or_else(|| reader.fail(NO_TIME))
    }

    #[inline(always)]
    fn placeholder<R: Repeat<Duration>>() -> Result<R::Output, Fail> {
        R::repeat(Duration::ZERO)
    }
}

impl<'de, S, N> RoundTrip<'de, Duration> for Seconds<S, N> {
    #[inline(always)]
    fn round_trip<I: Input<'de>>(
        time: &Duration,
        keys: &Keys,
        _: &mut Reader<'de, I>,
    ) -> Result<Duration, Fail> {
        let rounded = |scale: Scale| {
            Some(scale.steps_in(*time))
                .filter(|&it| scale.range.holds(it))
                .and_then(|it| scale.time(it))
        };
        Ok(keys.scale.and_then(rounded).unwrap_or(*time))
    }
}

names!(DurationNames = "Duration" ["secs", "nanos"]);
wire_form!(Duration => Seconds<Primitive, DurationNames>);

#[cfg(feature = "std")]
mod system_time {
    use std::time::{Duration, SystemTime, UNIX_EPOCH};

    use super::{Cause, Converted, Limited, Seconds, names};
    use crate::types::convert::{Standard, conversion};

    names!(TimeNames = "SystemTime" ["secs", "nanos"]);
    conversion!(
        [] SystemTime => Duration: Seconds<Limited<{ i64::MAX as u64 }>, TimeNames>,
        |time| time.duration_since(UNIX_EPOCH)
            .map_err(|_| Cause::Outside("the time is before 1970")),
        |since| UNIX_EPOCH.checked_add(since)
            .ok_or(Cause::Outside("this system cannot hold so late a time"))
    );
    wire_form!(SystemTime => Converted<Standard>);
}
