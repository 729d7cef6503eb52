// Follows a server as docs/engines/typescript.md shows, with the example's export.

import { deepEqual } from "node:assert/strict";

import { newPlayerReceiver, type Player } from "./example/game.js";

const seen: number[] = [];
const sendAcknowledgement = (sequence: number): number => seen.push(sequence);
const draw = (player: Player): number => seen.push(player.id, player.health);

const receiver = newPlayerReceiver();

function onDatagram(packet: Uint8Array): void {
  const received = receiver.receive(packet);
  if (received.kind !== "Accepted") return;
  sendAcknowledgement(received.sequence);
  draw(received.state);
}

// Packet 9, against the default: the id 7, and no bit set. Its second copy is not accepted.
for (let copy = 0; copy < 2; copy++) onDatagram(Uint8Array.of(9, 0, 0, 0, 0, 7, 0, 0));
deepEqual(seen, [9, 7, 0]);
