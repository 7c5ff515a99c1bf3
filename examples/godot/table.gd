extends Control
## A small table, drawn from nothing but the view of the HUD that `--seat` makes.
##
##     godot --path examples/godot -- saloon
##
## It starts POKER_AI if that is set, else a bundle in the folder `poker` beside the game, else `poker-ai`.

const PokerBridge := preload("poker_bridge.gd")
const SEAT := "you"
const SUITS := {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
const CARD := Vector2(38, 52)
const GOLD := Color("f4c454")

var bridge := PokerBridge.new()
var view := {}
var buttons := HBoxContainer.new()
var note := ""  # the coach's reasons, or the last line of talk
var _busy := true
var _unspent := 0.0


func _ready() -> void:
	add_child(bridge)
	add_child(buttons)
	buttons.alignment = BoxContainer.ALIGNMENT_CENTER
	buttons.set_anchors_and_offsets_preset(Control.PRESET_BOTTOM_WIDE)
	buttons.offset_top = -48
	bridge.start(OS.get_cmdline_user_args() + PackedStringArray(["--seat", SEAT]), PokerBridge.find_command())
	await send("poker.dealRequest")


func _process(delta: float) -> void:
	_unspent += delta
	if _busy or view.get("phase") != "playing":
		return
	if view.waiting:
		send("poker.continue")
	else:
		send("world.update", {"dt": _unspent})


## Send a line, and draw the table again if anything came of it.
func send(event: String, data := {}) -> void:
	_busy = true
	_unspent = 0.0
	var events := await bridge.send(event, data)
	if events:
		view = (await bridge.get_props("PokerHUD")).view
		note = '%s: "%s"' % [view.talk[-1].name, view.talk[-1].text] if view.talk else ""
		_offer_moves()
	elif not bridge.running:
		note = "The bridge has stopped. See the log."
	queue_redraw()
	_busy = false


func _offer_moves() -> void:
	for old in buttons.get_children():
		buttons.remove_child(old)
		old.queue_free()
	for move: Dictionary in view.buttons:
		var choice := {"action": move.action, "turnId": move.turnId}
		var label: String = move.label
		if move.maxRaiseTo:
			choice.raiseTo = clampf(view.pot, move.minRaiseTo, move.maxRaiseTo)
			label += " %d" % choice.raiseTo
		_add_button(label, send.bind("poker.turnAction", choice))
	if view.buttons:
		_add_button("hint", _ask_the_coach)
	elif view.phase == "over" and not view.standings:
		_add_button("next hand", send.bind("poker.dealRequest"))


func _add_button(label: String, on_press: Callable) -> void:
	var button := Button.new()
	button.text = label
	button.custom_minimum_size.x = 130
	button.pressed.connect(on_press)
	buttons.add_child(button)


func _ask_the_coach() -> void:
	var advice = await bridge.call_function("coach")
	note = advice.lesson if advice else note
	queue_redraw()


func _draw() -> void:
	var middle := Vector2(size.x / 2, size.y / 2 - 36)
	var reach := Vector2(size.x / 2 - 110, size.y / 2 - 120)
	draw_rect(Rect2(Vector2.ZERO, size), Color("0d1117"))
	_write(note, Vector2(middle.x, size.y - 60), GOLD)
	draw_set_transform(middle, 0, reach / reach.y)
	draw_circle(Vector2.ZERO, reach.y, Color("1f7352"))
	draw_set_transform(Vector2.ZERO)
	if view.is_empty():
		return
	_draw_cards(view.board, middle)
	_write("Pot %d" % view.pot if view.phase == "playing" else "", middle - Vector2(0, 40))
	var mine: int = view.seats.map(func(seat): return seat.id).find(SEAT)
	for place: int in view.seats.size():
		var way := Vector2.DOWN.rotated(TAU * (place - mine) / view.seats.size())
		_draw_seat(view.seats[place], middle + way * reach, middle + way * reach * 0.56)


func _draw_seat(seat: Dictionary, at: Vector2, bet_at: Vector2) -> void:
	var plate := Rect2(at - Vector2(72, 0), Vector2(144, 46))
	_draw_cards(seat.cards if seat.cards or not seat.inHand else ["", ""], at - Vector2(0, CARD.y / 2 + 2))
	draw_rect(plate, Color("181d27"))
	draw_rect(plate, GOLD if view.toAct == seat.id or seat.won else Color.DIM_GRAY, false, 2)
	_write("%s  %d" % [seat.name, seat.stack], at + Vector2(0, 19), Color.WHITE if seat.inHand else Color.GRAY)
	var status = "won %d" % seat.won if seat.won else seat.lastAction
	_write(status if status else seat.moodLabel, at + Vector2(0, 39), Color.DARK_GRAY)
	_write("%d" % seat.bet if seat.bet else "", bet_at, GOLD)


## Deck ids, or "" for a card that is face down.
func _draw_cards(cards: Array, middle: Vector2) -> void:
	for place in cards.size():
		var at := middle + Vector2((place - (cards.size() - 1) / 2.0) * (CARD.x + 4), 0)
		draw_rect(Rect2(at - CARD / 2, CARD), Color.WHITE if cards[place] else Color("942230"))
		if cards[place]:
			var parts: PackedStringArray = cards[place].split("_of_")
			var rank := parts[0] if parts[0] == "10" else parts[0][0].to_upper()
			var ink := Color.RED if parts[1] in ["hearts", "diamonds"] else Color.BLACK
			_write(rank + SUITS[parts[1]], at + Vector2(0, 6), ink)


func _write(text: String, middle: Vector2, colour := Color.WHITE) -> void:
	var start := middle - Vector2(size.x / 2, 0)
	draw_string(get_theme_default_font(), start, text, HORIZONTAL_ALIGNMENT_CENTER, size.x, 16, colour)
