class Writer extends Cursor {
  /** Whether the buffer is the writer's own, and may be replaced by a larger one. */
  declare grows: boolean;
  /** Whether a field with `len = rest` has been written. */
  declare ended: boolean;

  constructor(root: string, output: Uint8Array, offset: number, options: Options) {
    super(root, output, offset, options);
    this.grows = false;
    this.ended = false;
  }

  // @helper growing: spareBuffer
  /** A writer with a buffer of its own. */
  static growing(root: string, options: Options): Writer {
    const writer = new Writer(root, spareBuffer ?? new Uint8Array(64), 0, options);
    writer.grows = true;
    spareBuffer = null;
    return writer;
  }

  // @helper finish: spareBuffer
  /** A copy of what a growing writer wrote. The writer must not be used again. */
  finish(): Encoded {
    if (this.buffer.length <= 1 << 16) spareBuffer = this.buffer;
    return this.buffer.slice(0, this.position);
  }

  // @helper makeRoom: error, byteCount
  /** For when `length` more bytes would pass the end. */
  private makeRoom(length: number, ...site: Site): void {
    if (this.ended) {
      const reason = "nothing may be written after a field with `len = rest`";
      throw this.error("BadLength", reason, ...site);
    }
    if (!this.grows) {
      const reason = `needs ${byteCount(length)} of output, ${this.end - this.position} left`;
      throw this.error("BufferFull", reason, ...site);
    }
    const larger = new Uint8Array(2 * (this.position + length));
    larger.set(this.buffer);
    this.buffer = larger;
    this.end = larger.length;
  }

  // @helper reserve: makeRoom
  /** Moves past `length` bytes, and returns where they start. It may replace the buffer. */
  private reserve(length: number, ...site: Site): number {
    const at = this.position;
    if (at + length > this.end) this.makeRoom(length, ...site);
    this.position = at + length;
    return at;
  }

  // @helper endOutput
  /** Makes any further write fail. */
  endOutput(): void {
    this.ended = true;
    this.end = this.position;
  }

  // @helper lost: error
  lost(...site: Site): FlagpackError {
    return this.error("Lost", "it fails `present_if`, yet is not the default", ...site);
  }

  // @helper put8: makeRoom
  put8(value: number, ...site: Site): void {
    if (this.position >= this.end) this.makeRoom(1, ...site);
    this.buffer[this.position++] = value;
  }

  // @helper put16: makeRoom
  put16(value: number, ...site: Site): void {
    const at = this.position;
    if (at + 2 > this.end) this.makeRoom(2, ...site);
    const { buffer } = this;
    buffer[at] = value;
    buffer[at + 1] = value >> 8;
    this.position = at + 2;
  }

  // @helper put32: makeRoom
  put32(value: number, ...site: Site): void {
    const at = this.position;
    if (at + 4 > this.end) this.makeRoom(4, ...site);
    const { buffer } = this;
    buffer[at] = value;
    buffer[at + 1] = value >> 8;
    buffer[at + 2] = value >> 16;
    buffer[at + 3] = value >> 24;
    this.position = at + 4;
  }

  // @helper put64: store, SCRATCH
  put64(value: bigint, ...site: Site): void {
    SCRATCH.setBigInt64(0, value, true);
    this.store(8, ...site);
  }

  // @helper putF32: store, SCRATCH
  putF32(value: number, ...site: Site): void {
    SCRATCH.setFloat32(0, value, true);
    this.store(4, ...site);
  }

  // @helper putF64: store, SCRATCH
  putF64(value: number, ...site: Site): void {
    SCRATCH.setFloat64(0, value, true);
    this.store(8, ...site);
  }

  // @helper putBigEndianFloat: store, SCRATCH
  putBigEndianFloat(value: number, width: 4 | 8, ...site: Site): void {
    if (width === 4) SCRATCH.setFloat32(0, value);
    else SCRATCH.setFloat64(0, value);
    this.store(width, ...site);
  }

  // @helper store: reserve, SCRATCH
  private store(width: 4 | 8, ...site: Site): void {
    const at = this.reserve(width, ...site);
    for (let i = 0; i < width; i++) this.buffer[at + i] = SCRATCH.getUint8(i);
  }

  // @helper putInt: reserve
  /** An integer of 1 to 4 bytes, in either order. */
  putInt(value: number, width: number, order: "le" | "be", ...site: Site): void {
    const at = this.reserve(width, ...site);
    for (let i = 0; i < width; i++) {
      this.buffer[at + (order === "be" ? width - 1 - i : i)] = value >> (8 * i);
    }
  }

  // @helper putBigInt: reserve
  /** An integer of any width, in either order. */
  putBigInt(value: bigint, width: number, order: "le" | "be", ...site: Site): void {
    const at = this.reserve(width, ...site);
    for (let i = 0; i < width; i++, value >>= 8n) {
      this.buffer[at + (order === "be" ? width - 1 - i : i)] = Number(value & 0xffn);
    }
  }

