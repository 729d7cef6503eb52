# @helper History
# The states that may yet serve as a baseline, oldest first.
class _History:
	# A packet starts with its sequence number, and how many packets earlier its baseline was sent.
	const HEADER_LEN: int = 5
	const SEQUENCE_MASK: int = 0xffffffff
	# Starts the body of a packet that holds a full form. Its header names a baseline never sent.
	const FULL_MARKER: PackedByteArray = [0xff, 0x46, 0x55, 0x4c, 0x4c, 0xfe, 0x00, 0xfd]
	var sequences: Array[int]
	var states: Array
	# The memory that each state takes. A sender does not measure its own states, and gives 0.
	var _sizes: Array[int]
	var _span: int

	func _init(span: int) -> void:
		_span = clampi(span, 1, 255)

	static func has_marker(packet: PackedByteArray) -> bool:
		return packet.slice(HEADER_LEN, HEADER_LEN + FULL_MARKER.size()) == FULL_MARKER

	# Adds the newest state, and forgets those too old for any later packet to name.
	func push(sequence: int, state: Variant, size: int) -> void:
		while not sequences.is_empty() and (sequence - sequences[0]) & SEQUENCE_MASK >= _span:
			forget(1)
		sequences.append(sequence)
		states.append(state)
		_sizes.append(size)

	# Forgets the oldest states until the others take at most `room`.
	func shrink_to(room: int) -> void:
		var kept: int = 0
		while kept < _sizes.size() and _sizes[-1 - kept] <= room:
			room -= _sizes[-1 - kept]
			kept += 1
		forget(_sizes.size() - kept)

	# Forgets the oldest `count` states.
	func forget(count: int) -> void:
		for _i: int in count:
			sequences.pop_front()
			states.pop_front()
			_sizes.pop_front()


# @helper Sender: History, clone, depth_limit, inside
## What the senders of all types have in common.
class _Sender:
	## The sequence number of the last packet, or -1 before the first.
	var sequence: int = -1
	var _type: String
	var _default: Variant
	var _history: _History
	var _next: int
	var _acknowledged: int = -1
	var _depth: int
	# @if context
	var _context: Variant

	func _init(history: int, first_sequence: int, options: FlagpackOptions) -> void:
		_history = _History.new(history)
		_next = first_sequence & _History.SEQUENCE_MASK
		_depth = _Fail.depth_limit(options) if options else 100
		# @if context
		_context = options.context if options else null

	## Notes that the receiver accepted a packet. A number that is old, or was never sent, is ignored.
	func acknowledge(number: int) -> void:
		var index: int = _history.sequences.find(number)
		if index >= 0:
			_history.forget(index)
			_acknowledged = number

	# The class of each type overrides this. With a null `base`, it writes the full form.
	func _write(_bytes: PackedByteArray, _base: Variant, _state: Variant) -> FlagpackError:
		return null

	# `invalid` is what the check of `state` gave.
	func _send(state: Variant, invalid: FlagpackError) -> Encoded:
		var packet: Encoded = Encoded.new()
		packet.error = invalid if invalid else _write_packet(packet.bytes, state)
		if packet.error:
			packet.bytes.clear()
			_Fail.inside(_type, packet.error)
			return packet
		sequence = packet.bytes.decode_u32(0)
		_next = (sequence + 1) & _History.SEQUENCE_MASK
		_history.push(sequence, _Values.clone(state), 0)
		if not _history.sequences.has(_acknowledged):
			_acknowledged = -1
		return packet

	# Writes the first of these that encodes: the delta against the acknowledged state, the delta
	# against the default, and the full form.
	func _write_packet(bytes: PackedByteArray, state: Variant) -> FlagpackError:
		var index: int = _history.sequences.find(_acknowledged)
		if index >= 0:
			_start_packet(bytes, _next, _next - _acknowledged)
			# A receiver that lost the baseline would take a delta with the marker for a full form.
			if not _write(bytes, _history.states[index], state) and not _History.has_marker(bytes):
				return null
		_start_packet(bytes, _next, 0)
		var delta_error: FlagpackError = _write(bytes, _default, state)
		if not delta_error:
			return null
		# The number that is skipped here is the baseline that no receiver holds.
		_start_packet(bytes, _next + 1, 1)
		bytes.append_array(_History.FULL_MARKER)
		var error: FlagpackError = _write(bytes, null, state)
		# A fault that both forms have gets its offset in the usual packet, the delta.
		if error and error.path == delta_error.path and error.reason == delta_error.reason:
			return delta_error
		return error

	static func _start_packet(bytes: PackedByteArray, number: int, age: int) -> void:
		bytes.resize(_History.HEADER_LEN)
		bytes.encode_u32(0, number)
		bytes.encode_u8(4, age)


