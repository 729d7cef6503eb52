extends SceneTree
## Checks each contender against Rust's bytes, times it, and writes times.tsv.

@warning_ignore_start("return_value_discarded")

const Generated = preload("generated.gd")
const ByHand = preload("by_hand.gd")

## The values in a batch, which takes about a millisecond.
const BATCH_LEN: int = 200
## How many batches are timed, evenly spread over the workload. All of them are checked.
const TIMED_BATCHES: int = 40
const ROUNDS: int = 25

var _contenders: Dictionary[String, Object] = {"flagpack": Generated.new(), "by hand": ByHand.new()}


## Some values, the baseline of each if they travel as deltas, and the bytes that Rust wrote.
class Batch:
	var bases: Array
	var values: Array
	var bytes: PackedByteArray


func _process(_delta: float) -> bool:
	var tiles: Array = _take_all("tiles.bin", Bench.take_tile)
	var states: Array = _take_all("states.bin", Bench.take_state)
	var old_states: Array = []
	var new_states: Array = []
	for i: int in states.size():
		(new_states if i % 2 else old_states).append(states[i])
	var lines: PackedStringArray = []
	lines += _measure("tiles", "tile", [], tiles)
	lines += _measure("tile-deltas", "tile", tiles, tiles.slice(1))
	lines += _measure("updates", "update", [], _take_all("updates.bin", Bench.take_update))
	lines += _measure("state-deltas", "state", old_states, new_states)
	FileAccess.open("times.tsv", FileAccess.WRITE).store_line("\n".join(lines))
	return true


func _measure(workload: String, type: String, bases: Array, values: Array) -> PackedStringArray:
	var batches: Array[Batch] = _batches(workload, type, bases, values)
	var codecs: Array[Callable] = []
	for name: String in _contenders:
		var encode: Callable = Callable(_contenders[name], "encode_" + workload.replace("-", "_"))
		var decode: Callable = Callable(_contenders[name], "decode_" + workload.replace("-", "_"))
		if not batches.all(_agrees.bind(encode, decode)):
			push_error("%s disagrees with Rust on the %s" % [name, workload])
		codecs.append_array([encode, decode])
	var timed: Array[Batch] = batches.slice(0, -1, ceili(batches.size() / float(TIMED_BATCHES)))
	var times: PackedFloat64Array = _nanoseconds(codecs, timed)
	var lines: PackedStringArray = []
	for name: String in _contenders:
		var first: int = 2 * lines.size()
		lines.append("%s\t%s\t%.0f\t%.0f" % [workload, name, times[first], times[first + 1]])
	return lines


## For each of `codecs`, which encode and decode by turns, the time of a value in the best rounds.
static func _nanoseconds(codecs: Array[Callable], batches: Array[Batch]) -> PackedFloat64Array:
	var best: PackedInt64Array = []
	best.resize(batches.size() * codecs.size())
	best.fill(1 << 60)
	for _round: int in ROUNDS:
		var slot: int = 0
		for batch: Batch in batches:
			for i: int in codecs.size():
				var start: int = Time.get_ticks_usec()
				if i % 2:
					codecs[i].call(batch.bases, batch.bytes, BATCH_LEN)
				else:
					codecs[i].call(batch.bases, batch.values)
				best[slot] = mini(best[slot], Time.get_ticks_usec() - start)
				slot += 1
	var times: PackedFloat64Array = []
	times.resize(codecs.size())
	for slot: int in best.size():
		times[slot % codecs.size()] += 1000.0 * best[slot] / (batches.size() * BATCH_LEN)
	return times


static func _agrees(batch: Batch, encode: Callable, decode: Callable) -> bool:
	var decoded: Array = decode.call(batch.bases, batch.bytes, batch.values.size())
	return (
		encode.call(batch.bases, batch.values) == batch.bytes
		and encode.call(batch.bases, decoded) == batch.bytes
	)


## Cuts a workload's file into batches.
static func _batches(workload: String, type: String, bases: Array, values: Array) -> Array[Batch]:
	var bytes: PackedByteArray = _read(workload + ".bin")
	var take: Callable = Callable(Bench, "take_" + type + ("_delta" if bases else ""))
	var batches: Array[Batch] = []
	var at: int = 0
	for first: int in range(0, values.size(), BATCH_LEN):
		var batch: Batch = Batch.new()
		batch.bases = bases.slice(first, first + BATCH_LEN)
		batch.values = values.slice(first, first + BATCH_LEN)
		var start: int = at
		for i: int in batch.values.size():
			var decoded: Bench.Decoded = take.callv(batch.bases.slice(i, i + 1) + [bytes, at])
			at += decoded.length
		batch.bytes = bytes.slice(start, at)
		batches.append(batch)
	if at != bytes.size():
		push_error("the %s end at byte %d of %d" % [workload, at, bytes.size()])
	return batches


static func _take_all(file: String, take: Callable) -> Array:
	var bytes: PackedByteArray = _read(file)
	var values: Array = []
	var at: int = 0
	while at < bytes.size():
		var decoded: Bench.Decoded = take.call(bytes, at)
		if decoded.error:
			push_error(decoded.error)
			break
		values.append(decoded.get("value"))
		at += decoded.length
	return values


static func _read(file: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(OS.get_cmdline_user_args()[0].path_join(file))
