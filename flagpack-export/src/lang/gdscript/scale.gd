# How a float travels as a whole number of steps.
class _Scale:
	const SIGNED: int = 1
	const VARINT: int = 2
	const BIG: int = 4
	const TRUNC: int = 8
	const WRAP: int = 16
	const F32: int = 32
	const TWO_TO_THE_32: float = 4294967296.0
	var _step: float
	var _width: int
	var _traits: int
	# How many numbers of steps there are, and the lowest.
	var _turn: float
	var _least: float

	func _init(step: float, width: int, traits: int) -> void:
		_step = step
		_width = width
		_traits = traits
		_turn = float(1 << (4 * width)) * float(1 << (4 * width))
		_least = -_turn / 2.0 if traits & (SIGNED | WRAP) else 0.0

	# @helper read: fail, unsigned, signed, zigzag, _is_never_written, _value_of
	func read(reader: _Reader) -> float:
		var number: int
		if _traits & VARINT:
			number = reader.zigzag()
		elif _traits & SIGNED:
			number = reader.signed(_width, (_traits & BIG) != 0)
		else:
			number = reader.unsigned(_width, (_traits & BIG) != 0)
		var value: float = _value_of(number)
		if reader.strict and _is_never_written(number, value):
			var what: String = "a number of steps that the float cannot hold exactly"
			reader.fail(FlagpackError.Kind.NON_CANONICAL, "strict decoding refuses " + what)
		return value

	# @helper write: fail, zigzag, integer, _steps, _fits, _number_of
	func write(writer: _Writer, value: float) -> void:
		var steps: float = _steps(value)
		if is_nan(steps):
			writer.fail(FlagpackError.Kind.OUT_OF_RANGE, "NaN and infinity cannot be scaled")
		elif not _fits(steps):
			var type: String = "%s%d" % ["i" if _traits & SIGNED else "u", 8 * _width]
			writer.fail(FlagpackError.Kind.OUT_OF_RANGE, "the scaled value does not fit in " + type)
		elif _traits & VARINT:
			writer.zigzag(_number_of(steps))
		else:
			writer.integer(_number_of(steps), _width, (_traits & BIG) != 0)

	# @helper settle: _steps, _fits, _number_of, _value_of
	# The value as a round trip would leave it.
	func settle(value: float) -> float:
		var steps: float = _steps(value)
		return _value_of(_number_of(steps)) if _fits(steps) else value

	# @helper same: same_f32, same_f64, _steps
	func same(a: float, b: float) -> bool:
		if _steps(a) == _steps(b):
			return true
		return _Floats.same_f32(a, b) if _traits & F32 else _Floats.same_f64(a, b)

	# @helper _is_never_written: _steps, _fits, _number_of
	# Whether no encoder writes `number`, which decodes as `value`.
	func _is_never_written(number: int, value: float) -> bool:
		# In these two cases what an encoder wrote may not come back from its decoded value.
		var is_small: bool = number < 1 << 52 and number > (-(1 << 52) if _traits & SIGNED else -1)
		if _traits & WRAP or (is_small and not _traits & F32):
			return false
		return not (_fits(_steps(value)) and _number_of(_steps(value)) == number)

	# @helper _steps: to_f32, _fits
	# The steps that stand for `value`, in range or not, or NaN if it is not finite.
	func _steps(value: float) -> float:
		var exact: float = (_Floats.to_f32(value) if _traits & F32 else value) / _step
		if not is_finite(exact):
			return NAN
		var steps: float = exact - fmod(exact, 1.0) if _traits & TRUNC else roundf(exact)
		if not _traits & WRAP:
			return steps
		# Wrapped as if signed, which is always exact. The low bits are the same.
		steps = fmod(steps, _turn)
		return steps if _fits(steps) else steps - signf(steps) * _turn

	# @helper _fits
	func _fits(steps: float) -> bool:
		return steps >= _least and steps < _least + _turn

	# @helper _number_of
	# What the reader gives for steps that fit.
	func _number_of(steps: float) -> int:
		var number: int = int(steps - _turn if steps >= _turn / 2.0 else steps)
		return number if _traits & SIGNED or _width == 8 else number & ((1 << (8 * _width)) - 1)

	# @helper _value_of: to_f32
	func _value_of(number: int) -> float:
		var steps: float = float(number)
		if number < 0 and not _traits & SIGNED:
			steps = float((number >> 32) & 0xffffffff) * TWO_TO_THE_32 + float(number & 0xffffffff)
		return _Floats.to_f32(steps * _step) if _traits & F32 else steps * _step
