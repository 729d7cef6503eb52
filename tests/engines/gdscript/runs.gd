extends RefCounted
## Takes the steps of script.txt on a sender and a receiver.

const Port = preload("port.gd")

var _game: GDScript = Game
var _sender: Game._Sender
var _receiver: Game._Receiver


## The answer to `step`, whose type is `type` in the names of functions.
func answer(type: String, step: PackedStringArray) -> String:
	var args: PackedStringArray = step.slice(3)
	match step[1] + " " + step[2]:
		"sender new":
			var options: Game.FlagpackOptions = Port.options(args.slice(2))
			_sender = _class(step[0] + "Sender").new(args[0].to_int(), args[1].to_int(), options)
		"sender send":
			var packet: Game.Encoded = _sender.call("send", Port.load_value(type, args[0]))
			if packet.error:
				return Port.failure(packet.error)
			return "ok\t%d\t%s" % [_sender.sequence, Port.hex(packet.bytes)]
		"sender acknowledge":
			_sender.acknowledge(args[0].to_int())
		"receiver new":
			var options: Game.FlagpackOptions = Port.options(args.slice(1))
			_receiver = _class(step[0] + "Receiver").new(args[0].to_int(), options)
		"receiver receive":
			return _receive(type, Port.unhex(args[0]))
		"receiver latest":
			return "none" if _receiver.sequence < 0 else _latest(type)
	return "ok"


func _receive(type: String, packet: PackedByteArray) -> String:
	var outcome: Game._Receiver.Outcome = _receiver.receive(packet)
	if outcome == Game._Receiver.Outcome.ACCEPTED:
		return _latest(type)
	if outcome == Game._Receiver.Outcome.INVALID:
		return Port.failure(_receiver.error)
	return "rejected\t" + str(Game._Receiver.Outcome.find_key(outcome)).to_pascal_case()


func _latest(type: String) -> String:
	return "ok\t%d\t%s" % [_receiver.sequence, Port.hex(Port.dump(type, _receiver.call("latest")))]


func _class(name: String) -> GDScript:
	return _game.get_script_constant_map()[name]
