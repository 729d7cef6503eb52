# @helper Floats
# Floats by their bits.
class _Floats:
	# @helper to_f64_bits: Floats
	static func to_f64_bits(value: float) -> int:
		return PackedFloat64Array([value]).to_byte_array().decode_s64(0)

	# @helper from_f64_bits: Floats
	static func from_f64_bits(bits: int) -> float:
		return PackedInt64Array([bits]).to_byte_array().decode_double(0)

	# @helper to_f32_bits: Floats, to_f64_bits
	# A NaN is moved by hand, since a conversion would change a signalling one.
	static func to_f32_bits(value: float) -> int:
		if not is_nan(value):
			return PackedFloat32Array([value]).to_byte_array().decode_u32(0)
		var bits: int = to_f64_bits(value)
		var payload: int = (bits >> 29) & 0x7fffff
		return ((bits >> 32) & 0xff800000) | (payload if payload else 0x400000)

	# @helper from_f32_bits: Floats, from_f64_bits
	static func from_f32_bits(bits: int) -> float:
		if (bits & 0x7fffffff) <= 0x7f800000:
			return PackedInt64Array([bits]).to_byte_array().decode_float(0)
		return from_f64_bits(((bits >> 31) << 63) | (0x7ff << 52) | ((bits & 0x7fffff) << 29))

	# @helper to_f32: Floats
	static func to_f32(value: float) -> float:
		return value if is_nan(value) else Color(value, 0, 0).r

	# @helper same_f32: Floats, to_f32_bits
	static func same_f32(a: float, b: float) -> bool:
		if is_nan(a):
			return to_f32_bits(a) == to_f32_bits(b)
		var pair: Color = Color(a, b, 0)
		return pair.r == pair.g and 1.0 / pair.r == 1.0 / pair.g

	# @helper same_f64: Floats, to_f64_bits
	static func same_f64(a: float, b: float) -> bool:
		if is_nan(a):
			return to_f64_bits(a) == to_f64_bits(b)
		# The division tells 0.0 from -0.0.
		return a == b and 1.0 / a == 1.0 / b


# @helper Values
class _Values:
	# @helper product: Values
	# The product of two lengths, which cannot overflow and is exact if both are below 2^31.
	static func product(a: int, b: int) -> int:
		return mini(a, 0x7fffffff) * mini(b, 0x7fffffff)

	# @helper sum: Values
	static func sum(a: int, b: int) -> int:
		return mini(a, 1 << 61) + mini(b, 1 << 61)

	# @helper signed_bits: Values
	# The number whose two's complement is the low `count` bits of `bits`, for a count below 64.
	static func signed_bits(bits: int, count: int) -> int:
		var top: int = 1 << (count - 1)
		return (bits & (top - 1)) - (bits & top)

	# @helper order_bytes: Values
	static func order_bytes(a: PackedByteArray, b: PackedByteArray) -> int:
		for i: int in mini(a.size(), b.size()):
			if a[i] != b[i]:
				return a[i] - b[i]
		return a.size() - b.size()

	# @helper sort_by: Values
	static func sort_by(items: Array, order: Callable) -> void:
		items.sort_custom(func(a: Variant, b: Variant) -> bool: return order.call(a, b) < 0)

	# @helper clone: Values
	# A copy of a valid value that shares nothing with it.
	static func clone(value: Variant) -> Variant:
		if value is Object:
			return (value as Object).call(&"_clone")
		if value is PackedByteArray:
			return (value as PackedByteArray).duplicate()
		if value is Dictionary:
			var map: Dictionary = (value as Dictionary).duplicate()
			for key: Variant in map:
				map[key] = clone(map[key])
			return map
		if value is not Array:
			return value
		var items: Array = (value as Array).duplicate()
		for i: int in items.size():
			if items[i] is not int:
				items[i] = clone(items[i])
		return items
