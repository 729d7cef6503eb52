/** What went wrong, for a program to match on. */
export type ErrorKind =
  | "Truncated"
  | "TrailingBytes"
  | "UnclaimedBit"
  | "MissingBit"
  | "BadMagic"
  | "BadTag"
  | "BadBool"
  | "BadUtf8"
  | "OutOfRange"
  | "BadLength"
  | "Lost"
  | "Conflict"
  | "NonCanonical"
  | "AllocLimit"
  | "DepthLimit"
  | "Invalid";

/** Why a value could not be encoded or decoded, and where. */
export class FlagpackError extends Error {
  /** `"Truncated"` means that more bytes could mend it. */
  readonly kind: ErrorKind;
  /** The field, by its Rust names, as in `Map.tiles[17].lights[2]`. */
  readonly path: string;
  /** Where its value starts, in the input or the output. */
  readonly offset: number;

  constructor(kind: ErrorKind, path: string, offset: number, reason: string) {
    super(`${path} at byte ${offset}: ${reason}`);
    this.name = "FlagpackError";
    this.kind = kind;
    this.path = path;
    this.offset = offset;
  }
}

/** Limits and strictness. Only `maxDepth` applies to encoding. */
export interface Options {
  /** Whether to refuse every form that the encoder would not write. The default is false. */
  strict?: boolean;
  /** The most bytes in all the strings and lists of one decode. The default is 64 MiB. */
  maxAlloc?: number;
  /** The most levels of nesting. The default is 100. */
  maxDepth?: number;
}

/**
 * A `Uint8Array` with an `ArrayBuffer` of its own, as `WebSocket.send` and `fetch` ask for. This
 * spelling also suits versions of TypeScript that cannot write `Uint8Array<ArrayBuffer>`.
 */
export type Encoded = ReturnType<Uint8Array["slice"]>;

/** A value from the start of some bytes, and how many of them it took. */
export interface Taken<T> {
  value: T;
  length: number;
}

// @helper Scale
/** How a float travels as a whole number of steps. */
interface Scale {
  readonly step: number;
  readonly trunc: boolean;
  readonly wrap: boolean;
  /** Whether the float is an `f32`. */
  readonly single: boolean;
  readonly bits: number;
  readonly signed: boolean;
  read(reader: Reader): number;
  write(writer: Writer, steps: number): void;
}

/** How far a cursor is within one value. */
interface Frame {
  readonly outer: Frame | null;
  variant: string | null;
  part: string | number | null;
  start: number;
  word: number;
}

/** A place in the input or the output, and the path to the value there. */
class Cursor {
  position = 0;
  private readonly root: string;
  private levels: number;
  private frame: Frame = { outer: null, variant: null, part: null, start: 0, word: 0 };

  constructor(root: string, options: Options, spareLevels = 0) {
    this.root = root;
    this.levels = (options.maxDepth ?? 100) + spareLevels;
  }

  // @helper error
  error(kind: ErrorKind, reason: string): FlagpackError {
    let path = "";
    for (let frame: Frame | null = this.frame; frame !== null; frame = frame.outer) {
      const { variant, part } = frame;
      if (part !== null) path = (typeof part === "number" ? `[${part}]` : `.${part}`) + path;
      if (variant !== null) path = `.${variant}${path}`;
    }
    return new FlagpackError(kind, this.root + path, this.frame.start, reason);
  }

  // @helper open
  open(): void {
    const outer = this.frame;
    this.frame = { outer, variant: null, part: null, start: outer.start, word: outer.word };
  }

  // @helper close
  close(): void {
    this.frame = this.frame.outer ?? this.frame;
  }

  // @helper enter: error, open
  enter(): void {
    if (!(this.levels-- >= 1)) {
      throw this.error("DepthLimit", "nested too deeply; raise the limit with `maxDepth`");
    }
    this.open();
  }

  // @helper leave: close
  leave(): void {
    this.close();
    this.levels++;
  }

  // @helper mark
  mark(part: string | number | null = null): void {
    this.frame.part = part;
    this.frame.start = this.position;
  }

  // @helper field: mark
  field(name: string): void {
    this.mark(name);
  }

