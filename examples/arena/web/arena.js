export function newCreature() {
    return { team: 0, at: [0, 0], heading: 0 };
}
export function newReport() {
    return { ack: { bytes: filled(12, () => 0) }, budget: 0 };
}
export const CREATURE_MAX_LEN = 7;
export const CREATURE_FINGERPRINT = 0xc3882bcbf1688c45n;
export function encodeCreature(value, options = {}) {
    const writer = Writer.growing("Creature", options);
    admitCreature(writer, value, writer.maxDepth + 100);
    writeCreature(writer, value, writer.maxDepth);
    return writer.finish();
}
export function encodeCreatureInto(value, bytes, offset, options = {}) {
    const writer = new Writer("Creature", bytes, offset, options);
    admitCreature(writer, value, writer.maxDepth + 100);
    writeCreature(writer, value, writer.maxDepth);
    return writer.position - offset;
}
export function decodeCreature(bytes, options = {}) {
    const reader = new Reader("Creature", bytes, 0, options);
    return reader.whole(readCreature(reader, reader.maxDepth));
}
export function takeCreature(bytes, options = {}) {
    return takeCreatureAt(bytes, 0, options);
}
export function takeCreatureAt(bytes, offset, options = {}) {
    const reader = new Reader("Creature", bytes, offset, options);
    return reader.taken(readCreature(reader, reader.maxDepth));
}
export function encodeCreatureDelta(base, value, options = {}) {
    const writer = Writer.growing("Creature", options);
    admitCreature(writer, base, writer.maxDepth + 100);
    admitCreature(writer, value, writer.maxDepth + 100);
    writeDeltaCreature(writer, base, value, writer.maxDepth);
    return writer.finish();
}
export function encodeCreatureDeltaInto(base, value, bytes, offset, options = {}) {
    const writer = new Writer("Creature", bytes, offset, options);
    admitCreature(writer, base, writer.maxDepth + 100);
    admitCreature(writer, value, writer.maxDepth + 100);
    writeDeltaCreature(writer, base, value, writer.maxDepth);
    return writer.position - offset;
}
export function decodeCreatureDelta(base, bytes, options = {}) {
    const reader = new Reader("Creature", bytes, 0, options);
    admitCreature(reader, base, reader.maxDepth + 100);
    return reader.whole(readDeltaCreature(reader, base, reader.maxDepth));
}
export function takeCreatureDelta(base, bytes, options = {}) {
    return takeCreatureDeltaAt(base, bytes, 0, options);
}
export function takeCreatureDeltaAt(base, bytes, offset, options = {}) {
    const reader = new Reader("Creature", bytes, offset, options);
    admitCreature(reader, base, reader.maxDepth + 100);
    return reader.taken(readDeltaCreature(reader, base, reader.maxDepth));
}
export function creatureChanged(base, value, options = {}) {
    const checker = new Cursor("Creature", NO_BYTES, 0, options);
    admitCreature(checker, base, checker.maxDepth + 100);
    admitCreature(checker, value, checker.maxDepth + 100);
    return needsDeltaCreature(base, value);
}
export function newCreatureReplica(options = {}) {
    return new Replica(options, {
        root: "Creature",
        footprint: 144,
        lowest: 0n,
        highest: 4294967295n,
        key: (code) => Number(code),
        read: readCreature,
        readDelta: readDeltaCreature,
        changed: needsDeltaCreature
    });
}
export const REPORT_MAX_LEN = 14;
export const REPORT_FINGERPRINT = 0xfabe6bde977842a2n;
export function encodeReport(value, options = {}) {
    const writer = Writer.growing("Report", options);
    admitReport(writer, value, writer.maxDepth + 100);
    writeReport(writer, value, writer.maxDepth);
    return writer.finish();
}
export function encodeReportInto(value, bytes, offset, options = {}) {
    const writer = new Writer("Report", bytes, offset, options);
    admitReport(writer, value, writer.maxDepth + 100);
    writeReport(writer, value, writer.maxDepth);
    return writer.position - offset;
}
export function decodeReport(bytes, options = {}) {
    const reader = new Reader("Report", bytes, 0, options);
    return reader.whole(readReport(reader, reader.maxDepth));
}
export function takeReport(bytes, options = {}) {
    return takeReportAt(bytes, 0, options);
}
export function takeReportAt(bytes, offset, options = {}) {
    const reader = new Reader("Report", bytes, offset, options);
    return reader.taken(readReport(reader, reader.maxDepth));
}
const CREATURE_TEAM_BIT = 1;
const CREATURE_AT_BIT = 2;
const CREATURE_HEADING_BIT = 8;
const I16_OVER_64 = {
    step: 0.015625, trunc: false, wrap: false, single: true, turn: 2 ** 16, signed: true,
    offset: 0.0, clamp: false,
    read: (reader, ...site) => reader.i16(...site),
    write: (writer, steps, ...site) => writer.put16(steps, ...site),
};
const U8_OVER_256 = {
    step: 0.00390625, trunc: false, wrap: true, single: true, turn: 2 ** 8, signed: false,
    offset: 0.0, clamp: false,
    read: (reader, ...site) => reader.u8(...site),
    write: (writer, steps, ...site) => writer.put8(steps, ...site),
};
function writeCreature(writer, value, depth) {
    if (depth < 1)
        throw writer.tooDeep();
    let flags = 0;
    if (value.team !== 0)
        flags |= CREATURE_TEAM_BIT;
    if (!sameScaled(value.at[0], 0, I16_OVER_64))
        flags |= CREATURE_AT_BIT;
    if (!sameScaled(value.at[1], 0, I16_OVER_64))
        flags |= CREATURE_AT_BIT << 1;
    if (!sameScaled(value.heading, 0, U8_OVER_256))
        flags |= CREATURE_HEADING_BIT;
    writer.put8(flags);
    if (flags & CREATURE_TEAM_BIT)
        writer.put8(value.team, ".team");
    if (flags & CREATURE_AT_BIT)
        writer.putScaled(value.at[0], I16_OVER_64, ".at[0]");
    if (flags & (CREATURE_AT_BIT << 1))
        writer.putScaled(value.at[1], I16_OVER_64, ".at[1]");
    if (flags & CREATURE_HEADING_BIT)
        writer.putScaled(value.heading, U8_OVER_256, ".heading");
}
function readCreature(reader, depth) {
    if (depth < 1)
        throw reader.tooDeep();
    const flags = reader.u8();
    if ((flags & 0xf) !== flags)
        throw reader.badWord(flags, 0xf, 0, "", reader.position - 1);
    const team = flags & CREATURE_TEAM_BIT ? reader.u8(".team") : 0;
    if (reader.strict && (flags & CREATURE_TEAM_BIT) !== 0 && team === 0) {
        throw reader.wrongBit(".team", reader.position - 1);
    }
    const at0 = flags & CREATURE_AT_BIT ? reader.scaled(I16_OVER_64, ".at[0]") : 0;
    if (reader.strict && (flags & CREATURE_AT_BIT) !== 0 && sameScaled(at0, 0, I16_OVER_64)) {
        throw reader.wrongBit(".at[0]", reader.position - 2);
    }
    const at1 = flags & (CREATURE_AT_BIT << 1) ? reader.scaled(I16_OVER_64, ".at[1]") : 0;
    if (reader.strict && (flags & (CREATURE_AT_BIT << 1)) !== 0 && sameScaled(at1, 0, I16_OVER_64)) {
        throw reader.wrongBit(".at[1]", reader.position - 2);
    }
    const at = [at0, at1];
    const heading = flags & CREATURE_HEADING_BIT ? reader.scaled(U8_OVER_256, ".heading") : 0;
    if (reader.strict && (flags & CREATURE_HEADING_BIT) !== 0 && sameScaled(heading, 0, U8_OVER_256)) {
        throw reader.wrongBit(".heading", reader.position - 1);
    }
    return { team, at, heading };
}
function writeDeltaCreature(writer, base, value, depth) {
    if (depth < 1)
        throw writer.tooDeep();
    let flags = 0;
    if (base.team !== value.team)
        flags |= CREATURE_TEAM_BIT;
    if (!sameScaled(base.at[0], value.at[0], I16_OVER_64))
        flags |= CREATURE_AT_BIT;
    if (!sameScaled(base.at[1], value.at[1], I16_OVER_64))
        flags |= CREATURE_AT_BIT << 1;
    if (!sameScaled(base.heading, value.heading, U8_OVER_256))
        flags |= CREATURE_HEADING_BIT;
    writer.put8(flags);
    if (flags & CREATURE_TEAM_BIT)
        writer.put8(value.team, ".team");
    if (flags & CREATURE_AT_BIT) {
        if (!canScale(value.at[0], I16_OVER_64)) {
            throw writer.error("OutOfRange", "the scaled value is not finite, or does not fit", ".at[0]");
        }
        writer.putZigzag(((smallSteps(value.at[0], I16_OVER_64) - smallSteps(base.at[0], I16_OVER_64)) << 16) >> 16, ".at[0]");
    }
    if (flags & (CREATURE_AT_BIT << 1)) {
        if (!canScale(value.at[1], I16_OVER_64)) {
            throw writer.error("OutOfRange", "the scaled value is not finite, or does not fit", ".at[1]");
        }
        writer.putZigzag(((smallSteps(value.at[1], I16_OVER_64) - smallSteps(base.at[1], I16_OVER_64)) << 16) >> 16, ".at[1]");
    }
    if (flags & CREATURE_HEADING_BIT)
        writer.putScaled(value.heading, U8_OVER_256, ".heading");
}
function readDeltaCreature(reader, base, depth) {
    if (depth < 1)
        throw reader.tooDeep();
    const flags = reader.u8();
    if ((flags & 0xf) !== flags)
        throw reader.badWord(flags, 0xf, 0, "", reader.position - 1);
    const team = flags & CREATURE_TEAM_BIT ? reader.u8(".team") : base.team;
    if (reader.strict && (flags & CREATURE_TEAM_BIT) !== 0 && base.team === team) {
        throw reader.wrongBit(".team", reader.position - 1);
    }
    const at = new Array(2);
    for (let i = 0; i < 2; i++) {
        let item;
        if (flags & (CREATURE_AT_BIT << i)) {
            const start = reader.position;
            const difference = reader.zigzag(".at[]", i);
            if (difference < -32768 || difference > 32767) {
                throw reader.error("OutOfRange", "the difference is wider than the number", ".at[]", i, start);
            }
            const raw = ((smallSteps(base.at[i], I16_OVER_64) + difference) << 16) >> 16;
            item = fromSteps(raw, I16_OVER_64);
            if (reader.strict && (!canScale(item, I16_OVER_64) || smallSteps(item, I16_OVER_64) !== raw)) {
                throw reader.error("NonCanonical", "strict decoding refuses a number of steps that the float cannot hold exactly", ".at[]", i, start);
            }
            if (sameScaled(item, 0, I16_OVER_64))
                item = 0;
            if (reader.strict && sameScaled(base.at[i], item, I16_OVER_64)) {
                throw reader.wrongBit(".at[]", i, start);
            }
        }
        else {
            item = sameScaled(base.at[i], 0, I16_OVER_64) ? 0 : settle(base.at[i], I16_OVER_64);
        }
        at[i] = item;
    }
    let heading;
    if (flags & CREATURE_HEADING_BIT) {
        heading = reader.scaled(U8_OVER_256, ".heading");
        if (sameScaled(heading, 0, U8_OVER_256))
            heading = 0;
        if (reader.strict && sameScaled(base.heading, heading, U8_OVER_256)) {
            throw reader.wrongBit(".heading", reader.position - 1);
        }
    }
    else {
        heading = sameScaled(base.heading, 0, U8_OVER_256) ? 0 : settle(base.heading, U8_OVER_256);
    }
    return { team, at, heading };
}
function needsDeltaCreature(base, value) {
    return !sameCreature(base, value);
}
function admitCreature(checker, value, _depth) {
    if (!isObject(value))
        throw checker.mistyped(value, "an object");
    if (!isU8(value.team))
        throw checker.unfit(value.team, "u8", ".team");
    if (!hasLength(value.at, 2))
        throw checker.unfitArray(value.at, 2, ".at");
    if (!isF32(value.at[0]))
        throw checker.unfit(value.at[0], "f32", ".at[0]");
    if (!isF32(value.at[1]))
        throw checker.unfit(value.at[1], "f32", ".at[1]");
    if (!isF32(value.heading))
        throw checker.unfit(value.heading, "f32", ".heading");
}
function sameCreature(a, b) {
    return a.team === b.team &&
        sameScaled(a.at[0], b.at[0], I16_OVER_64) &&
        sameScaled(a.at[1], b.at[1], I16_OVER_64) &&
        sameScaled(a.heading, b.heading, U8_OVER_256);
}
function writeReport(writer, value, depth) {
    if (depth < 1)
        throw writer.tooDeep();
    for (let i = 0; i < 12; i++) {
        writer.put8(value.ack.bytes[i], ".ack.bytes[]", i);
    }
    writer.put16(value.budget, ".budget");
}
function readReport(reader, depth) {
    if (depth < 1)
        throw reader.tooDeep();
    reader.need(12, ".ack.bytes");
    const bytes = new Array(12);
    for (let i = 0; i < 12; i++) {
        bytes[i] = reader.u8();
    }
    const ack = { bytes };
    const budget = reader.u16(".budget");
    return { ack, budget };
}
function admitReport(checker, value, _depth) {
    if (!isObject(value))
        throw checker.mistyped(value, "an object");
    try {
        admitAck(checker, value.ack);
    }
    catch (error) {
        throw checker.within(error, ".ack");
    }
    if (!isU16(value.budget))
        throw checker.unfit(value.budget, "u16", ".budget");
}
function admitAck(checker, value) {
    if (!isObject(value))
        throw checker.mistyped(value, "an object");
    if (!hasLength(value.bytes, 12))
        throw checker.unfitArray(value.bytes, 12, ".bytes");
    for (let i = 0; i < 12; i++) {
        if (!isU8(value.bytes[i]))
            throw checker.unfit(value.bytes[i], "u8", ".bytes[]", i);
    }
}
export class FlagpackError extends Error {
    constructor(kind, path, offset, reason) {
        super(`${path} at byte ${offset}: ${reason}`);
        this.name = "FlagpackError";
        this.kind = kind;
        this.path = path;
        this.offset = offset;
    }
}
class Cursor {
    constructor(root, buffer, offset, options) {
        if (!isBytes(buffer) || offset >>> 0 !== offset || offset > buffer.length) {
            throw Cursor.misplaced(root, buffer, offset);
        }
        this.root = root;
        this.buffer = buffer;
        this.origin = offset;
        this.position = offset;
        this.end = buffer.length;
        this.maxDepth = (options.maxDepth ?? 100) || 0;
    }
    static misplaced(root, buffer, offset) {
        const reason = isBytes(buffer)
            ? `the offset must be a whole number from 0 to ${buffer.length}, and is ${offset}`
            : "the bytes must be a Uint8Array";
        return new FlagpackError("Invalid", root, 0, reason);
    }
    error(kind, reason, ...site) {
        const { path, start = this.position } = locate(...site);
        return new FlagpackError(kind, this.root + path, start - this.origin, reason);
    }
    within(error, ...site) {
        if (!(error instanceof FlagpackError) || !site[0])
            return error;
        const path = this.root + locate(...site).path + error.path.slice(this.root.length);
        return new FlagpackError(error.kind, path, error.offset, reasonOf(error));
    }
    tooDeep(...site) {
        return this.error("DepthLimit", "nested too deeply; raise the limit with `maxDepth`", ...site);
    }
    unfit(value, type, ...site) {
        const holder = /^[iu](64|128)$/.test(type) ? "bigint" : "number";
        if (typeof value !== holder)
            return this.mistyped(value, `a ${holder}`, ...site);
        return this.error("OutOfRange", `${value} does not fit in ${type}`, ...site);
    }
    unfitArray(value, length, ...site) {
        if (!Array.isArray(value))
            return this.mistyped(value, "an array", ...site);
        return this.error("BadLength", `expected ${length} elements, found ${value.length}`, ...site);
    }
    mistyped(value, expected, ...site) {
        const found = value === null ? value : typeof value;
        return this.error("Invalid", `expected ${expected}, found ${found}`, ...site);
    }
}
function locate(path = "", ...numbers) {
    return { path: path.replace(/\[\]/g, () => `[${numbers.shift()}]`), start: numbers[0] };
}
function reasonOf(error) {
    return error.message.slice(`${error.path} at byte ${error.offset}: `.length);
}
function byteCount(count) {
    return count === 1 ? "1 byte" : `${count} bytes`;
}
const NO_BYTES = new Uint8Array(0);
class Reader extends Cursor {
    constructor(root, input, offset, options) {
        super(root, input, offset, options);
        this.strict = options.strict ?? false;
        this.maxAlloc = options.maxAlloc ?? 64 << 20;
        this.charged = 0;
        this.windows = 0;
    }
    whole(value) {
        if (this.position < this.end)
            throw this.trailing();
        return value;
    }
    taken(value) {
        return { value, length: this.position - this.origin };
    }
    trailing(...site) {
        const reason = `${byteCount(this.remaining())} trailing after the value`;
        return this.error("TrailingBytes", reason, ...site);
    }
    truncated(length, ...site) {
        const reason = `needs ${byteCount(length)}, ${this.remaining()} left`;
        if (this.windows === 0)
            return this.error("Truncated", reason, ...site);
        return this.error("BadLength", `${reason} of the enclosing length`, ...site);
    }
    wrongBit(...site) {
        const reason = "strict decoding refuses a bit unsuited to the value";
        return this.error("NonCanonical", reason, ...site);
    }
    remaining() {
        return this.end - this.position;
    }
    need(length, ...site) {
        if (this.position + length > this.end)
            throw this.truncated(length, ...site);
    }
    charge(bytes, ...site) {
        const left = this.maxAlloc - this.charged;
        if (!(bytes <= left)) {
            const reason = `needs ${byteCount(bytes)} of memory, ${left} left under the limit`;
            throw this.error("AllocLimit", `${reason}; raise it with \`maxAlloc\``, ...site);
        }
        this.charged += bytes;
    }
    u8(...site) {
        if (this.position >= this.end)
            throw this.truncated(1, ...site);
        return this.buffer[this.position++];
    }
    u16(...site) {
        return this.i16(...site) & 0xffff;
    }
    i16(...site) {
        const { buffer, position: at } = this;
        if (at + 2 > this.end)
            throw this.truncated(2, ...site);
        this.position = at + 2;
        return buffer[at] | ((buffer[at + 1] << 24) >> 16);
    }
    u32(...site) {
        return this.i32(...site) >>> 0;
    }
    i32(...site) {
        const { buffer, position: at } = this;
        if (at + 4 > this.end)
            throw this.truncated(4, ...site);
        this.position = at + 4;
        return buffer[at] | (buffer[at + 1] << 8) | (buffer[at + 2] << 16) | (buffer[at + 3] << 24);
    }
    varint(...site) {
        const { buffer, position: at } = this;
        if (at < this.end && buffer[at] < 0x80)
            return buffer[this.position++];
        this.position += this.varintLength(64, ...site);
        let value = 0;
        for (let i = this.position - 1; i >= at; i--)
            value = value * 0x80 + (buffer[i] & 0x7f);
        return value;
    }
    zigzag(...site) {
        const value = this.varint(...site);
        return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
    }
    bigVarint(bits, ...site) {
        const { buffer, position: at } = this;
        this.position += this.varintLength(bits, ...site);
        let value = 0n;
        for (let i = this.position - 1; i >= at; i--)
            value = (value << 7n) | BigInt(buffer[i] & 0x7f);
        return value;
    }
    varintLength(bits, ...site) {
        for (let length = 1, left = bits;; length++, left -= 7) {
            this.need(length, ...site);
            const byte = this.buffer[this.position + length - 1];
            if (left < 8 && byte >> left !== 0) {
                throw this.error("OutOfRange", "the varint is too long for its type", ...site);
            }
            if (this.strict && length > 1 && byte === 0) {
                throw this.error("NonCanonical", "strict decoding refuses a padded varint", ...site);
            }
            if (byte < 0x80)
                return length;
        }
    }
    scaled(scale, ...site) {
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
    isExact(start, steps, value, scale) {
        if (scale.wrap || scale.clamp || scale.offset !== 0)
            return true;
        if (!scale.single && Math.abs(steps) < 2 ** 52)
            return true;
        const again = toSteps(value, scale);
        if (Math.abs(steps) < 2 ** 53)
            return again === steps;
        if (!fits(again, scale))
            return false;
        const writer = Writer.growing(this.root, {});
        scale.write(writer, again);
        return sameBytes(writer.finish(), this.buffer.subarray(start, this.position));
    }
    badWord(word, claimed, always, ...site) {
        const lowest = (set) => `bit ${(set & -set).toString(2).length - 1} of the flags`;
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
class Writer extends Cursor {
    constructor(root, output, offset, options) {
        super(root, output, offset, options);
        this.grows = false;
        this.ended = false;
    }
    static growing(root, options) {
        const writer = new Writer(root, spareBuffer ?? new Uint8Array(64), 0, options);
        writer.grows = true;
        spareBuffer = null;
        return writer;
    }
    finish() {
        if (this.buffer.length <= 1 << 16)
            spareBuffer = this.buffer;
        return this.buffer.slice(0, this.position);
    }
    makeRoom(length, ...site) {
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
    reserve(length, ...site) {
        const at = this.position;
        if (at + length > this.end)
            this.makeRoom(length, ...site);
        this.position = at + length;
        return at;
    }
    put8(value, ...site) {
        if (this.position >= this.end)
            this.makeRoom(1, ...site);
        this.buffer[this.position++] = value;
    }
    put16(value, ...site) {
        const at = this.position;
        if (at + 2 > this.end)
            this.makeRoom(2, ...site);
        const { buffer } = this;
        buffer[at] = value;
        buffer[at + 1] = value >> 8;
        this.position = at + 2;
    }
    putVarint(value, ...site) {
        let at = this.reserve(varintWidth(value), ...site);
        for (; value >= 0x80; value >>>= 7)
            this.buffer[at++] = value | 0x80;
        this.buffer[at] = value;
    }
    putZigzag(value, ...site) {
        this.putVarint(((value << 1) ^ (value >> 31)) >>> 0, ...site);
    }
    putScaled(value, scale, ...site) {
        const steps = toSteps(value, scale);
        if (!fits(steps, scale))
            throw this.unscalable(steps, scale, ...site);
        scale.write(this, steps, ...site);
    }
    unscalable(steps, scale, ...site) {
        const reason = Number.isNaN(steps)
            ? "NaN and infinity cannot be scaled"
            : `the scaled value does not fit in ${scale.signed ? "i" : "u"}${Math.log2(scale.turn)}`;
        return this.error("OutOfRange", reason, ...site);
    }
}
let spareBuffer = null;
function varintWidth(value) {
    return value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7);
}
function isU8(value) {
    return typeof value === "number" && (value & 0xff) === value;
}
function isU16(value) {
    return typeof value === "number" && (value & 0xffff) === value;
}
function isF32(value) {
    if (typeof value !== "number")
        return false;
    return Number.isFinite(Math.fround(value)) || !Number.isFinite(value);
}
function isBytes(value) {
    return value?.[Symbol.toStringTag] === "Uint8Array";
}
function hasLength(value, length) {
    return Array.isArray(value) && value.length === length;
}
function isObject(value) {
    return typeof value === "object" && value !== null;
}
function filled(length, element) {
    const items = new Array(length);
    for (let i = 0; i < length; i++)
        items[i] = element();
    return items;
}
function sameBytes(a, b) {
    if (a.length !== b.length)
        return false;
    for (let i = 0; i < a.length; i++)
        if (a[i] !== b[i])
            return false;
    return true;
}
function toSteps(value, scale) {
    let exact = ((scale.single ? Math.fround(value) : value) - scale.offset) / scale.step;
    if (scale.clamp) {
        const min = scale.signed ? -scale.turn / 2 : 0;
        exact = Math.min(Math.max(exact, min), min + scale.turn - 1);
    }
    if (!Number.isFinite(exact))
        return NaN;
    const steps = scale.trunc ? Math.trunc(exact) : Math.sign(exact) * Math.round(Math.abs(exact));
    if (!scale.wrap)
        return steps;
    const { turn } = scale;
    const rest = steps % turn;
    return rest >= turn / 2 ? rest - turn : rest < -turn / 2 ? rest + turn : rest;
}
function fits(steps, scale) {
    const min = scale.signed || scale.wrap ? -scale.turn / 2 : 0;
    return steps >= min && (scale.clamp || steps < min + scale.turn);
}
function canScale(value, scale) {
    return fits(toSteps(value, scale), scale);
}
function smallSteps(value, scale) {
    const steps = toSteps(value, scale);
    if (!fits(steps, scale))
        return 0;
    return steps < 0 && !scale.signed ? steps + scale.turn : steps + 0;
}
function fromSteps(steps, scale) {
    const value = (steps < 0 && !scale.signed ? steps + scale.turn : steps) * scale.step + scale.offset;
    return scale.single ? Math.fround(value) : value;
}
function settle(value, scale) {
    const steps = toSteps(value, scale);
    return fits(steps, scale) ? fromSteps(steps, scale) : value;
}
function sameScaled(a, b, scale) {
    return Object.is(a, b) || toSteps(a, scale) === toSteps(b, scale);
}
class Replica {
    constructor(options, codec) {
        this.codec = codec;
        this.options = { ...options };
        this.entities = new Map();
        this.digests = [];
        this.newest = this.shownBytes = this.keptBytes = 0;
    }
    get size() {
        return this.entities.size;
    }
    get(key) {
        return this.shown(key)?.value;
    }
    *[Symbol.iterator]() {
        for (const [key, versions] of this.entities)
            yield [key, versions[versions.length - 1].value];
    }
    ack() {
        let earlier = 0;
        let check = 0;
        this.digests.forEach((digest, age) => {
            if (digest !== null && age > 0)
                earlier |= 1 << (age - 1);
            check += digest ?? 0;
        });
        const words = [this.newest % 2 ** 24, earlier, check];
        return Uint8Array.from({ length: 12 }, (_, i) => words[i >> 2] >>> (8 * (i & 3)));
    }
    receive(packet) {
        try {
            return this.apply(packet);
        }
        catch (error) {
            if (error instanceof FlagpackError)
                return { kind: "Invalid", error };
            throw error;
        }
    }
    shown(key) {
        const versions = this.entities.get(key);
        return versions?.[versions.length - 1];
    }
    apply(packet) {
        const header = new Reader("header", packet, 0, this.options);
        header.need(4);
        const word = header.u32();
        const isFirst = this.digests.length === 0;
        const lead = isFirst ? 1 : ((word - this.newest) << 8) >> 8;
        if (lead <= 0)
            return { kind: typeof this.digests[-lead] === "number" ? "Duplicate" : "Stale" };
        const sequence = isFirst ? 2 ** 32 + (word & 0xffffff) : this.newest + lead;
        const reader = new Reader(this.codec.root, packet, 0, this.options);
        reader.position = 4;
        const updates = this.readEntries(reader, sequence, word >>> 24);
        if (!updates)
            return { kind: "UnknownBaseline" };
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
            for (const versions of this.entities.values())
                versions.splice(0, versions.length - 1);
            this.keptBytes = 0;
        }
        return { kind: "Accepted", events };
    }
    readEntries(reader, sequence, usualAge) {
        const { codec } = this;
        const updates = [];
        const count = reader.varint();
        reader.need(count);
        for (let i = 0, code = -1n; i < count; i++) {
            const start = reader.position;
            const head = reader.u8("[]", i, start);
            if (head === 255)
                throw reader.error("BadTag", "unknown tag 255", "[]", i, start);
            code += BigInt(1 + (head % 85));
            if (head % 85 === 84)
                code += reader.bigVarint(64, "[]", i, start);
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
            let base;
            if (head < 85 || head >= 170) {
                for (const it of this.entities.get(key) ?? [])
                    if (it.sequence <= sequence - age)
                        base = it;
                if (!base || age === 0)
                    return null;
            }
            try {
                const value = base ? codec.readDelta(reader, base.value, maxDepth) : codec.read(reader, maxDepth);
                const bytes = reader.charged - charged;
                updates.push([key, { value, sequence, baseline: base?.sequence ?? 0, bytes }]);
            }
            catch (error) {
                throw reader.within(error, "[]", i);
            }
        }
        return updates;
    }
    checkLimits(updates, maxAlloc) {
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
    update(key, version) {
        const versions = this.entities.get(key) ?? [];
        const old = this.shown(key);
        this.shownBytes += (version?.bytes ?? 0) - (old?.bytes ?? 0);
        this.keptBytes += old?.bytes ?? 0;
        const baseline = version?.baseline ?? Infinity;
        while (versions[0] && (versions.length > 128 || versions[0].sequence < baseline)) {
            this.keptBytes -= versions.shift().bytes;
        }
        if (!version)
            return this.entities.delete(key) ? "Removed" : null;
        versions.push(version);
        this.entities.set(key, versions);
        if (!old)
            return "Added";
        return this.codec.changed(old.value, version.value) ? "Changed" : null;
    }
}
