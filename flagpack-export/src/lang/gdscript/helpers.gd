## Why a value could not be encoded or decoded, and where.
class FlagpackError:
	enum Kind {
		TRUNCATED,
		TRAILING_BYTES,
		UNCLAIMED_BIT,
		MISSING_BIT,
		BAD_MAGIC,
		BAD_TAG,
		BAD_BOOL,
		BAD_UTF8,
		OUT_OF_RANGE,
		BAD_LENGTH,
		LOST,
		CONFLICT,
		NON_CANONICAL,
		ALLOC_LIMIT,
		DEPTH_LIMIT,
		INVALID,
	}
	## What went wrong, for a program to match on. `TRUNCATED` means that more bytes could mend it.
	var kind: Kind = Kind.INVALID
	## The field, by its Rust names, as in `Map.tiles[17].lights[2]`.
	var path: String
	## Where its value starts, in the input or the output.
	var offset: int
	## The cause, for a person to read.
	var reason: String

	func _to_string() -> String:
		return "%s at byte %d: %s" % [path, offset, reason]


## Limits and strictness. Only `max_depth` applies to encoding.
class FlagpackOptions:
	## Whether to refuse every form that the encoder would not write.
	var strict: bool = false
	## The most bytes in all the strings and lists of one decode, as Rust would store them.
	var max_alloc: int = 64 << 20
	## The most levels of nesting. More than 200 counts as 200, to fit GDScript's call stack.
	var max_depth: int = 100


## The bytes of a value, or the reason that there are none.
class Encoded:
	## Empty after a failure.
	var bytes: PackedByteArray
	## Null after a success.
	var error: FlagpackError


## What every decoder gives besides its value.
class Decoded:
	## How many bytes the value took, or 0 after a failure.
	var length: int
	## Null after a success.
	var error: FlagpackError


# A place in the input or the output, and the path to the value there. It keeps its first failure.
class _Cursor:
	const MAX_DEPTH: int = 200
	var error: FlagpackError
	var position: int
	# Where the flags word of the innermost frame starts.
	var word_start: int
	var _root: String
	var _levels: int
	# The innermost frame: a variant, a field or an index, and where that starts.
	var _variant: String
	var _part: Variant
	var _start: int
	var _outer_frames: Array[Array]

	func _init(root: String, options: FlagpackOptions) -> void:
		_root = root
		_levels = clampi(options.max_depth, 0, MAX_DEPTH) if options else 100

	# @helper fail
	func fail(kind: FlagpackError.Kind, reason: String) -> void:
		if error:
			return
		error = FlagpackError.new()
		error.kind = kind
		error.path = _root
		error.offset = _start
		error.reason = reason
		for frame: Array in _outer_frames + [[_variant, _part]]:
			if frame[0]:
				error.path += ".%s" % frame[0]
			if frame[1] != null:
				error.path += ("[%d]" if frame[1] is int else ".%s") % frame[1]

	# @helper open
	func open() -> void:
		_outer_frames.append([_variant, _part, _start, word_start])
		_variant = ""
		_part = null

	# @helper close
	func close() -> void:
		var frame: Array = _outer_frames.pop_back()
		_variant = frame[0]
		_part = frame[1]
		_start = frame[2]
		word_start = frame[3]

	# @helper enter: fail, open
	func enter() -> void:
		if _levels <= 0:
			var reason: String = "nested too deeply; raise the limit with `max_depth`, up to %d"
			fail(FlagpackError.Kind.DEPTH_LIMIT, reason % MAX_DEPTH)
		_levels -= 1
		open()

	# @helper leave: close
	func leave() -> void:
		close()
		_levels += 1

	# @helper field
	func field(name: String) -> void:
		_part = name
		_start = position

	# @helper element
	func element(index: int) -> void:
		_part = index
		_start = position

	# @helper variant: mark
	func variant(name: String) -> void:
		mark()
		_variant = name

	# @helper mark
	func mark() -> void:
		_part = null
		_start = position

	# @helper mark_word: mark
	func mark_word() -> void:
		mark()
		word_start = position

	# @helper point_at_word
	func point_at_word() -> void:
		_start = word_start


