extends RefCounted
## The codecs of Quake's updates and states, as a careful person would write them, on the port's
## own classes.
##
## A writer checks ranges and room, and returns where it stopped or -1. A reader checks bounds and
## unknown bits, and returns null for bad input.

# gdlint: disable=max-returns

const MAX_LEN: int = 18

## Where the next read starts.
var position: int


func write_update(bytes: PackedByteArray, start: int, value: Bench.Update) -> int:
	if bytes.size() - start < MAX_LEN or value.entity & ~0xffff:
		return -1
	var flags: int = 0xa0 if value.no_lerp else 0x80
	if value.entity > 0xff:
		flags |= 0x4001
	# The bits of the second byte come first, since they decide where the fields start.
	if value.model != null:
		flags |= 0x401
	if value.colormap != null:
		flags |= 0x801
	if value.skin != null:
		flags |= 0x1001
	if value.effects != null:
		flags |= 0x2001
	if value.pitch != null:
		flags |= 0x101
	if value.roll != null:
		flags |= 0x201
	var at: int = start + 1
	if flags & 1:
		bytes[at] = flags >> 8
		at += 1
	bytes.encode_u16(at, value.entity)
	at += 2 if flags & 0x4000 else 1
	var number: int
	if flags & 0x400:
		number = value.model
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.frame != null:
		flags |= 0x40
		number = value.frame
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if flags & 0x800:
		number = value.colormap
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if flags & 0x1000:
		number = value.skin
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if flags & 0x2000:
		number = value.effects
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.x != null:
		flags |= 0x2
		number = value.x
		if (number + 0x8000) & ~0xffff:
			return -1
		bytes.encode_s16(at, number)
		at += 2
	if flags & 0x100:
		number = value.pitch
		if (number + 0x80) & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.y != null:
		flags |= 0x4
		number = value.y
		if (number + 0x8000) & ~0xffff:
			return -1
		bytes.encode_s16(at, number)
		at += 2
	if value.yaw != null:
		flags |= 0x10
		number = value.yaw
		if (number + 0x80) & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.z != null:
		flags |= 0x8
		number = value.z
		if (number + 0x8000) & ~0xffff:
			return -1
		bytes.encode_s16(at, number)
		at += 2
	if flags & 0x200:
		number = value.roll
		if (number + 0x80) & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	bytes[start] = flags
	return at


func read_update(bytes: PackedByteArray) -> Bench.Update:
	var at: int = position
	var end: int = bytes.size()
	if at >= end:
		return null
	var flags: int = bytes[at]
	at += 1
	if flags & 1:
		if at >= end:
			return null
		flags |= bytes[at] << 8
		at += 1
	var width: int = 2 if flags & 0x4000 else 1
	if (flags & 0x8080) != 0x80 or at + width > end:
		return null
	var entity: int = bytes[at] if width == 1 else bytes.decode_u16(at)
	at += width
	var model: Variant = null
	if flags & 0x400:
		if at >= end:
			return null
		model = bytes[at]
		at += 1
	var frame: Variant = null
	if flags & 0x40:
		if at >= end:
			return null
		frame = bytes[at]
		at += 1
	var colormap: Variant = null
	if flags & 0x800:
		if at >= end:
			return null
		colormap = bytes[at]
		at += 1
	var skin: Variant = null
	if flags & 0x1000:
		if at >= end:
			return null
		skin = bytes[at]
		at += 1
	var effects: Variant = null
	if flags & 0x2000:
		if at >= end:
			return null
		effects = bytes[at]
		at += 1
	var x: Variant = null
	if flags & 0x2:
		if at + 2 > end:
			return null
		x = bytes.decode_s16(at)
		at += 2
	var pitch: Variant = null
	if flags & 0x100:
		if at >= end:
			return null
		pitch = bytes.decode_s8(at)
		at += 1
	var y: Variant = null
	if flags & 0x4:
		if at + 2 > end:
			return null
		y = bytes.decode_s16(at)
		at += 2
	var yaw: Variant = null
	if flags & 0x10:
		if at >= end:
			return null
		yaw = bytes.decode_s8(at)
		at += 1
	var z: Variant = null
	if flags & 0x8:
		if at + 2 > end:
			return null
		z = bytes.decode_s16(at)
		at += 2
	var roll: Variant = null
	if flags & 0x200:
		if at >= end:
			return null
		roll = bytes.decode_s8(at)
		at += 1
	position = at
	return Bench.Update.new(
		entity,
		model,
		frame,
		colormap,
		skin,
		effects,
		x,
		pitch,
		y,
		yaw,
		z,
		roll,
		(flags & 0x20) != 0
	)


