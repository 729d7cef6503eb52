// @helper isU8
function isU8(value: unknown): boolean {
  return typeof value === "number" && (value & 0xff) === value;
}

// @helper isI8
function isI8(value: unknown): boolean {
  return typeof value === "number" && (value << 24) >> 24 === value;
}

// @helper isU16
function isU16(value: unknown): boolean {
  return typeof value === "number" && (value & 0xffff) === value;
}

// @helper isI16
function isI16(value: unknown): boolean {
  return typeof value === "number" && (value << 16) >> 16 === value;
}

// @helper isU32
function isU32(value: unknown): boolean {
  return typeof value === "number" && value >>> 0 === value;
}

// @helper isI32
function isI32(value: unknown): boolean {
  return typeof value === "number" && (value | 0) === value;
}

// @helper isBigUint
function isBigUint(value: unknown, bits: number): boolean {
  return typeof value === "bigint" && BigInt.asUintN(bits, value) === value;
}

// @helper isBigInt
function isBigInt(value: unknown, bits: number): boolean {
  return typeof value === "bigint" && BigInt.asIntN(bits, value) === value;
}

// @helper isF32
/** It may be rounded, but not to infinity. */
function isF32(value: unknown): boolean {
  if (typeof value !== "number") return false;
  return Number.isFinite(Math.fround(value)) || !Number.isFinite(value);
}

// @helper isF64
function isF64(value: unknown): boolean {
  return typeof value === "number";
}

// @helper isBool
function isBool(value: unknown): boolean {
  return typeof value === "boolean";
}

// @helper isString
function isString(value: unknown): boolean {
  return typeof value === "string";
}

// @helper isText
function isText(value: unknown): boolean {
  return typeof value === "string" && !/\p{Surrogate}/u.test(value);
}

// @helper isBytes
/** Unlike `instanceof`, it holds for an array from another frame or context. */
function isBytes(value: Uint8Array | null | undefined): boolean {
  return value?.[Symbol.toStringTag] === "Uint8Array";
}

// @helper isList
function isList(value: unknown): boolean {
  return Array.isArray(value);
}

// @helper isMap
function isMap(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Map]";
}

// @helper isSet
function isSet(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Set]";
}

// @helper hasLength
function hasLength(value: unknown, length: number): boolean {
  return Array.isArray(value) && value.length === length;
}

// @helper isObject
function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

// @helper filled
function filled<T>(length: number, element: () => T): T[] {
  // Unlike `push`, this leaves no spare capacity.
  // oxlint-disable-next-line unicorn/no-new-array
  const items = new Array<T>(length);
  for (let i = 0; i < length; i++) items[i] = element();
  return items;
}

// @helper sameBytes
function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

// @helper orderOctets
function orderOctets(a: Uint8Array, b: Uint8Array): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i]! - b[i]!;
  return a.length - b.length;
}

// @helper orderUtf8
/** UTF-8 sorts as code points do. `<` compares UTF-16, which does not. */
function orderUtf8(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a[i] !== b[i]) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}

// @helper sameSingle
function sameSingle(a: number, b: number): boolean {
  return Object.is(Math.fround(a), Math.fround(b));
}
