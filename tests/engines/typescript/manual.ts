// The code that docs/engines.md shows, and the ways in which a program may call the module.

import { decodePlayer, encodePlayer, FlagpackError, newPlayer } from "./example/game.js";
import * as game from "./example/game.js";

function play(socket: WebSocket): void {
  socket.send(encodePlayer({ ...newPlayer(), id: 7, x: 12.5, name: "Ada" }));

  socket.binaryType = "arraybuffer";
  socket.onmessage = (event) => {
    try {
      const player = decodePlayer(new Uint8Array(event.data));
      console.log(player.name, player.x);
    } catch (error) {
      if (!(error instanceof FlagpackError)) throw error;
      console.warn(error.message); // Player.name at byte 5: needs 3 bytes, 2 left
    }
  };
}

function expectSame(found: unknown, expected: unknown): void {
  const [a, b] = [JSON.stringify(found), JSON.stringify(expected)];
  if (a !== b) throw new Error(`found ${a}, expected ${b}`);
}

function failure(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    if (error instanceof FlagpackError) return `${error.kind} ${error.path}`;
    throw error;
  }
  return "none";
}

const ADA = [7, 0, 0b1001, 100, 0, 3, 0x41, 0x64, 0x61];

const seen: unknown[] = [];
const real = { ...console };
console.log = console.warn = (...args: unknown[]) => seen.push(...args);
const socket = { send: (bytes: Uint8Array) => seen.push([...bytes]) } as unknown as WebSocket;
play(socket);
for (const bytes of [ADA, ADA.slice(0, -1)]) {
  socket.onmessage?.({ data: Uint8Array.from(bytes).buffer } as MessageEvent);
}
Object.assign(console, real);
expectSame(seen, [ADA, "Ada", 12.5, "Player.name at byte 5: needs 3 bytes, 2 left"]);

// The tile of the vbGORE wiki, as a literal, read back from each offset of a buffer.
const dark = [-1, -1, -1, -1];
const tile: game.TileUpdate = {
  blocked: [true, false, true, false],
  mailbox: true,
  graphics: [300, 0, 0, 0, 0, 0],
  lights: [dark, [-1, 7, -1, -1], dark, dark, dark, dark],
  exit: { map: 2, x: 3, y: 4 },
};
const encoded = game.encodeTileUpdate(tile);
const hex = [...encoded].map((byte) => byte.toString(16).padStart(2, "0")).join("");
expectSame(hex, "351002002c01ffffffff07000000ffffffffffffffff02000304");
expectSame(encoded.buffer.byteLength, encoded.length);
for (let offset = 0; offset < 8; offset++) {
  const buffer = new Uint8Array(64).fill(0xff);
  buffer.set(encoded, offset);
  expectSame(game.decodeTileUpdate(buffer.subarray(offset, offset + encoded.length)), tile);
}

// Decoded values share nothing.
const empty = game.decodeTileUpdate(new Uint8Array(4));
empty.lights[0]![0] = empty.exit.map = 5;
expectSame(empty.lights[1], dark);
expectSame(game.decodeTileUpdate(new Uint8Array(4)), game.newTileUpdate());

// What JavaScript can hold and Rust cannot.
const refusals: [object, string][] = [
  [{ id: 65536 }, "OutOfRange Player.id"],
  [{ id: -1 }, "OutOfRange Player.id"],
  [{ id: 1.5 }, "OutOfRange Player.id"],
  [{ id: NaN }, "OutOfRange Player.id"],
  [{ id: "7" }, "Invalid Player.id"],
  [{ id: 7n }, "Invalid Player.id"],
  [{ x: 1e39 }, "OutOfRange Player.x"],
  [{ health: undefined }, "Invalid Player.health"],
  [{ name: "\ud800" }, "BadUtf8 Player.name"],
];
for (const [change, expected] of refusals) {
  expectSame(failure(() => encodePlayer({ ...newPlayer(), ...change })), expected);
}
const short = { ...tile, graphics: [1] };
expectSame(failure(() => game.encodeTileUpdate(short)), "BadLength TileUpdate.graphics");
expectSame(failure(() => game.encodePacket({ kind: "Pong" } as never)), "BadTag Packet");
expectSame(failure(() => decodePlayer(new ArrayBuffer(3) as never)), "Invalid Player");