func write_state_delta(
	bytes: PackedByteArray, start: int, base: Bench.State, value: Bench.State
) -> int:
	if bytes.size() - start < MAX_LEN:
		return -1
	var flags: int = 0x20 if value.no_lerp else 0
	# The bits of the second byte come first, since they decide where the fields start.
	if value.model != base.model:
		flags |= 0x201
	if value.colormap != base.colormap:
		flags |= 0x401
	if value.skin != base.skin:
		flags |= 0x801
	if value.effects != base.effects:
		flags |= 0x1001
	if value.roll != base.roll:
		flags |= 0x101
	var at: int = start + 1
	if flags & 1:
		bytes[at] = flags >> 8
		at += 1
	var number: int
	if flags & 0x200:
		number = value.model
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.frame != base.frame:
		flags |= 0x40
		number = value.frame
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if flags & 0x400:
		number = value.colormap
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if flags & 0x800:
		number = value.skin
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if flags & 0x1000:
		number = value.effects
		if number & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.x != base.x:
		flags |= 0x2
		number = value.x
		if (number + 0x8000) & ~0xffff:
			return -1
		bytes.encode_s16(at, number)
		at += 2
	if value.pitch != base.pitch:
		flags |= 0x80
		number = value.pitch
		if (number + 0x80) & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.y != base.y:
		flags |= 0x4
		number = value.y
		if (number + 0x8000) & ~0xffff:
			return -1
		bytes.encode_s16(at, number)
		at += 2
	if value.yaw != base.yaw:
		flags |= 0x10
		number = value.yaw
		if (number + 0x80) & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	if value.z != base.z:
		flags |= 0x8
		number = value.z
		if (number + 0x8000) & ~0xffff:
			return -1
		bytes.encode_s16(at, number)
		at += 2
	if flags & 0x100:
		number = value.roll
		if (number + 0x80) & ~0xff:
			return -1
		bytes[at] = number
		at += 1
	bytes[start] = flags
	return at


func read_state_delta(bytes: PackedByteArray, base: Bench.State) -> Bench.State:
	var at: int = position
	var end: int = bytes.size()
	if at >= end:
		return null
	var flags: int = bytes[at]
	at += 1
	if flags & 1:
		if at >= end:
			return null
		flags |= bytes[at] << 8
		at += 1
	if flags & ~0x1fff:
		return null
	var model: int = base.model
	if flags & 0x200:
		if at >= end:
			return null
		model = bytes[at]
		at += 1
	var frame: int = base.frame
	if flags & 0x40:
		if at >= end:
			return null
		frame = bytes[at]
		at += 1
	var colormap: int = base.colormap
	if flags & 0x400:
		if at >= end:
			return null
		colormap = bytes[at]
		at += 1
	var skin: int = base.skin
	if flags & 0x800:
		if at >= end:
			return null
		skin = bytes[at]
		at += 1
	var effects: int = base.effects
	if flags & 0x1000:
		if at >= end:
			return null
		effects = bytes[at]
		at += 1
	var x: int = base.x
	if flags & 0x2:
		if at + 2 > end:
			return null
		x = bytes.decode_s16(at)
		at += 2
	var pitch: int = base.pitch
	if flags & 0x80:
		if at >= end:
			return null
		pitch = bytes.decode_s8(at)
		at += 1
	var y: int = base.y
	if flags & 0x4:
		if at + 2 > end:
			return null
		y = bytes.decode_s16(at)
		at += 2
	var yaw: int = base.yaw
	if flags & 0x10:
		if at >= end:
			return null
		yaw = bytes.decode_s8(at)
		at += 1
	var z: int = base.z
	if flags & 0x8:
		if at + 2 > end:
			return null
		z = bytes.decode_s16(at)
		at += 2
	var roll: int = base.roll
	if flags & 0x100:
		if at >= end:
			return null
		roll = bytes.decode_s8(at)
		at += 1
	position = at
	return Bench.State.new(
		model, frame, colormap, skin, effects, x, pitch, y, yaw, z, roll, (flags & 0x20) != 0
	)
