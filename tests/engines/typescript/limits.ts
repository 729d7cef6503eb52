// What the vectors cannot see: real memory, shared memory, and the names of flags.

import { deepEqual, throws } from "node:assert/strict";

import { decodeChunks } from "./chunks.js";
import * as party from "./party.js";

// 65,000 absent chunks are under 64 MiB in Rust, and over 2 GiB as objects. Node has 256 MiB here.
const chunks = new Uint8Array(3 + 65_000);
chunks.set([0xe8, 0xfb, 0x03]);
throws(() => decodeChunks(chunks), { kind: "AllocLimit" });
// A list that the limit just allows fits in that.
chunks.set([0xdc, 0x0b, 0]);
deepEqual(decodeChunks(chunks.subarray(0, 2 + 1500)).item0.length, 1500);

// docs/netcode.md gives the header: a u32 sequence number, then the age of the baseline.
const first = party.newHeroReceiver().receive(new Uint8Array(6));
deepEqual([party.newHero().hp, first.kind === "Accepted" && first.state.hp], [100, 0]);

// Neither end shares a state with its caller.
const [sender, receiver] = [party.newHeroSender(), party.newHeroReceiver()];
const hero = { ...party.defaultHero(), items: [1] };
const received = receiver.receive(sender.send(hero).packet);
sender.acknowledge(0);
if (received.kind === "Accepted") received.state.items[0] = 5;
receiver.latest()!.state.items[0] = 6;
receiver.receive(sender.send(hero).packet);
deepEqual(receiver.latest(), { sequence: 1, state: hero });
hero.items[0] = 9;
deepEqual([...sender.send(hero).packet], [2, 0, 0, 0, 2, 2, 1, 9, 0]);

// Three states of 400,000 bytes are over the 1 MiB that a history always has. Two are not.
const limited = party.newHeroReceiver({ maxAlloc: 500_000 });
const packet = new Uint8Array(9 + 400_000);
for (const sequence of [0, 1, 2]) {
  packet.set([sequence, 0, 0, 0, 0, 4, 0x80, 0xb5, 0x18]);
  deepEqual(limited.receive(packet).kind, "Accepted");
}
deepEqual(limited.receive(Uint8Array.of(3, 0, 0, 0, 3, 0)).kind, "UnknownBaseline");
deepEqual(limited.receive(Uint8Array.of(3, 0, 0, 0, 2, 0)).kind, "Accepted");

deepEqual([party.Powers.DOUBLE_JUMP, party.Powers.FLY], [2, 0x80000000]);
