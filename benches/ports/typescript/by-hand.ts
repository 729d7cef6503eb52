// The codecs as a careful person would write them. The `DataView` is made once, and checks bounds.

import type { State, Tile, Update } from "./bench.js";

export interface Stream {
  readonly view: DataView;
  position: number;
}

function u8(value: number): number {
  if ((value & 0xff) !== value) throw new RangeError("not a u8");
  return value;
}

function i8(value: number): number {
  if ((value << 24) >> 24 !== value) throw new RangeError("not an i8");
  return value;
}

function u16(value: number): number {
  if ((value & 0xffff) !== value) throw new RangeError("not a u16");
  return value;
}

function i16(value: number): number {
  if ((value << 16) >> 16 !== value) throw new RangeError("not an i16");
  return value;
}

function i32(value: number): number {
  if ((value | 0) !== value) throw new RangeError("not an i32");
  return value;
}

/** A negative graphic, sound or sign counts as absent, and would be lost. */
function kept(value: number): number {
  if (value < 0) throw new RangeError("negative");
  return value;
}

function checkLengths({ graphics, lights, shadows }: Tile): void {
  if (graphics.length !== 6 || lights.length !== 6 || shadows.length !== 6) {
    throw new RangeError("wrong length");
  }
}

function switchesOf({ mailbox, shadows, blocksAttacks, warp }: Tile): number {
  let flags = (mailbox ? 1 << 13 : 0) | (blocksAttacks ? 1 << 21 : 0) | (warp ? 1 << 23 : 0);
  for (let i = 0; i < 6; i++) if (shadows[i]) flags |= 1 << (14 + i);
  return flags;
}

function shadowsOf(flags: number): boolean[] {
  return [
    (flags & (1 << 14)) !== 0,
    (flags & (1 << 15)) !== 0,
    (flags & (1 << 16)) !== 0,
    (flags & (1 << 17)) !== 0,
    (flags & (1 << 18)) !== 0,
    (flags & (1 << 19)) !== 0,
  ];
}

export function writeTile(out: Stream, tile: Tile): void {
  checkLengths(tile);
  const { view } = out;
  let at = out.position + 4;
  let flags = switchesOf(tile);
  if (tile.blocked !== 0) {
    flags |= 1;
    view.setUint8(at++, u8(tile.blocked));
  }
  for (let i = 0; i < 6; i++) {
    const graphic = tile.graphics[i]!;
    if (graphic !== 0) {
      flags |= 2 << i;
      view.setInt32(at, kept(i32(graphic)), true);
      at += 4;
    }
  }
  for (let i = 0; i < 6; i++) {
    const light = tile.lights[i]!;
    if (light.length !== 4) throw new RangeError("wrong length");
    if (light[0] !== -1 || light[1] !== -1 || light[2] !== -1 || light[3] !== -1) {
      flags |= 0x80 << i;
      for (let j = 0; j < 4; j++, at += 4) view.setInt32(at, i32(light[j]!), true);
    }
  }
  if (tile.sound !== 0) {
    flags |= 1 << 20;
    view.setInt16(at, kept(i16(tile.sound)), true);
    at += 2;
  }
  if (tile.sign !== 0) {
    flags |= 1 << 22;
    view.setInt16(at, kept(i16(tile.sign)), true);
    at += 2;
  }
  view.setUint32(out.position, flags, true);
  out.position = at;
}

export function readTile(input: Stream): Tile {
  const { view } = input;
  const flags = view.getUint32(input.position, true);
  if (flags >>> 24 !== 0) throw new RangeError("unknown bit");
  let at = input.position + 4;
  const blocked = flags & 1 ? view.getUint8(at++) : 0;
  const graphics = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < 6; i++) {
    if (flags & (2 << i)) {
      graphics[i] = view.getInt32(at, true);
      at += 4;
    }
  }
  // oxlint-disable-next-line unicorn/no-new-array
  const lights = new Array<number[]>(6);
  for (let i = 0; i < 6; i++) {
    if (flags & (0x80 << i)) {
      lights[i] = [
        view.getInt32(at, true),
        view.getInt32(at + 4, true),
        view.getInt32(at + 8, true),
        view.getInt32(at + 12, true),
      ];
      at += 16;
    } else {
      lights[i] = [-1, -1, -1, -1];
    }
  }
  const sound = flags & (1 << 20) ? view.getInt16((at += 2) - 2, true) : 0;
  const sign = flags & (1 << 22) ? view.getInt16((at += 2) - 2, true) : 0;
  input.position = at;
  const mailbox = (flags & (1 << 13)) !== 0;
  const shadows = shadowsOf(flags);
  const blocksAttacks = (flags & (1 << 21)) !== 0;
  const warp = (flags & (1 << 23)) !== 0;
  return { blocked, graphics, lights, mailbox, shadows, sound, blocksAttacks, sign, warp };
}

