# @helper Scale
# How a float travels as a whole number of steps.
class _Scale:
	const SIGNED: int = 1
	const TRUNC: int = 2
	const WRAP: int = 4
	const F32: int = 8
	const CLAMP: int = 16
	const TWO_TO_THE_32: float = 4294967296.0
	var _step: float
	var _offset: float
	var _bits: int
	var _traits: int
	# How many numbers of steps there are, and the lowest.
	var _turn: float
	var _least: float

	func _init(step: float, offset: float, bits: int, traits: int) -> void:
		_step = step
		_offset = offset
		_bits = bits
		_traits = traits
		_turn = float(1 << (bits >> 1)) * float(1 << (bits - (bits >> 1)))
		_least = -_turn / 2.0 if traits & (SIGNED | WRAP) else 0.0

	# @helper settle: Scale, steps_of, fits, number_of, value_of
	# The value as a round trip would leave it.
	func settle(value: float) -> float:
		var steps: float = steps_of(value)
		return value_of(number_of(steps)) if fits(steps) else value

	# @helper can_write: Scale, steps_of, fits
	func can_write(value: float) -> bool:
		return fits(steps_of(value))

	# @helper written_as: Scale, steps_of, fits, number_of
	# The integer that `value` is written as, or 0 if there is none.
	func written_as(value: float) -> int:
		var steps: float = steps_of(value)
		return number_of(steps) if fits(steps) else 0

	# @helper same: Scale, same_f32, same_f64, steps_of
	func same(a: float, b: float) -> bool:
		if steps_of(a) == steps_of(b):
			return true
		return _Floats.same_f32(a, b) if _traits & F32 else _Floats.same_f64(a, b)

	# @helper is_never_written: Scale, steps_of, fits, number_of
	# Whether no encoder writes `number`, which decodes as `value`.
	func is_never_written(number: int, value: float) -> bool:
		# In these cases what an encoder wrote may not come back from its decoded value.
		var is_small: bool = number < 1 << 52 and number > (-(1 << 52) if _traits & SIGNED else -1)
		if _traits & (WRAP | CLAMP) or _offset != 0.0 or (is_small and not _traits & F32):
			return false
		return not (fits(steps_of(value)) and number_of(steps_of(value)) == number)

	# @helper steps_of: Scale, fits
	# The steps that stand for `value`, in range or not, or NaN if it is not finite.
	func steps_of(value: float) -> float:
		var exact: float = ((Color(value, 0, 0).r if _traits & F32 else value) - _offset) / _step
		if _traits & CLAMP and not is_nan(exact):
			exact = clampf(exact, _least, _least + _turn - 1.0)
		if not is_finite(exact):
			return NAN
		var steps: float = exact - fmod(exact, 1.0) if _traits & TRUNC else roundf(exact)
		if not _traits & WRAP:
			return steps
		# Wrapped as if signed, which is always exact. The low bits are the same.
		steps = fmod(steps, _turn)
		return steps if fits(steps) else steps - signf(steps) * _turn

	# @helper fits: Scale
	func fits(steps: float) -> bool:
		return steps >= _least and (steps < _least + _turn or _traits & CLAMP != 0)

	# @helper number_of: Scale
	# What the reader gives for steps that fit.
	func number_of(steps: float) -> int:
		# A float cannot hold the highest of so many steps, which `CLAMP` may give.
		if steps >= _least + _turn:
			return ((1 << (_bits - (2 if _traits & SIGNED else 1))) - 1) * 2 + 1
		var number: int = int(steps - _turn if steps >= _turn / 2.0 else steps)
		return number if _traits & SIGNED or _bits == 64 else number & ((1 << _bits) - 1)

	# @helper value_of: Scale
	func value_of(number: int) -> float:
		var steps: float = float(number)
		if number < 0 and not _traits & SIGNED:
			steps = float((number >> 32) & 0xffffffff) * TWO_TO_THE_32 + float(number & 0xffffffff)
		var value: float = steps * _step + _offset
		return Color(value, 0, 0).r if _traits & F32 else value
