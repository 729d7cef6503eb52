// Answers each request in vectors.txt with the generated module.

import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";

import * as game from "./game.js";

/** Calls the exported function with this name. */
function call<T>(name: string, ...args: unknown[]): T {
  const exported = game as unknown as Record<string, (...args: unknown[]) => T>;
  return exported[name]!(...args);
}

/** The bytes, at an odd offset in a larger buffer. */
function fromHex(text: string): Uint8Array {
  return Buffer.from(`ff${text === "-" ? "" : text}ff`, "hex").subarray(1, -1);
}

function toHex(parts: Uint8Array[]): string {
  return Buffer.concat(parts).toString("hex") || "-";
}

function rewrite(type: string, path: string): string {
  const written: Uint8Array[] = [];
  const values: Uint8Array[] = [];
  for (let rest = readFileSync(path); rest.length > 0; ) {
    const { value, length } = call<game.Taken<unknown>>(`take${type}`, rest);
    written.push(call(`encode${type}`, value));
    values.push(call(`encodeProbe${type}`, value));
    rest = rest.subarray(length);
  }
  return `${toHex(written)}\t${toHex(values)}`;
}

function run(request: string): string {
  const [type = "", operation = "", strict, maxAlloc, maxDepth, base = "", input = ""] =
    request.split("\t");
  const options = { strict: strict === "1", maxAlloc: Number(maxAlloc), maxDepth: Number(maxDepth) };
  const load = (text: string): unknown => call(`decodeProbe${type}`, fromHex(text));
  const dump = (value: unknown): string => toHex([call(`encodeProbe${type}`, value)]);
  const [verb, delta] = operation.split("_");
  const codec = <T>(argument: unknown): T =>
    delta === undefined
      ? call(`${verb}${type}`, argument, options)
      : call(`${verb}${type}Delta`, load(base), argument, options);
  switch (verb) {
    case "encode":
      return toHex([codec(load(input))]);
    case "decode":
      return dump(codec(fromHex(input)));
    case "take": {
      const { value, length } = codec<game.Taken<unknown>>(fromHex(input));
      return `${dump(value)}\t${length}`;
    }
    case "changed": {
      const name = `${type.charAt(0).toLowerCase()}${type.slice(1)}Changed`;
      return call(name, load(base), load(input)) ? "1" : "0";
    }
    default:
      return rewrite(type, input);
  }
}

function answer(request: string): string {
  try {
    return `ok\t${run(request)}\n`;
  } catch (error) {
    if (!(error instanceof game.FlagpackError)) return `thrown\t${String(error)}\n`;
    return `error\t${error.kind}\t${error.path}\t${error.offset}\n`;
  }
}

const requests = readFileSync("vectors.txt", "utf8").trimEnd().split("\n");
writeFileSync("results.txt", requests.map(answer).join(""));
