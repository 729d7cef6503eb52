// Times each contender in a process of its own, so that none disturbs what V8 learns of another.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { type Entry, type Job, STATE_DELTAS, TILE_DELTAS, TILES, UPDATES } from "./contenders.js";
import { stateDeltas, tileDeltas, tiles, updates, type Workload } from "./workloads.js";

/** The values in one round, which takes a millisecond or less. */
const BATCH = 2048;
const MILLISECONDS = 300;
const PROCESSES = Number(process.env["FLAGPACK_ROUNDS"] ?? 6);
/** A decoded value lives until this many more have been made, as in a game's message loop. */
const KEPT = 64;

type Times = [encode: number, decode: number];

/** The nanoseconds that all the rounds take, with each at its fastest. */
function fastest(rounds: (() => unknown)[]): number {
  const best = rounds.map(() => Infinity);
  const end = performance.now() + MILLISECONDS;
  for (let pass = 0; pass < 20 || performance.now() < end; pass++) {
    rounds.forEach((round, i) => {
      const start = performance.now();
      round();
      best[i] = Math.min(best[i]!, performance.now() - start);
    });
  }
  return best.reduce((sum, time) => sum + time) * 1e6;
}

function checkDecoding(job: Job, bytes: Uint8Array): void {
  const out = Array.from<unknown>({ length: BATCH });
  job.decode(bytes, out);
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
  assert.deepEqual(plain(out.slice(0, job.expected.length)), plain(job.expected));
}

function time<T>({ values, bases, bytes }: Workload<T>, [name, make]: Entry<T>): Times {
  const [contender, jobs] = [make(), [] as Job[]];
  for (let at = 0; at < values.length; at += BATCH) {
    const part = (all: T[]): T[] => all.slice(at, at + BATCH);
    jobs.push(contender({ values: part(values), bases: part(bases) }));
  }
  const encoded = jobs.map((job) => Buffer.from(job.encode()));
  const out = Array.from<unknown>({ length: KEPT });
  const encode = fastest(jobs.map((job) => () => job.encode()));
  const decode = fastest(jobs.map((job, i) => () => job.decode(encoded[i]!, out)));
  jobs.forEach((job, i) => checkDecoding(job, encoded[i]!));
  if (name === "flagpack" || name === "by hand") assert(Buffer.concat(encoded).equals(bytes));
  return [encode / values.length, decode / values.length];
}

interface Race {
  names: string[];
  time(entry: number): Times;
}

function race<T>(load: () => Workload<T>, entries: Entry<T>[]): Race {
  return { names: entries.map(([name]) => name), time: (entry) => time(load(), entries[entry]!) };
}

const RACES: Record<string, Race> = {
  "tiles": race(tiles, TILES),
  "tile-deltas": race(tileDeltas, TILE_DELTAS),
  "updates": race(updates, UPDATES),
  "state-deltas": race(stateDeltas, STATE_DELTAS),
};

function report(workload: string, { names }: Race): void {
  // What V8 makes of the same code differs from one process to the next.
  const entries = Array.from({ length: PROCESSES }, () => [...names.keys()]).flat();
  const results = entries.map((entry) => {
    const args = [process.argv[1]!, workload, String(entry)];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })) as Times;
  });
  for (const name of new Set(names)) {
    const own = results.filter((_, i) => names[entries[i]!] === name);
    const best = (side: 0 | 1): string => Math.min(...own.map((times) => times[side])).toFixed(1);
    console.log([workload, name, best(0), best(1)].join("\t"));
  }
}

const [workload, entry] = process.argv.slice(2);
if (workload === undefined) Object.entries(RACES).forEach(([name, it]) => report(name, it));
else console.log(JSON.stringify(RACES[workload]!.time(Number(entry))));
