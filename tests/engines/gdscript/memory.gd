extends "suite.gd"
## Compares what a decode is charged with what Godot allocates for it.


func _test_the_charge_is_close_to_the_memory_used() -> void:
	var bytes: PackedByteArray = [4, 0, 0, 0, 0]
	var before: int = OS.get_static_memory_usage()
	var decoded: Terrain.DecodedChunks = Terrain.decode_chunks(bytes)
	var used: int = OS.get_static_memory_usage() - before
	_same(decoded.value.item_0.size(), 4)

	var options: Terrain.FlagpackOptions = Terrain.FlagpackOptions.new()
	options.max_alloc = int(used * 1.5)
	_same(Terrain.decode_chunks(bytes, options).error, null)
	options.max_alloc = int(used / 1.5)
	_same(Terrain.decode_chunks(bytes, options).error.kind, Terrain.FlagpackError.Kind.ALLOC_LIMIT)
