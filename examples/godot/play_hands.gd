extends SceneTree
## Plays three hands as the seat "you", then loads a save and plays the last two again.
##
##     godot --headless --path examples/godot --script play_hands.gd -- saloon
##
## Set POKER_AI to a bundle's `serve`, or to the command if `poker-ai` is not on the PATH.

const PokerBridge := preload("poker_bridge.gd")
const SEAT := "you"
const FRAME := 0.25  # seconds of game time

var bridge := PokerBridge.new()


func _initialize() -> void:
	root.add_child(bridge)
	await process_frame
	bridge.start(OS.get_cmdline_user_args(), PokerBridge.find_command())
	await play_hands(1)
	var save := await bridge.save_game()
	await play_hands(2)
	if await bridge.load_game(save):
		await play_hands(2)
	if not bridge.running:
		printerr("The bridge has stopped.")
	quit(0 if bridge.running else 1)


func play_hands(count: int) -> void:
	var events := await bridge.send("poker.dealRequest")
	while bridge.running:
		var next := ["world.update", {"dt": FRAME}]  # unless something is asked of us, let the NPCs think
		for line: Dictionary in events:
			var data = line.data
			match line.event:
				"poker.actionRequired" when data.playerId == SEAT:  # a game would wait for a click
					var action := "check" if "check" in data.actions else "fold"
					next = ["poker.turnAction", {"action": action, "turnId": data.turnId}]
				"poker.waiting":
					next = ["poker.continue", {}]
				"poker.handOver":
					print("%s wins, and has %d." % [data.winnerId, data.stacks[data.winnerId]])
					count -= 1
					next = ["poker.dealRequest", {}]
				"poker.matchOver":
					return
				"poker.rejected", "poker.error":
					printerr(line)
					return
		if count == 0:
			return
		events = await bridge.send(next[0], next[1])