  // @helper element: mark
  element(index: number): void {
    this.mark(index);
  }

  // @helper variant: mark
  variant(name: string): void {
    this.mark();
    this.frame.variant = name;
  }

  // @helper markWord: mark
  markWord(): void {
    this.mark();
    this.frame.word = this.position;
  }

  // @helper pointAtWord
  pointAtWord(): void {
    this.frame.start = this.frame.word;
  }
}

class Reader extends Cursor {
  readonly strict: boolean;
  readonly input: Uint8Array;
  budget: number;
  limit: number;
  /** How many length prefixes are around the position. */
  bounds = 0;

  // @needs error, isBytes
  constructor(root: string, input: Uint8Array, options: Options) {
    super(root, options);
    this.strict = options.strict ?? false;
    this.input = input;
    this.budget = options.maxAlloc ?? 64 << 20;
    this.limit = input.length;
    // An `ArrayBuffer` has no elements, and would read as zeros.
    if (!isBytes(input)) throw this.error("Invalid", "the input must be a Uint8Array");
  }

  // @helper whole: mark, refuseTrailing
  /** Returns `value`, unless bytes are left after it. */
  whole<T>(value: T): T {
    this.mark();
    this.refuseTrailing();
    return value;
  }

  // @helper taken
  taken<T>(value: T): Taken<T> {
    return { value, length: this.position };
  }

  // @helper refuseTrailing: error, remaining, byteCount
  private refuseTrailing(): void {
    const extra = this.remaining();
    if (extra > 0) throw this.error("TrailingBytes", `${byteCount(extra)} trailing after the value`);
  }

  // @helper remaining
  remaining(): number {
    return this.limit - this.position;
  }

  // @helper need: error, remaining, byteCount
  need(length: number): void {
    if (length <= this.remaining()) return;
    const reason = `needs ${byteCount(length)}, ${this.remaining()} left`;
    if (this.bounds === 0) throw this.error("Truncated", reason);
    throw this.error("BadLength", `${reason} of the enclosing length`);
  }

  // @helper charge: error, byteCount
  charge(bytes: number): void {
    if (!(bytes <= this.budget)) {
      const reason = `needs ${byteCount(bytes)} of memory, ${this.budget} left under the limit`;
      throw this.error("AllocLimit", `${reason}; raise it with \`maxAlloc\``);
    }
    this.budget -= bytes;
  }

  // @helper claim: need, charge
  claim(count: number, memory: number, wire: number): void {
    this.charge(count * memory);
    this.need(count * wire);
  }

  // @helper beginWindow
  beginWindow(length: number): number {
    const outer = this.limit;
    this.limit = this.position + length;
    this.bounds++;
    return outer;
  }

  // @helper endWindow: refuseTrailing
  endWindow(outer: number): void {
    this.refuseTrailing();
    this.limit = outer;
    this.bounds--;
  }

  // @helper uint: need
  /** An integer of 1 to 4 bytes. */
  uint(width: number, big = false): number {
    this.need(width);
    let value = 0;
    for (let i = 0; i < width; i++) {
      value |= this.input[this.position++]! << (8 * (big ? width - 1 - i : i));
    }
    return value >>> 0;
  }

  // @helper int: uint
  int(width: number, big = false): number {
    const unused = 32 - 8 * width;
    return (this.uint(width, big) << unused) >> unused;
  }

  // @helper bigUint: need
  /** An integer of any width. */
  bigUint(width: number, big = false): bigint {
    this.need(width);
    let value = 0n;
    for (let i = 0; i < width; i++) {
      value |= BigInt(this.input[this.position++]!) << BigInt(8 * (big ? width - 1 - i : i));
    }
    return value;
  }

  // @helper bigInt: bigUint
  bigInt(width: number, big = false): bigint {
    return BigInt.asIntN(8 * width, this.bigUint(width, big));
  }

