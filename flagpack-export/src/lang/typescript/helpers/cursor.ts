/**
 * Where an operation is, in case it fails: a path such as `.rows[].name`, an index for each `[]`,
 * and last the position of the value if it is not the cursor's.
 */
type Site = [path?: string, ...numbers: number[]];

/**
 * A position in some bytes, and the errors that can be met there. Its fields use `declare`, as do
 * those of the other classes, because bundlers turn a plain field into a slow `defineProperty`.
 */
class Cursor {
  /** What the path in an error starts with. */
  declare readonly root: string;
  declare buffer: Uint8Array;
  /** The position of the outermost value. */
  declare readonly origin: number;
  declare position: number;
  /** The position that must not be passed. */
  declare end: number;
  declare readonly maxDepth: number;
  // @if context
  declare readonly context: bigint | null;

  // @needs isBytes
  constructor(root: string, buffer: Uint8Array, offset: number, options: Options) {
    if (!isBytes(buffer) || offset >>> 0 !== offset || offset > buffer.length) {
      throw Cursor.misplaced(root, buffer, offset);
    }
    this.root = root;
    this.buffer = buffer;
    this.origin = offset;
    this.position = offset;
    this.end = buffer.length;
    this.maxDepth = (options.maxDepth ?? 100) || 0;
    // @if context
    this.context = Cursor.contextOf(root, options);
  }

  // @helper contextOf
  private static contextOf(root: string, { context }: Options): bigint | null {
    if (context === undefined) return null;
    const number = Number.isSafeInteger(context) ? BigInt(context) : context;
    if (typeof number === "bigint" && BigInt.asIntN(64, number) === number) return number;
    throw new FlagpackError("Invalid", root, 0, `the context must be an i64, and is ${context}`);
  }

  // @needs isBytes
  private static misplaced(root: string, buffer: Uint8Array, offset: number): FlagpackError {
    const reason = isBytes(buffer)
      ? `the offset must be a whole number from 0 to ${buffer.length}, and is ${offset}`
      : "the bytes must be a Uint8Array";
    return new FlagpackError("Invalid", root, 0, reason);
  }

  // @helper error: locate
  error(kind: ErrorKind, reason: string, ...site: Site): FlagpackError {
    const { path, start = this.position } = locate(...site);
    return new FlagpackError(kind, this.root + path, start - this.origin, reason);
  }

  // @helper within: locate, reasonOf
  /** Puts the steps of `site` in front of the path of an error from a nested value. */
  within(error: unknown, ...site: Site): unknown {
    if (!(error instanceof FlagpackError) || !site[0]) return error;
    const path = this.root + locate(...site).path + error.path.slice(this.root.length);
    return new FlagpackError(error.kind, path, error.offset, reasonOf(error));
  }

  // @helper tooDeep: error
  tooDeep(...site: Site): FlagpackError {
    return this.error("DepthLimit", "nested too deeply; raise the limit with `maxDepth`", ...site);
  }

  // @helper unfit: error, mistyped
  /** The error for a value that JavaScript can hold, and the Rust type `type` cannot. */
  unfit(value: unknown, type: string, ...site: Site): FlagpackError {
    const holder = /^[iu](64|128)$/.test(type) ? "bigint" : "number";
    if (typeof value !== holder) return this.mistyped(value, `a ${holder}`, ...site);
    return this.error("OutOfRange", `${value} does not fit in ${type}`, ...site);
  }

  // @helper unfitText: error, mistyped
  unfitText(value: unknown, ...site: Site): FlagpackError {
    if (typeof value !== "string") return this.mistyped(value, "a string", ...site);
    return this.error("BadUtf8", "it has half a surrogate pair", ...site);
  }

  // @helper unfitArray: error, mistyped
  unfitArray(value: unknown, length: number, ...site: Site): FlagpackError {
    if (!Array.isArray(value)) return this.mistyped(value, "an array", ...site);
    return this.error("BadLength", `expected ${length} elements, found ${value.length}`, ...site);
  }

  // @helper mistyped: error
  mistyped(value: unknown, expected: string, ...site: Site): FlagpackError {
    const found = value === null ? value : typeof value;
    return this.error("Invalid", `expected ${expected}, found ${found}`, ...site);
  }
}

// @helper locate
/** The path of a site with its indices filled in, and its position if it has one. */
function locate(path = "", ...numbers: number[]): { path: string; start: number | undefined } {
  return { path: path.replace(/\[\]/g, () => `[${numbers.shift()}]`), start: numbers[0] };
}

// @helper reasonOf
/** The message of an error, without its path and offset. */
function reasonOf(error: FlagpackError): string {
  return error.message.slice(`${error.path} at byte ${error.offset}: `.length);
}

// @helper byteCount
function byteCount(count: number): string {
  return count === 1 ? "1 byte" : `${count} bytes`;
}

// @helper NO_BYTES
const NO_BYTES = new Uint8Array(0);

// @helper SCRATCH
/** Floats and 64-bit integers pass through here, since a `DataView` is slow to make. */
const SCRATCH = new DataView(new ArrayBuffer(8));
