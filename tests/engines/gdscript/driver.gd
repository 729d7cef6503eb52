extends SceneTree
## Answers each request in vectors.txt and each step in script.txt with the generated script.

@warning_ignore_start("return_value_discarded")

const Port = preload("port.gd")

var _game: GDScript = Game
var _snake_names: Dictionary[String, String] = {}


func _process(_delta: float) -> bool:
	for line: String in _lines("types.txt"):
		_snake_names[line.get_slice(" ", 0)] = line.get_slice(" ", 1)
	_answer_all("vectors.txt", "results.txt", _answer)
	var runs: RefCounted = preload("runs.gd").new()
	_answer_all("script.txt", "answers.txt", Callable(runs, "answer"))
	print("driver: done")
	return true


func _answer_all(requests: String, answers: String, answer: Callable) -> void:
	var file: FileAccess = FileAccess.open(answers, FileAccess.WRITE)
	for line: String in _lines(requests):
		var columns: PackedStringArray = line.split("\t")
		file.store_line(str(answer.call(_snake_names[columns[0]], columns)))
	file.close()


func _answer(type: String, request: PackedStringArray) -> String:
	var input: String = request[7]
	match request[1]:
		"fingerprint":
			var bits: int = _game.get_script_constant_map()[type.to_upper() + "_FINGERPRINT"]
			return "ok\t" + String.num_uint64(bits, 16).lpad(16, "0")
		"default":
			return "ok\t" + Port.hex(Port.dump(type, _game.call("default_" + type)))
		"changed":
			var pair: Array = [Port.load_value(type, request[6]), Port.load_value(type, input)]
			return "ok\t1" if _game.callv(type + "_changed", pair) else "ok\t0"
		"rewrite":
			return _rewrite(type, FileAccess.get_file_as_bytes(input))
	return _code(type, request)


## Answers a request to encode or to decode.
func _code(type: String, request: PackedStringArray) -> String:
	var verb: String = request[1].trim_suffix("_delta")
	var stem: String = type + request[1].trim_prefix(verb)
	var base: Array = [] if verb == request[1] else [Port.load_value(type, request[6])]
	var options: Game.FlagpackOptions = Port.options(request.slice(2))
	var offset: int = request[8].to_int() if request.size() > 8 else 0
	if verb == "encode" or verb == "into":
		var args: Array = base + [Port.load_value(type, request[7]), options]
		if verb == "into":
			return _append(stem, args, offset)
		var encoded: Game.Encoded = _game.callv("encode_" + stem, args)
		return Port.failure(encoded.error) if encoded.error else "ok\t" + Port.hex(encoded.bytes)
	var is_whole: bool = verb == "decode"
	var decoded: Game.Decoded = _game.callv(
		("decode_" if is_whole else "take_") + stem,
		base + [Port.unhex(request[7])] + ([options] if is_whole else [offset, options])
	)
	if decoded.error:
		return Port.failure(decoded.error, offset)
	var length: String = "" if is_whole else "\t%d" % decoded.length
	return "ok\t" + Port.hex(Port.dump(type, decoded.get("value"))) + length


func _append(stem: String, args: Array, offset: int) -> String:
	var before: PackedByteArray = Port.unhex("a5".repeat(offset))
	var bytes: PackedByteArray = before.duplicate()
	var error: Game.FlagpackError = _game.callv("append_" + stem, [bytes] + args)
	if (bytes if error else bytes.slice(0, offset)) != before:
		return "overwritten"
	return Port.failure(error) if error else "ok\t" + Port.hex(bytes.slice(offset))


func _rewrite(type: String, bytes: PackedByteArray) -> String:
	var written: PackedByteArray = []
	var values: PackedByteArray = []
	var offset: int = 0
	while offset < bytes.size():
		var decoded: Game.Decoded = _game.call("take_" + type, bytes, offset)
		if decoded.error:
			return Port.failure(decoded.error)
		_game.call("append_" + type, written, decoded.get("value"))
		values.append_array(Port.dump(type, decoded.get("value")))
		offset += decoded.length
	return "ok\t%s\t%s" % [Port.hex(written), Port.hex(values)]


static func _lines(path: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(path).split("\n", false)