  // @helper varint: error, uint
  varint(bits = 64): bigint {
    let value = 0n;
    for (let shift = 0; ; shift += 7) {
      const byte = this.uint(1);
      if (bits - shift < 8 && byte >> (bits - shift) !== 0) {
        throw this.error("OutOfRange", "the varint is too long for its type");
      }
      if (this.strict && shift > 0 && byte === 0) {
        throw this.error("NonCanonical", "strict decoding refuses a padded varint");
      }
      value |= BigInt(byte & 0x7f) << BigInt(shift);
      if (byte < 0x80) return value;
    }
  }

  // @helper zigzag: varint
  zigzag(bits = 64): bigint {
    const value = this.varint(bits);
    return (value >> 1n) ^ -(value & 1n);
  }

  // @helper bool: error, uint
  bool(): boolean {
    const byte = this.uint(1);
    if (byte <= 1) return byte === 1;
    throw this.error("BadBool", `expected 0 or 1 for a bool or an option, found ${byte}`);
  }

  // @helper float: advance
  float(width: 4 | 8, big = false): number {
    const bytes = this.advance(width);
    const view = new DataView(bytes.buffer, bytes.byteOffset, width);
    return width === 4 ? view.getFloat32(0, !big) : view.getFloat64(0, !big);
  }

  // @helper scaled: Scale, error, isExact, fromSteps
  scaled(scale: Scale): number {
    const start = this.position;
    const steps = scale.read(this);
    const value = fromSteps(steps, scale);
    // In these two cases what an encoder wrote may not come back from its decoded value.
    const isExcused = scale.wrap || (!scale.single && Math.abs(steps) < 2 ** 52);
    if (this.strict && !isExcused && !this.isExact(start, value, scale)) {
      const what = "a number of steps that the float cannot hold exactly";
      throw this.error("NonCanonical", `strict decoding refuses ${what}`);
    }
    return value;
  }

  // @helper isExact: Scale, finish, sameBytes, toSteps, fits
  /** Whether `value` is written as the bytes from `start`. Steps past 2^53 differ only there. */
  private isExact(start: number, value: number, scale: Scale): boolean {
    const steps = toSteps(value, scale);
    if (!fits(steps, scale)) return false;
    const writer = new Writer("", {});
    scale.write(writer, steps);
    return sameBytes(writer.finish(), this.input.subarray(start, this.position));
  }

  // @helper advance: need
  private advance(length: number): Uint8Array {
    this.need(length);
    return this.input.subarray(this.position, (this.position += length));
  }

  // @helper bytes: advance
  bytes(length: number): Uint8Array {
    return new Uint8Array(this.advance(length));
  }

  // @helper text: error, advance, DECODER
  text(length: number): string {
    const bytes = this.advance(length);
    try {
      return DECODER.decode(bytes);
    } catch {
      throw this.error("BadUtf8", "invalid UTF-8");
    }
  }

  // @helper findNul: error, remaining
  findNul(max: number): number {
    const window = Math.min(this.remaining(), max + 1);
    const length = this.input.subarray(this.position, this.position + window).indexOf(0);
    if (length >= 0) return length;
    if (window > max) throw this.error("BadLength", `the length is over the max of ${max}`);
    const kind = this.bounds === 0 ? "Truncated" : "BadLength";
    throw this.error(kind, "the input ends before the terminating zero");
  }

  // @helper magic: error, remaining, advance
  magic(expected: Uint8Array): void {
    const seen = Math.min(expected.length, this.remaining());
    if (expected.some((byte, i) => i < seen && byte !== this.input[this.position + i])) {
      throw this.error("BadMagic", `expected the magic bytes ${expected.join(", ")}`);
    }
    this.advance(expected.length);
  }

  // @helper checkWord: checkBigWord
  checkWord(word: number, claimed: number, always: number): void {
    if ((word & (~claimed | always)) !== (always | 0)) {
      this.checkBigWord(BigInt(word >>> 0), BigInt(claimed), BigInt(always));
    }
  }

  // @helper checkBigWord: error
  checkBigWord(word: bigint, claimed: bigint, always: bigint): void {
    const lowest = (bits: bigint) => `bit ${(bits & -bits).toString(2).length - 1} of the flags`;
    if ((word & ~claimed) !== 0n) {
      throw this.error("UnclaimedBit", `${lowest(word & ~claimed)} is set, but no field claims it`);
    }
    if ((always & ~word) !== 0n) {
      throw this.error("MissingBit", `${lowest(always & ~word)} is clear, but must always be set`);
    }
  }
}

