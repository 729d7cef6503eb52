extends RefCounted
## Each workload through the generated script, with all its checks. A failure gives nothing.

@warning_ignore_start("return_value_discarded")


func encode_tiles(_bases: Array, values: Array) -> PackedByteArray:
	var bytes: PackedByteArray = []
	for value: Bench.Tile in values:
		if Bench.append_tile(bytes, value):
			return []
	return bytes


func decode_tiles(_bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	var at: int = 0
	for _i: int in count:
		var decoded: Bench.DecodedTile = Bench.take_tile(bytes, at)
		if decoded.error:
			return []
		at += decoded.length
		values.append(decoded.value)
	return values


func encode_tile_deltas(bases: Array, values: Array) -> PackedByteArray:
	var bytes: PackedByteArray = []
	for i: int in values.size():
		var base: Bench.Tile = bases[i]
		var value: Bench.Tile = values[i]
		if Bench.append_tile_delta(bytes, base, value):
			return []
	return bytes


func decode_tile_deltas(bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	var at: int = 0
	for i: int in count:
		var base: Bench.Tile = bases[i]
		var decoded: Bench.DecodedTile = Bench.take_tile_delta(base, bytes, at)
		if decoded.error:
			return []
		at += decoded.length
		values.append(decoded.value)
	return values


func encode_updates(_bases: Array, values: Array) -> PackedByteArray:
	var bytes: PackedByteArray = []
	for value: Bench.Update in values:
		if Bench.append_update(bytes, value):
			return []
	return bytes


func decode_updates(_bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	var at: int = 0
	for _i: int in count:
		var decoded: Bench.DecodedUpdate = Bench.take_update(bytes, at)
		if decoded.error:
			return []
		at += decoded.length
		values.append(decoded.value)
	return values


func encode_state_deltas(bases: Array, values: Array) -> PackedByteArray:
	var bytes: PackedByteArray = []
	for i: int in values.size():
		var base: Bench.State = bases[i]
		var value: Bench.State = values[i]
		if Bench.append_state_delta(bytes, base, value):
			return []
	return bytes


func decode_state_deltas(bases: Array, bytes: PackedByteArray, count: int) -> Array:
	var values: Array = []
	var at: int = 0
	for i: int in count:
		var base: Bench.State = bases[i]
		var decoded: Bench.DecodedState = Bench.take_state_delta(base, bytes, at)
		if decoded.error:
			return []
		at += decoded.length
		values.append(decoded.value)
	return values
