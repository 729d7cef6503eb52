# @helper Check
# The errors for values that GDScript can hold and the Rust type cannot.
class _Check:
	# @helper wrong_type: Check
	static func wrong_type(path: String, value: Variant, expected: String) -> FlagpackError:
		var found: String = "null" if value == null else type_string(typeof(value))
		var reason: String = "expected %s, found %s" % [expected, found]
		return _Fail.of(FlagpackError.Kind.INVALID, path, 0, reason)

	# @helper bad_int: Check, wrong_type
	static func bad_int(path: String, value: Variant, least: int, most: int) -> FlagpackError:
		if value is not int:
			return wrong_type(path, value, "int")
		var reason: String = "%d is not between %d and %d" % [value, least, most]
		return _Fail.of(FlagpackError.Kind.OUT_OF_RANGE, path, 0, reason)

	# @helper bad_f32: Check, wrong_type
	static func bad_f32(path: String, value: Variant) -> FlagpackError:
		if value is not float:
			return wrong_type(path, value, "float")
		return _Fail.of(FlagpackError.Kind.OUT_OF_RANGE, path, 0, "%s does not fit in f32" % value)

	# @helper bad_array: Check, wrong_type
	static func bad_array(path: String, value: Variant, length: int) -> FlagpackError:
		if value is not Array:
			return wrong_type(path, value, "Array")
		var reason: String = "expected %d elements, found %d" % [length, len(value)]
		return _Fail.of(FlagpackError.Kind.BAD_LENGTH, path, 0, reason)

	# @helper bad_text: Check, wrong_type, bad_character
	static func bad_text(path: String, value: Variant) -> FlagpackError:
		if value is not String and value is not StringName:
			return wrong_type(path, value, "String")
		var reason: String = "U+%04X cannot be written as UTF-8" % bad_character(value as String)
		return _Fail.of(FlagpackError.Kind.BAD_UTF8, path, 0, reason)

	# @helper overflows_f32: Check
	# An f32 may be rounded, but not to infinity.
	static func overflows_f32(value: float) -> bool:
		return is_finite(value) and is_inf(Color(value, 0, 0).r)

	# @helper is_text: Check, bad_character
	static func is_text(value: Variant) -> bool:
		return (value is String or value is StringName) and bad_character(value as String) == -1

	# @helper bad_character: Check
	# A character of `string` that UTF-8 cannot carry, or -1.
	static func bad_character(string: String) -> int:
		var codes: PackedInt32Array = string.to_utf32_buffer().to_int32_array()
		codes.sort()
		if codes.is_empty() or (codes[0] > 0 and codes[-1] < 0xd800):
			return -1
		for code: int in codes:
			if code <= 0 or code > 0x10ffff or (code >= 0xd800 and code <= 0xdfff):
				return code & 0xffffffff
		return -1
