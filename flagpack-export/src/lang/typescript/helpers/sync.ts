/** The options of both ends of a connection. */
export interface SyncOptions extends Options {
  /** How many states to keep: up to 255, and no fewer in the receiver. The default is 64. */
  history?: number;
  /** The number of a sender's first packet. The default is 0. */
  firstSequence?: number;
}

/** A packet to send, and the number that will acknowledge it. */
export interface Sent {
  sequence: number;
  packet: Encoded;
}

/** What became of a packet. Acknowledge it only if it was accepted. */
export type Received<T> =
  | { kind: "Accepted"; sequence: number; state: T }
  /** It was accepted before. A copy that comes 128 or more packets late counts as stale. */
  | { kind: "Duplicate" }
  /** A newer packet has been accepted. */
  | { kind: "Stale" }
  /** It is a delta against a state that the receiver does not hold. */
  | { kind: "UnknownBaseline" }
  /** It does not decode. The offset counts from the start of the packet. */
  | { kind: "Invalid"; error: FlagpackError };

export type { Receiver, Sender };

/** What syncing needs to know about a type. */
interface StateCodec<T> {
  readonly root: string;
  /** The memory that a state takes besides what decoding charges for. */
  readonly footprint: number;
  initial(): T;
  clone(value: T): T;
  admit(checker: Cursor, value: T, depth: number): void;
  write(writer: Writer, value: T, depth: number): void;
  read(reader: Reader, depth: number): T;
  writeDelta(writer: Writer, base: T, value: T, depth: number): void;
  readDelta(reader: Reader, base: T, depth: number): T;
}

/** A packet starts with its sequence number, and how many packets earlier its baseline was sent. */
const HEADER_LENGTH = 5;

/** Starts the body of a packet that holds a full form, and not a delta. */
const FULL_MARKER = Uint8Array.of(0xff, 0x46, 0x55, 0x4c, 0x4c, 0xfe, 0x00, 0xfd);

function hasFullMarker(packet: Uint8Array): boolean {
  return FULL_MARKER.every((byte, i) => packet[HEADER_LENGTH + i] === byte);
}

/** The states that may yet serve as a baseline, oldest first. */
class Baselines<T> {
  declare readonly entries: { sequence: number; state: T; bytes: number }[];
  declare private readonly span: number;

  // @needs isU8
  constructor(span = 64) {
    if (!isU8(span)) throw new RangeError("`history` must be a whole number from 0 to 255");
    this.entries = [];
    this.span = span;
  }

  get(sequence: number): T | undefined {
    return this.entries.find((entry) => entry.sequence === sequence)?.state;
  }

  /** Adds the newest state, and forgets those too old for any later packet to name. */
  add(sequence: number, state: T, bytes: number): void {
    const { entries } = this;
    while (entries[0] && (sequence - entries[0].sequence) >>> 0 >= this.span) entries.shift();
    entries.push({ sequence, state, bytes });
  }

  /** Forgets the oldest states until the others take at most `maxBytes`, or only one is left. */
  shrinkTo(maxBytes: number): void {
    let total = this.entries.reduce((sum, entry) => sum + entry.bytes, 0);
    while (total > maxBytes && this.entries.length > 1) total -= this.entries.shift()!.bytes;
  }

  /** Forgets the states before `sequence`, and says whether that one is held. */
  forgetBefore(sequence: number): boolean {
    const index = this.entries.findIndex((entry) => entry.sequence === sequence);
    if (index > 0) this.entries.splice(0, index);
    return index >= 0;
  }
}

/**
 * Turns a series of states into packets that survive loss, reordering and duplication. Each is a
 * delta against the newest state that has been acknowledged. Use one for each connection.
 */
class Sender<T> {
  declare private readonly codec: StateCodec<T>;
  declare private readonly options: Options;
  declare private readonly baselines: Baselines<T>;
  declare private next: number;
  declare private acknowledged: number | null;

  // @needs isU32
  constructor(codec: StateCodec<T>, options: SyncOptions) {
    this.codec = codec;
    this.options = { ...options };
    this.baselines = new Baselines(options.history);
    this.next = options.firstSequence ?? 0;
    this.acknowledged = null;
    if (!isU32(this.next)) throw new RangeError("`firstSequence` must fit in a u32");
  }

  /** Notes that a packet was accepted. A number that is old, or was never sent, is ignored. */
  acknowledge(sequence: number): void {
    if (this.baselines.forgetBefore(sequence)) this.acknowledged = sequence;
  }

  // @needs NO_BYTES
  /** The next packet, which carries `state`. A `FlagpackError` leaves the sender as it was. */
  send(state: T): Sent {
    const checker = new Cursor(this.codec.root, NO_BYTES, 0, this.options);
    this.codec.admit(checker, state, checker.maxDepth + 100);
    const sent = this.againstAcknowledged(state) ?? this.standalone(state);
    this.baselines.add(sent.sequence, this.codec.clone(state), 0);
    this.next = (sent.sequence + 1) >>> 0;
    return sent;
  }

