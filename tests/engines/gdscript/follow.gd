extends "suite.gd"
## Follows a server as docs/engines/gdscript.md shows, on loopback, with the example's export.

var shown: Game.Player
var receiver: Game.PlayerReceiver = Game.PlayerReceiver.new()


func poll(peer: PacketPeer) -> void:
	while peer.get_available_packet_count() > 0:
		if receiver.receive(peer.get_packet()) == Game.PlayerReceiver.Outcome.ACCEPTED:
			send_acknowledgement(receiver.sequence)
			shown = receiver.latest()


func send_acknowledgement(sequence: int) -> void:
	_same(sequence, 0)


func _test_a_client_follows_a_server() -> void:
	var server: PacketPeerUDP = PacketPeerUDP.new()
	var client: PacketPeerUDP = PacketPeerUDP.new()
	_same([server.bind(0, "127.0.0.1"), client.bind(0, "127.0.0.1")], [OK, OK])
	_same(server.set_dest_address("127.0.0.1", client.get_local_port()), OK)
	_same(server.put_packet(Game.PlayerSender.new().send(Game.Player.new(7)).bytes), OK)
	_same(client.wait(), OK)
	poll(client)
	_same([shown.id, shown.health], [7, 100])
