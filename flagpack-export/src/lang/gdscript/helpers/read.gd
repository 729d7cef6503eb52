# @helper Read
# The reads that are too long to write in place, and the failures of all of them.
# A function that returns a `Variant` records a failure, and gives null for its caller to return.
# A read that can fail leaves its end in `reader._at`, or else an error for `locate` to complete.
class _Read:
	# @helper configure: Read, depth_limit
	# Applies `options`, and returns the limit on depth.
	static func configure(reader: Decoded, options: FlagpackOptions) -> int:
		reader._strict = options.strict
		# @if context
		reader._context = options.context
		reader._budget = maxi(options.max_alloc, 0)
		return _Fail.depth_limit(options)

	# @helper finish: Read, trailing
	# Says whether the value at `start` was read. It must reach `end`, unless that is 0.
	static func finish(reader: Decoded, type: String, start: int, end: int) -> bool:
		if reader._at < end and not reader.error:
			trailing(reader, "", reader._at, end - reader._at)
		if reader.error:
			reader.error.path = type + reader.error.path
			return false
		reader.length = reader._at - start
		return true

	# @helper fail: Read
	static func fail(
		reader: Decoded, kind: FlagpackError.Kind, path: String, at: int, reason: String
	) -> Variant:
		reader.error = _Fail.of(kind, path, at, reason)
		return null

	# @helper refuse: Read
	static func refuse(reader: Decoded, error: FlagpackError) -> Variant:
		reader.error = error
		return null

	# @helper within: Read
	static func within(reader: Decoded, steps: String) -> Variant:
		reader.error.path = steps + reader.error.path
		return null

	# @helper locate: Read, within
	static func locate(reader: Decoded, path: String, at: int) -> Variant:
		reader.error.offset = at
		return within(reader, path)

	# @helper bad_offset: Read, fail
	static func bad_offset(reader: Decoded, at: int) -> Variant:
		return fail(reader, FlagpackError.Kind.INVALID, "", at, "the offset is outside the input")

	# @helper short: Read, _run_out, _byte_count
	static func short(reader: Decoded, path: String, at: int, needs: int, left: int) -> Variant:
		return _run_out(reader, path, at, "needs %s, %d left" % [_byte_count(needs), left])

	# @helper trailing: Read, fail, _byte_count
	static func trailing(reader: Decoded, path: String, at: int, left: int) -> Variant:
		var reason: String = _byte_count(left) + " trailing after the value"
		return fail(reader, FlagpackError.Kind.TRAILING_BYTES, path, at, reason)

	# @helper over_budget: Read, fail, _byte_count
	# For when `memory` has been taken from a budget that did not have it.
	static func over_budget(reader: Decoded, path: String, at: int, memory: int) -> Variant:
		var reason: String = "needs %s of memory, %d left under the limit; raise it with `max_alloc`"
		reason %= [_byte_count(memory), reader._budget + memory]
		return fail(reader, FlagpackError.Kind.ALLOC_LIMIT, path, at, reason)

	# @helper not_strict: Read, fail
	static func not_strict(reader: Decoded, path: String, at: int, what: String) -> Variant:
		var reason: String = "strict decoding refuses " + what
		return fail(reader, FlagpackError.Kind.NON_CANONICAL, path, at, reason)

	# @helper bad_bool: Read, fail
	static func bad_bool(reader: Decoded, path: String, at: int, byte: int) -> Variant:
		var reason: String = "expected 0 or 1 for a bool or an option, found %d" % byte
		return fail(reader, FlagpackError.Kind.BAD_BOOL, path, at, reason)

	# @helper unheld: Read, fail
	static func unheld(reader: Decoded, path: String, at: int, bits: int) -> Variant:
		var reason: String = "GDScript cannot hold " + String.num_uint64(bits)
		return fail(reader, FlagpackError.Kind.OUT_OF_RANGE, path, at, reason)

	# @helper unclaimed: Read, fail, _lowest_bit
	static func unclaimed(reader: Decoded, path: String, at: int, bits: int) -> Variant:
		var reason: String = "bit %d of the flags is set, but no field claims it"
		return fail(reader, FlagpackError.Kind.UNCLAIMED_BIT, path, at, reason % _lowest_bit(bits))

	# @helper missing: Read, fail, _lowest_bit
	static func missing(reader: Decoded, path: String, at: int, bits: int) -> Variant:
		var reason: String = "bit %d of the flags is clear, but must always be set"
		return fail(reader, FlagpackError.Kind.MISSING_BIT, path, at, reason % _lowest_bit(bits))

	# @helper claim: Read, over_budget, short, product
	# Checks that there is the memory and the input for `count` elements.
	static func claim(reader: Decoded, count: int, memory: int, least: int, left: int) -> void:
		reader._budget -= _Values.product(count, memory)
		if reader._budget < 0:
			over_budget(reader, "", 0, _Values.product(count, memory))
		elif _Values.product(count, least) > left:
			short(reader, "", 0, _Values.product(count, least), left)

	# @helper unsigned: Read
	# Its bytes are known to be there. With a width of 8, the top bit comes out as the sign.
	static func unsigned(bytes: PackedByteArray, at: int, width: int, big: bool) -> int:
		var value: int = 0
		for i: int in width:
			value = (value << 8) | bytes[at + (i if big else width - 1 - i)]
		return value

	# @helper varint: Read, short, fail, not_strict
	# The top bit of 64 comes out as the sign.
	static func varint(reader: Decoded, bytes: PackedByteArray, at: int, end: int) -> int:
		var value: int = 0
		var shift: int = 0
		while at < end:
			var byte: int = bytes[at]
			at += 1
			if shift == 63 and byte > 1:
				var reason: String = "the varint is too long for its type"
				fail(reader, FlagpackError.Kind.OUT_OF_RANGE, "", 0, reason)
				return 0
			value |= (byte & 0x7f) << shift
			if byte < 0x80:
				if byte == 0 and shift > 0 and reader._strict:
					not_strict(reader, "", 0, "a padded varint")
				reader._at = at
				return value
			shift += 7
		short(reader, "", 0, 1, 0)
		return 0

	# @helper zigzag: Read, varint
	static func zigzag(reader: Decoded, bytes: PackedByteArray, at: int, end: int) -> int:
		var value: int = varint(reader, bytes, at, end)
		return ((value >> 1) & 0x7fffffffffffffff) ^ -(value & 1)

	# @helper varint_length: Read, varint
	static func varint_length(reader: Decoded, bytes: PackedByteArray, at: int, end: int) -> int:
		var length: int = varint(reader, bytes, at, end)
		return length if length >= 0 else 0x7fffffffffffffff

	# @helper text: Read, over_budget, fail, is_utf8
	# Godot's decoder mends bad UTF-8, stops at a NUL and drops a leading byte order mark.
	static func text(reader: Decoded, utf8: PackedByteArray) -> String:
		# A character takes four bytes in Godot, and the caller has charged for one.
		reader._budget -= 3 * utf8.size()
		if reader._budget < 0:
			over_budget(reader, "", 0, 3 * utf8.size())
			return ""
		# Sorting finds the lowest and the highest byte far sooner than a loop in a script does.
		var sorted: PackedByteArray = utf8.duplicate()
		sorted.sort()
		if sorted.is_empty() or (sorted[0] > 0 and sorted[-1] < 0x80):
			return utf8.get_string_from_ascii()
		if not is_utf8(utf8):
			fail(reader, FlagpackError.Kind.BAD_UTF8, "", 0, "invalid UTF-8")
		elif sorted[0] == 0:
			var reason: String = "GDScript cannot hold a NUL in a string"
			fail(reader, FlagpackError.Kind.OUT_OF_RANGE, "", 0, reason)
		if reader.error:
			return ""
		return (" ".to_utf8_buffer() + utf8).get_string_from_utf8().substr(1)

	# @helper find_nul: Read, fail, _run_out
	# How many bytes come before the next zero.
	static func find_nul(
		reader: Decoded, bytes: PackedByteArray, at: int, end: int, most: int
	) -> int:
		var found: int = bytes.find(0, at)
		if found >= 0 and found < end and found - at <= most:
			return found - at
		if end - at > most:
			var reason: String = "the length is over the max of %d" % most
			fail(reader, FlagpackError.Kind.BAD_LENGTH, "", 0, reason)
		else:
			_run_out(reader, "", 0, "no terminating zero in the rest")
		return 0

	# @helper magic: Read, fail, short
	static func magic(
		reader: Decoded, bytes: PackedByteArray, at: int, end: int, expected: PackedByteArray
	) -> void:
		var found: PackedByteArray = bytes.slice(at, mini(at + expected.size(), end))
		if found == expected:
			reader._at = at + found.size()
		elif found == expected.slice(0, found.size()):
			short(reader, "", 0, expected.size(), found.size())
		else:
			var reason: String = "expected the magic bytes " + expected.hex_encode()
			fail(reader, FlagpackError.Kind.BAD_MAGIC, "", 0, reason)

	# @helper is_utf8: Read
	static func is_utf8(data: PackedByteArray) -> bool:
		# How many bytes the character still needs, and the range of the next.
		var pending: int = 0
		var least: int = 0x80
		var most: int = 0xbf
		for byte: int in data:
			if pending > 0:
				if byte < least or byte > most:
					return false
				pending -= 1
				least = 0x80
				most = 0xbf
			elif byte >= 0x80:
				if byte < 0xc2 or byte > 0xf4:
					return false
				pending = 1 + int(byte >= 0xe0) + int(byte >= 0xf0)
				# These rule out overlong forms, surrogates and anything past U+10FFFF.
				least = 0xa0 if byte == 0xe0 else 0x90 if byte == 0xf0 else 0x80
				most = 0x9f if byte == 0xed else 0x8f if byte == 0xf4 else 0xbf
		return pending == 0

	# @helper _run_out: Read, fail
	static func _run_out(reader: Decoded, path: String, at: int, reason: String) -> Variant:
		if reader._windows == 0:
			return fail(reader, FlagpackError.Kind.TRUNCATED, path, at, reason)
		reason += " of the enclosing length"
		return fail(reader, FlagpackError.Kind.BAD_LENGTH, path, at, reason)

	# @helper _lowest_bit: Read
	static func _lowest_bit(bits: int) -> int:
		return String.num_uint64(bits & -bits, 2).length() - 1

	# @helper _byte_count: Read
	static func _byte_count(count: int) -> String:
		return "1 byte" if count == 1 else "%d bytes" % count
