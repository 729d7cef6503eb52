extends RefCounted
## The codecs of a tile, as a careful person would write them, on the port's own classes.
##
## A writer checks ranges and room, and returns where it stopped or -1. A reader checks bounds and
## unknown bits, and returns null for bad input.

@warning_ignore_start("return_value_discarded")
# gdlint: disable=max-returns

const MAX_LEN: int = 129
const UNLIT: Array[int] = [-1, -1, -1, -1]

## Where the next read starts.
var position: int


func write_tile(bytes: PackedByteArray, start: int, tile: Bench.Tile) -> int:
	var graphics: Array[int] = tile.graphics
	var lights: Array[Array] = tile.lights
	var shadows: Array[bool] = tile.shadows
	if (
		bytes.size() - start < MAX_LEN
		or graphics.size() != 6
		or lights.size() != 6
		or shadows.size() != 6
	):
		return -1
	var flags: int = 0
	var at: int = start + 4
	if tile.blocked:
		if tile.blocked & ~0xff:
			return -1
		flags = 1
		bytes[at] = tile.blocked
		at += 1
	for i: int in 6:
		var graphic: int = graphics[i]
		if graphic:
			if graphic & ~0x7fffffff:
				return -1
			flags |= 2 << i
			bytes.encode_s32(at, graphic)
			at += 4
	for i: int in 6:
		if shadows[i]:
			flags |= 0x4000 << i
		if lights[i] != UNLIT:
			if lights[i].size() != 4:
				return -1
			flags |= 0x80 << i
			for light: int in lights[i]:
				if (light + 0x80000000) & ~0xffffffff:
					return -1
				bytes.encode_s32(at, light)
				at += 4
	if tile.sound:
		if tile.sound & ~0x7fff:
			return -1
		flags |= 0x100000
		bytes.encode_s16(at, tile.sound)
		at += 2
	if tile.sign:
		if tile.sign & ~0x7fff:
			return -1
		flags |= 0x400000
		bytes.encode_s16(at, tile.sign)
		at += 2
	if tile.mailbox:
		flags |= 0x2000
	if tile.blocks_attacks:
		flags |= 0x200000
	if tile.warp:
		flags |= 0x800000
	bytes.encode_u32(start, flags)
	return at


func read_tile(bytes: PackedByteArray) -> Bench.Tile:
	var at: int = position + 4
	var end: int = bytes.size()
	if at > end:
		return null
	var flags: int = bytes.decode_u32(at - 4)
	if flags & ~0xffffff:
		return null
	var blocked: int = 0
	if flags & 1:
		if at >= end:
			return null
		blocked = bytes[at]
		at += 1
	var graphics: Array[int] = [0, 0, 0, 0, 0, 0]
	for i: int in 6:
		if flags & (2 << i):
			if at + 4 > end:
				return null
			graphics[i] = bytes.decode_s32(at)
			at += 4
	var lights: Array[Array] = []
	for i: int in 6:
		if flags & (0x80 << i):
			if at + 16 > end:
				return null
			lights.append(
				[
					bytes.decode_s32(at),
					bytes.decode_s32(at + 4),
					bytes.decode_s32(at + 8),
					bytes.decode_s32(at + 12)
				]
			)
			at += 16
		else:
			lights.append(UNLIT.duplicate())
	var shadows: Array[bool] = [false, false, false, false, false, false]
	if flags & 0xfc000:
		for i: int in 6:
			shadows[i] = (flags & (0x4000 << i)) != 0
	var sound: int = 0
	if flags & 0x100000:
		if at + 2 > end:
			return null
		sound = bytes.decode_s16(at)
		at += 2
	var sign_id: int = 0
	if flags & 0x400000:
		if at + 2 > end:
			return null
		sign_id = bytes.decode_s16(at)
		at += 2
	position = at
	return Bench.Tile.new(
		blocked,
		graphics,
		lights,
		(flags & 0x2000) != 0,
		shadows,
		sound,
		(flags & 0x200000) != 0,
		sign_id,
		(flags & 0x800000) != 0
	)


