extends SceneTree
## Presses the table's buttons for two hands, and prints each with what the table then shows.


func _initialize() -> void:
	var table: Control = load("res://table.tscn").instantiate()
	root.add_child(table)
	await process_frame
	var hinted := false
	while table.bridge.running and table.view.get("hand", 0) < 3:
		await process_frame
		var offered: Array = table.buttons.get_children()
		if table._busy or offered.is_empty():
			continue
		var button: Button = offered[-1] if not hinted or offered.size() == 1 else offered[-3]
		hinted = hinted or button.text == "hint"
		print(button.text)
		button.pressed.emit()
		await create_timer(0.3).timeout
		print("  ", table.note)
	table.set_process(false)
	while table._busy:
		await process_frame
	quit(0 if table.bridge.running else 1)
