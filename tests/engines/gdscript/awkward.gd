extends "suite.gd"
## Tests the scripts of `harness/src/exports/gdscript.rs`, side by side in one project.


func _test_small_exports_have_the_helpers_that_they_need() -> void:
	_same(Empty.FlagpackOptions.new().max_depth, 100)
	_same(str(Tiny.decode_ping([1]).error), "Ping at byte 0: 1 byte trailing after the value")
	_same(Line.encode_line(Line.Line_.new("hi")).bytes.hex_encode(), "686900")


func _test_an_enum_has_its_discriminants() -> void:
	_same(Input_.encode_key(Input_.Key_.MOVE_BACKWARDS).bytes.hex_encode(), "0200000000000000")
	_same(Input_.decode_key("ffffffffffffff7f".hex_decode()).value, Input_.Key_.PI_)
	_same(
		str(Input_.decode_key("ffffffffffffffff".hex_decode()).error),
		"Key at byte 0: unknown tag 18446744073709551615"
	)


func _test_steps_take_all_of_a_u64() -> void:
	var two_to_the_63: float = pow(2.0, 63.0)
	var value: Odd.Script_ = Odd.Script_.new(1.5 * two_to_the_63, -2048.0)
	var bytes: PackedByteArray = Odd.encode_script(value).bytes
	_same(bytes.hex_encode(), "0100000000000080" + "00000000000000c0" + "00f8ffffffffffff")
	var decoded: Odd.Script_ = Odd.decode_script(bytes).value
	_same([decoded.steps, decoded.turns], [value.steps, 2.0 * two_to_the_63 - 2048.0])
	value.steps = 2.0 * two_to_the_63
	_same(Odd.encode_script(value).error.kind, Odd.FlagpackError.Kind.OUT_OF_RANGE)


func _test_a_long_default_has_elements_of_its_own() -> void:
	var base: Odd.Script_ = Odd.Script_.new()
	var value: Odd.Script_ = Odd.Script_.new()
	value.grid[1][2] = Odd.Key_.PI_
	value.points[1].item_1 = Vector2.ONE
	value.children = [Odd.Script_.new(3.0), Odd.Script_.new()]
	value.p_grid = Vector2i(4, 5)
	_same(Odd.script_changed_(base, value), true)
	var got: Odd.Script_ = (
		Odd.decode_script_delta(base, Odd.encode_script_delta(base, value).bytes).value
	)
	_same([got.grid[1][2], got.grid[0][2]], [Odd.Key_.PI_, null])
	_same([got.points[1].item_1, got.points[0].item_1], [Vector2.ONE, Vector2.ZERO])
	var child: Odd.Script_ = got.children[0]
	_same([child.steps, got.p_grid], [3.0, Vector2i(4, 5)])