# After a failure, every read gives zero or an empty value.
class _Reader:
	extends _Cursor
	var strict: bool
	# How many length prefixes are around the position.
	var bounds: int
	var _input: PackedByteArray
	var _origin: int
	var _limit: int
	var _budget: int

	# @needs fail
	func _init(root: String, input: PackedByteArray, offset: int, options: FlagpackOptions) -> void:
		super(root, options)
		strict = options.strict if options else false
		position = offset
		_start = offset
		_input = input
		_origin = offset
		_limit = input.size()
		_budget = options.max_alloc if options else 64 << 20
		if offset < 0 or offset > _limit:
			fail(FlagpackError.Kind.INVALID, "the offset is outside the input")

	# @helper finish: mark, _refuse_trailing
	# Fills in `result`, and says whether all went well.
	func finish(result: Decoded, whole: bool) -> bool:
		if whole:
			mark()
			_refuse_trailing()
		result.error = error
		result.length = 0 if error else position - _origin
		return error == null

	# @helper remaining
	func remaining() -> int:
		return 0 if error else _limit - position

	# @helper need: remaining, _run_out, _byte_count
	func need(length: int) -> bool:
		if error:
			return false
		if length > _limit - position:
			_run_out("needs %s, %d left" % [_byte_count(length), remaining()])
			return false
		return true

	# @helper charge: fail, _byte_count
	func charge(memory: int) -> void:
		if memory <= _budget:
			_budget -= memory
			return
		var reason: String = "needs %s of memory, %d left under the limit; raise it with `max_alloc`"
		fail(FlagpackError.Kind.ALLOC_LIMIT, reason % [_byte_count(memory), _budget])

	# @helper claim: need, charge, product
	func claim(count: int, memory: int, wire: int) -> void:
		charge(_Values.product(count, memory))
		need(_Values.product(count, wire))

	# @helper begin_window
	func begin_window(length: int) -> int:
		var outer: int = _limit
		_limit = position + length
		bounds += 1
		return outer

	# @helper end_window: _refuse_trailing
	func end_window(outer: int) -> void:
		_refuse_trailing()
		_limit = outer
		bounds -= 1

	# @helper unsigned: need
	# With a width of 8, the top bit comes out as the sign.
	func unsigned(width: int, big: bool = false) -> int:
		if not need(width):
			return 0
		var value: int = 0
		for i: int in width:
			value = (value << 8) | _input[position + (i if big else width - 1 - i)]
		position += width
		return value

	# @helper signed: unsigned
	func signed(width: int, big: bool = false) -> int:
		var unused: int = 64 - 8 * width
		return (unsigned(width, big) << unused) >> unused

	# @helper varint: fail, unsigned
	# The top bit of 64 comes out as the sign.
	func varint() -> int:
		var value: int = 0
		for shift: int in range(0, 64, 7):
			var byte: int = unsigned(1)
			if shift == 63 and byte > 1:
				fail(FlagpackError.Kind.OUT_OF_RANGE, "the varint is too long for its type")
			if strict and shift > 0 and byte == 0:
				fail(FlagpackError.Kind.NON_CANONICAL, "strict decoding refuses a padded varint")
			value |= (byte & 0x7f) << shift
			if byte < 0x80:
				break
		return 0 if error else value

	# @helper zigzag: varint
	func zigzag() -> int:
		var value: int = varint()
		return ((value >> 1) & _Values.INT_MAX) ^ -(value & 1)

	# @helper u64: fail
	# The number that these bits are as a u64.
	func u64(bits: int) -> int:
		if bits >= 0:
			return bits
		fail(FlagpackError.Kind.OUT_OF_RANGE, "GDScript cannot hold " + String.num_uint64(bits))
		return 0

	# @helper varint_length: varint
	func varint_length() -> int:
		var length: int = varint()
		return length if length >= 0 else _Values.INT_MAX

	# @helper boolean: fail, unsigned
	func boolean() -> bool:
		var byte: int = unsigned(1)
		if byte > 1:
			var reason: String = "expected 0 or 1 for a bool or an option, found %d"
			fail(FlagpackError.Kind.BAD_BOOL, reason % byte)
		return byte == 1

	# @helper floating: unsigned, from_f64_bits, from_f32_bits
	func floating(width: int, big: bool = false) -> float:
		var bits: int = unsigned(width, big)
		return _Floats.from_f32_bits(bits) if width == 4 else _Floats.from_f64_bits(bits)

	# @helper bytes: need
	func bytes(length: int) -> PackedByteArray:
		if not need(length):
			return PackedByteArray()
		position += length
		return _input.slice(position - length, position)

	# @helper text: fail, bytes, is_utf8
	# Godot's decoder mends bad UTF-8, stops at a NUL and drops a leading byte order mark.
	func text(length: int) -> String:
		var utf8: PackedByteArray = bytes(length)
		if not _Values.is_utf8(utf8):
			fail(FlagpackError.Kind.BAD_UTF8, "invalid UTF-8")
		elif utf8.has(0):
			fail(FlagpackError.Kind.OUT_OF_RANGE, "GDScript cannot hold a NUL in a string")
		if error:
			return ""
		return (" ".to_utf8_buffer() + utf8).get_string_from_utf8().substr(1)

	# @helper find_nul: fail, remaining, _run_out
	func find_nul(max_length: int) -> int:
		for length: int in mini(remaining(), max_length + 1):
			if _input[position + length] == 0:
				return length
		if remaining() > max_length:
			fail(FlagpackError.Kind.BAD_LENGTH, "the length is over the max of %d" % max_length)
		_run_out("no terminating zero in the rest")
		return 0

	# @helper magic: fail, remaining, bytes
	func magic(expected: PackedByteArray) -> void:
		for i: int in mini(expected.size(), remaining()):
			if _input[position + i] != expected[i]:
				var reason: String = "expected the magic bytes " + expected.hex_encode()
				fail(FlagpackError.Kind.BAD_MAGIC, reason)
		bytes(expected.size())

	# @helper check_word: fail, _lowest_bit
	func check_word(word: int, claimed: int, always: int) -> void:
		if word & ~claimed:
			var reason: String = "bit %d of the flags is set, but no field claims it"
			fail(FlagpackError.Kind.UNCLAIMED_BIT, reason % _lowest_bit(word & ~claimed))
		elif always & ~word:
			var reason: String = "bit %d of the flags is clear, but must always be set"
			fail(FlagpackError.Kind.MISSING_BIT, reason % _lowest_bit(always & ~word))

	# @helper _run_out: fail
	func _run_out(reason: String) -> void:
		if bounds == 0:
			fail(FlagpackError.Kind.TRUNCATED, reason)
		else:
			fail(FlagpackError.Kind.BAD_LENGTH, reason + " of the enclosing length")

	# @helper _refuse_trailing: fail, remaining, _byte_count
	func _refuse_trailing() -> void:
		if remaining() > 0:
			var reason: String = _byte_count(remaining()) + " trailing after the value"
			fail(FlagpackError.Kind.TRAILING_BYTES, reason)

	# @helper _lowest_bit
	static func _lowest_bit(bits: int) -> int:
		return String.num_uint64(bits & -bits, 2).length() - 1

	# @helper _byte_count
	static func _byte_count(count: int) -> String:
		return "1 byte" if count == 1 else "%d bytes" % count


