/** `maxAlloc` limits all the values that it shows together, and again the older ones it keeps. */
export interface ReplicaOptions extends Options {
  /** A packet that would leave more entities than this is invalid. The default is 65,536. */
  maxEntities?: number;
}

/** What became of a packet. One that is not accepted changes nothing. */
export type Applied<K> =
  | { kind: "Accepted"; events: { kind: "Added" | "Changed" | "Removed"; key: K }[] }
  | { kind: "Duplicate" | "Stale" | "UnknownBaseline" }
  | { kind: "Invalid"; error: FlagpackError };

export type { Replica };

/** What a replica needs to know about its types. A packet has a code for each key. */
interface EntityCodec<K, T> {
  readonly root: string;
  readonly footprint: number;
  readonly lowest: bigint;
  readonly highest: bigint;
  key(code: bigint): K;
  read(reader: Reader, depth: number): T;
  readDelta(reader: Reader, base: T, depth: number): T;
  changed(base: T, value: T): boolean;
}

/** A value, the packet that it came in, the packet of its baseline, and its memory. */
interface Revision<T> {
  value: T;
  sequence: number;
  baseline: number;
  bytes: number;
}

/** The entities that a replicator sends. Do not change its values: later packets build on them. */
class Replica<K, T> {
  declare private readonly codec: EntityCodec<K, T>;
  declare private readonly options: ReplicaOptions;
  /** The values of each entity, oldest first. The last is the one that is shown. */
  declare private readonly entities: Map<K, Revision<T>[]>;
  /** The digest of each of the last 33 packets that was accepted, from the newest back. */
  declare private digests: (number | null)[];
  declare private newest: number;
  declare private shownBytes: number;
  declare private keptBytes: number;

  constructor(options: ReplicaOptions, codec: EntityCodec<K, T>) {
    this.codec = codec;
    this.options = { ...options };
    this.entities = new Map();
    this.digests = [];
    this.newest = this.shownBytes = this.keptBytes = 0;
  }

  get size(): number {
    return this.entities.size;
  }

  get(key: K): T | undefined {
    return this.shown(key)?.value;
  }

  *[Symbol.iterator](): Generator<[K, T]> {
    for (const [key, versions] of this.entities) yield [key, versions[versions.length - 1]!.value];
  }

  /** The 12 bytes to send back, which Rust decodes as an `Ack`. */
  ack(): Encoded {
    let earlier = 0;
    let check = 0;
    this.digests.forEach((digest, age) => {
      if (digest !== null && age > 0) earlier |= 1 << (age - 1);
      check += digest ?? 0;
    });
    const words = [this.newest % 2 ** 24, earlier, check];
    return Uint8Array.from({ length: 12 }, (_, i) => words[i >> 2]! >>> (8 * (i & 3)));
  }

  receive(packet: Uint8Array): Applied<K> {
    try {
      return this.apply(packet);
    } catch (error) {
      if (error instanceof FlagpackError) return { kind: "Invalid", error };
      throw error;
    }
  }

  private shown(key: K): Revision<T> | undefined {
    const versions = this.entities.get(key);
    return versions?.[versions.length - 1];
  }

  // @needs need, u32, whole
  private apply(packet: Uint8Array): Applied<K> {
    const header = new Reader("header", packet, 0, this.options);
    header.need(4);
    const word = header.u32();
    const isFirst = this.digests.length === 0;
    const lead = isFirst ? 1 : ((word - this.newest) << 8) >> 8;
    if (lead <= 0) return { kind: typeof this.digests[-lead] === "number" ? "Duplicate" : "Stale" };
    const sequence = isFirst ? 2 ** 32 + (word & 0xffffff) : this.newest + lead;

    const reader = new Reader(this.codec.root, packet, 0, this.options);
    reader.position = 4;
    const updates = this.readEntries(reader, sequence, word >>> 24);
    if (!updates) return { kind: "UnknownBaseline" };
    this.checkLimits(reader.whole(updates), reader.maxAlloc);

    const digest = packet.reduce((hash, byte) => Math.imul(hash ^ byte, 0x1000193), 0x811c9dc5);
    const missed = Array.from({ length: Math.min(lead - 1, 33) }, () => null);
    this.digests = [digest, ...missed, ...this.digests].slice(0, 33);
    this.newest = sequence;
    const events = updates.flatMap(([key, version]) => {
      const kind = this.update(key, version);
      return kind ? [{ kind, key }] : [];
    });
    if (this.keptBytes > reader.maxAlloc) {
      for (const versions of this.entities.values()) versions.splice(0, versions.length - 1);
      this.keptBytes = 0;
    }
    return { kind: "Accepted", events };
  }

