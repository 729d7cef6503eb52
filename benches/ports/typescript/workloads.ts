// The values that are timed, and the bytes that Rust wrote for them.

import { readFileSync } from "node:fs";

import type { State, Taken, Tile, Update } from "./bench.js";
// A second copy of the module. V8 learns from how code is used: had the timed copy made these
// values, which live long, it would put all its later ones in the slower old space.
import { takeStateAt, takeTileAt, takeUpdateAt } from "./loader.js";

/** Some values, and the baseline of each, which only a delta uses. */
export interface Batch<T> {
  values: T[];
  bases: T[];
}

export interface Workload<T> extends Batch<T> {
  bytes: Uint8Array;
}

function read(name: string): Uint8Array {
  return new Uint8Array(readFileSync(name));
}

function takeAll<T>(bytes: Uint8Array, take: (bytes: Uint8Array, at: number) => Taken<T>): T[] {
  const values: T[] = [];
  for (let offset = 0; offset < bytes.length; ) {
    const { value, length } = take(bytes, offset);
    values.push(value);
    offset += length;
  }
  return values;
}

export function tiles(): Workload<Tile> {
  const bytes = read("tiles.bin");
  const values = takeAll(bytes, takeTileAt);
  return { values, bases: values, bytes };
}

export function tileDeltas(): Workload<Tile> {
  const { values } = tiles();
  return { values: values.slice(1), bases: values.slice(0, -1), bytes: read("tile-deltas.bin") };
}

export function updates(): Workload<Update> {
  const bytes = read("updates.bin");
  const values = takeAll(bytes, takeUpdateAt);
  return { values, bases: values, bytes };
}

export function stateDeltas(): Workload<State> {
  const pairs = takeAll(read("states.bin"), takeStateAt);
  const side = (parity: number): State[] => pairs.filter((_, i) => i % 2 === parity);
  return { values: side(1), bases: side(0), bytes: read("state-deltas.bin") };
}