class _Writer:
	extends _Cursor
	var output: PackedByteArray
	# Whether a field with `len = rest` has been written.
	var ended: bool

	# @helper result
	func result() -> Encoded:
		var encoded: Encoded = Encoded.new()
		encoded.error = error
		if not error:
			encoded.bytes = output
		return encoded

	# @helper integer: _advance
	func integer(value: int, width: int, big: bool = false) -> void:
		_advance(width)
		for i: int in width:
			output.append((value >> (8 * (width - 1 - i if big else i))) & 0xff)

	# @helper varint: integer
	# The sign counts as the top bit of 64.
	func varint(value: int) -> void:
		var rest: int = value
		while rest & ~0x7f:
			integer(rest | 0x80, 1)
			rest = (rest >> 7) & (_Values.INT_MAX >> 6)
		integer(rest, 1)

	# @helper zigzag: varint
	func zigzag(value: int) -> void:
		varint((value << 1) ^ (value >> 63))

	# @helper boolean: integer
	func boolean(value: bool) -> void:
		integer(int(value), 1)

	# @helper floating: integer, to_f64_bits, to_f32_bits
	func floating(value: float, width: int, big: bool = false) -> void:
		var bits: int = _Floats.to_f32_bits(value) if width == 4 else _Floats.to_f64_bits(value)
		integer(bits, width, big)

	# @helper bytes: _advance
	func bytes(value: PackedByteArray) -> void:
		_advance(value.size())
		output.append_array(value)

	# @helper prefix: fail, varint, integer
	# A length in `width` bytes, or as a varint if that is 0.
	func prefix(length: int, width: int = 0, big: bool = false) -> void:
		if width == 0:
			varint(length)
			return
		if length >> (8 * width):
			var reason: String = "length %d is too long for a u%d prefix" % [length, 8 * width]
			fail(FlagpackError.Kind.BAD_LENGTH, reason)
		integer(length, width, big)

	# @helper begin_frame: integer
	func begin_frame(width: int) -> int:
		integer(0, width)
		return position

	# @helper end_frame: bytes, prefix
	# Puts the length of the bytes from `start` before them.
	func end_frame(start: int, width: int = 0, big: bool = false) -> void:
		var contents: PackedByteArray = output.slice(start)
		position = start - maxi(width, 1)
		output.resize(position)
		ended = false
		prefix(contents.size(), width, big)
		bytes(contents)

	# @helper end
	func end() -> void:
		ended = true

	# @helper _advance: fail
	func _advance(length: int) -> void:
		if ended and length > 0:
			var reason: String = "nothing may be written after a field with `len = rest`"
			fail(FlagpackError.Kind.BAD_LENGTH, reason)
		position += length