  // @needs varint, bigVarint, need, u8, error, within, charge
  /** Each key with its new value, or none for a removal. It is null if a baseline is not held. */
  private readEntries(reader: Reader, sequence: number, usualAge: number): [K, Revision<T>?][] | null {
    const { codec } = this;
    const updates: [K, Revision<T>?][] = [];
    const count = reader.varint();
    reader.need(count);
    for (let i = 0, code = -1n; i < count; i++) {
      const start = reader.position;
      const head = reader.u8("[]", i, start);
      if (head === 255) throw reader.error("BadTag", "unknown tag 255", "[]", i, start);
      code += BigInt(1 + (head % 85));
      if (head % 85 === 84) code += reader.bigVarint(64, "[]", i, start);
      if (code < codec.lowest || code > codec.highest) {
        throw reader.error("OutOfRange", "the key is not a value of its type", "[]", i, start);
      }
      const key = codec.key(code);
      const age = head < 170 ? usualAge : reader.varint("[]", i, start);
      if (head >= 170 && age === 0) {
        updates.push([key]);
        continue;
      }
      const { charged, maxDepth } = reader;
      reader.charge(codec.footprint, "[]", i, start);
      let base: Revision<T> | undefined;
      if (head < 85 || head >= 170) {
        for (const it of this.entities.get(key) ?? []) if (it.sequence <= sequence - age) base = it;
        if (!base || age === 0) return null;
      }
      try {
        const value = base ? codec.readDelta(reader, base.value, maxDepth) : codec.read(reader, maxDepth);
        const bytes = reader.charged - charged;
        updates.push([key, { value, sequence, baseline: base?.sequence ?? 0, bytes }]);
      } catch (error) {
        throw reader.within(error, "[]", i);
      }
    }
    return updates;
  }

  private checkLimits(updates: [K, Revision<T>?][], maxAlloc: number): void {
    let count = this.size;
    let bytes = this.shownBytes;
    for (const [key, version] of updates) {
      count += Number(version !== undefined) - Number(this.entities.has(key));
      bytes += (version?.bytes ?? 0) - (this.shown(key)?.bytes ?? 0);
    }
    const limit = count > (this.options.maxEntities ?? 65536) ? "maxEntities" : "maxAlloc";
    if (limit === "maxEntities" || bytes > maxAlloc) {
      throw new FlagpackError("AllocLimit", "entries", 4, `they would pass \`${limit}\``);
    }
  }

  private update(key: K, version?: Revision<T>): "Added" | "Changed" | "Removed" | null {
    const versions = this.entities.get(key) ?? [];
    const old = this.shown(key);
    this.shownBytes += (version?.bytes ?? 0) - (old?.bytes ?? 0);
    this.keptBytes += old?.bytes ?? 0;
    // A replicator never goes back to an older baseline.
    const baseline = version?.baseline ?? Infinity;
    while (versions[0] && (versions.length > 128 || versions[0].sequence < baseline)) {
      this.keptBytes -= versions.shift()!.bytes;
    }
    if (!version) return this.entities.delete(key) ? "Removed" : null;
    versions.push(version);
    this.entities.set(key, versions);
    if (!old) return "Added";
    return this.codec.changed(old.value, version.value) ? "Changed" : null;
  }
}
