extends "suite.gd"
## Tests what the vectors cannot: values that only one of Rust and GDScript can hold, and the API.

@warning_ignore_start("return_value_discarded")

# gdlint:ignore = constant-name
const Kind = Game.FlagpackError.Kind
const INT_MAX: int = 0x7fffffffffffffff


func _test_public_names_are_types() -> void:
	var level: Game.Level = Game.Packed.new().level
	var commands: Array[Game.Command] = [Game.decode_command(_say("6869")).value]
	_same([level, commands[0] is Game.CommandSay], [Game.Level.LOW, true])


func _test_a_failure_gives_no_value_and_no_bytes() -> void:
	var decoded: Game.DecodedTile = Game.decode_tile("2000000001".hex_decode())
	_same(str(decoded.error), "Tile.graphics[0] at byte 4: needs 2 bytes, 1 left")
	_same([decoded.value, decoded.length], [null, 0])
	_same(Game.encode_tile(Game.Tile.new(16)).bytes, PackedByteArray())


func _test_take_starts_at_an_offset() -> void:
	var bytes: PackedByteArray = "ff03000000ff".hex_decode()
	var decoded: Game.DecodedTile = Game.take_tile(bytes, 1)
	_same([decoded.value.blocked, decoded.length], [3, 4])
	_refused(Game.take_tile(bytes, 6).error, Kind.TRUNCATED, "Tile", 6)
	_refused(Game.take_tile(bytes, 7).error, Kind.INVALID, "Tile", 7)
	_refused(Game.take_tile(bytes, -1).error, Kind.INVALID, "Tile", -1)


func _test_values_share_nothing() -> void:
	var base: Game.Tile = Game.Tile.new()
	var copy: Game.Tile = Game.decode_tile_delta(base, [0, 0, 0, 0]).value
	copy.graphics[0] = 1
	copy.lights[0][0] = 1
	copy.exit.map = 1
	_same(copy.lights[1], [-1, -1])
	for tile: Game.Tile in [base, Game.Tile.new()]:
		_same(Game.encode_tile(tile).bytes.hex_encode(), "00000000")
	Game.Extremes.new().bytes.append(2)
	_same(Game.Extremes.new().bytes.hex_encode(), "01ff")


func _test_a_u64_past_the_largest_int_is_refused() -> void:
	var empty_word: String = "0000000000000000"
	var largest: PackedByteArray = (empty_word + "ffffffffffffff7f00000000").hex_decode()
	_same(Game.decode_unsigned64(largest).value.id, INT_MAX)
	for id: String in ["0000000000000080", "ffffffffffffffff"]:
		var bytes: PackedByteArray = (empty_word + id + "00000000").hex_decode()
		_refused(Game.decode_unsigned64(bytes).error, Kind.OUT_OF_RANGE, "Unsigned64.id", 8)
	var total: String = "0000000000000080" + "0000000000000000" + "80808080808080808001"
	var error: Game.FlagpackError = Game.decode_unsigned64(total.hex_decode()).error
	_refused(error, Kind.OUT_OF_RANGE, "Unsigned64.total", 16)
	error = Game.encode_unsigned64(Game.Unsigned64.new(-1)).error
	_refused(error, Kind.OUT_OF_RANGE, "Unsigned64.id")


func _test_text_is_exact_or_refused() -> void:
	for utf8: String in ["efbbbf", "efbbbfefbbbf41", "0d0a", "efbfbd", "ed9fbf", "f48fbfbf"]:
		var bytes: PackedByteArray = _say(utf8)
		_same(Game.encode_command(Game.decode_command(bytes).value).bytes, bytes)
	var invalid: String = "80 c080 c1bf c2 e09fbf eda080 e282 f08fbfbf f4908080 f5808080 ff 00ff"
	for utf8: String in invalid.split(" "):
		_refused(Game.decode_command(_say(utf8)).error, Kind.BAD_UTF8, "Command.Say.text", 9)
	_refused(Game.decode_command(_say("410042")).error, Kind.OUT_OF_RANGE, "Command.Say.text", 9)


func _test_floats_keep_their_bits() -> void:
	for bits: String in ["00000080", "0100807f", "0100c0ff", "01000000"]:
		var bytes: PackedByteArray = ("40000000" + bits).hex_decode()
		var value: Game.Extremes = Game.take_extremes(bytes).value
		value.nan = value.tenth
		_same(Game.encode_extremes(value).bytes.slice(4, 8).hex_encode(), bits)


