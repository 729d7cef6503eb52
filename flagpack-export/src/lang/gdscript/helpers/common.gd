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
	## The most memory that the strings, lists and boxes of one decode may take in Godot.
	var max_alloc: int = 64 << 20
	## The most levels of nesting. More than 200 counts as 200, to fit GDScript's call stack.
	var max_depth: int = 100
	# @if context
	## The value of `context` in a condition, for encoding too: an `int`, or null for none.
	var context: Variant = null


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
	# While it decodes, this is also the reader: another object would cost as much as a small value.
	@warning_ignore_start("unused_private_class_variable")
	# Where the last function that read anything stopped.
	var _at: int
	var _strict: bool
	# What is left of `max_alloc`.
	var _budget: int = 64 << 20
	# How many length prefixes are around the position.
	var _windows: int
	# @if context
	var _context: Variant
	@warning_ignore_restore("unused_private_class_variable")


# An error is made where it happens, and each caller puts its own steps in front of the path.
class _Fail:
	const MAX_DEPTH: int = 200

	static func of(kind: FlagpackError.Kind, path: String, at: int, why: String) -> FlagpackError:
		var error: FlagpackError = FlagpackError.new()
		error.kind = kind
		error.path = path
		error.offset = at
		error.reason = why
		return error

	# @helper inside
	static func inside(steps: String, error: FlagpackError) -> FlagpackError:
		error.path = steps + error.path
		return error

	# @helper depth_limit
	static func depth_limit(options: FlagpackOptions) -> int:
		return clampi(options.max_depth, 0, MAX_DEPTH)

	# @helper too_deep
	static func too_deep(path: String, at: int) -> FlagpackError:
		var reason: String = "nested too deeply; raise the limit with `max_depth`, up to %d"
		return of(FlagpackError.Kind.DEPTH_LIMIT, path, at, reason % MAX_DEPTH)
