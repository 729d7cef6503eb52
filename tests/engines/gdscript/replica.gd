extends "suite.gd"
## Answers replica-packets.txt as harness/src/replicas.rs does.


static func _sum(keys: Array[int]) -> int:
	var sum: int = 0
	for key: int in keys:
		sum += key % 1000 + 1000
	return sum


func _test_packets() -> void:
	var army: GDScript = Army
	var options: Army.FlagpackOptions = Army.FlagpackOptions.new()
	options.context = 3
	var replica: Army._Replica
	var encode: String
	var results: FileAccess = FileAccess.open("replica-results.txt", FileAccess.WRITE)
	for packet: String in FileAccess.get_file_as_string("replica-packets.txt").split("\n", false):
		if not packet.is_valid_hex_number():
			var type: GDScript = army.get_script_constant_map()[packet + "Replica"]
			replica = type.new(12, options)
			encode = "encode_" + packet.to_lower().replace("playerv", "player_v")
			continue
		var receipt: int = replica.receive(packet.hex_decode())
		var line: String = str(receipt)
		for changes: Array[int] in [replica.added, replica.changed, replica.removed]:
			line += " %d" % (_sum(changes) if receipt == 0 else 0)
		line += " " + replica.ack().hex_encode()
		var keys: Array[int] = replica.keys()
		keys.sort()
		for key: int in keys:
			var shown: Army.Encoded = army.call(encode, replica.call("entity", key), options)
			line += " %d=%s" % [key, shown.bytes.hex_encode()]
		_same(results.store_line(line), true)
