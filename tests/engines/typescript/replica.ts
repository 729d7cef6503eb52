// Answers replica-packets.txt as harness/src/replicas.rs does.

import { readFileSync, writeFileSync } from "node:fs";

import * as army from "./army.js";

const RECEIPTS = ["Accepted", "Duplicate", "Stale", "UnknownBaseline", "Invalid"];
const OPTIONS = { maxEntities: 12, context: 3 };
const exported = army as unknown as Record<string, (...args: unknown[]) => never>;
let type = "Unit";
let replica: army.Replica<bigint, unknown> = army.newUnitReplica(OPTIONS);
const hex = (bytes: Uint8Array) => Array.from(bytes, (it) => it.toString(16).padStart(2, "0")).join("");

function answer(line: string): string {
  if (/^[A-Z]/.test(line)) {
    type = line;
    replica = exported[`new${type}Replica`]!(OPTIONS);
    return "";
  }
  const encode = (key: bigint) => exported[`encode${type}`]!(replica.get(key), OPTIONS);
  const applied = replica.receive(Uint8Array.from(line.match(/../g)!, (it) => parseInt(it, 16)));
  const events = applied.kind === "Accepted" ? applied.events : [];
  const sums = ["Added", "Changed", "Removed"].map((kind) =>
    events.reduce((sum, it) => (it.kind === kind ? sum + (it.key % 1000n) + 1000n : sum), 0n),
  );
  const keys = Array.from(replica, ([key]) => key).sort((a, b) => Number(a - b));
  const shown = keys.map((key) => `${key}=${hex(encode(key))}`);
  return [RECEIPTS.indexOf(applied.kind), ...sums, hex(replica.ack()), ...shown].join(" ") + "\n";
}

const lines = readFileSync("replica-packets.txt", "utf8").trim().split("\n");
writeFileSync("replica-results.txt", lines.map(answer).join(""));