# Refuses what GDScript can hold and the Rust type cannot.
class _Checker:
	extends _Cursor

	func _init(root: String, options: FlagpackOptions) -> void:
		super(root, options)
		# This limit only stops a cyclic value. The writer has the real one.
		_levels += 100

	# @helper has_type: _expected
	func has_type(value: Variant, type: Variant.Type) -> bool:
		if typeof(value) != type:
			_expected(type_string(type), value)
		return error == null

	# @helper instance: _expected
	func instance(value: Variant, type: Variant, name: String) -> bool:
		if not (is_instance_valid(value) and is_instance_of(value, type)):
			_expected(name, value)
		return error == null

	# @helper in_range: fail, has_type
	func in_range(value: Variant, least: int, most: int) -> void:
		if has_type(value, TYPE_INT) and (value < least or value > most):
			var reason: String = "%d is not between %d and %d" % [value, least, most]
			fail(FlagpackError.Kind.OUT_OF_RANGE, reason)

	# @helper number: has_type
	func number(value: Variant) -> bool:
		return value is int or has_type(value, TYPE_FLOAT)

	# @helper single: fail, number, to_f32
	# An f32 may be rounded, but not to infinity.
	func single(value: Variant) -> void:
		if number(value) and is_finite(value as float) and is_inf(_Floats.to_f32(value as float)):
			fail(FlagpackError.Kind.OUT_OF_RANGE, "%s does not fit in f32" % value)

	# @helper unicode: fail, has_type
	func unicode(value: Variant) -> void:
		if not (value is StringName or has_type(value, TYPE_STRING)):
			return
		var string: String = value
		for i: int in string.length():
			var code: int = string.unicode_at(i)
			if code <= 0 or code > 0x10ffff or (code >= 0xd800 and code <= 0xdfff):
				fail(FlagpackError.Kind.BAD_UTF8, "U+%04X cannot be written as UTF-8" % code)

	# @helper array: fail, has_type
	func array(value: Variant, length: int = -1) -> void:
		if has_type(value, TYPE_ARRAY) and length >= 0 and len(value) != length:
			var reason: String = "expected %d elements, found %d" % [length, len(value)]
			fail(FlagpackError.Kind.BAD_LENGTH, reason)

	# @helper _expected: fail
	func _expected(what: String, value: Variant) -> void:
		var found: String = "null" if value == null else type_string(typeof(value))
		fail(FlagpackError.Kind.INVALID, "expected %s, found %s" % [what, found])


# Floats by their bits.
class _Floats:
	extends RefCounted

	# @helper to_f64_bits
	static func to_f64_bits(value: float) -> int:
		return PackedFloat64Array([value]).to_byte_array().decode_s64(0)

	# @helper from_f64_bits
	static func from_f64_bits(bits: int) -> float:
		return PackedInt64Array([bits]).to_byte_array().decode_double(0)

	# @helper to_f32_bits: to_f64_bits
	# A NaN is moved by hand, since a conversion would change a signalling one.
	static func to_f32_bits(value: float) -> int:
		if not is_nan(value):
			return PackedFloat32Array([value]).to_byte_array().decode_u32(0)
		var bits: int = to_f64_bits(value)
		var payload: int = (bits >> 29) & 0x7fffff
		return ((bits >> 32) & 0xff800000) | (payload if payload else 0x400000)

	# @helper from_f32_bits: from_f64_bits
	static func from_f32_bits(bits: int) -> float:
		if (bits & 0x7fffffff) <= 0x7f800000:
			return PackedInt64Array([bits]).to_byte_array().decode_float(0)
		return from_f64_bits(((bits >> 31) << 63) | (0x7ff << 52) | ((bits & 0x7fffff) << 29))

	# @helper to_f32
	static func to_f32(value: float) -> float:
		return value if is_nan(value) else PackedFloat32Array([value])[0]

	# @helper same_f32: to_f32_bits
	static func same_f32(a: float, b: float) -> bool:
		return to_f32_bits(a) == to_f32_bits(b)

	# @helper same_f64: to_f64_bits
	static func same_f64(a: float, b: float) -> bool:
		return to_f64_bits(a) == to_f64_bits(b)


class _Values:
	const INT_MAX: int = 0x7fffffffffffffff

	# @helper product
	# The product of two lengths, which cannot overflow and is exact if both are below 2^31.
	static func product(a: int, b: int) -> int:
		return mini(a, 0x7fffffff) * mini(b, 0x7fffffff)

	# @helper filled
	# Gives the empty `items` that many new elements.
	static func filled(items: Array, length: int, make: Callable) -> Array:
		while items.size() < length:
			items.append(make.call())
		return items

	# @helper is_utf8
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
