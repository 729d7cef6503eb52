# @helper Rotations
# A quaternion without its largest component. In its integers, 2^24 is 1.
class _Rotations:
	# @helper pack_rotation: Rotations, _rest_squared
	# It is 2^62 for a quaternion that is far from unit length.
	static func pack_rotation(parts: PackedFloat32Array, bits: int) -> int:
		var steps: Array[int] = []
		var norm: int = 0
		for i: int in 4:
			if not absf(parts[i]) <= 2.0:
				return 1 << 62
			steps.append(int(absf(parts[i]) * 16777216.0 + 0.5))
			norm += steps[i] * steps[i]
		if absi(norm - (1 << 48)) > 1 << 44:
			return 1 << 62
		var largest: int = steps.find(steps.max())
		var root: int = int(sqrt(norm >> 1))
		var most: int = (1 << (bits - 1)) - 1
		for i: int in 4:
			steps[i] = 0 if i == largest else mini((2 * steps[i] * most + root) / (2 * root), most)
		# Rounding may have left another component the largest.
		while true:
			var rival: int = steps.find(steps.max())
			var lead: int = _rest_squared(steps, bits) - steps[rival] * steps[rival]
			if lead > steps[rival] or (lead == 0 and largest < rival):
				break
			steps[rival] -= 1
		var packed: int = 0
		for i: int in [3, 2, 1, 0]:
			if i != largest:
				var number: int = -steps[i] if parts[i] * parts[largest] < 0.0 else steps[i]
				packed = (packed << bits) | (number & ((1 << bits) - 1))
		return (packed << 2) | largest

	# @helper is_rotation: Rotations, _rest_squared, _unpack
	static func is_rotation(packed: int, bits: int) -> bool:
		return packed >> (2 + 3 * bits) == 0 and _rest_squared(_unpack(packed, bits), bits) >= 0

	# @helper rotation_part: Rotations, _rest_squared, _unpack
	static func rotation_part(packed: int, bits: int, index: int) -> float:
		var steps: Array[int] = _unpack(packed, bits)
		var own: int = steps[index]
		var whole: int = _rest_squared([], bits)
		var square: int = (_rest_squared(steps, bits) if index == packed & 3 else own * own) << 24
		# The square times 2^48 over the whole, in two halves that fit.
		var size: int = int(sqrt(((square / whole) << 24) + ((square % whole) << 24) / whole))
		return (-size if own < 0 else size) / 16777216.0

	# @helper _unpack: Rotations, signed_bits
	static func _unpack(packed: int, bits: int) -> Array[int]:
		var steps: Array[int] = []
		for i: int in 3:
			steps.append(_Values.signed_bits(packed >> (2 + i * bits), bits))
		steps.insert(packed & 3, 0)
		return steps

	# @helper _rest_squared: Rotations
	# The square of the component that is left out, in steps.
	static func _rest_squared(steps: Array[int], bits: int) -> int:
		var most: int = (1 << (bits - 1)) - 1
		var rest: int = 2 * most * most
		for step: int in steps:
			rest -= step * step
		return rest