func _test_an_f32_is_rounded_but_not_to_infinity() -> void:
	var value: Game.Extremes = Game.Extremes.new()
	value.nan = 0.1
	_same(Game.encode_extremes(value).bytes.hex_encode(), "08000000cdcccc3d")
	# It is above the constant of `present_if` only until it is rounded.
	value.tenth = 0.100000002
	_same(Game.encode_extremes(value).bytes.hex_encode(), "08000000cdcccc3d")
	value.nan = 1e39
	_refused(Game.encode_extremes(value).error, Kind.OUT_OF_RANGE, "Extremes.nan")


func _test_what_rust_cannot_hold_is_refused() -> void:
	_refused(Game.encode_tile(null).error, Kind.INVALID, "Tile")
	_refused(Game.encode_command(Game.Command.new()).error, Kind.BAD_TAG, "Command")
	_refused(_tile_with("exit", null), Kind.INVALID, "Tile.exit")
	_refused(_tile_with("blocked", -1), Kind.OUT_OF_RANGE, "Tile.blocked")
	_refused(_tile_with("graphics", [0, 0] as Array[int]), Kind.BAD_LENGTH, "Tile.graphics")
	var graphics: Array[int] = [0, 32768, 0]
	_refused(_tile_with("graphics", graphics), Kind.OUT_OF_RANGE, "Tile.graphics[1]")
	var lights: Array[Array] = [[1, 2], [1, 2, 3]]
	_refused(_tile_with("lights", lights), Kind.BAD_LENGTH, "Tile.lights[1]")
	var freed: Object = Object.new()
	var wrong: Array = ["1", 1.5, true, [], Vector2.ZERO, self, freed]
	freed.free()
	for item: Variant in wrong + [null]:
		lights[1] = [1, item]
		_refused(_tile_with("lights", lights), Kind.INVALID, "Tile.lights[1][1]")
		var nests: Game.Nests = Game.Nests.new()
		nests.lists = [[item]]
		_refused(Game.encode_nests(nests).error, Kind.INVALID, "Nests.lists[0][0]")
	for item: Variant in wrong.slice(0, -1):
		var move: Game.CommandMove = Game.CommandMove.new(0, item)
		_refused(Game.encode_command(move).error, Kind.INVALID, "Command.Move.1")
	var packed: Game.Packed = Game.Packed.new()
	packed.set("level", 2)
	_refused(Game.encode_packed(packed).error, Kind.BAD_TAG, "Packed.level")


func _test_a_bad_baseline_is_refused() -> void:
	var tile: Game.Tile = Game.Tile.new()
	_refused(Game.encode_tile_delta(null, tile).error, Kind.INVALID, "Tile")
	_refused(Game.decode_tile_delta(null, [0, 0, 0, 0]).error, Kind.INVALID, "Tile")
	_same(Game.tile_changed(null, tile), true)


func _test_loose_values_are_converted_as_gdscript_would() -> void:
	var update: Game.EntityUpdate = Game.EntityUpdate.new(1)
	update.x = 2
	_same(Game.encode_entity_update(update).bytes.hex_encode(), "82011000")
	var tile: Game.Tile = Game.Tile.new()
	tile.lights[0] = [1, 2]
	_same(Game.encode_tile(tile).bytes.hex_encode(), "000800000100000002000000")
	_same(Game.Scaled.new().rotation, Quaternion.IDENTITY)


func _test_no_depth_overflows_the_call_stack() -> void:
	var options: Game.FlagpackOptions = Game.FlagpackOptions.new()
	options.max_depth = INT_MAX
	var tree: Game.Tree_ = Game.Tree_.new()
	var bytes: PackedByteArray = "04".repeat(5000).hex_decode()
	_same(Game.decode_tree(bytes, options).error.kind, Kind.DEPTH_LIMIT)
	tree.next = tree
	_same(Game.encode_tree(tree, options).error.kind, Kind.DEPTH_LIMIT)
	tree.next = null
	for level: int in 299:
		tree = Game.Tree_.new(0, [tree])
	_same(Game.encode_tree_delta(Game.Tree_.new(), tree, options).error.kind, Kind.DEPTH_LIMIT)
	_same(Game.tree_changed(tree, tree, options), false)


## A `Command.Say` with these bytes as its text.
static func _say(utf8: String) -> PackedByteArray:
	return ("430103736179000081%02x00%s" % [utf8.length() >> 1, utf8]).hex_decode()


static func _tile_with(member: String, value: Variant) -> Game.FlagpackError:
	var tile: Game.Tile = Game.Tile.new()
	tile.set(member, value)
	return Game.encode_tile(tile).error


static func _refused(error: Game.FlagpackError, kind: Kind, path: String, offset: int = 0) -> void:
	_same([error.kind, error.path, error.offset], [kind, path, offset])