func write_tile_delta(
	bytes: PackedByteArray, start: int, base: Bench.Tile, tile: Bench.Tile
) -> int:
	var graphics: Array[int] = tile.graphics
	var lights: Array[Array] = tile.lights
	var shadows: Array[bool] = tile.shadows
	if (
		bytes.size() - start < MAX_LEN
		or graphics.size() != 6
		or lights.size() != 6
		or shadows.size() != 6
	):
		return -1
	var flags: int = 0
	var at: int = start + 4
	if tile.blocked != base.blocked:
		if tile.blocked & ~0xff:
			return -1
		flags = 1
		bytes[at] = tile.blocked
		at += 1
	if graphics != base.graphics:
		for i: int in 6:
			var graphic: int = graphics[i]
			if graphic != base.graphics[i]:
				if graphic & ~0x7fffffff:
					return -1
				flags |= 2 << i
				bytes.encode_s32(at, graphic)
				at += 4
	for i: int in 6:
		if shadows[i]:
			flags |= 0x4000 << i
		if lights[i] != base.lights[i]:
			if lights[i].size() != 4:
				return -1
			flags |= 0x80 << i
			for light: int in lights[i]:
				if (light + 0x80000000) & ~0xffffffff:
					return -1
				bytes.encode_s32(at, light)
				at += 4
	if tile.sound != base.sound:
		if tile.sound & ~0x7fff:
			return -1
		flags |= 0x100000
		bytes.encode_s16(at, tile.sound)
		at += 2
	if tile.sign != base.sign:
		if tile.sign & ~0x7fff:
			return -1
		flags |= 0x400000
		bytes.encode_s16(at, tile.sign)
		at += 2
	if tile.mailbox:
		flags |= 0x2000
	if tile.blocks_attacks:
		flags |= 0x200000
	if tile.warp:
		flags |= 0x800000
	bytes.encode_u32(start, flags)
	return at


func read_tile_delta(bytes: PackedByteArray, base: Bench.Tile) -> Bench.Tile:
	var at: int = position + 4
	var end: int = bytes.size()
	if at > end:
		return null
	var flags: int = bytes.decode_u32(at - 4)
	if flags & ~0xffffff:
		return null
	var blocked: int = base.blocked
	if flags & 1:
		if at >= end:
			return null
		blocked = bytes[at]
		at += 1
	var graphics: Array[int] = base.graphics.duplicate()
	for i: int in 6:
		if flags & (2 << i):
			if at + 4 > end:
				return null
			graphics[i] = bytes.decode_s32(at)
			at += 4
	var lights: Array[Array] = []
	for i: int in 6:
		if flags & (0x80 << i):
			if at + 16 > end:
				return null
			lights.append(
				[
					bytes.decode_s32(at),
					bytes.decode_s32(at + 4),
					bytes.decode_s32(at + 8),
					bytes.decode_s32(at + 12)
				]
			)
			at += 16
		else:
			lights.append(base.lights[i].duplicate())
	var shadows: Array[bool] = [false, false, false, false, false, false]
	if flags & 0xfc000:
		for i: int in 6:
			shadows[i] = (flags & (0x4000 << i)) != 0
	var sound: int = base.sound
	if flags & 0x100000:
		if at + 2 > end:
			return null
		sound = bytes.decode_s16(at)
		at += 2
	var sign_id: int = base.sign
	if flags & 0x400000:
		if at + 2 > end:
			return null
		sign_id = bytes.decode_s16(at)
		at += 2
	position = at
	return Bench.Tile.new(
		blocked,
		graphics,
		lights,
		(flags & 0x2000) != 0,
		shadows,
		sound,
		(flags & 0x200000) != 0,
		sign_id,
		(flags & 0x800000) != 0
	)
