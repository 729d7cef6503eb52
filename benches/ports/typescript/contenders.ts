// How each contender encodes and decodes a batch of values.

import { Packr } from "msgpackr";
import protobuf from "protobufjs";

import * as generated from "./bench.js";
import type { State, Tile, Update } from "./bench.js";
import * as byHand from "./by-hand.js";
import type { Batch } from "./workloads.js";

/**
 * The work on one batch. `decode` reads what `encode` returned, and puts the values in the ring
 * `out`, whose length is a power of two.
 */
export interface Job {
  /** What `decode` must give. */
  expected: unknown[];
  encode(): Uint8Array;
  decode(bytes: Uint8Array, out: unknown[]): void;
}

export type Contender<T> = (batch: Batch<T>) => Job;

const OUTPUT = new Uint8Array(1 << 20);
const OUTPUT_VIEW = new DataView(OUTPUT.buffer);

function flagpack<T>(
  write: (base: T, value: T, offset: number) => number,
  take: (base: T, bytes: Uint8Array, offset: number) => generated.Taken<T>,
): Contender<T> {
  return ({ values, bases }) => ({
    expected: values,
    encode(): Uint8Array {
      let offset = 0;
      for (let i = 0; i < values.length; i++) offset += write(bases[i]!, values[i]!, offset);
      return OUTPUT.subarray(0, offset);
    },
    decode(bytes, out): void {
      for (let i = 0, offset = 0; i < values.length; i++) {
        const { value, length } = take(bases[i]!, bytes, offset);
        out[i & (out.length - 1)] = value;
        offset += length;
      }
    },
  });
}

function handWritten<T>(
  write: (out: byHand.Stream, base: T, value: T) => void,
  read: (input: byHand.Stream, base: T) => T,
): Contender<T> {
  return ({ values, bases }) => ({
    expected: values,
    encode(): Uint8Array {
      const out = { view: OUTPUT_VIEW, position: 0 };
      for (let i = 0; i < values.length; i++) write(out, bases[i]!, values[i]!);
      return OUTPUT.subarray(0, out.position);
    },
    decode(bytes, out): void {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const input = { view, position: 0 };
      for (let i = 0; i < values.length; i++) out[i & (out.length - 1)] = read(input, bases[i]!);
    },
  });
}

const SCHEMA = `
  syntax = "proto3";
  message Tile {
    uint32 blocked = 1; repeated uint32 graphics = 2; repeated sint32 lights = 3;
    bool mailbox = 4; repeated bool shadows = 5; uint32 sound = 6; bool blocksAttacks = 7;
    uint32 sign = 8; bool warp = 9;
  }
  message Update {
    uint32 entity = 1; optional uint32 model = 2; optional uint32 frame = 3;
    optional uint32 colormap = 4; optional uint32 skin = 5; optional uint32 effects = 6;
    optional sint32 x = 7; optional sint32 pitch = 8; optional sint32 y = 9;
    optional sint32 yaw = 10; optional sint32 z = 11; optional sint32 roll = 12; bool noLerp = 13;
  }`;

/** One writer and one reader serve a whole batch, and the messages are made beforehand. */
function protobufjs<T>(name: string, sparse: (value: T) => object): Contender<T> {
  const type = protobuf.parse(SCHEMA).root.lookupType(name);
  return ({ values }) => {
    const messages = values.map((value) => type.create(sparse(value)));
    return {
      expected: messages,
      encode(): Uint8Array {
        const writer = protobuf.Writer.create();
        for (const message of messages) type.encode(message, writer.fork()).ldelim();
        return writer.finish();
      },
      decode(bytes, out): void {
        const reader = protobuf.Reader.create(bytes);
        for (let i = 0; i < messages.length; i++) {
          out[i & (out.length - 1)] = type.decode(reader, reader.uint32());
        }
      },
    };
  };
}

/** A batch is one message, whose objects are records with shapes that both ends already know. */
function msgpackr<T>(shape: (value: T) => unknown): Contender<T> {
  const packr = new Packr({ structures: [], maxSharedStructures: 4096 });
  return ({ values }) => {
    const messages = values.map(shape);
    return {
      expected: messages,
      encode: (): Uint8Array => packr.pack(messages),
      decode(bytes, out): void {
        const decoded = packr.unpack(bytes) as unknown[];
        for (let i = 0; i < decoded.length; i++) out[i & (out.length - 1)] = decoded[i];
      },
    };
  };
}

/** The object without the properties whose values `isAbsent`. */
function without(value: object, isAbsent: (property: unknown) => boolean): object {
  return Object.fromEntries(Object.entries(value).filter(([, property]) => !isAbsent(property)));
}

/** The list without the run of `absent` at its end. */
function trimmed<T>(list: T[], absent: T): T[] {
  return list.slice(0, list.findLastIndex((item) => item !== absent) + 1);
}

/** A tile with flat, short lists and no defaults: less to write, and fewer objects to make. */
function sparseTile(tile: Tile): object {
  const lists = {
    graphics: trimmed(tile.graphics, 0),
    lights: trimmed(tile.lights.flat(), -1),
    shadows: trimmed(tile.shadows, false),
  };
  return without({ ...tile, ...lists }, (it) => !it || (Array.isArray(it) && it.length === 0));
}

function sparseUpdate(update: Update): object {
  return without(update, (it) => it === null || it === false);
}

// A contender may be listed in several forms. Each is made only in the process that times it.
export type Entry<T> = [name: string, make: () => Contender<T>];

export const TILES: Entry<Tile>[] = [
  ["flagpack", () => flagpack(
    (_, tile, offset) => generated.encodeTileInto(tile, OUTPUT, offset),
    (_, bytes, offset) => generated.takeTileAt(bytes, offset),
  )],
  ["by hand", () => handWritten((out, _, tile) => byHand.writeTile(out, tile), byHand.readTile)],
  ["protobufjs", () => protobufjs("Tile", sparseTile)],
  ["msgpackr", () => msgpackr((tile) => tile)],
  ["msgpackr", () => msgpackr(sparseTile)],
];

export const TILE_DELTAS: Entry<Tile>[] = [
  ["flagpack", () => flagpack(
    (base, tile, offset) => generated.encodeTileDeltaInto(base, tile, OUTPUT, offset),
    (base, bytes, offset) => generated.takeTileDeltaAt(base, bytes, offset),
  )],
  ["by hand", () => handWritten(byHand.writeTileDelta, byHand.readTileDelta)],
];

export const UPDATES: Entry<Update>[] = [
  ["flagpack", () => flagpack(
    (_, update, offset) => generated.encodeUpdateInto(update, OUTPUT, offset),
    (_, bytes, offset) => generated.takeUpdateAt(bytes, offset),
  )],
  ["by hand", () => handWritten((out, _, it) => byHand.writeUpdate(out, it), byHand.readUpdate)],
  ["protobufjs", () => protobufjs("Update", sparseUpdate)],
  ["msgpackr", () => msgpackr((update) => update)],
  ["msgpackr", () => msgpackr(sparseUpdate)],
];

export const STATE_DELTAS: Entry<State>[] = [
  ["flagpack", () => flagpack(
    (base, state, offset) => generated.encodeStateDeltaInto(base, state, OUTPUT, offset),
    (base, bytes, offset) => generated.takeStateDeltaAt(base, bytes, offset),
  )],
  ["by hand", () => handWritten(byHand.writeStateDelta, byHand.readStateDelta)],
];
