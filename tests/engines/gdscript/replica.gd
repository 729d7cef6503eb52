extends "suite.gd"
## Answers replica-packets.txt as harness/src/replicas.rs does.


static func _sum(keys: Array[int]) -> int:
	var sum: int = 0
	for key: int in keys:
		sum += key % 1000 + 1000
	return sum


func _test_packets() -> void:
	var replica: Army.UnitReplica = Army.UnitReplica.new(12)
	var results: FileAccess = FileAccess.open("replica-results.txt", FileAccess.WRITE)
	for packet: String in FileAccess.get_file_as_string("replica-packets.txt").split("\n", false):
		var receipt: int = replica.receive(packet.hex_decode())
		var line: String = str(receipt)
		for changes: Array[int] in [replica.added, replica.changed, replica.removed]:
			line += " %d" % (_sum(changes) if receipt == 0 else 0)
		line += " " + replica.ack().hex_encode()
		var keys: Array[int] = replica.keys()
		keys.sort()
		for key: int in keys:
			line += " %d=%s" % [key, Army.encode_unit(replica.entity(key)).bytes.hex_encode()]
		_same(results.store_line(line), true)
