// Answers replica-packets.txt as harness/src/replicas.rs does.

import { readFileSync, writeFileSync } from "node:fs";

import { encodeUnit, newUnitReplica } from "./army.js";

const RECEIPTS = ["Accepted", "Duplicate", "Stale", "UnknownBaseline", "Invalid"];
const replica = newUnitReplica({ maxEntities: 12 });
const hex = (bytes: Uint8Array) => Array.from(bytes, (it) => it.toString(16).padStart(2, "0")).join("");

function answer(line: string): string {
  const applied = replica.receive(Uint8Array.from(line.match(/../g)!, (it) => parseInt(it, 16)));
  const events = applied.kind === "Accepted" ? applied.events : [];
  const sums = ["Added", "Changed", "Removed"].map((kind) =>
    events.reduce((sum, it) => (it.kind === kind ? sum + (it.key % 1000n) + 1000n : sum), 0n),
  );
  const keys = Array.from(replica, ([key]) => key).sort((a, b) => Number(a - b));
  const shown = keys.map((key) => `${key}=${hex(encodeUnit(replica.get(key)!))}`);
  return [RECEIPTS.indexOf(applied.kind), ...sums, hex(replica.ack()), ...shown].join(" ") + "\n";
}

const lines = readFileSync("replica-packets.txt", "utf8").trim().split("\n");
writeFileSync("replica-results.txt", lines.map(answer).join(""));
