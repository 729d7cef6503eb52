// @helper Scale
/** How a float travels as a whole number of steps. */
interface Scale {
  readonly step: number;
  readonly offset: number;
  readonly clamp: boolean;
  readonly trunc: boolean;
  readonly wrap: boolean;
  /** Whether the float is an `f32`. */
  readonly single: boolean;
  /** How many values the steps can have: 65536 for an `i16`. */
  readonly turn: number;
  readonly signed: boolean;
  read(reader: Reader, ...site: Site): number;
  write(writer: Writer, steps: number, ...site: Site): void;
}

// @helper toSteps: Scale
/** The steps that stand for `value`, in range or not, or NaN if it is not finite. */
function toSteps(value: number, scale: Scale): number {
  let exact = ((scale.single ? Math.fround(value) : value) - scale.offset) / scale.step;
  if (scale.clamp) {
    const min = scale.signed ? -scale.turn / 2 : 0;
    exact = Math.min(Math.max(exact, min), min + scale.turn - 1);
  }
  if (!Number.isFinite(exact)) return NaN;
  // `Math.round` takes a tie upwards, and the format takes it away from zero.
  const steps = scale.trunc ? Math.trunc(exact) : Math.sign(exact) * Math.round(Math.abs(exact));
  if (!scale.wrap) return steps;
  // Wrapped as if signed, which is always exact. The low bits are the same.
  const { turn } = scale;
  const rest = steps % turn;
  return rest >= turn / 2 ? rest - turn : rest < -turn / 2 ? rest + turn : rest;
}

// @helper fits: Scale
function fits(steps: number, scale: Scale): boolean {
  const min = scale.signed || scale.wrap ? -scale.turn / 2 : 0;
  return steps >= min && (scale.clamp || steps < min + scale.turn);
}

// @helper canScale: Scale, toSteps, fits
function canScale(value: number, scale: Scale): boolean {
  return fits(toSteps(value, scale), scale);
}

// @helper smallSteps: Scale, toSteps, fits
/** The integer that `value` is written as, or 0 if there is none. */
function smallSteps(value: number, scale: Scale): number {
  const steps = toSteps(value, scale);
  if (!fits(steps, scale)) return 0;
  return steps < 0 && !scale.signed ? steps + scale.turn : steps + 0;
}

// @helper wholeSteps
/** A `number` cannot hold the highest of over 2^53 steps, which `clamp` may give. */
function wholeSteps(steps: number, most: bigint): bigint {
  return steps > most ? most : BigInt(steps);
}

// @helper bigSteps: Scale, toSteps, fits, wholeSteps
/** The same, for an integer of over 32 bits. */
function bigSteps(value: number, scale: Scale): bigint {
  const steps = toSteps(value, scale);
  if (!fits(steps, scale)) return 0n;
  if (steps < 0) return BigInt(steps) + (scale.signed ? 0n : BigInt(scale.turn));
  return wholeSteps(steps, BigInt(scale.signed ? scale.turn / 2 : scale.turn) - 1n);
}

// @helper fromSteps: Scale
function fromSteps(steps: number, scale: Scale): number {
  // Adding the offset also turns -0 into 0, as an integer would.
  const value = (steps < 0 && !scale.signed ? steps + scale.turn : steps) * scale.step + scale.offset;
  return scale.single ? Math.fround(value) : value;
}

// @helper settle: Scale, toSteps, fits, fromSteps
/** The value as a round trip would leave it. */
function settle(value: number, scale: Scale): number {
  const steps = toSteps(value, scale);
  return fits(steps, scale) ? fromSteps(steps, scale) : value;
}

// @helper sameScaled: Scale, toSteps
function sameScaled(a: number, b: number, scale: Scale): boolean {
  return Object.is(a, b) || toSteps(a, scale) === toSteps(b, scale);
}
