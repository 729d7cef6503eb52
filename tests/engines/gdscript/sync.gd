extends "suite.gd"
## What the recorded runs cannot see: shared memory, the history's limit, and the names of flags.

const ACCEPTED: int = Party.HeroReceiver.Outcome.ACCEPTED


# docs/netcode.md gives the header: a u32 sequence number, then the age of the baseline.
func _test_the_first_baseline_is_rusts_default() -> void:
	var receiver: Party.HeroReceiver = Party.HeroReceiver.new()
	_same(receiver.receive([0, 0, 0, 0, 0, 0]), ACCEPTED)
	_same([Party.Hero.new().hp, receiver.latest().hp], [100, 0])


func _test_neither_end_shares_a_state_with_its_caller() -> void:
	var sender: Party.HeroSender = Party.HeroSender.new()
	var receiver: Party.HeroReceiver = Party.HeroReceiver.new()
	var hero: Party.Hero = Party.default_hero()
	hero.items = [1]
	_same(receiver.receive(sender.send(hero).bytes), ACCEPTED)
	sender.acknowledge(receiver.sequence)
	receiver.latest().items[0] = 5
	_same(receiver.receive(sender.send(hero).bytes), ACCEPTED)
	_same(receiver.peek().items, [1])
	hero.items[0] = 9
	_same(sender.send(hero).bytes.hex_encode(), "020000000202010900")


# Three states of 400,000 bytes are over the 1 MiB that a history always has. Two are not.
func _test_max_alloc_limits_the_history() -> void:
	var options: Party.FlagpackOptions = Party.FlagpackOptions.new()
	options.max_alloc = 500_000
	var receiver: Party.HeroReceiver = Party.HeroReceiver.new(64, options)
	for sequence: int in 3:
		var packet: PackedByteArray = [sequence, 0, 0, 0, 0, 4, 0x80, 0xb5, 0x18]
		_same(packet.resize(9 + 400_000), OK)
		_same(receiver.receive(packet), ACCEPTED)
	_same(receiver.receive([3, 0, 0, 0, 3, 0]), Party.HeroReceiver.Outcome.UNKNOWN_BASELINE)
	_same(receiver.receive([3, 0, 0, 0, 2, 0]), ACCEPTED)


func _test_flags_have_names() -> void:
	_same([Party.Powers.DOUBLE_JUMP, Party.Powers.FLY], [2, 1 << 31])