class Writer extends Cursor {
  private output = new Uint8Array(64);
  /** Whether a field with `len = rest` has been written. */
  ended = false;

  // @helper finish
  finish(): Encoded {
    return this.output.slice(0, this.position);
  }

  // @helper reserve: error
  /** Makes room for `length` more bytes, and returns where they start. */
  private reserve(length: number): number {
    if (this.ended && length > 0) {
      throw this.error("BadLength", "nothing may be written after a field with `len = rest`");
    }
    this.position += length;
    if (this.position > this.output.length) {
      const larger = new Uint8Array(2 * this.position);
      larger.set(this.output);
      this.output = larger;
    }
    return this.position - length;
  }

  // @helper int: reserve
  /** An integer of 1 to 4 bytes. */
  int(value: number, width: number, big = false): void {
    const start = this.reserve(width);
    for (let i = 0; i < width; i++) {
      this.output[start + i] = value >> (8 * (big ? width - 1 - i : i));
    }
  }

  // @helper bigInt: int
  /** An integer of any width. */
  bigInt(value: bigint, width: number, big = false): void {
    for (let i = 0; i < width; i++) {
      this.int(Number((value >> BigInt(8 * (big ? width - 1 - i : i))) & 0xffn), 1);
    }
  }

  // @helper varint: int
  varint(value: bigint): void {
    for (; value >= 0x80n; value >>= 7n) this.int(Number(value & 0x7fn) | 0x80, 1);
    this.int(Number(value), 1);
  }

  // @helper zigzag: varint
  zigzag(value: bigint): void {
    this.varint(value < 0n ? ~(value << 1n) : value << 1n);
  }

  // @helper bool: int
  bool(value: boolean): void {
    this.int(value ? 1 : 0, 1);
  }

  // @helper float: reserve
  float(value: number, width: 4 | 8, big = false): void {
    const start = this.reserve(width);
    const view = new DataView(this.output.buffer, start, width);
    if (width === 4) view.setFloat32(0, value, !big);
    else view.setFloat64(0, value, !big);
  }

  // @helper scaled: Scale, error, toSteps, fits
  scaled(value: number, scale: Scale): void {
    const steps = toSteps(value, scale);
    if (Number.isNaN(steps)) throw this.error("OutOfRange", "NaN and infinity cannot be scaled");
    if (!fits(steps, scale)) {
      const type = `${scale.signed ? "i" : "u"}${scale.bits}`;
      throw this.error("OutOfRange", `the scaled value does not fit in ${type}`);
    }
    scale.write(this, steps);
  }

  // @helper bytes: reserve
  bytes(bytes: Uint8Array): void {
    const start = this.reserve(bytes.length);
    this.output.set(bytes, start);
  }

  // @helper prefix: error, int, varint
  /** A length in `width` bytes, or as a varint if that is 0. */
  prefix(length: number, width = 0, big = false): void {
    if (width === 0) return this.varint(BigInt(length));
    if (length >= 2 ** (8 * width)) {
      throw this.error("BadLength", `length ${length} is too long for a u${8 * width} prefix`);
    }
    this.int(length, width, big);
  }

  // @helper beginFrame: reserve
  beginFrame(width: number): number {
    return this.reserve(width) + width;
  }

  // @helper endFrame: bytes, prefix
  /** Puts the length of the bytes from `start` before them. */
  endFrame(start: number, width = 0, big = false): void {
    const contents = this.output.slice(start, this.position);
    this.position = start - (width || 1);
    this.ended = false;
    this.prefix(contents.length, width, big);
    this.bytes(contents);
  }
}

/** Refuses what JavaScript can hold and the Rust type cannot. */
class Checker extends Cursor {
  constructor(root: string, options: Options) {
    // This limit only stops a cyclic value. The writer has the real one.
    super(root, options, 100);
  }

  // @helper expected: error
  private expected(what: string, value: unknown): FlagpackError {
    return this.error("Invalid", `expected ${what}, found ${value === null ? value : typeof value}`);
  }

