# @helper Ending
# Notes that a field with `len = rest` has been written, after which nothing else may be.
class _Ending:
	var reached: bool

	func overrun(path: String, at: int) -> FlagpackError:
		var reason: String = "nothing may be written after a field with `len = rest`"
		return _Fail.of(FlagpackError.Kind.BAD_LENGTH, path, at, reason)


# @helper Write
# The writes that are too long to do in place. Each appends to `bytes`.
class _Write:
	# @helper undo: Write, inside
	# Takes back the value at `start`, and completes its error.
	static func undo(
		bytes: PackedByteArray, start: int, type: String, error: FlagpackError
	) -> FlagpackError:
		bytes.resize(start)
		error.offset = maxi(error.offset - start, 0)
		return _Fail.inside(type, error)

	# @helper put_integer: Write
	static func put_integer(bytes: PackedByteArray, value: int, width: int, big: bool) -> void:
		for i: int in width:
			bytes.append(value >> (8 * (width - 1 - i if big else i)))

	# @helper put_varint: Write
	# The sign counts as the top bit of 64.
	static func put_varint(bytes: PackedByteArray, value: int) -> void:
		while value & ~0x7f:
			bytes.append(value | 0x80)
			value = (value >> 7) & 0x1ffffffffffffff
		bytes.append(value)

	# @helper put_zigzag: Write, put_varint
	static func put_zigzag(bytes: PackedByteArray, value: int) -> void:
		put_varint(bytes, (value << 1) ^ (value >> 63))

	# @helper put_prefix: Write, put_varint, put_integer
	# Puts the length of all from `start` before it: in `width` bytes, or as a varint if that is 0.
	static func put_prefix(bytes: PackedByteArray, start: int, width: int, big: bool) -> void:
		var contents: PackedByteArray = bytes.slice(start)
		bytes.resize(start - maxi(width, 1))
		if width == 0:
			put_varint(bytes, contents.size())
		else:
			put_integer(bytes, contents.size(), width, big)
		bytes.append_array(contents)

	# @helper fill_prefix: Write
	# Puts a number that fits in the `width` bytes before `start`.
	static func fill_prefix(
		bytes: PackedByteArray, start: int, number: int, width: int, big: bool
	) -> void:
		for i: int in width:
			bytes[start - 1 - i if big else start - width + i] = number >> (8 * i)

	# @helper widen_prefix: Write
	# Moves the bytes from `start` on up by `extra`.
	static func widen_prefix(bytes: PackedByteArray, start: int, extra: int) -> void:
		var contents: PackedByteArray = bytes.slice(start)
		bytes.resize(start + extra)
		bytes.append_array(contents)

	# @helper too_long: Write
	static func too_long(path: String, at: int, length: int, prefix: String) -> FlagpackError:
		var reason: String = "length %d is too long for a %s prefix" % [length, prefix]
		return _Fail.of(FlagpackError.Kind.BAD_LENGTH, path, at, reason)

	# @helper unscalable: Write
	static func unscalable(path: String, at: int, steps: float, type: String) -> FlagpackError:
		var reason: String = "NaN and infinity cannot be scaled"
		if is_finite(steps):
			reason = "the scaled value does not fit in " + type
		return _Fail.of(FlagpackError.Kind.OUT_OF_RANGE, path, at, reason)
