extends SceneTree
## Answers each request in vectors.txt with the generated script.

@warning_ignore_start("return_value_discarded")

var _game: GDScript = Game
var _snake_names: Dictionary[String, String] = {}


func _process(_delta: float) -> bool:
	for line: String in _lines("types.txt"):
		_snake_names[line.get_slice(" ", 0)] = line.get_slice(" ", 1)
	var results: FileAccess = FileAccess.open("results.txt", FileAccess.WRITE)
	for line: String in _lines("vectors.txt"):
		results.store_line(_answer(line.split("\t")))
	results.close()
	print("driver: done")
	return true


func _answer(request: PackedStringArray) -> String:
	var type: String = _snake_names[request[0]]
	var verb: String = request[1].trim_suffix("_delta")
	var options: Game.FlagpackOptions = Game.FlagpackOptions.new()
	options.strict = request[2] == "1"
	options.max_alloc = request[3].to_int()
	options.max_depth = request[4].to_int()
	var input: String = request[6]
	var codec: Callable = Callable(_game, "%s_%s%s" % [verb, type, request[1].trim_prefix(verb)])
	var base: Array = [] if verb == request[1] else [_load(type, request[5])]
	match verb:
		"encode":
			var encoded: Game.Encoded = codec.callv(base + [_load(type, input), options])
			return _failure(encoded.error) if encoded.error else "ok\t" + _hex(encoded.bytes)
		"decode", "take":
			var rest: Array = [0, options] if verb == "take" else [options]
			var decoded: Game.Decoded = codec.callv(base + [_unhex(input)] + rest)
			if decoded.error:
				return _failure(decoded.error)
			var length: String = "\t%d" % decoded.length if verb == "take" else ""
			return "ok\t" + _hex(_dump(type, decoded)) + length
		"changed":
			var pair: Array = [_load(type, request[5]), _load(type, input)]
			return "ok\t1" if _game.callv(type + "_changed", pair) else "ok\t0"
	return _rewrite(type, FileAccess.get_file_as_bytes(input))


func _rewrite(type: String, bytes: PackedByteArray) -> String:
	var written: PackedByteArray = []
	var values: PackedByteArray = []
	var offset: int = 0
	while offset < bytes.size():
		var decoded: Game.Decoded = _game.call("take_" + type, bytes, offset)
		if decoded.error:
			return _failure(decoded.error)
		var encoded: Game.Encoded = _game.call("encode_" + type, decoded.get("value"))
		written.append_array(encoded.bytes)
		values.append_array(_dump(type, decoded))
		offset += decoded.length
	return "ok\t%s\t%s" % [_hex(written), _hex(values)]


func _load(type: String, probe: String) -> Variant:
	var decoded: Game.Decoded = _game.call("decode_probe_" + type, _unhex(probe))
	assert(decoded.error == null, str(decoded.error))
	return decoded.get("value")


func _dump(type: String, decoded: Game.Decoded) -> PackedByteArray:
	var encoded: Game.Encoded = _game.call("encode_probe_" + type, decoded.get("value"))
	return encoded.bytes


static func _failure(error: Game.FlagpackError) -> String:
	if error.reason.begins_with("GDScript cannot hold"):
		return "unheld"
	var kind: String = Game.FlagpackError.Kind.find_key(error.kind)
	return "error\t%s\t%s\t%d" % [kind.to_pascal_case(), error.path, error.offset]


static func _lines(path: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(path).split("\n", false)


static func _hex(bytes: PackedByteArray) -> String:
	return "-" if bytes.is_empty() else bytes.hex_encode()


static func _unhex(text: String) -> PackedByteArray:
	return PackedByteArray() if text == "-" else text.hex_decode()
