# @helper Replica: configure, finish, short, fail, varint_length, within, locate, over_budget
## What the replicas of all types have in common.
class _Replica:
	## What became of a packet. One that is not accepted changes nothing but `error`.
	enum Outcome { ACCEPTED, DUPLICATE, STALE, UNKNOWN_BASELINE, INVALID }
	# A version is an array of its packet, its baseline's packet, its memory, and its value.
	enum Part { SEQUENCE, BASELINE, SIZE, VALUE }
	## The keys that the last accepted packet added, changed and removed.
	var added: Array[int]
	var changed: Array[int]
	var removed: Array[int]
	## Why the last packet was `INVALID`, or null.
	var error: FlagpackError
	var _type: String
	var _fixed_size: int
	# A packet has a code for each key: the key, or its zigzag if it has a sign.
	var _is_signed: bool
	var _lowest: int
	var _highest: int
	var _max_entities: int
	var _options: FlagpackOptions
	# The versions of each entity, oldest first. The last is the one that is shown.
	var _entities: Dictionary[int, Array]
	# The digest of each of the last 33 packets, from the newest back, or -1 if it was not accepted.
	var _digests: Array[int]
	var _newest: int
	var _shown_size: int
	var _kept_size: int

	func _init(max_entities: int, options: FlagpackOptions) -> void:
		_max_entities = max_entities
		_options = options if options else FlagpackOptions.new()

	func keys() -> Array[int]:
		return _entities.keys()

	## The 12 bytes to send back, which Rust decodes as an `Ack`.
	func ack() -> PackedByteArray:
		var earlier: int = 0
		var check: int = 0
		for age: int in _digests.size():
			if _digests[age] >= 0:
				earlier |= 1 << age
				check += _digests[age]
		return PackedInt32Array([_newest & 0xffffff, earlier >> 1, check]).to_byte_array()

	func receive(packet: PackedByteArray) -> Outcome:
		var reader: Decoded = Decoded.new()
		var outcome: Outcome = Outcome.INVALID
		if packet.size() < 4:
			_Read.short(reader, "header", 0, 4, packet.size())
		elif _digests.is_empty():
			outcome = _apply(reader, packet, (1 << 32) + (packet.decode_u32(0) & 0xffffff))
		else:
			var lead: int = ((packet.decode_u32(0) - _newest + 0x800000) & 0xffffff) - 0x800000
			if lead > 0:
				outcome = _apply(reader, packet, _newest + lead)
			else:
				var is_seen: bool = -lead < _digests.size() and _digests[-lead] >= 0
				outcome = Outcome.DUPLICATE if is_seen else Outcome.STALE
		error = reader.error
		return outcome

	# The class of each type overrides these two. With a null `base`, this reads the full form.
	func _read(
		_reader: Decoded, _bytes: PackedByteArray, _at: int, _base: Variant, _depth: int
	) -> Variant:
		return null

	func _changed(_base: Variant, _value: Variant) -> bool:
		return true

	func _shown(key: int) -> Variant:
		return _entities[key][-1][Part.VALUE] if key in _entities else null

	func _apply(reader: Decoded, packet: PackedByteArray, sequence: int) -> Outcome:
		var updates: Dictionary[int, Array] = {}
		if not _read_entries(reader, packet, sequence, updates):
			return Outcome.UNKNOWN_BASELINE
		if not _Read.finish(reader, _type, 4, packet.size()) or not _fit(reader, updates):
			return Outcome.INVALID
		var digest: int = 0x811c9dc5
		for byte: int in packet:
			digest = ((digest ^ byte) * 0x1000193) & 0xffffffff
		for _i: int in mini(sequence - _newest - 1, 33):
			_digests.push_front(-1)
		_digests.push_front(digest)
		_digests.resize(mini(_digests.size(), 33))
		_newest = sequence
		added = []
		changed = []
		removed = []
		for key: int in updates:
			_update(key, updates[key])
		if _kept_size > _options.max_alloc:
			for key: int in _entities:
				_entities[key] = _entities[key].slice(-1)
			_kept_size = 0
		return Outcome.ACCEPTED

	# Gives each key its new version, or [] for a removal. It is false if a baseline is not held.
	func _read_entries(
		reader: Decoded, packet: PackedByteArray, sequence: int, updates: Dictionary[int, Array]
	) -> bool:
		var depth: int = _Read.configure(reader, _options)
		var count: int = _Read.varint_length(reader, packet, 4, packet.size())
		if not reader.error and count > packet.size() - reader._at:
			_Read.short(reader, "", 0, count, packet.size() - reader._at)
		var code: int = -1
		for i: int in 0 if reader.error else count:
			var start: int = reader._at
			code = _read_code(reader, packet, code)
			var head: int = 0 if reader.error else packet[start]
			var age: int = packet[3]
			if head >= 170:
				age = _Read.varint_length(reader, packet, reader._at, packet.size())
			var key: int = (code >> 1) ^ -(code & 1) if _is_signed else code
			updates[key] = []
			if reader.error:
				_Read.locate(reader, "[%d]" % i, start)
				break
			if head >= 170 and age == 0:
				continue
			var budget: int = reader._budget
			reader._budget -= _fixed_size
			if reader._budget < 0:
				_Read.over_budget(reader, "[%d]" % i, start, _fixed_size)
				break
			var base: Array = [0, 0, 0, null]
			if head < 85 or head >= 170:
				for version: Array in _entities.get(key, []):
					base = version if version[Part.SEQUENCE] <= sequence - age else base
				if age == 0 or base[Part.SEQUENCE] == 0:
					return false
			var value: Variant = _read(reader, packet, reader._at, base[Part.VALUE], depth)
			if reader.error:
				_Read.within(reader, "[%d]" % i)
				break
			updates[key] = [sequence, base[Part.SEQUENCE], budget - reader._budget, value]
		return true

	# Reads an entry's first byte and the rest of its gap, and returns the code of its key.
	func _read_code(reader: Decoded, packet: PackedByteArray, last: int) -> int:
		if reader._at == packet.size():
			_Read.short(reader, "", 0, 1, 0)
			return last
		var head: int = packet[reader._at]
		var rest: int = 0
		reader._at += 1
		if head == 255:
			_Read.fail(reader, FlagpackError.Kind.BAD_TAG, "", 0, "unknown tag 255")
		elif head % 85 == 84:
			rest = _Read.varint_length(reader, packet, reader._at, packet.size())
		var is_high: bool = rest > _highest - 1 - head % 85 - last
		var code: int = last if is_high else last + 1 + head % 85 + rest
		if not reader.error and (is_high or code < _lowest):
			var reason: String = "the key is not a value of its type"
			_Read.fail(reader, FlagpackError.Kind.OUT_OF_RANGE, "", 0, reason)
		return code

	func _fit(reader: Decoded, updates: Dictionary[int, Array]) -> bool:
		var count: int = _entities.size()
		var size: int = _shown_size
		for key: int in updates:
			if key in _entities:
				count -= 1
				size -= _entities[key][-1][Part.SIZE]
			if updates[key]:
				count += 1
				size += updates[key][Part.SIZE]
		if count > _max_entities or size > _options.max_alloc:
			var limit: String = "max_entities" if count > _max_entities else "max_alloc"
			var reason: String = "they would pass `%s`" % limit
			_Read.fail(reader, FlagpackError.Kind.ALLOC_LIMIT, "entries", 4, reason)
		return not reader.error

	func _update(key: int, version: Array) -> void:
		var versions: Array = _entities.get(key, [])
		if versions:
			_shown_size -= versions[-1][Part.SIZE]
			_kept_size += versions[-1][Part.SIZE]
			if not version:
				removed.append(key)
			elif _changed(versions[-1][Part.VALUE], version[Part.VALUE]):
				changed.append(key)
		elif version:
			added.append(key)
		# A replicator never goes back to an older baseline.
		var baseline: int = version[Part.BASELINE] if version else _newest
		while versions and (versions.size() > 128 or versions[0][Part.SEQUENCE] < baseline):
			_kept_size -= versions.pop_front()[Part.SIZE]
		if version:
			_shown_size += version[Part.SIZE]
			versions.append(version)
			_entities[key] = versions
		else:
			_entities.erase(key)