  // @helper putVarint: reserve, varintWidth
  /** A number below 2^32. */
  putVarint(value: number, ...site: Site): void {
    let at = this.reserve(varintWidth(value), ...site);
    for (; value >= 0x80; value >>>= 7) this.buffer[at++] = value | 0x80;
    this.buffer[at] = value;
  }

  // @helper putZigzag: putVarint
  /** A number that fits in an `i32`. */
  putZigzag(value: number, ...site: Site): void {
    this.putVarint(((value << 1) ^ (value >> 31)) >>> 0, ...site);
  }

  // @helper putBigVarint: reserve
  putBigVarint(value: bigint, ...site: Site): void {
    let width = 1;
    for (let rest = value; rest >= 0x80n; rest >>= 7n) width++;
    let at = this.reserve(width, ...site);
    for (; value >= 0x80n; value >>= 7n) this.buffer[at++] = Number(value & 0x7fn) | 0x80;
    this.buffer[at] = Number(value);
  }

  // @helper putBigZigzag: putBigVarint
  putBigZigzag(value: bigint, ...site: Site): void {
    this.putBigVarint(value < 0n ? ~(value << 1n) : value << 1n, ...site);
  }

  // @helper putBool: put8
  putBool(value: boolean, ...site: Site): void {
    this.put8(value ? 1 : 0, ...site);
  }

  // @helper putScaled: Scale, unscalable, toSteps, fits
  putScaled(value: number, scale: Scale, ...site: Site): void {
    const steps = toSteps(value, scale);
    if (!fits(steps, scale)) throw this.unscalable(steps, scale, ...site);
    scale.write(this, steps, ...site);
  }

  // @helper unscalable: Scale, error
  private unscalable(steps: number, scale: Scale, ...site: Site): FlagpackError {
    const reason = Number.isNaN(steps)
      ? "NaN and infinity cannot be scaled"
      : `the scaled value does not fit in ${scale.signed ? "i" : "u"}${Math.log2(scale.turn)}`;
    return this.error("OutOfRange", reason, ...site);
  }

  // @helper putBytes: reserve
  putBytes(bytes: Uint8Array, ...site: Site): void {
    const at = this.reserve(bytes.length, ...site);
    this.buffer.set(bytes, at);
  }

  // @helper putLength: error, reserve
  putLength(length: number, width: number, order: "le" | "be", ...site: Site): void {
    if (length >= 2 ** (8 * width)) {
      const reason = `length ${length} is too long for a u${8 * width} prefix`;
      throw this.error("BadLength", reason, ...site);
    }
    const at = this.reserve(width, ...site);
    for (let i = 0; i < width; i++, length >>>= 8) {
      this.buffer[at + (order === "be" ? width - 1 - i : i)] = length;
    }
  }

  // @helper beginFrame: reserve
  /** Leaves room for a length prefix, and returns the position after it. */
  beginFrame(width: number, ...site: Site): number {
    return this.reserve(width, ...site) + width;
  }

  // @helper endFrame: reopen, putLength
  /** Puts the length of the bytes from `start` before them. */
  endFrame(start: number, width: number, order: "le" | "be", ...site: Site): void {
    const length = this.reopen(start);
    this.position = start - width;
    this.putLength(length, width, order, ...site);
    this.position += length;
  }

  // @helper endVarintFrame: reopen, reserve, putVarint, varintWidth
  /** Puts the length of the bytes from `start` before them, where one byte was left for it. */
  endVarintFrame(start: number, ...site: Site): void {
    const length = this.reopen(start);
    const extra = varintWidth(length) - 1;
    if (extra > 0) {
      this.reserve(extra, ...site);
      this.buffer.copyWithin(start + extra, start, start + length);
    }
    this.position = start - 1;
    this.putVarint(length);
    this.position += length;
  }

  // @helper fillPrefix: reopen, putLength
  /** Puts a number that fits in the `width` bytes before `start`. */
  fillPrefix(start: number, number: number, width: number, order: "le" | "be"): void {
    const length = this.reopen(start);
    this.position = start - width;
    this.putLength(number, width, order);
    this.position += length;
  }

  // @helper widenPrefix: reopen, reserve
  /** Moves the bytes from `start` on up by `extra`. */
  widenPrefix(start: number, extra: number, ...site: Site): void {
    const length = this.reopen(start);
    this.reserve(extra, ...site);
    this.buffer.copyWithin(start + extra, start, start + length);
  }

  // @helper reopen
  /** Allows writing after the frame that began at `start`, and returns its length. */
  private reopen(start: number): number {
    this.ended = false;
    this.end = this.buffer.length;
    return this.position - start;
  }
}

// @helper spareBuffer
/** The buffer of the last growing writer, for the next one. */
let spareBuffer: Uint8Array | null = null;

// @helper varintWidth
function varintWidth(value: number): number {
  return value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7);
}

// @helper ENCODER
const ENCODER = new TextEncoder();

// @helper utf8: ENCODER
function utf8(text: string): Uint8Array {
  return ENCODER.encode(text);
}
