extends SceneTree
## Follows the arena over UDP, and prints what it holds after each packet.

var replica: Arena.CreatureReplica = Arena.CreatureReplica.new()
var peer: PacketPeerUDP = PacketPeerUDP.new()


func _initialize() -> void:
	peer.connect_to_host("127.0.0.1", OS.get_cmdline_user_args()[0].to_int())
	report()


func _process(_delta: float) -> bool:
	while peer.get_available_packet_count() > 0:
		if replica.receive(peer.get_packet()) == Arena.CreatureReplica.Outcome.ACCEPTED:
			report()
			print("holds ", ";".join(replica.keys().map(describe)))
	return false


func report() -> void:
	var message: Arena.Report = Arena.Report.new()
	message.ack.bytes.assign(Array(replica.ack()))
	message.budget = 300
	peer.put_packet(Arena.encode_report(message).bytes)


func describe(id: int) -> String:
	var creature: Arena.Creature = replica.entity(id)
	return "%d:%d:[%d, %d]" % [id, creature.team, creature.at[0] * 64, creature.at[1] * 64]
