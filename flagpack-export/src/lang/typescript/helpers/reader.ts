class Reader extends Cursor {
  declare readonly strict: boolean;
  declare readonly maxAlloc: number;
  /** The memory that has been counted against `maxAlloc`. */
  declare charged: number;
  /** How many length prefixes are around the position. */
  declare windows: number;

  constructor(root: string, input: Uint8Array, offset: number, options: Options) {
    super(root, input, offset, options);
    this.strict = options.strict ?? false;
    this.maxAlloc = options.maxAlloc ?? 64 << 20;
    this.charged = 0;
    this.windows = 0;
  }

  // @helper whole: trailing
  /** Returns `value`, unless bytes are left after it. */
  whole<T>(value: T): T {
    if (this.position < this.end) throw this.trailing();
    return value;
  }

  // @helper taken
  taken<T>(value: T): Taken<T> {
    return { value, length: this.position - this.origin };
  }

  // @helper trailing: error, remaining, byteCount
  private trailing(...site: Site): FlagpackError {
    const reason = `${byteCount(this.remaining())} trailing after the value`;
    return this.error("TrailingBytes", reason, ...site);
  }

  // @helper truncated: error, remaining, byteCount
  private truncated(length: number, ...site: Site): FlagpackError {
    const reason = `needs ${byteCount(length)}, ${this.remaining()} left`;
    if (this.windows === 0) return this.error("Truncated", reason, ...site);
    return this.error("BadLength", `${reason} of the enclosing length`, ...site);
  }

  // @helper wrongBit: error
  wrongBit(...site: Site): FlagpackError {
    const reason = "strict decoding refuses a bit unsuited to the value";
    return this.error("NonCanonical", reason, ...site);
  }

  // @helper remaining
  remaining(): number {
    return this.end - this.position;
  }

  // @helper need: truncated
  need(length: number, ...site: Site): void {
    if (this.position + length > this.end) throw this.truncated(length, ...site);
  }

  // @helper charge: error, byteCount
  charge(bytes: number, ...site: Site): void {
    const left = this.maxAlloc - this.charged;
    if (!(bytes <= left)) {
      const reason = `needs ${byteCount(bytes)} of memory, ${left} left under the limit`;
      throw this.error("AllocLimit", `${reason}; raise it with \`maxAlloc\``, ...site);
    }
    this.charged += bytes;
  }

  // @helper claim: need, charge
  /** Checks that there is memory and input for `count` elements, before any is made. */
  claim(count: number, memoryEach: number, inputEach: number, ...site: Site): void {
    this.charge(count * memoryEach, ...site);
    this.need(count * inputEach, ...site);
  }

  // @helper beginWindow
  /** Limits reading to the next `length` bytes, and returns the old limit. */
  beginWindow(length: number): number {
    const outer = this.end;
    this.end = this.position + length;
    this.windows++;
    return outer;
  }

  // @helper endWindow: trailing
  endWindow(outer: number, ...site: Site): void {
    if (this.position < this.end) throw this.trailing(...site);
    this.end = outer;
    this.windows--;
  }

  // @helper u8: truncated
  u8(...site: Site): number {
    if (this.position >= this.end) throw this.truncated(1, ...site);
    return this.buffer[this.position++]!;
  }

  // @helper i8: truncated
  i8(...site: Site): number {
    if (this.position >= this.end) throw this.truncated(1, ...site);
    return (this.buffer[this.position++]! << 24) >> 24;
  }

  // @helper u16: i16
  u16(...site: Site): number {
    return this.i16(...site) & 0xffff;
  }

  // @helper i16: truncated
  i16(...site: Site): number {
    const { buffer, position: at } = this;
    if (at + 2 > this.end) throw this.truncated(2, ...site);
    this.position = at + 2;
    return buffer[at]! | ((buffer[at + 1]! << 24) >> 16);
  }

  // @helper u32: i32
  u32(...site: Site): number {
    return this.i32(...site) >>> 0;
  }

  // @helper i32: truncated
  i32(...site: Site): number {
    const { buffer, position: at } = this;
    if (at + 4 > this.end) throw this.truncated(4, ...site);
    this.position = at + 4;
    return buffer[at]! | (buffer[at + 1]! << 8) | (buffer[at + 2]! << 16) | (buffer[at + 3]! << 24);
  }

  // @helper u64: load
  u64(...site: Site): bigint {
    return this.load(8, ...site).getBigUint64(0, true);
  }

  // @helper i64: load
  i64(...site: Site): bigint {
    return this.load(8, ...site).getBigInt64(0, true);
  }

  // @helper f32: load
  f32(...site: Site): number {
    return this.load(4, ...site).getFloat32(0, true);
  }

  // @helper f64: load
  f64(...site: Site): number {
    return this.load(8, ...site).getFloat64(0, true);
  }

  // @helper bigEndianFloat: load
  bigEndianFloat(width: 4 | 8, ...site: Site): number {
    const view = this.load(width, ...site);
    return width === 4 ? view.getFloat32(0) : view.getFloat64(0);
  }

  // @helper load: need, i32, SCRATCH
  private load(width: 4 | 8, ...site: Site): DataView {
    this.need(width, ...site);
    SCRATCH.setInt32(0, this.i32(), true);
    if (width === 8) SCRATCH.setInt32(4, this.i32(), true);
    return SCRATCH;
  }

  // @helper uint: need
  /** An integer of 1 to 4 bytes, in either order. */
  uint(width: number, order: "le" | "be", ...site: Site): number {
    this.need(width, ...site);
    let value = 0;
    for (let i = 0; i < width; i++) {
      value |= this.buffer[this.position++]! << (8 * (order === "be" ? width - 1 - i : i));
    }
    return value >>> 0;
  }

  // @helper int: uint
  int(width: number, order: "le" | "be", ...site: Site): number {
    const unused = 32 - 8 * width;
    return (this.uint(width, order, ...site) << unused) >> unused;
  }

  // @helper bigUint: need
  /** An integer of any width, in either order. */
  bigUint(width: number, order: "le" | "be", ...site: Site): bigint {
    this.need(width, ...site);
    let value = 0n;
    for (let i = 0; i < width; i++) {
      const byte = this.buffer[this.position + (order === "be" ? i : width - 1 - i)]!;
      value = (value << 8n) | BigInt(byte);
    }
    this.position += width;
    return value;
  }

  // @helper bigInt: bigUint
  bigInt(width: number, order: "le" | "be", ...site: Site): bigint {
    return BigInt.asIntN(8 * width, this.bigUint(width, order, ...site));
  }

  // @helper varint: varintLength
  /** A varint of up to 64 bits. It is rounded above 2^53, which is too large for any caller. */
  varint(...site: Site): number {
    const { buffer, position: at } = this;
    if (at < this.end && buffer[at]! < 0x80) return buffer[this.position++]!;
    this.position += this.varintLength(64, ...site);
    let value = 0;
    for (let i = this.position - 1; i >= at; i--) value = value * 0x80 + (buffer[i]! & 0x7f);
    return value;
  }

  // @helper zigzag: varint
  zigzag(...site: Site): number {
    const value = this.varint(...site);
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  // @helper bigVarint: varintLength
  bigVarint(bits: 64 | 128, ...site: Site): bigint {
    const { buffer, position: at } = this;
    this.position += this.varintLength(bits, ...site);
    let value = 0n;
    for (let i = this.position - 1; i >= at; i--) value = (value << 7n) | BigInt(buffer[i]! & 0x7f);
    return value;
  }

  // @helper bigZigzag: bigVarint
  bigZigzag(bits: 64 | 128, ...site: Site): bigint {
    const value = this.bigVarint(bits, ...site);
    return (value >> 1n) ^ -(value & 1n);
  }

  // @helper varintLength: error, need
  /** Checks the varint at the position, and counts its bytes. */
  private varintLength(bits: number, ...site: Site): number {
    for (let length = 1, left = bits; ; length++, left -= 7) {
      this.need(length, ...site);
      const byte = this.buffer[this.position + length - 1]!;
      if (left < 8 && byte >> left !== 0) {
        throw this.error("OutOfRange", "the varint is too long for its type", ...site);
      }
      if (this.strict && length > 1 && byte === 0) {
        throw this.error("NonCanonical", "strict decoding refuses a padded varint", ...site);
      }
      if (byte < 0x80) return length;
    }
  }

  // @helper bool: error, u8
  bool(...site: Site): boolean {
    const byte = this.u8(...site);
    if (byte <= 1) return byte === 1;
    this.position--;
    throw this.error("BadBool", `expected 0 or 1 for a bool or an option, found ${byte}`, ...site);
  }

  // @helper scaled: Scale, error, isExact, fromSteps
  scaled(scale: Scale, ...site: Site): number {
    const start = this.position;
    const steps = scale.read(this, ...site);
    const value = fromSteps(steps, scale);
    if (this.strict && !this.isExact(start, steps, value, scale)) {
      const what = "a number of steps that the float cannot hold exactly";
      this.position = start;
      throw this.error("NonCanonical", `strict decoding refuses ${what}`, ...site);
    }
    return value;
  }

  // @helper isExact: Scale, growing, finish, sameBytes, toSteps, fits
  /** Whether `value` is written as the bytes from `start`. Steps past 2^53 differ only there. */
  private isExact(start: number, steps: number, value: number, scale: Scale): boolean {
    // In these cases what an encoder wrote may not come back from its decoded value.
    if (scale.wrap || scale.clamp || scale.offset !== 0) return true;
    if (!scale.single && Math.abs(steps) < 2 ** 52) return true;
    const again = toSteps(value, scale);
    if (Math.abs(steps) < 2 ** 53) return again === steps;
    if (!fits(again, scale)) return false;
    const writer = Writer.growing(this.root, {});
    scale.write(writer, again);
    return sameBytes(writer.finish(), this.buffer.subarray(start, this.position));
  }

  // @helper bytes: need
  /** A copy of the next `length` bytes. */
  bytes(length: number, ...site: Site): Uint8Array {
    this.need(length, ...site);
    return new Uint8Array(this.buffer.subarray(this.position, (this.position += length)));
  }

  // @helper text: error, bytes, DECODER
  text(length: number, ...site: Site): string {
    // A copy, because browsers decode neither a shared buffer nor a resizable one.
    const copy = this.bytes(length, ...site);
    try {
      return DECODER.decode(copy);
    } catch {
      this.position -= length;
      throw this.error("BadUtf8", "invalid UTF-8", ...site);
    }
  }

  // @helper findNul: error, remaining
  findNul(max: number, ...site: Site): number {
    const window = Math.min(this.remaining(), max + 1);
    const length = this.buffer.subarray(this.position, this.position + window).indexOf(0);
    if (length >= 0) return length;
    if (window > max) {
      throw this.error("BadLength", `the length is over the max of ${max}`, ...site);
    }
    const kind = this.windows === 0 ? "Truncated" : "BadLength";
    throw this.error(kind, "the input ends before the terminating zero", ...site);
  }

  // @helper magic: error, remaining, need
  magic(expected: Uint8Array, ...site: Site): void {
    const seen = Math.min(expected.length, this.remaining());
    for (let i = 0; i < seen; i++) {
      if (this.buffer[this.position + i] !== expected[i]) {
        throw this.error("BadMagic", `expected the magic bytes ${expected.join(", ")}`, ...site);
      }
    }
    this.need(expected.length, ...site);
    this.position += expected.length;
  }

  // @helper badWord: error
  /** The error for a word that has a bit outside `claimed`, or lacks one of `always`. */
  badWord<T extends number | bigint>(word: T, claimed: T, always: T, ...site: Site): FlagpackError {
    const lowest = (set: bigint): string => `bit ${(set & -set).toString(2).length - 1} of the flags`;
    // A number with bit 31 set may have come out of `|` as negative.
    const bits = word < 0 ? BigInt.asUintN(32, BigInt(word)) : BigInt(word);
    const unclaimed = bits & ~BigInt(claimed);
    if (unclaimed !== 0n) {
      const reason = `${lowest(unclaimed)} is set, but no field claims it`;
      return this.error("UnclaimedBit", reason, ...site);
    }
    const reason = `${lowest(BigInt(always) & ~bits)} is clear, but must always be set`;
    return this.error("MissingBit", reason, ...site);
  }
}

// @helper DECODER
const DECODER = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
