/** What went wrong, for a program to match on. */
export type ErrorKind =
  | "Truncated"
  | "TrailingBytes"
  | "BufferFull"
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
  declare readonly kind: ErrorKind;
  /** The field, by its Rust names, as in `Map.tiles[17].lights[2]`. */
  declare readonly path: string;
  /** Where its value starts, in bytes from the start of the outermost value. */
  declare readonly offset: number;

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
  /** The most memory for the strings, lists and boxes of one decode. The default is 64 MiB. */
  maxAlloc?: number;
  /** The most levels of nesting. The default is 100. */
  maxDepth?: number;
  // @if context
  /** The value of `context` in a condition, for encoding too. It is a whole number. */
  context?: number | bigint;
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
