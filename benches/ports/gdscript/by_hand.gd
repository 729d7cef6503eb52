extends RefCounted
## Each workload through the hand-written codecs. A failure gives nothing.

@warning_ignore_start("return_value_discarded")

const TileCodec = preload("tile_codec.gd")
const QuakeCodec = preload("quake_codec.gd")

var _tiles: TileCodec = TileCodec.new()
var _quake: QuakeCodec = QuakeCodec.new()
## Room for any batch, so that no encoder has to grow it.
var _buffer: PackedByteArray


func _init() -> void:
	_buffer.resize(1 << 16)


func encode_tiles(_bases: Array, values: Array) -> PackedByteArray:
	var at: int = 0
	for value: Bench.Tile in values:
		at = _tiles.write_tile(_buffer, at, value)
		if at < 0:
			return []
	return _buffer.slice(0, at)


func decode_tiles(_bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	_tiles.position = 0
	for _i: int in count:
		var value: Bench.Tile = _tiles.read_tile(bytes)
		if not value:
			return []
		values.append(value)
	return values


func encode_tile_deltas(bases: Array, values: Array) -> PackedByteArray:
	var at: int = 0
	for i: int in values.size():
		var base: Bench.Tile = bases[i]
		var value: Bench.Tile = values[i]
		at = _tiles.write_tile_delta(_buffer, at, base, value)
		if at < 0:
			return []
	return _buffer.slice(0, at)


func decode_tile_deltas(bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	_tiles.position = 0
	for i: int in count:
		var base: Bench.Tile = bases[i]
		var value: Bench.Tile = _tiles.read_tile_delta(bytes, base)
		if not value:
			return []
		values.append(value)
	return values


func encode_updates(_bases: Array, values: Array) -> PackedByteArray:
	var at: int = 0
	for value: Bench.Update in values:
		at = _quake.write_update(_buffer, at, value)
		if at < 0:
			return []
	return _buffer.slice(0, at)


func decode_updates(_bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	_quake.position = 0
	for _i: int in count:
		var value: Bench.Update = _quake.read_update(bytes)
		if not value:
			return []
		values.append(value)
	return values


func encode_state_deltas(bases: Array, values: Array) -> PackedByteArray:
	var at: int = 0
	for i: int in values.size():
		var base: Bench.State = bases[i]
		var value: Bench.State = values[i]
		at = _quake.write_state_delta(_buffer, at, base, value)
		if at < 0:
			return []
	return _buffer.slice(0, at)


func decode_state_deltas(bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	_quake.position = 0
	for i: int in count:
		var base: Bench.State = bases[i]
		var value: Bench.State = _quake.read_state_delta(bytes, base)
		if not value:
			return []
		values.append(value)
	return values
