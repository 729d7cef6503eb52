extends SceneTree
## Sends and receives as docs/engines.md shows, on loopback, with the example's export.


func _process(_delta: float) -> bool:
	var server: PacketPeerUDP = PacketPeerUDP.new()
	var client: PacketPeerUDP = PacketPeerUDP.new()
	if server.bind(0, "127.0.0.1") != OK or client.bind(0, "127.0.0.1") != OK:
		return true
	if client.set_dest_address("127.0.0.1", server.get_local_port()) != OK:
		return true
	if send(client) == OK and server.wait() == OK:
		var player: Game.Player = receive(server)
		if [player.id, player.x, player.health, player.name] == [7, 12.5, 100, "Ada"]:
			print("usage: done")
	return true


func send(peer: PacketPeer) -> Error:
	var player: Game.Player = Game.Player.new()
	player.id = 7
	player.x = 12.5
	player.name = "Ada"
	var encoded: Game.Encoded = Game.encode_player(player)
	if encoded.error:
		push_error(encoded.error)
		return ERR_INVALID_DATA
	return peer.put_packet(encoded.bytes)


func receive(peer: PacketPeer) -> Game.Player:
	var decoded: Game.DecodedPlayer = Game.decode_player(peer.get_packet())
	if decoded.error:
		push_warning(decoded.error)
	return decoded.value