# @helper Receiver: History, clone, configure, finish, short
## What the receivers of all types have in common.
class _Receiver:
	## What became of a packet. Acknowledge only one that was accepted.
	enum Outcome {
		ACCEPTED,
		## It was accepted before. A copy that comes 128 or more packets late counts as stale.
		DUPLICATE,
		## A newer packet has been accepted.
		STALE,
		## It is a delta against a state that the receiver does not hold.
		UNKNOWN_BASELINE,
		## It does not decode, and `error` says why.
		INVALID,
	}
	# The history may take this much however low `max_alloc` is, since that may suit one packet.
	const _MIN_HISTORY_BYTES: int = 1 << 20
	const _REMEMBERED: int = 128
	## The number of the newest packet accepted, which is the acknowledgement to send back, or -1.
	var sequence: int = -1
	## Why the last packet was `INVALID`, or null. Its offset counts from the start of the packet.
	var error: FlagpackError
	var _type: String
	var _default: Variant
	# The memory that a state takes apart from its strings, lists and boxes.
	var _fixed_size: int
	var _history: _History
	# The numbers of the latest packets that were accepted, oldest first.
	var _accepted: Array[int]
	var _options: FlagpackOptions

	func _init(history: int, options: FlagpackOptions) -> void:
		_history = _History.new(history)
		_options = options if options else FlagpackOptions.new()

	## Applies `packet`. One that is not accepted changes nothing but `error`.
	func receive(packet: PackedByteArray) -> Outcome:
		var reader: Decoded = Decoded.new()
		var outcome: Outcome = Outcome.INVALID
		if packet.size() < _History.HEADER_LEN:
			_Read.short(reader, "header", 0, _History.HEADER_LEN, packet.size())
		elif _is_newer(packet.decode_u32(0)):
			outcome = _apply(reader, packet)
		else:
			outcome = Outcome.DUPLICATE if _accepted.has(packet.decode_u32(0)) else Outcome.STALE
		error = reader.error
		return outcome

	# The class of each type overrides this. With a null `base`, it reads the full form.
	func _read(
		_reader: Decoded, _bytes: PackedByteArray, _at: int, _base: Variant, _depth: int
	) -> Variant:
		return null

	func _newest() -> Variant:
		return _default if sequence < 0 else _history.states[-1]

	func _is_newer(number: int) -> bool:
		var lead: int = (number - sequence) & _History.SEQUENCE_MASK
		return sequence < 0 or (lead > 0 and lead < 1 << 31)

	func _apply(reader: Decoded, packet: PackedByteArray) -> Outcome:
		var number: int = packet.decode_u32(0)
		var age: int = packet[4]
		var index: int = _history.sequences.find((number - age) & _History.SEQUENCE_MASK)
		var start: int = _History.HEADER_LEN
		var base: Variant = null
		if age == 0:
			base = _default
		elif index >= 0:
			base = _history.states[index]
		elif age == 1 and _History.has_marker(packet):
			start += _History.FULL_MARKER.size()
		else:
			return Outcome.UNKNOWN_BASELINE
		var state: Variant = _read(reader, packet, start, base, _Read.configure(reader, _options))
		if not _Read.finish(reader, _type, start, packet.size()):
			return Outcome.INVALID
		var size: int = _fixed_size + maxi(_options.max_alloc, 0) - reader._budget
		# Baselines only move forwards.
		_history.forget(maxi(index, 0))
		_history.shrink_to(maxi(_options.max_alloc, _MIN_HISTORY_BYTES) - size)
		_history.push(number, state, size)
		sequence = number
		_accepted.append(number)
		while (number - _accepted[0]) & _History.SEQUENCE_MASK >= _REMEMBERED:
			_accepted.pop_front()
		return Outcome.ACCEPTED