  private againstAcknowledged(state: T): Sent | null {
    if (this.acknowledged === null) return null;
    const base = this.baselines.get(this.acknowledged);
    if (base === undefined) {
      this.acknowledged = null;
      return null;
    }
    const sent = this.attempt(this.next, this.next - this.acknowledged, base, state);
    // A receiver that lost the baseline would take a delta with the marker for a full form.
    return sent instanceof FlagpackError || hasFullMarker(sent.packet) ? null : sent;
  }

  // @needs reasonOf
  /** The delta against the default or, if there can be none, the full form. */
  private standalone(state: T): Sent {
    const delta = this.attempt(this.next, 0, this.codec.initial(), state);
    if (!(delta instanceof FlagpackError)) return delta;
    // The number that is skipped here is the baseline that no receiver holds.
    const full = this.attempt((this.next + 1) >>> 0, 1, null, state);
    if (!(full instanceof FlagpackError)) return full;
    // A fault that both forms have gets its offset in the usual packet, the delta.
    throw full.path === delta.path && reasonOf(full) === reasonOf(delta) ? delta : full;
  }

  // @needs growing, put32, put8, putBytes, finish
  /** A packet with a delta against `base`, or with the full form if that is null. */
  private attempt(sequence: number, age: number, base: T | null, state: T): Sent | FlagpackError {
    const writer = Writer.growing(this.codec.root, this.options);
    writer.put32(sequence);
    writer.put8(age);
    try {
      if (base === null) {
        writer.putBytes(FULL_MARKER);
        this.codec.write(writer, state, writer.maxDepth);
      } else {
        this.codec.writeDelta(writer, base, state, writer.maxDepth);
      }
    } catch (error) {
      if (error instanceof FlagpackError) return error;
      throw error;
    }
    return { sequence, packet: writer.finish() };
  }
}

/**
 * Turns a sender's packets back into states, each newer than the last. Its baselines take at most
 * `maxAlloc` together, or 1 MiB if that is more. The states that it returns are yours to change.
 */
class Receiver<T> {
  declare private readonly codec: StateCodec<T>;
  declare private readonly options: Options;
  declare private readonly baselines: Baselines<T>;
  /** Bit `n` is set if the packet `n` before the newest was accepted. */
  declare private accepted: bigint;

  constructor(codec: StateCodec<T>, options: SyncOptions) {
    this.codec = codec;
    this.options = { ...options };
    this.baselines = new Baselines(options.history);
    this.accepted = 0n;
  }

  /** The newest state and its sequence number, once a packet has been accepted. */
  latest(): { sequence: number; state: T } | null {
    const newest = this.baselines.entries[this.baselines.entries.length - 1];
    return newest ? { sequence: newest.sequence, state: this.codec.clone(newest.state) } : null;
  }

  /** Applies `packet`. One that is not accepted changes nothing. */
  receive(packet: Uint8Array): Received<T> {
    try {
      return this.apply(packet);
    } catch (error) {
      if (error instanceof FlagpackError) return { kind: "Invalid", error };
      throw error;
    }
  }

  // @needs need, u32, u8, whole
  private apply(packet: Uint8Array): Received<T> {
    const header = new Reader("header", packet, 0, this.options);
    header.need(HEADER_LENGTH);
    const sequence = header.u32();
    const age = header.u8();
    const newest = this.baselines.entries[this.baselines.entries.length - 1];
    const lead = newest ? (sequence - newest.sequence) | 0 : 1;
    if (lead <= 0) return { kind: (this.accepted >> BigInt(-lead)) & 1n ? "Duplicate" : "Stale" };

    const baseline = (sequence - age) >>> 0;
    const base = age === 0 ? this.codec.initial() : this.baselines.get(baseline);
    const isFull = base === undefined;
    if (isFull && !(age === 1 && hasFullMarker(packet))) return { kind: "UnknownBaseline" };
    const reader = new Reader(this.codec.root, packet, 0, this.options);
    reader.position = HEADER_LENGTH + (isFull ? FULL_MARKER.length : 0);
    const state = reader.whole(
      isFull
        ? this.codec.read(reader, reader.maxDepth)
        : this.codec.readDelta(reader, base, reader.maxDepth),
    );

    this.accepted = BigInt.asUintN(128, this.accepted << BigInt(Math.min(lead, 128))) | 1n;
    this.baselines.forgetBefore(baseline);
    this.baselines.add(sequence, state, reader.charged + this.codec.footprint);
    this.baselines.shrinkTo(Math.max(reader.maxAlloc, 1 << 20));
    return { kind: "Accepted", sequence, state: this.codec.clone(state) };
  }
}
