extends Node
## `poker-ai serve` as a node. Add it to the tree, call `start`, and `await` the rest.
##
## The pipes are used only on threads, so no frame waits for the bridge to start or for a decision.

const NEWLINE := 10
const CHUNK := 65536
const MSEC_TO_EXIT := 500
const IDLE := '{"event":"world.idle"'
const SAVED := '{"event":"world.saved","data":'

## False before `start`, and once the process has ended. Every answer is then empty.
var running := false

var _pid := 0
var _pipe: FileAccess
var _log_reader := Thread.new()
var _exchanger := Thread.new()
var _asked := 0
var _answered := 0


## POKER_AI if that is set, else a bundle in the folder `poker` beside the game, else `poker-ai`.
static func find_command() -> String:
	if OS.get_environment("POKER_AI"):
		return OS.get_environment("POKER_AI")
	var place := "../Resources/poker/serve" if OS.get_name() == "macOS" else "poker/serve"
	var bundled := OS.get_executable_path().get_base_dir().path_join(place)
	bundled += ".exe" if OS.get_name() == "Windows" else ""
	return bundled if FileAccess.file_exists(bundled) else "poker-ai"


## `arguments` are those that follow `serve`. If the process cannot start, the first answer is empty.
func start(arguments: PackedStringArray, command := "poker-ai") -> void:
	var process := OS.execute_with_pipe(command, PackedStringArray(["serve"]) + arguments)
	running = not process.is_empty()
	if running:
		_pid = process.pid
		_pipe = process.stdio
		_log_reader.start(_print_log.bind(process.stderr))


## The events that this one causes, each as {event, data}. Every number in them is a float.
func send(event: String, data := {}) -> Array:
	var line := JSON.stringify({"event": event, "data": data}, "", false, true)
	return (await _ask(line)).map(JSON.parse_string)


## A component's props, or {} after a mistake. `entity` may be left out where only one has that component.
func get_props(component: String, entity = null) -> Dictionary:
	return (await _request("world.get", {"entity": entity, "component": component})).get("props", {})


func set_props(entity: String, component: String, props: Dictionary) -> void:
	await _request("world.set", {"entity": entity, "component": component, "props": props})


## What one of the bridge's functions gives, or null after a mistake.
func call_function(function: String, args := {}) -> Variant:
	return (await _request("world.call", {"function": function, "args": args})).get("value")


## The game as text, or "" if it cannot be saved. It is never parsed: Godot's JSON drops digits.
func save_game() -> String:
	for line: String in await _ask('{"event":"world.save"}'):
		if line.begins_with(SAVED):
			return line.substr(SAVED.length(), line.length() - SAVED.length() - 1)
		printerr(line)
	return ""


## Goes back to the text that `save_game` gave. If it cannot, the game is as it was.
func load_game(save: String) -> bool:
	var refusals := await _ask('{"event":"world.load","data":%s}' % save.replace("\n", ""))
	for line: String in refusals:
		printerr(line)
	return running and refusals.is_empty()


func _exit_tree() -> void:
	if _pipe == null:
		return
	running = false
	if _exchanger.is_started():
		_exchanger.wait_to_finish()
	_pipe.close()  # the end of input ends the bridge...
	_pipe = null
	# ...unless a process that was started after it has inherited the pipe, and holds it open.
	var deadline := Time.get_ticks_msec() + MSEC_TO_EXIT
	while _log_reader.is_alive() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(5)
	if OS.is_process_running(_pid) and _log_reader.is_alive():
		OS.kill(_pid)
	_log_reader.wait_to_finish()


func _request(event: String, data: Dictionary) -> Dictionary:
	for line: Dictionary in await send(event, data):
		if line.event.begins_with("world."):
			return line.data
		if line.event in ["poker.error", "poker.rejected"]:
			printerr(line.data)
	return {}


func _ask(line: String) -> Array:
	var ticket := _asked  # callers that overlap take turns
	_asked += 1
	while running and _answered < ticket:
		await get_tree().process_frame
	var lines := []
	if running:
		_exchanger.start(_exchange.bind(line))
		while running and _exchanger.is_alive():
			await get_tree().process_frame
	if running:
		lines = _exchanger.wait_to_finish()
		running = lines.pop_back() != null  # takes off `world.idle`
	_answered += 1
	return lines


## The answer's lines with `world.idle`, or none if the process has ended.
func _exchange(line: String) -> Array:
	_pipe.store_buffer((line + "\n").to_utf8_buffer())
	var answer := PackedByteArray()
	var chunk := _pipe.get_buffer(CHUNK)
	while not chunk.is_empty():
		answer.append_array(chunk)
		if answer[-1] == NEWLINE:  # a chunk may end inside a character
			var lines := answer.get_string_from_utf8().split("\n", false)
			if lines[-1].begins_with(IDLE):
				return Array(lines)
		chunk = _pipe.get_buffer(CHUNK)
	return []


## Godot always pipes standard error, and the bridge would stop once that pipe was full.
func _print_log(errors: FileAccess) -> void:
	while errors.get_error() == OK:
		var line := errors.get_line()
		if line:
			printerr(line)
