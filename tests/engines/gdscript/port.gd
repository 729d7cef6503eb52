extends RefCounted
## Moves values between the harness's text and the generated script.

static var _game: GDScript = Game


static func load_value(type: String, probe: String) -> Variant:
	var decoded: Game.Decoded = _game.call("decode_probe_" + type, unhex(probe))
	assert(decoded.error == null, str(decoded.error))
	return decoded.get("value")


static func dump(type: String, value: Variant) -> PackedByteArray:
	var encoded: Game.Encoded = _game.call("encode_probe_" + type, value)
	return encoded.bytes


## From the columns `strict`, `max_alloc`, `max_depth` and `context`.
static func options(columns: PackedStringArray) -> Game.FlagpackOptions:
	var parsed: Game.FlagpackOptions = Game.FlagpackOptions.new()
	parsed.strict = columns[0] == "1"
	parsed.max_alloc = columns[1].to_int()
	parsed.max_depth = columns[2].to_int()
	if columns[3] != "-":
		parsed.set("context", columns[3].to_int())
	return parsed


## The answer for `error`, in a value that starts at `start`.
static func failure(error: Game.FlagpackError, start: int = 0) -> String:
	if error.reason.begins_with("GDScript cannot hold"):
		return "unheld"
	var kind: String = Game.FlagpackError.Kind.find_key(error.kind)
	return "error\t%s\t%s\t%d" % [kind.to_pascal_case(), error.path, error.offset - start]


static func hex(bytes: PackedByteArray) -> String:
	return "-" if bytes.is_empty() else bytes.hex_encode()


static func unhex(text: String) -> PackedByteArray:
	return PackedByteArray() if text == "-" else text.hex_decode()