  // @helper hasType: expected
  hasType(value: unknown, type: "boolean" | "number" | "bigint" | "string" | "object"): void {
    if (typeof value !== type || value === null) throw this.expected(`the type ${type}`, value);
  }

  // @helper integer: error, hasType
  integer<T extends number | bigint>(value: T, min: T, max: T): void {
    this.hasType(value, typeof min === "number" ? "number" : "bigint");
    if (value >= min && value <= max && (typeof value === "bigint" || value % 1 === 0)) return;
    throw this.error("OutOfRange", `${value} is not a whole number from ${min} to ${max}`);
  }

  // @helper single: error, hasType
  /** An `f32`. It may be rounded, but not to infinity. */
  single(value: number): void {
    this.hasType(value, "number");
    if (Number.isFinite(value) && !Number.isFinite(Math.fround(value))) {
      throw this.error("OutOfRange", `${value} does not fit in f32`);
    }
  }

  // @helper unicode: error, hasType
  unicode(value: string): void {
    this.hasType(value, "string");
    if (/\p{Surrogate}/u.test(value)) throw this.error("BadUtf8", "it has half a surrogate pair");
  }

  // @helper byteArray: expected, isBytes
  byteArray(value: unknown): void {
    if (!isBytes(value)) throw this.expected("a Uint8Array", value);
  }

  // @helper array: error, expected
  array(value: readonly unknown[], length?: number): void {
    if (!Array.isArray(value)) throw this.expected("an array", value);
    if (length !== undefined && value.length !== length) {
      throw this.error("BadLength", `expected ${length} elements, found ${value.length}`);
    }
  }
}

// @helper DECODER
const DECODER = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

// @helper ENCODER
const ENCODER = new TextEncoder();

// @helper utf8: ENCODER
function utf8(text: string): Uint8Array {
  return ENCODER.encode(text);
}

// @helper isBytes
/** Unlike `instanceof`, it holds for an array from another frame or context. */
function isBytes(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Uint8Array]";
}

// @helper byteCount
function byteCount(count: number): string {
  return count === 1 ? "1 byte" : `${count} bytes`;
}

// @helper isSet
function isSet(word: number, bit: number): boolean {
  return (word & (1 << bit)) !== 0;
}

// @helper isBigSet
function isBigSet(word: bigint, bit: number): boolean {
  return ((word >> BigInt(bit)) & 1n) !== 0n;
}

// @helper filled: element
function filled<T>(length: number, element: () => T): T[] {
  const items: T[] = [];
  while (items.length < length) items.push(element());
  return items;
}

// @helper sameBytes
function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

// @helper sameSingle
function sameSingle(a: number, b: number): boolean {
  return Object.is(Math.fround(a), Math.fround(b));
}

// @helper toSteps: Scale
/** The steps that stand for `value`, in range or not, or NaN if it is not finite. */
function toSteps(value: number, scale: Scale): number {
  const exact = (scale.single ? Math.fround(value) : value) / scale.step;
  if (!Number.isFinite(exact)) return NaN;
  // `Math.round` takes a tie upwards, and the format takes it away from zero.
  const steps = scale.trunc ? Math.trunc(exact) : Math.sign(exact) * Math.round(Math.abs(exact));
  if (!scale.wrap) return steps;
  // Wrapped as if signed, which is always exact. The low bits are the same.
  const turn = 2 ** scale.bits;
  const rest = steps % turn;
  return rest >= turn / 2 ? rest - turn : rest < -turn / 2 ? rest + turn : rest;
}

// @helper fits: Scale
function fits(steps: number, scale: Scale): boolean {
  const turn = 2 ** scale.bits;
  const min = scale.signed || scale.wrap ? -turn / 2 : 0;
  return steps >= min && steps < min + turn;
}

// @helper fromSteps: Scale
function fromSteps(steps: number, scale: Scale): number {
  // Adding zero turns -0 into 0, as an integer would.
  const value = (steps < 0 && !scale.signed ? steps + 2 ** scale.bits : steps + 0) * scale.step;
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