export function writeTileDelta(out: Stream, base: Tile, tile: Tile): void {
  checkLengths(tile);
  const { view } = out;
  let at = out.position + 4;
  let flags = switchesOf(tile);
  if (tile.blocked !== base.blocked) {
    flags |= 1;
    view.setUint8(at++, u8(tile.blocked));
  }
  for (let i = 0; i < 6; i++) {
    const graphic = tile.graphics[i]!;
    if (graphic !== base.graphics[i]) {
      flags |= 2 << i;
      view.setInt32(at, kept(i32(graphic)), true);
      at += 4;
    }
  }
  for (let i = 0; i < 6; i++) {
    const light = tile.lights[i]!;
    const old = base.lights[i]!;
    if (light.length !== 4) throw new RangeError("wrong length");
    if (light[0] !== old[0] || light[1] !== old[1] || light[2] !== old[2] || light[3] !== old[3]) {
      flags |= 0x80 << i;
      for (let j = 0; j < 4; j++, at += 4) view.setInt32(at, i32(light[j]!), true);
    }
  }
  if (tile.sound !== base.sound) {
    flags |= 1 << 20;
    view.setInt16(at, kept(i16(tile.sound)), true);
    at += 2;
  }
  if (tile.sign !== base.sign) {
    flags |= 1 << 22;
    view.setInt16(at, kept(i16(tile.sign)), true);
    at += 2;
  }
  view.setUint32(out.position, flags, true);
  out.position = at;
}

export function readTileDelta(input: Stream, base: Tile): Tile {
  const { view } = input;
  const flags = view.getUint32(input.position, true);
  if (flags >>> 24 !== 0) throw new RangeError("unknown bit");
  let at = input.position + 4;
  const blocked = flags & 1 ? view.getUint8(at++) : base.blocked;
  const graphics = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < 6; i++) {
    if (flags & (2 << i)) {
      graphics[i] = view.getInt32(at, true);
      at += 4;
    } else {
      graphics[i] = base.graphics[i]!;
    }
  }
  // oxlint-disable-next-line unicorn/no-new-array
  const lights = new Array<number[]>(6);
  for (let i = 0; i < 6; i++) {
    if (flags & (0x80 << i)) {
      lights[i] = [
        view.getInt32(at, true),
        view.getInt32(at + 4, true),
        view.getInt32(at + 8, true),
        view.getInt32(at + 12, true),
      ];
      at += 16;
    } else {
      const old = base.lights[i]!;
      lights[i] = [old[0]!, old[1]!, old[2]!, old[3]!];
    }
  }
  const sound = flags & (1 << 20) ? view.getInt16((at += 2) - 2, true) : base.sound;
  const sign = flags & (1 << 22) ? view.getInt16((at += 2) - 2, true) : base.sign;
  input.position = at;
  const mailbox = (flags & (1 << 13)) !== 0;
  const shadows = shadowsOf(flags);
  const blocksAttacks = (flags & (1 << 21)) !== 0;
  const warp = (flags & (1 << 23)) !== 0;
  return { blocked, graphics, lights, mailbox, shadows, sound, blocksAttacks, sign, warp };
}

export function writeUpdate(out: Stream, update: Update): void {
  let flags = update.noLerp ? 0xa0 : 0x80;
  if (u16(update.entity) > 255) flags |= 0x4000;
  if (update.model !== null) flags |= 0x400;
  if (update.frame !== null) flags |= 0x40;
  if (update.colormap !== null) flags |= 0x800;
  if (update.skin !== null) flags |= 0x1000;
  if (update.effects !== null) flags |= 0x2000;
  if (update.x !== null) flags |= 0x2;
  if (update.pitch !== null) flags |= 0x100;
  if (update.y !== null) flags |= 0x4;
  if (update.yaw !== null) flags |= 0x10;
  if (update.z !== null) flags |= 0x8;
  if (update.roll !== null) flags |= 0x200;
  const { view } = out;
  let at = out.position;
  if (flags > 0xff) view.setUint16((at += 2) - 2, flags | 1, true);
  else view.setUint8(at++, flags);
  if (flags & 0x4000) view.setUint16((at += 2) - 2, update.entity, true);
  else view.setUint8(at++, update.entity);
  if (flags & 0x400) view.setUint8(at++, u8(update.model!));
  if (flags & 0x40) view.setUint8(at++, u8(update.frame!));
  if (flags & 0x800) view.setUint8(at++, u8(update.colormap!));
  if (flags & 0x1000) view.setUint8(at++, u8(update.skin!));
  if (flags & 0x2000) view.setUint8(at++, u8(update.effects!));
  if (flags & 0x2) view.setInt16((at += 2) - 2, i16(update.x!), true);
  if (flags & 0x100) view.setInt8(at++, i8(update.pitch!));
  if (flags & 0x4) view.setInt16((at += 2) - 2, i16(update.y!), true);
  if (flags & 0x10) view.setInt8(at++, i8(update.yaw!));
  if (flags & 0x8) view.setInt16((at += 2) - 2, i16(update.z!), true);
  if (flags & 0x200) view.setInt8(at++, i8(update.roll!));
  out.position = at;
}

export function readUpdate(input: Stream): Update {
  const { view } = input;
  let at = input.position;
  let flags = view.getUint8(at++);
  if (flags & 1) flags |= view.getUint8(at++) << 8;
  if ((flags & 0x8080) !== 0x80) throw new RangeError("wrong bit");
  const update = {
    entity: flags & 0x4000 ? view.getUint16((at += 2) - 2, true) : view.getUint8(at++),
    model: flags & 0x400 ? view.getUint8(at++) : null,
    frame: flags & 0x40 ? view.getUint8(at++) : null,
    colormap: flags & 0x800 ? view.getUint8(at++) : null,
    skin: flags & 0x1000 ? view.getUint8(at++) : null,
    effects: flags & 0x2000 ? view.getUint8(at++) : null,
    x: flags & 0x2 ? view.getInt16((at += 2) - 2, true) : null,
    pitch: flags & 0x100 ? view.getInt8(at++) : null,
    y: flags & 0x4 ? view.getInt16((at += 2) - 2, true) : null,
    yaw: flags & 0x10 ? view.getInt8(at++) : null,
    z: flags & 0x8 ? view.getInt16((at += 2) - 2, true) : null,
    roll: flags & 0x200 ? view.getInt8(at++) : null,
    noLerp: (flags & 0x20) !== 0,
  };
  input.position = at;
  return update;
}

export function writeStateDelta(out: Stream, base: State, state: State): void {
  let flags = state.noLerp ? 0x20 : 0;
  if (state.model !== base.model) flags |= 0x200;
  if (state.frame !== base.frame) flags |= 0x40;
  if (state.colormap !== base.colormap) flags |= 0x400;
  if (state.skin !== base.skin) flags |= 0x800;
  if (state.effects !== base.effects) flags |= 0x1000;
  if (state.x !== base.x) flags |= 0x2;
  if (state.pitch !== base.pitch) flags |= 0x80;
  if (state.y !== base.y) flags |= 0x4;
  if (state.yaw !== base.yaw) flags |= 0x10;
  if (state.z !== base.z) flags |= 0x8;
  if (state.roll !== base.roll) flags |= 0x100;
  const { view } = out;
  let at = out.position;
  if (flags > 0xff) view.setUint16((at += 2) - 2, flags | 1, true);
  else view.setUint8(at++, flags);
  if (flags & 0x200) view.setUint8(at++, u8(state.model));
  if (flags & 0x40) view.setUint8(at++, u8(state.frame));
  if (flags & 0x400) view.setUint8(at++, u8(state.colormap));
  if (flags & 0x800) view.setUint8(at++, u8(state.skin));
  if (flags & 0x1000) view.setUint8(at++, u8(state.effects));
  if (flags & 0x2) view.setInt16((at += 2) - 2, i16(state.x), true);
  if (flags & 0x80) view.setInt8(at++, i8(state.pitch));
  if (flags & 0x4) view.setInt16((at += 2) - 2, i16(state.y), true);
  if (flags & 0x10) view.setInt8(at++, i8(state.yaw));
  if (flags & 0x8) view.setInt16((at += 2) - 2, i16(state.z), true);
  if (flags & 0x100) view.setInt8(at++, i8(state.roll));
  out.position = at;
}

export function readStateDelta(input: Stream, base: State): State {
  const { view } = input;
  let at = input.position;
  let flags = view.getUint8(at++);
  if (flags & 1) flags |= view.getUint8(at++) << 8;
  if (flags >> 13 !== 0) throw new RangeError("unknown bit");
  const state = {
    model: flags & 0x200 ? view.getUint8(at++) : base.model,
    frame: flags & 0x40 ? view.getUint8(at++) : base.frame,
    colormap: flags & 0x400 ? view.getUint8(at++) : base.colormap,
    skin: flags & 0x800 ? view.getUint8(at++) : base.skin,
    effects: flags & 0x1000 ? view.getUint8(at++) : base.effects,
    x: flags & 0x2 ? view.getInt16((at += 2) - 2, true) : base.x,
    pitch: flags & 0x80 ? view.getInt8(at++) : base.pitch,
    y: flags & 0x4 ? view.getInt16((at += 2) - 2, true) : base.y,
    yaw: flags & 0x10 ? view.getInt8(at++) : base.yaw,
    z: flags & 0x8 ? view.getInt16((at += 2) - 2, true) : base.z,
    roll: flags & 0x100 ? view.getInt8(at++) : base.roll,
    noLerp: (flags & 0x20) !== 0,
  };
  input.position = at;
  return state;
}
